//! Finds an edit for each difference, and keeps it if evaluating the draft shows that it does nothing else.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use super::proof::Survey;
use super::{Difference, Refuted, Rejected, Setting};
use crate::address::{Instance, ModulePath};
use crate::config::{self, Texts};
use crate::diagnostic::{Diagnostic, Diagnostics, Result, Source, Span};
use crate::engine::Evaluation;
use crate::generate::edit::{self, Evaluated, Obstacle, Proposal, Wish, WishKey};
use crate::plan::Plan;
use crate::value::Value;
use crate::workflow::project::Loaded;
use crate::workflow::workspace;

/// How many of the proposals for one difference are tried.
const MAX_TRIALS: usize = 24;

/// One version of the files, evaluated.
pub struct Draft {
    pub texts: Texts,
    pub loaded: Loaded,
    pub evaluation: Evaluation,
}

/// The files with some edits that are not proved yet.
pub struct Round {
    pub texts: Texts,
    /// Each difference that the edits remove, in any instance.
    pub edits: Vec<Difference>,
    /// For how many instances an edit was looked for and found.
    pub instances: usize,
}

/// A draft with one more edit, which has no side effect.
struct Trial<'a> {
    draft: Draft,
    /// The wishes of other instances that the edit fulfils too.
    also_fulfilled: Vec<(&'a Instance, Wish)>,
}

pub struct Drafter<'a> {
    /// The differences whose edit a plan has not borne out.
    refuted: &'a Refuted,
    setting: &'a Setting<'a>,
    survey: &'a Survey,
    current: Rc<Draft>,
}

impl Draft {
    /// Evaluates the files with the objects that `plan` has read.
    pub async fn of(
        setting: &Setting<'_>,
        plan: &Plan,
        texts: Texts,
        loaded: Loaded,
    ) -> Result<Self> {
        let evaluation = setting
            .engine
            .evaluate(loaded.config.clone(), &loaded.variables, plan)
            .await?;
        Ok(Self {
            texts,
            loaded,
            evaluation,
        })
    }

    /// `None` if there is no `backend` block.
    fn backend_arguments(&self, setting: &Setting) -> Option<Value> {
        let (root, workspace) = (
            self.loaded.config.root(),
            workspace::selected(setting.root).ok()?,
        );
        config::backend_arguments(
            Some(&root.backend.as_ref()?.body),
            &[],
            root,
            &self.loaded.inputs,
            &workspace,
        )
        .ok()
    }
}

impl<'a> Drafter<'a> {
    /// Edits the files of `survey` for at most `limit` instances. A difference that was `accepted` before and
    /// has come back is rejected, so that two edits cannot undo each other for ever.
    pub async fn draft(
        setting: &'a Setting<'a>,
        survey: &'a Survey,
        (accepted, rejected, refuted): (&[Difference], &mut Rejected, &'a Refuted),
        limit: usize,
    ) -> Result<Round> {
        let mut drafter = Self {
            refuted,
            setting,
            survey,
            current: survey.draft.clone(),
        };
        let earlier: BTreeSet<_> = accepted
            .iter()
            .map(|it| (it.address.clone(), it.key.clone()))
            .collect();
        let (mut edits, mut edited) = (Vec::new(), 0);
        for address in survey.desired.keys() {
            let before = edits.len();
            while edited < limit
                && let Some(wish) = drafter.next_wish(address, rejected)
            {
                let id = (address.clone(), wish.key());
                let path = drafter.path_of(address, &wish);
                let result = match earlier.contains(&id) {
                    true => Err((survey.locate(address, &path), Obstacle::NoEffect)),
                    false => drafter.fulfil(address, &wish).await?,
                };
                let difference = |span| Difference {
                    address: address.clone(),
                    key: wish.key(),
                    path,
                    span,
                };
                match result {
                    Ok((
                        span,
                        Trial {
                            draft,
                            also_fulfilled,
                        },
                    )) => {
                        edits.push(difference(span.clone()));
                        edits.extend(also_fulfilled.into_iter().map(|(other, wish)| Difference {
                            address: other.clone(),
                            key: wish.key(),
                            path: drafter.path_of(other, &wish),
                            span: span.clone(),
                        }));
                        drafter.current = Rc::new(draft);
                    }
                    Err((span, obstacle)) => {
                        drop(rejected.insert(id, (difference(span), obstacle)))
                    }
                }
            }
            edited += usize::from(edits.len() > before);
        }
        Ok(Round {
            texts: drafter.current.texts.clone(),
            edits,
            instances: edited,
        })
    }

    fn path_of(&self, address: &Instance, wish: &Wish) -> crate::value::Path {
        let desired = self.survey.desired.get(address);
        desired
            .map(|it| wish.shown_path(&it.arguments))
            .unwrap_or_default()
    }

    fn next_wish(&self, address: &Instance, rejected: &Rejected) -> Option<Wish> {
        let mut wishes = self.survey.wishes(&self.current, address).into_iter();
        wishes.find(|wish| !rejected.contains_key(&(address.clone(), wish.key())))
    }

    /// The wishes of other instances that `draft` has fulfilled along the way.
    fn fulfilled_elsewhere(&self, draft: &Draft, address: &Instance) -> Vec<(&'a Instance, Wish)> {
        let (old, new) = (
            &self.current.evaluation.arguments,
            &draft.evaluation.arguments,
        );
        let changed = self
            .survey
            .desired
            .keys()
            .filter(|it| *it != address && old.get(*it) != new.get(*it));
        let fulfilled = changed.flat_map(|other| {
            let left = BTreeSet::from_iter(self.survey.wishes(draft, other).iter().map(Wish::key));
            let wishes = self.survey.wishes(&self.current, other).into_iter();
            wishes
                .filter(move |it| !left.contains(&it.key()))
                .map(move |it| (other, it))
        });
        fulfilled.collect()
    }

    /// Gives the place of an edit with the draft that has it, or else the place of what is in the way.
    async fn fulfil(
        &self,
        address: &Instance,
        wish: &Wish,
    ) -> Result<std::result::Result<(Span, Trial<'a>), (Span, Obstacle)>> {
        let (evaluation, inputs) = (&self.current.evaluation, &self.current.loaded.inputs);
        let mut obstacles = vec![(
            Obstacle::NoEffect,
            self.survey.locate(address, &self.path_of(address, wish)),
        )];
        if let Some(subject) = evaluation
            .objects()
            .iter()
            .find(|it| it.address == *address)
        {
            let protected = |module: &ModulePath| self.setting.protected.get(module).cloned();
            let traced = edit::trace((evaluation, inputs), &protected, subject, wish);
            for proposal in traced.proposals.iter().take(MAX_TRIALS) {
                let (start, source) = (proposal.edit.range.start, edited(proposal));
                match self.try_draft(&source, address, &wish.key()).await? {
                    Ok(trial) => {
                        let blank =
                            proposal.edit.text.len() - proposal.edit.text.trim_start().len();
                        return Ok(Ok((
                            Span::new(&source, start + blank..start + blank),
                            trial,
                        )));
                    }
                    Err(obstacle) => {
                        let span = Span::new(&proposal.source, start..start);
                        tracing::debug!(
                            "{address}: an edit at {span} was turned down: {obstacle:?}"
                        );
                        obstacles.push((obstacle, span));
                    }
                }
            }
            obstacles.extend(traced.obstacles);
        }
        let (obstacle, span) = obstacles.swap_remove(most_telling(&obstacles));
        Ok(Err((span, obstacle)))
    }

    async fn try_draft(
        &self,
        source: &Arc<Source>,
        address: &Instance,
        key: &WishKey,
    ) -> Result<std::result::Result<Trial<'a>, Obstacle>> {
        let draft = async {
            let texts = self.current.texts.with_draft(source)?;
            let loaded = self.setting.load(&texts).await?;
            Draft::of(self.setting, &self.survey.plan, texts, loaded).await
        };
        let draft = match draft.await {
            Ok(draft) => draft,
            Err(errors) => return Ok(Err(invalid(errors)?)),
        };
        if let Some(obstacle) = self.obstacle(&draft, address, key) {
            return Ok(Err(obstacle));
        }
        let also_fulfilled = self.fulfilled_elsewhere(&draft, address);
        let trial = Trial {
            draft,
            also_fulfilled,
        };
        Ok(self.harm_to_others(&trial).map_or(Ok(trial), Err))
    }

    /// A draft has to fulfil the wish, and leave alone the instances, the providers, the backend and the secrets.
    fn obstacle(&self, draft: &Draft, address: &Instance, key: &WishKey) -> Option<Obstacle> {
        let (old, new) = (&self.current.evaluation, &draft.evaluation);
        let occurrences = |draft| {
            self.survey
                .wishes(draft, address)
                .iter()
                .filter(|it| it.key() == *key)
                .count()
        };
        if !old.arguments.keys().eq(new.arguments.keys()) {
            return Some(Obstacle::ChangesInstances);
        }
        if occurrences(draft) >= occurrences(&self.current) || !self.is_nearer(draft, address) {
            return Some(Obstacle::NoEffect);
        }
        if old.providers != new.providers
            || draft.backend_arguments(self.setting) != self.current.backend_arguments(self.setting)
        {
            return Some(Obstacle::ChangesTarget);
        }
        let mut withheld = old.withheld.iter();
        let (other, _) = withheld.find(|(it, values)| new.withheld.get(*it) != Some(values))?;
        Some(Obstacle::SharedWithSecret(other.clone()))
    }

    /// Another instance may change only if that brings it nearer to its own object.
    fn harm_to_others(&self, trial: &Trial) -> Option<Obstacle> {
        let draft = &trial.draft;
        let (old, new) = (&self.current.evaluation, &draft.evaluation);
        let mut elsewhere = trial.also_fulfilled.iter();
        if let Some((other, _)) =
            elsewhere.find(|(it, wish)| self.refuted.contains(&((*it).clone(), wish.key())))
        {
            return Some(Obstacle::Shared((*other).clone()));
        }
        let mut changed = old
            .arguments
            .iter()
            .zip(new.arguments.values())
            .filter(|((_, old), new)| old != new);
        let ((other, _), _) = changed.find(|((other, _), _)| !self.is_nearer(draft, other))?;
        Some(Obstacle::Shared(other.clone()))
    }

    /// Whether the instance has less left to change. A new wish may only be to complete what was added.
    fn is_nearer(&self, draft: &Draft, address: &Instance) -> bool {
        let (before, after) = (
            self.survey.wishes(&self.current, address),
            self.survey.wishes(draft, address),
        );
        let weight = |wishes: &[Wish]| wishes.iter().map(Wish::weight).sum::<usize>();
        let earlier = Vec::from_iter(before.iter().map(Wish::key));
        let is_expected = |key: WishKey| earlier.iter().any(|it| key == *it || key.is_inside(it));
        weight(&after) < weight(&before) && after.iter().map(Wish::key).all(is_expected)
    }
}

fn edited(Proposal { source, edit, .. }: &Proposal) -> Arc<Source> {
    Arc::new(Source {
        name: source.name.clone(),
        text: edit.applied_to(&source.text),
        quotable: source.quotable,
    })
}

/// The obstacle that a draft's errors amount to. An interrupt stays an error.
pub fn invalid(errors: Diagnostics) -> Result<Obstacle> {
    if errors.iter().any(Diagnostic::is_interrupt) {
        return Err(errors);
    }
    let first = errors.iter().find(|it| it.is_error());
    Ok(Obstacle::Invalid(
        first.map(|it| it.summary.clone()).unwrap_or_default(),
    ))
}

/// The position of the first of those that say most of what the user could do.
fn most_telling(obstacles: &[(Obstacle, Span)]) -> usize {
    let rank = |obstacle: &Obstacle| match obstacle {
        Obstacle::Shared(_) | Obstacle::SharedWithSecret(_) | Obstacle::ChangesTarget => 0,
        Obstacle::NotInFile(_) => 1,
        Obstacle::FromDataSource => 2,
        Obstacle::ChangesInstances => 3,
        Obstacle::InDownloadedModule | Obstacle::InOutsideModule => 4,
        Obstacle::Computed | Obstacle::WouldLoseCode => 5,
        Obstacle::Invalid(_) => 6,
        _ => 7,
    };
    (0..obstacles.len())
        .min_by_key(|&position| rank(&obstacles[position].0))
        .unwrap_or(0)
}
