//! Stores what a plan adopted, and nothing else of that plan.

use std::collections::HashSet;

use super::Engine;
use super::graph::{Graph, Node};
use crate::address::{ConfigResource, ModulePath};
use crate::diagnostic::{Diagnostic, Result};
use crate::plan::{Action, Change, Origin, Plan};
use crate::state::State;

impl Engine {
    /// `state` with the adoptions of `plan` that are `chosen`. A blocked one is left out, since any
    /// tool would destroy its object on the next apply.
    pub fn store_imports(
        &self,
        mut state: State,
        plan: &Plan,
        chosen: impl Fn(&Change) -> bool,
    ) -> Result<State> {
        let mut unsettled: HashSet<ConfigResource> = HashSet::new();
        for change in &plan.changes {
            let adopted = !matches!(change.origin, Origin::Stored);
            let stored = adopted && !change.blocked && chosen(change);
            if stored {
                store(&mut state, plan, change)?;
            }
            if change.action != Action::Unchanged || adopted != stored {
                unsettled.insert(change.address.config());
            }
        }
        // Left out, an output would make the next plan report a change.
        let graph = Graph::build(&self.config, [])?;
        for output in plan
            .outputs
            .iter()
            .filter(|o| o.after.is_wholly_known() && !o.after.is_null())
        {
            let node = Node::Output(ModulePath::default(), output.name.clone());
            if !graph
                .ancestors(&node)
                .any(|block| unsettled.contains(block))
            {
                state
                    .outputs
                    .entry(output.name.clone())
                    .or_insert_with(|| output.after.clone());
            }
        }
        Ok(state)
    }
}

fn store(state: &mut State, plan: &Plan, change: &Change) -> Result<()> {
    let address = &change.address;
    if change.moved_from.is_some() || (change.is_import() && state.current(address).is_some()) {
        let error = Diagnostic::error(format!(
            "{address} is part of a move that is not yet applied"
        ));
        return Err(error
            .help("Run `reconcile apply`, which moves and imports in one step.")
            .into());
    }
    state.set(address, plan.prior.instances.get(address).cloned());
    match plan.prior.observed.get(address) {
        Some(entry) => state.observed.insert(address.clone(), entry.clone()),
        None => state.observed.remove(address),
    };
    Ok(())
}
