//! What the other objects of a project mean for the block of one.

use std::collections::{HashMap, HashSet};

use super::Existing;
use crate::value::{Name, Value};

/// A shorter secret is too likely to be an ordinary word somewhere else.
const MIN_SECRET_LENGTH: usize = 12;

#[derive(Default)]
pub struct Surroundings {
    secrets: HashSet<Name>,
    /// By type, the text of the top-level arguments of its objects.
    mentions: HashMap<Name, HashSet<Name>>,
}

impl Surroundings {
    pub fn new<'a>(objects: impl IntoIterator<Item = &'a Existing>) -> Self {
        let mut surroundings = Self::default();
        for existing in objects {
            let value = &existing.object.value;
            surroundings.secrets.extend(secrets_in(value));
            let type_name = existing.address.resource.type_name.clone();
            let texts = value.children().filter_map(Value::as_str).map(Name::from);
            let mentions = surroundings.mentions.entry(type_name).or_default();
            mentions.extend(texts);
        }
        surroundings
    }

    pub(super) fn is_secret(&self, text: &str) -> bool {
        self.secrets.contains(text)
    }

    /// Whether an object of this type has `id` as one of its attributes.
    pub(super) fn mentions(&self, type_name: &str, id: &str) -> bool {
        (self.mentions.get(type_name)).is_some_and(|texts| texts.contains(id))
    }
}

/// The marked strings that are long enough to be recognised where they are not marked.
pub(super) fn secrets_in(value: &Value) -> Vec<Name> {
    let mut found = Vec::new();
    for (path, _) in value.path_marks() {
        let Some(secret) = value.at(&path) else {
            continue;
        };
        secret.walk(&mut |_, part| {
            let text = part.as_str().filter(|text| text.len() >= MIN_SECRET_LENGTH);
            found.extend(text.map(Name::from));
            true
        });
    }
    found
}
