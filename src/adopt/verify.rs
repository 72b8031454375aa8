//! Finds the outside changes to a stored object that a plain read misses, and tells a change from another
//! spelling.
//!
//! Many Reads keep what the state has where the live object has nothing, or never look at all. So the object
//! is imported afresh, and adopted under the configuration that its state stands for. Whatever adoption
//! then calls a real difference has changed outside.

use super::evidence::is_unanswered;
use super::gap::{self, Configured, Gap};
use super::values::{alike, counterpart, nameable, overlap, with_parts};
use super::{Adopter, Adoption, Declaration, ImportedObject, policy, repair};
use crate::diagnostic::Result;
use crate::diff::changed_paths;
use crate::provider::{Object, SavedMarks};
use crate::rules::{Kind, TypeRules};
use crate::schema::{Block, IgnoreChanges};
use crate::state::{Evidence, Note};
use crate::value::{Name, Path, Value, is_blank};

/// What a fresh import and the witnesses say of a stored object.
#[derive(Default)]
pub struct Verified {
    pub corrections: Vec<Correction>,
    /// The values about which a question to the provider failed.
    pub unanswered: Vec<Path>,
    /// The live values that may be secrets.
    marks: SavedMarks,
}

/// A live value that differs from what a plain read reports.
pub struct Correction {
    pub path: Path,
    pub forces_replacement: bool,
    live: Value,
}

impl Verified {
    /// `read` with the corrections.
    pub fn correct(&self, read: &Value) -> Value {
        let parts = self
            .corrections
            .iter()
            .map(|it| (it.path.clone(), it.live.clone()));
        self.marks.put_on(&with_parts(read, &Vec::from_iter(parts)))
    }
}

impl Adopter {
    /// Whether there is anything to learn about a type's objects from importing them again.
    pub fn can_verify(&self, type_name: &str) -> Result<bool> {
        let rules = self.rules.for_type(type_name)?;
        Ok(!rules.is_state_only() && rules.forbids_probing().is_none())
    }

    /// `read` is the stored object after a plain read, and `notes` are its own. `None` if `imported` is
    /// another object.
    pub async fn verify(
        &self,
        declared: Declaration<'_>,
        (read, notes): (&Object, &[Note]),
        imported: Object,
    ) -> Result<Option<Verified>> {
        let (ops, block) = (declared.ops, &declared.ops.schema().block);
        let rules = self.rules.for_type(ops.type_name())?;
        if is_confirmed_by_import(block, &rules, &read.value, &imported.value) {
            return Ok(Some(Verified::default()));
        }
        let config = &as_applied(&rules, declared, read).await?;
        let imported = ImportedObject {
            declared: Declaration { config, ..declared },
            bare: imported,
            recorded: None,
        };
        let assumptions = policy::Assumptions::new(policy::Policy::default());
        let (adoption, _) = repair::run(&assumptions, &rules, &imported).await?;
        if self.is_another(ops, &imported.bare, read, notes)?
            && self.is_another(ops, &adoption.object, read, notes)?
        {
            return Ok(None);
        }
        let gaps = gap::in_plan(
            block,
            &rules,
            (&adoption.object.value, config),
            &adoption.planned,
        );
        let mut verified = real_differences(&adoption, &gaps, &read.value);
        if !verified.corrections.is_empty() {
            for (path, live) in self.reveal(imported.declared, &adoption.object).await? {
                let mut corrections = verified.corrections.iter_mut();
                if let Some(correction) = corrections.find(|it| it.path == path) {
                    correction.live = live;
                }
            }
            verified.corrections.retain(|it| {
                read.value
                    .at(&it.path)
                    .is_none_or(|read| !alike(read, &it.live))
            });
        }
        Ok(Some(verified))
    }

    /// The attributes in which `live` only spells the text of `stored` in another way. The provider says so
    /// by planning no change to `live` under a block that has the stored text.
    pub async fn respelt(
        &self,
        declared: Declaration<'_>,
        stored: &Value,
        live: &Object,
    ) -> Vec<Name> {
        let (ops, mut respelt) = (declared.ops, Vec::new());
        let block = &ops.schema().block;
        for (name, before) in stored.as_fields().into_iter().flatten() {
            let path = Path::attr(name.clone());
            let is_settable = block
                .attributes
                .get(name)
                .is_none_or(|it| it.is_configurable());
            let after = live.value.get(name);
            if !(is_settable && after.is_some_and(|after| differs_only_in_text(before, after))) {
                continue;
            }
            let config = IgnoreChanges::Paths(vec![path]).apply(block, stored, declared.config);
            if ops.validate(&config).await.is_ok()
                && let Ok(planned) = ops.plan(Some(live), &config, &IgnoreChanges::None).await
                && planned.object.value.get(name) == after
                && is_written(&config, &live.value, stored, name)
            {
                respelt.push(name.clone());
            }
        }
        respelt
    }
}

/// Whether an import alone has reported every argument as the state has it, and no rule knows of more to ask.
fn is_confirmed_by_import(
    block: &Block,
    rules: &TypeRules,
    read: &Value,
    imported: &Value,
) -> bool {
    let has_witnesses = |kind: &Kind| matches!(kind, Kind::Implied(_) | Kind::Module { .. });
    let is_confirmed = |(name, value): (&Name, &Value)| {
        let mut directives = rules
            .clauses()
            .filter(|it| matches!(it.kind, Kind::Directive));
        imported.get(name).is_some_and(|fresh| alike(fresh, value))
            || (&**name != "id"
                && block
                    .attributes
                    .get(name)
                    .is_some_and(|it| !it.is_configurable()))
            || directives.any(|it| it.when.is_none() && it.covers_attribute(name))
    };
    !rules.clauses().any(|it| has_witnesses(&it.kind))
        && read.as_fields().into_iter().flatten().all(is_confirmed)
}

/// The configuration without the edits that are not applied yet.
async fn as_applied(rules: &TypeRules, declared: Declaration<'_>, read: &Object) -> Result<Value> {
    let Declaration {
        ops,
        config,
        ignore,
        ..
    } = declared;
    let (block, planned) = (
        &ops.schema().block,
        ops.plan(Some(read), config, ignore).await?,
    );
    let mut gaps = gap::in_plan(block, rules, (&read.value, config), &planned);
    gaps.retain(|gap| !gap.is_null_versus_empty());
    // What the block leaves to the provider was not written, even if the provider plans to change it.
    let is_left_to_provider = |name: &Name| {
        block.attributes.get(name).is_some_and(|it| it.computed)
            && config.get(name).is_some_and(Value::is_null)
    };
    let edited = gaps.iter().filter_map(|gap| gap.names.first());
    let edited = edited
        .filter(|name| !is_left_to_provider(name))
        .map(|name| Path::attr(name.clone()));
    Ok(IgnoreChanges::Paths(edited.collect()).apply(block, &read.value, config))
}

/// An unverified value is no difference: nothing speaks against the stored one.
fn real_differences(adoption: &Adoption, gaps: &[Gap], read: &Value) -> Verified {
    let unverified = || {
        adoption
            .notes
            .iter()
            .filter(|it| it.evidence == Evidence::Unverified)
    };
    let correction = |gap: &Gap| {
        let deepest = nameable(&gap.part.path);
        let path = match read.at(&deepest) {
            Some(_) => deepest,
            None => Path::attr(gap.names.first()?.clone()),
        };
        let live = adoption.object.value.at(&path)?.unmarked_deep();
        let is_real = gap.configured != Configured::Unknown
            && !gap.is_null_versus_empty()
            && !unverified().any(|note| overlap(&note.path, &path))
            && !alike(read.at(&path)?, &live);
        is_real.then_some(Correction {
            path,
            forces_replacement: gap.forces_replacement,
            live,
        })
    };
    let corrections: Vec<_> = gaps.iter().filter_map(correction).collect();
    let failed = unverified().filter(|it| is_unanswered(it));
    Verified {
        marks: SavedMarks::of(&Vec::from_iter(
            (!corrections.is_empty()).then_some(&adoption.object.value),
        )),
        unanswered: failed.map(|note| note.path.clone()).collect(),
        corrections,
    }
}

/// Whether they differ, and only where both have some text.
fn differs_only_in_text(before: &Value, after: &Value) -> bool {
    let is_text = |value: &Value| value.as_str().is_some() && !is_blank(value);
    let is_text_on_both_sides = |path: &Path| {
        after.at(path).is_some_and(is_text) && is_text(&counterpart(after, path, before))
    };
    before != after
        && changed_paths(before, after)
            .iter()
            .all(is_text_on_both_sides)
}

/// Whether `config` sets each part of an attribute that has changed. A plan keeps any value of a computed part.
fn is_written(config: &Value, live: &Value, stored: &Value, name: &str) -> bool {
    let mut changed = changed_paths(stored, live);
    changed.retain(|path| path.starts_with(&Path::attr(name)));
    changed
        .iter()
        .all(|path| !counterpart(live, path, config).is_null())
}
