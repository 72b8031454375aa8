//! The steps that every kind of resource goes through: arguments, conditions, and the value that
//! others see.

use std::sync::Arc;

use super::conditions::Subject;
use super::expansion::shape;
use super::{EvalContext, Run};
use crate::address::{ConfigResource, Instance, Key, ModuleInstance, ProviderConfigAddr};
use crate::config::ResourceBlock;
use crate::diagnostic::Result;
use crate::engine::graph::Selection;
use crate::plan::Work;
use crate::provider::{Object, Operations};
use crate::schema::Schema;
use crate::state::Entry;
use crate::value::Value;

/// One instance of a resource block.
pub struct ResourceInstance<'a> {
    pub address: Instance,
    pub block: &'a ResourceBlock,
    pub schema: Arc<Schema>,
    pub context: EvalContext,
}

impl ResourceInstance<'_> {
    /// A value of the right type, for an object that nothing is known of yet.
    pub fn unknown(&self) -> Value {
        Value::unknown(self.schema.block.ty())
    }
}

impl Run<'_> {
    /// Runs `job` on each instance of a block, and makes the results the block's value.
    pub async fn each_instance(
        &self,
        address: &ConfigResource,
        job: impl AsyncFn(&ResourceInstance) -> Result<Value>,
    ) -> Result<()> {
        let Some(block) = crate::engine::block(&self.engine.config, address) else {
            return Ok(());
        };
        let schema = self.schema(&address.module, block).await?;
        let expansions = self.expand_in_each(&address.module, &block.repetition, &block.span);
        let expansions = expansions.await?;
        let instances = expansions.iter().flat_map(|(module, expansion)| {
            expansion
                .instances
                .iter()
                .map(|(key, context)| ResourceInstance {
                    address: Instance {
                        module: module.clone(),
                        resource: address.resource.clone(),
                        key: key.clone(),
                    },
                    block,
                    schema: schema.clone(),
                    context: context.clone(),
                })
        });
        let job = async |instance: ResourceInstance| {
            let result = job(&instance).await;
            result.map_err(|errors| self.engine.blame(&instance.address, errors))
        };
        let mut values = self.each(instances, job).await?.into_iter();
        for (module, expansion) in &expansions {
            let keys = expansion.instances.iter().map(|(key, _)| key.clone());
            let instances: Vec<_> = keys.zip(values.by_ref()).collect();
            if expansion.is_exact {
                self.publish(module, block, instances);
            } else {
                // Outside a converging plan, the number of instances need not be known.
                self.leave_unknown(address);
            }
        }
        Ok(())
    }

    /// The value of an instance that the plan leaves out. It is unknown, unless a target may need
    /// it, in which case it is the stored object in `entry`.
    pub async fn unplanned_value(
        &self,
        instance: &ResourceInstance<'_>,
        selection: &Selection,
        entry: Option<Entry>,
    ) -> Result<Value> {
        let stored = entry.and_then(|entry| entry.current);
        let Some(stored) = stored.filter(|_| selection.passes_over(self.graph, &instance.address))
        else {
            return Ok(instance.unknown());
        };
        let provider = self.provider_of(instance).await?;
        let ops = self.operations(&provider, &instance.address).await?;
        Ok(Box::pin(ops.upgrade(&stored)).await?.value)
    }

    pub fn publish(
        &self,
        module: &ModuleInstance,
        block: &ResourceBlock,
        instances: Vec<(Key, Value)>,
    ) {
        let value = shape(&block.repetition, instances.into_iter());
        self.values
            .borrow_mut()
            .of(module)
            .resources
            .insert(block.address.clone(), value);
    }

    /// Makes a block's value out of the objects that exist, whatever `count` or `for_each` say.
    pub fn publish_existing(&self, address: &ConfigResource, objects: Vec<(Instance, Value)>) {
        let Some(block) = crate::engine::block(&self.engine.config, address) else {
            return;
        };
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

    /// The arguments, and the way to the provider. The preconditions come first, because they may
    /// guard the arguments.
    pub async fn arguments(
        &self,
        instance: &ResourceInstance<'_>,
        provider: &ProviderConfigAddr,
    ) -> Result<(Value, Operations)> {
        self.preconditions(instance).await?;
        let config = self
            .evaluate(&instance.context, |e| {
                e.body(&instance.block.body, &instance.schema.block)
            })
            .await?;
        Ok((config, self.operations(provider, &instance.address).await?))
    }

    /// The same, once the provider has accepted the arguments.
    pub async fn prepare(
        &self,
        instance: &ResourceInstance<'_>,
        provider: &ProviderConfigAddr,
    ) -> Result<(Value, Operations)> {
        let (config, ops) = self.arguments(instance, provider).await?;
        Box::pin(ops.validate(&config)).await?;
        Ok((config, ops))
    }

    /// A data source's value, and its entry in the state.
    pub async fn read_data(
        &self,
        instance: &ResourceInstance<'_>,
        provider: &ProviderConfigAddr,
        ops: &Operations,
        config: &Value,
    ) -> Result<(Value, Entry)> {
        let value = self
            .engine
            .track(Work::Read, &instance.address, None, ops.read_data(config))
            .await;
        self.engine.relay_warnings(&instance.address, ops);
        let object = Object::from(value?);
        let entry = Entry::new(provider.clone(), ops.store(&object)?);
        Ok((object.value, entry))
    }

    /// Inside a `check` block, failing to read a data source is only a warning.
    pub fn excuse_in_check<T>(
        &self,
        instance: &ResourceInstance,
        result: Result<T>,
    ) -> Result<Option<T>> {
        match result {
            Err(errors) if instance.block.check.is_some() => {
                self.excuse(self.engine.blame(&instance.address, errors));
                Ok(None)
            }
            result => result.map(Some),
        }
    }

    pub async fn preconditions(&self, instance: &ResourceInstance<'_>) -> Result<()> {
        let subject = || Subject::resource(&instance.address);
        self.enforce(
            &instance.block.lifecycle.preconditions,
            &instance.context,
            subject,
        )
        .await
    }

    /// Hands `value` back if the postconditions hold for it.
    pub async fn postconditions(
        &self,
        instance: &ResourceInstance<'_>,
        value: Value,
    ) -> Result<Value> {
        let conditions = &instance.block.lifecycle.postconditions;
        if !conditions.is_empty() {
            let context = instance.context.with("self", value.clone());
            self.enforce(conditions, &context, || {
                Subject::resource(&instance.address)
            })
            .await?;
        }
        Ok(value)
    }
}
