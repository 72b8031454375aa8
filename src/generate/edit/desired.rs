//! Finds the arguments under which the provider plans no change to a live object. Every call here is read-only.

use std::collections::BTreeSet;

use super::rewrite::{Rewriter, Sides, Style};
use super::{Obstacle, Wish};
use crate::adopt::{
    Adopter, Declaration, alike, counts_write_only_changes, names_along, overlap, with_parts,
};
use crate::diagnostic::Result;
use crate::diff::Diff;
use crate::generate::slot::{self, Sdk, Slot};
use crate::plan::{Change, RootSecrets};
use crate::provider::{Object, Planned};
use crate::redact::{Matching, Secrets, mark_likely_secrets};
use crate::rules::{Kind, TypeRules};
use crate::schema::Block;
use crate::state::{Evidence, Note};
use crate::value::{Name, Path, Step, Value, is_blank, is_zero};

/// How many configurations are put to the provider for one object. Most take two or three.
const MAX_ATTEMPTS: usize = 150;

pub struct Desired {
    /// Without marks and write-only arguments. It differs from the block only where it has to.
    pub arguments: Value,
    /// The arguments whose text has to be the live one exactly, even if it is JSON.
    verbatim: BTreeSet<Name>,
    /// The differences that are left in it.
    pub refused: Vec<(Path, Obstacle)>,
}

/// Where the differing values of an object's state come from.
#[derive(Clone, Copy)]
pub enum Provenance {
    /// An import, or a plain read.
    Reported,
    /// `--verify` has corrected a stored object.
    Verified,
}

impl Desired {
    /// What is still to be changed in a block that has these arguments.
    pub fn wishes(&self, arguments: &Value) -> Vec<Wish> {
        Wish::between(&arguments.unmarked_deep(), &self.arguments, &self.verbatim)
    }
}

/// `change` is the object's plan. In `declared`, each reference has the live value of the object that it names.
pub async fn desired(
    adopter: &Adopter,
    declared: Declaration<'_>,
    (object, provenance): (&Object, Provenance),
    (change, root_secrets): (&Change, &RootSecrets),
) -> Result<Desired> {
    let Declaration {
        ops,
        config,
        ignore,
        ..
    } = declared;
    let (block, rules) = (
        &ops.schema().block,
        adopter.rules().for_type(ops.type_name())?,
    );
    let revealed = adopter.reveal(declared, object).await?;
    let live = &Object {
        value: with_parts(&object.value, &revealed),
        ..object.clone()
    };
    let written = block.mark_sensitive(config);
    let secrets = Secrets::of(Matching::Balanced, [&live.value, &written]);
    let concealed = adopter.rules().conceal(ops.type_name(), &live.value);
    let planned = ops.plan(Some(live), config, ignore).await?;
    let first_plan = planned.object.value.clone();
    let slots = slot::top_level(block, Sdk::of(&planned));
    let limits = Limits {
        block,
        rules: &rules,
        notes: &change.notes,
        provenance,
        revealed: &revealed,
    };
    let mut search = Search {
        declared,
        live,
        marked_live: mark_likely_secrets(
            &root_secrets.mark_copies(&secrets.mark_copies(&concealed)),
        ),
        forbids: &|path, new| limits.forbid(path, new),
        remaining: MAX_ATTEMPTS,
    };
    let best = search
        .nearest(&slots, Attempt::new(written.clone(), planned, live))
        .await;
    let (arguments, verbatim) = search.with_fewest_changes(&written, &best).await;
    // Such a difference is the referred object's own. An edit here would only cut the reference.
    let differs_only_through_reference = |step: &Step| {
        let agree = |a: &Value, b: &Value| {
            a.child(step)
                .zip(b.child(step))
                .is_some_and(|(a, b)| alike(a, b))
        };
        agree(&change.after, &live.value) && !agree(&first_plan, &live.value)
    };
    let arguments = arguments.map_children(|step, wanted| {
        let kept = written
            .child(step)
            .filter(|_| differs_only_through_reference(step));
        kept.unwrap_or(wanted).clone()
    });
    Ok(Desired {
        arguments: block.without_write_only(&arguments).unmarked_deep(),
        verbatim,
        refused: search
            .rewritten(
                &Vec::from_iter(&slots),
                (&best.config, &best.planned),
                Style::Plain,
            )
            .1,
    })
}

/// What an object's state does not tell of its live values.
struct Limits<'a> {
    block: &'a Block,
    rules: &'a TypeRules,
    notes: &'a [Note],
    provenance: Provenance,
    revealed: &'a [(Path, Value)],
}

impl Limits<'_> {
    /// Why `new` must not be taken for the live value at `path`.
    fn forbid(&self, path: &Path, new: &Value) -> Option<Obstacle> {
        let mut unverified = self
            .notes
            .iter()
            .filter(|it| it.evidence == Evidence::Unverified);
        let covers = |note: &Note| {
            path.starts_with(&note.path) || (overlap(&note.path, path) && new.as_fields().is_none())
        };
        let names = names_along(path);
        if unverified.any(covers) {
            Some(Obstacle::Unverified)
        } else if is_zero(new) && counts_write_only_changes(self.block, &names) {
            Some(Obstacle::WriteOnly)
        } else {
            let is_revealed = self.revealed.iter().any(|(it, _)| it == path);
            (is_blank(new) && !is_revealed && self.may_be_unread(&names))
                .then_some(Obstacle::Unreadable)
        }
    }

    /// Where a witness refutes a value that Read does not report, the state is empty whatever the live object has.
    /// For an import, the next plan shows whether that is so, by a note on the argument that was removed.
    fn may_be_unread(&self, names: &[Name]) -> bool {
        let mut clauses = self
            .rules
            .clauses()
            .filter(|it| it.depth_in(names) == Some(names.len()));
        clauses.any(|clause| match (&clause.kind, self.provenance) {
            (Kind::Placeholder, _) | (Kind::Assumed { .. }, Provenance::Verified) => true,
            (Kind::Read(inquiry), Provenance::Verified) => inquiry.witness.is_some(),
            _ => false,
        })
    }
}

struct Attempt {
    config: Value,
    planned: Value,
    /// How many values differ between the live object and the plan, and whether anything does.
    distance: (usize, bool),
}

impl Attempt {
    fn new(config: Value, planned: Planned, live: &Object) -> Self {
        let planned = planned.object.value.unmarked_deep();
        Self {
            distance: (
                differing_values(&Diff::new(&live.value, &planned)),
                planned != live.value,
            ),
            config,
            planned,
        }
    }
}

fn differing_values(diff: &Diff) -> usize {
    fn values_in(value: &Value) -> usize {
        usize::from(!is_zero(value) && value.is_known())
            + value.children().map(values_in).sum::<usize>()
    }
    match diff {
        Diff::Nested { parts, .. } => parts.iter().map(|part| differing_values(&part.diff)).sum(),
        Diff::Added(value) | Diff::Removed(value) => values_in(value).max(1),
        Diff::Changed { before, after } if after.is_known() && !alike(before, after) => {
            values_in(before).max(values_in(after))
        }
        Diff::Changed { .. } | Diff::Same { .. } => 0,
    }
}

struct Search<'a> {
    declared: Declaration<'a>,
    live: &'a Object,
    /// With a mark on all that may be secret.
    marked_live: Value,
    forbids: &'a dyn Fn(&Path, &Value) -> Option<Obstacle>,
    remaining: usize,
}

impl Search<'_> {
    /// `None` if the provider refuses it.
    async fn attempt(&mut self, config: Value) -> Option<Attempt> {
        let Declaration { ops, ignore, .. } = self.declared;
        self.remaining = self.remaining.checked_sub(1)?;
        let plan = async {
            ops.validate(&config).await?;
            ops.plan(Some(self.live), &config, ignore).await
        };
        let log = |errors| {
            tracing::debug!(
                "{}: live values were refused: {errors}",
                self.declared.address
            )
        };
        let planned = plan.await.map_err(log).ok()?;
        Some(Attempt::new(config, planned, self.live))
    }

    /// `config` with the live value wherever `planned` has another, and the places where that is refused.
    fn rewritten(
        &self,
        slots: &[&Slot],
        (config, planned): (&Value, &Value),
        style: Style,
    ) -> (Value, Vec<(Path, Obstacle)>) {
        let mut rewriter = Rewriter {
            style,
            forbids: self.forbids,
            refused: Vec::new(),
        };
        let sides = Sides {
            path: Path::default(),
            written: config.clone(),
            planned: planned.clone(),
            live: self.marked_live.clone(),
        };
        (rewriter.object(slots, &sides), rewriter.refused)
    }

    /// Some arguments are valid only together, so all are rewritten at once before each is by itself. Last come
    /// those whose difference the plan hides, since a provider may check them against the others all the same.
    async fn nearest(&mut self, slots: &[Slot<'_>], mut best: Attempt) -> Attempt {
        let all = Vec::from_iter(slots);
        let mut tried = BTreeSet::from([best.config.clone()]);
        'improved: while best.distance != (0, false) {
            let planned = best.planned.clone();
            let as_written = planned.map_children(|step, planned| {
                best.config
                    .child(step)
                    .filter(|it| !is_blank(it))
                    .unwrap_or(planned)
                    .clone()
            });
            let each = all.chunks(1).map(|slot| (slot, &planned));
            let groups = [(&all[..], &planned)]
                .into_iter()
                .chain(each)
                .chain([(&all[..], &as_written)]);
            for ((group, planned), style) in
                groups.flat_map(|group| Style::ALL.map(|style| (group, style)))
            {
                let (config, _) = self.rewritten(group, (&best.config, planned), style);
                if tried.insert(config.clone())
                    && let Some(next) = self.attempt(config).await
                    && next.distance < best.distance
                {
                    best = next;
                    continue 'improved;
                }
            }
            break;
        }
        best
    }

    /// Drops each change that the plan does not need, such as one to the spelling of a policy. Also gives the
    /// arguments in which JSON has to keep its live text.
    async fn with_fewest_changes(
        &mut self,
        written: &Value,
        best: &Attempt,
    ) -> (Value, BTreeSet<Name>) {
        let mut verbatim = BTreeSet::new();
        let encoded = Wish::fulfil_all(written, &Wish::between(written, &best.config, &verbatim));
        for (name, value) in best.config.as_fields().into_iter().flatten() {
            let path = Path::attr(name.clone());
            if let Some(reencoded) = encoded.at(&path).filter(|it| !alike(it, value))
                && let Some(config) = best.config.replace_at(&path, reencoded.clone())
                && !self.is_as_near(config, best).await
            {
                verbatim.insert(name.clone());
            }
        }
        let mut wishes = Wish::between(written, &best.config, &verbatim);
        for position in (0..wishes.len()).rev() {
            let wish = wishes.remove(position);
            if wishes.is_empty()
                || !self
                    .is_as_near(Wish::fulfil_all(written, &wishes), best)
                    .await
            {
                wishes.insert(position, wish);
            }
        }
        (Wish::fulfil_all(written, &wishes), verbatim)
    }

    async fn is_as_near(&mut self, config: Value, best: &Attempt) -> bool {
        self.attempt(config)
            .await
            .is_some_and(|it| it.distance <= best.distance)
    }
}
