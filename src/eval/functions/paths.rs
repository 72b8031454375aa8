//! Functions that take paths apart and put them together, without reading any file.

use std::path::{Path, PathBuf};

use super::signature::*;

const PATH: &[Parameter] = &[STRING];

pub(super) const FUNCTIONS: &[Function] = &[
    Function::new("pathexpand", PATH, STRING, |call| {
        Ok(expand_home(call)?.into())
    }),
    Function::new("abspath", PATH, STRING, |call| {
        let absolute = std::path::absolute(on_disk(call, &clean(call.text(0))));
        let absolute = absolute.map_err(|_| Fault::new("the working directory is gone"))?;
        Ok(clean(&with_slashes(&absolute)).into())
    }),
    Function::new("dirname", PATH, STRING, |call| {
        Ok(clean(call.text(0).trim_end_matches(|c| c != '/')).into())
    }),
    Function::new("basename", PATH, STRING, |call| {
        let last = call.text(0).split('/').rfind(|part| !part.is_empty());
        Ok(last
            .unwrap_or(if call.text(0).is_empty() { "." } else { "/" })
            .into())
    }),
];

/// Resolves `.` and `..` in the text, as Terraform does, without regard to symbolic links.
pub(super) fn clean(path: &str) -> String {
    let (rooted, mut parts) = (path.starts_with('/'), Vec::new());
    for part in path.split('/').filter(|part| !matches!(*part, "" | ".")) {
        if part != ".." || (parts.pop_if(|last| *last != "..").is_none() && !rooted) {
            parts.push(part);
        }
    }
    match parts.join("/") {
        joined if rooted => format!("/{joined}"),
        joined if joined.is_empty() => ".".into(),
        joined => joined,
    }
}

/// A relative path starts from the root module's folder.
pub(super) fn on_disk(call: &Call, path: &str) -> PathBuf {
    call.frame.scope.environment().working_dir.resolve(path)
}

pub(super) fn with_slashes(path: &Path) -> String {
    path.to_string_lossy()
        .replace(std::path::MAIN_SEPARATOR, "/")
}

pub(super) fn expand_home(call: &Call) -> Outcome<String> {
    let Some(rest) = call.text(0).strip_prefix('~') else {
        return Ok(call.text(0).into());
    };
    if !rest.is_empty() && !rest.starts_with(['/', '\\']) {
        return Err(Fault::argument(
            0,
            "another user's home folder cannot be expanded",
        ));
    }
    let home = call.frame.scope.environment().home.as_deref();
    let home = home.ok_or_else(|| Fault::argument(0, "the home folder is not known"))?;
    Ok(clean(&format!("{}/{rest}", with_slashes(home))))
}
