//! Functions that read files or take paths apart. Relative paths start at the working directory.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use globset::GlobBuilder;
use walkdir::WalkDir;

use crate::eval::limits::{STRING_BYTES, WALKED_FILES};
use crate::value::{Type, Value};

use super::encoding::to_base64;
use super::signature::*;

const PATH: &[Parameter] = &[STRING];

pub(super) const FUNCTIONS: &[Function] = &[
    Function::new("file", PATH, STRING, |call| Ok(read_text(call)?.into())),
    Function::new("filebase64", PATH, STRING, |call| read(call).map(to_base64)),
    Function::new("fileexists", PATH, BOOL, |call| {
        Ok(check_regular(call, &resolve(call)?)?.into())
    }),
    Function::new(
        "fileset",
        &[STRING, STRING],
        Parameter::of(Kind::Set(&Kind::String)),
        fileset,
    ),
    Function::new("pathexpand", PATH, STRING, |call| {
        Ok(expand_home(call)?.into())
    }),
    Function::new("abspath", PATH, STRING, |call| {
        let absolute = std::path::absolute(clean(call.text(0)));
        let absolute = absolute.map_err(|error| unreadable(call, &error))?;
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
fn clean(path: &str) -> String {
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

fn with_slashes(path: &Path) -> String {
    path.to_string_lossy()
        .replace(std::path::MAIN_SEPARATOR, "/")
}

fn expand_home(call: &Call) -> Outcome<String> {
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

fn resolve(call: &Call) -> Outcome<String> {
    Ok(clean(&expand_home(call)?))
}

fn about_path(call: &Call, reason: &str) -> Fault {
    Fault::argument(0, reason).quoting(format!("{:?}", call.text(0)))
}

pub(super) fn unreadable(call: &Call, error: &io::Error) -> Fault {
    about_path(call, &format!("the file cannot be read: {}", error.kind()))
}

/// Whether the file exists. A pipe or a device is refused, since reading it may never end.
fn check_regular(call: &Call, path: &str) -> Outcome<bool> {
    match fs::metadata(path) {
        Ok(metadata) if metadata.is_file() => Ok(true),
        Ok(_) => Err(about_path(call, "it is not a regular file")),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(false),
        Err(error) => Err(unreadable(call, &error)),
    }
}

/// The file that the first argument names.
pub(super) fn open(call: &Call) -> Outcome<File> {
    let path = resolve(call)?;
    if !check_regular(call, &path)? {
        let reason = "there is no such file; one inside a module needs `${path.module}/` before it";
        return Err(about_path(call, reason));
    }
    File::open(path).map_err(|error| unreadable(call, &error))
}

fn read(call: &Call) -> Outcome<Vec<u8>> {
    let (file, mut bytes) = (open(call)?, Vec::new());
    let size = file.metadata().map_or(0, |metadata| metadata.len());
    STRING_BYTES.check(size.try_into().unwrap_or(usize::MAX))?;
    let read = file
        .take(STRING_BYTES.max as u64 + 1)
        .read_to_end(&mut bytes);
    STRING_BYTES.check(read.map_err(|error| unreadable(call, &error))?)?;
    Ok(bytes)
}

/// Exactly as saved: a byte order mark and carriage returns stay, as in Terraform.
pub(super) fn read_text(call: &Call) -> Outcome<String> {
    let reason = "the file is not UTF-8 text; `filebase64` reads any file";
    String::from_utf8(read(call)?).map_err(|_| about_path(call, reason))
}

fn fileset(call: &Call) -> Outcome {
    let pattern = clean(call.text(1).trim_start_matches('/'));
    let plain = pattern
        .find(['*', '?', '[', '{', '\\'])
        .unwrap_or(pattern.len());
    // Only the folder that the pattern spells out needs to be searched.
    let (folder, pattern) = pattern.split_at(pattern[..plain].rfind('/').map_or(0, |at| at + 1));
    let glob = GlobBuilder::new(pattern)
        .literal_separator(true)
        .empty_alternates(true)
        .build();
    let glob =
        glob.map_err(|e| Fault::argument(1, "it is not a valid pattern").quoting(e.kind()))?;
    let depth = if pattern.contains("**") {
        usize::MAX
    } else {
        pattern.split('/').count()
    };
    let root = clean(&format!("{}/{folder}", clean(call.text(0))));
    let (matcher, mut found) = (glob.compile_matcher(), Vec::new());
    let entries = WalkDir::new(&root)
        .follow_links(true)
        .min_depth(1)
        .max_depth(depth);
    // Terraform passes over what it cannot list, a missing folder included.
    for (count, entry) in entries.into_iter().flatten().enumerate() {
        WALKED_FILES.check(count)?;
        let relative = entry.path().strip_prefix(&root).unwrap_or(entry.path());
        if entry.file_type().is_file() && matcher.is_match(relative) {
            found.push(format!("{folder}{}", with_slashes(relative)).into());
        }
    }
    Ok(Value::set(Type::String, found))
}
