//! The files that `import --generate-config-out` writes.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Component, Path, PathBuf};

use crate::address::{Instance, Resource};
use crate::diagnostic::{Diagnostic, Result};
use crate::engine::{Engine, Generated, ImportPlan, Request};
use crate::state::State;
use crate::value::Name;
use crate::workflow::{Notice, Root, new_file};

/// Where the blocks go.
pub enum Destination<'a> {
    File(&'a str),
    /// The root module's folder, which gets a file for each service.
    Folder,
}

/// The blocks that were generated, and the file that each type's are in.
pub struct Written {
    pub generated: Generated,
    files: BTreeMap<Name, String>,
}

impl<'a> Destination<'a> {
    /// A file has to be new, and one that is loaded as ordinary configuration.
    pub fn check(root: &Root, path: &'a Path) -> Result<Self> {
        let real = |path: &Path| fs::canonicalize(root.dir.resolve(path)).ok();
        if real(path).is_some_and(|it| Some(it) == real(Path::new("."))) {
            return Ok(Self::Folder);
        }
        let mut parts = path.components().filter(|part| *part != Component::CurDir);
        let name = match (parts.next(), parts.next()) {
            (Some(Component::Normal(name)), None) => name.to_str(),
            _ => None,
        };
        let Some(name) = name.filter(|name| is_ordinary(name)) else {
            let error = Diagnostic::error(format!(
                "Generated blocks cannot be written to {}",
                path.display()
            ));
            let help = "Name a .tf file such as generated.tf, with no folder, that is neither hidden nor an override file. Or give `.`, for a file for each service.";
            return Err(error.help(help).into());
        };
        new_file::check(&root.dir.resolve(name))?;
        Ok(Self::File(name))
    }

    /// A service's file gets a number if the folder has one of that name.
    fn file_for(&self, root: &Root, type_name: &str) -> Result<String> {
        let Self::File(name) = self else {
            let rules = root.rules()?.for_type(type_name)?;
            let second_word = type_name.split('_').nth(1).unwrap_or(type_name);
            let service = rules.service().map_or(second_word, |it| it);
            let names = (1..).map(|number| match number {
                1 => format!("{service}.tf"),
                _ => format!("{service}_{number}.tf"),
            });
            let mut unused = names
                .filter(|it| is_ordinary(it) && new_file::check(&root.dir.resolve(it)).is_ok());
            return Ok(unused.next().unwrap_or_default());
        };
        Ok((*name).to_owned())
    }
}

fn is_ordinary(file: &str) -> bool {
    file.strip_suffix(".tf").is_some_and(|stem| {
        !(stem.is_empty()
            || stem.starts_with('.')
            || stem == "override"
            || stem.ends_with("_override"))
    })
}

pub async fn write(
    root: &Root,
    engine: &Engine,
    state: State,
    request: &Request,
    destination: Destination<'_>,
) -> Result<Option<Written>> {
    let generated = engine.generate(state, request).await;
    root.observer().warnings(&engine.take_warnings());
    let Some(generated) = generated?.filter(|generated| generated.objects() > 0) else {
        root.observer()
            .notice(Notice::NothingToGenerate(match destination {
                Destination::File(name) => Some(Path::new(name)),
                Destination::Folder => None,
            }));
        return Ok(None);
    };
    let mut files = BTreeMap::new();
    for Resource { type_name, .. } in generated.resources() {
        files.insert(type_name.clone(), destination.file_for(root, type_name)?);
    }
    let written = Written { generated, files };
    let mut paths = Vec::new();
    for (name, text) in written.texts(&HashSet::new())? {
        new_file::write(&root.dir.resolve(&name), &text)?;
        paths.push(PathBuf::from(name));
    }
    root.observer().notice(Notice::ConfigurationWritten {
        files: &paths,
        objects: written.generated.objects(),
        placeholders: written.generated.placeholders(),
    });
    Ok(Some(written))
}

impl Written {
    fn texts(&self, replaced: &HashSet<Instance>) -> Result<BTreeMap<String, String>> {
        self.generated.texts(replaced, &|resource| {
            self.files[&resource.type_name].clone()
        })
    }

    /// Writes the files again, with `prevent_destroy` in each block whose object would be replaced. Only
    /// the plan of all blocks together shows that, since one block can refer to another that changes.
    pub fn protect(&self, root: &Root, import: &ImportPlan) -> Result<()> {
        let changes = import.plan.changes.iter();
        let replaced =
            changes.filter(|it| it.is_import() && it.action.destroys() && !it.is_deliberate());
        let replaced: HashSet<_> = replaced.map(|change| change.address.clone()).collect();
        if replaced.is_empty() {
            return Ok(());
        }
        let mut texts = self.texts(&replaced)?.into_iter();
        texts.try_for_each(|(name, text)| new_file::rewrite(&root.dir.resolve(name), &text))
    }
}
