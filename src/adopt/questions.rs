//! The questions that adoption asks the provider about one gap, and their answers.

use std::collections::BTreeMap;

use super::case::Case;
use super::reply::Reply;
use super::values::counterpart;
use crate::value::{Name, Path, Value};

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
pub type OrAsk<T> = Result<T, Question>;

/// The answers about one case.
#[derive(Clone, Copy)]
pub struct Readings<'a> {
    pub case: &'a Case<'a>,
    pub answers: &'a Answers,
    /// The state that the case's paths lead into.
    pub state: &'a Value,
}

impl<'a> Readings<'a> {
    pub fn answer(&self, question: Question) -> OrAsk<Option<&'a Reply<Value>>> {
        Ok(self.answers.get(&question).ok_or(question)?.as_ref())
    }

    /// The case's part of the object that a read returned.
    pub fn reported(&self, question: Question) -> OrAsk<Option<Reply<Value>>> {
        self.reported_at(question, &self.case.gap.part.path)
    }

    pub fn reported_at(&self, question: Question, path: &Path) -> OrAsk<Option<Reply<Value>>> {
        let part = |object: Value| counterpart(self.state, path, &object);
        Ok(self.answer(question)?.map(|reply| reply.clone().map(part)))
    }
}
