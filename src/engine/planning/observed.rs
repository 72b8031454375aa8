//! Objects that a project reads but does not own. They never enter the part of the state that
//! applying, or any other tool, acts on.

use super::ImportRequest;
use super::changes::ChangeSet;
use super::prior::PriorState;
use super::scope::Scope;
use crate::address::{Instance, ProviderConfigAddr};
use crate::diagnostic::{Diagnostic, Result};
use crate::engine::run::imports::fetch_object;
use crate::engine::run::{ResourceInstance, Run};
use crate::plan::{Change, Origin, Standing};
use crate::provider::{Object, Operations};
use crate::state::Entry;
use crate::value::{Data, Value};

pub struct ObservedObjects<'a> {
    pub run: &'a Run<'a>,
    pub prior: &'a PriorState,
}

impl ObservedObjects<'_> {
    pub async fn observe(
        &self,
        wanted: &ImportRequest,
        provider: &ProviderConfigAddr,
        instance: Option<&ResourceInstance<'_>>,
    ) -> Result<Change> {
        let address = &wanted.address;
        let ops = self.run.sessions.operations(provider, address).await?;
        let fresh = fetch_object(self.run.engine, wanted, &ops).await?;
        let recorded = self
            .prior
            .state()
            .observed
            .get(address)
            .and_then(|e| e.current.clone());
        let (standing, object) = match recorded {
            None => {
                self.run.engine.warnings.add(first_use());
                (Standing::New, fresh)
            }
            Some(recorded) => {
                let released = self.prior.is_released(address);
                let standing = if released {
                    Standing::Released
                } else {
                    Standing::Known
                };
                (
                    standing,
                    self.steady(&ops, &ops.upgrade(&recorded).await?, fresh)
                        .await?,
                )
            }
        };
        let described = match instance {
            Some(instance) => self.describe(instance, &object.value).await?,
            None => object.value.clone(),
        };
        let entry = Entry::new(provider.clone(), ops.store(&object)?);
        self.prior
            .edit(|state| state.observed.insert(address.clone(), entry));
        let origin = Origin::Observed {
            described,
            standing,
        };
        Ok(Change {
            origin,
            ..self.prior.unchanged(address, provider, &ops, &object)
        })
    }

    /// An importer makes some values up afresh each time. So if the entry still names the object
    /// that was recorded, that one is read again in place of the fresh import.
    async fn steady(&self, ops: &Operations, recorded: &Object, fresh: Object) -> Result<Object> {
        let adopter = &self.run.engine.adopter;
        let Some(again) = adopter.refresh(ops, recorded).await? else {
            return Ok(fresh);
        };
        // The record may know more than an import does, having been created here.
        let reported = overlay(&again.value, &fresh.value);
        let same = adopter.drifted(ops, &again.value, &reported, &[]).is_none();
        Ok(if same { again } else { fresh })
    }

    /// The live object with the arguments that the block sets, which may be none.
    async fn describe(&self, instance: &ResourceInstance<'_>, live: &Value) -> Result<Value> {
        self.run.checks.preconditions(instance).await?;
        let schema = &instance.schema.block;
        let config = self
            .run
            .expressions
            .evaluate(&instance.context, &|e| {
                e.provider_body(&instance.block.body, schema)
            })
            .await?;
        Ok(schema.mark_sensitive(&overlay(live, &schema.without_write_only(&config))))
    }

    /// The object is being imported as a managed one.
    pub fn stop_observing(&self, address: &Instance) {
        self.prior.edit(|state| state.observed.remove(address));
    }

    pub fn refuse_lapsed(&self, address: &Instance) -> Result<()> {
        if !self.prior.state().observed.contains_key(address) {
            return Ok(());
        }
        Err(Diagnostic::error(format!("{address} was observed, but the import list no longer has it"))
            .detail("Planning it like any other block would create a second object.")
            .help("Restore its `adopt` entry or pass --imports; or remove the block; or run `reconcile state rm` on it.")
            .into())
    }
}

/// Drops the record of an observed object whose block is gone. The object is left alone.
pub fn forget_undeclared(prior: &PriorState, scope: &Scope, changes: &ChangeSet) {
    let is_kept = |address: &Instance| !scope.covers(address) || changes.contains(address);
    prior.edit(|state| state.observed.retain(|address, _| is_kept(address)));
}

fn first_use() -> Diagnostic {
    Diagnostic::warning("Run this project with reconcile alone").detail(
        "Terraform and OpenTofu do not know of observed objects, and would plan to create them.",
    )
}

/// `base` with the parts that `top` has a value for.
pub fn overlay(base: &Value, top: &Value) -> Value {
    let aligned = match (base.data(), top.data()) {
        (Data::Object(_), Data::Object(_)) => true,
        (Data::List(a), Data::List(b)) => a.len() == b.len(),
        _ => false,
    };
    if top.is_null() || top.as_items().is_some_and(<[Value]>::is_empty) {
        base.clone()
    } else if aligned {
        let merged = base.map_children(|step, part| {
            top.child(step)
                .map_or(part.clone(), |set| overlay(part, set))
        });
        merged.marked(top.marks())
    } else {
        top.clone()
    }
}
