//! A gap, the rules that speak of it, and what to preset in order to learn more.

use super::gap::{Configured, Gap, Place};
use super::values::{alike, decoy, fill};
use crate::rules::{Bindings, Clause, Kind, TypeRules};
use crate::value::{Value, is_blank, is_zero};

pub struct Case<'a> {
    pub gap: Gap,
    /// The clauses that name the gap and whose condition holds, in the order in which to try them.
    pub clauses: Vec<Mention<'a>>,

    pub default: ProviderDefault,
    /// The type's data source reports the attribute, so it can be read.
    pub in_data_source: bool,
}

/// What the provider plans for a new object that leaves an attribute out.
#[derive(Clone, PartialEq)]
pub enum ProviderDefault {
    /// It has none, or it could not matter and was not asked for.
    None,
    Is(Value),
    /// The plan that was to show it failed.
    NotKnown,
}

/// A clause, and the part around a gap that it names.
pub struct Mention<'a> {
    pub clause: &'a Clause,
    pub place: Place,
}

impl Mention<'_> {
    pub fn bind(&self, bindings: &Bindings) -> Bindings {
        bindings.at(&self.place.wanted, &self.place.live)
    }
}

/// The cases for one round's gaps. A group of which only one member differs is no group.
pub fn open<'a>(gaps: Vec<Gap>, rules: &'a TypeRules, bindings: &Bindings) -> Vec<Case<'a>> {
    let case = |gap| Case::new(gap, rules, bindings);
    let mut cases: Vec<_> = gaps.into_iter().map(case).collect();
    for group in rules.clauses().filter(|c| matches!(c.kind, Kind::Together)) {
        if cases.iter().filter(|case| case.mentions(group)).count() < 2 {
            for case in &mut cases {
                case.clauses.retain(|m| !std::ptr::eq(m.clause, group));
            }
        }
    }
    cases
}

impl<'a> Case<'a> {
    fn new(gap: Gap, rules: &'a TypeRules, bindings: &Bindings) -> Self {
        let mention = |clause: &'a Clause| {
            let depth = clause.depth_in(&gap.names)?;
            let place = gap.trail.get(depth - 1)?.clone();
            let mention = Mention { clause, place };
            clause.applies(&mention.bind(bindings)).then_some(mention)
        };
        let clauses = rules.clauses().filter_map(mention).collect();
        Self {
            gap,
            clauses,
            default: ProviderDefault::None,
            in_data_source: false,
        }
    }

    pub fn mentions(&self, clause: &Clause) -> bool {
        self.clauses.iter().any(|m| std::ptr::eq(m.clause, clause))
    }

    pub fn has(&self, test: impl Fn(&Kind) -> bool) -> bool {
        self.clauses.iter().any(|m| test(&m.clause.kind))
    }

    /// Whether the provider's default could matter, as it costs a call to learn.
    pub fn needs_default(&self) -> bool {
        let Place { live, wanted, .. } = &self.gap.place;
        // In a set's elements the legacy SDK plans zero values, which would pass for defaults.
        self.gap.configured == Configured::Set
            && wanted.ty().is_primitive()
            && !(self.gap.required || self.gap.is_in_set() || self.gap.is_spelling())
            && !(self.gap.forces_replacement && is_blank(live))
            && !self.has(|kind| matches!(kind, Kind::Directive | Kind::Equivalent))
    }

    /// The bare value is the provider's default, which an importer may have made up.
    pub fn may_be_guess(&self) -> bool {
        match &self.default {
            ProviderDefault::None => false,
            ProviderDefault::Is(default) => *default == self.gap.place.live,
            // It may be the default, and an object must not be replaced over a guess.
            ProviderDefault::NotKnown => self.gap.forces_replacement,
        }
    }

    /// The bare value says nothing. Inside a block, the legacy SDK writes zero for what it skips.
    pub fn is_unreported(&self) -> bool {
        let live = &self.gap.place.live;
        let unreadable = self.has(|kind| matches!(kind, Kind::Assumed { .. }));
        is_blank(live) || (unreadable && self.gap.legacy && self.gap.is_nested() && is_zero(live))
    }

    /// What to put in the prior state before reading again. `None` if the bare value is the truth.
    pub fn preset(&self) -> Option<Value> {
        let Place { live, wanted, .. } = &self.gap.place;
        if self.gap.configured == Configured::Unknown {
            return None;
        }
        let whole = self.gap.is_spelling() || self.is_unreported() || self.may_be_guess();
        if whole || self.has(Kind::overrides) {
            return Some(wanted.clone());
        }
        Some(fill(live, wanted)).filter(|filled| filled != live)
    }

    /// Whether `preset` adds to the bare value and contradicts none of it.
    pub fn only_adds(&self, preset: &Value) -> bool {
        self.is_unreported() || fill(&self.gap.place.live, preset) == *preset
    }

    /// A wrong value in place of `preset`. `None` if its shape allows none.
    pub fn decoy(&self, preset: &Value) -> Option<Value> {
        let live = &self.gap.place.live;
        let wrong = match !is_zero(live) && self.only_adds(preset) {
            true => fill(live, &decoy(preset)),
            false => decoy(preset),
        };
        Some(wrong).filter(|wrong| !alike(wrong, preset))
    }
}
