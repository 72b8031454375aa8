//! Decides what the evidence shows about one gap. It does no I/O: where it needs an answer from the
//! provider, it returns the question, and is called again once the answer is there.

use std::collections::BTreeMap;

use super::case::{Case, ClauseMatch};
use super::defaults::ProviderDefault;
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
    ClausePresets(usize),
    /// Read the clause's data source.
    Witness(usize),
}

/// The whole object or data source that each question brought. `None`: the call failed.
pub type Answers = BTreeMap<Question, Option<Value>>;

#[derive(Clone, Debug, PartialEq)]
pub enum Conclusion {
    /// The difference is real.
    Real,
    /// Repair the state with this value.
    Keep(Value, Finding),
    /// Nothing speaks for it. The value, if there is one, can be stored on the user's word.
    Unverified(Option<Value>, String),
    /// It contradicts the bare value, and stands or falls with its group.
    DependsOnGroup(Value),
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

pub struct Assessment<'a> {
    pub case: &'a Case<'a>,
    pub answers: &'a Answers,
    /// The state that the case's paths lead into.
    pub state: &'a Value,
    pub bindings: &'a Bindings,
    /// Inferences that rest on no observation of the value will not be accepted.
    pub no_assume: bool,
}

type Step<T> = Result<T, Question>;

impl Assessment<'_> {
    /// The conclusion, or else the next question to ask.
    ///
    /// If the provider reported a value, and nothing suggests that it made the value up, the
    /// difference is real. Otherwise the configured value is preset in the state and read back:
    ///
    /// | Read returns | Conclusion |
    /// |---|---|
    /// | The preset | An echo, which proves nothing. Rules and inference decide. |
    /// | What it first reported | Read does look at the attribute, so the difference is real. |
    /// | A third value | That is the live value, if a decoy leads to it too. Otherwise unverified. |
    /// | An error | Unverified, unless it is only an update of a value that was reported. |
    pub fn decide(&self) -> Step<Conclusion> {
        let gap = &self.case.gap;
        let Some(preset) = self.case.preset() else {
            let unread = gap.configured == Configured::Unknown && is_blank(&gap.part.in_state);
            return Ok(if unread {
                Conclusion::Unverified(None, NOT_KNOWN.to_owned())
            } else {
                Conclusion::Real
            });
        };
        let Some(answer) = self.reported(Question::Echo)? else {
            // An update to a value that merely equals the default loses nothing, so it passes for
            // real. A replacement must not rest on a question that got no answer.
            let is_unverified = self.case.only_adds(&preset)
                || self.case.has(Kind::forces_preset)
                || gap.forces_replacement;
            return Ok(if is_unverified {
                Conclusion::Unverified(None, NO_ANSWER.to_owned())
            } else {
                Conclusion::Real
            });
        };
        // The legacy SDK hands a null back as a zero value.
        let cleared = gap.legacy && preset.is_null() && is_zero(&answer);
        if echoes(&preset, &answer) || (cleared && !is_zero(&gap.part.in_state)) {
            self.weigh_echo(preset)
        } else if alike(&answer, &gap.part.in_state) {
            Ok(Conclusion::Real)
        } else if self.survives_decoy(&preset, &answer)? {
            Ok(Conclusion::Keep(
                answer,
                Finding::inferred(Evidence::Read, ASKED),
            ))
        } else {
            // Read only rewrote the preset, which tells no more than an echo.
            Ok(Conclusion::Unverified(Some(preset), ECHO.to_owned()))
        }
    }

    fn answer(&self, question: Question) -> Step<Option<&Value>> {
        let answer = self.answers.get(&question).ok_or(question)?;
        Ok(answer.as_ref())
    }

    /// The case's part of the object that a read returned.
    fn reported(&self, question: Question) -> Step<Option<Value>> {
        self.reported_at(question, &self.case.gap.part.path)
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

    /// The first clause that settles the gap wins. An `unverified` clause stops later ones from
    /// taking the value on trust, but a witness can still confirm or refute it.
    fn weigh_echo(&self, preset: Value) -> Step<Conclusion> {
        let gap = &self.case.gap;
        if gap.is_null_versus_empty() {
            let finding = Finding::inferred(Evidence::Equivalent, EMPTY);
            return Ok(Conclusion::Keep(preset, finding));
        }
        let mut forbidden = None;
        for (index, matched) in self.case.clauses.iter().enumerate() {
            let reason = &*matched.clause.reason;
            let evidence = match &matched.clause.kind {
                Kind::Unverified => {
                    forbidden.get_or_insert(reason);
                    continue;
                }
                Kind::Equivalent => Evidence::Equivalent,
                Kind::Read(inquiry) => match self.inquire(index, matched, inquiry, &preset)? {
                    Some(true) => Evidence::Read,
                    Some(false) => return Ok(Conclusion::Real),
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
            return Ok(Conclusion::Keep(preset, Finding::stated(evidence, reason)));
        }
        self.without_rule(preset, forbidden)
    }

    /// True confirms the wanted value, false refutes it, and `None` settles nothing.
    fn inquire(
        &self,
        index: usize,
        matched: &ClauseMatch,
        inquiry: &Inquiry,
        preset: &Value,
    ) -> Step<Option<bool>> {
        let probe = Question::ClausePresets(index);
        let Some(confirm) = &inquiry.confirm else {
            if !inquiry.presets_anything() {
                return Ok(self.survives_decoy(preset, preset)?.then_some(true));
            }
            let reported = self.reported_at(probe, &matched.part.path)?;
            let overwritten = reported.is_some_and(|part| alike(&part, &matched.part.wanted));
            return Ok(overwritten.then_some(true));
        };
        let mut bindings = matched.bind(self.bindings);
        if inquiry.presets_anything() {
            bindings.probed = self.answer(probe)?.cloned();
        }
        if inquiry.witness.is_some() {
            bindings.witness = self.answer(Question::Witness(index))?.cloned();
        }
        Ok(bindings.test(confirm))
    }

    /// An echo that no clause settles. A decoy is tried unless inference is enough without it.
    /// `forbidden` is the reason of an `unverified` clause, which rules inference out.
    fn without_rule(&self, preset: Value, forbidden: Option<&str>) -> Step<Conclusion> {
        let adds = self.case.only_adds(&preset);
        if !adds && self.case.has(|kind| matches!(kind, Kind::Together)) {
            return Ok(Conclusion::DependsOnGroup(preset));
        }
        let finding = self.infer().filter(|_| forbidden.is_none());
        let enough = finding.as_ref().is_some_and(|finding| {
            finding.evidence == Evidence::Default
                || (finding.evidence == Evidence::Directive && !self.no_assume)
        });
        if !enough && self.survives_decoy(&preset, &preset)? {
            return Ok(Conclusion::Keep(
                preset,
                Finding::inferred(Evidence::Read, ASKED),
            ));
        }
        let reason = if self.case.may_be_guess() {
            GUESS
        } else {
            ECHO
        };
        Ok(match finding {
            Some(finding) => Conclusion::Keep(preset, finding),
            None => Conclusion::Unverified(Some(preset), forbidden.unwrap_or(reason).to_owned()),
        })
    }

    /// The configuration is silent and the import reports nothing, so the plan has the provider's
    /// default. This misleads if the live object has another value that Read never reports.
    fn is_default(&self) -> bool {
        self.case.gap.configured == Configured::Omitted && is_blank(&self.case.gap.part.in_state)
    }

    /// Guesses from the schema why an echoed value was not reported. Each guess can be wrong, so
    /// the plan always lists the directives and assumed values that come from here:
    ///
    /// - An argument with a default that forces no replacement may be a real setting that Read skips.
    /// - A required argument must have some value, but it need not be the configured one.
    /// - A secret may differ from the configured one, or the object may have none.
    fn infer(&self) -> Option<Finding> {
        let (case, gap) = (self.case, &self.case.gap);
        let in_state = &gap.part.in_state;
        let absent = in_state.is_null() || (gap.legacy && in_state.as_str() == Some(""));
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

/// The attributes of a `together` clause only make sense together. If any of them has evidence and
/// none is refuted, all are stored, and those with no evidence of their own take the weakest that
/// the others have. Otherwise none is stored.
pub fn settle_group(members: &mut [(&Case, &mut Conclusion)], reason: &str) {
    let is_refuted = members
        .iter()
        .any(|(case, conclusion)| match &**conclusion {
            Conclusion::Real => true,
            Conclusion::Keep(value, _) => Some(value) != case.preset().as_ref(),
            _ => false,
        });
    let is_unanswered =
        |conclusion: &Conclusion| matches!(conclusion, Conclusion::Unverified(None, _));
    let broken = is_refuted
        || members
            .iter()
            .any(|(_, conclusion)| is_unanswered(conclusion));
    let evidence = members
        .iter()
        .filter_map(|(_, conclusion)| match &**conclusion {
            Conclusion::Keep(_, finding) => Some(finding.evidence),
            _ => None,
        });
    let evidence = evidence.max().filter(|_| !broken);
    let unverified = |conclusion: &Conclusion| matches!(conclusion, Conclusion::Unverified(..));
    let is_unverified = members.iter().any(|(_, conclusion)| unverified(conclusion));
    for (_, conclusion) in members {
        **conclusion = match (Conclusion::clone(conclusion), evidence) {
            (
                Conclusion::DependsOnGroup(value) | Conclusion::Unverified(Some(value), _),
                Some(evidence),
            ) => Conclusion::Keep(value, Finding::stated(evidence, reason)),
            (Conclusion::DependsOnGroup(_), None) if is_unverified => {
                Conclusion::Unverified(None, reason.to_owned())
            }
            (Conclusion::Keep(_, finding), None) if finding.evidence == Evidence::Assumed => {
                Conclusion::Unverified(None, finding.reason)
            }
            // Another member got no answer, which says nothing against this one.
            (Conclusion::Keep(..), None) if !is_refuted => {
                Conclusion::Unverified(None, reason.to_owned())
            }
            (Conclusion::Keep(..) | Conclusion::DependsOnGroup(_), None) => Conclusion::Real,
            (unchanged, _) => unchanged,
        };
    }
}

/// Leaves a whole group unverified. `--no-assume` has refused the evidence for one of its attributes,
/// and the evidence for the others must not take its place.
pub fn leave_group_unverified(members: &mut [(&Case, &mut Conclusion)], reason: &str) {
    for (_, conclusion) in members {
        if matches!(
            conclusion,
            Conclusion::Keep(..) | Conclusion::DependsOnGroup(_)
        ) {
            **conclusion = Conclusion::Unverified(None, reason.to_owned());
        }
    }
}
