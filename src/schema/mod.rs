//! Provider schemas, and the rules that a provider's plans and results must keep. Nothing here
//! does I/O.

mod check;
mod ignore;
mod lookalikes;
mod propose;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::OnceLock;

use crate::value::{Marks, Name, Path, Step, Type, Value};

pub use check::{Violation, check_applied, check_plan, check_result};
pub use ignore::IgnoreChanges;
pub use propose::propose;

/// The schema of a provider's configuration, or of one of its types.
#[derive(Clone, Debug, Default)]
pub struct Schema {
    pub version: u64,
    pub block: Block,
    pub identity: Option<IdentitySchema>,
    pub deprecated: bool,
}

/// The attributes that name an object for as long as it lives.
#[derive(Clone, Debug, Default)]
pub struct IdentitySchema {
    pub version: u64,
    /// An attribute is `required` if an import needs it, and `optional` otherwise.
    pub block: Block,
}

/// Made by [`Block::new`], and not to be edited afterwards, because it remembers its type.
#[derive(Clone, Debug, Default)]
pub struct Block {
    pub attributes: BTreeMap<Name, Attribute>,
    pub blocks: BTreeMap<Name, NestedBlock>,
    summary: OnceLock<Summary>,
}

#[derive(Clone, Debug)]
struct Summary {
    ty: Type,
    has_computed: bool,
    has_sensitive: bool,
    has_write_only: bool,
}

#[derive(Clone, Debug)]
pub struct Attribute {
    pub ty: Type,
    /// Protocol 6 can describe an attribute's objects as a block that has attributes only.
    pub nested: Option<NestedBlock>,
    pub required: bool,
    pub optional: bool,
    pub computed: bool,
    pub sensitive: bool,
    pub write_only: bool,
    pub deprecated: bool,
}

#[derive(Clone, Debug)]
pub struct NestedBlock {
    pub nesting: Nesting,
    pub block: Block,
    pub min_items: usize,
    /// Zero means no limit.
    pub max_items: usize,
    pub deprecated: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nesting {
    Single,
    /// As `Single`, but never null.
    Group,
    List,
    Set,
    Map,
}

/// The signature of a provider's function.
#[derive(Clone, Debug)]
pub struct Function {
    pub parameters: Vec<Parameter>,
    pub variadic: Option<Parameter>,
    pub result: Type,
}

impl Function {
    /// The parameter that each argument in turn is for.
    pub fn each_parameter(&self) -> impl Iterator<Item = &Parameter> {
        self.parameters.iter().chain(self.variadic.iter().cycle())
    }
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: Name,
    pub ty: Type,
    pub allow_null: bool,
    pub allow_unknown: bool,
}

impl Attribute {
    fn of(ty: Type) -> Self {
        Self {
            ty,
            nested: None,
            required: false,
            optional: false,
            computed: false,
            sensitive: false,
            write_only: false,
            deprecated: false,
        }
    }

    pub fn required(ty: Type) -> Self {
        Self {
            required: true,
            ..Self::of(ty)
        }
    }

    pub fn optional(ty: Type) -> Self {
        Self {
            optional: true,
            ..Self::of(ty)
        }
    }

    pub fn computed(ty: Type) -> Self {
        Self {
            computed: true,
            ..Self::of(ty)
        }
    }

    pub fn optional_computed(ty: Type) -> Self {
        Self {
            optional: true,
            ..Self::computed(ty)
        }
    }

    /// Whether a configuration may set it.
    pub fn is_configurable(&self) -> bool {
        self.required || self.optional
    }
}

impl NestedBlock {
    pub fn new(nesting: Nesting, block: Block) -> Self {
        Self {
            nesting,
            block,
            min_items: 0,
            max_items: 0,
            deprecated: false,
        }
    }

    /// The type when this describes an attribute.
    pub fn attribute_ty(&self) -> Type {
        let object = self.block.ty();
        match self.nesting {
            Nesting::Single | Nesting::Group => object,
            Nesting::List => Type::list(object),
            Nesting::Set => Type::set(object),
            Nesting::Map => Type::map(object),
        }
    }

    /// The type when this describes blocks. Blocks that hold a dynamic type may differ from one
    /// another, so a list or map of them is a tuple or object whose type the value decides.
    pub fn ty(&self) -> Type {
        match self.nesting {
            Nesting::List | Nesting::Map if self.block.ty().has_dynamic() => Type::Dynamic,
            _ => self.attribute_ty(),
        }
    }

    /// The value when no such block is written.
    pub fn empty_value(&self) -> Value {
        let object = self.block.ty();
        match self.nesting {
            Nesting::Single => Value::null(object),
            Nesting::Group => self.block.empty_value(),
            Nesting::List if object.has_dynamic() => Value::tuple([]),
            Nesting::List => Value::list(object, []),
            Nesting::Set => Value::set(object, []),
            Nesting::Map if object.has_dynamic() => Value::object::<Name>([]),
            Nesting::Map => Value::map::<Name>(object, []),
        }
    }

    /// Whether the value is one object rather than a collection of them.
    pub fn is_single(&self) -> bool {
        matches!(self.nesting, Nesting::Single | Nesting::Group)
    }

    /// `value` with each of its objects replaced.
    pub fn map_objects(&self, value: &Value, mut replace: impl FnMut(&Value) -> Value) -> Value {
        if self.is_single() {
            replace(value)
        } else {
            value.map_children(|_, object| replace(object))
        }
    }
}

impl Block {
    pub fn new<K: Into<Name>>(
        attributes: impl IntoIterator<Item = (K, Attribute)>,
        blocks: impl IntoIterator<Item = (K, NestedBlock)>,
    ) -> Self {
        Self {
            attributes: attributes.into_iter().map(|(k, v)| (k.into(), v)).collect(),
            blocks: blocks.into_iter().map(|(k, v)| (k.into(), v)).collect(),
            summary: OnceLock::new(),
        }
    }

    fn summary(&self) -> &Summary {
        self.summary.get_or_init(|| {
            let attributes = self
                .attributes
                .iter()
                .map(|(k, a)| (k.clone(), a.ty.clone()));
            let blocks = self.blocks.iter().map(|(k, b)| (k.clone(), b.ty()));
            let anywhere = |here: fn(&Attribute) -> bool, below: fn(&Summary) -> bool| {
                let nested = self.attributes.values().filter_map(|a| a.nested.as_ref());
                let mut nested = nested.chain(self.blocks.values());
                self.attributes.values().any(here) || nested.any(|n| below(n.block.summary()))
            };
            Summary {
                ty: Type::object(attributes.chain(blocks)),
                has_computed: anywhere(|a| a.computed, |s| s.has_computed),
                has_sensitive: anywhere(|a| a.sensitive, |s| s.has_sensitive),
                has_write_only: anywhere(|a| a.write_only, |s| s.has_write_only),
            }
        })
    }

    pub fn ty(&self) -> Type {
        self.summary().ty.clone()
    }

    /// The value of a block with nothing written in it.
    pub fn empty_value(&self) -> Value {
        let attributes = self.attributes.iter();
        let attributes = attributes.map(|(name, a)| (name.clone(), Value::null(a.ty.clone())));
        let blocks = self.blocks.iter();
        Value::object(attributes.chain(blocks.map(|(name, b)| (name.clone(), b.empty_value()))))
    }

    /// The schema of the objects under `name`, be they blocks or a nested attribute.
    pub fn nested(&self, name: &str) -> Option<&NestedBlock> {
        let attribute = || self.attributes.get(name)?.nested.as_ref();
        self.blocks.get(name).or_else(attribute)
    }

    /// The innermost attribute that `path` names or leads into. `None` for a block.
    pub fn attribute_at(&self, path: &Path) -> Option<&Attribute> {
        self.attribute_below(path.steps())
    }

    fn attribute_below(&self, steps: &[Step]) -> Option<&Attribute> {
        let (first, rest) = steps.split_first()?;
        let name = first.name()?;
        let inner = self.nested(name).and_then(|nested| {
            let rest = if nested.is_single() {
                rest
            } else {
                rest.get(1..)?
            };
            nested.block.attribute_below(rest)
        });
        inner.or_else(|| self.attributes.get(name))
    }

    /// Marks the attributes that the schema calls sensitive, null or not, as Terraform does.
    pub fn mark_sensitive(&self, value: &Value) -> Value {
        let mark = |attribute: &Attribute, field: &Value| {
            attribute
                .sensitive
                .then(|| field.clone().marked(Marks::SENSITIVE))
        };
        self.rewrite(value, &|block| block.summary().has_sensitive, &mark)
    }

    /// Nulls the write-only attributes, and drops their marks with them.
    pub fn without_write_only(&self, value: &Value) -> Value {
        let blank = |attribute: &Attribute, _: &Value| {
            attribute
                .write_only
                .then(|| Value::null(attribute.ty.clone()))
        };
        self.rewrite(value, &|block| block.summary().has_write_only, &blank)
    }

    /// A configuration with everything that it leaves to the provider unknown. This is all that can
    /// be said of a data source that cannot be read yet.
    pub fn with_unknown_computed(&self, config: &Value) -> Value {
        let open = |attribute: &Attribute, field: &Value| {
            (attribute.computed && field.is_null()).then(|| Value::unknown(attribute.ty.clone()))
        };
        self.rewrite(config, &|block| block.summary().has_computed, &open)
    }

    /// Turns null collections of blocks into empty ones, which is what a configuration gives.
    pub fn with_empty_blocks(&self, value: &Value) -> Value {
        if self.blocks.is_empty() {
            return value.clone();
        }
        value.map_children(
            |step, field| match step.name().and_then(|name| self.blocks.get(name)) {
                Some(nested) if field.is_null() => nested.empty_value().marked(field.marks()),
                Some(nested) if !nested.block.blocks.is_empty() => {
                    nested.map_objects(field, |object| nested.block.with_empty_blocks(object))
                }
                _ => field.clone(),
            },
        )
    }

    /// Replaces each attribute for which `replace` has a value, in the blocks worth entering.
    fn rewrite(
        &self,
        value: &Value,
        enter: &impl Fn(&Block) -> bool,
        replace: &impl Fn(&Attribute, &Value) -> Option<Value>,
    ) -> Value {
        if !enter(self) {
            return value.clone();
        }
        value.map_children(|step, field| {
            let name = step.name().unwrap_or_default();
            let replaced = self.attributes.get(name).and_then(|a| replace(a, field));
            replaced.unwrap_or_else(|| match self.nested(name) {
                Some(nested) if enter(&nested.block) => {
                    nested.map_objects(field, |object| nested.block.rewrite(object, enter, replace))
                }
                _ => field.clone(),
            })
        })
    }
}
