//! What stands in a generated block for a secret, or for a value that cannot be read.

use crate::value::{Data, Path, Type, Value};

pub const TOKEN: &str = "RECONCILE_PLACEHOLDER";

/// Stands for a secret in the middle of other text, such as a script. It does not contain [`TOKEN`],
/// which counts only as a whole value.
pub const EMBEDDED_TOKEN: &str = "RECONCILE_SECRET_PLACEHOLDER";

/// Tried in order until the provider accepts one. The second is also valid base64.
const SPELLINGS: [&str; 6] = [
    TOKEN,
    "reconcileplaceholder",
    "Reconcile-Placeholder-0",
    "{\"RECONCILE_PLACEHOLDER\":true}",
    "https://reconcileplaceholder.invalid",
    "arn:aws:iam::000000000000:role/reconcileplaceholder",
];

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Placeholder {
    /// What `ignore_changes` must name.
    pub path: Path,
    pub reason: String,
}

/// One of the ways to write a placeholder.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spelling(usize);

impl Spelling {
    pub fn others(self) -> impl Iterator<Item = Self> {
        (self.0 + 1..SPELLINGS.len()).map(Self)
    }

    /// Whether the provider has yet to refuse a placeholder here.
    pub fn is_first(self) -> bool {
        self.0 == 0
    }

    /// A value of the same shape that gives nothing away but the keys of maps.
    pub fn conceal(self, value: &Value) -> Value {
        match value.data() {
            Data::Null(_) => value.clone(),
            _ if value.ty().is_primitive() => self.invent(&value.ty()),
            _ => value.map_children(|_, part| self.conceal(part)),
        }
    }

    pub fn invent(self, ty: &Type) -> Value {
        match ty {
            Type::String | Type::Dynamic => SPELLINGS.get(self.0).map_or(TOKEN, |s| s).into(),
            Type::Number => Value::from(1),
            Type::Bool => false.into(),
            Type::List(element) => Value::list(Type::clone(element), [self.invent(element)]),
            Type::Set(element) => Value::set(Type::clone(element), [self.invent(element)]),
            Type::Map(element) => Value::map(Type::clone(element), [("key", self.invent(element))]),
            Type::Tuple(elements) => Value::tuple(elements.iter().map(|ty| self.invent(ty))),
            Type::Object(fields) => {
                Value::object(fields.iter().map(|(k, ty)| (k.clone(), self.invent(ty))))
            }
        }
    }
}

pub fn is_placeholder(text: &str) -> bool {
    SPELLINGS.contains(&text)
}

pub fn holds_any(value: &Value) -> bool {
    let is_or_has_one = |text: &str| is_placeholder(text) || text.contains(EMBEDDED_TOKEN);
    value.as_str().is_some_and(is_or_has_one) || value.children().any(holds_any)
}

/// Where `value` has placeholders. The path stops at a secret, whose keys are not to be shown.
pub fn find(value: &Value) -> Vec<Path> {
    let mut found = Vec::new();
    if holds_any(value) {
        value.walk(&mut |path, part| {
            let innermost = part.as_str().is_some() || !part.marks().is_empty();
            if innermost && holds_any(part) {
                found.push(path.clone());
            }
            !innermost
        });
    }
    found
}
