//! Tells from reads with wrong presets whether Read looks at the live value. It does no I/O: where
//! it needs an answer from the provider, it returns the question.

use super::questions::{OrAsk, Question, Readings};
use super::reply::Reply;
use super::values::{alike, emptied, is_text, near_decoy};
use crate::rules::Kind;
use crate::value::{Data, Name, Value, is_blank, is_zero};

/// What the decoys show.
pub enum Shown {
    /// Read gives the same value whatever is preset, so that is the live one.
    LiveValue,
    /// Read drops a wrong value and keeps this one, so it has compared them with the live object.
    Spelling,
    /// Read fills in some fields of the blocks. These are the blocks with the other fields empty.
    Fields(Value),
    /// Nothing shows that Read looks at the live value.
    NotRead,
    /// A read failed, so nothing may be concluded, not even that the value cannot be read.
    Failed,
}

/// Weighs the answers to the decoys of one case.
pub struct Decoys<'a>(pub Readings<'a>);

impl Decoys<'_> {
    /// `echoed` is what Read returned for `preset`.
    ///
    /// `Spelling` misleads if Read keeps certain words, such as `latest`, without any comparison.
    pub fn shown(&self, preset: &Value, echoed: &Value) -> OrAsk<Shown> {
        let reported = match self.0.reported(Question::Decoy)? {
            Some(Reply::Given(reported)) => reported,
            Some(Reply::Failed(_)) => return Ok(Shown::Failed),
            _ => return Ok(Shown::NotRead),
        };
        if alike(&reported, echoed) {
            return Ok(Shown::LiveValue);
        }
        if !blocks(echoed).is_empty() && !self.0.case.has(|kind| matches!(kind, Kind::Together)) {
            return self.shown_fields(preset, echoed, &reported);
        }
        if !(is_text(echoed) && self.is_dropped(&reported)) {
            return Ok(Shown::NotRead);
        }
        Ok(match self.0.reported(Question::NearDecoy)? {
            Some(Reply::Given(reported)) if self.is_dropped(&reported) => Shown::Spelling,
            Some(Reply::Failed(_)) => Shown::Failed,
            _ => Shown::NotRead,
        })
    }

    fn is_dropped(&self, reported: &Value) -> bool {
        is_blank(reported) || alike(reported, &self.0.case.gap.part.in_state)
    }

    /// A field is confirmed if Read puts the same values in place of its decoys, or if it is a
    /// string by which Read picks the blocks. `reported` is for a decoy in every field, and if
    /// that lost the blocks, each field is tried alone.
    fn shown_fields(&self, preset: &Value, echoed: &Value, reported: &Value) -> OrAsk<Shown> {
        if !is_blank(&self.0.case.gap.part.in_state) {
            return Ok(Shown::NotRead);
        }
        let (mut unread, mut has_proof) = (Vec::new(), false);
        for name in set_fields(preset) {
            let wanted = column(echoed, &name);
            let is_confirmed = if blocks(reported).is_empty() {
                match self.0.reported(Question::FieldDecoy(name.clone()))? {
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
            (false, _) => Shown::NotRead,
            (true, true) => Shown::LiveValue,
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
