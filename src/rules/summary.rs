//! The rules in force as plain data, for `reconcile rules`.

use super::bindings::RuleExpr;
use super::{Clause, Rule, Rules};
use crate::diagnostic::{Result, Span};
use crate::value::Name;

/// Where a rule comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Provenance {
    /// `reconcile.hcl`.
    Own,
    /// One of its `pack_files`.
    PackFile,
    BuiltIn(&'static str),
}

/// A rule, with its expressions as they were written.
pub struct RuleSummary {
    pub pattern: Name,
    pub provenance: Provenance,
    pub span: Span,
    pub id: Option<String>,
    pub examined: bool,
    pub clauses: Vec<ClauseSummary>,
}

pub struct ClauseSummary {
    pub kind: &'static str,
    pub attributes: Vec<String>,
    pub when: Option<String>,
    pub reason: String,
}

impl Rules {
    /// The rules in force for a type, or for all types, in the order in which they are tried.
    pub fn describe(&self, type_name: Option<&str>) -> Result<Vec<RuleSummary>> {
        let rules = self.matching(type_name)?.into_iter();
        Ok(rules.map(|(from, rule)| summary(rule, from)).collect())
    }
}

fn summary(rule: &Rule, provenance: Provenance) -> RuleSummary {
    let text = |expr: &RuleExpr| expr.syntax.span.text().to_owned();
    let clause = |clause: &Clause| ClauseSummary {
        kind: clause.kind.name(),
        attributes: clause.attributes.iter().map(|a| a.join(".")).collect(),
        when: clause.when.as_ref().map(text),
        reason: clause.reason.clone(),
    };
    RuleSummary {
        pattern: rule.pattern.clone(),
        provenance,
        span: rule.span.clone(),
        id: rule.id.as_ref().map(text),
        examined: rule.examined,
        clauses: rule.clauses.iter().map(clause).collect(),
    }
}
