//! Recognises the copies of a secret that is made of several fields, such as `name,password`.

use super::spellings::SEPARATORS;
use super::{Matching, Secrets, mark_credentials, mark_where};
use crate::value::{Data, Name, Value};

/// A secret that may be copied whole, or one field at a time.
pub struct CompoundSecret {
    texts: Vec<Name>,
    /// The texts and each of their fields.
    fields: Secrets,
}

impl CompoundSecret {
    /// The strings in `value` that are marked, or that have a URL with a password in it.
    pub fn new(value: &Value) -> Self {
        let mut whole = Secrets::new(Matching::Balanced);
        whole.collect(&mark_credentials(value));
        let texts = Vec::from_iter(whole.pending.take());
        let mut fields = Secrets::new(Matching::Balanced);
        for text in &texts {
            fields.add(text.clone());
            for field in text.split(SEPARATORS) {
                fields.add(field.into());
            }
        }
        Self { texts, fields }
    }

    pub fn is_empty(&self) -> bool {
        self.texts.is_empty()
    }

    /// Whether `value` is a string or a number that gives away the secret or a part of it.
    pub fn is_copied_to(&self, value: &Value) -> bool {
        match value.data() {
            Data::String(text) => self.overlaps(text),
            Data::Number(number) => self.fields.contains(&number.to_string()),
            _ => false,
        }
    }

    fn overlaps(&self, text: &str) -> bool {
        let is_recognisable = text.len() >= Matching::Balanced.min_embedded_length();
        self.fields.occur_in(text)
            || (is_recognisable && self.texts.iter().any(|whole| whole.contains(text)))
    }

    /// `value` with a mark on each copy, and on each map with a copy for a key.
    pub fn mark_copies(&self, value: &Value) -> Value {
        if self.is_empty() {
            return value.clone();
        }
        mark_where(value, &|part| match part.data() {
            Data::Map(entries) => entries.keys().any(|key| self.overlaps(key)),
            _ => self.is_copied_to(part),
        })
    }
}
