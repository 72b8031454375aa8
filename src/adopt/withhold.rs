//! Keeps write-only arguments out of the state where Read hands them back under another name.

use std::collections::BTreeSet;

use super::gap::{Configured, Gap};
use super::values::{counterpart, names_along};
use crate::rules::{Bindings, Kind, TypeRules};
use crate::schema::Block;
use crate::value::{Name, Type, Value, is_blank};

/// Providers name a write-only argument after the one that it stands in for.
pub const WRITE_ONLY_SUFFIX: &str = "_wo";

/// Some keep a computed flag of this name, without which every Read hands the secret back.
const FLAG_PREFIX: &str = "has_";

/// `state` without what echoes the write-only arguments of `config`, now or from an earlier apply.
pub fn withhold(block: &Block, rules: &TypeRules, config: &Value, state: &Value) -> Value {
    if block.without_write_only(config) == *config {
        return state.clone();
    }
    let secrets = Secrets::of(block, config);
    let bindings = Bindings::new(config, state);
    let mut state = raise_flags(block, config, &secrets.remove(block, rules, config, state));
    for clause in rules.clauses().filter(|c| matches!(c.kind, Kind::Withheld)) {
        state = clause.rewrite(&state, &mut |path, live| {
            let configured = counterpart(&bindings.object, path, config);
            let withheld = configured.is_null() && clause.applies(&bindings.at(&configured, live));
            withheld.then(|| blank(live))
        });
    }
    state
}

/// Whether the gap is at the version counter of a write-only argument, and the block does not set it.
/// The counter is kept only in the state, so its default needs no note.
pub fn is_unused_counter(block: &Block, gap: &Gap) -> bool {
    gap.configured == Configured::Omitted && counts_write_only_changes(block, &gap.names)
}

/// Whether `names` lead to the version counter of a write-only argument.
pub fn counts_write_only_changes(block: &Block, names: &[Name]) -> bool {
    let counted = |name: &Name| block.attributes.get(name.rsplit_once('_')?.0);
    matches!(names, [name] if counted(name).is_some_and(|it| it.write_only))
}

fn raise_flags(block: &Block, config: &Value, state: &Value) -> Value {
    let is_flag = |name: &str| {
        let (flag, argument) = (block.attributes.get(name)?, name.strip_prefix(FLAG_PREFIX)?);
        let in_use = block.attributes.get(argument)?.write_only && !config.get(argument)?.is_null();
        Some(in_use && flag.ty == Type::Bool && !flag.is_configurable())
    };
    state.map_children(|step, part| match step.name().and_then(is_flag) {
        Some(true) => true.into(),
        _ => part.clone(),
    })
}

/// The legacy SDK plans a computed collection as unknown while it is null, so that is emptied.
fn blank(value: &Value) -> Value {
    let emptied = match value.ty().element() {
        _ if is_blank(value) => value.clone(),
        Some(element) if value.as_fields().is_some() => Value::map::<&str>(element.clone(), []),
        _ => Value::null(value.ty()),
    };
    emptied.marked(value.marks())
}

/// The configured write-only arguments.
struct Secrets {
    values: BTreeSet<Value>,
    /// The ordinary attributes that they stand in for.
    twins: BTreeSet<Vec<Name>>,
}

impl Secrets {
    fn of(block: &Block, config: &Value) -> Self {
        let (mut values, mut twins) = (BTreeSet::new(), BTreeSet::new());
        config.walk(&mut |path, value| {
            let write_only = block.attribute_at(path).is_some_and(|a| a.write_only);
            if write_only && !is_blank(value) {
                values.insert(value.clone());
                let mut names = names_along(path);
                let last = names.pop().unwrap_or_default();
                if let Some(twin) = last.strip_suffix(WRITE_ONLY_SUFFIX) {
                    names.push(twin.into());
                    twins.insert(names);
                }
            }
            true
        });
        Self { values, twins }
    }

    fn remove(&self, block: &Block, rules: &TypeRules, config: &Value, state: &Value) -> Value {
        let mut blanks = Vec::new();
        state.walk(&mut |path, value| {
            let Some(attribute) = block.attribute_at(path).filter(|a| a.nested.is_none()) else {
                return true;
            };
            let mut parts = std::iter::once(value).chain(value.children());
            let copy = attribute.sensitive && parts.any(|part| self.values.contains(part));
            let echo = copy || self.twins.contains(&names_along(path));
            let is_retained = || {
                rules.clauses().any(|it| {
                    matches!(it.kind, Kind::Retained) && it.depth_in(&names_along(path)).is_some()
                })
            };
            if echo && !is_retained() && counterpart(state, path, config).is_null() {
                blanks.push((path.clone(), blank(value)));
            }
            false
        });
        crate::value::overlay(state, &blanks)
    }
}
