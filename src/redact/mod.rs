//! The one matcher of secrets in text. Callers say which values are secret and how eagerly to look
//! for them, and decide what to do about a match.

mod compound;
mod guess;
mod index;
mod likely;
mod spellings;
#[cfg(test)]
mod tests;

use std::cell::{Ref, RefCell};
use std::collections::HashSet;
use std::ops::Range;

use crate::value::{Data, Marks, Name, Value};
use index::Index;

pub use compound::CompoundSecret;
pub use guess::{holds_credentials, mark_credentials, sounds_secret};
pub use likely::{
    encodes_likely_secret, is_named_as_secret, mark_likely_secrets, without_likely_secrets,
};

/// How much text counts as a secret. A short secret also occurs in other text by chance, so the
/// choice depends on what a false match costs the caller.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Matching {
    /// A secret of four bytes or more matches anywhere, and a shorter one where it stands as a
    /// word. Numbers, the keys of maps and the single lines of a secret count too.
    Eager,
    /// A string of six bytes or more matches anywhere, and a shorter one only as the whole text.
    Balanced,
    /// Only a string of twelve bytes or more matches.
    Cautious,
}

impl Matching {
    /// The length in bytes from which a secret matches in the middle of other text.
    fn min_embedded_length(self) -> usize {
        match self {
            Self::Eager => 4,
            Self::Balanced => 6,
            Self::Cautious => 12,
        }
    }
}

/// A set of secrets. Each is recognised as it is, and in its JSON, URL and base64 encodings.
pub struct Secrets {
    matching: Matching,
    /// Secrets wait here until there is text to search, which for most sets is never.
    pending: RefCell<HashSet<Name>>,
    index: RefCell<Index>,
}

impl Secrets {
    pub fn new(matching: Matching) -> Self {
        Self {
            matching,
            pending: RefCell::default(),
            index: RefCell::new(Index::new(matching)),
        }
    }

    /// Everything in `values` that is under a mark.
    pub fn of<'a>(matching: Matching, values: impl IntoIterator<Item = &'a Value>) -> Self {
        let mut secrets = Self::new(matching);
        for value in values {
            secrets.collect(value);
        }
        secrets
    }

    pub fn is_empty(&self) -> bool {
        self.pending.borrow().is_empty() && self.index.borrow().is_empty()
    }

    /// Adds everything in `value` that is under a mark.
    pub fn collect(&mut self, value: &Value) {
        self.visit_marked(value, Marks::NONE, Self::add);
    }

    /// Like [`Self::collect`], for a value that is made of several fields and may be taken apart.
    /// Its parts are then recognised on their own as well.
    pub fn collect_with_parts(&mut self, value: &Value) {
        self.visit_marked(value, Marks::NONE, |secrets, text| {
            for part in spellings::parts(&text) {
                secrets.add(part.into());
            }
            secrets.add(text);
        });
    }

    /// Like [`Self::collect`], and each line of a secret is recognised on its own as well.
    pub fn collect_with_lines(&mut self, value: &Value) {
        self.visit_marked(value, Marks::NONE, |secrets, text| {
            text.lines()
                .for_each(|line| secrets.add(line.trim().into()));
            secrets.add(text);
        });
    }

    fn add(&mut self, secret: Name) {
        let too_short = self.matching == Matching::Cautious
            && secret.len() < self.matching.min_embedded_length();
        if !too_short {
            self.pending.get_mut().insert(secret);
        }
    }

    fn visit_marked(&mut self, value: &Value, inherited: Marks, add: fn(&mut Self, Name)) {
        if (inherited | value.deep_marks()).is_empty() {
            return;
        }
        let marks = inherited | value.marks();
        let eager = self.matching == Matching::Eager;
        match value.data() {
            _ if marks.is_empty() => {}
            Data::String(text) => add(self, text.clone()),
            Data::Number(number) if eager => add(self, number.to_string().into()),
            Data::Map(entries) if eager => entries.keys().for_each(|key| add(self, key.clone())),
            _ => {}
        }
        for child in value.children() {
            self.visit_marked(child, marks, add);
        }
    }

    fn index(&self) -> Ref<'_, Index> {
        for secret in self.pending.take() {
            for spelling in spellings::of(&secret, self.matching) {
                self.index.borrow_mut().insert(spelling);
            }
        }
        self.index.borrow()
    }

    /// Whether the whole of `text` is one secret.
    pub fn contains(&self, text: &str) -> bool {
        self.index().contains(text)
    }

    /// Whether a secret occurs anywhere in `text`.
    pub fn occur_in(&self, text: &str) -> bool {
        self.index().matches(text).next().is_some()
    }

    /// `text` with `mask` in place of each secret. Secrets that overlap share one mask.
    pub fn scrub(&self, text: &str, mask: &str) -> String {
        scrub_all(&[self], text, mask)
    }

    /// `value` with a mark on each string that holds a secret, and on each map with such a key.
    pub fn mark_copies(&self, value: &Value) -> Value {
        if self.is_empty() {
            return value.clone();
        }
        mark_where(value, &|part| match part.data() {
            Data::String(text) => self.occur_in(text),
            Data::Map(entries) => entries.keys().any(|key| self.occur_in(key)),
            _ => false,
        })
    }
}

/// `value` with a mark on each outermost part that `is_secret`, unless a mark covers it already.
fn mark_where(value: &Value, is_secret: &impl Fn(&Value) -> bool) -> Value {
    if !value.marks().is_empty() {
        value.clone()
    } else if is_secret(value) {
        value.clone().marked(Marks::SENSITIVE)
    } else {
        value.map_children(|_, child| mark_where(child, is_secret))
    }
}

/// [`Secrets::scrub`] for several sets at once. One after another, the first could break up a
/// secret of the second, and the second could match inside a mask.
pub fn scrub_all(sets: &[&Secrets], text: &str, mask: &str) -> String {
    let mut matches = Vec::new();
    for secrets in sets {
        matches.extend(secrets.index().matches(text));
    }
    matches.sort_by_key(|found| found.start);
    masked(text, matches, mask)
}

/// Each line of `text`, without `secrets` and likely secrets. One that has several lines is masked in each.
pub fn scrubbed_lines(text: &str, secrets: &Secrets, mask: &str) -> Vec<String> {
    let mut matches = likely::spans(text);
    matches.extend(secrets.index().matches(text));
    matches.sort_by_key(|found| found.start);
    let mut next = 0;
    let lines = text.split_inclusive('\n').map(|line| {
        let (start, end) = (next, next + line.trim_end_matches(['\r', '\n']).len());
        next += line.len();
        let inside = matches.iter().filter(|it| it.start < end && it.end > start);
        masked(
            line,
            inside
                .map(|it| it.start.max(start) - start..it.end.min(end) - start)
                .collect(),
            mask,
        )
    });
    lines.collect()
}

/// `text` with `mask` in place of each of `matches`, which are in order. Those that overlap share one.
fn masked(text: &str, matches: Vec<Range<usize>>, mask: &str) -> String {
    let mut scrubbed = String::with_capacity(text.len());
    let mut done = 0;
    for found in matches {
        if found.start >= done {
            scrubbed.push_str(&text[done..found.start]);
            scrubbed.push_str(mask);
        }
        done = done.max(found.end);
    }
    scrubbed + &text[done..]
}
