//! Checks the values of a stored object that Read does not report against their witnesses.

use super::Adopter;
use super::implied::implied_values;
use super::inquiry::{Outcome, confirm};
use super::probe::{Presets, Prober};
use super::reimport::reimport;
use super::reply::{Reply, explained};
use super::values::{alike, counterpart, nameable};
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::provider::{Object, Operations, SavedMarks, unmarked_attributes};
use crate::rules::{Bindings, Inquiry, Kind, TypeRules};
use crate::state::Note;
use crate::value::{Path, Value, is_blank, overlay};

impl Adopter {
    /// `stored`, with what a fresh import reports wherever a witness refutes the recorded value.
    /// Fails if a witness does, since the recorded value would then pass for checked, and if the
    /// import is another object. `notes` are the stored object's.
    pub async fn recheck(
        &self,
        ops: &Operations,
        config: &Value,
        stored: &Object,
        notes: &[Note],
        imported: &Object,
    ) -> Result<Object> {
        let rules = self.rules.for_type(ops.type_name())?;
        let prober = Prober::new(ops, &rules, &[config, &stored.value])?;
        let (fresh, _) = reimport(ops, &rules, config, imported).await?;
        if self.is_another(ops, imported, stored, notes)?
            && self.is_another(ops, &fresh, stored, notes)?
        {
            let error = Diagnostic::error("The import names another object than the stored one")
                .detail("Nothing was changed.")
                .help("Correct its ID. To adopt that object in place of the stored one, run `reconcile state rm` first.");
            return Err(error.into());
        }
        let mut object = unmarked_attributes(stored.clone());
        let bindings = Bindings::new(config, &fresh.value);
        if fresh != *imported {
            let clauses = rules
                .clauses()
                .filter(|c| matches!(c.kind, Kind::Reimport(_)));
            let mut parts: Presets = clauses.flat_map(|c| c.parts(&bindings.object)).collect();
            parts.extend((bindings.object.get("id")).map(|id| (Path::attr("id"), id.clone())));
            object.value = overlay(&object.value, &parts);
            object.identity = fresh.identity;
        }
        let mut parts = refuted(&rules, &prober, &bindings, &object).await?;
        for implied in implied_values(&rules, &bindings, &prober.witnesses, &|_, _, _| true).await {
            let value = implied.value.clone();
            let value = value.map_err(|causes| explained(implied.failure(), causes))?;
            if !alike(
                &value,
                &counterpart(&bindings.object, &implied.path, &object.value),
            ) {
                parts.push((implied.path, value));
            }
        }
        object.value = SavedMarks::of(&[&stored.value]).put_on(&overlay(&object.value, &parts));
        Ok(object)
    }

    pub(super) fn is_another(
        &self,
        ops: &Operations,
        imported: &Object,
        stored: &Object,
        notes: &[Note],
    ) -> Result<bool> {
        let identity = |object| self.identity(ops.type_name(), object, notes);
        Ok(identity(imported)?.is_other_than(&identity(stored)?, &ops.schema().block))
    }
}

/// The imported value for each recorded one that a `read` clause refutes. As on a first import, the
/// first clause that settles a value counts.
async fn refuted(
    rules: &TypeRules,
    prober: &Prober<'_>,
    bindings: &Bindings,
    stored: &Object,
) -> Result<Presets> {
    let (mut settled, mut refuted, mut failed) = (Vec::new(), Presets::new(), Vec::new());
    for clause in rules.clauses() {
        for (path, recorded) in clause.parts(&stored.value) {
            let live = counterpart(&stored.value, &path, &bindings.object);
            let bindings = bindings.at_path(&path, &recorded, &live);
            if is_blank(&recorded) || alike(&recorded, &live) || settled.contains(&path) {
                continue;
            }
            let (outcome, causes) = match &clause.kind {
                Kind::Equivalent { .. } if clause.applies(&bindings) => {
                    (Outcome::Confirmed, Diagnostics::default())
                }
                Kind::Read(inquiry) if inquiry.confirm.is_some() && clause.applies(&bindings) => {
                    ask(inquiry, prober, bindings, stored, &path).await
                }
                _ => continue,
            };
            match outcome {
                Outcome::Open => {}
                Outcome::Failed => failed.push((path, causes)),
                Outcome::Confirmed => settled.push(path),
                Outcome::Refuted => {
                    settled.push(path.clone());
                    // The import may lack the whole block that the value is in.
                    let absent = Value::null(recorded.ty());
                    refuted.push((path, if live.is_null() { absent } else { live }));
                }
            }
        }
    }
    match failed.into_iter().find(|(path, _)| !settled.contains(path)) {
        None => Ok(refuted),
        Some((path, causes)) => {
            let summary = format!("The stored `{}` could not be checked", nameable(&path));
            let help = "Nothing was changed. Run the command again once the cause is mended.";
            Err(explained(Diagnostic::error(summary).help(help), causes))
        }
    }
}

/// The outcome, and the errors of the calls that failed.
async fn ask(
    inquiry: &Inquiry,
    prober: &Prober<'_>,
    bindings: Bindings,
    stored: &Object,
    path: &Path,
) -> (Outcome, Diagnostics) {
    let (mut probed, mut witness) = (None, None);
    if let Some(presets) = inquiry.presets(path, &bindings).filter(|it| !it.is_empty()) {
        let imported = Some(bindings.live.clone()).filter(|live| live.ty() == bindings.value.ty());
        let imported = imported.map(|live| (path.clone(), live));
        let presets: Presets = imported.into_iter().chain(presets).collect();
        probed = Some(prober.read(stored, &presets).await.map(|read| read.value));
    }
    if let Some(source) = &inquiry.witness {
        witness = prober
            .witnesses
            .ask(source, &bindings)
            .await
            .map(Reply::from);
    }
    let outcome = confirm(inquiry, bindings, probed.as_ref(), witness.as_ref());
    let replies = probed.into_iter().chain(witness);
    let causes = replies.filter_map(|reply| reply.into_result().err());
    (outcome, causes.flatten().collect())
}
