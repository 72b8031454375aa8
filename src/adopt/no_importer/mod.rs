//! Adopts an object whose type has no importer.
//!
//! The prior state is built from the block, and read. That Read returns it proves nothing, since
//! many Reads return whatever they are given. So [`survey`] looks for proof with decoys.

mod survey;

use self::survey::{Survey, Surveyor};
use super::defaults::with_defaults;
use super::evidence::Finding;
use super::policy::how_to_assume;
use super::probe::Prober;
use super::repair::notes;
use super::values::{alike, overlap};
use super::{Adopter, Adoption, Declaration, ImportedObject};
use crate::address::Instance;
use crate::diagnostic::{Diagnostic, Result};
use crate::diff::Verdict;
use crate::provider::{ImportKey, Object, Operations, SavedMarks, unmarked_attributes};
use crate::state::Evidence;
use crate::value::{Path, Type, Value, overlay};

const NO_PROOF: &str = "The type has no importer, and nothing shows that the provider looks for \
                        the object, so it may not exist.";
const NEEDED: &str = "The type has no importer, and the provider neither confirms this value nor \
                      reads the object without it.";

impl Adopter {
    /// `None` if the provider says that the object does not exist.
    pub async fn adopt_from_block(
        &self,
        declared: Declaration<'_>,
        key: &ImportKey,
    ) -> Result<Option<Adoption>> {
        let Declaration { ops, config, .. } = declared;
        let rules = self.rules.for_type(ops.type_name())?;
        if let Some(reason) = rules.forbids_probing() {
            let error = Diagnostic::error(format!("{} cannot be adopted", ops.type_name()))
                .detail(format!(
                    "It has no importer, and reading it may change something. {reason}"
                ))
                .help("Remove the import, so that `apply` creates the object anew.");
            return Err(error.into());
        }
        let described = described(ops, config, key).await?;
        let Some(read) = ops.read(&described).await? else {
            return Ok(None);
        };
        let marks = SavedMarks::of(&[&read.value]);
        let prober = Prober::new(ops, &rules, &[config, &read.value])?;
        let read = unmarked_attributes(read);
        check_steady(&prober, config, &read).await?;
        let surveyor = Surveyor {
            prober: &prober,
            rules: &rules,
            block: &ops.schema().block,
            object: &read,
        };
        let survey = surveyor.survey(config).await;
        let mut bare = prober.read(&read, &survey.unread).await.into_result()?;
        bare.value = marks.put_on(&bare.value);
        let imported = ImportedObject {
            declared,
            bare,
            recorded: None,
        };
        let mut adoption = self.adopt(imported).await?;
        self.note_survey(declared.address, &survey, &mut adoption)?;
        Ok(Some(adoption))
    }

    /// What has no proof cannot be shown as a change, so it is an error unless the user accepts it.
    /// A replacement that an unverified value forces needs no error, as `import` leaves it pending.
    fn note_survey(
        &self,
        address: &Instance,
        survey: &Survey,
        adoption: &mut Adoption,
    ) -> Result<()> {
        let forcing = &adoption.planned.replace_paths;
        let is_left_pending = adoption.planned.verdict == Verdict::Replace
            && adoption.notes.iter().any(|note| {
                note.evidence == Evidence::Unverified
                    && forcing.iter().any(|it| overlap(it, &note.path))
            });
        let id = Path::attr("id");
        let existence = (!survey.has_proof).then_some((&id, NO_PROOF));
        let unconfirmed = survey.unconfirmed.iter().map(|path| (path, NEEDED));
        for (path, reason) in existence.into_iter().chain(unconfirmed) {
            // Whoever vouches for a value of the object vouches for its existence.
            let vouched = (*path == id && self.assumes_for(address))
                .then(|| Finding::stated(Evidence::Assumed, reason));
            match self.assumptions.accept(address, path, reason).or(vouched) {
                Some(finding) => adoption.notes.push(notes::note(path, finding)),
                None if is_left_pending => {
                    let finding = Finding::stated(Evidence::Unchecked, reason);
                    adoption.notes.push(notes::note(path, finding));
                }
                None => {
                    let error =
                        Diagnostic::error(format!("{address} is unverified")).detail(reason);
                    return Err(error.help(how_to_assume(address, path)).into());
                }
            }
        }
        for (path, finding) in &survey.naming {
            adoption.notes.push(notes::note(path, finding.clone()));
        }
        adoption.notes = notes::tidy(std::mem::take(&mut adoption.notes));
        Ok(())
    }
}

/// The object that creating the block would give, as far as that is known beforehand.
async fn described(ops: &Operations, config: &Value, key: &ImportKey) -> Result<Object> {
    let value = with_defaults(ops, config).await?.unknown_as_null();
    let mut object = Object::from(SavedMarks::of(&[config]).without_ephemeral().put_on(&value));
    match key {
        ImportKey::Id(id) if value.get("id").is_some_and(|it| it.ty() == Type::String) => {
            object.value = overlay(&object.value, &[(Path::attr("id"), id.clone())]);
        }
        ImportKey::Id(_) => {}
        ImportKey::Identity(identity) => object.identity = Some(identity.clone()),
    }
    Ok(object)
}

/// Where one block stands for several things, a Read may report the first that differs from the
/// state. Reading its answer again then brings the configured value back, and would hide the difference.
async fn check_steady(prober: &Prober<'_>, config: &Value, read: &Object) -> Result<()> {
    let config = config.unmarked_deep();
    let differing = config.steps().filter(|(step, configured)| {
        let reported = read.value.child(step);
        !configured.is_null() && reported.is_some_and(|it| !alike(it, configured))
    });
    let differing: Vec<_> = differing.collect();
    if differing.is_empty() {
        return Ok(());
    }
    let again = prober.read(read, &[]).await.into_result()?.value;
    for (step, configured) in differing {
        if again.child(&step).is_some_and(|it| alike(it, configured)) {
            let name = Path::from_iter([step]);
            let summary = format!("The live `{name}` differs from the block in part");
            let error = Diagnostic::error(summary)
                .detail(
                    "The provider reports another value on every read, so no state can show that.",
                )
                .help("Make the live object agree with the block, or remove the import and apply.");
            return Err(error.into());
        }
    }
    Ok(())
}
