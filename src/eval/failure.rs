//! Why an expression has no value.

use crate::diagnostic::{Diagnostic, Diagnostics, Span};
use crate::value::{Type, Value};

/// More errors from one expression would only bury the first.
const MAX_ERRORS: usize = 10;

pub(super) type Evaluated<T = Value> = Result<T, Failure>;

#[derive(Debug)]
pub(super) struct Failure {
    pub errors: Diagnostics,
    /// What is known of the value regardless. A failing branch that a conditional does not take
    /// still has a say in the result's type.
    pub ty: Type,
    /// A bad reference or an exceeded limit, which neither `try` nor an untaken branch may hide.
    pub fatal: bool,
}

impl Failure {
    pub fn new(summary: &str, detail: impl ToString, span: &Span) -> Self {
        Diagnostic::error(summary).detail(detail).at(span).into()
    }

    pub fn fatal(errors: impl Into<Diagnostics>) -> Self {
        let (errors, ty, fatal) = (errors.into(), Type::Dynamic, true);
        Self { errors, ty, fatal }
    }

    pub fn of_type(self, ty: Type) -> Self {
        Self { ty, ..self }
    }

    pub fn or_at(mut self, span: &Span) -> Self {
        self.errors = self.errors.or_at(span);
        self
    }

    pub fn and(mut self, other: Self) -> Self {
        let room = MAX_ERRORS.saturating_sub(self.errors.len());
        self.errors.extend(other.errors.into_iter().take(room));
        self.fatal |= other.fatal;
        self.of_type(Type::Dynamic)
    }
}

impl From<Diagnostics> for Failure {
    fn from(errors: Diagnostics) -> Self {
        let (ty, fatal) = (Type::Dynamic, false);
        Self { errors, ty, fatal }
    }
}

impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Self {
        Diagnostics::from(error).into()
    }
}

impl From<Failure> for Diagnostics {
    fn from(failure: Failure) -> Self {
        failure.errors
    }
}

/// Parts a failure that the caller may overlook from one that it must pass on.
pub(super) fn catch<T>(result: Evaluated<T>) -> Evaluated<Evaluated<T>> {
    match result {
        Err(failure) if failure.fatal => Err(failure.of_type(Type::Dynamic)),
        other => Ok(other),
    }
}

/// Gathers the failures of sibling expressions, so that all are reported.
#[derive(Default)]
pub(super) struct Failures(Option<Failure>);

impl Failures {
    pub fn push(&mut self, failure: Failure) {
        self.0 = Some(match self.0.take() {
            Some(earlier) => earlier.and(failure),
            None => failure,
        });
    }

    /// The value, or an unknown that stands in for it.
    pub fn absorb(&mut self, result: Evaluated) -> Value {
        result.unwrap_or_else(|failure| {
            let stand_in = Value::unknown(failure.ty.clone());
            self.push(failure);
            stand_in
        })
    }

    /// Fails if any sibling did. `ty` is the type of the whole.
    pub fn finish(self, ty: impl FnOnce() -> Type) -> Evaluated<()> {
        self.0.map_or(Ok(()), |failure| Err(failure.of_type(ty())))
    }
}
