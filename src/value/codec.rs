//! What the MessagePack and JSON codecs share.

use std::fmt;

use super::{Data, Name, Path, Step, Type, Value, entries};

/// The deepest provider schemas nest about 40 levels.
pub(super) const MAX_DEPTH: usize = 256;

/// Never quotes a value, since any may be secret.
#[derive(Clone, Debug, PartialEq)]
pub struct CodecError {
    pub path: Path,
    pub message: String,
}

pub(super) type Result<T> = std::result::Result<T, CodecError>;

impl CodecError {
    pub(super) fn new(message: impl Into<String>) -> Self {
        let (path, message) = (Path::default(), message.into());
        Self { path, message }
    }

    pub(super) fn expected(ty: &Type) -> Self {
        Self::new(format!("expected {ty}"))
    }

    /// The path is built on the way out, so that success pays nothing for it.
    pub(super) fn under(mut self, step: Step) -> Self {
        let below = self.path.steps().iter().cloned();
        self.path = [step].into_iter().chain(below).collect();
        self
    }
}

impl fmt::Display for CodecError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.path.is_empty() {
            write!(f, "{}: ", self.path)?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for CodecError {}

pub(super) fn deeper(depth: usize) -> Result<usize> {
    if depth >= MAX_DEPTH {
        let message = format!("nested more than {MAX_DEPTH} levels deep");
        return Err(CodecError::new(message));
    }
    Ok(depth + 1)
}

/// The type of each of `count` elements of a list, set or tuple.
pub(super) fn item_types(ty: &Type, count: usize) -> Result<impl Iterator<Item = &Type>> {
    let types = match ty {
        Type::List(element) | Type::Set(element) => std::slice::from_ref(&**element),
        Type::Tuple(types) if types.len() == count => types,
        Type::Tuple(types) => {
            let message = format!("expected {} elements, not {count}", types.len());
            return Err(CodecError::new(message));
        }
        _ => return Err(CodecError::expected(ty)),
    };
    Ok(types.iter().cycle().take(count))
}

/// Calls `visit` with each entry of a map or object and the type that `ty` gives it.
pub(super) fn each_field(
    fields: &super::Fields,
    ty: &Type,
    mut visit: impl FnMut(&Name, &Value, &Type) -> Result<()>,
) -> Result<()> {
    match ty {
        Type::Map(element) => fields.iter().try_for_each(|(key, field)| {
            visit(key, field, element).map_err(|error| error.under(Step::Key(key.clone())))
        }),
        Type::Object(types) if types.keys().eq(fields.keys()) => {
            let mut pairs = fields.iter().zip(types.values());
            pairs.try_for_each(|((name, field), ty)| {
                visit(name, field, ty).map_err(|error| error.under(Step::Attr(name.clone())))
            })
        }
        Type::Object(types) => {
            let missing = types.keys().find(|name| !fields.contains_key(*name));
            let extra = fields.keys().find(|name| !types.contains_key(*name));
            Err(match (missing, extra) {
                (Some(name), _) => missing_attribute(name),
                (_, name) => unexpected_attribute(name.map_or("", |name| name)),
            })
        }
        _ => Err(CodecError::expected(ty)),
    }
}

pub(super) fn missing_attribute(name: &Name) -> CodecError {
    CodecError::new("this attribute is missing").under(Step::Attr(name.clone()))
}

pub(super) fn unexpected_attribute(name: &str) -> CodecError {
    CodecError::new("the schema has no such attribute").under(Step::Attr(name.into()))
}

/// Builds a list, set or tuple. `exact` says that no element resolved a dynamic type.
pub(super) fn sequence(ty: &Type, items: Vec<Value>, exact: bool) -> Value {
    match ty {
        Type::List(element) => Value::list(element_type(element, items.iter(), exact), items),
        Type::Set(element) => Value::set(element_type(element, items.iter(), exact), items),
        _ => Value::tuple(items),
    }
}

/// Builds a map or object, as [`sequence`] does.
pub(super) fn mapping(ty: &Type, fields: Vec<(Name, Value)>, exact: bool) -> Value {
    match ty {
        Type::Map(element) => {
            let values = fields.iter().map(|(_, value)| value);
            Value::map(element_type(element, values, exact), fields)
        }
        _ => Data::Object(entries(fields, exact.then(|| ty.clone()))).into(),
    }
}

fn element_type<'a>(declared: &Type, items: impl Iterator<Item = &'a Value>, exact: bool) -> Type {
    if exact {
        return declared.clone();
    }
    let mut types = items.map(Value::ty).filter(|ty| ty != declared);
    match types.next() {
        Some(first) if types.all(|ty| ty == first) => first,
        _ => declared.clone(),
    }
}

#[cfg(test)]
mod tests;
