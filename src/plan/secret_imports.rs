//! Remembers which attributes of an imported object repeat a secret import ID.
//!
//! A provider copies the ID into attributes that its schema does not call sensitive, and later runs
//! no longer have the ID to compare them with. The state cannot list them as sensitive, because
//! Terraform and OpenTofu would plan an update to take that back. So each gets a note instead.

use super::{Change, Origin, Plan};
use crate::redact::CompoundSecret;
use crate::state::{Evidence, Note};
use crate::value::{Path, Value};

/// Stored notes are recognised by this text, so it is part of the state's format.
const REASON: &str = "It repeats a secret import ID, so it is masked.";

/// The attributes that an object's `notes` name as copies of its secret import ID.
pub fn secret_copies(notes: &[Note]) -> impl Iterator<Item = Path> {
    let copies = notes.iter().filter(|note| is_secret_copy(note));
    copies.map(|note| note.path.clone())
}

pub fn is_secret_copy(note: &Note) -> bool {
    note.evidence == Evidence::Read && note.reason == REASON
}

impl Change {
    /// The ID or identity that the object is being imported by.
    pub fn import_key(&self) -> Option<&Value> {
        match &self.origin {
            Origin::ImportedById(key) | Origin::ImportedByIdentity(key) => Some(key),
            _ => None,
        }
    }
}

impl Plan {
    /// Adds the notes to the state that this plan starts from, and so to every state made from it.
    pub fn with_secret_imports_noted(mut self) -> Self {
        for change in &self.changes {
            let secret = change.import_key().map(CompoundSecret::new);
            if let Some(secret) = secret.filter(|secret| !secret.is_empty())
                && let Some(entry) = self.prior.instances.get_mut(&change.address)
            {
                let sensitive = change.before.path_marks();
                let marks = secret.mark_copies(&change.before).path_marks();
                let copies = marks.into_iter().filter(|mark| !sensitive.contains(mark));
                entry.notes.extend(copies.map(|(path, _)| Note {
                    path,
                    evidence: Evidence::Read,
                    reason: REASON.to_owned(),
                    inferred: false,
                }));
            }
        }
        self
    }
}
