//! Conditionals.

use crate::diagnostic::Diagnostic;
use crate::syntax::Expr;
use crate::value::{Type, Value, convert, unify};

use super::expr::{Frame, is_never_null};
use super::failure::{Evaluated, Failure, catch};
use super::memo;

impl Frame<'_> {
    pub fn conditional(&self, condition: &Expr, then: &Expr, otherwise: &Expr) -> Evaluated {
        self.choose(condition, self.eval(then), self.eval(otherwise))
    }

    /// Both branches give the result their type and their marks, but only the chosen one its errors.
    pub fn choose(&self, condition: &Expr, then: Evaluated, otherwise: Evaluated) -> Evaluated {
        let condition = self.eval_as(condition, &Type::Bool, "Invalid condition")?;
        let (then, otherwise) = (catch(then)?, catch(otherwise)?);
        let stand_in = |branch: Evaluated| branch.unwrap_or_else(|f| Value::unknown(f.ty));
        let (first, second) = match condition.as_bool() {
            Some(true) => (then?, stand_in(otherwise)),
            Some(false) => (otherwise?, stand_in(then)),
            None => (stand_in(then), stand_in(otherwise)),
        };
        let result = if condition.is_known() {
            // Only the other branch's type matters, and it varies less than its value.
            let inputs = [first.clone(), Value::null(second.ty())];
            memo::remember("?:", &inputs, || {
                convert(&first, &result_type(&first, &second)?).map_err(inconsistent)
            })?
        } else {
            either(&first, &second)?
        };
        Ok(result.marked(condition.marks() | first.marks() | second.marks()))
    }
}

/// What is certain whichever of the two is chosen.
fn either(a: &Value, b: &Value) -> Evaluated {
    let ty = result_type(a, b)?;
    if a.is_null() && b.is_null() {
        return Ok(Value::null(ty));
    }
    if a.as_number().is_some() && a == b {
        return Ok(a.clone());
    }
    let bounds = match &ty {
        _ if a.ty() != b.ty() => None,
        Type::Number => (a.number_bounds().zip(b.number_bounds())).map(|(a, b)| a.or(b)),
        _ => Some(a.length_bounds().or(b.length_bounds())),
    };
    let result = if is_never_null(a) && is_never_null(b) {
        Value::unknown_not_null(ty)
    } else {
        Value::unknown(ty)
    };
    Ok(bounds.into_iter().fold(result, Value::bounded))
}

fn result_type(a: &Value, b: &Value) -> Evaluated<Type> {
    let bare_null = |value: &Value| value.is_null() && value.marks().is_empty();
    match [a.ty(), b.ty()] {
        [Type::Dynamic, ty] if bare_null(a) => Ok(ty),
        [ty, Type::Dynamic] if bare_null(b) => Ok(ty),
        [Type::Dynamic, _] | [_, Type::Dynamic] => Ok(Type::Dynamic),
        types => unify(&types).ok_or_else(|| {
            let [a, b] = types.map(|ty| ty.to_string());
            inconsistent(if a == b {
                format!("each is a {a}, but their parts have no common type")
            } else {
                format!("one is a {a} and the other a {b}")
            })
        }),
    }
}

fn inconsistent(reason: impl std::fmt::Display) -> Failure {
    Diagnostic::error("Inconsistent conditional result types")
        .detail(format!("The two results need one type: {reason}."))
        .help("Convert one of them, or use `null` for the result that has no value.")
        .into()
}
