//! Which files of a folder are read, and in what order.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use super::Texts;
use super::variable::conceal_default_line;
use crate::diagnostic::{Diagnostic, Diagnostics, Result, Source};
use crate::syntax::{self, Body};

/// Each extension, and the one that takes its place if a file of the same stem has it.
const EXTENSIONS: [(&str, Option<&str>); 4] = [
    (".tf", Some(".tofu")),
    (".tf.json", Some(".tofu.json")),
    (".tofu", None),
    (".tofu.json", None),
];

const STACK_EXTENSIONS: [&str; 3] = [".tfstack.hcl", ".tfcomponent.hcl", ".tfdeploy.hcl"];

pub(super) struct ConfigFile {
    pub name: String,
    pub is_override: bool,
    pub body: Body,
}

/// The names of a folder's files in lexical order.
pub(super) fn list(dir: &Path) -> Result<BTreeSet<String>> {
    let unreadable = |error| {
        Diagnostic::error(format!("Cannot read the folder {}", dir.display()))
            .detail(error)
            .help("Check that it exists and that you may read it.")
    };
    let mut names = BTreeSet::new();
    for entry in fs::read_dir(dir).map_err(unreadable)? {
        let entry = entry.map_err(unreadable)?;
        if !entry.path().is_dir() {
            names.insert(entry.file_name().to_string_lossy().into_owned());
        }
    }
    Ok(names)
}

/// Whether a folder has any configuration file.
pub fn has_files(dir: &Path) -> bool {
    list(dir).is_ok_and(|names| names.iter().any(|name| stem(name, &names).is_some()))
}

pub(super) fn read_module(dir: &Path, texts: &Texts) -> Result<Vec<ConfigFile>> {
    let mut names = list(dir)?;
    // Backups such as `main.tf~` and `#main.tf#` have no extension that is read.
    names.retain(|name| !name.starts_with('.'));
    let mut errors = Diagnostics::default();
    let mut files = Vec::new();
    for name in &names {
        let Some(stem) = stem(name, &names) else {
            continue;
        };
        let body = texts.body(&dir.join(name), |path| syntax::read_source(path));
        files.extend(errors.absorb(body).map(|body| ConfigFile {
            name: name.clone(),
            is_override: stem == "override" || stem.ends_with("_override"),
            body,
        }));
    }
    let is_stack = |name: &&String| STACK_EXTENSIONS.iter().any(|end| name.ends_with(end));
    if let Some(name) = names.iter().find(is_stack).filter(|_| files.is_empty()) {
        let error = Diagnostic::error("Stacks are not supported")
            .detail(format!("{name} belongs to a stack."))
            .help("Run reconcile in the folder of an ordinary root module.");
        errors.push(error);
    }
    errors.iter_mut().for_each(conceal_default_line);
    errors.or(files)
}

/// The name without its extension, if it is a configuration file that no other one shadows.
fn stem<'a>(name: &'a str, names: &BTreeSet<String>) -> Option<&'a str> {
    EXTENSIONS.iter().find_map(|(extension, preferred)| {
        let stem = name.strip_suffix(extension)?;
        let is_shadowed = preferred.is_some_and(|other| names.contains(&format!("{stem}{other}")));
        (!is_shadowed).then_some(stem)
    })
}

/// Picks the syntax by the file's name. A name such as `/dev/fd/63` tells nothing, and then the
/// text does, since the native syntax never starts with a brace.
pub(super) fn parse(source: &Arc<Source>) -> Result<Body> {
    let is_json = match source.name.rsplit('.').next() {
        Some("json") => true,
        Some("tf" | "tofu" | "tfvars" | "hcl") => false,
        _ => source.text.trim_start().starts_with('{'),
    };
    if is_json {
        syntax::parse_json_body(source)
    } else {
        syntax::parse_body(source)
    }
}
