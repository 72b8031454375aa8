//! `--verify`: corrects what was read of a stored object by a fresh import and its witnesses.

use super::afresh::import_afresh;
use super::managed::Subject;
use super::prior::PriorState;
use crate::address::Mode;
use crate::adopt::{Declaration, Verified};
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::engine::run::Run;
use crate::plan::{Omitted, Verification};
use crate::provider::Object;
use crate::state::{Evidence, Note};
use crate::value::Name;

const DOUBTED_REPLACEMENT: &str = "Only a fresh import or a witness shows this difference, and a plain \
    read does not. Without --verify the object is left alone.";

/// An importer can be wrong where no rule knows of it, so what it alone reports never destroys an object.
pub fn is_doubted_replacement(note: &Note) -> bool {
    note.reason == DOUBTED_REPLACEMENT
}

/// `read` with the live values that a plain read misses. It is done once for all passes.
pub async fn verify(
    run: &Run<'_>,
    prior: &PriorState,
    subject: &Subject<'_>,
    mut read: Object,
) -> Result<Object> {
    let (adopter, address) = (&run.engine.adopter, &subject.instance.address);
    if prior.verifications.borrow().contains_key(address) {
        return Ok(read);
    }
    // Apart from the subject's, so that an importer's warnings do not reach the user.
    let ops = subject
        .ops
        .connection()
        .resource(Mode::Managed, subject.ops.type_name())?;
    let subject = &Subject {
        ops,
        provider: subject.provider.clone(),
        config: subject.config.clone(),
        instance: subject.instance,
    };
    let mut verification = Verification::default();
    if let Some(stored) = prior.before_drift(address) {
        verification.respelt = adopter.respelt(subject.declaration(), &stored, &read).await;
    }
    match check(run, prior, subject, &read).await {
        Ok(verified) => {
            let unanswered = verified.unanswered.iter().map(|path| {
                Diagnostic::error(format!("The stored `{path}` could not be checked"))
                    .help("Run the command again. With -v, the log has the provider's errors.")
                    .on_path(path.clone())
            });
            let errors = run.engine.blame(address, unanswered.collect());
            verification.omitted = errors.has_errors().then_some(Omitted::Failed(errors));
            verification.hidden = record(run, prior, subject, &verified, &mut read)?;
        }
        Err(omitted) => verification.omitted = Some(omitted),
    }
    run.engine.progress.check_interrupt()?;
    prior
        .verifications
        .borrow_mut()
        .insert(address.clone(), verification);
    Ok(read)
}

async fn check(
    run: &Run<'_>,
    prior: &PriorState,
    subject: &Subject<'_>,
    read: &Object,
) -> std::result::Result<Verified, Omitted> {
    let (engine, declared) = (run.engine, subject.declaration());
    let Declaration { ops, address, .. } = declared;
    let failed = |errors: Diagnostics| Omitted::Failed(engine.blame(address, errors));
    if !engine.adopter.can_verify(ops.type_name()).map_err(failed)? {
        return Ok(Verified::default());
    }
    // A wrong ID and a passing fault give the same kind of error, so only a second try tells them apart.
    let import = async || Box::pin(import_afresh(engine, subject, None, read)).await;
    let imported = match import().await {
        Err(_) => import().await,
        imported => imported,
    };
    let cause = |errors: Diagnostics| errors.last().map(ToString::to_string).unwrap_or_default();
    let Some(imported) = imported.map_err(|errors| Omitted::NotImported(cause(errors)))? else {
        return Ok(Verified::default());
    };
    let notes = prior.notes(address);
    let verified = Box::pin(engine.adopter.verify(declared, (read, &notes), imported)).await;
    verified.map_err(failed)?.ok_or(Omitted::NotImported(
        "Its ID imports another object.".into(),
    ))
}

/// Makes the corrections to `read` and to the prior state, and gives the attributes that they are in.
fn record(
    run: &Run,
    prior: &PriorState,
    subject: &Subject,
    verified: &Verified,
    read: &mut Object,
) -> Result<Vec<Name>> {
    let (address, Subject { provider, ops, .. }) = (&subject.instance.address, subject);
    if verified.corrections.is_empty() {
        return Ok(Vec::new());
    }
    prior.begin_drift(prior.unchanged(address, provider, ops, read));
    prior
        .plain_reads
        .borrow_mut()
        .insert(address.clone(), read.clone());
    read.value = verified.correct(&read.value);
    prior.correct_read(run, address, provider, ops, read)?;
    let forcing = verified
        .corrections
        .iter()
        .filter(|it| it.forces_replacement);
    prior.edit_entry(address, |entry| {
        entry.notes.extend(forcing.map(|correction| Note {
            path: correction.path.clone(),
            evidence: Evidence::Unverified,
            reason: DOUBTED_REPLACEMENT.to_owned(),
            inferred: false,
        }))
    });
    let names = verified
        .corrections
        .iter()
        .filter_map(|it| it.path.steps().first()?.name());
    Ok(names.map(Name::from).collect())
}
