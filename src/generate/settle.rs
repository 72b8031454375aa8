//! Revises a configuration until the provider accepts it and plans no change. Every call here is
//! read-only.

use std::collections::{BTreeMap, BTreeSet};

use super::Existing;
use super::compose::{Choice, Choices, Composed, Composer, Level};
use super::remedies::{involved, optional_blocks_around, remedies, slot_at};
use super::slot::{Names, Sdk};
use crate::adopt::gap;
use crate::adopt::{Adopter, Adoption, Batches, Declaration, Half, ImportedObject, with_defaults};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::diff::Verdict;
use crate::provider::Operations;
use crate::schema::IgnoreChanges;
use crate::value::{Name, Step, Value};

/// How many configurations are put to the provider for one object. Most take three to six.
const MAX_ATTEMPTS: usize = 200;

/// How many more go into learning the provider's defaults.
const MAX_DEFAULT_PROBES: usize = 16;

pub struct Settled {
    pub composed: Composed,
    /// What the provider still objects to.
    pub objections: Diagnostics,
    /// Whether the provider refuses to plan it at all.
    pub is_refused: bool,
    /// The blocks that the object has, and that no configuration can describe as they are.
    pub left_out: Vec<Names>,
    /// What the provider's plans said. `None` if it planned no attempt.
    pub sdk: Option<Sdk>,
}

pub async fn settle(
    adopter: &Adopter,
    ops: &Operations,
    subject: &Existing,
    composer: Composer<'_>,
) -> Settled {
    let mut search = Search {
        adopter,
        ops,
        subject,
        composer,
        needed: BTreeSet::new(),
        remaining: MAX_ATTEMPTS,
        planning: false,
        sdk: None,
    };
    let first = search.attempt(Choices::new()).await;
    let valid = search.fix_errors(first).await;
    search.learn_defaults(&valid).await;
    search.planning = true;
    let lean = search.attempt(valid.choices).await;
    let mut best = search.fix_errors(lean).await;
    while let Finding::Differs(differences) = &best.finding
        && search.remaining > 0
        && let Some(choices) = search.restored(&best, differences)
    {
        let next = search.attempt(choices).await;
        let next = search.fix_errors(next).await;
        if next.finding.errors().is_some() {
            break;
        }
        best = next;
    }
    let (best, left_out) = (search.without_blocks(&best).await).unwrap_or((best, Vec::new()));
    Settled {
        left_out,
        is_refused: best.finding.errors().is_some(),
        composed: best.composed,
        objections: best.finding.into_objections(),
        sdk: search.sdk,
    }
}

enum Finding {
    Accepted,
    /// The plan would change these.
    Differs(Vec<Names>),
    Unplannable(Diagnostics),
    Invalid(Diagnostics),
}

impl Finding {
    fn errors(&self) -> Option<&Diagnostics> {
        match self {
            Self::Unplannable(errors) | Self::Invalid(errors) => Some(errors),
            _ => None,
        }
    }

    /// Less is better.
    fn distance(&self) -> (bool, usize) {
        let errors = self.errors().into_iter().flat_map(|errors| errors.iter());
        let count = errors.filter(|error| error.is_error()).count();
        (matches!(self, Self::Invalid(_)), count)
    }

    fn into_objections(self) -> Diagnostics {
        match self {
            Self::Accepted => Diagnostics::default(),
            Self::Differs(differences) => {
                let mut names = BTreeSet::new();
                names.extend(differences.iter().map(|n| n.join(".")));
                let names = Vec::from_iter(names).join(", ");
                let objection = Diagnostic::error("The provider plans a change");
                objection.detail(names).into()
            }
            Self::Unplannable(errors) | Self::Invalid(errors) => errors,
        }
    }
}

struct Attempt {
    choices: Choices,
    composed: Composed,
    finding: Finding,
}

struct Search<'a> {
    adopter: &'a Adopter,
    ops: &'a Operations,
    subject: &'a Existing,
    composer: Composer<'a>,
    /// The slots without which the plan has a change.
    needed: BTreeSet<Names>,
    remaining: usize,
    /// Whether an attempt is planned as well as validated.
    planning: bool,
    sdk: Option<Sdk>,
}

impl Search<'_> {
    async fn attempt(&mut self, choices: Choices) -> Attempt {
        self.remaining = self.remaining.saturating_sub(1);
        let composed = self.composer.compose(&choices);
        let finding = match self.ops.validate(&composed.config).await {
            Err(errors) => Finding::Invalid(errors),
            Ok(()) if self.planning => self.try_adopting(&composed).await,
            Ok(()) => Finding::Accepted,
        };
        Attempt {
            choices,
            composed,
            finding,
        }
    }

    /// Adopts the object as `import` is going to, and keeps nothing.
    async fn try_adopting(&mut self, composed: &Composed) -> Finding {
        let ignored = composed.placeholders.iter().map(|p| p.path.clone());
        let imported = ImportedObject {
            declared: Declaration {
                ops: self.ops,
                address: &self.subject.address,
                config: &composed.config,
                ignore: &IgnoreChanges::Paths(ignored.collect()),
            },
            bare: self.subject.object.clone(),
            recorded: None,
        };
        let adoption = match Box::pin(self.adopter.repair(&imported)).await {
            Ok(adoption) => adoption,
            Err(errors) => return Finding::Unplannable(errors),
        };
        self.sdk = Some(Sdk::of(&adoption.planned));
        match adoption.planned.verdict {
            Verdict::Unchanged => Finding::Accepted,
            _ => Finding::Differs(self.differences(&adoption, &composed.config)),
        }
    }

    /// Beside any other change, the legacy SDK plans many that are only null against empty.
    fn differences(&self, adoption: &Adoption, config: &Value) -> Vec<Names> {
        let (block, sides) = (&self.subject.schema.block, (&adoption.object.value, config));
        let gaps = gap::in_plan(block, &Default::default(), sides, &adoption.planned);
        let is_noise = |gap: &gap::Gap| gap.legacy && gap.is_null_versus_empty();
        let only_noise = gaps.iter().all(is_noise);
        let gaps = gaps.into_iter().filter(|gap| only_noise || !is_noise(gap));
        gaps.map(|gap| gap.names).collect()
    }

    /// Takes one remedy after another, as long as each leaves fewer errors.
    async fn fix_errors(&mut self, mut best: Attempt) -> Attempt {
        'improved: while let Some(errors) = best.finding.errors() {
            let is_needed = |names: &Names| self.needed.iter().any(|n| n.starts_with(names));
            let mut tried = BTreeSet::new();
            tried.insert(best.composed.config.clone());
            for (names, choice) in remedies(&best.composed.seen, errors, is_needed) {
                let mut choices = best.choices.clone();
                choices.insert(names, choice);
                if self.remaining == 0 || !tried.insert(self.composer.compose(&choices).config) {
                    continue;
                }
                let next = self.attempt(choices).await;
                if next.finding.distance() < best.finding.distance() {
                    best = next;
                    continue 'improved;
                }
            }
            break;
        }
        best
    }

    /// Choices that say more about each of `differences`. `None` if there is no more to say.
    fn restored(&mut self, last: &Attempt, differences: &[Names]) -> Option<Choices> {
        let seen = &last.composed.seen;
        let mut differing = BTreeMap::new();
        differing.extend(differences.iter().filter_map(|names| slot_at(seen, names)));
        let mut choices = last.choices.clone();
        for names in differing.into_keys() {
            self.needed.insert(names.clone());
            let inside = seen.keys().filter(|other| other.starts_with(names));
            if !self.raise(&mut choices, &[names]) {
                self.raise(&mut choices, &inside.collect::<Vec<_>>());
            }
        }
        (choices != last.choices).then_some(choices)
    }

    /// The last resort: leaves out the innermost optional block around each difference. That gives no
    /// change where the provider accepts any live value for a block that is left out.
    async fn without_blocks(&mut self, last: &Attempt) -> Option<(Attempt, Vec<Names>)> {
        let Finding::Differs(differences) = &last.finding else {
            return None;
        };
        let (mut choices, mut left_out) = (last.choices.clone(), BTreeSet::new());
        for names in differences {
            let (block, seen) = optional_blocks_around(&last.composed.seen, names).next()?;
            let level = Level::Omitted;
            choices.insert(
                block.clone(),
                Choice {
                    level,
                    ..seen.choice
                },
            );
            left_out.insert(block.clone());
        }
        let next = self.attempt(choices).await;
        matches!(next.finding, Finding::Accepted).then(|| (next, Vec::from_iter(left_out)))
    }

    /// Takes these slots to the lowest level at which the configuration changes, if there is one.
    fn raise(&self, choices: &mut Choices, slots: &[&Names]) -> bool {
        let before = self.composer.compose(choices);
        for level in [Level::Lean, Level::Stated, Level::Exact] {
            let mut raised = choices.clone();
            for (names, seen) in slots.iter().filter_map(|n| before.seen.get_key_value(*n)) {
                let level = level.max(seen.choice.level);
                raised.insert(
                    names.clone(),
                    Choice {
                        level,
                        ..seen.choice
                    },
                );
            }
            if self.composer.compose(&raised).config != before.config {
                *choices = raised;
                return true;
            }
        }
        false
    }

    /// Plans a new object without the optional arguments, to see which the provider fills in.
    async fn learn_defaults(&mut self, valid: &Attempt) {
        let seen = &valid.composed.seen;
        let optional = seen.iter().filter(|(_, seen)| {
            seen.plain && seen.reported && !seen.concealed && !seen.traits.required
        });
        let mut batches = Batches::new(optional.map(|(names, _)| names).collect(), Half::Second);
        for _ in 0..MAX_DEFAULT_PROBES {
            let Some(batch) = batches.pop() else {
                return;
            };
            let errors = match self.plan_without(valid, &batch).await {
                Ok(planned) => {
                    let found = batch
                        .into_iter()
                        .filter_map(|names| Some((names.clone(), common_value(&planned, names)?)));
                    self.composer.defaults.extend(found);
                    continue;
                }
                Err(errors) => errors,
            };
            let missed: Vec<_> = errors.iter().flat_map(|e| involved(seen, e)).collect();
            batches.retry_without(batch, |names| missed.contains(names));
        }
    }

    async fn plan_without(&self, valid: &Attempt, batch: &[&Names]) -> Result<Value, Diagnostics> {
        let mut choices = valid.choices.clone();
        for (names, seen) in &valid.composed.seen {
            let level = match seen.plain {
                true if batch.contains(&names) => Level::Omitted,
                // A block has to stay for the defaults inside it to show.
                false if seen.reported && seen.choice.level == Level::Lean => Level::Stated,
                _ => continue,
            };
            choices.insert(
                names.clone(),
                Choice {
                    level,
                    ..seen.choice
                },
            );
        }
        let config = self.composer.compose(&choices).config;
        // Providers count on being asked to plan only what they have accepted.
        self.ops.validate(&config).await?;
        with_defaults(self.ops, &config).await
    }
}

/// The known value that every object has at `names`.
fn common_value(object: &Value, names: &[Name]) -> Option<Value> {
    let mut found = BTreeSet::new();
    object.walk(&mut |path, part| {
        let is_attribute = |step: &&Step| matches!(step, Step::Attr(_));
        let here: Vec<_> = path.steps().iter().filter(is_attribute).collect();
        let on_the_way = here.iter().zip(names).all(|(a, b)| a.name() == Some(b));
        if on_the_way && here.len() == names.len() {
            found.insert(part.clone());
        }
        on_the_way && here.len() < names.len()
    });
    let only = found.pop_first().filter(|_| found.is_empty());
    only.filter(|value| value.is_wholly_known() && !value.is_null())
}
