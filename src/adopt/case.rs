//! A gap, the rules that speak of it, and what to preset in order to learn more.

use super::defaults::ProviderDefault;
use super::gap::{Configured, Gap, Part};
use super::values::{alike, decoy, fill};
use crate::rules::{Bindings, Clause, Kind, TypeRules};
use crate::value::{Value, is_blank, is_zero};

pub struct Case<'a> {
    pub gap: Gap,
    /// The clauses that name the gap and whose condition holds, in the order in which to try them.
    pub clauses: Vec<ClauseMatch<'a>>,

    pub default: ProviderDefault,
    /// The type's data source reports the attribute, so it can be read.
    pub in_data_source: bool,
}

/// A clause, and the part around a gap that it names.
pub struct ClauseMatch<'a> {
    pub clause: &'a Clause,
    pub part: Part,
}

impl ClauseMatch<'_> {
    pub fn bind(&self, bindings: &Bindings) -> Bindings {
        bindings.at(&self.part.wanted, &self.part.in_state)
    }
}

/// The cases for one round's gaps. A group of which only one member differs is no group.
pub fn for_gaps<'a>(gaps: Vec<Gap>, rules: &'a TypeRules, bindings: &Bindings) -> Vec<Case<'a>> {
    let case = |gap| Case::new(gap, rules, bindings);
    let mut cases: Vec<_> = gaps.into_iter().map(case).collect();
    for group in rules.clauses().filter(|c| matches!(c.kind, Kind::Together)) {
        if cases.iter().filter(|case| case.is_named_by(group)).count() < 2 {
            for case in &mut cases {
                case.clauses.retain(|m| !std::ptr::eq(m.clause, group));
            }
        }
    }
    cases
}

impl<'a> Case<'a> {
    fn new(gap: Gap, rules: &'a TypeRules, bindings: &Bindings) -> Self {
        let matched = |clause: &'a Clause| {
            let depth = clause.depth_in(&gap.names)?;
            let part = gap.trail.get(depth - 1)?.clone();
            let matched = ClauseMatch { clause, part };
            clause.applies(&matched.bind(bindings)).then_some(matched)
        };
        let clauses = rules.clauses().filter_map(matched).collect();
        Self {
            gap,
            clauses,
            default: ProviderDefault::None,
            in_data_source: false,
        }
    }

    pub fn is_named_by(&self, clause: &Clause) -> bool {
        self.clauses.iter().any(|m| std::ptr::eq(m.clause, clause))
    }

    pub fn has(&self, test: impl Fn(&Kind) -> bool) -> bool {
        self.clauses.iter().any(|m| test(&m.clause.kind))
    }

    /// Whether the provider's default could matter, as it costs a call to learn.
    pub fn needs_default(&self) -> bool {
        let Part {
            in_state, wanted, ..
        } = &self.gap.part;
        // In a set's elements the legacy SDK plans zero values, which would pass for defaults.
        self.gap.configured == Configured::Set
            && wanted.ty().is_primitive()
            && !(self.gap.required || self.gap.is_in_set() || self.gap.is_null_versus_empty())
            && !(self.gap.forces_replacement && is_blank(in_state))
            && !self.has(|kind| matches!(kind, Kind::Directive | Kind::Equivalent))
    }

    /// Whether the imported value is the provider's default, which an importer may have made up. A
    /// live value that happens to equal the default looks the same, and costs one more read.
    pub fn may_be_guess(&self) -> bool {
        match &self.default {
            ProviderDefault::None => false,
            ProviderDefault::Is(default) => *default == self.gap.part.in_state,
            // It may be the default, and an object must not be replaced over a guess.
            ProviderDefault::NotKnown => self.gap.forces_replacement,
        }
    }

    /// Whether the import reported nothing here. Inside a block, the legacy SDK writes a zero value
    /// for what it does not read. That can also be a real zero, so it counts only if a rule says
    /// that the attribute is unreadable.
    pub fn is_unreported(&self) -> bool {
        let unreadable = self.has(|kind| matches!(kind, Kind::Assumed { .. }));
        is_blank(&self.gap.part.in_state) || (unreadable && self.may_be_unread_zero())
    }

    /// Whether the imported value is a zero that the legacy SDK may have written without reading it.
    fn may_be_unread_zero(&self) -> bool {
        self.gap.legacy && self.gap.is_nested() && is_zero(&self.gap.part.in_state)
    }

    /// What to put in the prior state before reading again. `None` if the bare value is the truth.
    pub fn preset(&self) -> Option<Value> {
        let Part {
            in_state, wanted, ..
        } = &self.gap.part;
        if self.gap.configured == Configured::Unknown {
            return None;
        }
        let whole = self.gap.is_null_versus_empty() || self.is_unreported() || self.may_be_guess();
        // A zero that is real survives the read, and an object must not be replaced over one that is not.
        let is_doubtful_cause = self.gap.forces_replacement && self.may_be_unread_zero();
        if whole || is_doubtful_cause || self.has(Kind::forces_preset) {
            return Some(wanted.clone());
        }
        Some(fill(in_state, wanted)).filter(|filled| filled != in_state)
    }

    /// Whether `preset` adds to the bare value and contradicts none of it.
    pub fn only_adds(&self, preset: &Value) -> bool {
        self.is_unreported() || fill(&self.gap.part.in_state, preset) == *preset
    }

    /// A wrong value in place of `preset`. `None` if its shape allows none.
    pub fn decoy(&self, preset: &Value) -> Option<Value> {
        let in_state = &self.gap.part.in_state;
        let wrong = if !is_zero(in_state) && self.only_adds(preset) {
            fill(in_state, &decoy(preset))
        } else {
            decoy(preset)
        };
        Some(wrong).filter(|wrong| !alike(wrong, preset))
    }
}
