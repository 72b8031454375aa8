//! Functions that read a file. Relative paths start at the working directory.

use std::fs::{self, File};
use std::io::{self, Read};

use crate::eval::limits::STRING_BYTES;
use std::path::{Path, PathBuf};

use super::encoding::to_base64;
use super::paths::{clean, expand_home, on_disk};
use super::signature::*;

const PATH: &[Parameter] = &[STRING];

pub(super) const FUNCTIONS: &[Function] = &[
    Function::new("file", PATH, STRING, |call| Ok(read_text(call)?.into())),
    Function::new("filebase64", PATH, STRING, |call| read(call).map(to_base64)),
    Function::new("fileexists", PATH, BOOL, |call| {
        Ok(check_regular(call, &resolve(call)?)?.into())
    }),
];

fn resolve(call: &Call) -> Outcome<PathBuf> {
    Ok(on_disk(call, &clean(&expand_home(call)?)))
}

fn about_path(call: &Call, reason: &str) -> Fault {
    Fault::argument(0, reason).quoting(format!("{:?}", call.text(0)))
}

pub(super) fn unreadable(call: &Call, error: &io::Error) -> Fault {
    about_path(call, &format!("the file cannot be read: {}", error.kind()))
}

/// Whether the file exists. A pipe or a device is refused, since reading it may never end.
fn check_regular(call: &Call, path: &Path) -> Outcome<bool> {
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
