//! Gets import IDs from the data sources that rules name.

use std::rc::Rc;

use super::Calls;
use super::memo::Memo;
use crate::address::Mode;
use crate::diagnostic::{Diagnostic, Result};
use crate::provider::Connection;
use crate::rules::{Bindings, IdSource, RuleExpr, TypeRules, WitnessSource, as_id};
use crate::value::{Fields, Name, Type, Value};

/// The data sources of one provider configuration. Each is read once for each set of arguments.
pub struct Sources {
    calls: Rc<Calls>,
    /// Arguments for each that has them and is given no others, such as a region.
    place: Fields,
    answers: Memo<(Name, Value), Result<Value>>,
}

impl Sources {
    pub fn new(calls: Rc<Calls>, place: Fields) -> Self {
        Self {
            calls,
            place,
            answers: Memo::default(),
        }
    }

    /// `None` if the source is not meant for this object: an expression has no value for it yet, or
    /// this version of the provider lacks the data source.
    pub async fn ids(
        &self,
        connection: &Connection,
        source: &IdSource,
        mut bindings: Bindings,
    ) -> Result<Option<Vec<Value>>> {
        if let Some(witness) = &source.witness {
            match self.read(connection, witness, &bindings).await {
                Ok(None) => return Ok(None),
                Ok(answer) => bindings.witness = answer,
                Err(errors) if source.absent.explains(&errors) => return Ok(Some(Vec::new())),
                Err(errors) => return Err(errors),
            }
        }
        let ids = match bindings.evaluate(&source.ids) {
            Ok(ids) if ids.is_wholly_known() => ids,
            // An answer that the rule cannot use must not pass for an empty one.
            Err(errors) if source.witness.is_some() => return Err(errors),
            _ => return Ok(None),
        };
        let each = ids.as_items().unwrap_or(std::slice::from_ref(&ids));
        let each = each.iter().filter_map(as_id);
        Ok(Some(each.map(|id| id.marked(ids.marks())).collect()))
    }

    /// The result of a rule's `id`, once the witnesses that it names have been read.
    pub async fn id(
        &self,
        connection: &Connection,
        (rules, id): (&TypeRules, &RuleExpr),
        mut bindings: Bindings,
    ) -> Result<Option<Value>> {
        match bindings.evaluate(id) {
            Ok(value) if value.is_known() => return Ok(as_id(&value)),
            Ok(_) => {}
            Err(_) => return Ok(None),
        }
        let mut answers = Vec::new();
        for name in id.named_witnesses() {
            let witness = rules.witness(&name).ok_or_else(|| {
                Diagnostic::error(format!(
                    "No rule for this type has a witness named {name:?}"
                ))
                .at(&id.syntax.span)
            })?;
            match self.read(connection, witness, &bindings).await? {
                Some(answer) => answers.push((name, answer)),
                None => return Ok(None),
            }
        }
        bindings.witness = Some(Value::object(answers));
        Ok(bindings.evaluate(id).ok().as_ref().and_then(as_id))
    }

    async fn read(
        &self,
        connection: &Connection,
        witness: &WitnessSource,
        bindings: &Bindings,
    ) -> Result<Option<Value>> {
        let Ok(ops) = connection.resource(Mode::Data, &witness.type_name) else {
            return Ok(None);
        };
        let arguments = bindings.arguments(witness, &ops.schema().block).ok();
        let Some(arguments) = arguments.filter(Value::is_wholly_known) else {
            return Ok(None);
        };
        let arguments = arguments.map_children(|step, given| {
            let name = step.name().unwrap_or_default();
            let is_argument = ops
                .schema()
                .block
                .attributes
                .get(name)
                .is_some_and(|it| it.optional);
            let fits = |it: &&Value| is_argument && given.is_null() && it.ty() == given.ty();
            self.place.get(name).filter(fits).unwrap_or(given).clone()
        });
        let read = async {
            let answer = self.calls.make(ops.read_data(&arguments)).await?;
            // The older SDK reports an empty list as null, which no expression can iterate over.
            let answer = answer.map_children(|_, part| match part.ty() {
                Type::List(element) if part.is_null() => Value::list((*element).clone(), []),
                Type::Set(element) if part.is_null() => Value::set((*element).clone(), []),
                _ => part.clone(),
            });
            // A provider may mark a whole result. What a rule makes an ID of is secret only if an argument was.
            Ok(answer.unmarked_deep().marked(arguments.deep_marks()))
        };
        let key = (witness.type_name.clone(), arguments.clone());
        self.answers.get(key, Box::pin(read)).await.map(Some)
    }
}
