//! The copy that is left when a state cannot be stored.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::Store;
use crate::diagnostic::Diagnostic;
use crate::platform::file;

/// How many names are tried in one folder.
const MAX_RESCUE_FILES: usize = 1000;

/// Keeps `text` in the first place that will take it, and says what to do with it. `overtaken`
/// means that another run may have written the state.
pub fn keep(store: &Store, text: &[u8], overtaken: bool) -> Diagnostic {
    let error = Diagnostic::error("The new state could not be stored");
    let journal = store.journal_path();
    let mut folders = [store.dir.as_path(), file::folder_of(&journal)].into_iter();
    let Some(copy) = folders.find_map(|folder| save_copy(folder, text)) else {
        let help = if journal.exists() {
            format!(
                "Fix the cause, and keep {}: it has the results up to the last one that could be \
                 written. Then run `reconcile state list` in this folder, and adopt each object \
                 that is missing with `reconcile import ADDRESS ID`.",
                journal.display()
            )
        } else {
            "Fix the cause and run again.".into()
        };
        return error.detail("No copy could be saved either.").help(help);
    };
    let copy = copy.display();
    let help = if overtaken {
        format!(
            "Once no other run is active, compare it with `reconcile state pull`. If nobody else \
             has written, store it with `reconcile state push {copy}`; otherwise import what is missing."
        )
    } else {
        format!("Fix the cause, and store it with `reconcile state push {copy}`.")
    };
    error.detail(format!("A copy is in {copy}.")).help(help)
}

/// Never replaces the copy that an earlier failure left.
fn save_copy(folder: &Path, text: &[u8]) -> Option<PathBuf> {
    let numbered = (1..MAX_RESCUE_FILES).map(|number| format!("errored.{number}.tfstate"));
    let names = std::iter::once("errored.tfstate".to_owned()).chain(numbered);
    let path = names
        .map(|name| folder.join(name))
        .find(|path| !path.exists())?;
    let mut copy = file::private().create_new(true).open(&path).ok()?;
    if copy.write_all(text).and_then(|()| copy.sync_all()).is_err() {
        let _ = std::fs::remove_file(&path);
        return None;
    }
    Some(path)
}
