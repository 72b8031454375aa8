//! Works out the live values that `implied` and `write` clauses give.

use super::values::counterpart;
use super::witness::Witnesses;
use crate::diagnostic::{Diagnostic, Result};
use crate::rules::{Bindings, Clause, Consulted, Implication, Kind, TypeRules};
use crate::value::{Name, Path, Type, Value, convert, is_zero};

/// A part of an object, and what the live object has there.
pub struct Implied<'a> {
    pub clause: &'a Clause,
    pub path: Path,
    /// What Read reported there.
    pub reported: Value,
    /// An error if the clause's witness failed.
    pub value: Result<Value>,
}

impl Implied<'_> {
    /// The value to store, unless the state has it already. Null is left to stand for a zero value.
    pub fn correction(&self) -> Option<(Path, Value)> {
        let value = self.value.as_ref().ok()?;
        let agrees = *value == self.reported || (is_zero(value) && is_zero(&self.reported));
        (!agrees).then(|| (self.path.clone(), value.clone()))
    }

    /// Says which value could not be checked.
    pub fn failure(&self) -> Diagnostic {
        let name = super::nameable(&self.path);
        Diagnostic::error(format!("The live value of `{name}` could not be checked"))
            .detail(&self.clause.reason)
    }
}

/// The parts of `bindings.object` that are `wanted` and whose live value a clause gives. Where two
/// clauses give one, the first counts.
pub async fn implied_values<'a>(
    rules: &'a TypeRules,
    bindings: &Bindings,
    witnesses: &Witnesses,
    wanted: &dyn Fn(&Implication, &Path, &Value) -> bool,
) -> Vec<Implied<'a>> {
    let clauses = rules.clauses().filter_map(|clause| match &clause.kind {
        Kind::Implied(implication) => Some((clause, implication)),
        _ => None,
    });
    values_of(clauses.collect(), rules, bindings, witnesses, wanted).await
}

/// The parts of `bindings.object` for which a `write` clause gives what a generated block should say.
pub async fn written_values<'a>(
    rules: &'a TypeRules,
    bindings: &Bindings,
    witnesses: &Witnesses,
) -> Vec<Implied<'a>> {
    let clauses = rules.clauses().filter_map(|clause| match &clause.kind {
        Kind::Write(implication) => Some((clause, implication)),
        _ => None,
    });
    values_of(clauses.collect(), rules, bindings, witnesses, &|_, _, _| {
        true
    })
    .await
}

async fn values_of<'a>(
    clauses: Vec<(&'a Clause, &Implication)>,
    rules: &TypeRules,
    bindings: &Bindings,
    witnesses: &Witnesses,
    wanted: &dyn Fn(&Implication, &Path, &Value) -> bool,
) -> Vec<Implied<'a>> {
    let mut found: Vec<Implied> = Vec::new();
    for (clause, implication) in clauses {
        for (path, reported) in clause.parts(&bindings.object) {
            let is_open = (implication.guessed || is_zero(&reported))
                && wanted(implication, &path, &reported)
                && found.iter().all(|earlier| earlier.path != path);
            if !is_open {
                continue;
            }
            let configured = counterpart(&bindings.object, &path, &bindings.config);
            let bindings = bindings.at_path(&path, &configured, &reported);
            if clause.applies(&bindings)
                && let Some(value) =
                    live_value(rules, clause, implication, bindings, witnesses).await
            {
                found.push(Implied {
                    clause,
                    path,
                    reported,
                    value,
                });
            }
        }
    }
    found
}

/// `None` if the clause says nothing about this object.
async fn live_value(
    rules: &TypeRules,
    clause: &Clause,
    implication: &Implication,
    mut bindings: Bindings,
    witnesses: &Witnesses,
) -> Option<Result<Value>> {
    let evaluate = |bindings: &Bindings| {
        let value = bindings.evaluate(&implication.equals).ok()?;
        convert(&value, &bindings.live.ty()).ok()
    };
    match &implication.witnesses {
        Consulted::None => {}
        Consulted::Own(source) => match witnesses.ask(source, &bindings).await? {
            Ok(answer) => bindings.witness = Some(answer),
            failed => return Some(failed),
        },
        // Those that the result does not depend on are not asked.
        Consulted::Named(names) => {
            let unknown = |name: &Name| (name.clone(), Value::unknown(Type::Dynamic));
            let mut answers: Vec<_> = names.iter().map(unknown).collect();
            for (position, name) in names.iter().enumerate() {
                let Some(source) = rules.witness(name) else {
                    let summary = format!("No rule for this type has a witness named {name:?}");
                    return Some(Err(Diagnostic::error(summary).at(&clause.span).into()));
                };
                match witnesses.ask(source, &bindings).await? {
                    Ok(answer) => answers[position].1 = answer,
                    failed => return Some(failed),
                }
                bindings.witness = Some(Value::object(answers.clone()));
                if evaluate(&bindings)?.is_wholly_known() {
                    break;
                }
            }
        }
    }
    let value = evaluate(&bindings)?;
    (value.is_wholly_known() && !value.is_null()).then_some(Ok(value))
}
