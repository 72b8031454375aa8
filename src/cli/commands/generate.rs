//! `reconcile import --generate-config-out`

use std::collections::HashSet;
use std::path::{Component, Path};

use crate::cli::context::Context;
use crate::cli::new_file;
use crate::diagnostic::{Diagnostic, Result};
use crate::engine::{Engine, Generated, Import, Request};
use crate::report::printable;
use crate::state::State;

/// The file has to be new, and one that is loaded as ordinary configuration.
pub fn check(file: &Path) -> Result<()> {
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
    new_file::check(file)
}

pub async fn write(
    context: &Context,
    engine: &Engine,
    state: State,
    request: &Request,
    file: &Path,
) -> Result<Option<Generated>> {
    let generated = engine.generate(state, request).await;
    context.console.diagnostics(&engine.take_warnings());
    let name = file.display().to_string();
    let name = printable(&name);
    let Some(generated) = generated?.filter(|generated| generated.objects() > 0) else {
        context.console.tell(&format!(
            "No import lacks a block, so {name} was not written.\n"
        ));
        return Ok(None);
    };
    new_file::write(file, &generated.text(&HashSet::new())?)?;
    let objects = match generated.objects() {
        1 => "1 object".to_owned(),
        count => format!("{count} objects"),
    };
    let placeholders = match generated.placeholders() {
        0 => String::new(),
        1 => " 1 value is a placeholder; a comment says why.".to_owned(),
        count => format!(" {count} values are placeholders; comments say why."),
    };
    context
        .console
        .tell(&format!("Wrote {name}, for {objects}.{placeholders}\n"));
    Ok(Some(generated))
}

/// Writes the file again, with `prevent_destroy` in each block whose object would be replaced. Only
/// the plan of all blocks together shows that, since one block can refer to another that changes.
pub fn protect(file: &Path, generated: &Generated, import: &Import) -> Result<()> {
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
