//! Tells from reads with wrong presets whether Read looks at the live value. It does no I/O: where
//! it needs an answer from the provider, it returns the question.

use std::collections::BTreeMap;

use super::case::Case;
use super::reply::Reply;
use super::values::{alike, counterpart, emptied, is_text, near_decoy};
use crate::rules::Kind;
use crate::value::{Data, Name, Path, Value, is_blank, is_zero};

/// Something to ask the provider.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Question {
    /// Read with the wanted value preset.
    Echo,
    /// Read with a wrong value preset.
    Decoy,
    /// Read with a wrong value that has the form of the wanted one.
    NearDecoy,
    /// Read with the wanted blocks preset, but for a wrong value in this field.
    FieldDecoy(Name),
    /// Read with the presets of the case's clause that has this index.
    ClausePresets(usize),
    /// Read the data source of that clause.
    Witness(usize),
}

/// The whole object or data source that each question brought. `None` if the question turned out
/// not to be meant for this object.
pub type Answers = BTreeMap<Question, Option<Reply<Value>>>;

/// A result, or else the next question to ask.
pub type Step<T> = Result<T, Question>;

/// What the decoys show.
pub enum Shown {
    /// Read gives the same value whatever is preset, so that is the live one.
    Value,
    /// Read drops a wrong value and keeps this one, so it has compared them with the live object.
    Spelling,
    /// Read fills in some fields of the blocks. These are the blocks with the other fields empty.
    Fields(Value),
    Nothing,
    /// A read failed, so nothing may be concluded, not even that the value cannot be read.
    Failed,
}

/// The answers about one case.
#[derive(Clone, Copy)]
pub struct Readings<'a> {
    pub case: &'a Case<'a>,
    pub answers: &'a Answers,
    /// The state that the case's paths lead into.
    pub state: &'a Value,
}

impl<'a> Readings<'a> {
    pub fn answer(&self, question: Question) -> Step<Option<&'a Reply<Value>>> {
        Ok(self.answers.get(&question).ok_or(question)?.as_ref())
    }

    /// The case's part of the object that a read returned.
    pub fn reported(&self, question: Question) -> Step<Option<Reply<Value>>> {
        self.reported_at(question, &self.case.gap.part.path)
    }

    pub fn reported_at(&self, question: Question, path: &Path) -> Step<Option<Reply<Value>>> {
        let part = |object: Value| counterpart(self.state, path, &object);
        Ok(self.answer(question)?.map(|reply| reply.clone().map(part)))
    }

    /// `echoed` is what Read returned for `preset`.
    ///
    /// `Spelling` misleads if Read keeps certain words, such as `latest`, without any comparison.
    pub fn shown(&self, preset: &Value, echoed: &Value) -> Step<Shown> {
        let reported = match self.reported(Question::Decoy)? {
            Some(Reply::Given(reported)) => reported,
            Some(Reply::Failed(_)) => return Ok(Shown::Failed),
            _ => return Ok(Shown::Nothing),
        };
        if alike(&reported, echoed) {
            return Ok(Shown::Value);
        }
        if !blocks(echoed).is_empty() && !self.case.has(|kind| matches!(kind, Kind::Together)) {
            return self.shown_fields(preset, echoed, &reported);
        }
        if !(is_text(echoed) && self.is_dropped(&reported)) {
            return Ok(Shown::Nothing);
        }
        Ok(match self.reported(Question::NearDecoy)? {
            Some(Reply::Given(reported)) if self.is_dropped(&reported) => Shown::Spelling,
            Some(Reply::Failed(_)) => Shown::Failed,
            _ => Shown::Nothing,
        })
    }

    fn is_dropped(&self, reported: &Value) -> bool {
        is_blank(reported) || alike(reported, &self.case.gap.part.in_state)
    }

    /// A field is confirmed if Read puts the same values in place of its decoys, or if it is a
    /// string by which Read picks the blocks. `reported` is for a decoy in every field, and if
    /// that lost the blocks, each field is tried alone.
    fn shown_fields(&self, preset: &Value, echoed: &Value, reported: &Value) -> Step<Shown> {
        if !is_blank(&self.case.gap.part.in_state) {
            return Ok(Shown::Nothing);
        }
        let (mut unread, mut has_proof) = (Vec::new(), false);
        for name in set_fields(preset) {
            let wanted = column(echoed, &name);
            let is_confirmed = if blocks(reported).is_empty() {
                match self.reported(Question::FieldDecoy(name.clone()))? {
                    Some(Reply::Given(alone)) if is_blank(&alone) => {
                        wanted.children().all(|value| value.as_str().is_some())
                    }
                    Some(Reply::Given(alone)) => alike(&column(&alone, &name), &wanted),
                    Some(Reply::Failed(_)) => return Ok(Shown::Failed),
                    _ => false,
                }
            } else {
                alike(&column(reported, &name), &wanted)
            };
            has_proof |= is_confirmed && !wanted.children().all(is_zero);
            unread.extend((!is_confirmed).then_some(name));
        }
        Ok(match (has_proof, unread.is_empty()) {
            (false, _) => Shown::Nothing,
            (true, true) => Shown::Value,
            (true, false) => Shown::Fields(with_fields_changed(echoed, &unread, emptied)),
        })
    }
}

/// `preset` with a wrong value in one field of each of its blocks.
pub fn field_decoy(preset: &Value, name: &Name) -> Option<Value> {
    let wrong = with_fields_changed(preset, std::slice::from_ref(name), near_decoy);
    Some(wrong).filter(|wrong| wrong != preset)
}

/// The objects in a list or set of blocks, or the single block that the value is.
fn blocks(value: &Value) -> Vec<&Value> {
    let is_object = |value: &&Value| matches!(value.data(), Data::Object(_));
    let all = value.as_items().unwrap_or(std::slice::from_ref(value));
    all.iter().filter(is_object).collect()
}

/// The fields that have a value in any of the blocks.
fn set_fields(value: &Value) -> std::collections::BTreeSet<Name> {
    let fields = blocks(value).into_iter().filter_map(Value::as_fields);
    let set = fields.flatten().filter(|(_, field)| !is_blank(field));
    set.map(|(name, _)| name.clone()).collect()
}

/// The values of one field. Those of a set are sorted, as its order depends on the other fields.
fn column(value: &Value, name: &str) -> Value {
    let fields = blocks(value).into_iter().filter_map(|it| it.get(name));
    let mut fields: Vec<_> = fields.cloned().collect();
    if matches!(value.data(), Data::Set(_)) {
        fields.sort();
    }
    Value::tuple(fields)
}

fn with_fields_changed(value: &Value, names: &[Name], change: fn(&Value) -> Value) -> Value {
    if !matches!(value.data(), Data::Object(_)) {
        return value.map_children(|_, block| with_fields_changed(block, names, change));
    }
    value.map_children(|step, field| {
        if names.iter().any(|name| step.name() == Some(name)) {
            change(field)
        } else {
            field.clone()
        }
    })
}
