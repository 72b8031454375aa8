//! Reads the data sources that rules name as witnesses.

use std::cell::RefCell;

use super::reply::twice;
use crate::address::Mode;
use crate::diagnostic::{Diagnostic, Result};
use crate::provider::{Connection, Operations};
use crate::redact::{Matching, Secrets};
use crate::rules::{Bindings, WitnessSource};
use crate::value::{Name, Value};

/// The witnesses for one object. Each is read once.
pub struct Witnesses {
    connection: Connection,
    /// Rules see values without marks. A secret that one passes on is marked again, so that the
    /// provider layer keeps it out of logs and errors.
    secrets: Secrets,
    asked: RefCell<Vec<(Name, Value, Result<Value>)>>,
}

impl Witnesses {
    pub fn new(ops: &Operations, marked: &[&Value]) -> Self {
        Self {
            connection: ops.connection().clone(),
            secrets: Secrets::of(Matching::Eager, marked.iter().copied()),
            asked: RefCell::default(),
        }
    }

    /// `None` if the witness is not meant for this object: its arguments cannot be evaluated, or
    /// this version of the provider lacks the data source.
    pub async fn ask(&self, witness: &WitnessSource, bindings: &Bindings) -> Option<Result<Value>> {
        let name = &witness.type_name;
        let source = self.connection.resource(Mode::Data, name).ok()?;
        let arguments = bindings.arguments(witness, &source.schema().block).ok()?;
        let is_same = |(asked, given, _): &&(Name, Value, _)| asked == name && *given == arguments;
        if let Some((_, _, known)) = self.asked.borrow().iter().find(is_same) {
            return Some(known.clone());
        }
        if !arguments.is_wholly_known() {
            let summary = format!("The arguments for {name} are not known until apply");
            return Some(Err(Diagnostic::error(summary).into()));
        }
        let marked = self.secrets.mark_copies(&arguments);
        let result = twice(async || source.read_data(&marked).await).await;
        let result = result.map(|result| result.unmarked_deep());
        let entry = (name.clone(), arguments, result.clone());
        self.asked.borrow_mut().push(entry);
        Some(result)
    }

    /// For a module, which leaves unverified whatever it would have learnt from a missing answer.
    pub async fn ask_each(
        &self,
        witnesses: &[WitnessSource],
        bindings: &Bindings,
    ) -> Vec<Option<Value>> {
        let mut answers = Vec::new();
        for witness in witnesses {
            answers.push(self.ask(witness, bindings).await.and_then(Result::ok));
        }
        answers
    }
}
