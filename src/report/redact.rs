//! Finds what must be masked beyond the marks that a value arrives with.

use std::collections::{HashMap, HashSet};

use crate::plan::{Change, Origin};
use crate::value::{Data, Marks, Name, Path, Value};

pub(super) const MASK: &str = "(sensitive)";

/// A shorter secret is only looked for as a whole string, since it occurs in others by chance.
const MIN_EMBEDDED: usize = 6;

const SECRET_WORDS: [&str; 17] = [
    "password",
    "passwd",
    "passphrase",
    "secret",
    "token",
    "credential",
    "sensitive",
    "ephemeral",
    "privatekey",
    "apikey",
    "accesskey",
    "accountkey",
    "clientkey",
    "authorization",
    "connstr",
    "connectionstring",
    "randombytes",
];

/// Whether the text has a word that names of secrets tend to have.
pub(super) fn sounds_secret(text: &str) -> bool {
    let letters = text.to_ascii_lowercase().replace(['_', '-'], "");
    SECRET_WORDS.iter().any(|word| letters.contains(word))
}

/// Whether the text has a URL with a password in it.
pub(super) fn holds_credentials(text: &str) -> bool {
    text.split("://").skip(1).any(|rest| {
        let authority = rest.split(['/', ' ', '\n']).next().unwrap_or_default();
        let user = authority.rsplit_once('@');
        user.is_some_and(|(user, _)| user.contains(':'))
    })
}

pub(super) fn is_masked(value: &Value) -> bool {
    !value.marks().is_empty() && value.is_known() && !value.is_null()
}

/// The marked strings of one object. Providers copy them into attributes that they do not mark.
#[derive(Default)]
pub(super) struct Secrets {
    whole: HashSet<Name>,
    by_start: HashMap<Vec<u8>, Vec<Name>>,
}

impl Secrets {
    pub fn of<'a>(values: impl IntoIterator<Item = &'a Value>) -> Self {
        let mut secrets = Self::default();
        for value in values {
            secrets.collect(value, false);
        }
        secrets
    }

    fn collect(&mut self, value: &Value, inherited: bool) {
        if !inherited && value.deep_marks().is_empty() {
            return;
        }
        if let Data::String(text) = value.data()
            && !text.is_empty()
            && self.whole.insert(text.clone())
            && let Some(start) = text.as_bytes().get(..MIN_EMBEDDED)
        {
            let same_start = self.by_start.entry(start.to_vec()).or_default();
            same_start.push(text.clone());
        }
        for child in value.children() {
            self.collect(child, inherited || !value.marks().is_empty());
        }
    }

    fn embedded<'a>(&'a self, text: &'a str) -> impl Iterator<Item = &'a Name> {
        let bytes = text.as_bytes();
        let starts = bytes.windows(MIN_EMBEDDED).enumerate();
        starts.flat_map(move |(at, start)| {
            let candidates = self.by_start.get(start).into_iter().flatten();
            candidates.filter(move |secret| bytes[at..].starts_with(secret.as_bytes()))
        })
    }

    fn is_in(&self, text: &str) -> bool {
        self.whole.contains(text) || self.embedded(text).next().is_some()
    }

    /// The value with a mark on each string that holds a secret, and on each map with such a key.
    pub fn mark_copies(&self, value: &Value) -> Value {
        let is_copy = match value.data() {
            _ if self.whole.is_empty() || !value.marks().is_empty() => return value.clone(),
            Data::String(text) => self.is_in(text),
            Data::Map(entries) => entries.keys().any(|key| self.is_in(key)),
            _ => false,
        };
        if is_copy {
            return value.clone().marked(Marks::SENSITIVE);
        }
        value.map_children(|_, child| self.mark_copies(child))
    }

    pub fn scrub(&self, text: &str) -> String {
        let mut found: Vec<_> = self.embedded(text).collect();
        found.sort_by_key(|secret| std::cmp::Reverse(secret.len()));
        let replace = |text: String, secret: &Name| text.replace(&**secret, MASK);
        found.into_iter().fold(text.to_owned(), replace)
    }
}

/// Two versions of a value, safe to show wherever they are not marked.
pub(super) struct Redacted {
    pub before: Value,
    pub after: Value,
    pub secrets: Secrets,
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
        let secrets = Secrets::of([&before, &after].into_iter().chain(versions()));
        Self {
            before: secrets.mark_copies(&before),
            after: secrets.mark_copies(&after),
            secrets,
        }
    }

    pub fn of(change: &Change) -> Self {
        let mut redacted = Self::new(&change.before, &change.after, &[]);
        // An ID that was computed from a secret tends to come back as the `id` attribute.
        if let Some(key) = import_key(change).filter(|key| !key.deep_marks().is_empty()) {
            let key = Secrets::of([key]);
            redacted.before = key.mark_copies(&redacted.before);
            redacted.after = key.mark_copies(&redacted.after);
        }
        redacted
    }

    /// The ID or identity that `change` imports by, marked if it may be a secret.
    pub fn import_key(&self, change: &Change) -> Option<Value> {
        let key = self.secrets.mark_copies(import_key(change)?);
        if key.as_str().is_some_and(holds_credentials) {
            return Some(key.marked(Marks::SENSITIVE));
        }
        Some(key)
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

fn import_key(change: &Change) -> Option<&Value> {
    match &change.origin {
        Origin::ImportedById(key) | Origin::ImportedByIdentity(key) => Some(key),
        _ => None,
    }
}
