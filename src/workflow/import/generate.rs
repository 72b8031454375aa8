//! The file that `import --generate-config-out` writes.

use std::collections::HashSet;
use std::path::{Component, Path};

use crate::diagnostic::{Diagnostic, Result};
use crate::engine::{Engine, Generated, ImportPlan, Request};
use crate::state::State;
use crate::workflow::{Notice, Root, new_file};

/// The file has to be new, and one that is loaded as ordinary configuration.
pub fn check(root: &Root, file: &Path) -> Result<()> {
    let mut parts = file.components().filter(|part| *part != Component::CurDir);
    let name = match (parts.next(), parts.next()) {
        (Some(Component::Normal(name)), None) => name.to_str(),
        _ => None,
    };
    let is_ordinary = |stem: &str| {
        !(stem.is_empty()
            || stem.starts_with('.')
            || stem == "override"
            || stem.ends_with("_override"))
    };
    if !name
        .and_then(|name| name.strip_suffix(".tf"))
        .is_some_and(is_ordinary)
    {
        let error = Diagnostic::error(format!(
            "{} would not be read as configuration",
            file.display()
        ));
        return Err(error
            .help("Name a file such as generated.tf, with no folder.")
            .into());
    }
    new_file::check(&root.dir.resolve(file))
}

pub async fn write(
    root: &Root,
    engine: &Engine,
    state: State,
    request: &Request,
    file: &Path,
) -> Result<Option<Generated>> {
    let generated = engine.generate(state, request).await;
    root.observer().warnings(&engine.take_warnings());
    let Some(generated) = generated?.filter(|generated| generated.objects() > 0) else {
        root.observer().notice(Notice::NothingToGenerate(file));
        return Ok(None);
    };
    new_file::write(&root.dir.resolve(file), &generated.text(&HashSet::new())?)?;
    root.observer().notice(Notice::ConfigurationWritten {
        file,
        objects: generated.objects(),
        placeholders: generated.placeholders(),
    });
    Ok(Some(generated))
}

/// Writes the file again, with `prevent_destroy` in each block whose object would be replaced. Only
/// the plan of all blocks together shows that, since one block can refer to another that changes.
pub fn protect(file: &Path, generated: &Generated, import: &ImportPlan) -> Result<()> {
    let replaced = import
        .plan
        .changes
        .iter()
        .filter(|it| it.is_import() && it.action.destroys() && !it.is_deliberate());
    let replaced: HashSet<_> = replaced.map(|change| change.address.clone()).collect();
    if replaced.is_empty() {
        return Ok(());
    }
    new_file::rewrite(file, &generated.text(&replaced)?)
}
