//! One round of the loop. It asks the provider what each case needs to know, many questions to a
//! call, until every case has a conclusion.

use super::Context;
use crate::adopt::case::Case;
use crate::adopt::decoys::field_decoy;
use crate::adopt::defaults;
use crate::adopt::evidence::{Assessment, Conclusion};
use crate::adopt::gap::Gap;
use crate::adopt::groups::{leave_group_unverified, settle_group};
use crate::adopt::probe::Presets;
use crate::adopt::questions::{Answers, Question, Readings};
use crate::adopt::reply::Reply;
use crate::provider::Object;
use crate::rules::{Inquiry, Kind};
use crate::value::Value;

/// What one round found out about a gap.
pub(super) struct Concluded {
    pub gap: Gap,
    pub conclusion: Conclusion,
    /// False if there is no value that `--assume` could store.
    pub assumable: bool,
}

pub(super) async fn examine(
    context: &Context<'_, '_>,
    base: &Object,
    mut cases: Vec<Case<'_>>,
) -> Vec<Concluded> {
    learn_about_type(context, &mut cases).await;
    let mut round = Round {
        context,
        base,
        cases: &cases,
        answers: vec![Answers::new(); cases.len()],
    };
    let decided = loop {
        let steps: Vec<_> = (0..cases.len()).map(|index| round.assess(index)).collect();
        let questions = steps.iter().enumerate();
        let questions = questions.filter_map(|(index, step)| Some((index, step.clone().err()?)));
        let questions: Vec<_> = questions.collect();
        if questions.is_empty() {
            break steps.into_iter().flatten().collect::<Vec<_>>();
        }
        round.ask(questions).await;
    };
    let assumptions = context.assumptions;
    let with_assumptions = |(Case { gap, .. }, conclusion): (&Case, _)| {
        assumptions.apply(
            context.imported.declared.address,
            &gap.part.path,
            &gap.names,
            conclusion,
        )
    };
    let mut conclusions: Vec<_> = cases
        .iter()
        .zip(decided.clone())
        .map(with_assumptions)
        .collect();
    let is_refused = |index: usize| {
        matches!(
            (&decided[index], &conclusions[index]),
            (Conclusion::Keep(..), Conclusion::Unverified(..))
        )
    };
    let refused = (0..cases.len()).filter(|index| is_refused(*index));
    let refused: Vec<&Case> = refused.map(|index| &cases[index]).collect();
    for group in context.rules.clauses() {
        if matches!(group.kind, Kind::Together) {
            let all = cases.iter().zip(&mut conclusions);
            let mut members: Vec<_> = all.filter(|(case, _)| case.is_named_by(group)).collect();
            if refused.iter().any(|case| case.is_named_by(group)) {
                leave_group_unverified(&mut members, &group.reason)
            } else {
                settle_group(&mut members, &group.reason)
            }
        }
    }
    let gaps = cases.into_iter().map(|case| case.gap);
    let concluded = gaps
        .zip(conclusions)
        .zip(decided)
        .map(|((gap, conclusion), alone)| Concluded {
            gap,
            conclusion,
            assumable: !matches!(alone, Conclusion::Unverified(None, _)),
        });
    concluded.collect()
}

async fn learn_about_type(context: &Context<'_, '_>, cases: &mut [Case<'_>]) {
    for case in cases.iter_mut().filter(|case| case.gap.sensitive) {
        case.in_data_source = context.prober.is_in_data_source(&case.gap);
    }
    let asking: Vec<_> = cases.iter_mut().filter(|c| c.needs_default()).collect();
    let gaps: Vec<_> = asking.iter().map(|case| &case.gap).collect();
    let defaults = defaults::learn(&context.prober, &context.bindings.config, &gaps).await;
    for (case, default) in asking.into_iter().zip(defaults) {
        case.default = default;
    }
}

struct Round<'a, 'r> {
    context: &'a Context<'a, 'r>,
    base: &'a Object,
    cases: &'a [Case<'a>],
    answers: Vec<Answers>,
}

impl Round<'_, '_> {
    fn assess(&self, index: usize) -> Result<Conclusion, Question> {
        let assessment = Assessment {
            readings: Readings {
                case: &self.cases[index],
                answers: &self.answers[index],
                state: &self.base.value,
            },
            bindings: &self.context.bindings,
            no_assume: self.context.assumptions.no_assume,
        };
        assessment.decide()
    }

    /// Answers every question, if only with a failure.
    async fn ask(&mut self, questions: Vec<(usize, Question)>) {
        let (mut shared, mut spellings) = (Vec::new(), Vec::new());
        for (index, question) in questions {
            let case = &self.cases[index];
            self.answers[index].insert(question.clone(), None);
            match question {
                Question::Witness(clause) => {
                    let answer = self.witness(case, clause).await;
                    self.answers[index].insert(question, answer);
                }
                Question::Echo if self.context.rules.forbids_probing().is_some() => {
                    let presets = self.presets(case, &question).unwrap_or_default();
                    let echo = self.context.prober.read_back(self.base, &presets).await;
                    self.answers[index].insert(question, Some(echo.map(|read| read.value)));
                }
                // A rule's presets may be at any attribute, so they share no read with others.
                Question::ClausePresets(_) => self.read(&[(index, question)]).await,
                // These contradict what the provider reported, and may lead Read to another object.
                _ if case.is_spelling_test() => spellings.push((index, question)),
                _ => shared.push((index, question)),
            }
        }
        self.read(&shared).await;
        self.read(&spellings).await;
    }

    async fn witness(&self, case: &Case<'_>, clause: usize) -> Option<Reply<Value>> {
        let witness = inquiry(case, clause)?.witness.as_ref()?;
        let bindings = case.clauses[clause].bind(&self.context.bindings);
        let answer = self.context.prober.witnesses.ask(witness, &bindings);
        Some(answer.await?.into())
    }

    async fn read(&mut self, questions: &[(usize, Question)]) {
        let units = questions.iter().filter_map(|(index, question)| {
            let mut presets = self.companions(*index);
            presets.extend(self.presets(&self.cases[*index], question)?);
            Some(((*index, question.clone()), presets))
        });
        let (asked, mut units): (Vec<_>, Vec<_>) = units.unzip();
        self.prefer_own_presets(&asked, &mut units);
        let replies = self.context.prober.read_each(self.base, &units).await;
        for ((index, question), reply) in asked.into_iter().zip(replies) {
            self.answers[index].insert(question, Some(reply));
        }
    }

    /// The presets of the other members of a case's groups, without which its own do not work.
    fn companions(&self, index: usize) -> Presets {
        let groups = self.cases[index].clauses.iter().map(|m| m.clause);
        let groups = groups.filter(|clause| matches!(clause.kind, Kind::Together));
        let members = groups.flat_map(|group| self.cases.iter().filter(|c| c.is_named_by(group)));
        let presets = members.filter_map(|case| self.presets(case, &Question::Echo));
        presets.flatten().collect()
    }

    /// Where two members of a group each get a decoy, neither's companion may undo the other's.
    fn prefer_own_presets(&self, asked: &[(usize, Question)], units: &mut [Presets]) {
        let decoys = asked
            .iter()
            .filter(|(_, q)| matches!(q, Question::Decoy | Question::NearDecoy));
        let decoys = decoys.filter_map(|(index, q)| self.presets(&self.cases[*index], q));
        let mut by_path = std::collections::BTreeMap::new();
        by_path.extend(decoys.flatten());
        for (path, value) in units.iter_mut().flatten() {
            if let Some(decoy) = by_path.get(path) {
                *value = decoy.clone();
            }
        }
    }

    fn presets(&self, case: &Case, question: &Question) -> Option<Presets> {
        let preset = case.preset()?;
        let value = match question {
            Question::Echo => preset,
            Question::Decoy => case.decoy(&preset)?,
            Question::NearDecoy => case.near_decoy(&preset)?,
            Question::FieldDecoy(name) => field_decoy(&preset, name)?,
            &Question::ClausePresets(clause) => {
                let matched = &case.clauses[clause];
                let bindings = matched.bind(&self.context.bindings);
                return inquiry(case, clause)?.presets(&matched.part.path, &bindings);
            }
            Question::Witness(_) => return None,
        };
        Some(vec![(case.gap.part.path.clone(), value)])
    }
}

fn inquiry<'a>(case: &Case<'a>, clause: usize) -> Option<&'a Inquiry> {
    match &case.clauses.get(clause)?.clause.kind {
        Kind::Read(inquiry) => Some(inquiry),
        _ => None,
    }
}
