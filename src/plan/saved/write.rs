//! From a plan to its saved form.

use std::collections::{BTreeMap, HashMap};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::value::{RawValue, to_raw_value};

use super::wire::{self, Word};
use crate::plan::{Change, Instances, Masks, Origin, OutputChange, Plan, UnverifiedValue};
use crate::state::{self, CheckResult, Note};
use crate::value::{Marks, Path, Step, Type, Value, json, msgpack};

type Result<T> = std::result::Result<T, String>;

pub(super) fn file(plan: &Plan, configuration: &RawValue) -> Result<wire::File> {
    let mut writer = Writer::default();
    let variables = plan.variables.iter();
    let variables = variables.map(|(name, value)| Ok((name.to_string(), writer.value(value)?)));
    let providers = plan.basis.providers.iter();
    Ok(wire::File {
        goal: plan.goal.word(),
        timestamp: plan.timestamp.clone(),
        workspace: plan.basis.workspace.clone(),
        configuration_digest: plan.basis.configuration.clone(),
        state_digest: plan.basis.state.clone(),
        providers: providers
            .map(|(address, v)| (address.to_string(), v.clone()))
            .collect(),
        variables: variables.collect::<Result<_>>()?,
        targets: plan.targets.iter().map(ToString::to_string).collect(),
        excludes: plan.excludes.iter().map(ToString::to_string).collect(),
        relevant: writer.each(&plan.relevant, |writer, (instance, path)| {
            Ok((instance.to_string(), writer.path(path)?))
        })?,
        prior: state::print(&plan.prior),
        changes: writer.each(&plan.changes, Writer::change)?,
        drift: writer.each(&plan.drift, Writer::change)?,
        outputs: writer.each(&plan.outputs, Writer::output)?,
        checks: plan.checks.iter().map(check).collect(),
        skipped: plan.skipped.iter().map(ToString::to_string).collect(),
        masks: writer.masks(&plan.masks)?,
        configuration: configuration.to_owned(),
        types: writer.types,
    })
}

#[derive(Default)]
struct Writer {
    types: Vec<Box<RawValue>>,
    positions: HashMap<Type, usize>,
}

impl Writer {
    fn each<'a, T: 'a, W>(
        &mut self,
        items: impl IntoIterator<Item = &'a T>,
        write: fn(&mut Self, &T) -> Result<W>,
    ) -> Result<Vec<W>> {
        items.into_iter().map(|item| write(self, item)).collect()
    }

    fn value(&mut self, value: &Value) -> Result<wire::Value> {
        if value.deep_marks().contains(Marks::EPHEMERAL) {
            return Err("An ephemeral value cannot be saved.".into());
        }
        let ty = value.ty();
        let data = msgpack::encode(value, &ty).map_err(|error| error.to_string())?;
        let position = *self.positions.entry(ty.clone()).or_insert(self.types.len());
        if position == self.types.len() {
            let json = to_raw_value(&json::type_to_json(&ty));
            self.types.push(json.map_err(|error| error.to_string())?);
        }
        let marks = value.path_marks();
        Ok(wire::Value {
            ty: position,
            data: BASE64_STANDARD.encode(data),
            sensitive: self.each(marks.iter().map(|(path, _)| path), Self::path)?,
        })
    }

    fn path(&mut self, path: &Path) -> Result<wire::Path> {
        self.each(path.steps(), |writer, step| {
            Ok(match step {
                Step::Attr(name) => wire::Step::Attr(name.to_string()),
                Step::Key(key) => wire::Step::Key(key.to_string()),
                Step::Index(index) => wire::Step::Index(*index),
                Step::Element(element) => wire::Step::Element(writer.value(element)?),
            })
        })
    }

    fn masks(&mut self, masks: &Masks) -> Result<BTreeMap<String, Vec<wire::Path>>> {
        masks
            .iter()
            .map(|(address, paths)| Ok((address.to_string(), self.each(paths, Self::path)?)))
            .collect()
    }

    fn change(&mut self, change: &Change) -> Result<wire::Change> {
        let blocking = || change.blocking.iter();
        let mut write = || {
            Ok(wire::Change {
                address: change.address.to_string(),
                deposed: change.deposed.as_ref().map(ToString::to_string),
                moved_from: change.moved_from.as_ref().map(ToString::to_string),
                provider: change.provider.to_string(),
                schema_version: change.schema_version,
                action: change.action.word(),
                reason: change.reason.map(Word::word),
                origin: self.origin(&change.origin)?,
                before: self.value(&change.before)?,
                after: self.value(&change.after)?,
                before_identity: self.each(&change.before_identity, Self::value)?.pop(),
                after_identity: self.each(&change.after_identity, Self::value)?.pop(),
                replace_paths: self.each(&change.replace_paths, Self::path)?,
                destroy_private: BASE64_STANDARD.encode(&change.destroy_private),
                notes: self.each(&change.notes, Self::note)?,
                blocked: change.is_blocked(),
                causes: self.each(blocking().flat_map(|it| &it.causes), Self::cause)?,
                also_replaces: blocking()
                    .flat_map(|it| &it.also_replaces)
                    .map(instances)
                    .collect(),
                unassumable: self.each(&change.unassumable, Self::path)?,
            })
        };
        write().map_err(|problem: String| format!("{}: {problem}", change.address))
    }

    fn cause(&mut self, cause: &UnverifiedValue) -> Result<wire::UnverifiedValue> {
        Ok(wire::UnverifiedValue {
            owner: instances(&cause.owner),
            path: self.path(&cause.path)?,
            assumable: cause.assumable,
        })
    }

    fn origin(&mut self, origin: &Origin) -> Result<wire::Origin> {
        Ok(match origin {
            Origin::Stored => wire::Origin::Stored,
            Origin::ImportedById(id) => wire::Origin::ImportedById(self.value(id)?),
            Origin::ImportedByIdentity(key) => wire::Origin::ImportedByIdentity(self.value(key)?),
            Origin::AdoptedAgain => wire::Origin::Repaired,
            Origin::MovedByImport(from) => wire::Origin::MovedByImport(from.to_string()),
            Origin::Observed {
                described,
                standing,
            } => wire::Origin::Observed {
                described: self.value(described)?,
                standing: standing.word(),
            },
        })
    }

    fn note(&mut self, note: &Note) -> Result<wire::Note> {
        Ok(wire::Note {
            path: self.path(&note.path)?,
            evidence: note.evidence.name().into(),
            reason: note.reason.clone(),
            inferred: note.inferred,
        })
    }

    fn output(&mut self, output: &OutputChange) -> Result<wire::Output> {
        Ok(wire::Output {
            name: output.name.to_string(),
            action: output.action.word(),
            before: self.value(&output.before)?,
            after: self.value(&output.after)?,
        })
    }
}

fn check(check: &CheckResult) -> wire::Check {
    let objects = check.objects.iter().cloned();
    wire::Check {
        kind: check.kind.word(),
        address: check.address.clone(),
        objects: objects
            .map(|(name, status, text)| (name, status.word(), text))
            .collect(),
    }
}

fn instances(instances: &Instances) -> wire::Instances {
    match instances {
        Instances::One(address) => wire::Instances::One(address.to_string()),
        Instances::Several(block) => wire::Instances::Several(block.to_string()),
    }
}
