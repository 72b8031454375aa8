//! Plans a draft, and compares that with the plan before it.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::drafting::{Draft, Round, invalid};
use super::{Difference, Setting};
use crate::address::{Instance, Mode};
use crate::adopt::alike;
use crate::config::Texts;
use crate::diagnostic::{Diagnostics, Result, Source, Span};
use crate::engine::Request;
use crate::eval;
use crate::generate::edit::{Desired, Obstacle, Wish, WishKey};
use crate::plan::{Action, Change, Plan};
use crate::state::Evidence;
use crate::value::{Path, Step};

/// One version of the files, with its plan.
pub struct Survey {
    pub draft: Rc<Draft>,
    pub plan: Plan,
    /// For each chosen instance that the plan would update or replace.
    pub desired: BTreeMap<Instance, Desired>,
}

pub enum Verdict {
    Proved(Box<Survey>),
    Refuted(Vec<(Difference, Obstacle)>),
    /// Something is wrong with the edits to one of several instances.
    Unclear,
}

impl Survey {
    pub async fn of(
        setting: &Setting<'_>,
        texts: Texts,
        warnings: &mut Diagnostics,
    ) -> Result<Self> {
        let loaded = setting.load(&texts).await?;
        let engine = setting.engine.revised(loaded.config.clone());
        let request = Request {
            inputs: loaded.variables.clone(),
            ..setting.request.clone()
        };
        let survey = async {
            let plan = Box::pin(engine.plan(setting.state.clone(), &request)).await?;
            let desired =
                Box::pin(engine.desired(&request.inputs, &plan, &|it| setting.is_chosen(it)))
                    .await?;
            let draft = Rc::new(Draft::of(setting, &plan, texts, loaded).await?);
            Ok(Self {
                draft,
                plan,
                desired,
            })
        };
        let survey = survey.await;
        warnings.extend(engine.take_warnings());
        survey
    }

    /// What is still to be changed in the block of an instance, as `draft` has it.
    pub fn wishes(&self, draft: &Draft, address: &Instance) -> Vec<Wish> {
        let both = self
            .desired
            .get(address)
            .zip(draft.evaluation.arguments.get(address));
        both.map(|(desired, arguments)| desired.wishes(arguments))
            .unwrap_or_default()
    }

    /// Where an argument is written, or else its block. An object without a block has an empty span.
    pub fn locate(&self, address: &Instance, path: &Path) -> Span {
        let module = self.draft.loaded.config.modules.get(&address.module.path());
        match module.and_then(|module| module.resources.get(&address.resource)) {
            Some(block) => eval::locate(&block.body, path).unwrap_or(block.span.clone()),
            None => Span::new(&Source::new("", ""), 0..0),
        }
    }
}

/// `round` was drafted from `before`.
pub async fn prove(setting: &Setting<'_>, before: &Survey, round: &Round) -> Result<Verdict> {
    let (texts, edits) = (round.texts.clone(), &round.edits);
    let edited: BTreeSet<&Instance> = edits.iter().map(|it| &it.address).collect();
    let blame = |address: Option<&Instance>, obstacle: Obstacle| {
        let culprit = address.filter(|it| edited.contains(it));
        if culprit.is_none() && round.instances > 1 {
            return Verdict::Unclear;
        }
        let own = edits
            .iter()
            .filter(|it| culprit.is_none_or(|culprit| it.address == *culprit));
        Verdict::Refuted(own.map(|it| (it.clone(), obstacle.clone())).collect())
    };
    let after = match Survey::of(setting, texts, &mut Diagnostics::default()).await {
        Ok(after) => after,
        Err(errors) => {
            let subject = errors
                .iter()
                .find_map(|it| it.subject.as_ref()?.parse::<Instance>().ok());
            return Ok(blame(subject.as_ref(), invalid(errors)?));
        }
    };
    for change in after.plan.changes.iter().filter(|it| it.deposed.is_none()) {
        let address = &change.address;
        match before.plan.change(address) {
            None => return Ok(blame(None, Obstacle::ChangesInstances)),
            Some(earlier) if is_another_object(earlier, change) => {
                return Ok(blame(None, Obstacle::ChangesTarget));
            }
            Some(earlier) if severity(change) > severity(earlier) => {
                let obstacle = if edited.contains(address) {
                    Obstacle::NoEffect
                } else {
                    Obstacle::Shared(address.clone())
                };
                return Ok(blame(Some(address), obstacle));
            }
            Some(earlier) if !edited.contains(address) && has_new_difference(earlier, change) => {
                return Ok(blame(None, Obstacle::Shared(address.clone())));
            }
            Some(_) => {}
        }
    }

    let faults = edits.iter().filter_map(|edit| {
        let earlier = before.wishes(&before.draft, &edit.address);
        Some((edit.clone(), fault(edit, &earlier, &after)?))
    });
    let faults: Vec<_> = faults.collect();
    Ok(match faults.is_empty() {
        true => Verdict::Proved(Box::new(after)),
        false => Verdict::Refuted(faults),
    })
}

/// Why an edit has not removed its difference. `earlier` are the differences that its instance had before.
fn fault(edit: &Difference, earlier: &[Wish], after: &Survey) -> Option<Obstacle> {
    let mut notes = after.plan.change(&edit.address)?.notes.iter();
    // The plan is clean only because nobody can see the live value.
    let is_blind = |evidence| matches!(evidence, Evidence::Unchecked | Evidence::Unverified);
    if notes.any(|note| is_blind(note.evidence) && note.path == edit.path) {
        return Some(Obstacle::Unreadable);
    }
    // A block that was added in part describes something that does not exist.
    let is_left = |key: &WishKey| {
        *key == edit.key || (key.completes(&edit.key) && !earlier.iter().any(|it| it.key() == *key))
    };
    after
        .wishes(&after.draft, &edit.address)
        .iter()
        .any(|it| is_left(&it.key()))
        .then_some(Obstacle::NoEffect)
}

/// Whether `now` would write an attribute that `earlier` left as it is.
fn has_new_difference(earlier: &Change, now: &Change) -> bool {
    let differs = |change: &Change, step: &Step| {
        change
            .before
            .child(step)
            .zip(change.after.child(step))
            .is_some_and(|(live, planned)| !alike(live, planned))
    };
    now.after
        .steps()
        .any(|(step, _)| differs(now, &step) && !differs(earlier, &step))
}

/// An edit to a name can change the ID that an import is made by.
fn is_another_object(earlier: &Change, now: &Change) -> bool {
    now.address.resource.mode == Mode::Managed
        && (earlier.import_key() != now.import_key()
            || earlier.before.is_null() != now.before.is_null())
}

fn severity(change: &Change) -> u8 {
    match change.action {
        Action::Unchanged | Action::Read => 0,
        Action::Update => 1,
        _ => 2,
    }
}
