//! Objects that a project reads but does not own. They never enter the part of the state that
//! applying, or any other tool, acts on.

use std::collections::HashSet;

use super::{Claim, Planner, Wanted};
use crate::address::{Instance, ProviderConfigAddr};
use crate::diagnostic::{Diagnostic, Result};
use crate::engine::run::Member;
use crate::plan::{Change, Origin, Standing};
use crate::provider::{Object, Operations};
use crate::state::{Entry, State};
use crate::value::{Data, Value};

/// Takes what is to be observed out of the managed objects, before anything is planned for them.
pub fn release(state: &mut State, wanted: &[Wanted]) -> HashSet<Instance> {
    let observed = wanted
        .iter()
        .filter(|wanted| wanted.claim == Claim::Observe);
    let released = observed.filter_map(|Wanted { address, .. }| {
        let mut entry = state.instances.get(address)?.clone();
        let object = entry.current.take()?;
        state
            .observed
            .insert(address.clone(), Entry::new(entry.provider.clone(), object));
        state.set(address, Some(entry));
        Some(address.clone())
    });
    released.collect()
}

impl Planner<'_> {
    pub(super) async fn observe(
        &self,
        wanted: &Wanted,
        provider: &ProviderConfigAddr,
        member: Option<&Member<'_>>,
    ) -> Result<Value> {
        let address = &wanted.address;
        let ops = self.run.operations(provider, address).await?;
        let fresh = self.run.fetch(wanted, &ops).await?;
        let recorded = self
            .state
            .borrow()
            .observed
            .get(address)
            .and_then(|e| e.current.clone());
        let (standing, object) = match recorded {
            None => {
                self.run.engine.warn(first_use());
                (Standing::New, fresh)
            }
            Some(recorded) => {
                let released = self.released.contains(address);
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
        let described = match member {
            Some(member) => self.describe(member, &object.value).await?,
            None => object.value.clone(),
        };
        let entry = Entry::new(provider.clone(), ops.store(&object)?);
        self.state
            .borrow_mut()
            .observed
            .insert(address.clone(), entry);
        let origin = Origin::Observed {
            described,
            standing,
        };
        self.record(Change {
            origin,
            ..self.unchanged(address, provider, &ops, &object)
        });
        Ok(object.value)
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
    async fn describe(&self, member: &Member<'_>, live: &Value) -> Result<Value> {
        self.run.preconditions(member).await?;
        let schema = &member.schema.block;
        let config = self.run.evaluate(&member.site, |e| {
            e.provider_body(&member.block.body, schema)
        });
        Ok(schema.mark_sensitive(&overlay(live, &schema.without_write_only(&config.await?))))
    }

    pub(super) fn refuse_lapsed_observation(&self, address: &Instance) -> Result<()> {
        if !self.state.borrow().observed.contains_key(address) {
            return Ok(());
        }
        Err(Diagnostic::error(format!("{address} was observed, but the import list no longer has it"))
            .detail("Planning it like any other block would create a second object.")
            .help("Restore its `adopt` entry or pass --imports; or remove the block; or run `reconcile state rm` on it.")
            .into())
    }

    /// Drops the record of an observed object whose block is gone. The object is left alone.
    pub(super) fn forget_unobserved(&self) {
        let observed = &mut self.state.borrow_mut().observed;
        observed.retain(|address, _| !self.covers(address) || self.is_planned(address));
    }
}

fn first_use() -> Diagnostic {
    Diagnostic::warning("Run this project with reconcile alone").detail(
        "Terraform and OpenTofu do not know of observed objects, and would plan to create them.",
    )
}

/// `base` with the parts that `top` has a value for.
fn overlay(base: &Value, top: &Value) -> Value {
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
