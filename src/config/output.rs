//! Output values.

use super::Condition;
use super::variable::conform;
use crate::diagnostic::{Result, Span};
use crate::eval::{Evaluator, TypeConstraint};
use crate::syntax::Expr;
use crate::value::{Name, Value};

#[derive(Clone, Debug)]
pub struct Output {
    pub name: Name,
    pub expr: Expr,
    /// `None` if the block declares no type.
    pub constraint: Option<TypeConstraint>,
    pub sensitive: bool,
    pub ephemeral: bool,
    pub description: Option<String>,
    /// The author's advice to those who still use it.
    pub deprecated: Option<String>,
    pub depends_on: Vec<Expr>,
    pub preconditions: Vec<Condition>,
    pub span: Span,
}

impl Output {
    /// Of the declared type, but without the declared marks.
    pub fn value(&self, evaluator: &Evaluator) -> Result<Value> {
        let value = evaluator.expr(&self.expr)?;
        let Some(constraint) = &self.constraint else {
            return Ok(value);
        };
        conform(&value, constraint, "output", &self.name, &self.span)
            .map_err(|errors| errors.or_at(&self.expr.span))
    }
}
