//! One walk over the graph that plans every selected instance.

use super::adopting::{Adoptions, Importer};
use super::blocking::{AffectedBlocks, Premise};
use super::changes::ChangeSet;
use super::imports::PendingImports;
use super::managed::ManagedResources;
use super::observed::ObservedObjects;
use super::prior::PriorState;
use super::scope::Scope;
use super::{RequestedBy, data};
use crate::address::{ConfigResource, Instance, Mode};
use crate::diagnostic::Result;
use crate::engine::graph::Node;
use crate::engine::run::{Purpose, ResourceInstance, Run};
use crate::engine::{Engine, plain_provider, stored_provider};
use crate::eval::Phase;
use crate::plan::{Action, Change, Goal, Origin};
use crate::value::Value;

/// What all passes of one plan share.
pub struct Shared<'a> {
    pub engine: &'a Engine,
    pub scope: Scope<'a>,
    pub prior: PriorState,
    pub imports: PendingImports,
    pub adoptions: Adoptions,
    pub affected: AffectedBlocks,
    /// When planning began, in RFC 3339.
    pub timestamp: String,
}

impl<'a> Shared<'a> {
    pub fn new(
        engine: &'a Engine,
        scope: Scope<'a>,
        prior: PriorState,
        adoptions: Adoptions,
    ) -> Result<Self> {
        Ok(Self {
            imports: PendingImports::requested(scope.request, &prior)?,
            engine,
            scope,
            prior,
            adoptions,
            affected: AffectedBlocks::default(),
            timestamp: format!("{:.0}", jiff::Timestamp::now()),
        })
    }
}

/// Its run has to be closed, whether the walk succeeded or not.
pub struct Pass<'a> {
    shared: &'a Shared<'a>,
    premise: Premise<'a>,
    pub run: Run<'a>,
    pub changes: ChangeSet,
}

impl<'a> Pass<'a> {
    pub fn new(shared: &'a Shared<'a>, premise: Premise<'a>) -> Self {
        let Scope { request, graph, .. } = shared.scope;
        let phase = (Purpose::of(request.goal), Phase::Plan);
        let time = Some(shared.timestamp.clone());
        Self {
            shared,
            premise,
            run: Run::new(shared.engine, graph, &request.inputs, phase, time),
            changes: ChangeSet::default(),
        }
    }

    pub async fn walk(&self) -> Result<()> {
        let Shared {
            scope,
            prior,
            imports,
            ..
        } = self.shared;
        let converging = scope.request.goal == Goal::Converge;
        let job = async |node: &Node| match node {
            Node::Refresh(block) => self.refresh(block).await,
            Node::Import(block) if converging => {
                imports.fetch(&self.run, block, scope, prior).await
            }
            Node::Resource(block) if converging || block.resource.mode == Mode::Data => {
                self.plan_block(block).await
            }
            Node::Resource(block) => self.inspect(block).await,
            _ => Ok(()),
        };
        self.run
            .walk(&scope.graph.dag, &scope.selection.nodes, &|node| {
                Box::pin(job(node))
            })
            .await
    }

    fn observer(&self) -> ObservedObjects<'_> {
        ObservedObjects {
            run: &self.run,
            prior: &self.shared.prior,
        }
    }

    fn record(&self, change: Change) {
        if change.action != Action::Unchanged {
            self.run.pending.add(&change.address);
        }
        self.changes.insert(change);
    }

    fn stored_in(&self, block: &ConfigResource) -> impl Iterator<Item = &Instance> {
        let known = self.shared.prior.known_in(block).iter();
        known.filter(|address| self.shared.scope.covers(address))
    }

    async fn refresh(&self, block: &ConfigResource) -> Result<()> {
        let Shared { engine, prior, .. } = self.shared;
        let Some(provider) = plain_provider(&engine.config, block) else {
            return Ok(());
        };
        let job = async |address: &Instance| {
            let live = prior.live(&self.run, address, &provider).await;
            live.map(drop)
                .map_err(|errors| engine.blame(address, errors))
        };
        self.run
            .walker
            .each(self.stored_in(block), job)
            .await
            .map(drop)
    }

    async fn plan_block(&self, block: &ConfigResource) -> Result<()> {
        let Shared {
            scope, affected, ..
        } = self.shared;
        let earlier = self.premise.earlier();
        let inputs_are_the_same = earlier.is_some() && !affected.is_downstream(scope.graph, block);
        let job = async |instance: &ResourceInstance| {
            if !scope.covers(&instance.address) {
                self.changes.leave_out(&instance.address);
                let entry = self.shared.prior.entry(&instance.address);
                return instance
                    .unplanned_value(&self.run, &scope.selection, entry)
                    .await;
            }
            let still_holds = |change: &Change| {
                let is_corrected = self
                    .shared
                    .prior
                    .plain_reads
                    .borrow()
                    .contains_key(&change.address);
                (inputs_are_the_same && !change.has_unverified() && !is_corrected)
                    || matches!(change.origin, Origin::Observed { .. })
            };
            let known = earlier.and_then(|earlier| Some(earlier.get(&instance.address)?.clone()));
            match known.filter(still_holds) {
                Some(change) => {
                    let repeat = async {
                        self.run.checks.preconditions(instance).await?;
                        self.conclude(instance, change).await
                    };
                    self.forgive_in_check(instance, Box::pin(repeat).await)
                }
                None if block.resource.mode == Mode::Data => {
                    let read = async {
                        let goal = scope.request.goal;
                        let change =
                            data::plan(&self.run, &self.shared.prior, goal, instance).await?;
                        self.conclude(instance, change).await
                    };
                    self.run.sessions.provider_of(instance).await?;
                    self.forgive_in_check(instance, Box::pin(read).await)
                }
                None => {
                    self.conclude(instance, self.plan_managed(instance).await?)
                        .await
                }
            }
        };
        self.run.each_instance(block, job).await
    }

    fn forgive_in_check(
        &self,
        instance: &ResourceInstance,
        result: Result<Value>,
    ) -> Result<Value> {
        let value = instance.excuse_in_check(&self.run, result)?;
        Ok(value.unwrap_or_else(|| instance.unknown()))
    }

    /// Records the change, and gives the value that other blocks see.
    async fn conclude(&self, instance: &ResourceInstance<'_>, change: Change) -> Result<Value> {
        let value = super::blocking::value_for_dependants(&change);
        self.record(change);
        self.run.checks.postconditions(instance, value).await
    }

    async fn plan_managed(&self, instance: &ResourceInstance<'_>) -> Result<Change> {
        let Shared {
            scope,
            prior,
            imports,
            adoptions,
            affected,
            ..
        } = self.shared;
        let (run, address) = (&self.run, &instance.address);
        super::check_lifecycle_paths(instance)?;
        let provider = run.sessions.provider_of(instance).await?;
        match imports.get(address).map(|import| import.wanted) {
            Some(wanted) if wanted.requested_by == RequestedBy::Observe => {
                return Box::pin(self.observer().observe(&wanted, &provider, Some(instance))).await;
            }
            Some(_) => self.observer().stop_observing(address),
            None => self.observer().refuse_lapsed(address)?,
        }
        let request = scope.request;
        let managed = ManagedResources {
            importer: Importer {
                run,
                request,
                prior,
                imports,
                adoptions,
            },
            run,
            scope,
            prior,
            changes: &self.changes,
            premise: self.premise,
            affected,
        };
        managed.plan(instance, provider).await
    }

    /// Gives a block the value of its objects as they are, and plans nothing for them.
    async fn inspect(&self, block: &ConfigResource) -> Result<()> {
        let job = async |address: &Instance| {
            let change = self.inspect_instance(address).await;
            let change = change.map_err(|errors| self.run.engine.blame(address, errors))?;
            let object = change
                .as_ref()
                .map(|it| (address.clone(), it.after.clone()));
            change.into_iter().for_each(|change| self.record(change));
            Ok(object)
        };
        let objects = self.run.walker.each(self.stored_in(block), job).await?;
        self.run
            .publish_existing(block, objects.into_iter().flatten().collect());
        Ok(())
    }

    async fn inspect_instance(&self, address: &Instance) -> Result<Option<Change>> {
        let Shared {
            engine,
            prior,
            imports,
            ..
        } = self.shared;
        let wanted = imports.get(address).map(|import| import.wanted);
        if let Some(wanted) = wanted.filter(|wanted| wanted.requested_by == RequestedBy::Observe) {
            let recorded = || Some(prior.state().observed.get(address)?.provider.clone());
            let Some(provider) =
                plain_provider(&engine.config, &address.config()).or_else(recorded)
            else {
                return Ok(None);
            };
            return self
                .observer()
                .observe(&wanted, &provider, None)
                .await
                .map(Some);
        }
        let Some(entry) = prior.entry(address) else {
            return Ok(None);
        };
        let provider = stored_provider(&engine.config, address, &entry);
        let Some(object) = prior.live(&self.run, address, &provider).await? else {
            return Ok(None);
        };
        let ops = self.run.sessions.operations(&provider, address).await?;
        Ok(Some(prior.unchanged(address, &provider, &ops, &object)))
    }
}
