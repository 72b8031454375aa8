//! A user's file that is rewritten in place, in the encoding and with the mode that it had.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::os::unix::fs::{MetadataExt, fchown};
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use tempfile::NamedTempFile;

use super::source::{decode_text, read_bytes, shown_name};
use crate::diagnostic::{Diagnostic, Result};
use crate::platform::file;

pub struct TextFile {
    /// As messages show it.
    pub name: String,
    pub text: String,
    path: PathBuf,
    bytes: Vec<u8>,
}

/// New content that is on disk beside a file, and has yet to take its place. Dropping it removes it.
pub struct Replacement<'a> {
    original: &'a TextFile,
    /// The file itself, if its path is a symbolic link.
    target: PathBuf,
    temporary: NamedTempFile,
}

impl TextFile {
    pub fn read(path: &Path) -> Result<Self> {
        let (name, bytes) = (shown_name(path), read_bytes(path)?);
        Ok(Self {
            text: decode_text(&name, bytes.clone())?,
            path: path.to_owned(),
            name,
            bytes,
        })
    }

    pub fn prepare(&self, text: &str) -> Result<Replacement<'_>> {
        let prepare = || -> io::Result<Replacement> {
            let target = fs::canonicalize(&self.path)?;
            // A rename would go through even where the user may not write the file.
            let metadata = OpenOptions::new().write(true).open(&target)?.metadata()?;
            // Its name starts with a dot and has no extension, so it is never read as configuration.
            let mut temporary = NamedTempFile::new_in(file::folder_of(&target))?;
            temporary.write_all(&self.encode(text))?;
            // Only root can give a file away, so another user's file becomes ours.
            let _ = fchown(
                temporary.as_file(),
                Some(metadata.uid()),
                Some(metadata.gid()),
            );
            temporary
                .as_file()
                .set_permissions(metadata.permissions())?;
            temporary.as_file().sync_all()?;
            Ok(Replacement {
                original: self,
                target,
                temporary,
            })
        };
        prepare().map_err(|error| self.unwritable(error).into())
    }

    /// Fails if someone else has written the file since it was read.
    pub fn check_unchanged(&self) -> Result<()> {
        match read_bytes(&self.path)? == self.bytes {
            true => Ok(()),
            false => Err(changed_meanwhile(&self.name).into()),
        }
    }

    fn encode(&self, text: &str) -> Vec<u8> {
        let (encoding, mark) = Encoding::for_bom(&self.bytes).unzip();
        let mut bytes = self.bytes[..mark.unwrap_or(0)].to_vec();
        match encoding {
            Some(it) if it == UTF_16LE => {
                bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes))
            }
            Some(it) if it == UTF_16BE => {
                bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes))
            }
            _ => bytes.extend(text.as_bytes()),
        }
        bytes
    }

    fn unwritable(&self, error: io::Error) -> Diagnostic {
        Diagnostic::error(format!("Cannot write {}", self.name))
            .detail(error)
            .help("It is as it was. Check that you may write it and its folder, and that the disk has room.")
    }
}

impl Replacement<'_> {
    pub fn commit(self) -> Result<()> {
        self.original.check_unchanged()?;
        let renamed = self.temporary.persist(&self.target);
        let renamed = renamed.map(drop).map_err(|failure| failure.error);
        let synced = renamed.and_then(|()| file::sync_folder_of(&self.target));
        synced.map_err(|error| self.original.unwritable(error).into())
    }
}

pub fn changed_meanwhile(name: &str) -> Diagnostic {
    Diagnostic::error(format!("{name} changed during the run, and was left alone"))
        .help("Run the command again.")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_changed_meanwhile_is_left_alone_and_nothing_is_left_beside_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("main.tf");
        fs::write(&path, "a = 1\n").unwrap();
        let file = TextFile::read(&path).unwrap();
        let replacement = file.prepare("a = 2\n").unwrap();
        fs::write(&path, "a = 3\n").unwrap();
        let error = replacement.commit().unwrap_err().to_string();
        assert!(error.contains("changed during the run"), "{error}");
        assert_eq!(fs::read_to_string(&path).unwrap(), "a = 3\n");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
