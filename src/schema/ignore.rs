//! `ignore_changes`: keeping parts of an object as they are, whatever the configuration says.

use super::{Attribute, Block};
use crate::value::{Data, Name, Path, Step, Type, Value};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum IgnoreChanges {
    #[default]
    None,
    All,
    Paths(Vec<Path>),
}

impl IgnoreChanges {
    /// Whether changes at `path` are ignored.
    pub fn covers(&self, path: &Path) -> bool {
        match self {
            Self::None => false,
            Self::All => true,
            Self::Paths(paths) => paths.iter().any(|ignored| path.starts_with(ignored)),
        }
    }

    /// The configuration as the provider is to see it: with the prior's ignored parts.
    pub fn apply(&self, block: &Block, prior: &Value, config: &Value) -> Value {
        let unset = |attribute: &Attribute, _: &Value| {
            (!attribute.is_configurable()).then(|| Value::null(attribute.ty.clone()))
        };
        let settable = || block.rewrite(prior, &|block| block.summary().has_computed, &unset);
        match self {
            Self::None => config.clone(),
            _ if prior.is_null() => config.clone(),
            _ => self.restore(&settable(), config),
        }
    }

    /// `value` with the ignored parts taken from `prior`.
    pub fn restore(&self, prior: &Value, value: &Value) -> Value {
        match self {
            Self::None => value.clone(),
            _ if prior.is_null() => value.clone(),
            Self::All => prior.clone(),
            Self::Paths(paths) => paths.iter().fold(value.clone(), |value, path| {
                restore_below(prior, &value, path.steps()).unwrap_or(value)
            }),
        }
    }
}

/// `None` where there is nothing to restore, because the path leads nowhere on one side.
fn restore_below(prior: &Value, value: &Value, steps: &[Step]) -> Option<Value> {
    let Some((first, rest)) = steps.split_first() else {
        return (prior != value).then(|| prior.clone());
    };
    if let (Some(key), [], Type::Map(element)) = (first.name(), rest, map_type(prior, value)) {
        return restore_key(prior, value, key, &element);
    }
    let restored = restore_below(prior.child(first)?, value.child(first)?, rest)?;
    value.replace_at(&Path::from_iter([first.clone()]), restored)
}

fn map_type(prior: &Value, value: &Value) -> Type {
    match value.data() {
        Data::Null(Type::Dynamic) => prior.ty(),
        _ => value.ty(),
    }
}

/// A key is ignored even when only one of the maps has it, so it may be added or removed.
fn restore_key(prior: &Value, map: &Value, key: &str, element: &Type) -> Option<Value> {
    if !map.is_known() || prior.get(key) == map.get(key) {
        return None;
    }
    let mut entries = map.as_fields().cloned().unwrap_or_default();
    match prior.get(key) {
        Some(entry) => entries.insert(Name::from(key), entry.clone().marked(prior.marks())),
        None => entries.remove(key),
    };
    if entries.is_empty() && prior.is_null() {
        return Some(prior.clone());
    }
    Some(Value::map(element.clone(), entries).marked(map.marks()))
}
