//! File operations whose errors name the file.

use std::fmt::Display;
use std::fs;
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use tempfile::TempDir;

use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::platform::WorkingDir;
use crate::platform::file::{folder_of, if_present};
use crate::platform::packages as os;

const MAX_LINKS: usize = 255;

/// For `map_err`: "Cannot VERB PATH", with the cause.
pub fn cannot<E: Display>(verb: &str, path: &Path) -> impl Fn(E) -> Diagnostics {
    move |cause| {
        let summary = format!("Cannot {verb} {}", path.display());
        Diagnostic::error(summary).detail(cause).into()
    }
}

/// The entries of a folder, sorted. A folder that does not exist has none.
pub fn children(folder: &Path) -> Result<Vec<(String, PathBuf)>> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let mut children = Vec::new();
    for entry in fs::read_dir(folder).map_err(cannot("read", folder))? {
        let entry = entry.map_err(cannot("read", folder))?;
        children.push((entry.file_name().to_string_lossy().into(), entry.path()));
    }
    children.sort();
    Ok(children)
}

/// A new folder in `parent`, from which a rename moves finished work into place in one step.
pub fn staging(parent: &Path) -> Result<TempDir> {
    fs::create_dir_all(parent).map_err(cannot("create", parent))?;
    TempDir::with_prefix_in(".partial-", parent).map_err(cannot("write to", parent))
}

/// Readers see the old text or the new, never a part.
pub fn write(path: &Path, text: &str) -> Result<()> {
    let staging = staging(folder_of(path))?;
    let staged = staging.path().join("file");
    let write = || {
        let mut file = fs::File::create(&staged)?;
        file.write_all(text.as_bytes())?;
        file.sync_data()?;
        fs::rename(&staged, path)
    };
    write().map_err(cannot("write", path))
}

/// Makes `path` a link to the folder `target`, whatever it was before.
pub fn link(target: &Path, path: &Path) -> Result<()> {
    let target = target.canonicalize().map_err(cannot("find", target))?;
    if path.canonicalize().is_ok_and(|current| current == target) {
        return Ok(());
    }
    let staging = staging(folder_of(path))?;
    let staged = staging.path().join("link");
    os::symlink(&target, &staged).map_err(cannot("create", path))?;
    if !path.is_symlink() {
        remove(path)?;
    }
    fs::rename(&staged, path).map_err(cannot("create", path))
}

/// Removes a folder or a link to one, but never what the link leads to.
pub fn remove(path: &Path) -> Result<()> {
    let removed = if_present(fs::remove_dir_all(path));
    removed.map(drop).map_err(cannot("remove", path))
}

/// Resolves `.` and `..` by the text alone, as the peers do for module paths.
pub fn clean(path: &Path) -> PathBuf {
    let mut parts = Vec::new();
    for part in path.components() {
        match (part, parts.last()) {
            (Component::CurDir, _) | (Component::ParentDir, Some(Component::RootDir)) => {}
            (Component::ParentDir, Some(Component::Normal(_))) => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    if parts.is_empty() {
        parts.push(Component::CurDir);
    }
    parts.into_iter().collect()
}

/// Follows every link in `path`. Unlike `canonicalize`, it leaves a relative path relative.
pub fn resolve_links(dir: &WorkingDir, path: &Path) -> io::Result<PathBuf> {
    let (mut resolved, mut rest) = (PathBuf::new(), path.to_owned());
    let mut followed = 0;
    loop {
        let mut parts = rest.components();
        let Some(part) = parts.next() else {
            return Ok(clean(&resolved));
        };
        let next = resolved.join(part);
        if !dir.resolve(&next).is_symlink() {
            (resolved, rest) = (next, parts.as_path().to_owned());
        } else if followed < MAX_LINKS {
            rest = fs::read_link(dir.resolve(next))?.join(parts.as_path());
            followed += 1;
        } else {
            return Err(io::Error::other("It leads through too many links."));
        }
    }
}

/// Whether both exist and `path`, with every link followed, is in `folder`.
pub fn is_within(path: &Path, folder: &Path) -> bool {
    match (path.canonicalize(), folder.canonicalize()) {
        (Ok(path), Ok(folder)) => path.starts_with(folder),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cleans_paths_without_looking_at_the_disk() {
        for (path, cleaned) in [
            ("./a/../b/", "b"),
            ("a/..", "."),
            ("a/../../b", "../b"),
            ("../../a", "../../a"),
            ("/../a", "/a"),
        ] {
            assert_eq!(clean(Path::new(path)), Path::new(cleaned), "{path}");
        }
    }

    #[test]
    fn replacing_a_link_leaves_its_old_target_alone() {
        let scratch = TempDir::new().unwrap();
        let path = |name| scratch.path().join(name);
        for file in ["old/file", "new/file", "link/file"] {
            write(&path(file), file).unwrap();
        }
        for target in ["old", "new"] {
            link(&path(target), &path("link")).unwrap();
        }
        assert_eq!(fs::read_to_string(path("link/file")).unwrap(), "new/file");
        remove(&path("link")).unwrap();
        assert!(path("old/file").exists() && path("new/file").exists());
    }
}
