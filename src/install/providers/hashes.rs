//! The checksums that lock files hold: `h1:` of a package's files, and `zh:` of its zip.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::time::Duration;

use aws_lc_rs::digest::{Context, SHA256, digest};
use base64::prelude::{BASE64_STANDARD, Engine};
use walkdir::WalkDir;

use crate::diagnostic::Result;
use crate::install::files::{self, cannot};
use crate::platform::packages as os;

/// Smaller files are quicker to hash than to look up.
const REMEMBER_FROM_BYTES: u64 = 1 << 20;
/// A file this young could change again without its timestamps moving, on a coarse file system.
const SETTLING_TIME: Duration = Duration::from_secs(2);

/// Remembers the hashes of large files in `cache`, by each file's identity.
pub struct Hasher<'a> {
    pub cache: Option<&'a Path>,
}

impl Hasher<'_> {
    pub fn h1(&self, folder: &Path) -> Result<String> {
        let mut files = Vec::new();
        for entry in WalkDir::new(folder).follow_links(true) {
            let entry = entry.map_err(cannot("read", folder))?;
            if let Ok(name) = entry.path().strip_prefix(folder)
                && entry.file_type().is_file()
            {
                let name = name.to_string_lossy().into_owned();
                files.push((name, self.sha256(entry.path())?));
            }
        }
        files.sort();
        let mut listing = Context::new(&SHA256);
        for (name, hash) in files {
            if name.contains('\n') {
                // Such a name could pass for the lines of several files.
                return Err(cannot("check", folder)("A file name holds a line break."));
            }
            listing.update(format!("{hash}  {name}\n").as_bytes());
        }
        Ok(format!("h1:{}", BASE64_STANDARD.encode(listing.finish())))
    }

    /// In hexadecimal.
    pub fn sha256(&self, path: &Path) -> Result<String> {
        let file = File::open(path).map_err(cannot("read", path))?;
        let metadata = file.metadata().map_err(cannot("read", path))?;
        let cache = self.cache.filter(|_| metadata.len() >= REMEMBER_FROM_BYTES);
        let note = cache.map(|cache| {
            let identity = digest(&SHA256, os::identity(&metadata).as_bytes());
            cache.join("hashes-v1").join(hex::encode(identity))
        });
        let remembered = note.as_ref().and_then(|note| fs::read_to_string(note).ok());
        if let Some(hash) = remembered.filter(|hash| is_sha256(hash)) {
            return Ok(hash);
        }
        let settled = os::unchanged_for(&metadata) >= SETTLING_TIME;
        let hash = hash_stream(file).map_err(cannot("read", path))?;
        if let Some(note) = note.filter(|_| settled)
            && let Err(error) = files::write(&note, &hash)
        {
            tracing::debug!("the hash of {} is not remembered: {error}", path.display());
        }
        Ok(hash)
    }
}

pub fn is_sha256(text: &str) -> bool {
    text.len() == 64 && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

pub fn zh(sha256: &str) -> String {
    format!("zh:{sha256}")
}

fn hash_stream(mut stream: impl Read) -> io::Result<String> {
    let (mut context, mut buffer) = (Context::new(&SHA256), vec![0; 256 << 10]);
    loop {
        match stream.read(&mut buffer)? {
            0 => return Ok(hex::encode(context.finish())),
            length => context.update(&buffer[..length]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_settled_file_is_hashed_once_until_it_changes() {
        let cache = tempfile::tempdir().unwrap();
        let file = &cache.path().join("large");
        fs::write(file, vec![1; REMEMBER_FROM_BYTES as usize]).unwrap();
        std::thread::sleep(SETTLING_TIME);
        let hasher = Hasher {
            cache: Some(cache.path()),
        };
        let hash = hasher.sha256(file).unwrap();
        let notes = files::children(&cache.path().join("hashes-v1")).unwrap();
        let [(_, note)] = &notes[..] else {
            panic!("expected one note: {notes:?}");
        };
        let planted = include_str!("../../../tests/fixtures/formats/file-hash-v1");
        fs::write(note, planted).unwrap();
        assert_eq!(hasher.sha256(file).unwrap(), planted);
        fs::write(note, "damaged").unwrap();
        assert_eq!(hasher.sha256(file).unwrap(), hash);

        let modified = file.metadata().unwrap().modified().unwrap();
        fs::write(file, vec![2; REMEMBER_FROM_BYTES as usize]).unwrap();
        File::open(file).unwrap().set_modified(modified).unwrap();
        assert_ne!(hasher.sha256(file).unwrap(), hash);
    }
}
