//! Unpacks archives from untrusted servers.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Component, Path, PathBuf};

use super::files::is_within;
use crate::platform::packages as os;

const MAX_LINK_BYTES: u64 = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Zip,
    Tar,
    TarGz,
}

/// How much an archive may unpack to.
#[derive(Clone, Copy)]
pub struct Limits {
    pub bytes: u64,
    pub entries: usize,
}

enum Kind {
    Folder,
    File { mode: u32 },
    Link(PathBuf),
}

/// Fills the new folder `root`. After an error, the caller discards it.
pub fn unpack(archive: &Path, format: Format, root: &Path, limits: Limits) -> io::Result<()> {
    fs::create_dir(root)?;
    let file = BufReader::new(File::open(archive)?);
    let mut unpacker = Unpacker {
        root,
        limits,
        bytes: 0,
        entries: 0,
        links: Vec::new(),
    };
    match format {
        Format::Zip => unpacker.zip(file)?,
        Format::Tar => unpacker.tar(file)?,
        Format::TarGz => unpacker.tar(flate2::bufread::MultiGzDecoder::new(file))?,
    }
    unpacker.make_links()
}

struct Unpacker<'a> {
    root: &'a Path,
    limits: Limits,
    bytes: u64,
    entries: usize,
    /// Names and targets. Links are made last, so that nothing is ever written through one.
    links: Vec<(PathBuf, PathBuf)>,
}

impl Unpacker<'_> {
    fn zip(&mut self, file: BufReader<File>) -> io::Result<()> {
        let mut archive = zip::ZipArchive::new(file)?;
        for index in 0..archive.len() {
            let mut entry = archive.by_index(index)?;
            self.check_room(entry.size())?;
            let name = PathBuf::from(entry.name()?.replace('\\', "/"));
            let kind = if entry.is_dir() {
                Kind::Folder
            } else if entry.is_symlink() {
                Kind::Link(io::read_to_string(entry.by_ref().take(MAX_LINK_BYTES))?.into())
            } else {
                let mode = entry.unix_mode().unwrap_or(0);
                Kind::File { mode }
            };
            self.add(&name, kind, entry)?;
        }
        Ok(())
    }

    fn tar(&mut self, stream: impl Read) -> io::Result<()> {
        // Long names and extended headers are read into memory before `add` can count them.
        let stream = stream.take(self.limits.bytes.saturating_mul(2).max(1 << 20));
        for entry in tar::Archive::new(stream).entries()? {
            let entry = entry?;
            self.check_room(entry.size())?;
            let name = entry.path()?.into_owned();
            let kind = match entry.header().entry_type() {
                tar::EntryType::XGlobalHeader => continue,
                tar::EntryType::Directory => Kind::Folder,
                tar::EntryType::Symlink => {
                    Kind::Link(entry.link_name()?.unwrap_or_default().into())
                }
                tar::EntryType::Regular => {
                    let mode = entry.header().mode()?;
                    Kind::File { mode }
                }
                _ => return refuse(format!("{name:?} is not a file, folder or symbolic link")),
            };
            self.add(&name, kind, entry)?;
        }
        Ok(())
    }

    fn check_room(&self, bytes: u64) -> io::Result<()> {
        if bytes > self.limits.bytes - self.bytes {
            return refuse(format!("it unpacks to over {} bytes", self.limits.bytes));
        }
        Ok(())
    }

    fn add(&mut self, name: &Path, kind: Kind, content: impl Read) -> io::Result<()> {
        self.entries += 1;
        if self.entries > self.limits.entries {
            return refuse(format!("it has over {} entries", self.limits.entries));
        }
        let stays = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        if !name.components().all(stays) {
            return refuse(format!("the path {name:?} leads outside the package"));
        }
        let path = self.root.join(name);
        fs::create_dir_all(path.parent().unwrap_or(self.root))?;
        match kind {
            Kind::Folder => fs::create_dir_all(path)?,
            Kind::Link(target) => self.links.push((name.to_owned(), target)),
            Kind::File { mode } => {
                // Sizes in headers can lie, so count what really comes out.
                let mut content = content.take(self.limits.bytes - self.bytes + 1);
                let written = io::copy(&mut content, &mut File::create(&path)?)?;
                self.check_room(written)?;
                self.bytes += written;
                if mode & 0o111 != 0 {
                    os::make_executable(&path)?;
                }
            }
        }
        Ok(())
    }

    fn make_links(self) -> io::Result<()> {
        for (name, target) in &self.links {
            os::symlink(target, &self.root.join(name))?;
        }
        // One link can lead through another, so only the finished tree shows where each ends.
        for (name, _) in &self.links {
            if !is_within(&self.root.join(name), self.root) {
                return refuse(format!("the link {name:?} leads outside the package"));
            }
        }
        Ok(())
    }
}

fn refuse<T>(reason: String) -> io::Result<T> {
    Err(io::Error::other(format!(
        "The archive is refused: {reason}."
    )))
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    const LIMITS: Limits = Limits {
        bytes: 100,
        entries: 4,
    };

    /// Names and contents. A content of `-> x` makes a link to `x`.
    type Entries<'a> = &'a [(&'a str, &'a str)];

    fn pack(format: Format, entries: Entries) -> Vec<u8> {
        let mut zip = zip::ZipWriter::new(io::Cursor::new(Vec::new()));
        let mut tar = tar::Builder::new(Vec::new());
        let options = zip::write::SimpleFileOptions::default();
        for (name, content) in entries {
            let mut header = tar::Header::new_old();
            header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
            header.set_mode(0o644);
            header.set_size(content.len() as u64);
            if let Some(target) = content.strip_prefix("-> ") {
                zip.add_symlink(name, target, options).unwrap();
                header.set_entry_type(tar::EntryType::Symlink);
                header.set_link_name(target).unwrap();
            } else {
                zip.start_file(name, options).unwrap();
                zip.write_all(content.as_bytes()).unwrap();
            }
            header.set_cksum();
            tar.append(&header, content.as_bytes()).unwrap();
        }
        match format {
            Format::Zip => zip.finish().unwrap().into_inner(),
            _ => tar.into_inner().unwrap(),
        }
    }

    fn try_unpack(format: Format, entries: Entries) -> (tempfile::TempDir, io::Result<()>) {
        let scratch = tempfile::tempdir().unwrap();
        let archive = scratch.path().join("archive");
        fs::write(&archive, pack(format, entries)).unwrap();
        let result = unpack(&archive, format, &scratch.path().join("root"), LIMITS);
        (scratch, result)
    }

    #[test]
    fn unpacks_files_and_inner_links() {
        for format in [Format::Zip, Format::Tar] {
            let (scratch, result) = try_unpack(format, &[("b/l", "-> ../a/f"), ("./a/f", "text")]);
            result.unwrap();
            let text = fs::read_to_string(scratch.path().join("root/b/l"));
            assert_eq!(text.unwrap(), "text");
        }
    }

    #[test]
    fn refuses_to_leave_the_folder_or_to_fill_the_disk() {
        let large = "x".repeat(60);
        let many = ["a", "b", "c", "d", "e"].map(|name| (name, ""));
        let cases: [(Entries, &str); 7] = [
            (&[("../out", "x")], "leads outside"),
            (&[("a/../../out", "x")], "leads outside"),
            (&[("l", "-> ..")], "leads outside"),
            (&[("a/l", "-> .."), ("m", "-> a/l/..")], "leads outside"),
            (&[("l", "-> .."), ("l/out", "x")], "exists"),
            (&[("a", &large), ("b", &large)], "over 100 bytes"),
            (&many, "over 4 entries"),
        ];
        for format in [Format::Zip, Format::Tar] {
            for (entries, message) in cases {
                let (scratch, result) = try_unpack(format, entries);
                let error = result.unwrap_err().to_string();
                assert!(error.contains(message), "{entries:?}: {error}");
                assert!(!scratch.path().join("out").exists());
            }
        }
    }
}
