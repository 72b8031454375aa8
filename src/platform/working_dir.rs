//! The folder that a command's relative paths start from.

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The root module's folder. Every relative path that a user gives is resolved against one of
/// these before a file is touched, so that one process can have several root modules open.
///
/// The default is the process's own directory. It leaves relative paths as they are, so messages
/// name each file as the user did.
#[derive(Clone, Debug, Default)]
pub struct WorkingDir(Option<PathBuf>);

impl WorkingDir {
    pub const OF_PROCESS: Self = Self(None);

    /// `folder` must be absolute, so that resolving a path twice does no harm.
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        Self(Some(folder.into()))
    }

    /// The path to open. An absolute `path` stays as it is.
    pub fn resolve(&self, path: impl AsRef<Path>) -> PathBuf {
        match &self.0 {
            Some(folder) => folder.join(path).components().collect(),
            None => path.as_ref().to_owned(),
        }
    }

    pub fn absolute(&self) -> io::Result<PathBuf> {
        std::path::absolute(self.resolve("."))
    }

    /// Has `command` run in this folder.
    pub fn enter(&self, command: &mut Command) {
        if let Some(folder) = &self.0 {
            command.current_dir(folder);
        }
    }
}
