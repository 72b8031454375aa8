//! The steps that every kind of resource goes through: its instances, their arguments, and the value
//! that others see.

use std::sync::Arc;

use super::expansion::expand_in_each;
use super::walker::Job;
use super::{EvalContext, Run};
use crate::address::{ConfigResource, Instance, ProviderConfigAddr};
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

    /// The value of an instance that the plan leaves out. It is unknown, unless a target may need
    /// it, in which case it is the stored object in `entry`.
    pub async fn unplanned_value(
        &self,
        run: &Run<'_>,
        selection: &Selection,
        entry: Option<Entry>,
    ) -> Result<Value> {
        let stored = entry.and_then(|entry| entry.current);
        let Some(stored) = stored.filter(|_| selection.passes_over(run.graph, &self.address))
        else {
            return Ok(self.unknown());
        };
        let provider = run.sessions.provider_of(self).await?;
        let ops = run.sessions.operations(&provider, &self.address).await?;
        Ok(Box::pin(ops.upgrade(&stored)).await?.value)
    }

    /// The arguments, and the way to the provider. The preconditions come first, because they may
    /// guard the arguments.
    pub async fn arguments(
        &self,
        run: &Run<'_>,
        provider: &ProviderConfigAddr,
    ) -> Result<(Value, Operations)> {
        run.checks.preconditions(self).await?;
        let config = run
            .expressions
            .evaluate(&self.context, &|e| {
                e.body(&self.block.body, &self.schema.block)
            })
            .await?;
        let ops = run.sessions.operations(provider, &self.address).await?;
        Ok((config, ops))
    }

    /// The same, once the provider has accepted the arguments.
    pub async fn prepare(
        &self,
        run: &Run<'_>,
        provider: &ProviderConfigAddr,
    ) -> Result<(Value, Operations)> {
        let (config, ops) = self.arguments(run, provider).await?;
        Box::pin(ops.validate(&config)).await?;
        Ok((config, ops))
    }

    /// A data source's value, and its entry in the state.
    pub async fn read_data(
        &self,
        run: &Run<'_>,
        provider: &ProviderConfigAddr,
        ops: &Operations,
        config: &Value,
    ) -> Result<(Value, Entry)> {
        let value = run
            .engine
            .progress
            .track(Work::Read, &self.address, None, ops.read_data(config))
            .await;
        run.engine.relay_warnings(&self.address, ops);
        let object = Object::from(value?);
        let entry = Entry::new(provider.clone(), ops.store(&object)?);
        Ok((object.value, entry))
    }

    /// Inside a `check` block, failing to read a data source is only a warning.
    pub fn excuse_in_check<T>(&self, run: &Run<'_>, result: Result<T>) -> Result<Option<T>> {
        match result {
            Err(errors) if self.block.check.is_some() => {
                let errors = run.engine.blame(&self.address, errors);
                run.engine.warnings.add_errors(errors);
                Ok(None)
            }
            result => result.map(Some),
        }
    }
}

/// Expands a block, runs `job` on each instance, and makes the results the block's value.
pub async fn evaluate_block<'a, 'j>(
    run: &Run<'a>,
    address: &ConfigResource,
    job: &dyn Fn(ResourceInstance<'a>) -> Job<'j, Value>,
) -> Result<()> {
    let Some(block) = crate::engine::block(&run.engine.config, address) else {
        return Ok(());
    };
    let schema = run.sessions.schema(&address.module, block).await?;
    let expansions = expand_in_each(
        &run.expressions,
        &address.module,
        &block.repetition,
        &block.span,
    );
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
    let mut values = run
        .walker
        .each(instances, async |it| job(it).await)
        .await?
        .into_iter();
    for (module, expansion) in &expansions {
        let keys = expansion.instances.iter().map(|(key, _)| key.clone());
        let instances: Vec<_> = keys.zip(values.by_ref()).collect();
        if expansion.is_exact {
            run.values.publish(module, block, instances);
        } else {
            // Outside a converging plan, the number of instances need not be known.
            run.values.leave_unknown(address);
        }
    }
    Ok(())
}
