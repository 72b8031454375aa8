//! `fmt`: lay configuration and variable files out in the canonical way.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::Root;
use crate::diagnostic::{Diagnostic, Diagnostics, Result, Source};
use crate::platform::WorkingDir;
use crate::redact::{Matching, Secrets};
use crate::syntax::{self, TextFile};
use crate::value::Marks;
use crate::{config, eval};

const CONFIGURATION: [&str; 5] = [
    ".tf",
    ".tofu",
    ".tftest.hcl",
    ".tofutest.hcl",
    ".tfmock.hcl",
];
const VARIABLES: &str = ".tfvars";

pub struct Format {
    /// Files and folders.
    pub paths: Vec<PathBuf>,
    pub depth: Depth,
    pub rewriting: Rewriting,
}

/// How far into a folder a command looks.
#[derive(Clone, Copy)]
pub enum Depth {
    Top,
    /// Hidden folders, such as `.terraform`, are left out.
    Recursive,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rewriting {
    InPlace,
    /// The changes are only shown.
    DryRun,
}

/// A file's text before and after a change.
pub struct Revision {
    pub name: String,
    pub before: String,
    pub after: String,
}

/// `show` gets each file that was not in the canonical form. A file with an error does not stop the others.
pub fn format(
    root: &Root,
    command: &Format,
    show: &mut dyn FnMut(Revision) -> Result<()>,
) -> Result<()> {
    let mut errors = Diagnostics::default();
    for path in &command.paths {
        let files = errors.absorb(files_at(&root.dir.resolve(path), command.depth));
        for file in files.unwrap_or_default() {
            if root.environment.cancellation.interrupt.is_cancelled() {
                return Err(Diagnostic::interrupted().into());
            }
            if let Some(Some(revision)) = errors.absorb(format_file(&file, command.rewriting)) {
                show(revision)?;
            }
        }
    }
    errors.or(())
}

/// The values in a revision's file, or beside it, of the variables that are declared as secret in its folder or in
/// the root's. A module that does not load declares none.
pub fn secrets_in(root: &Root, revision: &Revision) -> Secrets {
    let beside =
        std::path::absolute(Path::new(&revision.name).with_file_name(".")).map(WorkingDir::at);
    let modules = beside
        .iter()
        .chain([&root.dir])
        .filter_map(|dir| config::load_root(dir, &mut Diagnostics::default()).ok());
    let body = syntax::parse_body(&Source::secret(&revision.name, &revision.before));
    let assigned = body
        .map(|it| it.outline(&|_| None).attributes)
        .unwrap_or_default();
    let mut secrets = Secrets::new(Matching::Eager);
    for module in modules {
        for variable in module
            .variables
            .values()
            .filter(|it| it.sensitive || it.ephemeral)
        {
            let given = assigned
                .iter()
                .filter(|it| it.name == variable.name)
                .filter_map(|it| eval::constant(&it.expr).ok());
            for value in given.chain(variable.default.clone()) {
                secrets.collect_with_lines(&value.marked(Marks::SENSITIVE));
            }
        }
    }
    secrets
}

/// The canonical form of text that is called `name`.
pub fn format_text(name: &str, text: &str) -> Result<String> {
    syntax::format(&match name.ends_with(VARIABLES) {
        true => Source::secret(name, text),
        false => Source::new(name, text),
    })
}

fn format_file(path: &Path, rewriting: Rewriting) -> Result<Option<Revision>> {
    let file = TextFile::read(path)?;
    let after = format_text(&file.name, &file.text)?;
    if after == file.text {
        return Ok(None);
    }
    if rewriting == Rewriting::InPlace {
        file.prepare(&after)?.commit()?;
    }
    Ok(Some(Revision {
        name: file.name,
        before: file.text,
        after,
    }))
}

fn files_at(path: &Path, depth: Depth) -> Result<Vec<PathBuf>> {
    if path.is_file() && !is_formatted_kind(path) {
        let kinds = format!("{} and {VARIABLES}", CONFIGURATION.join(", "));
        let error = Diagnostic::error(format!("{} cannot be formatted", path.display()));
        return Err(error.help(format!("Only {kinds} files can.")).into());
    }
    let mut files = visible_paths(path, depth)?;
    files.retain(|file| !file.is_dir() && is_formatted_kind(file));
    Ok(files)
}

/// `start` and what is in it, in order of name, without hidden files and folders.
pub(super) fn visible_paths(start: &Path, depth: Depth) -> Result<Vec<PathBuf>> {
    let walk = WalkDir::new(start)
        .sort_by_file_name()
        .max_depth(match depth {
            Depth::Top => 1,
            Depth::Recursive => usize::MAX,
        });
    let entries = walk.into_iter().filter_entry(|entry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    });
    let paths = entries.map(|entry| entry.map(walkdir::DirEntry::into_path));
    paths
        .collect::<std::result::Result<_, _>>()
        .map_err(|error| {
            let name = error.path().unwrap_or(start).display();
            let cause = error.io_error().map(ToString::to_string);
            Diagnostic::error(format!("Cannot read {name}"))
                .detail(cause.unwrap_or_default())
                .help("Check that it exists and that you may read it.")
                .into()
        })
}

fn is_formatted_kind(path: &Path) -> bool {
    let name = path.to_string_lossy();
    CONFIGURATION
        .iter()
        .chain([&VARIABLES])
        .any(|it| name.ends_with(it))
}
