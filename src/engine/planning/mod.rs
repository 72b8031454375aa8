//! Makes a plan. Nothing here writes, to providers or to the state.

mod adopting;
mod data;
mod doubts;
mod imports;
mod leftovers;
mod lifecycle;
mod managed;
mod moves;
mod observed;
mod outputs;
mod request;
mod stored;
mod survey;

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap, HashSet};

use super::Engine;
use super::graph::{Graph, Node, Selection};
use super::run::{Purpose, Run};
use crate::address::{ConfigResource, DeposedKey, Instance, Key, Mode, Target};
use crate::diagnostic::{Diagnostic, Result};
use crate::eval::Phase;
use crate::plan::{Action, Change, Goal, Plan};
use crate::provider::Object;
use crate::state::State;
use crate::value::{Marks, Name, Value};

pub use imports::check_import_targets;
pub use lifecycle::check_lifecycle_paths;
pub use request::{Claim, Extent, Lookup, Request, Wanted};

struct Planner<'a> {
    run: Run<'a>,
    request: &'a Request,
    selection: Selection,
    create_first: HashSet<ConfigResource>,
    /// Becomes the state that applying starts from.
    state: RefCell<State>,
    /// The addresses that each block has in the state or observes, in order.
    known: HashMap<ConfigResource, Vec<Instance>>,
    /// For each object that moved, where from.
    moved: HashMap<Instance, Instance>,
    /// Managed objects that the import list now says to observe.
    released: HashSet<Instance>,
    /// What has been read so far. `None` if the object is gone.
    live: RefCell<HashMap<Instance, Option<Object>>>,
    /// What is yet to be adopted, with the object if it has been fetched.
    wanted: RefCell<HashMap<Instance, (Wanted, Option<Object>)>>,
    changes: RefCell<BTreeMap<(Instance, Option<DeposedKey>), Change>>,
    drift: RefCell<BTreeMap<Instance, Change>>,
}

impl Engine {
    pub async fn plan(&self, mut state: State, request: &Request) -> Result<Plan> {
        let timestamp = format!("{:.0}", jiff::Timestamp::now());
        let graph = self.graph(&mut state, &[])?;
        let moved = moves::apply(self, &mut state)?;
        let released = observed::release(&mut state, &request.wanted);
        let targets = self.targets(request);
        let doomed = (request.goal == Goal::Destroy)
            .then(|| leftovers::doomed(&graph, &state, targets.as_deref()));
        if request.goal == Goal::Converge {
            check_import_targets(&self.config)?;
        }

        let phase = (Purpose::of(request.goal), Phase::Plan);
        let run = Run::new(
            self,
            &graph,
            &request.inputs,
            phase,
            Some(timestamp.clone()),
        );
        let selection = self.select(&graph, &state, targets.as_deref(), doomed.as_ref());
        let planner = Planner::new(run, request, selection, state, moved, released);
        let result = planner.work(doomed.as_ref()).await;
        planner.run.close().await;
        let skipped = result?;
        Ok(Plan {
            timestamp,
            skipped,
            ..planner.finish(targets).with_secret_imports_noted()
        })
    }

    /// `None` stands for everything.
    fn targets(&self, request: &Request) -> Option<Vec<Target>> {
        match &request.extent {
            Extent::Everything => None,
            Extent::Imports if request.adopt_existing => None,
            Extent::Targets(targets) => Some(targets.clone()),
            Extent::Imports => {
                let blocks = self.config.modules.iter().flat_map(|(path, module)| {
                    module
                        .imports
                        .iter()
                        .map(|import| super::import_target(path, import))
                });
                let wanted = request.wanted.iter().map(|wanted| &wanted.address);
                let named = wanted
                    .chain(&request.again)
                    .chain(&request.reconsider)
                    .cloned();
                Some(
                    blocks
                        .map(unkeyed)
                        .chain(named)
                        .map(Target::Resource)
                        .collect(),
                )
            }
        }
    }

    fn select(
        &self,
        graph: &Graph,
        state: &State,
        targets: Option<&[Target]>,
        doomed: Option<&HashSet<Instance>>,
    ) -> Selection {
        let providers = |chosen: &dyn Fn(&Instance) -> bool| {
            let chosen = state
                .instances
                .iter()
                .filter(|(address, _)| chosen(address));
            graph.providers(chosen.map(|(address, entry)| self.stored_provider(address, entry)))
        };
        match (doomed, targets) {
            (Some(doomed), _) => Selection::only(graph, providers(&|a| doomed.contains(a))),
            (None, Some(targets)) => {
                let aimed = Selection::targeted(graph, targets, &[]);
                Selection::targeted(graph, targets, &providers(&|a| aimed.covers(graph, a)))
            }
            (None, None) => Selection::everything(graph),
        }
    }
}

/// The address that selects every instance of a block.
fn unkeyed(block: ConfigResource) -> Instance {
    let calls = block
        .module
        .calls()
        .iter()
        .map(|call| (call.clone(), Key::None));
    Instance {
        module: calls.collect(),
        resource: block.resource,
        key: Key::None,
    }
}

fn known_by_block(state: &State, wanted: &[Wanted]) -> HashMap<ConfigResource, Vec<Instance>> {
    let observed = wanted
        .iter()
        .filter(|wanted| wanted.claim == Claim::Observe);
    let mut known: HashMap<_, Vec<_>> = HashMap::new();
    for address in state
        .instances
        .keys()
        .chain(observed.map(|wanted| &wanted.address))
    {
        known
            .entry(address.config())
            .or_default()
            .push(address.clone());
    }
    known.values_mut().for_each(|addresses| addresses.sort());
    known
}

impl<'a> Planner<'a> {
    fn new(
        run: Run<'a>,
        request: &'a Request,
        selection: Selection,
        state: State,
        moved: HashMap<Instance, Instance>,
        released: HashSet<Instance>,
    ) -> Self {
        Self {
            create_first: run.graph.create_first(&run.engine.config, &state),
            known: known_by_block(&state, &request.wanted),
            run,
            request,
            selection,
            state: RefCell::new(state),
            moved,
            released,
            live: RefCell::default(),
            wanted: RefCell::default(),
            changes: RefCell::default(),
            drift: RefCell::default(),
        }
    }

    async fn walk(&self) -> Result<()> {
        self.request
            .wanted
            .iter()
            .try_for_each(|wanted| self.want(wanted.clone()).map(drop))?;
        let converging = self.request.goal == Goal::Converge;
        let job = async |node: &Node| match node {
            Node::Refresh(block) => self.refresh_block(block).await,
            Node::Import(block) if converging => self.fetch_imports(block).await,
            Node::Resource(block) if block.resource.mode == Mode::Data => {
                self.run
                    .each_member(block, async |member| self.data(member).await)
                    .await
            }
            Node::Resource(block) if converging => {
                self.run
                    .each_member(block, async |member| self.managed(member).await)
                    .await
            }
            Node::Resource(block) => self.inspect(block).await,
            _ => Ok(()),
        };
        self.run
            .walk(&self.run.graph.dag, &self.selection.nodes, job)
            .await
    }

    /// Gives the entries of the import list that were skipped.
    async fn work(&self, doomed: Option<&HashSet<Instance>>) -> Result<Vec<Instance>> {
        self.walk().await?;
        if self.request.goal != Goal::Converge {
            return self.leftovers(doomed).await.map(|()| Vec::new());
        }
        let skipped = self.unclaimed_imports()?;
        self.forget_unobserved();
        self.leftovers(None).await?;
        self.check_named_addresses()?;
        if matches!(self.request.extent, Extent::Imports) {
            self.evaluate_remaining_outputs().await;
            self.run.engine.check_interrupt()?;
        }
        self.warn_of_shared_objects();
        self.warn_of_unused_assumptions();
        Ok(skipped)
    }

    fn covers(&self, address: &Instance) -> bool {
        self.selection.covers(self.run.graph, address)
    }

    fn record(&self, change: Change) {
        if change.action != Action::Unchanged {
            self.run.note_pending(&change.address);
        }
        let key = (change.address.clone(), change.deposed.clone());
        self.changes.borrow_mut().insert(key, change);
    }

    fn is_planned(&self, address: &Instance) -> bool {
        self.changes.borrow().contains_key(&(address.clone(), None))
    }

    /// A flag that names no planned instance would otherwise do nothing, and say nothing.
    fn check_named_addresses(&self) -> Result<()> {
        let replace = self
            .request
            .replace
            .iter()
            .map(|address| ("--replace", address));
        let again = self
            .request
            .again
            .iter()
            .map(|address| ("--again", address));
        let mut unmatched = replace
            .chain(again)
            .filter(|(_, address)| !self.is_planned(address));
        unmatched.next().map_or(Ok(()), |(flag, address)| {
            let error = Diagnostic::error(format!("{flag} {address} matches nothing in this plan"));
            let help = "Name one instance, with its key if the block has `count` or `for_each`.";
            Err(error.help(help).into())
        })
    }

    fn finish(self, targets: Option<Vec<Target>>) -> Plan {
        let goal = self.request.goal;
        let outputs = self.planned_outputs();
        let prior = self.state.into_inner();
        let storable = |(_, value): &(Name, Value)| !value.deep_marks().contains(Marks::EPHEMERAL);
        let mut changes: Vec<Change> = self.changes.into_inner().into_values().collect();
        if goal == Goal::Refresh {
            changes.retain(|change| change.moved_from.is_some() || change.is_settled_data());
        }
        Plan {
            goal,
            variables: self
                .run
                .root_variables()
                .into_iter()
                .filter(storable)
                .collect(),
            outputs: outputs::changes(goal, targets.is_some(), &prior, outputs),
            targets: targets.unwrap_or_default(),
            checks: self.run.check_results(),
            prior,
            changes,
            drift: self.drift.into_inner().into_values().collect(),
            ..Plan::default()
        }
    }
}
