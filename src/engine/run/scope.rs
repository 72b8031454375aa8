//! The values that a walk has produced so far, and evaluation against them.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::Run;
use super::expansion::shape;
use crate::address::{ConfigResource, Key, ModuleInstance, ModulePath, Resource};
use crate::config::Module;
use crate::diagnostic::{Diagnostic, Result, Span};
use crate::engine::graph::output_named;
use crate::eval::{Environment, Evaluator, PathKind, Phase, Reference, Replay, Scope};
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

pub struct Values {
    instances: HashMap<ModulePath, Rc<[ModuleInstance]>>,
    modules: HashMap<ModuleInstance, ModuleValues>,
    /// The results of providers' functions, which are pure.
    calls: HashMap<FunctionCall, Result<Value>>,
    /// The blocks that are unknown on purpose, in the module instances that have no value for them.
    left_unknown: HashSet<ConfigResource>,
}

/// The module, which gives the provider's name its meaning; the function; its arguments.
type FunctionCall = (ModulePath, String, Vec<Value>);

#[derive(Default)]
pub struct ModuleValues {
    /// Where the arguments of the call that made this instance are evaluated.
    pub caller: EvalContext,
    pub variables: HashMap<Name, Value>,
    pub locals: HashMap<Name, Value>,
    pub outputs: HashMap<Name, Value>,
    pub resources: HashMap<Resource, Value>,
    /// The keys of each call's instances, if they are known.
    pub calls: HashMap<Name, Option<Vec<Key>>>,
    /// Each call's value, with one output or with all, so that it is put together only once.
    assembled: HashMap<(Name, Option<Name>), Value>,
}

impl Values {
    pub fn new() -> Self {
        let root = (ModulePath::default(), Rc::from([ModuleInstance::default()]));
        Self {
            instances: HashMap::from([root]),
            modules: HashMap::new(),
            calls: HashMap::new(),
            left_unknown: HashSet::new(),
        }
    }

    pub fn of(&mut self, module: &ModuleInstance) -> &mut ModuleValues {
        self.modules.entry(module.clone()).or_default()
    }

    pub fn set_instances(&mut self, module: &ModulePath, instances: Vec<ModuleInstance>) {
        self.instances.insert(module.clone(), instances.into());
    }
}

impl Run<'_> {
    pub fn module(&self, path: &ModulePath) -> Result<&Module> {
        let module = self.engine.config.modules.get(path).map(|module| &**module);
        module.ok_or_else(|| Diagnostic::error(format!("{path} is not declared")).into())
    }

    pub fn module_instances(&self, module: &ModulePath) -> Rc<[ModuleInstance]> {
        let values = self.values.borrow();
        values.instances.get(module).cloned().unwrap_or_default()
    }

    /// Says that this walk gives a block no value, or not in every instance of its module.
    /// Expressions then see an unknown, where a missing value would otherwise be an error.
    pub fn leave_unknown(&self, block: &ConfigResource) {
        self.values.borrow_mut().left_unknown.insert(block.clone());
    }

    /// Evaluation is synchronous and providers are not. So a call to a provider's function that
    /// has no result yet is unknown at first, and the evaluation is repeated once it has one.
    /// Impure functions repeat their results, or a call that uses one would be new every time.
    pub async fn evaluate<T>(
        &self,
        context: &EvalContext,
        evaluation: impl Fn(&Evaluator) -> Result<T>,
    ) -> Result<T> {
        let mut replay = Replay::default();
        for _ in 0..MAX_ROUNDS {
            replay.rewind();
            let scope = ContextScope {
                run: self,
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
                self.values.borrow_mut().calls.insert(call, result);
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
        let (_, plugin) = self.engine.plugin(&provider)?;
        plugin
            .call_function(function.unwrap_or_default(), arguments)
            .await
    }
}

struct ContextScope<'a> {
    run: &'a Run<'a>,
    module: &'a ModuleInstance,
    missing: RefCell<HashSet<FunctionCall>>,
    replay: &'a Replay,
}

impl ContextScope<'_> {
    fn resource(&self, resource: &Resource) -> Option<Value> {
        let values = self.run.values.borrow();
        let module = values.modules.get(self.module);
        let published = module.and_then(|module| module.resources.get(resource));
        published.cloned().or_else(|| {
            let block = ConfigResource {
                module: self.module.path(),
                resource: resource.clone(),
            };
            let is_left_unknown = values.left_unknown.contains(&block);
            is_left_unknown.then(|| Value::unknown(Type::Dynamic))
        })
    }

    fn module_call(&self, name: &Name, accessors: &[Option<Name>; 2]) -> Option<Value> {
        let path = self.module.path();
        let call = self.run.module(&path).ok()?.calls.get(name)?;
        let declared = &self.run.module(&path.child(name)).ok()?.outputs;
        let output = output_named(call, accessors).filter(|output| declared.contains_key(*output));
        let values = &mut *self.run.values.borrow_mut();
        let memo = (name.clone(), output.cloned());
        if let Some(value) = values.of(self.module).assembled.get(&memo) {
            return Some(value.clone());
        }
        let Some(keys) = values.of(self.module).calls.get(name)?.clone() else {
            return Some(Value::unknown(Type::Dynamic));
        };
        let wanted = match output {
            Some(output) => vec![output],
            None => declared.keys().collect(),
        };
        let instances = keys.into_iter().map(|key| {
            let outputs = &values.of(&self.module.child(name, key.clone())).outputs;
            let field = |&name: &&Name| Some((name.clone(), outputs.get(name)?.clone()));
            let fields: Option<Vec<_>> = wanted.iter().map(field).collect();
            Some((key, Value::object(fields?)))
        });
        let instances: Option<Vec<_>> = instances.collect();
        let value = shape(&call.repetition, instances?.into_iter());
        values.of(self.module).assembled.insert(memo, value.clone());
        Some(value)
    }
}

impl Scope for ContextScope<'_> {
    /// The graph orders every value before the expressions that use it. If one is missing all the
    /// same, taking it for unknown could plan a change or a replacement that nothing calls for.
    fn lookup(&self, reference: &Reference, span: &Span) -> Result<Value> {
        let settings = &self.run.engine.settings;
        let stored = |find: &dyn Fn(&ModuleValues) -> Option<&Value>| {
            self.run
                .values
                .borrow()
                .modules
                .get(self.module)
                .and_then(find)
                .cloned()
        };
        let path = |path: &std::path::Path| Some(path.to_string_lossy().replace('\\', "/").into());
        let value = match reference {
            Reference::Variable(name) => stored(&|values| values.variables.get(name)),
            Reference::Local(name) => stored(&|values| values.locals.get(name)),
            Reference::Resource(resource) => self.resource(resource),
            Reference::Module { call, accessors } => self.module_call(call, accessors),
            Reference::Path(PathKind::Module) => path(&self.run.module(&self.module.path())?.dir),
            Reference::Path(PathKind::Root) => path(&self.run.engine.config.root().dir),
            Reference::Path(PathKind::Cwd) => path(&settings.working_dir),
            Reference::Workspace => Some(settings.workspace.as_str().into()),
            Reference::Applying => {
                let applying = self.run.environment.phase == Phase::Apply;
                Some(Value::from(applying).marked(Marks::EPHEMERAL))
            }
        };
        value.ok_or_else(|| {
            Diagnostic::error("This value was needed before it was evaluated")
                .help("This is a bug in reconcile. Please report it.")
                .at(span)
                .into()
        })
    }

    fn replay(&self) -> Option<&Replay> {
        Some(self.replay)
    }

    fn environment(&self) -> &Environment {
        &self.run.environment
    }

    fn call(&self, name: &str, arguments: &[Value]) -> Option<Result<Value>> {
        name.starts_with("provider::").then(|| {
            let marks = Value::tuple(arguments.iter().cloned()).deep_marks();
            let call = (self.module.path(), name.to_owned(), arguments.to_vec());
            let known = self.run.values.borrow().calls.get(&call).cloned();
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
