//! Files that only their owner can read, that survive a crash, and that Terraform sees as locked.

use std::fs::{self, DirBuilder, File, OpenOptions};
use std::io::{self, Read, Write};
use std::os::fd::AsRawFd;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt};
use std::path::Path;

/// Options that create a file with mode 0600.
pub fn private() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.write(true).mode(0o600);
    options
}

pub fn create_private_dirs(path: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(path)
}

/// The folder that holds `path`.
pub fn folder_of(path: &Path) -> &Path {
    let parent = path.parent().filter(|parent| *parent != Path::new(""));
    parent.unwrap_or(Path::new("."))
}

/// Makes the creation, renaming or removal of `path` durable.
pub fn sync_folder_of(path: &Path) -> io::Result<()> {
    match File::open(folder_of(path))?.sync_all() {
        // Some network and container file systems cannot do it.
        Err(error) if matches!(error.raw_os_error(), Some(libc::EINVAL | libc::ENOTSUP)) => Ok(()),
        result => result,
    }
}

/// Leaves either the old file or the whole new one, durably and with mode 0600.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut name = path.as_os_str().to_owned();
    name.push(".tmp");
    let temporary = Path::new(&name);
    remove_if_present(temporary)?;
    let mut file = private().create_new(true).open(temporary)?;
    let written = file.write_all(bytes).and_then(|()| file.sync_all());
    if let Err(error) = written.and_then(|()| fs::rename(temporary, path)) {
        let _ = fs::remove_file(temporary);
        return Err(error);
    }
    sync_folder_of(path)
}

/// A file over `limit` bytes is refused unread; a pipe or a device is read no further than that.
pub fn read(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    match file.metadata()?.len() {
        length if length > limit => Err(too_large(limit)),
        length => fill(Vec::with_capacity(length as usize), file, limit),
    }
}

pub fn read_stream(stream: impl Read, limit: u64) -> io::Result<Vec<u8>> {
    fill(Vec::new(), stream, limit)
}

fn fill(mut bytes: Vec<u8>, mut stream: impl Read, limit: u64) -> io::Result<Vec<u8>> {
    stream.by_ref().take(limit).read_to_end(&mut bytes)?;
    if bytes.len() as u64 == limit && stream.read(&mut [0])? > 0 {
        Err(too_large(limit))
    } else {
        Ok(bytes)
    }
}

fn too_large(limit: u64) -> io::Error {
    let message = format!("It is larger than the limit of {} MiB.", limit >> 20);
    io::Error::new(io::ErrorKind::FileTooLarge, message)
}

/// Turns "not found" into `None`.
pub fn if_present<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}

pub fn remove_if_present(path: &Path) -> io::Result<()> {
    if_present(fs::remove_file(path)).map(drop)
}

/// Whether `path` still names the file that is open.
pub fn is_at(file: &File, path: &Path) -> io::Result<bool> {
    let open = file.metadata()?;
    let named = if_present(fs::metadata(path))?;
    Ok(named.is_some_and(|named| (named.dev(), named.ino()) == (open.dev(), open.ino())))
}

/// Takes a write lock on the whole file without waiting, and says whether it got it.
///
/// Terraform and OpenTofu use `fcntl` locks and do not see `flock`, which `File::lock` uses. This
/// kind belongs to the open file, so closing another descriptor of it does not release the lock.
pub fn try_lock(file: &File) -> io::Result<bool> {
    match set_lock(file, libc::F_WRLCK as libc::c_short) {
        Err(error) if matches!(error.raw_os_error(), Some(libc::EAGAIN | libc::EACCES)) => {
            Ok(false)
        }
        result => result.map(|()| true),
    }
}

/// Closing is not enough while a child that is being started shares the descriptor.
pub fn unlock(file: &File) -> io::Result<()> {
    set_lock(file, libc::F_UNLCK as libc::c_short)
}

fn set_lock(file: &File, kind: libc::c_short) -> io::Result<()> {
    // SAFETY: `flock` is plain data, and all zeroes describe the whole file.
    let mut range: libc::flock = unsafe { std::mem::zeroed() };
    range.l_type = kind;
    // SAFETY: the descriptor is open, and `range` outlives the call.
    match unsafe { libc::fcntl(file.as_raw_fd(), libc::F_OFD_SETLK, &range) } {
        -1 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

/// The name by which a lock tells others which machine holds it.
pub fn host_name() -> String {
    let mut buffer = [0u8; 256];
    // SAFETY: the length leaves the last byte as a terminator. On failure the name is empty.
    unsafe { libc::gethostname(buffer.as_mut_ptr().cast(), buffer.len() - 1) };
    let name = buffer.split(|&byte| byte == 0).next();
    String::from_utf8_lossy(name.unwrap_or_default()).into_owned()
}
