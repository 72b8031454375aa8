//! Evaluates what must be known before planning starts: module sources and backend arguments.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use super::{Inputs, Module, ModuleCall};
use crate::diagnostic::{Diagnostic, Diagnostics, Kind, Result, Span};
use crate::eval::{Environment, Evaluator, PathKind, Reference, Scope};
use crate::syntax::Expr;
use crate::value::{Name, Value};

/// How many locals of one module may wait on each other.
const MAX_CHAIN: usize = 64;

/// Evaluates variables and locals on demand, so that those no source needs may be anything.
pub(super) struct StaticScope<'a> {
    pub module: Arc<Module>,
    /// `None` for the root module.
    pub caller: Option<(Rc<Self>, Arc<ModuleCall>)>,
    inputs: &'a Inputs,
    workspace: &'a str,
    environment: Environment,
    variables: RefCell<HashMap<Name, Result<Value>>>,
    locals: RefCell<HashMap<Name, Result<Value>>>,
    pending: RefCell<Vec<Name>>,
}

impl<'a> StaticScope<'a> {
    pub fn root(module: Arc<Module>, inputs: &'a Inputs, workspace: &'a str) -> Self {
        Self {
            module,
            caller: None,
            inputs,
            workspace,
            environment: inputs.environment(),
            variables: RefCell::default(),
            locals: RefCell::default(),
            pending: RefCell::default(),
        }
    }

    pub fn child(self: &Rc<Self>, call: &Arc<ModuleCall>, module: Arc<Module>) -> Self {
        Self {
            caller: Some((self.clone(), call.clone())),
            ..Self::root(module, self.inputs, self.workspace)
        }
    }

    /// This module, and those that lead to it up to the root.
    pub fn lineage(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |scope| Some(&*scope.caller.as_ref()?.0))
    }

    /// A value that is wholly known.
    pub fn evaluate(&self, expr: &Expr) -> Result<Value> {
        let value = Evaluator::new(self).expr(expr)?;
        if value.is_wholly_known() {
            Ok(value)
        } else {
            Err(too_early(&expr.span).into())
        }
    }

    /// The errors for this module's `const` variables whose arguments are not known before planning.
    pub fn check_constants(&self) -> Diagnostics {
        let Some((parent, call)) = &self.caller else {
            return Diagnostics::default();
        };
        let constants = self
            .module
            .variables
            .values()
            .filter(|it| it.constant == Some(true));
        let errors = constants.filter_map(|variable| {
            let argument = call.arguments.get(&variable.name)?;
            // Any other error is for planning to report. `validate` has no values for the root's variables.
            let cause = parent
                .evaluate(argument)
                .err()?
                .into_iter()
                .find(|it| it.kind == Kind::NotStatic)?;
            let detail = format!(
                "It is needed for `{}`, which has `const = true` at {}.",
                variable.name, variable.span
            );
            Some(cause.detail(detail))
        });
        errors.collect()
    }

    fn variable(&self, name: &Name, span: &Span) -> Result<Value> {
        let declared = &self.module.variables;
        let variable = declared.get(name);
        let variable =
            variable.ok_or_else(|| undeclared("variable", name, span, declared.keys()))?;
        if variable.constant == Some(false) {
            let error =
                too_early(span).help(format!("Remove `const = false` at {}.", variable.span));
            return Err(error.into());
        }
        let Some((parent, call)) = &self.caller else {
            return variable.accept(self.inputs.value(variable)?);
        };
        let given = call.arguments.get(name).map(|expr| parent.evaluate(expr));
        let accepted = variable.accept(given.transpose()?);
        accepted.map_err(|errors| errors.or_at(&call.span))
    }

    fn local(&self, name: &Name, span: &Span) -> Result<Value> {
        let declared = &self.module.locals;
        let local = declared.get(name);
        let local = local.ok_or_else(|| undeclared("local value", name, span, declared.keys()))?;
        if self.pending.borrow().contains(name) {
            let error = Diagnostic::error(format!("`local.{name}` depends on itself"));
            return Err(error.at(span).help("Break the cycle.").into());
        }
        let waiting: usize = self.lineage().map(|it| it.pending.borrow().len()).sum();
        if waiting >= MAX_CHAIN {
            let error = Diagnostic::error("Too long a chain of local values")
                .detail(format!(
                    "The limit for a module source or a backend is {MAX_CHAIN}."
                ))
                .help("Compute the value in fewer steps.");
            return Err(error.at(span).into());
        }
        self.pending.borrow_mut().push(name.clone());
        let value = self.evaluate(&local.expr);
        self.pending.borrow_mut().pop();
        value
    }

    fn path(&self, kind: &PathKind, span: &Span) -> Result<Value> {
        let text = |path: &Path| Value::from(path.to_string_lossy().into_owned());
        match kind {
            PathKind::Module => Ok(text(&self.module.dir)),
            PathKind::Root => Ok(text(&self.lineage().last().unwrap_or(self).module.dir)),
            PathKind::Cwd => (self.environment.working_dir.absolute())
                .map(|dir| text(&dir))
                .map_err(|error| {
                    let unknown = Diagnostic::error("Cannot find the working directory");
                    unknown.detail(error).at(span).into()
                }),
        }
    }
}

impl Scope for StaticScope<'_> {
    fn lookup(&self, reference: &Reference, span: &Span) -> Result<Value> {
        match reference {
            Reference::Variable(name) => {
                cached(&self.variables, name, || self.variable(name, span))
            }
            Reference::Local(name) => cached(&self.locals, name, || self.local(name, span)),
            Reference::Path(kind) => self.path(kind, span),
            Reference::Workspace => Ok(self.workspace.into()),
            _ => Err(too_early(span).into()),
        }
    }

    fn environment(&self) -> &Environment {
        &self.environment
    }
}

fn cached(
    cache: &RefCell<HashMap<Name, Result<Value>>>,
    name: &Name,
    compute: impl FnOnce() -> Result<Value>,
) -> Result<Value> {
    if let Some(known) = cache.borrow().get(name) {
        return known.clone();
    }
    // One error is enough, and all of them would double with each local that uses another twice.
    let value = compute().map_err(|errors| errors.into_iter().take(1).collect());
    cache.borrow_mut().insert(name.clone(), value.clone());
    value
}

fn too_early(span: &Span) -> Diagnostic {
    Diagnostic {
        kind: Kind::NotStatic,
        ..Diagnostic::error("This is not known early enough")
    }
    .detail("A module's source or version, or a backend's argument, depends on it.")
    .help("Use only constants, variables, local values, `path.*` and `terraform.workspace`.")
    .at(span)
}

fn undeclared<'a>(
    what: &str,
    name: &str,
    span: &Span,
    known: impl Iterator<Item = &'a Name>,
) -> Diagnostic {
    let error = Diagnostic::error(format!("There is no {what} named `{name}`"));
    let error = error.at(span).help("Declare it in this module.");
    error.suggest(name, known)
}
