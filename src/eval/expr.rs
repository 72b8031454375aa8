//! Evaluates one expression.

use std::cell::Cell;

use crate::diagnostic::Span;
use crate::syntax::{Accessor, Expr, ExprKind};
use crate::value::{ConvertError, Data, Fields, Marks, Name, Type, Value, convert};

use super::failure::{Evaluated, Failure, Failures};
use super::{Scope, functions, limits, reference};

/// Everything that a name can mean at one place in an expression.
#[derive(Clone, Copy)]
pub(super) struct Frame<'a> {
    pub scope: &'a dyn Scope,
    given: &'a [(Name, Value)],
    outer: Option<&'a Frame<'a>>,
    iterations: &'a Cell<usize>,
    /// How many expressions enclose this place, through any template functions.
    depth: usize,
    /// The marks of the collections being iterated over. Their elements are bound without them, as
    /// in Terraform, so no message may quote any value while there are some.
    pub secrecy: Marks,
}

impl<'a> Frame<'a> {
    pub fn new(
        scope: &'a dyn Scope,
        given: &'a [(Name, Value)],
        iterations: &'a Cell<usize>,
    ) -> Self {
        Self {
            scope,
            given,
            outer: None,
            iterations,
            depth: 0,
            secrecy: Marks::NONE,
        }
    }

    pub fn bind<'b>(&'b self, given: &'b [(Name, Value)]) -> Frame<'b> {
        let outer = Some(self);
        Frame {
            given,
            outer,
            ..*self
        }
    }

    pub fn within(&self, source: &Value) -> Self {
        let secrecy = self.secrecy | source.marks();
        Self { secrecy, ..*self }
    }

    /// A template sees only the variables that are passed to it.
    pub fn enter_template<'b>(&'b self, variables: &'b [(Name, Value)]) -> Evaluated<Frame<'b>> {
        limits::TEMPLATE_DEPTH.check(self.depth).inspect_err(|_| {
            // Otherwise a template that includes itself twice would try every branch.
            self.iterations.set(limits::ITERATIONS.max);
        })?;
        self.count_iterations(limits::ITERATIONS_PER_TEMPLATE)?;
        Ok(Frame {
            given: variables,
            outer: None,
            ..*self
        })
    }

    /// The path is left out where its keys may be secret.
    pub fn describe(&self, error: ConvertError) -> String {
        if self.secrecy.is_empty() {
            error.to_string()
        } else {
            error.message
        }
    }

    pub fn count_iterations(&self, count: usize) -> Evaluated<()> {
        self.iterations.set(self.iterations.get() + count);
        limits::ITERATIONS.check(self.iterations.get())
    }

    pub fn eval(&self, expr: &Expr) -> Evaluated {
        let depth = self.depth + 1;
        Self { depth, ..*self }.eval_here(expr)
    }

    fn eval_here(&self, expr: &Expr) -> Evaluated {
        let span = &expr.span;
        let value = match &*expr.kind {
            ExprKind::Literal(value) => return Ok(value.clone()),
            ExprKind::Parens(inner) => return self.eval(inner),
            ExprKind::Variable(name) => return self.variable(name, &[], span),
            ExprKind::Traverse(source, accessors) => match &*source.kind {
                ExprKind::Variable(name) => return self.variable(name, accessors, &source.span),
                _ => self
                    .eval(source)
                    .map_err(|failure| failure.of_type(Type::Dynamic))
                    .and_then(|value| self.access(value, accessors)),
            },
            ExprKind::Template(parts) => self.template(parts),
            ExprKind::Tuple(elements) => self.tuple(elements),
            ExprKind::Object(pairs) => self.object(pairs),
            ExprKind::Call(call) => functions::call(*self, call),
            ExprKind::Unary(operator, operand) => self.unary(*operator, operand),
            ExprKind::Binary(operator, left, right) => self.binary(*operator, left, right),
            ExprKind::Conditional {
                condition,
                then,
                otherwise,
            } => self.conditional(condition, then, otherwise),
            ExprKind::For(each) => self.comprehension(each),
        };
        let checked = value.and_then(|value| limits::check_value(&value).map(|()| value));
        checked.map_err(|failure| failure.or_at(span))
    }

    /// The value converted to `ty`. It is not null, but may be unknown.
    pub fn eval_as(&self, expr: &Expr, ty: &Type, summary: &str) -> Evaluated {
        let value = (self.eval(expr)).map_err(|failure| failure.of_type(Type::Dynamic))?;
        require(&value, ty, summary, &expr.span)
    }

    fn bound(&self, name: &str) -> Option<&Value> {
        match self.given.iter().rfind(|(bound, _)| **bound == *name) {
            Some((_, value)) => Some(value),
            None => self.outer?.bound(name),
        }
    }

    fn variable(&self, name: &Name, accessors: &[Accessor], span: &Span) -> Evaluated {
        if let Some(value) = self.bound(name) {
            return self.access(value.clone(), accessors);
        }
        let (reference, span, rest) =
            reference::parse(name, accessors, span).map_err(Failure::fatal)?;
        let value = self.scope.lookup(&reference, &span);
        self.access(value.map_err(|e| Failure::fatal(e.or_at(&span)))?, rest)
    }

    fn tuple(&self, elements: &[Expr]) -> Evaluated {
        let mut failures = Failures::default();
        let tuple = Value::tuple(elements.iter().map(|e| failures.absorb(self.eval(e))));
        failures.finish(|| tuple.ty())?;
        Ok(tuple)
    }

    fn object(&self, pairs: &[(Expr, Expr)]) -> Evaluated {
        let mut failures = Failures::default();
        let (mut fields, mut marks, mut keys_known) = (Fields::new(), Marks::NONE, true);
        for (key, value) in pairs {
            let key = failures.absorb(self.eval_as(key, &Type::String, "Invalid object key"));
            let value = failures.absorb(self.eval(value));
            marks |= key.marks();
            match key.data() {
                Data::String(name) => drop(fields.insert(name.clone(), value)),
                _ => keys_known = false,
            }
        }
        let object = if keys_known {
            Value::object(fields)
        } else {
            Value::unknown(Type::Dynamic)
        };
        failures.finish(|| object.ty())?;
        Ok(object.marked(marks))
    }
}

/// Converts to `ty`, and refuses null.
pub(super) fn require(value: &Value, ty: &Type, summary: &str, span: &Span) -> Evaluated {
    if value.is_null() {
        let detail = format!("A {ty} is required, but the value is null.");
        return Err(Failure::new(summary, detail, span));
    }
    let unsuitable = |error| Failure::new(summary, format!("Unsuitable value: {error}."), span);
    convert(value, ty).map_err(unsuitable)
}

/// False for an unknown that may yet turn out null.
pub(super) fn is_never_null(value: &Value) -> bool {
    match value.data() {
        Data::Null(_) => false,
        Data::Unknown(_, refinement) => refinement.not_null,
        _ => true,
    }
}

pub(super) fn is_sequence(ty: &Type) -> bool {
    matches!(ty, Type::List(_) | Type::Set(_) | Type::Tuple(_))
}

pub(super) fn is_mapping(ty: &Type) -> bool {
    matches!(ty, Type::Map(_) | Type::Object(_))
}

pub(super) fn number_from(count: usize) -> Value {
    i64::try_from(count).unwrap_or(i64::MAX).into()
}
