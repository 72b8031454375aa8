//! Weighs the answers to the questions of a `read` clause.

use super::decoys::{Decoys, Shown};
use super::questions::{OrAsk, Question, Readings};
use super::reply::Reply;
use super::values::alike;
use crate::rules::{Bindings, Inquiry};
use crate::value::Value;

/// What a clause says of the wanted value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Confirmed,
    Refuted,
    /// Every call was answered, and the answers settle nothing.
    Open,
    /// A call that might have settled it failed.
    Failed,
}

/// For the case's clause that has this index. `echoed` is what Read returned for the wanted value.
pub fn inquire(
    readings: Readings,
    bindings: &Bindings,
    index: usize,
    inquiry: &Inquiry,
    echoed: &Value,
) -> OrAsk<Outcome> {
    let (matched, probe) = (
        &readings.case.clauses[index],
        Question::ClausePresets(index),
    );
    if inquiry.confirm.is_some() {
        let answer = |is_needed: bool, question| match is_needed {
            true => readings.answer(question),
            false => Ok(None),
        };
        let probed = answer(inquiry.presets_anything(), probe)?;
        let witness = answer(inquiry.witness.is_some(), Question::Witness(index))?;
        return Ok(confirm(inquiry, matched.bind(bindings), probed, witness));
    }
    if !inquiry.presets_anything() {
        return Ok(match Decoys(readings).shown(echoed, echoed)? {
            Shown::LiveValue | Shown::Spelling => Outcome::Confirmed,
            Shown::Failed => Outcome::Failed,
            Shown::Fields(_) | Shown::NotRead => Outcome::Open,
        });
    }
    Ok(match readings.reported_at(probe, &matched.part.path)? {
        Some(Reply::Given(part)) if alike(&part, &matched.part.wanted) => Outcome::Confirmed,
        Some(Reply::Given(_)) | None => Outcome::Open,
        Some(_) => Outcome::Failed,
    })
}

/// Evaluates `confirm`. It may come to a result without the answer that is missing.
pub fn confirm(
    inquiry: &Inquiry,
    mut bindings: Bindings,
    probed: Option<&Reply<Value>>,
    witness: Option<&Reply<Value>>,
) -> Outcome {
    bindings.probed = probed.and_then(Reply::given).cloned();
    bindings.witness = witness.and_then(Reply::given).cloned();
    let has_failed = probed.iter().chain(&witness).any(|it| it.given().is_none());
    match inquiry.confirm.as_ref().and_then(|it| bindings.test(it)) {
        Some(true) => Outcome::Confirmed,
        Some(false) => Outcome::Refuted,
        None if has_failed => Outcome::Failed,
        None => Outcome::Open,
    }
}
