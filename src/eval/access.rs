//! Attributes, indexes and splats.

use crate::diagnostic::{Diagnostic, Span};
use crate::syntax::Accessor;
use crate::value::{Data, Fields, Type, Value};

use super::expr::{Frame, is_never_null, is_sequence, require};
use super::failure::{Evaluated, Failure};
use super::memo;

/// `try` makes misses routine, so only objects this small are searched for a similar name.
const MAX_SUGGESTION_CANDIDATES: usize = 200;
const INVALID_INDEX: &str = "Invalid index";

impl Frame<'_> {
    pub fn access(&self, value: Value, accessors: &[Accessor]) -> Evaluated {
        let step = |value: Value, accessor: &Accessor| {
            let part = match accessor {
                Accessor::Attr(name, span) => self.attribute(&value, name, span),
                Accessor::Index(key) => self.index(&value, &self.eval(key)?, &key.span),
                Accessor::Splat(each, span) => self.remembered_splat(&value, each, span),
            };
            Ok(part?.marked(value.marks()))
        };
        let result: Evaluated = accessors.iter().try_fold(value, step);
        result.map_err(|failure| failure.of_type(Type::Dynamic))
    }

    /// `a[*].id` is often evaluated once for each instance of another block, with the same `a`.
    fn remembered_splat(&self, source: &Value, each: &[Accessor], span: &Span) -> Evaluated {
        let constants = each.iter().map(|accessor| match accessor {
            Accessor::Attr(name, _) => Some(Value::string(name.clone())),
            Accessor::Index(_) | Accessor::Splat(..) => None,
        });
        let inputs: Option<Vec<Value>> = std::iter::once(Some(source.clone()))
            .chain(constants)
            .collect();
        match inputs {
            Some(inputs) => memo::remember("[*]", &inputs, || self.splat(source, each, span)),
            None => self.splat(source, each, span),
        }
    }

    fn splat(&self, source: &Value, each: &[Accessor], span: &Span) -> Evaluated {
        let apply = |item: &Value| self.within(source).access(item.clone(), each);
        let apply_to_type = |ty: &Type| Ok(apply(&Value::unknown(ty.clone()))?.ty());
        let apply_to_all = |items: &[Value]| {
            let counted = self.count_iterations(items.len());
            counted.map_err(|failure| failure.or_at(span))?;
            items.iter().map(apply).collect::<Evaluated<Vec<_>>>()
        };
        Ok(match source.data() {
            Data::Null(ty) if is_sequence(ty) => {
                let detail = "A splat cannot be applied to a null list, set or tuple.";
                return Err(Failure::new("Splat of null value", detail, span));
            }
            Data::Null(_) => Value::tuple([]),
            Data::Tuple(items) => Value::tuple(apply_to_all(items)?),
            Data::List(items) | Data::Set(items) => {
                let results = apply_to_all(items)?;
                let element = match results.first() {
                    Some(first) => first.ty(),
                    None => apply_to_type(source.ty().element().unwrap_or(&Type::Dynamic))?,
                };
                if results.iter().all(|result| result.ty() == element) {
                    Value::list(element, results)
                } else {
                    Value::tuple(results)
                }
            }
            Data::Unknown(Type::List(element) | Type::Set(element), _) => {
                Value::unknown_not_null(Type::list(apply_to_type(element)?))
                    .bounded(source.length_bounds())
            }
            Data::Unknown(Type::Tuple(elements), _) => {
                let types: Evaluated<_> = elements.iter().map(apply_to_type).collect();
                Value::unknown_not_null(Type::Tuple(types?))
            }
            _ if is_never_null(source) => Value::tuple([apply(&source.unmarked())?]),
            // It gives one element or none.
            _ => apply(source).map(|_| Value::unknown(Type::Dynamic))?,
        })
    }

    fn attribute(&self, value: &Value, name: &str, span: &Span) -> Evaluated {
        let unsupported = |detail: String| {
            let error = Diagnostic::error("Unsupported attribute");
            error.detail(detail).at(span)
        };
        let missing = || unsupported(format!("This value has no attribute or key `{name}`."));
        let error = match value.data() {
            Data::Object(fields) | Data::Map(fields) => match field(fields, name) {
                Some(found) => return Ok(found.clone()),
                None if self.within(value).secrecy.is_empty()
                    && fields.len() <= MAX_SUGGESTION_CANDIDATES =>
                {
                    missing().suggest(name, fields.keys())
                }
                None => missing(),
            },
            Data::Unknown(Type::Object(attributes), _) => match attributes.get(name) {
                Some(ty) => return Ok(Value::unknown(ty.clone())),
                None => missing(),
            },
            Data::Unknown(Type::Map(element), _) => return Ok(Value::unknown((**element).clone())),
            Data::Unknown(Type::Dynamic, _) => return Ok(Value::unknown(Type::Dynamic)),
            Data::Null(_) => unsupported("This value is null, so it has no attributes.".into()),
            _ if is_sequence(&value.ty()) => {
                let help =
                    format!("Pick an element, as in `[0].{name}`, or all, as in `[*].{name}`.");
                unsupported(format!("A {} has no attributes.", value.ty())).help(help)
            }
            _ => unsupported(format!("A {} has no attributes.", value.ty())),
        };
        Err(error.into())
    }

    fn index(&self, collection: &Value, key: &Value, span: &Span) -> Evaluated {
        let invalid = |detail: &str| Failure::new(INVALID_INDEX, detail, span);
        let anything = || Value::unknown(Type::Dynamic);
        if collection.is_null() {
            return Err(invalid("This value is null, so it has no elements."));
        }
        if key.is_null() {
            return Err(invalid("The key is null."));
        }
        let ty = collection.ty();
        let element = match &ty {
            _ if ty == Type::Dynamic || key.ty() == Type::Dynamic => Some(anything()),
            Type::List(_) | Type::Tuple(_) => {
                let key = require(key, &Type::Number, INVALID_INDEX, span)?;
                let position = key.as_i64().and_then(|int| usize::try_from(int).ok());
                match (collection.data(), &ty) {
                    (Data::List(items) | Data::Tuple(items), _) if key.is_known() => {
                        position.and_then(|position| items.get(position).cloned())
                    }
                    (_, Type::Tuple(types)) if key.is_known() => position
                        .and_then(|position| types.get(position).cloned().map(Value::unknown)),
                    _ => Some(ty.element().cloned().map_or_else(anything, Value::unknown)),
                }
            }
            Type::Map(_) | Type::Object(_) => {
                let key = require(key, &Type::String, INVALID_INDEX, span)?;
                match (collection.as_fields(), key.as_str()) {
                    (Some(fields), Some(name)) => fields.get(name).cloned(),
                    _ => Some(ty.element().cloned().map_or_else(anything, Value::unknown)),
                }
            }
            Type::Set(_) => {
                let error = Diagnostic::error(INVALID_INDEX)
                    .detail("The elements of a set have no index or key.")
                    .help("Use a `for` expression, `one` or `tolist`.");
                return Err(error.at(span).into());
            }
            _ => return Err(invalid(&format!("A {ty} has no elements."))),
        };
        match element {
            // Terraform drops the key's marks here. Keeping them would show up as a change in its plans.
            Some(element) if matches!(ty, Type::Object(_)) => Ok(element),
            Some(element) => Ok(element.marked(key.marks())),
            None => {
                let key = key.clone().marked(self.secrecy);
                Err(invalid(&format!("This {ty} has no element {key:?}.")))
            }
        }
    }
}

/// Keys are strings, whose accents are composed. A name in the source may have them decomposed.
fn field<'a>(fields: &'a Fields, name: &str) -> Option<&'a Value> {
    let composed = || fields.get(Value::from(name).as_str()?);
    fields.get(name).or_else(composed)
}
