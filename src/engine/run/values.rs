//! The module instances and the values that a walk has produced so far.

use std::cell::{RefCell, RefMut};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::rc::Rc;

use super::EvalContext;
use super::expansion::{Expansion, shape};
use crate::address::{ConfigResource, Instance, Key, ModuleInstance, ModulePath, Resource};
use crate::config::{Module, ModuleCall, ResourceBlock};
use crate::diagnostic::{Diagnostics, Result};
use crate::value::{Name, Type, Value};

pub struct Values {
    instances: RefCell<HashMap<ModulePath, Rc<[ModuleInstance]>>>,
    modules: RefCell<HashMap<ModuleInstance, ModuleValues>>,
    /// The blocks that are unknown on purpose, in the module instances that have no value for them.
    left_unknown: RefCell<HashSet<ConfigResource>>,
}

#[derive(Default)]
struct ModuleValues {
    /// Where the arguments of the call that made this instance are evaluated.
    caller: EvalContext,
    variables: HashMap<Name, Value>,
    locals: HashMap<Name, Value>,
    outputs: HashMap<Name, Value>,
    resources: HashMap<Resource, Value>,
    /// The keys of each call's instances, if they are known.
    calls: HashMap<Name, Option<Vec<Key>>>,
    /// Each call's value, with one output or with all, so that it is put together only once.
    assembled: HashMap<(Name, Option<Name>), Value>,
}

impl Values {
    pub fn new() -> Self {
        let root = (ModulePath::default(), Rc::from([ModuleInstance::default()]));
        Self {
            instances: RefCell::new(HashMap::from([root])),
            modules: RefCell::default(),
            left_unknown: RefCell::default(),
        }
    }

    fn of(&self, module: &ModuleInstance) -> RefMut<'_, ModuleValues> {
        RefMut::map(self.modules.borrow_mut(), |modules| {
            modules.entry(module.clone()).or_default()
        })
    }

    pub fn module_instances(&self, module: &ModulePath) -> Rc<[ModuleInstance]> {
        let instances = self.instances.borrow();
        instances.get(module).cloned().unwrap_or_default()
    }

    /// Runs `job` in each instance of `module`, and names the instance in its errors.
    pub async fn in_each_instance<R>(
        &self,
        module: &ModulePath,
        job: impl AsyncFn(&ModuleInstance) -> Result<R>,
    ) -> Result<Vec<R>> {
        let mut errors = Diagnostics::default();
        let mut results = Vec::new();
        for instance in self.module_instances(module).iter() {
            match job(instance).await {
                Ok(result) => results.push(result),
                Err(failure) if instance.is_root() => errors.extend(failure),
                Err(failure) => errors.extend(failure.or_about(instance)),
            }
        }
        errors.or(results)
    }

    /// Records the instances of `module`, given those that `call` makes in each of its callers.
    pub fn set_module_instances(
        &self,
        module: &ModulePath,
        call: &ModuleCall,
        expansions: Vec<(ModuleInstance, Expansion)>,
    ) {
        let mut instances = Vec::new();
        for (parent, expansion) in expansions {
            let keys = expansion.instances.iter().map(|(key, _)| key.clone());
            let keys = expansion.is_exact.then(|| keys.collect());
            self.of(&parent).calls.insert(call.name.clone(), keys);
            for (key, context) in expansion.instances {
                let instance = parent.child(&call.name, key);
                self.of(&instance).caller = context;
                instances.push(instance);
            }
        }
        let mut all = self.instances.borrow_mut();
        all.insert(module.clone(), instances.into());
    }

    /// Where the arguments of the call that made `module` are evaluated.
    pub fn caller(&self, module: &ModuleInstance) -> EvalContext {
        self.of(module).caller.clone()
    }

    pub fn variable(&self, module: &ModuleInstance, name: &Name) -> Option<Value> {
        self.modules
            .borrow()
            .get(module)?
            .variables
            .get(name)
            .cloned()
    }

    pub fn set_variable(&self, module: &ModuleInstance, name: &Name, value: Value) {
        self.of(module).variables.insert(name.clone(), value);
    }

    pub fn local(&self, module: &ModuleInstance, name: &Name) -> Option<Value> {
        self.modules.borrow().get(module)?.locals.get(name).cloned()
    }

    pub fn set_local(&self, module: &ModuleInstance, name: &Name, value: Value) {
        self.of(module).locals.insert(name.clone(), value);
    }

    pub fn set_output(&self, module: &ModuleInstance, name: &Name, value: Value) {
        self.of(module).outputs.insert(name.clone(), value);
    }

    pub fn root_outputs(&self) -> BTreeMap<Name, Value> {
        sorted(&self.of(&ModuleInstance::default()).outputs)
    }

    pub fn root_variables(&self) -> BTreeMap<Name, Value> {
        sorted(&self.of(&ModuleInstance::default()).variables)
    }

    /// What `module` sees of its `call` to the module `called`: that one `output`, or else all.
    pub fn module_call(
        &self,
        module: &ModuleInstance,
        call: &ModuleCall,
        called: &Module,
        output: Option<&Name>,
    ) -> Option<Value> {
        let memo = (call.name.clone(), output.cloned());
        if let Some(value) = self.of(module).assembled.get(&memo) {
            return Some(value.clone());
        }
        let Some(keys) = self.of(module).calls.get(&call.name)?.clone() else {
            return Some(Value::unknown(Type::Dynamic));
        };
        let wanted = match output {
            Some(output) => vec![output],
            None => called.outputs.keys().collect(),
        };
        let instances = keys.into_iter().map(|key| {
            let outputs = &self.of(&module.child(&call.name, key.clone())).outputs;
            let field = |&name: &&Name| Some((name.clone(), outputs.get(name)?.clone()));
            let fields: Option<Vec<_>> = wanted.iter().map(field).collect();
            Some((key, Value::object(fields?)))
        });
        let value = shape(&call.repetition, instances.collect::<Option<_>>()?);
        self.of(module).assembled.insert(memo, value.clone());
        Some(value)
    }

    pub fn resource(&self, module: &ModuleInstance, resource: &Resource) -> Option<Value> {
        let modules = self.modules.borrow();
        let published = modules
            .get(module)
            .and_then(|it| it.resources.get(resource));
        published.cloned().or_else(|| {
            let block = ConfigResource {
                module: module.path(),
                resource: resource.clone(),
            };
            let is_left_unknown = self.left_unknown.borrow().contains(&block);
            is_left_unknown.then(|| Value::unknown(Type::Dynamic))
        })
    }

    /// Says that this walk gives a block no value, or not in every instance of its module.
    /// Expressions then see an unknown, where a missing value would otherwise be an error.
    pub fn leave_unknown(&self, block: &ConfigResource) {
        self.left_unknown.borrow_mut().insert(block.clone());
    }

    /// Makes a block's value out of those of its instances, which are in key order.
    pub fn publish(
        &self,
        module: &ModuleInstance,
        block: &ResourceBlock,
        instances: Vec<(Key, Value)>,
    ) {
        let value = shape(&block.repetition, instances);
        self.of(module)
            .resources
            .insert(block.address.clone(), value);
    }

    /// Makes a block's value out of the objects that exist, whatever `count` or `for_each` say.
    pub fn publish_existing(
        &self,
        address: &ConfigResource,
        block: &ResourceBlock,
        objects: &[(Instance, Value)],
    ) {
        for module in self.module_instances(&address.module).iter() {
            let first = objects.partition_point(|(instance, _)| instance.module < *module);
            let own = objects[first..]
                .iter()
                .take_while(|(instance, _)| instance.module == *module);
            let own: Vec<_> = own
                .map(|(instance, value)| (instance.key.clone(), value.clone()))
                .collect();
            // With no object at all, it is unknown rather than empty, so that indexing it is no error.
            if own.is_empty() {
                self.leave_unknown(address);
            } else {
                self.publish(module, block, own);
            }
        }
    }
}

fn sorted(values: &HashMap<Name, Value>) -> BTreeMap<Name, Value> {
    let mut sorted = BTreeMap::new();
    sorted.extend(values.clone());
    sorted
}
