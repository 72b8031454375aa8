//! Fills in the live values that `implied` clauses give. Without this, a configuration that agrees
//! with a wrong or missing value has a clean plan, and there is no gap to examine.

use super::{Repair, notes};
use crate::adopt::evidence::{CHECK_FAILED, Finding};
use crate::adopt::gap::Gap;
use crate::adopt::implied::{Implied, implied_values};
use crate::adopt::policy::how_to_assume;
use crate::adopt::probe::Presets;
use crate::adopt::reply::explained;
use crate::adopt::values::{alike, counterpart, nameable};
use crate::diagnostic::{Diagnostics, Result};
use crate::rules::Clause;
use crate::state::Evidence;
use crate::value::{Path, Value};

/// The parts for which the state is known to have the live value, and the clause that showed each.
#[derive(Default)]
pub struct LiveValues<'r>(Vec<(Path, Value, &'r Clause)>);

impl<'r> LiveValues<'r> {
    /// The elements of a set have no names, so the value tells them apart.
    pub fn clause_at(&self, path: &Path, in_state: &Value) -> Option<&'r Clause> {
        let is_same = |(known, value, _): &&(Path, Value, _)| {
            known.steps().last() == path.steps().last()
                && nameable(known) == nameable(path)
                && alike(value, in_state)
        };
        self.0.iter().find(is_same).map(|(_, _, clause)| *clause)
    }

    pub fn clause_for(&self, gap: &Gap) -> Option<&'r Clause> {
        let mut around = gap.trail.iter();
        around.find_map(|part| self.clause_at(&part.path, &part.in_state))
    }
}

impl Repair<'_, '_> {
    pub(super) async fn fill_implied(&mut self) -> Result<()> {
        let context = self.context;
        let (bindings, witnesses) = (&context.bindings, &context.prober.witnesses);
        let found = implied_values(context.rules, bindings, witnesses, &|_, _, _| true).await;
        let presets: Presets = found.iter().filter_map(Implied::correction).collect();
        let base = self.current.object.clone();
        let stored = match presets.is_empty() {
            true => Ok(()),
            false => self.read_and_replan(&base, &presets).await,
        };
        for implied in found {
            let is_corrected = implied.correction().is_some();
            let value = match (&implied.value, &stored) {
                (Ok(value), Ok(())) => value.clone(),
                (Ok(value), Err(_)) if !is_corrected => value.clone(),
                (Err(causes), _) | (_, Err(causes)) => {
                    self.accept_without_check(&implied, causes)?;
                    continue;
                }
            };
            // Where Read reports something else, Read wins.
            let in_state = counterpart(&base.value, &implied.path, &self.current.object.value);
            if alike(&in_state, &value) {
                let finding = Finding::of(implied.clause, Evidence::Read);
                self.notes
                    .extend(is_corrected.then(|| notes::note(&implied.path, finding)));
                self.live_values
                    .0
                    .push((implied.path, value, implied.clause));
            }
        }
        Ok(())
    }

    /// With no gap, the value cannot be left as an unverified change. So the object fails, unless the
    /// user does without the check.
    fn accept_without_check(&mut self, implied: &Implied, causes: &Diagnostics) -> Result<()> {
        let (address, path) = (self.context.imported.declared.address, &implied.path);
        let Some(finding) = self.context.assumptions.accept(address, path, CHECK_FAILED) else {
            let error = implied.failure().help(how_to_assume(address, path));
            return Err(explained(error, causes.clone()));
        };
        self.notes.push(notes::note(path, finding));
        Ok(())
    }
}
