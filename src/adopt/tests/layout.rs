//! The schema of the scripted type, and how the provider treats each of its attributes.

use serde_json::Value as Json;

use crate::diagnostic::Diagnostic;
use crate::provider::Failure;
use crate::schema::{Attribute, Block, NestedBlock, Nesting};
use crate::value::{self, Name, Type, Value, convert};

/// What Read does with an attribute.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reads {
    Always,
    Never,
    /// Keeps the state's value unless the live object has one.
    WhenSetRemotely,
    /// Reports the live value only once the state has one.
    WhenAsked,
    PrefersPrior,
    /// Keeps a value that differs from the live one only in case, and otherwise reports the live one.
    KeepsSpelling,
    /// Keeps any value that starts with `arn:`, and otherwise reports the live one.
    KeepsAnyArn,
    /// Puts the state's value in capitals, as the plan does, without looking at the live one.
    Normalises,
    /// Reports those of the state's elements that the live list has.
    Filters,
    /// Puts `false` over whatever the state has.
    ReportsFalse,
    /// Finds no object unless the state has the live value.
    FindsObject,
    /// Reports the live value, or `big` if the state has that already.
    Alternates,
    /// Gives `imported` for an empty state, and the live value afterwards.
    SettlesLate,
    /// Gives another value each time.
    Ticks,
    /// As `Never`, but a value in the state makes Read go wrong.
    Fails,
    Crashes,
    LosesObject,
    FindsAnother,
}

impl Reads {
    /// What Read reports. `calls` is the number of calls so far.
    pub fn value(self, prior: &Value, live: &Value, calls: usize) -> Result<Value, Failure> {
        let lower = |value: &Value| value.as_str().map(str::to_lowercase);
        let is_arn = prior.as_str().is_some_and(|text| text.starts_with("arn:"));
        Ok(match (self, prior.is_null()) {
            (Self::KeepsSpelling, _) if lower(prior) != lower(live) => live.clone(),
            (Self::KeepsAnyArn, _) if !is_arn => live.clone(),
            (Self::Normalises, false) => prior.as_str().unwrap().to_uppercase().into(),
            (Self::Filters, false) => {
                let kept = prior
                    .children()
                    .filter(|it| live.children().any(|live| live == *it));
                Value::list(Type::String, kept.cloned())
            }
            (Self::Alternates, _) if prior == live => "big".into(),
            (Self::SettlesLate, true) => "imported".into(),
            (Self::Alternates | Self::SettlesLate, _) => live.clone(),
            (Self::ReportsFalse, _) => false.into(),
            (Self::Always, _) | (Self::WhenAsked, false) | (Self::PrefersPrior, true) => {
                live.clone()
            }
            (Self::WhenSetRemotely, _) if !live.is_null() => live.clone(),
            (Self::Ticks, _) => calls.to_string().into(),
            (Self::Fails, false) => return Err(Diagnostic::error("No such thing").into()),
            (Self::Crashes, false) => return Err(Failure::Crashed("panic".into())),
            _ => prior.clone(),
        })
    }
}

#[derive(Clone, Debug)]
pub struct Field {
    pub name: Name,
    pub attribute: Attribute,
    pub reads: Reads,
    pub default: Option<Value>,
    pub forces_replacement: bool,
    /// The plan leaves it null if the state has it so.
    pub suppressed: bool,
    /// The importer stores this, and the plan keeps it whatever is configured.
    pub sentinel: Option<Value>,
}

impl Field {
    pub fn new(name: &str, ty: Type, reads: Reads) -> Self {
        Self {
            name: name.into(),
            attribute: Attribute::optional(ty),
            reads,
            default: None,
            forces_replacement: false,
            suppressed: false,
            sentinel: None,
        }
    }

    pub fn text(name: &str, reads: Reads) -> Self {
        Self::new(name, Type::String, reads)
    }

    pub fn default(mut self, value: impl Into<Value>) -> Self {
        self.attribute.computed = true;
        self.default = Some(value.into());
        self
    }

    pub fn forcing(mut self) -> Self {
        self.forces_replacement = true;
        self
    }

    pub fn with(mut self, change: impl FnOnce(&mut Attribute)) -> Self {
        change(&mut self.attribute);
        self
    }
}

/// The top level of the type, or one of its blocks. The elements of a block are told apart by `key`.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    pub fields: Vec<Field>,
    pub blocks: Vec<(Name, Nesting, Layout)>,
    /// At the top level: the provider says that it uses the legacy SDK.
    pub legacy: bool,
    /// In a list of blocks: Read reports only the elements whose `key` the state names.
    pub only_if_named: bool,
}

impl Layout {
    pub fn of(fields: impl IntoIterator<Item = Field>) -> Self {
        Self {
            fields: fields.into_iter().collect(),
            ..Self::default()
        }
    }

    pub fn legacy(mut self) -> Self {
        self.legacy = true;
        self
    }

    pub fn nest(mut self, name: &str, nesting: Nesting, mut inner: Layout) -> Self {
        inner.fields.push(Field::text("key", Reads::Always));
        self.blocks.push((name.into(), nesting, inner));
        self
    }

    pub fn block(&self) -> Block {
        let attributes = self.fields.iter();
        let nested = |(name, nesting, inner): &(Name, Nesting, Layout)| {
            (name.clone(), NestedBlock::new(*nesting, inner.block()))
        };
        Block::new(
            attributes.map(|field| (field.name.clone(), field.attribute.clone())),
            self.blocks.iter().map(nested),
        )
    }

    /// An object of this layout, in which what `json` leaves out is null or empty.
    pub fn object(&self, json: &Json) -> Value {
        let field = |field: &Field| {
            let given = value::json::decode_implied(&json[&*field.name].to_string()).unwrap();
            (
                field.name.clone(),
                convert(&given, &field.attribute.ty).unwrap(),
            )
        };
        let block = |(name, nesting, inner): &(Name, Nesting, Layout)| {
            let (given, ty) = (&json[&**name], inner.block().ty());
            let items = given
                .as_array()
                .into_iter()
                .flatten()
                .map(|item| inner.object(item));
            let entries = given.as_object().into_iter().flatten();
            let value = match nesting {
                Nesting::List => Value::list(ty, items),
                Nesting::Set => Value::set(ty, items),
                Nesting::Map => Value::map(ty, entries.map(|(k, v)| (&**k, inner.object(v)))),
                _ if given.is_null() => Value::null(ty),
                _ => inner.object(given),
            };
            (name.clone(), value)
        };
        Value::object(
            self.fields
                .iter()
                .map(field)
                .chain(self.blocks.iter().map(block)),
        )
    }

    /// `object` with each field replaced, given the same field of the matching part of `other`.
    pub fn zip(
        &self,
        object: &Value,
        other: Option<&Value>,
        replace: &mut impl FnMut(&Field, &Value, &Value) -> Value,
    ) -> Value {
        object.map_children(|step, part| {
            let name = step.name().unwrap();
            let other = other.and_then(|other| other.get(name));
            if let Some(field) = self.fields.iter().find(|field| &*field.name == name) {
                let null = Value::null(field.attribute.ty.clone());
                return replace(field, part, other.unwrap_or(&null));
            }
            let (_, nesting, inner) = self.blocks.iter().find(|b| &*b.0 == name).unwrap();
            if *nesting == Nesting::Single {
                return inner.zip(part, other, replace);
            }
            part.map_children(|_, element| inner.zip(element, partner(element, other), replace))
        })
    }
}

pub fn partner<'a>(element: &Value, among: Option<&'a Value>) -> Option<&'a Value> {
    among?
        .children()
        .find(|other| other.get("key") == element.get("key"))
}
