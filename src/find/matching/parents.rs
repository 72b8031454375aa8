//! Tells which known objects a block refers to.
//!
//! A reference is recognised by its value: the `id` or ARN of an object that the block depends on. A
//! literal that happens to be equal to one passes for a reference too.

use std::collections::HashMap;
use std::rc::Rc;

use crate::address::Instance;
use crate::adopt::Identity;
use crate::find::references::{texts, texts_by_attribute};
use crate::value::{Name, Value};

/// The objects that are stored, imported or matched, by each text that refers to them.
#[derive(Default)]
pub struct Known(HashMap<String, Vec<(Instance, Rc<Identity>)>>);

/// A known object that a block refers to.
#[derive(Clone)]
pub struct Parent {
    /// The block's top-level argument that has the reference.
    pub argument: Name,
    pub address: Instance,
    pub identity: Rc<Identity>,
}

impl Known {
    pub fn add(&mut self, address: &Instance, identity: &Rc<Identity>) {
        for text in identity.references() {
            let objects = self.0.entry(text.to_owned()).or_default();
            objects.push((address.clone(), identity.clone()));
        }
    }

    pub fn has(&self, text: &str) -> bool {
        self.0.contains_key(text)
    }

    pub fn parents(&self, config: &Value, depends_on: &dyn Fn(&Instance) -> bool) -> Vec<Parent> {
        let parent = |(argument, text): (&Name, &str)| {
            let (address, identity) = self.0.get(text)?.iter().find(|(it, _)| depends_on(it))?;
            Some(Parent {
                argument: argument.clone(),
                address: address.clone(),
                identity: identity.clone(),
            })
        };
        texts_by_attribute(config).filter_map(parent).collect()
    }
}

impl Parent {
    /// Whether `object` refers to it in the same argument.
    pub fn is_parent_of(&self, object: &Value) -> bool {
        let theirs = object.get(&self.argument).map(texts).unwrap_or_default();
        self.identity
            .references()
            .any(|text| theirs.contains(&text))
    }
}

/// What rules see as `parent`.
pub fn binding(parents: &[Parent]) -> Value {
    let field = |it: &Parent| (it.argument.clone(), it.identity.attributes().clone());
    Value::object(parents.iter().map(field))
}
