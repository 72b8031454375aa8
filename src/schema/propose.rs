//! The proposed new state: the configuration, with the prior's values for what it leaves open.

use super::lookalikes::Lookalikes;
use super::{Attribute, Block, NestedBlock, Nesting};
use crate::value::{Path, Value};

/// A null `prior` counts as an object with nothing set. The values carry no marks.
pub fn propose(block: &Block, prior: &Value, config: &Value) -> Value {
    if prior.is_null() || !block.summary().has_computed {
        return config.clone();
    }
    config.map_children(|step, configured| {
        let name = step.name().unwrap_or_default();
        let Some(before) = prior.get(name) else {
            return configured.clone();
        };
        match (block.attributes.get(name), block.nested(name)) {
            (Some(attribute), _) if is_left_open(attribute, configured) => {
                if was_configured(attribute, before) {
                    configured
                } else {
                    before
                }
                .clone()
            }
            (_, Some(nested)) => propose_nested(nested, before, configured),
            _ => configured.clone(),
        }
    })
}

fn is_left_open(attribute: &Attribute, configured: &Value) -> bool {
    attribute.computed && configured.is_null()
}

/// Whether a nested attribute holds something that only a configuration can have put there. If the
/// configuration is now silent, the user has removed it.
fn was_configured(attribute: &Attribute, prior: &Value) -> bool {
    attribute.optional
        && attribute
            .nested
            .as_ref()
            .is_some_and(|nested| holds_configured(nested, prior))
}

fn holds_configured(nested: &NestedBlock, value: &Value) -> bool {
    let in_object = |object: &Value| {
        nested.block.attributes.iter().any(|(name, attribute)| {
            let field = object.get(name).filter(|field| !field.is_null());
            field.is_some_and(|field| {
                !attribute.computed
                    || attribute
                        .nested
                        .as_ref()
                        .is_some_and(|inner| holds_configured(inner, field))
            })
        })
    };
    if nested.is_single() {
        in_object(value)
    } else {
        value.children().any(in_object)
    }
}

fn propose_nested(nested: &NestedBlock, prior: &Value, config: &Value) -> Value {
    let block = &nested.block;
    match nested.nesting {
        _ if !block.summary().has_computed => config.clone(),
        Nesting::Single | Nesting::Group => propose(block, prior, config),
        Nesting::List | Nesting::Map => {
            config.map_children(|step, object| match prior.child(step) {
                Some(before) => propose(block, before, object),
                None => object.clone(),
            })
        }
        Nesting::Set => propose_set(block, prior.as_items().unwrap_or_default(), config),
    }
}

/// An element has no key. It is paired with the first unused prior element that differs from it
/// only in what it leaves open.
fn propose_set(block: &Block, prior: &[Value], config: &Value) -> Value {
    let mut lookalikes = Lookalikes::new(prior);
    let mut used = vec![false; prior.len()];
    config.map_children(|_, object| {
        let mut open = Vec::new();
        find_open_paths(block, object, &Path::default(), &mut open);
        let partner = lookalikes.of(object, open).and_then(|positions| {
            std::iter::from_fn(|| positions.pop()).find(|position| !used[*position])
        });
        partner.map_or_else(
            || object.clone(),
            |position| {
                used[position] = true;
                propose(block, &prior[position], object)
            },
        )
    })
}

/// Inner sets are not entered: they have to match exactly.
fn find_open_paths(block: &Block, object: &Value, path: &Path, open: &mut Vec<Path>) {
    for (step, field) in object.steps() {
        let name = step.name().unwrap_or_default();
        let nested = block
            .nested(name)
            .filter(|nested| nested.nesting != Nesting::Set && nested.block.summary().has_computed);
        if block
            .attributes
            .get(name)
            .is_some_and(|attribute| is_left_open(attribute, field))
        {
            open.push(path.join(step));
        } else if let Some(nested) = nested {
            let path = path.join(step);
            if nested.is_single() {
                find_open_paths(&nested.block, field, &path, open);
            } else {
                for (step, object) in field.steps() {
                    find_open_paths(&nested.block, object, &path.join(step), open);
                }
            }
        }
    }
}
