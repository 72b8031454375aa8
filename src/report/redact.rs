//! Finds what must be masked beyond the marks that a value arrives with.

use crate::plan::Change;
use crate::redact::{CompoundSecret, Matching, Secrets, mark_credentials, mark_likely_secrets};
use crate::value::{Path, Value};

pub(super) const MASK: &str = "(sensitive)";

pub(super) fn is_masked(value: &Value) -> bool {
    !value.marks().is_empty() && value.is_known() && !value.is_null()
}

/// Two versions of a value, safe to show wherever they are not marked.
pub(super) struct Redacted {
    pub before: Value,
    pub after: Value,
    /// The marked strings of the object. Providers copy them into attributes that they do not mark.
    secrets: Secrets,
}

impl Redacted {
    /// `related` holds further versions of the same object, for their marks alone.
    pub fn new(before: &Value, after: &Value, related: &[&Value]) -> Self {
        let versions = || [before, after].into_iter().chain(related.iter().copied());
        let marks: Vec<_> = versions().flat_map(Value::path_marks).collect();
        let (before, after) = (
            before.with_path_marks(&marks),
            after.with_path_marks(&marks),
        );
        let secrets = Secrets::of(
            Matching::Balanced,
            [&before, &after].into_iter().chain(versions()),
        );
        // A guess is not among `secrets`: a password of "postgres" would mask every other use of the word.
        Self {
            before: mark_likely_secrets(&secrets.mark_copies(&before)),
            after: mark_likely_secrets(&secrets.mark_copies(&after)),
            secrets,
        }
    }

    pub fn of(change: &Change) -> Self {
        let mut redacted = Self::new(&change.before, &change.after, &[]);
        // An ID that was computed from a secret tends to come back as the `id` attribute.
        if let Some(key) = change.import_key().map(CompoundSecret::new) {
            redacted.before = key.mark_copies(&redacted.before);
            redacted.after = key.mark_copies(&redacted.after);
        }
        redacted
    }

    /// `text` without the object's secrets.
    pub fn scrub(&self, text: &str) -> String {
        self.secrets.scrub(text, MASK)
    }

    /// The ID or identity that `change` imports by, marked if it may be a secret.
    pub fn import_key(&self, change: &Change) -> Option<Value> {
        let key = self.secrets.mark_copies(change.import_key()?);
        Some(mark_credentials(&key))
    }

    /// As much of the path as does not lead into a masked value, whose keys may be secret too.
    pub fn path(&self, path: &Path) -> Path {
        let mut parts = [Some(&self.before), Some(&self.after)];
        let steps = path.steps().iter().take_while(|step| {
            let masked = parts.iter().flatten().any(|part| is_masked(part));
            parts = parts.map(|part| part?.child(step));
            !masked
        });
        steps.cloned().collect()
    }
}
