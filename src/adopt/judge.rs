//! Weighs the evidence on one case. It asks for each observation that it needs, and makes none.

use std::collections::BTreeMap;

use super::case::{Case, Mention, ProviderDefault};
use super::gap::Configured;
use super::values::{alike, counterpart, echoes};
use crate::rules::{Bindings, Inquiry, Kind};
use crate::state::Evidence;
use crate::value::{Path, Value, is_blank, is_zero};

/// Something to ask the provider. An index is that of one of the case's clauses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Question {
    /// Read with the wanted value preset.
    Echo,
    /// Read with a wrong value preset.
    Decoy,
    /// Read with the clause's own presets.
    Probe(usize),
    /// Read the clause's data source.
    Witness(usize),
}

/// The whole object or data source that each question brought. `None`: the call failed.
pub type Answers = BTreeMap<Question, Option<Value>>;

#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    /// The difference is real.
    Real,
    /// Repair the state with this value.
    Keep(Value, Finding),
    /// Nothing speaks for it. The value, if there is one, can be stored on the user's word.
    Unverified(Option<Value>, String),
    /// It contradicts the bare value, and stands or falls with its group.
    Follows(Value),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub evidence: Evidence,
    pub reason: String,
    pub inferred: bool,
}

impl Finding {
    pub fn stated(evidence: Evidence, reason: &str) -> Self {
        Self {
            evidence,
            reason: reason.to_owned(),
            inferred: false,
        }
    }

    pub fn inferred(evidence: Evidence, reason: &str) -> Self {
        Self {
            inferred: true,
            ..Self::stated(evidence, reason)
        }
    }
}

const DEFAULT: &str = "The configuration is silent, and import leaves out the provider's default.";
const DIRECTIVE: &str = "It seems only to steer the provider: it has a default, forces no \
                         replacement, and the provider never reads it.";
const EMPTY: &str = "Null and empty mean the same here.";
const ASKED: &str = "The provider reports it once the state has a value for it.";
const REQUIRED: &str =
    "It is required, so the object has one, but the provider does not report it.";
const SECRET: &str = "It is a secret that neither the resource nor its data source reports.";
const ECHO: &str = "The provider does not report it, and keeps whatever the state says.";
const GUESS: &str = "Import gives the provider's default, which may be a guess: the provider \
                     keeps whatever the state says.";
const NOT_KNOWN: &str =
    "The provider does not report it, and the configured value is not known yet.";
pub const NO_ANSWER: &str = "The provider could not be asked about it.";

pub struct Judge<'a> {
    pub case: &'a Case<'a>,
    pub answers: &'a Answers,
    /// The state that the case's paths lead into.
    pub state: &'a Value,
    pub bindings: &'a Bindings,
    /// Inferences that rest on no observation of the value will not be accepted.
    pub no_assume: bool,
}

type Step<T> = Result<T, Question>;

impl Judge<'_> {
    pub fn decide(&self) -> Step<Outcome> {
        let gap = &self.case.gap;
        let Some(preset) = self.case.preset() else {
            let unread = gap.configured == Configured::Unknown && is_blank(&gap.place.live);
            return Ok(match unread && gap.forces_replacement {
                true => Outcome::Unverified(None, NOT_KNOWN.to_owned()),
                false => Outcome::Real,
            });
        };
        let Some(answer) = self.reported(Question::Echo)? else {
            // An update to a value that merely equals the default loses nothing, so it passes for
            // real. A replacement must not rest on a question that got no answer.
            let in_doubt = self.case.only_adds(&preset)
                || self.case.has(Kind::overrides)
                || gap.forces_replacement;
            return Ok(if in_doubt {
                Outcome::Unverified(None, NO_ANSWER.to_owned())
            } else {
                Outcome::Real
            });
        };
        // The legacy SDK hands a null back as a zero value.
        let cleared = gap.legacy && preset.is_null() && is_zero(&answer);
        if echoes(&preset, &answer) || (cleared && !is_zero(&gap.place.live)) {
            self.weigh_echo(preset)
        } else if alike(&answer, &gap.place.live) {
            Ok(Outcome::Real)
        } else if self.survives_decoy(&preset, &answer)? {
            Ok(Outcome::Keep(
                answer,
                Finding::inferred(Evidence::Read, ASKED),
            ))
        } else {
            // Read only rewrote the preset, which tells no more than an echo.
            Ok(Outcome::Unverified(Some(preset), ECHO.to_owned()))
        }
    }

    fn answer(&self, question: Question) -> Step<Option<&Value>> {
        let answer = self.answers.get(&question).ok_or(question)?;
        Ok(answer.as_ref())
    }

    /// The case's part of the object that a read returned.
    fn reported(&self, question: Question) -> Step<Option<Value>> {
        self.reported_at(question, &self.case.gap.place.path)
    }

    fn reported_at(&self, question: Question, path: &Path) -> Step<Option<Value>> {
        let object = self.answer(question)?;
        Ok(object.map(|object| counterpart(self.state, path, object)))
    }

    /// Whether Read gives `answer` whatever is preset, which makes it the live value.
    fn survives_decoy(&self, preset: &Value, answer: &Value) -> Step<bool> {
        if self.case.decoy(preset).is_none() {
            return Ok(false);
        }
        let reported = self.reported(Question::Decoy)?;
        Ok(reported.is_some_and(|reported| alike(&reported, answer)))
    }

    fn weigh_echo(&self, preset: Value) -> Step<Outcome> {
        let gap = &self.case.gap;
        if gap.is_spelling() {
            let finding = Finding::inferred(Evidence::Equivalent, EMPTY);
            return Ok(Outcome::Keep(preset, finding));
        }
        let mut forbidden = None;
        for (index, mention) in self.case.clauses.iter().enumerate() {
            let reason = &*mention.clause.reason;
            let evidence = match &mention.clause.kind {
                Kind::Unverified => {
                    forbidden.get_or_insert(reason);
                    continue;
                }
                Kind::Equivalent => Evidence::Equivalent,
                Kind::Read(inquiry) => match self.inquire(index, mention, inquiry, &preset)? {
                    Some(true) => Evidence::Read,
                    Some(false) => return Ok(Outcome::Real),
                    None => continue,
                },
                _ if forbidden.is_some() => continue,
                Kind::Directive if self.is_default() => Evidence::Default,
                Kind::Directive => Evidence::Directive,
                Kind::Assumed { guessed } if *guessed || self.case.only_adds(&preset) => {
                    Evidence::Assumed
                }
                _ => continue,
            };
            return Ok(Outcome::Keep(preset, Finding::stated(evidence, reason)));
        }
        self.without_rule(preset, forbidden)
    }

    /// True confirms the wanted value, false refutes it, and `None` settles nothing.
    fn inquire(
        &self,
        index: usize,
        mention: &Mention,
        inquiry: &Inquiry,
        preset: &Value,
    ) -> Step<Option<bool>> {
        let probe = Question::Probe(index);
        let Some(confirm) = &inquiry.confirm else {
            if !inquiry.presets_anything() {
                return Ok(self.survives_decoy(preset, preset)?.then_some(true));
            }
            let reported = self.reported_at(probe, &mention.place.path)?;
            let overwritten = reported.is_some_and(|part| alike(&part, &mention.place.wanted));
            return Ok(overwritten.then_some(true));
        };
        let mut bindings = mention.bind(self.bindings);
        if inquiry.presets_anything() {
            bindings.probed = self.answer(probe)?.cloned();
        }
        if inquiry.witness.is_some() {
            bindings.witness = self.answer(Question::Witness(index))?.cloned();
        }
        Ok(bindings.test(confirm))
    }

    fn without_rule(&self, preset: Value, forbidden: Option<&str>) -> Step<Outcome> {
        let adds = self.case.only_adds(&preset);
        if !adds && self.case.has(|kind| matches!(kind, Kind::Together)) {
            return Ok(Outcome::Follows(preset));
        }
        let finding = self.infer().filter(|_| forbidden.is_none());
        let enough = finding.as_ref().is_some_and(|finding| {
            finding.evidence == Evidence::Default
                || (finding.evidence == Evidence::Directive && !self.no_assume)
        });
        if !enough && self.survives_decoy(&preset, &preset)? {
            return Ok(Outcome::Keep(
                preset,
                Finding::inferred(Evidence::Read, ASKED),
            ));
        }
        let doubt = if self.case.may_be_guess() {
            GUESS
        } else {
            ECHO
        };
        Ok(match finding {
            Some(finding) => Outcome::Keep(preset, finding),
            None => Outcome::Unverified(Some(preset), forbidden.unwrap_or(doubt).to_owned()),
        })
    }

    fn is_default(&self) -> bool {
        self.case.gap.configured == Configured::Silent && is_blank(&self.case.gap.place.live)
    }

    fn infer(&self) -> Option<Finding> {
        let (case, gap) = (self.case, &self.case.gap);
        let live = &gap.place.live;
        let absent = live.is_null() || (gap.legacy && live.as_str() == Some(""));
        let steers = matches!(case.default, ProviderDefault::Is(_)) && !gap.forces_replacement;
        let (evidence, reason) = if self.is_default() {
            (Evidence::Default, DEFAULT)
        } else if steers && (absent || case.may_be_guess()) {
            (Evidence::Directive, DIRECTIVE)
        } else if absent && gap.required {
            (Evidence::Assumed, REQUIRED)
        } else if absent && gap.sensitive && !case.in_data_source {
            (Evidence::Assumed, SECRET)
        } else {
            return None;
        };
        Some(Finding::inferred(evidence, reason))
    }
}

/// Keeps all of a group's presets or none. Members with no evidence of their own take the weakest
/// that the others have.
pub fn settle_group(members: &mut [(&Case, &mut Outcome)], reason: &str) {
    let broken = members.iter().any(|(case, outcome)| match &**outcome {
        Outcome::Real | Outcome::Unverified(None, _) => true,
        Outcome::Keep(value, _) => Some(value) != case.preset().as_ref(),
        _ => false,
    });
    let evidence = members.iter().filter_map(|(_, outcome)| match &**outcome {
        Outcome::Keep(_, finding) => Some(finding.evidence),
        _ => None,
    });
    let evidence = evidence.max().filter(|_| !broken);
    let doubtful = |outcome: &Outcome| matches!(outcome, Outcome::Unverified(..));
    let in_doubt = members.iter().any(|(_, outcome)| doubtful(outcome));
    for (_, outcome) in members {
        **outcome = match (Outcome::clone(outcome), evidence) {
            (Outcome::Follows(value) | Outcome::Unverified(Some(value), _), Some(evidence)) => {
                Outcome::Keep(value, Finding::stated(evidence, reason))
            }
            (Outcome::Follows(_), None) if in_doubt => Outcome::Unverified(None, reason.to_owned()),
            (Outcome::Keep(_, finding), None) if finding.evidence == Evidence::Assumed => {
                Outcome::Unverified(None, finding.reason)
            }
            (Outcome::Keep(..) | Outcome::Follows(_), None) => Outcome::Real,
            (unchanged, _) => unchanged,
        };
    }
}

/// `--no-assume` refused one member's evidence, and the others' must not stand in for it.
pub fn doubt_group(members: &mut [(&Case, &mut Outcome)], reason: &str) {
    for (_, outcome) in members {
        if matches!(outcome, Outcome::Keep(..) | Outcome::Follows(_)) {
            **outcome = Outcome::Unverified(None, reason.to_owned());
        }
    }
}
