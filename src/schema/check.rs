//! The rules that hold a provider to the configuration when it plans, and to its plan afterwards.

use super::lookalikes::Lookalikes;
use super::{Attribute, Block, NestedBlock, Nesting};
use crate::value::{Data, Path, Refinement, Step, Type, Value};

const OTHER_SIZE: &str = "is planned with another number of elements than is configured";

/// A broken rule. It quotes no value, so it cannot give a secret away.
#[derive(Clone, Debug, PartialEq)]
pub struct Violation {
    pub path: Path,
    /// Completes a sentence that begins with the path.
    pub problem: &'static str,
}

impl Violation {
    /// The path as far as the first mark in `value`, since the keys under a mark are secret too.
    pub fn visible_path(&self, value: &Value) -> Path {
        let mut part = Some(value);
        let visible = self.path.steps().iter().take_while(|step| {
            let hidden = part.is_some_and(|part| !part.marks().is_empty());
            part = part.and_then(|part| part.child(step));
            !hidden
        });
        visible.cloned().collect()
    }
}

#[derive(Default)]
struct Checker {
    path: Vec<Step>,
    violations: Vec<Violation>,
}

/// Where `planned` departs from the configuration in a way that the schema does not allow.
pub fn check_plan(block: &Block, prior: &Value, config: &Value, planned: &Value) -> Vec<Violation> {
    let mut checker = Checker::default();
    checker.planned_object(block, prior, config, planned);
    checker.violations
}

/// Where `actual`, a result or a later plan, contradicts what `planned` already knew.
pub fn check_result(planned: &Value, actual: &Value) -> Vec<Violation> {
    let mut checker = Checker::default();
    checker.result(planned, actual);
    checker.violations
}

/// As [`check_result`], with the two liberties that Terraform allows an apply: a null may stand for
/// no blocks, and what was planned as a null of no type may turn out to be anything.
pub fn check_applied(block: &Block, planned: &Value, actual: &Value) -> Vec<Violation> {
    check_result(
        &untyped_as_unknown(planned),
        &block.with_empty_blocks(actual),
    )
}

fn untyped_as_unknown(value: &Value) -> Value {
    match value.data() {
        Data::Null(Type::Dynamic) => Value::unknown(Type::Dynamic),
        _ => value.map_children(|_, child| untyped_as_unknown(child)),
    }
}

impl Checker {
    fn fail(&mut self, problem: &'static str) {
        let path = self.path.iter().cloned().collect();
        self.violations.push(Violation { path, problem });
    }

    fn inside(&mut self, step: Step, check: impl FnOnce(&mut Self)) {
        self.path.push(step);
        check(self);
        self.path.pop();
    }

    /// Reports a difference in being null or known, and says whether there is more to compare.
    fn both_present(&mut self, config: &Value, planned: &Value) -> bool {
        match (config.data(), planned.data()) {
            (Data::Null(_), Data::Null(_)) | (Data::Unknown(..), Data::Unknown(..)) => {}
            (Data::Null(_), _) => self.fail("is planned, but is neither configured nor computed"),
            (Data::Unknown(..), _) => {
                self.fail("is planned, although its configuration is not yet known")
            }
            (_, Data::Null(_)) => self.fail("is configured, but is planned to be absent"),
            (_, Data::Unknown(..)) => self.fail("is configured, but is planned as unknown"),
            _ => return true,
        }
        false
    }

    fn planned_object(&mut self, block: &Block, prior: &Value, config: &Value, planned: &Value) {
        if !self.both_present(config, planned) {
            return;
        }
        let null = &Value::null(Type::Dynamic);
        for (step, after) in planned.steps() {
            let [before, configured] =
                [prior, config].map(|value| value.child(&step).unwrap_or(null));
            let name = step.name().unwrap_or_default();
            let (attribute, nested) = (block.attributes.get(name), block.blocks.get(name));
            self.inside(step, |checker| match (attribute, nested) {
                (Some(attribute), _) => {
                    checker.planned_attribute(attribute, before, configured, after)
                }
                (_, Some(nested)) => checker.planned_nested(nested, before, configured, after),
                _ => checker.fail("is not in the schema"),
            });
        }
    }

    fn planned_attribute(
        &mut self,
        attribute: &Attribute,
        prior: &Value,
        config: &Value,
        planned: &Value,
    ) {
        if attribute.write_only {
            if !planned.is_null() {
                self.fail("is write-only, but is planned to be stored");
            }
            return;
        }
        // A provider keeps the prior value to say that the configured one means the same.
        let is_kept = || !prior.is_null() && !config.is_null() && planned == prior;
        let is_open = attribute.computed && (config.is_null() || !attribute.is_configurable());
        if is_open || planned == config || is_kept() {
            return;
        }
        match &attribute.nested {
            Some(nested) if nested.nesting == Nesting::Set && differ_in_size(config, planned) => {
                self.fail(OTHER_SIZE)
            }
            Some(nested) => self.planned_nested(nested, prior, config, planned),
            None if self.both_present(config, planned) => {
                self.fail("is planned as neither its configured nor its prior value")
            }
            None => {}
        }
    }

    fn planned_nested(
        &mut self,
        nested: &NestedBlock,
        prior: &Value,
        config: &Value,
        planned: &Value,
    ) {
        if nested.is_single() {
            return self.planned_object(&nested.block, prior, config, planned);
        }
        if !self.both_present(config, planned) {
            return;
        }
        if nested.nesting == Nesting::Set {
            // Elements cannot be paired, and those with unknown parts may yet turn out to be one.
            if config.is_wholly_known() && planned.children().any(|element| !element.is_known()) {
                self.fail("has an element that is planned as unknown");
            }
            return;
        }
        if config.children().count() != planned.children().count() {
            return self.fail(OTHER_SIZE);
        }
        let null = &Value::null(Type::Dynamic);
        for (step, after) in planned.steps() {
            let [before, configured] =
                [prior, config].map(|value| value.child(&step).unwrap_or(null));
            self.inside(step, |checker| {
                checker.planned_object(&nested.block, before, configured, after)
            });
        }
    }

    fn result(&mut self, planned: &Value, actual: &Value) {
        match (planned.data(), actual.data()) {
            (Data::Unknown(_, promise), _) if keeps(promise, actual) => {}
            (Data::Unknown(..), _) => self.fail("contradicts what the plan knew about it"),
            _ if planned == actual => {}
            (_, Data::Unknown(..)) => self.fail("was known in the plan, and is now unknown"),
            (Data::Null(_), _) => self.fail("was null in the plan, and now has a value"),
            (_, Data::Null(_)) => self.fail("had a value in the plan, and is now null"),
            (Data::Set(before), Data::Set(after)) if sets_correspond(before, after) => {}
            (Data::Set(_), _) => self.fail("has other elements than in the plan"),
            _ if planned.children().count() != actual.children().count() => {
                self.fail("has another number of elements than in the plan");
            }
            _ if planned.children().next().is_none() => {
                self.fail("has another value than in the plan")
            }
            _ => {
                for (step, before) in planned.steps() {
                    let after = actual.child(&step);
                    self.inside(step, |checker| match after {
                        Some(after) => checker.result(before, after),
                        None => checker.fail("was in the plan, and is now missing"),
                    });
                }
            }
        }
    }
}

/// Elements with unknown parts may yet turn out to be one, so such a set may still shrink.
fn differ_in_size(config: &Value, planned: &Value) -> bool {
    let (Some(wanted), Some(got)) = (config.as_items(), planned.as_items()) else {
        return false;
    };
    config.is_wholly_known()
        && (got.len() < wanted.len() || (got.len() > wanted.len() && planned.is_wholly_known()))
}

fn keeps(promise: &Refinement, actual: &Value) -> bool {
    let prefixed = promise.prefix.as_deref().zip(actual.as_str());
    !(promise.not_null && actual.is_null())
        && prefixed.is_none_or(|(prefix, text)| text.starts_with(prefix))
}

/// Every element on each side has to be explained by one on the other. Several planned elements
/// may have become the same, so a set can shrink, but it cannot grow.
fn sets_correspond(planned: &[Value], actual: &[Value]) -> bool {
    let fits =
        |element: &Value, position: usize| check_result(element, &actual[position]).is_empty();
    let mut outcomes = Lookalikes::new(actual);
    let has_outcome = |element: &Value| {
        let positions = outcomes.of(element, unknown_paths(element));
        positions.is_some_and(|positions| positions.iter().any(|&position| fits(element, position)))
    };
    if actual.len() > planned.len() || !planned.iter().all(has_outcome) {
        return false;
    }
    let mut unexplained = Lookalikes::new(actual);
    let mut explained = vec![false; actual.len()];
    for element in planned {
        if let Some(positions) = unexplained.of(element, unknown_paths(element)) {
            positions.retain(|&position| {
                explained[position] |= fits(element, position);
                !explained[position]
            });
        }
    }
    explained.into_iter().all(|explained| explained)
}

/// An inner set that holds an unknown counts as one, since its elements have no paths.
fn unknown_paths(value: &Value) -> Vec<Path> {
    let mut paths = Vec::new();
    value.walk(&mut |path, part| {
        let open = !part.is_wholly_known();
        let whole = matches!(part.data(), Data::Unknown(..) | Data::Set(_));
        if open && whole {
            paths.push(path.clone());
        }
        open && !whole
    });
    paths
}
