//! Gives expressions and blocks their values, as OpenTofu does.
//!
//! No message made here quotes a marked value.

mod access;
mod blocks;
mod body;
mod choice;
mod constraint;
mod expr;
mod failure;
mod functions;
mod iteration;
mod limits;
mod locate;
mod memo;
mod operators;
mod reference;
mod repetition;
mod replay;
mod template;
mod uses;

#[cfg(test)]
mod recorded;
#[cfg(test)]
mod tests;

use std::cell::Cell;
use std::path::PathBuf;

use crate::diagnostic::{Diagnostic, Result, Span};
use crate::platform::WorkingDir;
use crate::schema;
use crate::syntax::{Body, Expr};
use crate::value::{Name, Value};

use body::Required;
use expr::Frame;

pub use blocks::{DynamicBlock, block_kind};
pub use constraint::TypeConstraint;
pub use functions::go_duration;
pub use limits::check_written;
pub use locate::locate;
pub use reference::{PathKind, Reference};
pub use replay::Replay;
pub use uses::{Traversal, Uses, body_references, references};

/// What expressions can see beyond themselves.
pub trait Scope {
    /// The whole variable, resource or module call. `try` does not catch an error from here.
    fn lookup(&self, reference: &Reference, span: &Span) -> Result<Value>;

    fn environment(&self) -> &Environment;

    /// Calls a function that is not built in. `None` if there is no such function.
    fn call(&self, _name: &str, _arguments: &[Value]) -> Option<Result<Value>> {
        None
    }

    /// Where impure functions keep their results, if the evaluation may be repeated.
    fn replay(&self) -> Option<&Replay> {
        None
    }
}

/// What functions may know about the run.
#[derive(Clone, Debug, Default)]
pub struct Environment {
    pub working_dir: WorkingDir,
    pub home: Option<PathBuf>,
    pub phase: Phase,
    /// In RFC 3339 form. Without it, `plantimestamp` is unknown.
    pub plan_time: Option<String>,
}

/// Functions that give a new result on every call are unknown until `Apply`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    Validate,
    #[default]
    Plan,
    Apply,
}

/// The scope of expressions that may refer to nothing.
pub struct Constant;

impl Scope for Constant {
    fn lookup(&self, _: &Reference, span: &Span) -> Result<Value> {
        let error = Diagnostic::error("A reference is not allowed here");
        Err(error.help("Write the value itself.").at(span).into())
    }

    fn environment(&self) -> &Environment {
        static NONE: Environment = Environment {
            working_dir: WorkingDir::OF_PROCESS,
            home: None,
            phase: Phase::Plan,
            plan_time: None,
        };
        &NONE
    }
}

/// A scope, and the names that are bound on top of it.
#[derive(Clone)]
pub struct Evaluator<'a> {
    scope: &'a dyn Scope,
    given: Vec<(Name, Value)>,
}

impl<'a> Evaluator<'a> {
    pub fn new(scope: &'a dyn Scope) -> Self {
        let given = Vec::new();
        Self { scope, given }
    }

    /// Binds a name such as `each` or `self`, hiding any earlier meaning.
    pub fn with(mut self, name: impl Into<Name>, value: Value) -> Self {
        self.given.push((name.into(), value));
        self
    }

    pub fn expr(&self, expr: &Expr) -> Result<Value> {
        self.run(|frame| Ok(frame.eval(expr)?))
    }

    /// The object that a body describes, of the schema's type.
    pub fn body(&self, body: &Body, schema: &schema::Block) -> Result<Value> {
        self.block(body, schema, Required::Checked)
    }

    /// As [`Self::body`], but a provider may find its required arguments in the environment.
    pub fn provider_body(&self, body: &Body, schema: &schema::Block) -> Result<Value> {
        self.block(body, schema, Required::Unchecked)
    }

    fn block(&self, body: &Body, schema: &schema::Block, required: Required) -> Result<Value> {
        let value = self.run(|frame| body::decode(frame, body, schema, required))?;
        check_written(&value, body.span()).map(|()| value)
    }

    fn run<T>(&self, job: impl FnOnce(Frame) -> T) -> T {
        job(Frame::new(self.scope, &self.given, &Cell::new(0)))
    }
}

/// The value of an expression that may neither refer to anything nor call a function.
pub fn constant(expr: &Expr) -> Result<Value> {
    if let Some(call) = Uses::of(expr).calls.first() {
        let error = Diagnostic::error("A function call is not allowed here");
        return Err(error.help("Write the value itself.").at(call).into());
    }
    Evaluator::new(&Constant).expr(expr)
}

/// Calls a built-in function. Its errors have no span.
pub fn call_function(name: &str, arguments: &[Value]) -> Result<Value> {
    Evaluator::new(&Constant).run(|frame| Ok(functions::call_named(frame, name, arguments)?))
}
