//! Converting a value to another type, as Terraform does wherever a type is expected.

use std::collections::BTreeMap;
use std::fmt;

use super::{Data, Name, Number, Path, Refinement, Step, Type, Value, unify};

/// It quotes no value, and its path stops at the first marked container, whose keys may be secret.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ConvertError {
    pub path: Path,
    pub message: String,
}

impl ConvertError {
    pub fn new(message: impl Into<String>) -> Self {
        let (path, message) = (Path::default(), message.into());
        Self { path, message }
    }

    /// The same error, seen from the container that holds the faulty value at `step`.
    pub fn inside(mut self, container: &Value, step: Step) -> Self {
        self.path = if container.marks().is_empty() {
            let below = self.path.steps().iter().cloned();
            [step].into_iter().chain(below).collect()
        } else {
            Path::default()
        };
        self
    }
}

impl fmt::Display for ConvertError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.path.is_empty() {
            write!(f, "at {}: ", self.path)?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for ConvertError {}

type Converted<T = Value> = Result<T, ConvertError>;

/// Keeps marks. Where `want` is dynamic, the value decides; elements are brought to one type.
pub fn convert(value: &Value, want: &Type) -> Converted {
    if *want == Type::Dynamic {
        return Ok(value.clone());
    }
    let have = value.ty();
    if have == *want {
        return Ok(value.clone());
    }
    let mismatch = || ConvertError::new(format!("{want} required, but have {have}"));
    let converted = match (value.data(), want) {
        (Data::Null(_), _) => Value::null(converted_type(&have, want).ok_or_else(mismatch)?),
        (Data::Unknown(_, refinement), _) => {
            let ty = converted_type(&have, want).ok_or_else(mismatch)?;
            let not_null = refinement.not_null;
            let unknown = Value::from(Data::Unknown(
                ty,
                Refinement {
                    not_null,
                    ..Refinement::default()
                },
            ));
            match want {
                Type::List(_) | Type::Map(_) => unknown.bounded(value.length_bounds()),
                Type::Set(_) => unknown.bounded(value.length_bounds().deduplicated()),
                _ => unknown,
            }
        }
        (Data::Bool(flag), Type::String) => flag.to_string().into(),
        (Data::Number(number), Type::String) => number.to_string().into(),
        (Data::String(text), Type::Number) => Number::parse(text)
            .ok_or_else(|| ConvertError::new("a number is required"))?
            .into(),
        (Data::String(text), Type::Bool) => match &**text {
            "true" | "1" => true.into(),
            "false" | "0" => false.into(),
            _ => return Err(ConvertError::new("a bool (true or false) is required")),
        },
        (Data::List(_) | Data::Set(_) | Data::Tuple(_), Type::List(element)) => {
            let (element, items) = elements(value, element)?;
            if matches!(value.data(), Data::Set(set) if set.len() > 1 && !set.wholly_known) {
                // Unknown elements may turn out equal, so the length is not known either.
                Value::unknown(Type::list(element))
            } else {
                Value::list(element, items)
            }
        }
        (Data::List(_) | Data::Set(_) | Data::Tuple(_), Type::Set(element)) => {
            let (element, items) = elements(value, element)?;
            Value::set(element, items)
        }
        (Data::Map(fields) | Data::Object(fields), Type::Map(element)) => {
            let (element, items) = elements(value, element)?;
            Value::map(element, fields.keys().cloned().zip(items))
        }
        (Data::Tuple(items), Type::Tuple(types)) if items.len() == types.len() => {
            Value::tuple(each(value, items.iter(), types.iter())?)
        }
        (Data::Tuple(_), Type::Tuple(types)) => {
            let message = format!("a tuple of {} elements is required", types.len());
            return Err(ConvertError::new(message));
        }
        (Data::Map(_) | Data::Object(_), Type::Object(types)) => object(value, types)?,
        _ => return Err(mismatch()),
    };
    Ok(converted.marked(value.marks()))
}

/// Converts `children`, which stand for those of `container`, each to its own type.
fn each<'a>(
    container: &Value,
    children: impl Iterator<Item = &'a Value>,
    types: impl Iterator<Item = &'a Type>,
) -> Converted<Vec<Value>> {
    let locate = |error: ConvertError, position| match container.steps().nth(position) {
        Some((step, _)) => error.inside(container, step),
        None => error,
    };
    let pairs = children.zip(types).enumerate();
    pairs
        .map(|(position, (child, ty))| convert(child, ty).map_err(|e| locate(e, position)))
        .collect()
}

/// The children of `container` as elements of a collection, and their one type.
fn elements(container: &Value, want: &Type) -> Converted<(Type, Vec<Value>)> {
    let have = container.ty();
    if container.children().next().is_none() {
        let element = converted_type(have.element().unwrap_or(&Type::Dynamic), want);
        let message = || format!("elements of {want} required, but have {have}");
        let element = element.ok_or_else(|| ConvertError::new(message()))?;
        return Ok((element, Vec::new()));
    }
    let items = each(container, container.children(), std::iter::repeat(want))?;
    if !want.has_dynamic() {
        return Ok((want.clone(), items));
    }
    let mixed = || ConvertError::new("all elements must have the same type");
    let types: Vec<Type> = items.iter().map(Value::ty).collect();
    let common = unify(&types).ok_or_else(mixed)?;
    let untyped = |ty: &Type| *ty == Type::Dynamic;
    if have.element().is_none()
        && container.as_items().is_some()
        && untyped(&common)
        && !types.iter().all(untyped)
    {
        return Err(mixed());
    }
    let items = each(container, items.iter(), std::iter::repeat(&common))?;
    let mut types = items.iter().map(Value::ty).filter(|ty| !untyped(ty));
    let element = types.next().unwrap_or(Type::Dynamic);
    if types.any(|ty| ty != element) {
        return Err(mixed());
    }
    let items = each(container, items.iter(), std::iter::repeat(&element))?;
    Ok((element, items))
}

/// Attributes that the type does not name are dropped.
fn object(value: &Value, types: &BTreeMap<Name, Type>) -> Converted {
    let attribute = |(name, ty): (&Name, &Type)| {
        let missing = || ConvertError::new(format!("attribute {name:?} is required"));
        let given = value.get(name).ok_or_else(missing)?;
        let converted = convert(given, ty).map_err(|e| e.inside(value, Step::Attr(name.clone())));
        Ok((name.clone(), converted?))
    };
    let attributes: Converted<Vec<_>> = types.iter().map(attribute).collect();
    Ok(Value::object(attributes?))
}

/// The type that a value of type `have` gets on conversion. `None` if no such value converts.
pub fn converted_type(have: &Type, want: &Type) -> Option<Type> {
    use Type::{Bool, Dynamic, List, Map, Number, Object, Set, String, Tuple};
    Some(match (have, want) {
        (_, Dynamic) => have.clone(),
        _ if have == want => have.clone(),
        (Dynamic, _) | (Bool | Number, String) | (String, Bool | Number) => want.clone(),
        (List(from) | Set(from), List(to)) => Type::list(converted_type(from, to)?),
        (List(from) | Set(from), Set(to)) => Type::set(converted_type(from, to)?),
        (Map(from), Map(to)) => Type::map(converted_type(from, to)?),
        (Tuple(from), List(to)) => Type::list(common_type(from.iter(), to)?),
        (Tuple(from), Set(to)) => Type::set(common_type(from.iter(), to)?),
        (Object(from), Map(to)) => Type::map(common_type(from.values(), to)?),
        (Tuple(from), Tuple(to)) if from.len() == to.len() => {
            let pairs = from.iter().zip(to.iter());
            Tuple(
                pairs
                    .map(|(from, to)| converted_type(from, to))
                    .collect::<Option<_>>()?,
            )
        }
        (Object(_) | Map(_), Object(to)) => {
            let attribute = |(name, to): (&Name, &Type)| {
                let from = match have {
                    Object(from) => from.get(name),
                    _ => have.element(),
                };
                Some((name.clone(), converted_type(from?, to)?))
            };
            Type::object(to.iter().map(attribute).collect::<Option<Vec<_>>>()?)
        }
        _ => return None,
    })
}

fn common_type<'a>(members: impl Iterator<Item = &'a Type>, want: &Type) -> Option<Type> {
    let converted = members.map(|member| converted_type(member, want));
    let converted: Vec<Type> = converted.collect::<Option<_>>()?;
    if converted.is_empty() || !want.has_dynamic() {
        return Some(want.clone());
    }
    unify(&converted)
}

#[cfg(test)]
mod tests {
    use crate::value::{Marks, Type, Value, convert};

    #[test]
    fn elements_are_brought_to_one_type() {
        let mixed = Value::tuple([1.into(), "a".into(), Value::null(Type::Dynamic)]);
        let list = convert(&mixed, &Type::list(Type::Dynamic)).unwrap();
        assert_eq!(format!("{list:?}"), r#"List(["1", "a", null])"#);
        assert!(list.children().all(|item| item.ty() == Type::String));
        let hopeless = Value::tuple([1.into(), true.into()]);
        assert!(convert(&hopeless, &Type::list(Type::Dynamic)).is_err());
    }

    #[test]
    fn marks_stay_where_they_were() {
        let secret = Value::from(1).marked(Marks::SENSITIVE);
        let value = Value::object([("a", secret), ("b", 2.into())]);
        let map = convert(&value, &Type::map(Type::String)).unwrap();
        assert_eq!(map.path_marks(), value.path_marks());
    }

    #[test]
    fn errors_name_the_place_unless_it_is_secret() {
        let inner = Value::object([("key", Value::from("text"))]);
        let want = Type::list(Type::map(Type::Number));
        let error = |inner| convert(&Value::tuple([inner]), &want).unwrap_err();
        let expected = "at [0].key: a number is required";
        assert_eq!(error(inner.clone()).to_string(), expected);
        let hidden = error(inner.marked(Marks::SENSITIVE));
        assert_eq!(hidden.to_string(), "at [0]: a number is required");
    }
}
