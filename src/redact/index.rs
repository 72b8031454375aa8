//! Finds any of a growing set of strings in a text, in a time that does not grow with their number.

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

use super::Matching;

/// How many leading bytes of each string are kept, to rule out most positions in a text cheaply.
const PREFIX_LENGTH: usize = 4;

pub(super) struct Index {
    matching: Matching,
    strings: HashSet<Box<str>>,
    lengths: BTreeSet<usize>,
    prefixes: HashSet<Box<[u8]>>,
}

impl Index {
    pub fn new(matching: Matching) -> Self {
        Self {
            matching,
            strings: HashSet::new(),
            lengths: BTreeSet::new(),
            prefixes: HashSet::new(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.strings.is_empty()
    }

    pub fn insert(&mut self, string: String) {
        let prefix = &string.as_bytes()[..string.len().min(PREFIX_LENGTH)];
        self.prefixes.insert(prefix.into());
        self.lengths.insert(string.len());
        self.strings.insert(string.into());
    }

    pub fn contains(&self, text: &str) -> bool {
        self.strings.contains(text)
    }

    /// The longest match at each position, in order. Matches may overlap.
    pub fn matches(&self, text: &str) -> impl Iterator<Item = Range<usize>> {
        text.char_indices()
            .filter_map(|(start, _)| self.longest_at(text, start))
    }

    fn longest_at(&self, text: &str, start: usize) -> Option<Range<usize>> {
        let (before, rest) = text.split_at(start);
        let mut prefixes = (1..=PREFIX_LENGTH).filter_map(|length| rest.as_bytes().get(..length));
        if !prefixes.any(|prefix| self.prefixes.contains(prefix)) {
            return None;
        }
        let mut lengths = self.lengths.range(..=rest.len()).rev();
        lengths.find_map(|&length| {
            let (candidate, after) = rest.split_at_checked(length)?;
            let counts = length >= self.matching.min_embedded_length()
                || self.short_match_counts(before, after);
            (counts && self.contains(candidate)).then_some(start..start + length)
        })
    }

    fn short_match_counts(&self, before: &str, after: &str) -> bool {
        match self.matching {
            Matching::Eager => {
                !before.ends_with(char::is_alphanumeric)
                    && !after.starts_with(char::is_alphanumeric)
            }
            Matching::Balanced => before.is_empty() && after.is_empty(),
            Matching::Cautious => false,
        }
    }
}
