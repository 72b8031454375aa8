//! What the file provider does to the disk.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use jiff::Timestamp;
use walkdir::{DirEntry, WalkDir};

use crate::platform::file::if_present;
use crate::platform::permissions;

/// The content of a larger file is not read into the state.
const MAX_CONTENT_BYTES: u64 = 4 << 20;

/// A project's own files are not things for it to manage, and some hold secrets.
const PROJECT_FILES: [&str; 5] = [".tf", ".tofu", ".tfvars", ".tfstate", ".hcl"];

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    File,
    Directory,
}

impl Kind {
    /// Links are neither, so nothing is ever read or written through one.
    fn matches(self, is_file: bool, is_directory: bool) -> bool {
        match self {
            Self::File => is_file,
            Self::Directory => is_directory,
        }
    }
}

pub struct Entry {
    kind: Kind,
    path: PathBuf,
}

pub struct Found {
    pub mode: u32,
    pub modified: Timestamp,
    /// `None` for anything but text of a modest size.
    pub content: Option<String>,
}

/// One spelling for the paths that differ only in `.` and in slashes.
pub fn tidy(path: &str) -> String {
    let parts: PathBuf = Path::new(path)
        .components()
        .filter(|part| *part != Component::CurDir)
        .collect();
    match parts.to_str() {
        Some("") | None => path.chars().take(1).collect(),
        Some(tidied) => tidied.to_owned(),
    }
}

impl Entry {
    pub fn new(kind: Kind, path: &str) -> Self {
        Self {
            kind,
            path: tidy(path).into(),
        }
    }

    /// `None` if there is nothing, and an error if there is something of another kind.
    fn metadata(&self) -> io::Result<Option<fs::Metadata>> {
        match if_present(self.path.symlink_metadata())? {
            Some(found) if !self.kind.matches(found.is_file(), found.is_dir()) => {
                Err(io::Error::other(match self.kind {
                    Kind::File => "it is not a regular file",
                    Kind::Directory => "it is not a directory",
                }))
            }
            found => Ok(found),
        }
    }

    pub fn inspect(&self) -> io::Result<Option<Found>> {
        let Some(metadata) = self.metadata()? else {
            return Ok(None);
        };
        let readable = self.kind == Kind::File && metadata.len() <= MAX_CONTENT_BYTES;
        let bytes = readable.then(|| fs::read(&self.path)).transpose()?;
        Ok(Some(Found {
            mode: permissions::mode(&metadata),
            modified: metadata.modified()?.try_into().map_err(io::Error::other)?,
            content: bytes.and_then(|bytes| String::from_utf8(bytes).ok()),
        }))
    }

    /// Never takes over what is there already. A file is left empty and open.
    pub fn create(&self, parents: bool, mode: Option<u32>) -> io::Result<Option<File>> {
        if let Some(parent) = self.path.parent().filter(|_| parents) {
            fs::create_dir_all(parent)?;
        }
        match self.kind {
            Kind::File => permissions::create_new(&self.path, mode).map(Some),
            Kind::Directory => fs::create_dir(&self.path).map(|()| None),
        }
    }

    /// Completes what [`Self::create`] began. The umask may have taken bits off the mode.
    pub fn fill(&self, file: Option<File>, content: &str, mode: Option<u32>) -> io::Result<()> {
        file.map_or(Ok(()), |mut file| file.write_all(content.as_bytes()))?;
        mode.map_or(Ok(()), |mode| self.set_mode(mode))
    }

    pub fn write(&self, content: &str) -> io::Result<()> {
        self.metadata()?;
        fs::write(&self.path, content)
    }

    pub fn set_mode(&self, mode: u32) -> io::Result<()> {
        self.metadata()?;
        permissions::set_mode(&self.path, mode)
    }

    pub fn remove(&self, with_contents: bool) -> io::Result<()> {
        match (self.metadata()?, self.kind) {
            (None, _) => Ok(()),
            (_, Kind::File) => fs::remove_file(&self.path),
            (_, Kind::Directory) if with_contents => fs::remove_dir_all(&self.path),
            (_, Kind::Directory) => fs::remove_dir(&self.path),
        }
    }
}

/// The paths of one kind below `under`, in order, without what is hidden or belongs to a project.
pub fn find(kind: Kind, under: &str) -> impl Iterator<Item = Result<String, walkdir::Error>> {
    let walk = WalkDir::new(under).min_depth(1).sort_by_file_name();
    walk.into_iter()
        .filter_entry(is_ordinary)
        .filter_map(move |entry| match entry {
            Ok(entry) if kind.matches(entry.file_type().is_file(), entry.file_type().is_dir()) => {
                entry.path().to_str().map(tidy).map(Ok)
            }
            Ok(_) => None,
            Err(error) => Some(Err(error)),
        })
}

fn is_ordinary(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    let is_of = |kind: &&str| name.ends_with(kind) || name.contains(&format!("{kind}."));
    !name.starts_with('.') && !PROJECT_FILES.iter().any(is_of)
}
