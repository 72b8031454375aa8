//! Decides what the evidence shows about one gap. It does no I/O: where it needs an answer from the
//! provider, it returns the question, and is called again once the answer is there.

use super::case::Case;
use super::decoys::{Decoys, Shown};
use super::defaults::ProviderDefault;
use super::gap::Configured;
use super::inquiry::{Outcome, inquire};
use super::questions::{OrAsk, Question, Readings};
use super::reply::Reply;
use super::values::{alike, echoes};
use crate::rules::{Bindings, Clause, Kind};
use crate::state::{Evidence, Note};
use crate::value::{Value, is_blank, is_zero};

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

    /// The evidence that a clause gives.
    pub fn of(clause: &Clause, evidence: Evidence) -> Self {
        let mut finding = Self::stated(evidence, &clause.reason);
        if clause.kind.is_overwritten() {
            finding.reason += " Terraform and OpenTofu do not correct Read, so their plans differ.";
        }
        finding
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
const SPELLING: &str =
    "The provider keeps this value once the state has it, and drops a wrong one.";
const GUARD: &str = "The provider does not report it, and the condition under which a rule accepts \
                     it does not hold.";
pub const CHECK_FAILED: &str = "A call that was to check it failed.";
pub const NO_ANSWER: &str = "The provider could not be asked about it.";

/// Whether a value is unverified because a call failed. A note keeps its cause only as text, which is how the
/// state stores it, and the name of an attribute may stand before that text.
pub fn is_unanswered(note: &Note) -> bool {
    [CHECK_FAILED, NO_ANSWER]
        .iter()
        .any(|cause| note.reason.ends_with(cause))
}

pub struct Assessment<'a> {
    pub readings: Readings<'a>,
    pub bindings: &'a Bindings,
    /// Inferences that rest on no observation of the value will not be accepted.
    pub no_assume: bool,
}

impl Assessment<'_> {
    /// The conclusion, or else the next question to ask.
    ///
    /// The value that the provider plans is preset in the state and read back. That is the configured value, or the
    /// provider's default if the block leaves the attribute out.
    ///
    /// | Read returns | Conclusion |
    /// |---|---|
    /// | The preset | An echo, which proves nothing. Rules, decoys and inference decide. |
    /// | What it first reported | Read does look at the attribute, so the difference is real. |
    /// | A third value | That is the live value, if a decoy leads to it too. Otherwise unverified. |
    /// | An error | Unverified. |
    ///
    /// If the provider reported a value and nothing suggests that it made the value up, only decoys
    /// can set the difference aside.
    pub fn decide(&self) -> OrAsk<Conclusion> {
        let (case, gap) = (self.case(), &self.case().gap);
        let Some(preset) = case.preset() else {
            let unread = gap.configured == Configured::Unknown
                && is_blank(&gap.part.in_state)
                && case.implied_by.is_none();
            return Ok(if unread {
                Conclusion::Unverified(None, NOT_KNOWN.to_owned())
            } else {
                Conclusion::Real
            });
        };
        if case.is_spelling_test() {
            return self.test_spelling(preset);
        }
        let answer = match self.readings.reported(Question::Echo)? {
            Some(Reply::Given(answer)) => answer,
            // Read looks the object up by this value. An update to one that it reported is real.
            Some(Reply::Gone | Reply::Another)
                if !(case.only_adds(&preset)
                    || case.has(Kind::forces_preset)
                    || gap.forces_replacement) =>
            {
                return Ok(Conclusion::Real);
            }
            // A rule says that Read reports it whenever the object has it, and Read finds none that has.
            Some(Reply::Gone)
                if case.has(|kind| matches!(kind, Kind::Read(it) if it.always_refutes())) =>
            {
                return Ok(Conclusion::Real);
            }
            _ => return Ok(Conclusion::Unverified(None, NO_ANSWER.to_owned())),
        };
        // The legacy SDK hands a null back as a zero value.
        let cleared = gap.legacy && preset.is_null() && is_zero(&answer);
        if echoes(&preset, &answer) || (cleared && !is_zero(&gap.part.in_state)) {
            return self.weigh_echo(preset, &answer);
        }
        if alike(&answer, &gap.part.in_state) || case.implied_by.is_some() {
            return Ok(Conclusion::Real);
        }
        let shown = Decoys(self.readings).shown(&preset, &answer)?;
        // Otherwise Read only rewrote the preset, which tells no more than an echo.
        let rewritten = || Conclusion::Unverified(Some(preset.clone()), ECHO.to_owned());
        Ok(self.by_decoys(shown, answer).unwrap_or_else(rewritten))
    }

    fn case(&self) -> &Case<'_> {
        self.readings.case
    }

    /// A failed call leaves an update as the provider reported it, but no replacement rests on one.
    fn test_spelling(&self, preset: Value) -> OrAsk<Conclusion> {
        let gap = &self.case().gap;
        let (shown, answer) = match self.readings.reported(Question::Echo)? {
            Some(Reply::Given(answer)) if !alike(&answer, &gap.part.in_state) => {
                (Decoys(self.readings).shown(&preset, &answer)?, answer)
            }
            Some(Reply::Failed(_)) => (Shown::Failed, preset),
            _ => return Ok(Conclusion::Real),
        };
        Ok(match shown {
            Shown::Failed if gap.forces_replacement => {
                Conclusion::Unverified(None, NO_ANSWER.to_owned())
            }
            Shown::Failed => Conclusion::Real,
            shown => self.by_decoys(shown, answer).unwrap_or(Conclusion::Real),
        })
    }

    /// `None` if the decoys show only that Read does not look.
    fn by_decoys(&self, shown: Shown, value: Value) -> Option<Conclusion> {
        let read = Finding::inferred(Evidence::Read, ASKED);
        Some(match shown {
            Shown::LiveValue => Conclusion::Keep(value, read),
            Shown::Fields(confirmed) => Conclusion::Keep(confirmed, read),
            Shown::Spelling if self.case().only_adds(&value) => Conclusion::Keep(value, read),
            Shown::Spelling => {
                Conclusion::Keep(value, Finding::inferred(Evidence::Equivalent, SPELLING))
            }
            Shown::Failed => {
                let reason = self.case().rules.forbids_probing().unwrap_or(CHECK_FAILED);
                Conclusion::Unverified(Some(value), reason.to_owned())
            }
            Shown::NotRead => return None,
        })
    }

    /// The first clause that settles the gap wins. An `unverified` clause or a failed call stops
    /// later ones from taking the value on trust, but a witness can still confirm or refute it.
    fn weigh_echo(&self, preset: Value, echoed: &Value) -> OrAsk<Conclusion> {
        let (case, gap) = (self.case(), &self.case().gap);
        if gap.is_null_versus_empty() {
            let finding = Finding::inferred(Evidence::Equivalent, EMPTY);
            return Ok(Conclusion::Keep(preset, finding));
        }
        if let Some(clause) = case
            .implied_by
            .filter(|_| alike(&preset, &gap.part.in_state))
        {
            return Ok(Conclusion::Keep(
                preset,
                Finding::of(clause, Evidence::Read),
            ));
        }
        let mut forbidden = None;
        for (index, matched) in case.clauses.iter().enumerate() {
            let evidence = match &matched.clause.kind {
                Kind::Unverified => {
                    forbidden.get_or_insert(&*matched.clause.reason);
                    continue;
                }
                Kind::Equivalent { .. } => Evidence::Equivalent,
                Kind::Read(inquiry) => {
                    match inquire(self.readings, self.bindings, index, inquiry, echoed)? {
                        Outcome::Confirmed => Evidence::Read,
                        Outcome::Refuted => return Ok(Conclusion::Real),
                        Outcome::Open => continue,
                        Outcome::Failed => {
                            forbidden = Some(CHECK_FAILED);
                            continue;
                        }
                    }
                }
                _ if forbidden.is_some() || case.implied_by.is_some() => continue,
                // The block leaves it out, so only the provider's default is stored. Under an `assumed` clause the
                // live object may have another value, and `unchecked` adds a note that says so.
                Kind::Directive | Kind::Assumed { .. } if self.is_default() => Evidence::Default,
                Kind::Directive => Evidence::Directive,
                Kind::Assumed { guessed } if *guessed || case.only_adds(&preset) => {
                    Evidence::Assumed
                }
                _ => continue,
            };
            let finding = Finding::of(matched.clause, evidence);
            return Ok(Conclusion::Keep(preset, finding));
        }
        let forbidden = forbidden.or(case.rules.forbids_probing());
        self.without_rule(
            preset,
            echoed,
            forbidden.or(case.has_failed_guard.then_some(GUARD)),
        )
    }

    /// An echo that no clause settles. Decoys are tried unless inference is enough without them.
    /// `forbidden` is the reason why nothing may be inferred.
    fn without_rule(
        &self,
        preset: Value,
        echoed: &Value,
        forbidden: Option<&str>,
    ) -> OrAsk<Conclusion> {
        let case = self.case();
        if !case.only_adds(&preset) && case.has(|kind| matches!(kind, Kind::Together)) {
            return Ok(Conclusion::DependsOnGroup(preset));
        }
        if case.implied_by.is_some() && forbidden != Some(CHECK_FAILED) {
            return Ok(Conclusion::Real);
        }
        let finding = self.infer().filter(|_| forbidden.is_none());
        let enough = finding.as_ref().is_some_and(|finding| {
            finding.evidence == Evidence::Default
                || (finding.evidence == Evidence::Directive && !self.no_assume)
        });
        if !enough
            && let Some(conclusion) = self.by_decoys(
                Decoys(self.readings).shown(&preset, echoed)?,
                preset.clone(),
            )
        {
            return Ok(conclusion);
        }
        let reason = if case.may_be_guess() { GUESS } else { ECHO };
        Ok(match finding {
            Some(finding) => Conclusion::Keep(preset, finding),
            None => Conclusion::Unverified(Some(preset), forbidden.unwrap_or(reason).to_owned()),
        })
    }

    /// The configuration is silent and the import reports nothing, so the plan has the provider's
    /// default. This misleads if the live object has another value that Read never reports.
    fn is_default(&self) -> bool {
        let gap = &self.case().gap;
        gap.configured == Configured::Omitted && is_blank(&gap.part.in_state)
    }

    /// Guesses from the schema why an echoed value was not reported. Each guess can be wrong, so
    /// the plan always lists the directives and assumed values that come from here:
    ///
    /// - An argument with a default that forces no replacement may be a real setting that Read skips.
    ///   On a type that a rule calls examined, only clauses name directives.
    /// - A required argument must have some value, but it need not be the configured one.
    /// - A secret may differ from the configured one, or the object may have none.
    fn infer(&self) -> Option<Finding> {
        let (case, gap) = (self.case(), &self.case().gap);
        let in_state = &gap.part.in_state;
        let absent = in_state.is_null() || (gap.legacy && in_state.as_str() == Some(""));
        let steers = matches!(case.default, ProviderDefault::Is(_))
            && !gap.forces_replacement
            && !case.rules.is_examined();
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
