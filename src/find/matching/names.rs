//! What a block says its object is called, and which deployment it is in, by the `names` and
//! `environment` clauses.

use crate::rules::{Bindings, Clause, Kind, RuleExpr, TypeRules};
use crate::value::{Value, is_blank};

/// One thing that the block calls its object.
pub struct StatedName<'a> {
    /// Where its clause stands among the type's.
    pub position: usize,
    pub clause: &'a Clause,
    /// Gives the same name of a live object.
    pub equals: &'a RuleExpr,
    pub expected: Expected,
}

pub enum Expected {
    Equal(Value),
    Prefix(String),
}

/// `None` if the object has no such value, or if it is not known yet.
pub fn value_of(expr: &RuleExpr, object: &Value) -> Option<Value> {
    let value = Bindings::new(object, object).evaluate(expr).ok()?;
    (value.is_wholly_known() && !is_blank(&value)).then_some(value)
}

/// `described` is the object that the block would create.
pub fn stated<'a>(rules: &'a TypeRules, described: &Value) -> Vec<StatedName<'a>> {
    let bindings = Bindings::new(described, described);
    let state = |(position, clause): (usize, &'a Clause)| {
        let Kind::Names(naming) = &clause.kind else {
            return None;
        };
        let expected = match &naming.prefix {
            Some(prefix) => Expected::Prefix(value_of(prefix, described)?.as_str()?.to_owned()),
            None => Expected::Equal(value_of(&naming.equals, described)?),
        };
        clause.applies(&bindings).then_some(StatedName {
            position,
            clause,
            equals: &naming.equals,
            expected,
        })
    };
    rules.clauses().enumerate().filter_map(state).collect()
}

impl Expected {
    pub fn is_met_by(&self, name: &Value) -> bool {
        match self {
            Self::Equal(expected) => expected == name,
            Self::Prefix(prefix) => name.as_str().is_some_and(|it| it.starts_with(prefix)),
        }
    }
}

/// The deployments that a block says its object is in.
pub struct Environments<'a>(Vec<(&'a Clause, &'a RuleExpr, Value)>);

impl<'a> Environments<'a> {
    pub fn of(rules: &'a TypeRules, described: &Value) -> Self {
        let bindings = Bindings::new(described, described);
        let state = |clause: &'a Clause| match &clause.kind {
            Kind::Environment(equals) if clause.applies(&bindings) => {
                Some((clause, equals, value_of(equals, described)?))
            }
            _ => None,
        };
        Self(rules.clauses().filter_map(state).collect())
    }

    /// The reason of the clause by which `object` is in another one. One that does not say is in none.
    pub fn objection(&self, object: &Value) -> Option<&'a str> {
        let differs = |(_, equals, ours): &&(_, &RuleExpr, Value)| {
            value_of(equals, object).is_some_and(|theirs| theirs != *ours)
        };
        self.0
            .iter()
            .find(differs)
            .map(|(clause, ..)| &*clause.reason)
    }
}
