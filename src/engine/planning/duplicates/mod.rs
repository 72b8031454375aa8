//! Keeps each object at one address, so that it is never destroyed at one while another holds it.
//!
//! Every import and every destruction is compared with the whole state, whatever the targets are.
//!
//! | The two are | An import, and the other is to go | An import, and the other stays | Both stored, and one is to go |
//! |---|---|---|---|
//! | The same | A move | An error | A move, or an error if it is a replacement |
//! | Likely the same | An error | An error | An error, unless a flag names it |
//! | Possibly the same | An error | A warning | Nothing |
//!
//! The last cell is what lets two servers or accounts each have an object of one name.

mod holders;
mod messages;

use std::collections::{BTreeSet, HashSet};

use std::sync::Arc;

use self::holders::{Holder, Holders, Slot};
use super::ReplanInputs;
use super::changes::ChangeSet;
use super::moves::Move;
use super::prior::PriorState;
use super::scope::Scope;
use crate::address::{DeposedKey, Instance, Mode};
use crate::adopt::{Sameness, StateOnly};
use crate::diagnostic::{Diagnostics, Result};
use crate::engine::run::Run;
use crate::engine::{block, removal};
use crate::plan::{Action, Change, Goal, Origin, Reason, Standing};
use crate::provider::as_stored;
use crate::schema::Schema;

pub struct Duplicates<'a> {
    pub run: &'a Run<'a>,
    pub scope: &'a Scope<'a>,
    pub prior: &'a PriorState,
    /// Tells which instances the targets left out.
    pub walked: &'a ChangeSet,
}

#[derive(PartialEq)]
pub enum Resolution {
    Done,
    PlanAgain,
}

/// What this plan, or the next full one, does with an object.
#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Stays,
    Replaced,
    Deleted,
    Forgotten,
}

fn position(changes: &[Change], address: &Instance, deposed: Option<&DeposedKey>) -> Option<usize> {
    changes
        .binary_search_by(|it| (&it.address, it.deposed.as_ref()).cmp(&(address, deposed)))
        .ok()
}

fn change_of<'c>(changes: &'c [Change], holder: &Holder) -> Option<&'c Change> {
    position(changes, &holder.address, holder.deposed()).map(|position| &changes[position])
}

/// Where the change brings an object into the state, if it does.
fn adopted_into(change: &Change) -> Option<Slot> {
    match change.origin {
        Origin::Observed {
            standing: Standing::New,
            ..
        } => Some(Slot::Observed),
        _ => change.is_import().then_some(Slot::Current),
    }
}

impl Duplicates<'_> {
    /// Edits `changes`, so that no object that is to stay is deleted. It adds to `replan`
    /// instead if an import turns out to be a move, or if the targets leave out too much to tell.
    pub async fn resolve(
        &self,
        changes: &mut Vec<Change>,
        replan: &mut ReplanInputs,
    ) -> Result<Resolution> {
        let destroys_everything =
            self.scope.request.goal == Goal::Destroy && self.scope.targets.is_none();
        let is_concerned =
            |change: &Change| change.action.destroys() || adopted_into(change).is_some();
        if destroys_everything || !changes.iter().any(is_concerned) {
            return Ok(Resolution::Done);
        }
        let holders = Holders::of(self.run.engine, &self.prior.state())?;
        let concerned = changes.iter().filter(|change| is_concerned(change));
        if self.scope.targets.is_some() && self.widen(&holders, concerned, replan) {
            return Ok(Resolution::PlanAgain);
        }
        let moves = self.check_imports(&holders, changes).await?;
        if !moves.is_empty() {
            replan.moves.extend(moves);
            return Ok(Resolution::PlanAgain);
        }
        self.check_destructions(&holders, changes).await?;
        Ok(Resolution::Done)
    }

    /// A comparison needs the other object's provider configuration, and whether its block still
    /// declares it. Says whether the next attempt can have more of those than this one has.
    fn widen<'c>(
        &self,
        holders: &Holders,
        concerned: impl Iterator<Item = &'c Change>,
        replan: &mut ReplanInputs,
    ) -> bool {
        let (mut blocks, mut providers) = (BTreeSet::new(), BTreeSet::new());
        for holder in concerned.filter_map(|change| holders.at(&change.address, Slot::Current)) {
            for other in holders
                .candidates(holder)
                .filter(|other| other.has_type_of(holder))
            {
                blocks.insert(other.address.config());
                providers.insert(other.provider.clone());
            }
        }
        blocks.retain(|it| block(&self.run.engine.config, it).is_some() && !self.scope.visits(it));
        providers.retain(|provider| self.scope.could_evaluate(provider));
        replan.cover(blocks) | replan.evaluate(providers)
    }

    async fn check_imports(&self, holders: &Holders, changes: &[Change]) -> Result<Vec<Move>> {
        let (mut moves, mut errors) = (Vec::new(), Diagnostics::default());
        let mut unproven: Vec<(&Holder, &Holder)> = Vec::new();
        let mut moving = HashSet::new();
        for change in changes {
            let Some(imported) =
                adopted_into(change).and_then(|slot| holders.at(&change.address, slot))
            else {
                continue;
            };
            let ids_repeat = imported.identity.state_only() == Some(StateOnly::RepeatingIds);
            for other in holders.candidates(imported) {
                let (other_change, fate) = (change_of(changes, other), self.fate(changes, other));
                // Two imports of one object are compared when the later of them has its turn.
                let is_later_import = other_change.is_some_and(|it| adopted_into(it).is_some())
                    && other.address > imported.address;
                let is_only_observed =
                    imported.slot == Slot::Observed || other.slot == Slot::Observed;
                let is_harmless = (is_only_observed && fate == Fate::Stays)
                    || (ids_repeat && fate != Fate::Deleted);
                if fate == Fate::Forgotten || is_later_import || is_harmless {
                    continue;
                }
                let sameness = self.compare(imported, other).await?;
                let can_move = fate == Fate::Deleted
                    && [&imported.slot, &other.slot] == [&Slot::Current; 2]
                    && imported.has_type_of(other);
                let is_unasked = |change: &Change| {
                    change.action.destroys() && change.reason != Some(Reason::ReplaceRequested)
                };
                let error = match sameness {
                    Sameness::Same if can_move && moving.insert(&other.address) => {
                        moves.push(Move {
                            from: other.address.clone(),
                            to: imported.address.clone(),
                        });
                        break;
                    }
                    Sameness::Different => continue,
                    _ if ids_repeat => continue,
                    _ if fate == Fate::Deleted => {
                        messages::deleted_and_imported(other, imported, sameness)
                    }
                    Sameness::Same | Sameness::Likely => {
                        messages::held_twice(other, imported, sameness)
                    }
                    Sameness::Possible if other_change.is_some_and(is_unasked) => {
                        messages::destroyed_while_held(other, imported, sameness)
                    }
                    Sameness::Possible if is_unasked(change) && !change.is_blocked() => {
                        messages::destroyed_while_held(imported, other, sameness)
                    }
                    Sameness::Possible => {
                        let is_new = unproven
                            .last()
                            .is_none_or(|(_, last)| !std::ptr::eq(*last, imported));
                        unproven.extend(
                            (is_new && imported.has_type_of(other)).then_some((other, imported)),
                        );
                        continue;
                    }
                };
                errors.extend(self.run.engine.blame(&imported.address, error.into()));
                break;
            }
        }
        if !unproven.is_empty() {
            self.run
                .engine
                .warnings
                .add(messages::possibly_held_twice(&unproven));
        }
        // A move may put an error right, and the next attempt finds those that it does not.
        if moves.is_empty() {
            errors.or(moves)
        } else {
            Ok(moves)
        }
    }

    async fn check_destructions(&self, holders: &Holders, changes: &mut Vec<Change>) -> Result<()> {
        let (mut spared, mut errors) = (Vec::new(), Diagnostics::default());
        let destroying = self.scope.request.goal == Goal::Destroy;
        for change in changes
            .iter()
            .filter(|it| it.action.destroys() && !it.is_import())
        {
            let slot = change.deposed.clone().map_or(Slot::Current, Slot::Deposed);
            let Some(destroyed) = holders
                .at(&change.address, slot)
                .filter(|it| it.identity.state_only().is_none())
            else {
                continue;
            };
            let is_named_by_flag = destroying || change.reason == Some(Reason::ReplaceRequested);
            for other in holders.candidates(destroyed) {
                let is_import = change_of(changes, other).is_some_and(Change::is_import);
                if other.address == destroyed.address
                    || is_import
                    || self.fate(changes, other) != Fate::Stays
                {
                    continue;
                }
                match self.compare(destroyed, other).await? {
                    Sameness::Same if change.action == Action::Delete && !destroying => {
                        spared.push((destroyed, other))
                    }
                    Sameness::Likely if is_named_by_flag => continue,
                    sameness @ (Sameness::Same | Sameness::Likely) => {
                        errors.push(messages::destroyed_while_held(destroyed, other, sameness))
                    }
                    Sameness::Possible | Sameness::Different => continue,
                }
                break;
            }
        }
        let moved_away: HashSet<_> = spared
            .into_iter()
            .filter_map(|(old, other)| self.spare(changes, old, other))
            .collect();
        changes.retain(|change| change.deposed.is_some() || !moved_away.contains(&change.address));
        errors.or(())
    }

    /// Keeps `old` from being deleted, because `other` holds its object. That is shown as a move to
    /// `other` where it can be, and then the address that the object has left is returned.
    fn spare<'h>(
        &self,
        changes: &mut [Change],
        old: &'h Holder,
        other: &Holder,
    ) -> Option<&'h Instance> {
        let can_move = [&old.slot, &other.slot] == [&Slot::Current; 2] && old.has_type_of(other);
        let arrival = position(changes, &other.address, None)
            .filter(|it| can_move && changes[*it].moved_from.is_none());
        let Some(arrival) = arrival else {
            changes[position(changes, &old.address, old.deposed())?].action = Action::Forget;
            self.run
                .engine
                .warnings
                .add(messages::forgotten_instead(old, other));
            return None;
        };
        changes[arrival].moved_from = Some(old.address.clone());
        self.prior
            .edit_entry(&old.address, |entry| entry.put(None, None));
        Some(&old.address)
    }

    fn fate(&self, changes: &[Change], holder: &Holder) -> Fate {
        let (config, address) = (&self.run.engine.config, &holder.address);
        if holder.slot == Slot::Observed {
            return Fate::Stays;
        }
        match change_of(changes, holder).map(|change| change.action) {
            Some(Action::Replace(_)) => return Fate::Replaced,
            Some(Action::Delete) => return Fate::Deleted,
            Some(Action::Forget) => return Fate::Forgotten,
            Some(_) => return Fate::Stays,
            None => {}
        }
        // The targets leave it out. Where its block was not expanded either, it is taken to stay.
        let is_undeclared = block(config, &address.config()).is_none()
            || (self.scope.request.goal == Goal::Converge
                && self.scope.visits(&address.config())
                && !self.walked.is_left_out(address));
        let stored = self
            .prior
            .entry(address)
            .and_then(|entry| entry.object(holder.deposed()).cloned());
        if holder.slot == Slot::Current && !is_undeclared {
            Fate::Stays
        } else if removal(config, address).is_some_and(|it| !it.destroy)
            || stored.is_some_and(|it| it.skip_destroy)
        {
            Fate::Forgotten
        } else {
            Fate::Deleted
        }
    }

    async fn schema(&self, holder: &Holder) -> Result<Arc<Schema>> {
        let (_, plugin) = self
            .run
            .engine
            .providers
            .plugin(&holder.provider.provider)?;
        plugin
            .schema()
            .await?
            .resource(Mode::Managed, &holder.address.resource.type_name)
    }

    /// `holder` is part of this plan, so its provider is configured and its object has been read.
    async fn compare(&self, holder: &Holder, other: &Holder) -> Result<Sameness> {
        let (engine, type_name) = (self.run.engine, &holder.address.resource.type_name);
        let schema = self.schema(holder).await?;
        // Only the object's own provider has to be there, and it nearly always serves both.
        let other_schema = self.schema(other).await.unwrap_or_else(|_| schema.clone());
        let schemas = [&schema.block, &other_schema.block];
        let same_provider = engine
            .providers
            .are_configured_alike(&holder.provider, &other.provider);
        let sameness = holder
            .identity
            .compare(&other.identity, schemas, same_provider);
        let is_open = matches!(sameness, Sameness::Likely | Sameness::Possible);
        if !(is_open && same_provider && holder.has_type_of(other) && other.slot == Slot::Current)
            || self.prior.is_read(&other.address)
        {
            return Ok(sameness);
        }
        // The targets left the other out, so the two may differ only because it is out of date.
        let Some((stored, notes)) = self
            .prior
            .entry(&other.address)
            .and_then(|it| Some((it.current?, it.notes)))
        else {
            return Ok(sameness);
        };
        let ops = self
            .run
            .sessions
            .operations(&holder.provider, &holder.address)
            .await?;
        let read = self
            .prior
            .read(self.run, &other.address, None, &ops, &stored)
            .await;
        let Some(live) = read
            .map_err(|errors| engine.blame(&other.address, errors))?
            .1
        else {
            return Ok(Sameness::Different);
        };
        let Some(live) = as_stored(&ops.store(&live)?) else {
            return Ok(sameness);
        };
        let live = engine.adopter.identity(type_name, &live, &notes)?;
        Ok(holder.identity.compare(&live, schemas, same_provider))
    }
}
