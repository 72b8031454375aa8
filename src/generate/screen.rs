//! Finds the secrets in one object that neither its schema nor a rule marks.

use std::collections::BTreeSet;

use super::Existing;
use super::placeholder::EMBEDDED_TOKEN;
use super::surroundings::Surroundings;
use crate::redact::{self, CompoundSecret, Matching, Secrets};
use crate::value::{Path, Value};

pub struct Screen<'a> {
    surroundings: &'a Surroundings,
    own_secrets: Secrets,
    /// What is secret in the ID or identity that the object is imported by.
    import_key: Option<CompoundSecret>,
    /// The values to which the user has given the name of a secret.
    named_as_secrets: BTreeSet<Path>,
}

/// How much of a text looks like a secret.
pub enum LikelySecret {
    Whole,
    /// The text with a placeholder for each such part.
    Parts(String),
}

impl<'a> Screen<'a> {
    pub fn new(subject: &Existing, live: &Value, surroundings: &'a Surroundings) -> Self {
        let mut named_as_secrets = BTreeSet::new();
        live.walk(&mut |path, part| {
            let steps = part.steps().map(|(step, _)| step);
            let secret = steps.filter(|step| redact::is_named_as_secret(part, step));
            named_as_secrets.extend(secret.map(|step| path.join(step)));
            true
        });
        Self {
            surroundings,
            own_secrets: Secrets::of(Matching::Cautious, [&subject.object.value]),
            import_key: (subject.import_key.as_ref()).map(|key| CompoundSecret::new(key.value())),
            named_as_secrets,
        }
    }

    pub fn is_copied_secret(&self, live: &Value, required: bool) -> bool {
        let repeats_secret = |text| {
            self.own_secrets.occur_in(text) || (!required && self.surroundings.is_secret(text))
        };
        live.as_str().is_some_and(repeats_secret)
            || (self.import_key.as_ref()).is_some_and(|key| key.is_copied_to(live))
    }

    /// `text` is what the live object has at `path`.
    pub fn likely_secret(&self, path: &Path, text: &str) -> Option<LikelySecret> {
        if self.named_as_secrets.contains(path) || redact::encodes_likely_secret(text) {
            return Some(LikelySecret::Whole);
        }
        Some(
            match redact::without_likely_secrets(text, EMBEDDED_TOKEN)? {
                rest if rest == EMBEDDED_TOKEN => LikelySecret::Whole,
                rest => LikelySecret::Parts(rest),
            },
        )
    }
}
