//! An object's life after adoption: reading it again, and telling drift from noise.

use super::values::counterpart;
use super::withhold::withhold;
use super::{Adopter, Witnesses, overwritten};
use crate::diagnostic::Result;
use crate::diff::changed_paths;
use crate::provider::{Object, Operations};
use crate::rules::{Bindings, Kind, TypeRules};
use crate::schema::Block;
use crate::state::{Evidence, Note};
use crate::value::{Path, Value, is_blank, overlay};

impl Adopter {
    /// Reads an object, and keeps the values that no read can bring back. `None` if it is gone.
    pub async fn refresh(&self, ops: &Operations, stored: &Object) -> Result<Option<Object>> {
        let rules = self.rules.for_type(ops.type_name())?;
        let Some(read) = ops.read(stored).await? else {
            return Ok(None);
        };
        let mut value = keep_irreplaceable(&ops.schema().block, &rules, &stored.value, &read.value);
        if rules.corrects_reads() && value != stored.value {
            let witnesses = Witnesses::new(ops, &[&value]);
            let corrected = overwritten::after_read(&rules, &witnesses, &stored.value, &value);
            value = Box::pin(corrected).await?;
        }
        Ok(Some(Object { value, ..read }))
    }

    /// What to store of the `result` of an apply call.
    pub fn after_apply(
        &self,
        ops: &Operations,
        config: &Value,
        planned: &Value,
        result: &Value,
    ) -> Result<Value> {
        let rules = self.rules.for_type(ops.type_name())?;
        let result = match rules.corrects_reads() {
            true => &overwritten::after_apply(&rules, planned, result),
            false => result,
        };
        self.withhold(ops, config, result)
    }

    /// `value` without the write-only arguments of `config` that Read gave under other names.
    pub fn withhold(&self, ops: &Operations, config: &Value, value: &Value) -> Result<Value> {
        let rules = self.rules.for_type(ops.type_name())?;
        Ok(withhold(&ops.schema().block, &rules, config, value))
    }

    /// `after` with its volatile parts as in `before`, or `None` if nothing else differs. `notes`
    /// are the object's own, which may name more such parts than the rules do.
    pub fn drifted(
        &self,
        ops: &Operations,
        before: &Value,
        after: &Value,
        notes: &[Note],
    ) -> Option<Value> {
        if before == after {
            return None;
        }
        let seen = notes.iter().filter(|n| n.evidence == Evidence::Volatile);
        let seen =
            seen.filter_map(|note| Some((note.path.clone(), before.at(&note.path)?.clone())));
        let mut steady = overlay(after, &seen.collect::<Vec<_>>());
        if let Ok(rules) = self.rules.for_type(ops.type_name()) {
            steady = restore_volatile(&rules, before, &steady, |_| true);
        }
        let blank = |side: &Value, path: &Path| side.at(path).is_some_and(is_blank);
        let respelled = |path: &Path| blank(before, path) && blank(&steady, path);
        let drifted = !changed_paths(before, &steady).iter().all(respelled);
        drifted.then_some(steady)
    }
}

/// Keeps a secret that only creation reported, and what only the importer makes up.
fn keep_irreplaceable(block: &Block, rules: &TypeRules, stored: &Value, read: &Value) -> Value {
    if stored == read {
        return read.clone();
    }
    let mut secrets = Vec::new();
    read.walk(&mut |path, value| {
        let Some(attribute) = block.attribute_at(path).filter(|a| a.nested.is_none()) else {
            return !value.is_null();
        };
        if attribute.sensitive && !attribute.is_configurable() && value.is_null() {
            let known = counterpart(read, path, stored);
            secrets.extend((!known.is_null()).then(|| (path.clone(), known)));
        }
        false
    });
    restore_volatile(rules, stored, &overlay(read, &secrets), |keep_first| {
        keep_first
    })
}

/// `after` with some volatile parts as in `before`. `chosen` is given each clause's `keep_first`.
fn restore_volatile(
    rules: &TypeRules,
    before: &Value,
    after: &Value,
    chosen: impl Fn(bool) -> bool,
) -> Value {
    let bindings = Bindings::new(before, after);
    rules.clauses().fold(after.clone(), |after, clause| {
        let Kind::Volatile { keep_first } = clause.kind else {
            return after;
        };
        clause.rewrite(&after, &mut |path, live| {
            let first = counterpart(&after, path, before);
            let restore = chosen(keep_first)
                && first != *live
                && !(first.is_null() && (keep_first || first.ty() != live.ty()))
                && clause.applies(&bindings.at(&first, live));
            restore.then_some(first)
        })
    })
}
