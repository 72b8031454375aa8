//! From the saved form to a plan.

use std::collections::BTreeMap;
use std::str::FromStr;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::Saved;
use super::wire::{self, Word};
use crate::address::DeposedKey;
use crate::plan::{
    Basis, Blocking, BlockingKind, Change, Instances, Masks, Origin, OutputChange, Plan,
    UnverifiedValue,
};
use crate::state::{self, CheckResult, Evidence, Note};
use crate::value::{Marks, Path, Step, Type, Value, json, msgpack};

type Result<T> = std::result::Result<T, String>;

pub(super) fn file(file: wire::File) -> Result<Saved> {
    let types = each(file.types, |ty| {
        json::type_from_json(ty.get()).map_err(|e| e.to_string())
    });
    let reader = Reader { types: types? };
    let plan = Plan {
        matches: Vec::new(),
        verifications: Default::default(),
        goal: Word::from_word(&file.goal)?,
        timestamp: file.timestamp,
        basis: Basis {
            workspace: file.workspace,
            configuration: file.configuration_digest,
            state: file.state_digest,
            providers: each(file.providers, |(name, version)| {
                Ok((address(name)?, version))
            })?,
        },
        variables: each(file.variables, |(name, v)| {
            Ok((name.into(), reader.value(v)?))
        })?,
        targets: each(file.targets, address)?,
        excludes: each(file.excludes, address)?,
        protected: BTreeMap::new(),
        relevant: each(file.relevant, |(instance, path)| {
            Ok((address(instance)?, reader.path(path)?))
        })?,
        prior: state::parse(&file.prior).map_err(|errors| errors.to_string())?,
        changes: each(file.changes, |change| reader.change(change))?,
        drift: each(file.drift, |change| reader.change(change))?,
        outputs: each(file.outputs, |output| reader.output(output))?,
        checks: each(file.checks, check)?,
        skipped: each(file.skipped, address)?,
        masks: reader.masks(file.masks)?,
    };
    Ok(Saved {
        plan,
        configuration: file.configuration,
    })
}

fn each<W, T, C: FromIterator<T>>(
    items: impl IntoIterator<Item = W>,
    read: impl Fn(W) -> Result<T>,
) -> Result<C> {
    items.into_iter().map(read).collect()
}

fn address<T: FromStr>(text: String) -> Result<T> {
    text.parse().map_err(|_| format!("{text:?} is no address"))
}

fn bytes(text: &str) -> Result<Vec<u8>> {
    BASE64_STANDARD
        .decode(text)
        .map_err(|_| "invalid base64".into())
}

struct Reader {
    types: Vec<Type>,
}

impl Reader {
    fn value(&self, value: wire::Value) -> Result<Value> {
        let ty = self.types.get(value.ty).ok_or("a value has no type")?;
        let bare = msgpack::decode(&bytes(&value.data)?, ty).map_err(|e| e.to_string())?;
        let marks: Vec<_> = each(value.sensitive, |p| Ok((self.path(p)?, Marks::SENSITIVE)))?;
        Ok(bare.with_path_marks(&marks))
    }

    fn path(&self, path: wire::Path) -> Result<Path> {
        each(path, |step| {
            Ok(match step {
                wire::Step::Attr(name) => Step::Attr(name.into()),
                wire::Step::Key(key) => Step::Key(key.into()),
                wire::Step::Index(index) => Step::Index(index),
                wire::Step::Element(element) => Step::Element(self.value(element)?),
            })
        })
    }

    fn masks(&self, saved: BTreeMap<String, Vec<wire::Path>>) -> Result<Masks> {
        let mut masks = Masks::default();
        for (instance, paths) in saved {
            let paths: Vec<_> = each(paths, |path| self.path(path))?;
            masks.add(&address(instance)?, paths);
        }
        Ok(masks)
    }

    fn change(&self, change: wire::Change) -> Result<Change> {
        let blocking = Blocking {
            kind: if change.blocked {
                BlockingKind::Blocked
            } else {
                BlockingKind::AlsoForced
            },
            causes: each(change.causes, |cause| self.cause(cause))?,
            also_replaces: each(change.also_replaces, instances)?,
        };
        Ok(Change {
            address: address(change.address)?,
            deposed: change.deposed.map(|key| DeposedKey(key.into())),
            moved_from: change.moved_from.map(address).transpose()?,
            provider: address(change.provider)?,
            schema_version: change.schema_version,
            action: Word::from_word(&change.action)?,
            reason: change.reason.as_deref().map(Word::from_word).transpose()?,
            origin: self.origin(change.origin)?,
            before: self.value(change.before)?,
            after: self.value(change.after)?,
            before_identity: change.before_identity.map(|v| self.value(v)).transpose()?,
            after_identity: change.after_identity.map(|v| self.value(v)).transpose()?,
            replace_paths: each(change.replace_paths, |path| self.path(path))?,
            destroy_private: bytes(&change.destroy_private)?,
            notes: each(change.notes, |note| self.note(note))?,
            unassumable: each(change.unassumable, |path| self.path(path))?,
            blocking: (change.blocked || !blocking.causes.is_empty()).then(|| Box::new(blocking)),
        })
    }

    fn cause(&self, cause: wire::UnverifiedValue) -> Result<UnverifiedValue> {
        Ok(UnverifiedValue {
            owner: instances(cause.owner)?,
            path: self.path(cause.path)?,
            assumable: cause.assumable,
        })
    }

    fn origin(&self, origin: wire::Origin) -> Result<Origin> {
        Ok(match origin {
            wire::Origin::Stored => Origin::Stored,
            wire::Origin::ImportedById(id) => Origin::ImportedById(self.value(id)?),
            wire::Origin::ImportedByIdentity(key) => Origin::ImportedByIdentity(self.value(key)?),
            wire::Origin::Repaired => Origin::AdoptedAgain,
            wire::Origin::MovedByImport(from) => Origin::MovedByImport(address(from)?),
            wire::Origin::Observed {
                described,
                standing,
            } => Origin::Observed {
                described: self.value(described)?,
                standing: Word::from_word(&standing)?,
            },
        })
    }

    fn note(&self, note: wire::Note) -> Result<Note> {
        Ok(Note {
            path: self.path(note.path)?,
            evidence: Evidence::from_name(&note.evidence).ok_or("unknown evidence")?,
            reason: note.reason,
            inferred: note.inferred,
        })
    }

    fn output(&self, output: wire::Output) -> Result<OutputChange> {
        Ok(OutputChange {
            name: output.name.into(),
            action: Word::from_word(&output.action)?,
            before: self.value(output.before)?,
            after: self.value(output.after)?,
        })
    }
}

fn check(check: wire::Check) -> Result<CheckResult> {
    Ok(CheckResult {
        kind: Word::from_word(&check.kind)?,
        address: check.address,
        objects: each(check.objects, |(name, status, messages)| {
            Ok((name, Word::from_word(&status)?, messages))
        })?,
    })
}

fn instances(instances: wire::Instances) -> Result<Instances> {
    Ok(match instances {
        wire::Instances::One(text) => Instances::One(address(text)?),
        wire::Instances::Several(text) => Instances::Several(address(text)?),
    })
}
