//! What installing providers and modules needs from the system.

use std::env::consts::{ARCH, OS};
use std::fmt;
use std::fs::Metadata;
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::str::FromStr;
use std::time::{Duration, UNIX_EPOCH};

/// A platform as provider releases name it, such as `linux_amd64`.
#[derive(Clone)]
pub struct Target {
    pub os: String,
    pub arch: String,
}

pub fn target() -> Target {
    let os = match OS {
        "macos" => "darwin",
        other => other,
    };
    let arch = match ARCH {
        "x86_64" => "amd64",
        "aarch64" => "arm64",
        "x86" => "386",
        other => other,
    };
    Target {
        os: os.into(),
        arch: arch.into(),
    }
}

impl FromStr for Target {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_word =
            |part: &str| !part.is_empty() && part.chars().all(|c| c.is_ascii_alphanumeric());
        match text.split_once('_') {
            Some((os, arch)) if is_word(os) && is_word(arch) => Ok(Self {
                os: os.into(),
                arch: arch.into(),
            }),
            _ => Err("write a system and a processor, such as linux_amd64 or darwin_arm64"),
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}_{}", self.os, self.arch)
    }
}

pub fn symlink(target: &Path, link: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, link)
}

pub fn make_executable(path: &Path) -> io::Result<()> {
    super::permissions::set_mode(path, 0o755)
}

/// Text that changes whenever the file does. It holds the status time, which no program can set.
pub fn identity(file: &Metadata) -> String {
    let modified = (file.mtime(), file.mtime_nsec());
    let changed = (file.ctime(), file.ctime_nsec());
    let place = (file.dev(), file.ino());
    format!("{place:?} {} {modified:?} {changed:?}", file.len())
}

/// How long the file has had its present identity.
pub fn unchanged_for(file: &Metadata) -> Duration {
    let seconds = file.ctime().try_into().unwrap_or(0);
    let nanoseconds = file.ctime_nsec().try_into().unwrap_or(0);
    let changed = UNIX_EPOCH + Duration::new(seconds, nanoseconds);
    changed.elapsed().unwrap_or_default()
}
