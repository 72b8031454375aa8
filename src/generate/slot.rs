//! One view of a schema's attributes and blocks, as places that a configuration may fill.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::provider::Planned;
use crate::schema::{Block, NestedBlock};
use crate::value::{Name, Type, Value};

/// The attribute and block names that lead to a slot, at every index.
pub type Names = Vec<Name>;

pub struct Slot<'a> {
    pub name: Name,
    pub form: Form<'a>,
    /// Its value when it is not written.
    pub absent: Value,
    pub traits: Traits,
    /// The legacy SDK reports zero values for what is not set.
    pub legacy: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Traits {
    pub settable: bool,
    pub required: bool,
    pub computed: bool,
    pub sensitive: bool,
    pub write_only: bool,
    pub deprecated: bool,
}

pub enum Form<'a> {
    Plain,
    /// An attribute whose objects have a schema.
    Objects(&'a NestedBlock),
    Blocks(&'a NestedBlock),
    /// The legacy SDK's collections of objects, which may be written as blocks.
    Records(Arc<BTreeMap<Name, Type>>),
}

/// The library that a resource type was written with. A schema does not say which, but a plan does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sdk {
    Legacy,
    Other,
}

impl Sdk {
    pub fn of(planned: &Planned) -> Self {
        if planned.legacy {
            Self::Legacy
        } else {
            Self::Other
        }
    }

    /// A guess for as long as there is no plan. The legacy SDK adds an optional, computed `id` to
    /// every type, but another provider can declare the same.
    pub fn likely(block: &Block) -> Self {
        if has_optional_computed_id(block) {
            Self::Legacy
        } else {
            Self::Other
        }
    }
}

/// The slots of a resource type.
pub fn top_level(block: &Block, sdk: Sdk) -> Vec<Slot<'_>> {
    let mut slots = of_block(block, sdk == Sdk::Legacy);
    // The legacy SDK's `id` is optional, but cannot really be set.
    if sdk == Sdk::Legacy && has_optional_computed_id(block) {
        for slot in slots.iter_mut().filter(|slot| &*slot.name == "id") {
            slot.traits.settable = false;
        }
    }
    slots
}

fn has_optional_computed_id(block: &Block) -> bool {
    (block.attributes.get("id")).is_some_and(|id| id.optional && id.computed)
}

fn of_block(block: &Block, legacy: bool) -> Vec<Slot<'_>> {
    let attributes = block.attributes.iter().map(|(name, attribute)| Slot {
        name: name.clone(),
        form: match &attribute.nested {
            Some(nested) => Form::Objects(nested),
            None => form_of(&attribute.ty, legacy),
        },
        absent: Value::null(attribute.ty.clone()),
        traits: Traits {
            settable: attribute.is_configurable(),
            required: attribute.required,
            computed: attribute.computed,
            sensitive: attribute.sensitive,
            write_only: attribute.write_only,
            deprecated: attribute.deprecated,
        },
        legacy,
    });
    let blocks = block.blocks.iter().map(|(name, nested)| Slot {
        name: name.clone(),
        form: Form::Blocks(nested),
        absent: nested.empty_value(),
        traits: Traits {
            settable: true,
            required: nested.min_items > 0,
            deprecated: nested.deprecated,
            ..Traits::default()
        },
        legacy,
    });
    attributes.chain(blocks).collect()
}

fn form_of(ty: &Type, legacy: bool) -> Form<'static> {
    match (ty, ty.element()) {
        (Type::List(_) | Type::Set(_), Some(Type::Object(fields))) if legacy => {
            Form::Records(fields.clone())
        }
        _ => Form::Plain,
    }
}

impl<'a> Slot<'a> {
    /// The slots of each of its objects.
    pub fn inner(&self) -> Vec<Slot<'a>> {
        let field = |(name, ty): (&Name, &Type)| Slot {
            name: name.clone(),
            form: form_of(ty, true),
            absent: Value::null(ty.clone()),
            traits: Traits {
                settable: true,
                ..Traits::default()
            },
            legacy: true,
        };
        match &self.form {
            Form::Plain => Vec::new(),
            Form::Objects(nested) | Form::Blocks(nested) => of_block(&nested.block, self.legacy),
            Form::Records(fields) => fields.iter().map(field).collect(),
        }
    }

    /// Whether its value is one object rather than a collection of them.
    pub fn is_single(&self) -> bool {
        matches!(&self.form, Form::Objects(nested) | Form::Blocks(nested) if nested.is_single())
    }

    pub fn is_written(&self, value: &Value) -> bool {
        !value.is_null() && *value != self.absent
    }

    pub fn below(&self, names: &[Name]) -> Names {
        names.iter().chain([&self.name]).cloned().collect()
    }
}
