//! The adoption loop: plan, probe the differences, keep what has evidence, and plan again.
//!
//! Take a queue whose block sets `purge_on_destroy = true` and `key_id = "k1"`. The import reports
//! null for both, so the provider's plan changes both. Those two differences are the gaps.
//!
//! 1. One read is made with both configured values preset in the prior state. Both come back. That
//!    is only an echo: Read may be ignoring them, or may set them only if the queue has them.
//! 2. A plan to create the queue without them shows that `purge_on_destroy` has a default. It also
//!    forces no replacement, so it is inferred to be a directive, and is kept.
//! 3. `key_id` has no such evidence, so a read is made with a decoy in its place. Had Read replaced
//!    the decoy by `"k1"`, the value would be confirmed. The decoy comes back, so it is unverified.
//! 4. The object is read with only `purge_on_destroy` preset, and that result becomes the state.
//!    The provider plans again, and finds no new gap, so the loop ends.
//!
//! The plan is now an update of `key_id` alone, with a note on each of the two attributes.

mod implied;
mod modules;
pub(super) mod notes;
mod round;
mod sentinels;

use std::collections::{BTreeMap, BTreeSet};

pub(super) use self::implied::LiveValues;
use self::modules::Compared;
use super::case::{self, Case};
use super::evidence::{Conclusion, Finding, NO_ANSWER};
use super::gap::{self, Configured, Gap, GapKey, Part, Sides};
use super::policy::Assumptions;
use super::probe::{Presets, Prober};
use super::reimport::reimport;
use super::values::{alike, counterpart, echoes, nameable};
use super::withhold::{is_unused_counter, withhold};
use super::{Adoption, Declaration, ImportedObject, Unverified};
use crate::diagnostic::Result;
use crate::diff::Verdict;
use crate::provider::{Object, Planned, SavedMarks, unmarked_attributes};
use crate::rules::{Bindings, TypeRules};
use crate::schema::Block;
use crate::state::{Evidence, Note};
use crate::value::{Path, Value, is_blank};

/// A round can uncover gaps that an earlier one hid. More than three are rare.
const MAX_ROUNDS: usize = 8;

/// Also gives the parts whose live value an `implied` clause has shown.
pub async fn run<'a>(
    assumptions: &Assumptions,
    rules: &'a TypeRules,
    imported: &ImportedObject<'_>,
) -> Result<(Adoption, LiveValues<'a>)> {
    let Declaration {
        ops,
        config,
        ignore,
        ..
    } = imported.declared;
    let (start, notes) = match imported.recorded {
        Some(recorded) => (recorded.clone(), Vec::new()),
        None => Box::pin(reimport(ops, rules, config, &imported.bare)).await?,
    };
    let mut context = Context {
        assumptions,
        rules,
        imported,
        block: &ops.schema().block,
        bindings: Bindings::new(config, &start.value),
        marks: SavedMarks::of(&[config]).without_ephemeral(),
        prober: Prober::new(ops, rules, &[config, &start.value])?,
        legacy: false,
    };
    let current = context.plan_on(unmarked_attributes(start)).await;
    context.legacy = match &current.planned {
        Ok(planned) => planned.legacy,
        Err(_) => (ops.plan(None, config, ignore).await).is_ok_and(|it| it.legacy),
    };
    let mut repair = Repair {
        current,
        context: &context,
        live_values: LiveValues::default(),
        compared: Compared::default(),
        probed: BTreeSet::new(),
        unverified: BTreeMap::new(),
        notes,
    };
    Box::pin(repair.fill_implied()).await?;
    Box::pin(repair.run_modules()).await?;
    repair.rounds().await;
    if Box::pin(repair.blank_sentinels()).await {
        repair.rounds().await;
    }
    repair.finish()
}

/// What stays the same while one object is adopted.
struct Context<'a, 'r> {
    assumptions: &'a Assumptions,
    rules: &'r TypeRules,
    imported: &'a ImportedObject<'a>,
    block: &'a Block,
    /// The configuration and the object as first read, without marks.
    bindings: Bindings,
    /// Terraform plans an update unless the state is marked as the configuration is.
    marks: SavedMarks,
    prober: Prober<'r>,
    /// The type comes from the legacy SDK, as its plans say.
    legacy: bool,
}

/// A state without marks, and the provider's plan on it.
struct PlannedState {
    object: Object,
    planned: Result<Planned>,
}

impl Context<'_, '_> {
    async fn plan_on(&self, read: Object) -> PlannedState {
        let value = withhold(self.block, self.rules, &self.bindings.config, &read.value);
        let object = Object { value, ..read };
        let Declaration {
            ops,
            config,
            ignore,
            ..
        } = self.imported.declared;
        let planned = ops.plan(Some(&self.marked(&object)), config, ignore).await;
        PlannedState { object, planned }
    }

    fn marked(&self, object: &Object) -> Object {
        let value = self.marks.put_on(&object.value);
        Object {
            value: self.block.mark_sensitive(&value),
            ..object.clone()
        }
    }

    /// What the plan wants. A provider may refuse to plan the bare object over the very gaps that
    /// adoption closes, and then the configuration stands in.
    fn wanted(&self, current: &PlannedState) -> Value {
        match &current.planned {
            Ok(planned) => planned.object.value.unmarked_deep(),
            Err(_) => {
                let config = self.block.without_write_only(&self.bindings.config);
                let ignore = self.imported.declared.ignore;
                ignore.restore(&current.object.value, &config)
            }
        }
    }

    fn gaps(&self, current: &PlannedState) -> Vec<Gap> {
        let sides = Sides {
            state: &current.object.value,
            planned: &self.wanted(current),
            config: &self.bindings.config,
        };
        let find =
            |forcing: &[Path]| gap::find(self.block, self.rules, sides, forcing, self.legacy);
        match &current.planned {
            Ok(planned) if planned.verdict == Verdict::Unchanged => Vec::new(),
            Ok(planned) => find(&planned.replace_paths),
            Err(_) => {
                let mut gaps = find(&[Path::default()]);
                gaps.retain(|gap| gap.configured == Configured::Set);
                gaps
            }
        }
    }
}

struct Repair<'a, 'r> {
    context: &'a Context<'a, 'r>,
    current: PlannedState,
    live_values: LiveValues<'r>,
    compared: Compared,
    /// The gaps that have been probed. Whether a gap forced replacement is part of the key, because
    /// a provider can blame a whole block for a replacement. Once the real cause is settled, the
    /// other gaps in that block are probed again.
    probed: BTreeSet<(GapKey, bool)>,
    unverified: BTreeMap<GapKey, UnverifiedGap>,
    notes: Vec<Note>,
}

/// Why a gap is unverified.
#[derive(Clone)]
struct UnverifiedGap {
    reason: String,
    /// Whether `--assume` can accept it.
    assumable: bool,
}

impl UnverifiedGap {
    fn unanswered() -> Self {
        Self {
            reason: NO_ANSWER.to_owned(),
            assumable: false,
        }
    }
}

impl<'r> Repair<'_, 'r> {
    /// Makes the state what Read returns for `presets`. It fails, and changes nothing, if the read
    /// fails, or if the provider could plan the old state and cannot plan the new one.
    async fn read_and_replan(&mut self, base: &Object, presets: &Presets) -> Result<()> {
        let read = self.context.prober.read_back(base, presets).await;
        let next = self.context.plan_on(read.into_result()?).await;
        if let (Err(errors), Ok(_)) = (&next.planned, &self.current.planned) {
            return Err(errors.clone());
        }
        self.current = next;
        Ok(())
    }

    async fn rounds(&mut self) {
        for _ in 0..MAX_ROUNDS {
            if !Box::pin(self.round()).await {
                return;
            }
        }
        // What there was no round left for is not known to be a real difference.
        for case in self.next_cases() {
            self.unverified
                .insert(case.gap.key(), UnverifiedGap::unanswered());
        }
    }

    /// Probes the gaps that are new, and stores the values that have evidence. Returns whether
    /// there were any such gaps.
    async fn round(&mut self) -> bool {
        let cases = self.next_cases();
        if cases.is_empty() {
            return false;
        }
        let base = self.current.object.clone();
        let mut kept = Vec::new();
        for round::Concluded {
            gap,
            conclusion,
            assumable,
        } in round::examine(self.context, &base, cases).await
        {
            self.probed.insert((gap.key(), gap.forces_replacement));
            self.unverified.remove(&gap.key());
            match conclusion {
                Conclusion::Keep(value, finding) => kept.push((gap, value, finding)),
                Conclusion::Unverified(_, reason) => {
                    self.unverified
                        .insert(gap.key(), UnverifiedGap { reason, assumable });
                }
                Conclusion::Real | Conclusion::DependsOnGroup(_) => {}
            }
        }
        let preset = |(gap, value, _): &(Gap, Value, _)| (gap.part.path.clone(), value.clone());
        let presets: Presets = kept.iter().map(preset).collect();
        let advanced = !presets.is_empty() && self.read_and_replan(&base, &presets).await.is_ok();
        for (gap, value, finding) in kept {
            let stored = counterpart(&base.value, &gap.part.path, &self.current.object.value);
            if !advanced {
                self.unverified
                    .insert(gap.key(), UnverifiedGap::unanswered());
            } else if (echoes(&value, &stored) || !alike(&stored, &gap.part.in_state))
                && !is_unused_counter(self.context.block, &gap)
            {
                self.notes.push(notes::on_gap(&gap, finding));
            }
        }
        true
    }

    /// A stored value that import does not give came from an apply, so a different configured value
    /// is an edit. This misleads if another tool stored a guess there, which then stays a change.
    fn was_applied(&self, gap: &Gap) -> bool {
        let (Part { path, in_state, .. }, imported) = (&gap.part, self.context.imported);
        let bare = || counterpart(&self.current.object.value, path, &imported.bare.value);
        imported.recorded.is_some() && !is_blank(in_state) && !alike(in_state, &bare())
    }

    /// Null against empty comes last. Beside any other change the legacy SDK plans many such gaps
    /// that are no change by themselves, so those are probed only if they force replacement.
    fn next_cases(&self) -> Vec<Case<'r>> {
        let context = self.context;
        let gaps = context.gaps(&self.current).into_iter();
        let (null_versus_empty, others): (Vec<_>, Vec<_>) =
            gaps.partition(Gap::is_null_versus_empty);
        let is_new = |gap: &Gap| {
            !self.probed.contains(&(gap.key(), gap.forces_replacement))
                && !gap
                    .names
                    .first()
                    .is_some_and(|n| self.compared.names.contains(n))
                && !self.was_applied(gap)
        };
        let alone = others.is_empty();
        let mut gaps: Vec<_> = others.into_iter().filter(is_new).collect();
        if gaps.is_empty() {
            let matters =
                |gap: &Gap| (alone || !gap.legacy || gap.forces_replacement) && is_new(gap);
            gaps = null_versus_empty.into_iter().filter(matters).collect();
        }
        let mut cases = case::for_gaps(gaps, context.rules, &context.bindings);
        for case in &mut cases {
            case.implied_by = self.live_values.clause_for(&case.gap);
        }
        cases
    }

    /// Notes the differences that remain unverified, and gives the values that would end them.
    fn note_unverified(&mut self, planned: &Value) -> Unverified {
        let mut unverified = Unverified::default();
        for gap in self.context.gaps(&self.current) {
            let Some(why) = self.unverified.get(&gap.key()) else {
                continue;
            };
            let finding = Finding::stated(Evidence::Unverified, &why.reason);
            self.notes.push(notes::on_gap(&gap, finding));
            let Part { path, wanted, .. } = gap.part;
            if !why.assumable {
                unverified.unassumable.push(nameable(&path));
            }
            if gap.configured == Configured::Unknown {
                unverified.unknown.push(nameable(&path));
            } else {
                unverified.values.push((path, wanted));
            }
        }
        for (path, assumed, reason) in std::mem::take(&mut self.compared.unverified) {
            if self.current.object.value.at(&path) != planned.at(&path) {
                let finding = Finding::stated(Evidence::Unverified, &reason);
                self.notes.push(notes::note(&path, finding));
                unverified.values.push((path, assumed));
            }
        }
        unverified
    }

    fn finish(mut self) -> Result<(Adoption, LiveValues<'r>)> {
        let context = self.context;
        let mut planned = self.current.planned.clone()?;
        let (first, last) = (&context.bindings.object, &self.current.object.value);
        let volatile = notes::volatile(context.block, context.rules, first, last, &self.notes);
        self.notes.extend(volatile);
        let unverified = self.note_unverified(&planned.object.value);
        let mut object = context.marked(&self.current.object);
        self.compared
            .mark(&mut object.value, &mut planned.object.value);
        let adoption = Adoption {
            object,
            planned,
            notes: notes::tidy(self.notes),
            unverified,
        };
        Ok((adoption, self.live_values))
    }
}
