//! Arithmetic, comparison and logic.

use std::cmp::Ordering;

use crate::diagnostic::Diagnostic;
use crate::syntax::{BinaryOp, Expr, UnaryOp};
use crate::value::{Data, Number, Type, Value};

use super::expr::{Frame, is_never_null, require};
use super::failure::{Evaluated, Failures, catch};

const INVALID_OPERAND: &str = "Invalid operand";

impl Frame<'_> {
    pub fn unary(&self, operator: UnaryOp, operand: &Expr) -> Evaluated {
        let ty = match operator {
            UnaryOp::Not => Type::Bool,
            UnaryOp::Negate => Type::Number,
        };
        let value = self.eval_as(operand, &ty, INVALID_OPERAND);
        let value = value.map_err(|failure| failure.of_type(ty.clone()))?;
        let result = match value.data() {
            Data::Bool(flag) => Value::from(!flag),
            Data::Number(number) => number.negate().into(),
            _ => Value::unknown_not_null(ty),
        };
        Ok(result.marked(value.marks()))
    }

    pub fn binary(&self, operator: BinaryOp, left: &Expr, right: &Expr) -> Evaluated {
        let compare = |holds: fn(Ordering) -> bool| {
            self.numeric(left, right, Type::Bool, |a, b| {
                Some(truth(order(a, b).map(holds)))
            })
        };
        let compute = |apply: fn(&Number, &Number) -> Option<Number>| {
            self.numeric(left, right, Type::Number, |a, b| {
                match (a.as_number(), b.as_number()) {
                    (Some(a), Some(b)) => apply(a, b).map(Value::from),
                    _ => Some(Value::unknown_not_null(Type::Number)),
                }
            })
        };
        match operator {
            BinaryOp::Or => self.logical(left, right, true),
            BinaryOp::And => self.logical(left, right, false),
            BinaryOp::Equal => self.equality(left, right, true),
            BinaryOp::NotEqual => self.equality(left, right, false),
            BinaryOp::Less => compare(Ordering::is_lt),
            BinaryOp::LessOrEqual => compare(Ordering::is_le),
            BinaryOp::Greater => compare(Ordering::is_gt),
            BinaryOp::GreaterOrEqual => compare(Ordering::is_ge),
            BinaryOp::Add => compute(Number::checked_add),
            BinaryOp::Subtract => compute(Number::checked_sub),
            BinaryOp::Multiply => compute(Number::checked_mul),
            BinaryOp::Divide => compute(Number::checked_div),
            BinaryOp::Remainder => compute(Number::checked_rem),
        }
    }

    fn numeric(
        &self,
        left: &Expr,
        right: &Expr,
        ty: Type,
        apply: impl FnOnce(&Value, &Value) -> Option<Value>,
    ) -> Evaluated {
        let mut failures = Failures::default();
        let [a, b] = [left, right]
            .map(|operand| failures.absorb(self.eval_as(operand, &Type::Number, INVALID_OPERAND)));
        failures.finish(|| ty.clone())?;
        let result = apply(&a, &b).ok_or_else(|| {
            Diagnostic::error("Operation failed")
                .detail("The result is undefined, or too large or too small to represent.")
        })?;
        Ok(result.marked(a.marks() | b.marks()))
    }

    fn equality(&self, left: &Expr, right: &Expr, wanted: bool) -> Evaluated {
        let mut failures = Failures::default();
        let [a, b] = [left, right].map(|operand| failures.absorb(self.eval(operand)));
        failures.finish(|| Type::Bool)?;
        let result = truth(equals(&a, &b).map(|equal| equal == wanted));
        Ok(result.marked(a.deep_marks() | b.deep_marks()))
    }

    /// An operand that equals `decisive` settles the result, and excuses an error in the other.
    fn logical(&self, left: &Expr, right: &Expr, decisive: bool) -> Evaluated {
        let operand = |expr: &Expr| -> Evaluated<Evaluated> {
            Ok(match catch(self.eval(expr))? {
                Ok(value) if !value.is_null() => {
                    Ok(require(&value, &Type::Bool, INVALID_OPERAND, &expr.span)?)
                }
                other => other,
            })
        };
        let (a, b) = (operand(left)?, operand(right)?);
        let values = || a.iter().chain(&b);
        let marks = values().fold(Default::default(), |marks, value| marks | value.marks());
        // Terraform lets a null stand for false, but only where false settles the result.
        let settles = |v: &Value| v.as_bool() == Some(decisive) || (v.is_null() && !decisive);
        if values().any(settles) {
            return Ok(Value::from(decisive).marked(marks));
        }
        let mut failures = Failures::default();
        // Once it is known, the left operand may still excuse the right.
        let undecided = a.as_ref().is_ok_and(|value| !value.is_known());
        let mut check = |result: Evaluated, expr: &Expr| {
            let checked = |value| require(&value, &Type::Bool, INVALID_OPERAND, &expr.span);
            failures.absorb(result.and_then(checked)).is_known()
        };
        let known = !undecided && check(a, left) & check(b, right);
        failures.finish(|| Type::Bool)?;
        Ok(truth(known.then_some(!decisive)).marked(marks))
    }
}

/// How two numbers compare. `None` if it depends on an unknown.
fn order(a: &Value, b: &Value) -> Option<Ordering> {
    let negative = |value: &Value| value.as_number().is_some_and(Number::is_negative);
    match (a.as_number(), b.as_number()) {
        (Some(a), Some(b)) => Some(a.cmp(b)),
        _ if negative(a) => b.number_bounds().map(|_| Ordering::Less),
        _ if negative(b) => a.number_bounds().map(|_| Ordering::Greater),
        _ => a.number_bounds()?.compare(b.number_bounds()?),
    }
}

/// A bool that may be unknown.
pub(super) fn truth(flag: Option<bool>) -> Value {
    flag.map_or_else(|| Value::unknown_not_null(Type::Bool), Value::from)
}

/// The language's `==`, which converts nothing. `None` if it depends on an unknown.
pub(super) fn equals(a: &Value, b: &Value) -> Option<bool> {
    match (a.data(), b.data()) {
        (Data::Null(_), Data::Null(_)) => Some(true),
        (Data::Null(_), _) => is_never_null(b).then_some(false),
        (_, Data::Null(_)) => is_never_null(a).then_some(false),
        (Data::Unknown(..), Data::Unknown(..)) => None,
        (Data::Unknown(ty, refinement), _) => {
            let prefix = refinement.prefix.as_deref().unwrap_or_default();
            let possible = b.as_str().is_none_or(|text| text.starts_with(prefix));
            let apart = order(a, b).or_else(|| a.length_bounds().compare(b.length_bounds()));
            (!possible || apart.is_some() || !may_match(ty, &b.ty())).then_some(false)
        }
        (_, Data::Unknown(..)) => equals(b, a),
        _ if a.is_wholly_known() && b.is_wholly_known() => Some(a == b && a.ty() == b.ty()),
        _ if !may_match(&a.ty(), &b.ty()) => Some(false),
        (Data::Set(_), _) => None,
        (Data::List(a), Data::List(b)) if a.len() != b.len() => Some(false),
        (Data::Map(a), Data::Map(b)) if !a.keys().eq(b.keys()) => Some(false),
        _ => {
            let mut pairs = a.children().zip(b.children()).map(|(a, b)| equals(a, b));
            pairs.find(|equal| *equal != Some(true)).flatten()
        }
    }
}

/// Whether the types can be the same once their dynamic parts are decided.
fn may_match(a: &Type, b: &Type) -> bool {
    match (a, b) {
        (Type::Dynamic, _) | (_, Type::Dynamic) => true,
        (Type::List(a), Type::List(b))
        | (Type::Set(a), Type::Set(b))
        | (Type::Map(a), Type::Map(b)) => may_match(a, b),
        (Type::Tuple(a), Type::Tuple(b)) => {
            a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| may_match(a, b))
        }
        (Type::Object(a), Type::Object(b)) => {
            a.keys().eq(b.keys()) && a.values().zip(b.values()).all(|(a, b)| may_match(a, b))
        }
        _ => a == b,
    }
}
