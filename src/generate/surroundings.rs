//! What the other objects of a project mean for the block of one.

use std::collections::{BTreeSet, HashMap};

use super::Existing;
use crate::redact::{Matching, Secrets};
use crate::value::{Name, Value};

pub struct Surroundings {
    secrets: Secrets,
    /// By type, the text of the top-level arguments of its objects.
    values_by_type: HashMap<Name, BTreeSet<Name>>,
}

impl Surroundings {
    pub fn new<'a>(objects: impl IntoIterator<Item = &'a Existing>) -> Self {
        let mut surroundings = Self {
            secrets: Secrets::new(Matching::Cautious),
            values_by_type: HashMap::new(),
        };
        for existing in objects {
            let value = &existing.object.value;
            surroundings.secrets.collect(value);
            if let Some(key) = &existing.import_key {
                surroundings.secrets.collect(key.value());
            }
            let type_name = existing.address.resource.type_name.clone();
            let texts = value.children().filter_map(Value::as_str).map(Name::from);
            let values_by_type = surroundings.values_by_type.entry(type_name).or_default();
            values_by_type.extend(texts);
        }
        surroundings
    }

    pub(super) fn is_secret(&self, text: &str) -> bool {
        self.secrets.contains(text)
    }

    /// Whether an object of this type has `id` as one of its attributes, or a path that leads through it.
    pub(super) fn has_part(&self, type_name: &str, id: &str) -> bool {
        let Some(texts) = self.values_by_type.get(type_name) else {
            return false;
        };
        let inside = Name::from(format!("{id}/"));
        let next = texts.range(inside.clone()..).next();
        texts.contains(id) || next.is_some_and(|text| text.starts_with(&*inside))
    }
}
