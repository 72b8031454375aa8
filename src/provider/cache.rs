//! Providers' schemas, kept on disk between runs.
//!
//! A file holds [`MAGIC`], the length and the CRC-32 of the index (four bytes each, little-endian),
//! the index of `proto/schema_cache.proto`, and then each declaration as the provider encoded it.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use aws_lc_rs::digest;
use bytes::Bytes;
use prost::Message;

use super::ProviderSchema;
use super::catalog::{Encoded, Section};
use super::grpc::Protocol;
use super::grpc::proto::schema_cache::{Index, index::Entry};
use super::pool::lock;
use crate::diagnostic::{Diagnostic, Result};
use crate::platform::packages::identity;

/// It ends in the version of the format. A file that starts otherwise is written afresh.
const MAGIC: &[u8] = b"reconcile schema cache 1\n";

const EXTENSION: &str = "schema";

/// Executables come and go with checkouts, so old files are removed when a new one is written.
const MAX_AGE: Duration = Duration::from_secs(30 * 24 * 60 * 60);

/// The place in the cache of one executable.
pub(super) struct SchemaCache {
    path: PathBuf,
    stamp: String,
}

/// It stays open, so another run may replace it under the same name meanwhile.
pub(super) struct CacheFile {
    path: PathBuf,
    file: Mutex<File>,
}

impl SchemaCache {
    /// `None` if the executable cannot be found, which launching it will report.
    pub fn new(dir: &Path, name: &str, executable: &Path, args: &[String]) -> Option<Self> {
        let executable = executable.canonicalize().ok()?;
        let key = digest::digest(
            &digest::SHA256,
            format!("{executable:?} {args:?}").as_bytes(),
        );
        let name: String = name.chars().filter(char::is_ascii_alphanumeric).collect();
        let file = format!("{name}-{}.{EXTENSION}", hex::encode(&key.as_ref()[..12]));
        Some(Self {
            path: dir.join("schemas").join(file),
            stamp: identity(&executable.metadata().ok()?),
        })
    }

    /// Reads the index alone. `None` for a file that is missing, stale or damaged.
    pub fn read(&self) -> Option<ProviderSchema> {
        let mut file = File::open(&self.path).ok()?;
        let size = file.metadata().ok()?.len();
        let mut header = [0; MAGIC.len() + 8];
        file.read_exact(&mut header).ok()?;
        let (length, checksum) = header.strip_prefix(MAGIC)?.split_first_chunk()?;
        let (length, checksum) = (
            u32::from_le_bytes(*length),
            u32::from_le_bytes(checksum.try_into().ok()?),
        );
        let mut offset = header.len() as u64;
        let index = Index::decode(read_checked(&mut file, offset, length, checksum).ok()?).ok()?;
        if index.stamp != self.stamp {
            return None;
        }
        offset += u64::from(length);
        let protocol = Protocol::from_number(index.protocol)?;
        let mut schema =
            ProviderSchema::new(protocol, index.capabilities?.into(), index.provider).ok()?;
        let file = Arc::new(CacheFile {
            path: self.path.clone(),
            file: Mutex::new(file),
        });
        for Entry {
            section,
            name,
            length,
            checksum,
        } in index.entries
        {
            let encoded = Encoded::Cached {
                file: file.clone(),
                offset,
                length,
                checksum,
            };
            schema.insert(*Section::ALL.get(section as usize)?, &name, encoded);
            offset += u64::from(length);
        }
        (offset == size).then_some(schema)
    }

    pub fn write(&self, schema: &ProviderSchema) -> io::Result<()> {
        let length = |bytes: &[u8]| u32::try_from(bytes.len()).map_err(io::Error::other);
        let (mut entries, mut contents) = (Vec::new(), Vec::new());
        for section in Section::ALL {
            for (name, encoded) in schema.encoded(section) {
                let bytes = encoded.bytes().map_err(io::Error::other)?;
                entries.push(Entry {
                    section: section as u32,
                    name: name.to_string(),
                    length: length(&bytes)?,
                    checksum: crc32fast::hash(&bytes),
                });
                contents.push(bytes);
            }
        }
        let index = Index {
            stamp: self.stamp.clone(),
            protocol: schema.protocol as u32,
            capabilities: Some(schema.capabilities().into()),
            provider: schema.encoded_provider.clone(),
            entries,
        };
        let index = index.encode_to_vec();
        let header = [
            MAGIC,
            &length(&index)?.to_le_bytes(),
            &crc32fast::hash(&index).to_le_bytes(),
            &index,
        ]
        .concat();

        let dir = self.path.parent().unwrap_or(Path::new("."));
        fs::create_dir_all(dir)?;
        let mut draft = BufWriter::new(tempfile::NamedTempFile::new_in(dir)?);
        draft.write_all(&header)?;
        contents
            .iter()
            .try_for_each(|bytes| draft.write_all(bytes))?;
        draft.into_inner()?.persist(&self.path)?;
        remove_old_files(dir)
    }
}

fn remove_old_files(dir: &Path) -> io::Result<()> {
    for entry in fs::read_dir(dir)?.flatten() {
        let age = entry
            .metadata()
            .and_then(|file| file.modified())
            .map(|time| time.elapsed());
        if matches!(age, Ok(Ok(age)) if age > MAX_AGE)
            && entry
                .path()
                .extension()
                .is_some_and(|ending| ending == EXTENSION)
        {
            // Another run may have got there first.
            drop(fs::remove_file(entry.path()));
        }
    }
    Ok(())
}

impl CacheFile {
    pub fn read(&self, offset: u64, length: u32, checksum: u32) -> Result<Bytes> {
        read_checked(&mut lock(&self.file), offset, length, checksum).map_err(|error| {
            let help = match fs::remove_file(&self.path) {
                Ok(()) => "It has been removed. Run the command again.",
                Err(_) => "Remove the file if it is still there, and run the command again.",
            };
            let detail = format!("{}: {error}", self.path.display());
            Diagnostic::error("The cache of a provider's schema is damaged")
                .detail(detail)
                .help(help)
                .into()
        })
    }
}

fn read_checked(file: &mut File, offset: u64, length: u32, checksum: u32) -> io::Result<Bytes> {
    file.seek(SeekFrom::Start(offset))?;
    let mut bytes = Vec::new();
    file.take(length.into()).read_to_end(&mut bytes)?;
    if crc32fast::hash(&bytes) != checksum {
        return Err(io::Error::other("a checksum does not match"));
    }
    Ok(bytes.into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::address::Mode;
    use crate::provider::tests::scripted::definition;

    const FIXTURE: &[u8] = include_bytes!("../../tests/fixtures/formats/schema-cache-1.schema");

    fn cache(dir: &Path, stamp: &str) -> SchemaCache {
        SchemaCache {
            path: dir.join("test.schema"),
            stamp: stamp.into(),
        }
    }

    #[test]
    fn the_format_is_that_of_the_fixture() {
        let dir = tempfile::tempdir().unwrap();
        let cache = cache(dir.path(), "stamp");
        cache
            .write(&ProviderSchema::define(definition()).unwrap())
            .unwrap();
        assert_eq!(fs::read(&cache.path).unwrap(), FIXTURE);
        let schema = cache.read().unwrap();
        let thing = schema.resource(Mode::Managed, "test_thing").unwrap();
        assert!(thing.block.attributes["secret"].sensitive);
        assert!(thing.identity.as_ref().unwrap().block.attributes["name"].required);
        assert_eq!(schema.capabilities(), definition().capabilities);
    }

    #[test]
    fn a_stale_or_damaged_file_is_never_believed() {
        let dir = tempfile::tempdir().unwrap();
        let (cache, rebuilt) = (cache(dir.path(), "stamp"), cache(dir.path(), "other"));
        for position in 0..FIXTURE.len() {
            fs::write(&cache.path, &FIXTURE[..position]).unwrap();
            assert!(cache.read().is_none(), "cut at {position}");

            let mut damaged = FIXTURE.to_vec();
            damaged[position] ^= 1;
            fs::write(&cache.path, damaged).unwrap();
            let intact = cache.read().is_some_and(|schema| {
                let mut all = Section::ALL
                    .into_iter()
                    .flat_map(|section| schema.encoded(section));
                all.all(|(_, encoded)| encoded.bytes().is_ok())
            });
            assert!(!intact, "flipped at {position}");
        }
        fs::write(&cache.path, FIXTURE).unwrap();
        assert!(rebuilt.read().is_none());
    }
}
