//! Files that a command writes for the user to edit, and so never overwrites.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use crate::diagnostic::{Diagnostic, Result};

/// Fails before the work is done, rather than after.
pub fn check(path: &Path) -> Result<()> {
    match fs::symlink_metadata(path) {
        Ok(_) => Err(failure(path, io::ErrorKind::AlreadyExists.into()).into()),
        Err(_) => Ok(()),
    }
}

pub fn write(path: &Path, text: &str) -> Result<()> {
    let mut file = File::create_new(path).map_err(|error| failure(path, error))?;
    file.write_all(text.as_bytes()).map_err(|error| {
        // Half a file would not load, and would be in the way of the next attempt.
        let _ = fs::remove_file(path);
        failure(path, error).into()
    })
}

/// For a file that this very command has written.
pub fn rewrite(path: &Path, text: &str) -> Result<()> {
    fs::write(path, text).map_err(|error| failure(path, error).into())
}

fn failure(path: &Path, error: io::Error) -> Diagnostic {
    let path = path.display();
    match error.kind() {
        io::ErrorKind::AlreadyExists => Diagnostic::error(format!("{path} exists already"))
            .help("It is never overwritten. Name another file, or move this one away."),
        _ => Diagnostic::error(format!("Cannot write {path}")).detail(error),
    }
}
