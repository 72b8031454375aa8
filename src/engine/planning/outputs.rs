//! Changes to the root module's outputs.

use std::collections::{BTreeMap, BTreeSet};

use crate::plan::{Action, Goal, OutputChange};
use crate::state::State;
use crate::value::{Name, Type, Value};

/// In a plan that is `partial`, an output that was not evaluated is left as it is.
pub fn changes(
    goal: Goal,
    partial: bool,
    prior: &State,
    planned: BTreeMap<Name, Value>,
) -> Vec<OutputChange> {
    let none = Value::null(Type::Dynamic);
    let names: BTreeSet<&Name> = prior.outputs.keys().chain(planned.keys()).collect();
    let change = |name: &Name| {
        let before = prior.outputs.get(name).unwrap_or(&none);
        let after = match (goal, planned.get(name)) {
            (Goal::Refresh, Some(value)) if !value.is_wholly_known() => return None,
            (Goal::Converge | Goal::Refresh, Some(value)) => value,
            _ if partial => return None,
            _ => &none,
        };
        let action = match (before.is_null(), after.is_null()) {
            (true, true) => Action::Unchanged,
            (true, false) => Action::Create,
            (false, true) => Action::Delete,
            _ if before == after && before.marks() == after.marks() => Action::Unchanged,
            _ => Action::Update,
        };
        Some(OutputChange {
            name: name.clone(),
            action,
            before: before.clone(),
            after: after.clone(),
        })
    };
    names.into_iter().filter_map(change).collect()
}
