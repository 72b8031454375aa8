//! Type constraints, such as `list(object({ port = optional(number, 80) }))`.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::schema::{NestedBlock, Nesting};
use crate::syntax::{Call, Expr, ExprKind};
use crate::value::{ConvertError, Data, Fields, Name, Refinement, Type, Value, convert};

use super::expr::is_never_null;
use super::reference::literal_text;

/// A type in which attributes may be optional. The default accepts anything.
#[derive(Clone, Debug)]
pub struct TypeConstraint {
    ty: Type,
    /// Present only if some attribute, at any depth, is optional.
    parts: Option<Arc<Parts>>,
}

#[derive(Debug)]
enum Parts {
    Elements(TypeConstraint),
    Tuple(Vec<TypeConstraint>),
    Object(BTreeMap<Name, Member>),
}

#[derive(Debug)]
struct Member {
    constraint: TypeConstraint,
    /// Null for an optional attribute that has no default; `None` for a required one.
    default: Option<Value>,
}

impl Default for TypeConstraint {
    fn default() -> Self {
        Type::Dynamic.into()
    }
}

impl From<Type> for TypeConstraint {
    fn from(ty: Type) -> Self {
        Self { ty, parts: None }
    }
}

impl TypeConstraint {
    /// A bare `list` or `map` takes any elements.
    pub fn parse(expr: &Expr) -> Result<Self> {
        match &*expr.kind {
            ExprKind::Variable(name) if **name == *"list" => Ok(Type::list(Type::Dynamic).into()),
            ExprKind::Variable(name) if **name == *"map" => Ok(Type::map(Type::Dynamic).into()),
            _ => parse(expr),
        }
    }

    pub fn ty(&self) -> &Type {
        &self.ty
    }

    /// Converts a value, filling in the optional attributes that are absent or null.
    pub fn convert(&self, value: &Value) -> std::result::Result<Value, ConvertError> {
        convert(&self.fill(value), &self.ty)
    }

    /// In a nested attribute, whatever is not required may be left out.
    pub(super) fn of_nested(nested: &NestedBlock) -> Self {
        let members = nested.block.attributes.iter().map(|(name, attribute)| {
            let own = || attribute.ty.clone().into();
            let member = Member {
                constraint: attribute.nested.as_ref().map_or_else(own, Self::of_nested),
                default: (!attribute.required).then(|| Value::null(attribute.ty.clone())),
            };
            (name.clone(), member)
        });
        let object = Self::object(members.collect());
        match nested.nesting {
            Nesting::Single | Nesting::Group => object,
            Nesting::List => object.collected(Type::list),
            Nesting::Set => object.collected(Type::set),
            Nesting::Map => object.collected(Type::map),
        }
    }

    fn new(ty: Type, has_optional: bool, parts: Parts) -> Self {
        let parts = has_optional.then(|| Arc::new(parts));
        Self { ty, parts }
    }

    fn collected(self, of: fn(Type) -> Type) -> Self {
        let (ty, has_optional) = (of(self.ty.clone()), self.parts.is_some());
        Self::new(ty, has_optional, Parts::Elements(self))
    }

    fn tuple(elements: Vec<Self>) -> Self {
        let ty = Type::tuple(elements.iter().map(|element| element.ty.clone()));
        let has_optional = elements.iter().any(|element| element.parts.is_some());
        Self::new(ty, has_optional, Parts::Tuple(elements))
    }

    fn object(members: BTreeMap<Name, Member>) -> Self {
        let types = members.iter();
        let ty = Type::object(types.map(|(name, m)| (name.clone(), m.constraint.ty.clone())));
        let optional = |m: &Member| m.default.is_some() || m.constraint.parts.is_some();
        Self::new(ty, members.values().any(optional), Parts::Object(members))
    }

    /// Gives tuples and objects, whose parts may differ in type until they are converted.
    fn fill(&self, value: &Value) -> Value {
        let Some(parts) = &self.parts else {
            return value.clone();
        };
        let filled = match (&**parts, value.data()) {
            (_, Data::Null(ty)) => Value::null(self.fill_type(ty)),
            (_, Data::Unknown(ty, known)) => {
                Data::Unknown(self.fill_type(ty), known.clone()).into()
            }
            (Parts::Elements(_), Data::Set(_))
                if !value.is_wholly_known() && matches!(self.ty, Type::List(_)) =>
            {
                Value::unknown(self.fill_type(&value.ty()))
            }
            (Parts::Elements(element), Data::Map(fields) | Data::Object(fields)) => {
                Value::object(fields.iter().map(|(k, v)| (k.clone(), element.fill(v))))
            }
            (Parts::Elements(element), Data::List(all) | Data::Set(all) | Data::Tuple(all)) => {
                Value::tuple(all.iter().map(|item| element.fill(item)))
            }
            (Parts::Tuple(elements), Data::Tuple(items)) if elements.len() == items.len() => {
                Value::tuple(elements.iter().zip(items.iter()).map(|(c, v)| c.fill(v)))
            }
            (Parts::Object(members), Data::Map(fields) | Data::Object(fields)) => {
                Value::object(members.iter().filter_map(|(name, m)| m.fill(name, fields)))
            }
            _ => return value.clone(),
        };
        filled.marked(value.marks())
    }

    fn fill_type(&self, ty: &Type) -> Type {
        let unknown = |ty: &Type| Value::unknown(ty.clone());
        match (self.parts.as_deref(), ty) {
            (Some(Parts::Elements(element)), Type::List(ty)) => Type::list(element.fill_type(ty)),
            (Some(Parts::Elements(element)), Type::Set(ty)) => Type::set(element.fill_type(ty)),
            (Some(Parts::Elements(element)), Type::Map(ty)) => Type::map(element.fill_type(ty)),
            (Some(Parts::Object(_)), Type::Map(_)) => self.ty.clone(),
            (_, Type::Tuple(types)) => self.fill(&Value::tuple(types.iter().map(unknown))).ty(),
            (_, Type::Object(types)) => {
                let attributes = types.iter().map(|(name, ty)| (name.clone(), unknown(ty)));
                self.fill(&Value::object(attributes)).ty()
            }
            _ => ty.clone(),
        }
    }
}

impl Member {
    fn fill(&self, name: &Name, fields: &Fields) -> Option<(Name, Value)> {
        let Some(given) = fields.get(name) else {
            return Some((name.clone(), self.default.clone()?));
        };
        let default = self.default.as_ref().filter(|d| is_never_null(d));
        let filled = self.constraint.fill(given);
        let value = match (filled.data(), default) {
            (Data::Null(_), Some(default)) => default.clone(),
            (Data::Unknown(ty, known), Some(_)) if *ty != Type::Dynamic => {
                // The default may stand in for it, and need not keep to its bounds.
                let refined =
                    Data::Unknown(ty.clone(), Refinement::starting_with(known.prefix.clone()));
                Value::from(refined).marked(given.marks())
            }
            _ => filled,
        };
        Some((name.clone(), value))
    }
}

fn invalid<T>(expr: &Expr, help: &str) -> Result<T> {
    let error = Diagnostic::error("Invalid type constraint").help(help);
    Err(error.at(&expr.span).into())
}

const KINDS: &str = "Write `string`, `number`, `bool`, `any`, `list(…)`, `set(…)`, `map(…)`, \
                     `tuple([…])` or `object({…})`, without quotes.";

fn parse(expr: &Expr) -> Result<TypeConstraint> {
    match &*expr.kind {
        ExprKind::Variable(name) => Ok(TypeConstraint::from(match &**name {
            "string" => Type::String,
            "number" => Type::Number,
            "bool" => Type::Bool,
            "any" => Type::Dynamic,
            _ => return invalid(expr, KINDS),
        })),
        ExprKind::Parens(inner) => parse(inner),
        ExprKind::Call(call) => match (&*call.name, call.arguments.as_slice()) {
            ("list", [element]) => Ok(parse(element)?.collected(Type::list)),
            ("set", [element]) => Ok(parse(element)?.collected(Type::set)),
            ("map", [element]) => Ok(parse(element)?.collected(Type::map)),
            ("tuple", [elements]) => parse_tuple(elements),
            ("object", [attributes]) => parse_object(attributes),
            ("optional", _) => invalid(expr, "Only an object's attributes can be `optional`."),
            _ => invalid(expr, KINDS),
        },
        _ => invalid(expr, KINDS),
    }
}

fn parse_tuple(expr: &Expr) -> Result<TypeConstraint> {
    let ExprKind::Tuple(elements) = &*expr.kind else {
        return invalid(expr, "List the types, as in `tuple([string, number])`.");
    };
    let elements = elements.iter().map(parse).collect::<Result<_>>()?;
    Ok(TypeConstraint::tuple(elements))
}

fn parse_object(expr: &Expr) -> Result<TypeConstraint> {
    let ExprKind::Object(pairs) = &*expr.kind else {
        return invalid(
            expr,
            "Name the attributes, as in `object({ id = string })`.",
        );
    };
    let (mut members, mut errors) = (BTreeMap::new(), Diagnostics::default());
    for (key, value) in pairs {
        let Some(name) = literal_text(&key.kind) else {
            return invalid(key, "An attribute's name must be a plain word.");
        };
        let member = errors.absorb(parse_member(value));
        if member.is_some_and(|member| members.insert(name.into(), member).is_some()) {
            return invalid(key, "Name each attribute only once.");
        }
    }
    errors.or(TypeConstraint::object(members))
}

fn parse_member(expr: &Expr) -> Result<Member> {
    let (constraint, default) = match &*expr.kind {
        ExprKind::Call(Call {
            name, arguments, ..
        }) if **name == *"optional" => match arguments.as_slice() {
            [ty] => parse(ty).map(|c| (c.clone(), Some(Value::null(c.ty))))?,
            [ty, default] => {
                let constraint = parse(ty)?;
                let value = constraint.convert(&super::constant(default)?);
                let value = value.map_err(|error| {
                    Diagnostic::error("Invalid default for an optional attribute")
                        .detail(format!("It does not fit the attribute's type: {error}."))
                        .at(&default.span)
                })?;
                (constraint, Some(value))
            }
            _ => return invalid(expr, "Write `optional(TYPE)` or `optional(TYPE, DEFAULT)`."),
        },
        _ => (parse(expr)?, None),
    };
    Ok(Member {
        constraint,
        default,
    })
}
