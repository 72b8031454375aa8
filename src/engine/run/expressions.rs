//! Evaluates expressions against the values that a walk has produced so far.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::Purpose;
use super::values::Values;
use crate::address::{ModuleInstance, ModulePath};
use crate::config::Module;
use crate::diagnostic::{Diagnostic, Diagnostics, Result, Span};
use crate::engine::graph::{output_named, referent};
use crate::engine::{Engine, lookup};
use crate::eval::{Environment, Evaluator, PathKind, Phase, Reference, Replay, Scope};
use crate::syntax::Expr;
use crate::value::{Marks, Name, Type, Value};

/// How often one expression is evaluated while it waits for providers' functions. Each round
/// settles one more level of nested calls, so only arguments that keep changing reach this.
const MAX_ROUNDS: usize = 1000;

/// Where an expression is evaluated: in which module instance, and with which `count`, `each` and
/// `self`.
#[derive(Clone, Default)]
pub struct EvalContext {
    pub module: ModuleInstance,
    bindings: Vec<(&'static str, Value)>,
}

impl EvalContext {
    pub fn new(module: &ModuleInstance) -> Self {
        Self {
            module: module.clone(),
            bindings: Vec::new(),
        }
    }

    pub fn with(&self, name: &'static str, value: Value) -> Self {
        let mut context = self.clone();
        context.bindings.push((name, value));
        context
    }

    pub fn with_each(&self, key: Value, value: Value) -> Self {
        self.with("each", Value::object([("key", key), ("value", value)]))
    }

    pub fn with_count(&self, index: Value) -> Self {
        self.with("count", Value::object([("index", index)]))
    }
}

/// The module, which gives the provider's name its meaning; the function; its arguments.
type FunctionCall = (ModulePath, String, Vec<Value>);

pub struct Expressions<'a> {
    engine: &'a Engine,
    pub purpose: Purpose,
    pub environment: Environment,
    pub values: Rc<Values>,
    /// The results of providers' functions, which are pure.
    calls: RefCell<HashMap<FunctionCall, Result<Value>>>,
}

impl<'a> Expressions<'a> {
    pub fn new(
        engine: &'a Engine,
        purpose: Purpose,
        environment: Environment,
        values: Rc<Values>,
    ) -> Self {
        Self {
            engine,
            purpose,
            environment,
            values,
            calls: RefCell::default(),
        }
    }

    fn module(&self, path: &ModulePath) -> Result<&'a Module> {
        lookup::module(&self.engine.config, path)
    }

    pub async fn value(&self, context: &EvalContext, expr: &Expr) -> Result<Value> {
        self.evaluate(context, &|e| e.expr(expr)).await
    }

    /// Evaluates at once, so a call to a provider's function is unknown unless it has been made before.
    pub fn value_now(
        &self,
        module: &ModuleInstance,
        bindings: &[(Name, Value)],
        expr: &Expr,
    ) -> Result<Value> {
        let scope = ContextScope {
            expressions: self,
            module,
            missing: RefCell::default(),
            replay: &Replay::default(),
        };
        let bindings = bindings.iter().cloned();
        bindings
            .fold(Evaluator::new(&scope), |e, (name, value)| {
                e.with(name, value)
            })
            .expr(expr)
    }

    /// Evaluation is synchronous and providers are not. So a call to a provider's function that
    /// has no result yet is unknown at first, and the evaluation is repeated once it has one.
    /// Impure functions repeat their results, or a call that uses one would be new every time.
    pub async fn evaluate<T>(
        &self,
        context: &EvalContext,
        evaluation: &dyn Fn(&Evaluator) -> Result<T>,
    ) -> Result<T> {
        let mut replay = Replay::default();
        for _ in 0..MAX_ROUNDS {
            replay.rewind();
            let scope = ContextScope {
                expressions: self,
                module: &context.module,
                missing: RefCell::default(),
                replay: &replay,
            };
            let bindings = context.bindings.iter().cloned();
            let result = evaluation(&bindings.fold(Evaluator::new(&scope), |e, (name, value)| {
                e.with(name, value)
            }));
            let missing = scope.missing.into_inner();
            if missing.is_empty() {
                return result;
            }
            for call in missing {
                let result = Box::pin(self.call_provider_function(&call)).await;
                let result = result.map(|value| value.unmarked_deep());
                self.calls.borrow_mut().insert(call, result);
            }
        }
        let error = Diagnostic::error("The arguments of a provider's function keep changing").help(
            "Give it values that stay the same while it runs, or compute them in a local value.",
        );
        Err(error.into())
    }

    async fn call_provider_function(
        &self,
        (module, name, arguments): &FunctionCall,
    ) -> Result<Value> {
        let mut parts = name.split("::").skip(1);
        let (local, function) = (parts.next().unwrap_or_default(), parts.last());
        let provider = self.module(module)?.provider_named(local);
        let (_, plugin) = self.engine.providers.plugin(&provider)?;
        plugin
            .call_function(function.unwrap_or_default(), arguments)
            .await
    }
}

struct ContextScope<'a> {
    expressions: &'a Expressions<'a>,
    module: &'a ModuleInstance,
    missing: RefCell<HashSet<FunctionCall>>,
    replay: &'a Replay,
}

impl ContextScope<'_> {
    fn why_missing(&self, reference: &Reference, span: &Span) -> Diagnostics {
        let mut errors = Diagnostics::default();
        match referent(
            &self.expressions.engine.config,
            &self.module.path(),
            reference.clone(),
        ) {
            Err(undeclared) => undeclared.report(span, &mut errors),
            Ok(_) => errors.push(
                Diagnostic::error("This value was needed before it was evaluated")
                    .help("This is a bug in reconcile. Please report it.")
                    .at(span),
            ),
        }
        errors
    }

    fn module_call(&self, name: &Name, accessors: &[Option<Name>; 2]) -> Option<Value> {
        let path = self.module.path();
        let call = self.expressions.module(&path).ok()?.calls.get(name)?;
        let called = self.expressions.module(&path.child(name)).ok()?;
        let output = output_named(call, accessors).filter(|it| called.outputs.contains_key(*it));
        let values = &self.expressions.values;
        values.module_call(self.module, call, called, output)
    }
}

impl Scope for ContextScope<'_> {
    /// The graph orders every value before the expressions that use it. If one is missing all the
    /// same, taking it for unknown could plan a change or a replacement that nothing calls for.
    fn lookup(&self, reference: &Reference, span: &Span) -> Result<Value> {
        let settings = &self.expressions.engine.settings;
        let values = &self.expressions.values;
        let path = |path: &std::path::Path| Some(path.to_string_lossy().replace('\\', "/").into());
        let value = match reference {
            Reference::Variable(name) => values.variable(self.module, name),
            Reference::Local(name) => values.local(self.module, name),
            Reference::Resource(resource) => values.resource(self.module, resource),
            Reference::Module { call, accessors } => self.module_call(call, accessors),
            Reference::Path(PathKind::Module) => {
                path(&self.expressions.module(&self.module.path())?.dir)
            }
            Reference::Path(PathKind::Root) => path(&self.expressions.engine.config.root().dir),
            Reference::Path(PathKind::Cwd) => path(&settings.working_dir),
            Reference::Workspace => Some(settings.workspace.as_str().into()),
            Reference::Applying => {
                let applying = self.expressions.environment.phase == Phase::Apply;
                Some(Value::from(applying).marked(Marks::EPHEMERAL))
            }
        };
        value.ok_or_else(|| self.why_missing(reference, span))
    }

    fn replay(&self) -> Option<&Replay> {
        Some(self.replay)
    }

    fn environment(&self) -> &Environment {
        &self.expressions.environment
    }

    fn call(&self, name: &str, arguments: &[Value]) -> Option<Result<Value>> {
        name.starts_with("provider::").then(|| {
            let marks = Value::tuple(arguments.iter().cloned()).deep_marks();
            let call = (self.module.path(), name.to_owned(), arguments.to_vec());
            let known = self.expressions.calls.borrow().get(&call).cloned();
            let result = known.unwrap_or_else(|| {
                self.missing.borrow_mut().insert(call);
                Ok(Value::unknown(Type::Dynamic))
            });
            result.map(|value| value.marked(marks))
        })
    }
}

#[cfg(test)]
mod tests;
