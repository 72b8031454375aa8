//! Values as Terraform has them: typed, possibly unknown, possibly marked.
//!
//! Cloning a value never copies its contents, and asking a container for its type, for its marks or
//! whether it is wholly known never walks it twice.

mod blank;
mod bounds;
mod codec;
mod convert;
pub mod json;
mod marks;
pub mod msgpack;
mod number;
mod order;
mod overlay;
mod path;
mod types;
mod unify;
mod weight;

use std::collections::BTreeMap;
use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use unicode_normalization::UnicodeNormalization;

pub use blank::{is_blank, is_zero};
pub use bounds::Bounds;
pub use convert::{ConvertError, convert, converted_type};
pub use marks::{Marks, PathMarks};
pub use number::Number;
pub use overlay::{overlay, with_fields};
pub use path::{Path, Step};
pub use types::Type;
pub use unify::unify;

/// An attribute name, a map key or a string's text.
pub type Name = Arc<str>;

/// The attributes of an object or the entries of a map.
pub type Fields = BTreeMap<Name, Value>;

/// `==`, ordering and hashing compare structure: they ignore marks, the type of a null, an unknown
/// or an empty collection, and take any two unknowns as equal. The language's `==` is in `eval`.
/// `Debug` hides what is marked.
#[derive(Clone)]
pub struct Value {
    data: Data,
    marks: Marks,
}

#[derive(Clone, Debug)]
pub enum Data {
    Null(Type),
    Unknown(Type, Refinement),
    Bool(bool),
    Number(Number),
    String(Name),
    List(Items),
    /// Without duplicates, in Terraform's iteration order. Elements carry no marks: the set does.
    Set(Items),
    Tuple(Items),
    Map(Entries),
    Object(Entries),
}

/// What is already certain about an unknown value.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Refinement {
    pub not_null: bool,
    /// How an unknown string starts.
    pub prefix: Option<Name>,
    /// Where an unknown number, or the length of an unknown collection, lies.
    pub bounds: Option<Bounds>,
}

impl Refinement {
    /// The same, for a value that cannot be null.
    pub fn never_null(&self) -> Self {
        Self {
            not_null: true,
            ..self.clone()
        }
    }

    /// Of a string that is not null.
    pub fn starting_with(prefix: Option<Name>) -> Self {
        Self {
            not_null: true,
            prefix,
            bounds: None,
        }
    }
}

/// Dereferences to `Vec<Value>`.
pub type Items = Arc<Container<Vec<Value>>>;

/// Dereferences to [`Fields`].
pub type Entries = Arc<Container<Fields>>;

/// Children, and what is worth remembering about them.
pub struct Container<C> {
    children: C,
    ty: OnceLock<Type>,
    inner_marks: Marks,
    wholly_known: bool,
    size: u32,
    depth: u16,
}

impl<C> Deref for Container<C> {
    type Target = C;

    fn deref(&self) -> &C {
        &self.children
    }
}

impl<C: std::fmt::Debug> std::fmt::Debug for Container<C> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.children.fmt(f)
    }
}

#[derive(Default)]
struct Summary {
    marks: Marks,
    has_unknown: bool,
    size: usize,
    depth: usize,
}

fn summarise<'a>(children: impl Iterator<Item = &'a Value>) -> Summary {
    children.fold(Summary::default(), |sum, child| Summary {
        marks: sum.marks | child.deep_marks(),
        has_unknown: sum.has_unknown || !child.is_wholly_known(),
        size: sum.size.saturating_add(child.size()),
        depth: sum.depth.max(child.depth()),
    })
}

fn container<C>(children: C, ty: Option<Type>, summary: Summary) -> Arc<Container<C>> {
    Arc::new(Container {
        children,
        ty: ty.map(OnceLock::from).unwrap_or_default(),
        inner_marks: summary.marks,
        wholly_known: !summary.has_unknown,
        size: summary
            .size
            .saturating_add(1)
            .try_into()
            .unwrap_or(u32::MAX),
        depth: (summary.depth + 1).try_into().unwrap_or(u16::MAX),
    })
}

fn items(children: Vec<Value>, ty: Option<Type>) -> Items {
    let summary = summarise(children.iter());
    container(children, ty, summary)
}

fn entries<K: Into<Name>>(
    pairs: impl IntoIterator<Item = (K, Value)>,
    ty: Option<Type>,
) -> Entries {
    let pairs = pairs.into_iter();
    let pairs = pairs.map(|(key, value)| (nfc(key.into()), value));
    let fields = sorted_map(pairs.collect());
    let summary = summarise(fields.values());
    container(fields, ty, summary)
}

/// Collecting into a `BTreeMap` compiles a whole sorting routine for each type of iterator. Going
/// through a `Vec` lets all callers share one, and costs nothing, since the map does that anyway.
fn sorted_map<V>(pairs: Vec<(Name, V)>) -> BTreeMap<Name, V> {
    pairs.into_iter().collect()
}

/// Terraform normalises every string, so that equal text is never a difference.
fn nfc(text: Name) -> Name {
    if text.is_ascii() || unicode_normalization::is_nfc(&text) {
        text
    } else {
        text.nfc().collect::<String>().into()
    }
}

impl Value {
    pub fn null(ty: Type) -> Self {
        Data::Null(ty).into()
    }

    pub fn unknown(ty: Type) -> Self {
        Data::Unknown(ty, Refinement::default()).into()
    }

    pub fn unknown_not_null(ty: Type) -> Self {
        let not_null = ty != Type::Dynamic;
        Data::Unknown(
            ty,
            Refinement {
                not_null,
                ..Refinement::default()
            },
        )
        .into()
    }

    pub fn string(text: impl Into<Name>) -> Self {
        Data::String(nfc(text.into())).into()
    }

    /// The elements must be of type `element`; `convert` makes them so.
    pub fn list(element: Type, elements: impl IntoIterator<Item = Value>) -> Self {
        let elements = elements.into_iter().collect();
        Data::List(items(elements, Some(Type::list(element)))).into()
    }

    /// Sorts, drops duplicates that hold no unknown, and moves the elements' marks to the set.
    pub fn set(element: Type, elements: impl IntoIterator<Item = Value>) -> Self {
        let mut marks = Marks::NONE;
        let bare = elements.into_iter().map(|value| {
            marks |= value.deep_marks();
            value.unmarked_deep()
        });
        let elements = order::as_set(bare.collect());
        Self::from(Data::Set(items(elements, Some(Type::set(element))))).marked(marks)
    }

    pub fn tuple(elements: impl IntoIterator<Item = Value>) -> Self {
        Data::Tuple(items(elements.into_iter().collect(), None)).into()
    }

    pub fn map<K: Into<Name>>(element: Type, pairs: impl IntoIterator<Item = (K, Value)>) -> Self {
        Data::Map(entries(pairs, Some(Type::map(element)))).into()
    }

    pub fn object<K: Into<Name>>(pairs: impl IntoIterator<Item = (K, Value)>) -> Self {
        Data::Object(entries(pairs, None)).into()
    }

    pub fn data(&self) -> &Data {
        &self.data
    }

    pub fn ty(&self) -> Type {
        match &self.data {
            Data::Null(ty) | Data::Unknown(ty, _) => ty.clone(),
            Data::Bool(_) => Type::Bool,
            Data::Number(_) => Type::Number,
            Data::String(_) => Type::String,
            Data::List(items) | Data::Set(items) | Data::Tuple(items) => {
                let derive = || Type::tuple(items.iter().map(Self::ty));
                items.ty.get_or_init(derive).clone()
            }
            Data::Map(entries) | Data::Object(entries) => {
                let derive = || Type::object(entries.iter().map(|(k, v)| (k.clone(), v.ty())));
                entries.ty.get_or_init(derive).clone()
            }
        }
    }

    pub fn is_null(&self) -> bool {
        matches!(self.data, Data::Null(_))
    }

    /// Whether the value itself is known. It may still hold unknowns.
    pub fn is_known(&self) -> bool {
        !matches!(self.data, Data::Unknown(..))
    }

    pub fn is_wholly_known(&self) -> bool {
        match &self.data {
            Data::List(items) | Data::Set(items) | Data::Tuple(items) => items.wholly_known,
            Data::Map(entries) | Data::Object(entries) => entries.wholly_known,
            _ => self.is_known(),
        }
    }

    /// How many values a walk would visit, this one included.
    pub fn size(&self) -> usize {
        match &self.data {
            Data::List(items) | Data::Set(items) | Data::Tuple(items) => items.size as usize,
            Data::Map(entries) | Data::Object(entries) => entries.size as usize,
            _ => 1,
        }
    }

    /// How many containers deep it goes.
    pub fn depth(&self) -> usize {
        match &self.data {
            Data::List(items) | Data::Set(items) | Data::Tuple(items) => items.depth.into(),
            Data::Map(entries) | Data::Object(entries) => entries.depth.into(),
            _ => 0,
        }
    }

    pub fn as_bool(&self) -> Option<bool> {
        match self.data {
            Data::Bool(flag) => Some(flag),
            _ => None,
        }
    }

    pub fn as_number(&self) -> Option<&Number> {
        match &self.data {
            Data::Number(number) => Some(number),
            _ => None,
        }
    }

    pub fn as_i64(&self) -> Option<i64> {
        self.as_number()?.as_i64()
    }

    pub fn as_str(&self) -> Option<&str> {
        match &self.data {
            Data::String(text) => Some(text),
            _ => None,
        }
    }

    /// The elements of a list, set or tuple. They do not inherit its marks.
    pub fn as_items(&self) -> Option<&[Value]> {
        match &self.data {
            Data::List(items) | Data::Set(items) | Data::Tuple(items) => Some(items),
            _ => None,
        }
    }

    /// The entries of a map or object. They do not inherit its marks.
    pub fn as_fields(&self) -> Option<&Fields> {
        match &self.data {
            Data::Map(entries) | Data::Object(entries) => Some(entries),
            _ => None,
        }
    }

    /// One entry of a map or object.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.as_fields()?.get(name)
    }

    /// The elements or entry values of a container; nothing for any other value.
    pub fn children(&self) -> impl Iterator<Item = &Value> {
        let items = self.as_items().into_iter().flatten();
        items.chain(self.as_fields().into_iter().flat_map(Fields::values))
    }

    /// A container of the same kind and marks, with each child replaced.
    pub fn map_children(&self, mut replace: impl FnMut(&Step, &Value) -> Value) -> Self {
        self.rebuild(&mut replace)
    }

    /// The body of [`Self::map_children`]. It is not generic, so that it is compiled only once.
    fn rebuild(&self, replace: &mut dyn FnMut(&Step, &Value) -> Value) -> Self {
        let children = self.steps().map(|(step, child)| replace(&step, child));
        let named = |fields: &Fields| fields.keys().cloned().collect::<Vec<_>>().into_iter();
        let element = || self.ty().element().cloned().unwrap_or(Type::Dynamic);
        let rebuilt = match &self.data {
            Data::List(_) => Self::list(element(), children),
            Data::Set(_) => Self::set(element(), children),
            Data::Tuple(_) => Self::tuple(children),
            Data::Map(fields) => Self::map(element(), named(fields).zip(children)),
            Data::Object(fields) => Self::object(named(fields).zip(children)),
            _ => return self.clone(),
        };
        rebuilt.marked(self.marks)
    }

    /// The value with every unknown in it turned into a null.
    pub fn unknown_as_null(&self) -> Self {
        match &self.data {
            _ if self.is_wholly_known() => self.clone(),
            Data::Unknown(ty, _) => Self::null(ty.clone()).marked(self.marks),
            _ => self.map_children(|_, child| child.unknown_as_null()),
        }
    }
}

impl From<Data> for Value {
    fn from(data: Data) -> Self {
        let marks = Marks::NONE;
        Self { data, marks }
    }
}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Data::Bool(flag).into()
    }
}

impl From<Number> for Value {
    fn from(number: Number) -> Self {
        Data::Number(number).into()
    }
}

impl From<i64> for Value {
    fn from(int: i64) -> Self {
        Number::from(int).into()
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::string(text)
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::string(text)
    }
}

impl std::fmt::Debug for Value {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match &self.data {
            _ if !self.marks.is_empty() => write!(f, "({:?})", self.marks),
            Data::Null(_) => f.write_str("null"),
            Data::Unknown(..) => f.write_str("(unknown)"),
            Data::Bool(flag) => flag.fmt(f),
            Data::Number(number) => write!(f, "{number}"),
            Data::String(text) => text.fmt(f),
            container => container.fmt(f),
        }
    }
}
