//! A gap, the rules that speak of it, and what to preset in order to learn more.

use super::defaults::ProviderDefault;
use super::gap::{Configured, Gap, Part};
use super::values::{alike, decoy, fill, is_text, near_decoy};
use crate::rules::{Bindings, Clause, Kind, TypeRules};
use crate::value::{Value, is_blank, is_zero};

pub struct Case<'a> {
    pub gap: Gap,
    /// The clauses that name the gap and whose condition holds, in the order in which to try them.
    pub clauses: Vec<ClauseMatch<'a>>,
    pub rules: &'a TypeRules,
    /// The condition of a `directive` or `assumed` clause does not hold, so nothing is inferred.
    pub has_failed_guard: bool,
    /// The `implied` clause which has shown that the state has the live value here.
    pub implied_by: Option<&'a Clause>,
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
        bindings.at_path(&self.part.path, &self.part.wanted, &self.part.in_state)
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
        let (mut clauses, mut refusing_rule) = (Vec::new(), None);
        for (rule, clause) in rules.clauses_by_rule() {
            let depth = clause.depth_in(&gap.names);
            let Some(part) = depth.and_then(|depth| gap.trail.get(depth - 1)).cloned() else {
                continue;
            };
            let matched = ClauseMatch { clause, part };
            let trusts = clause.kind.takes_on_trust();
            // One rule may have several guards for an attribute, of which any one is enough.
            let is_refused = refusing_rule.is_some_and(|it| it != rule || clause.when.is_none());
            if trusts && is_refused {
                continue;
            }
            if clause.applies(&matched.bind(bindings)) {
                clauses.push(matched);
            } else if trusts {
                refusing_rule = Some(rule);
            }
        }
        Self {
            gap,
            clauses,
            rules,
            has_failed_guard: refusing_rule.is_some(),
            implied_by: None,
            default: ProviderDefault::NotAsked,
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
            && self.implied_by.is_none()
            && wanted.ty().is_primitive()
            && !(self.gap.required || self.gap.is_in_set() || self.gap.is_null_versus_empty())
            && !(self.gap.forces_replacement && is_blank(in_state))
            && !self.has(|kind| matches!(kind, Kind::Directive | Kind::Equivalent { .. }))
    }

    /// Whether the imported value is the provider's default, which an importer may have made up. A
    /// live value that happens to equal the default looks the same, and costs one more read.
    pub fn may_be_guess(&self) -> bool {
        match &self.default {
            ProviderDefault::NotAsked | ProviderDefault::None => false,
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
        let spelling = || self.may_be_spelling().then(|| self.gap.part.wanted.clone());
        self.preset_for_doubt().or_else(spelling)
    }

    /// The provider reported a value and nothing casts doubt on it, so the preset is only to find
    /// out whether Read takes it for another spelling of that value.
    pub fn is_spelling_test(&self) -> bool {
        self.may_be_spelling() && self.preset_for_doubt().is_none()
    }

    fn preset_for_doubt(&self) -> Option<Value> {
        let Part {
            in_state, wanted, ..
        } = &self.gap.part;
        if self.gap.configured == Configured::Unknown {
            return None;
        }
        if self.implied_by.is_some() {
            let may_agree = |kind: &Kind| kind.forces_preset() && !kind.takes_on_trust();
            return (alike(in_state, wanted) || self.has(may_agree)).then(|| wanted.clone());
        }
        // A zero that is real survives the read.
        let whole = self.gap.is_null_versus_empty() || self.may_be_unread_zero();
        if whole || self.is_unreported() || self.may_be_guess() || self.has(Kind::forces_preset) {
            return Some(wanted.clone());
        }
        Some(fill(in_state, wanted)).filter(|filled| filled != in_state)
    }

    /// A shorter list is left out: a Read that reports only the elements which the state names would
    /// confirm it, and hide the others. So is a field of a set's element, since its decoy can make
    /// that element pass for another.
    fn may_be_spelling(&self) -> bool {
        let Part {
            in_state, wanted, ..
        } = &self.gap.part;
        self.gap.configured == Configured::Set
            && self.implied_by.is_none()
            && self.rules.forbids_probing().is_none()
            && !self.gap.is_in_set()
            && is_text(in_state)
            && is_text(wanted)
            && wanted.children().count() >= in_state.children().count()
    }

    /// Whether `preset` adds to the bare value and contradicts none of it.
    pub fn only_adds(&self, preset: &Value) -> bool {
        self.is_unreported() || fill(&self.gap.part.in_state, preset) == *preset
    }

    /// A wrong value in place of `preset`. `None` if its shape allows none.
    pub fn decoy(&self, preset: &Value) -> Option<Value> {
        self.in_place_of(preset, decoy(preset))
    }

    /// A wrong value that has the form of `preset`.
    pub fn near_decoy(&self, preset: &Value) -> Option<Value> {
        self.in_place_of(preset, near_decoy(preset))
    }

    /// `wrong`, with the parts that the import reported kept. `None` if it then equals `preset`.
    fn in_place_of(&self, preset: &Value, wrong: Value) -> Option<Value> {
        let in_state = &self.gap.part.in_state;
        let wrong = if !is_zero(in_state) && self.only_adds(preset) {
            fill(in_state, &wrong)
        } else {
            wrong
        };
        Some(wrong).filter(|wrong| !alike(wrong, preset))
    }
}
