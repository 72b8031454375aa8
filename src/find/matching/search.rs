//! Looks for the object of one instance.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use super::catalog::{Candidates, Catalog, Coverage};
use super::findings::{Clue, Fitting, Search};
use super::fit::{Fit, judge};
use super::names::{Environments, StatedName, stated};
use super::pool::{Candidate, ObjectKey, Pool};
use super::{Knowledge, Parent};
use crate::address::{Instance, ProviderConfigAddr};
use crate::adopt::{Adopter, Declaration};
use crate::diagnostic::{Diagnostics, Result};
use crate::find::memo::Memo;
use crate::find::{Calls, Holder, Holders};
use crate::provider::Operations;
use crate::schema::IgnoreChanges;
use crate::value::{Type, Value};

/// How many candidates the provider is asked about for one instance. With more the instance is
/// ambiguous, which keeps the number of calls linear in the number of instances.
pub const MAX_COMPARED: usize = 20;

/// An instance that is not in the state.
pub struct Sought<'a> {
    pub declared: Declaration<'a>,
    pub provider: &'a ProviderConfigAddr,
    pub parents: Vec<Parent>,
}

/// The provider's answers for one instance, which hold while its arguments stay the same.
struct Answers {
    config: Value,
    created: Value,
    /// `created`, without the unknown values that the provider would compute.
    described: Value,
    candidates: Result<Candidates>,
    fits: Memo<ObjectKey, Result<(Fit, Value)>>,
}

pub struct Matcher<'a> {
    adopter: &'a Adopter,
    calls: Rc<Calls>,
    catalog: Catalog<'a>,
    pub holders: RefCell<Holders>,
    answers: RefCell<HashMap<Instance, Rc<Answers>>>,
}

impl<'a> Matcher<'a> {
    pub fn new(adopter: &'a Adopter, calls: Calls, holders: Holders) -> Self {
        let calls = Rc::new(calls);
        Self {
            adopter,
            catalog: Catalog::new(adopter, calls.clone()),
            calls,
            holders: RefCell::new(holders),
            answers: RefCell::default(),
        }
    }

    /// Fails only if the block is invalid. A look-up that fails is part of the result.
    pub async fn search(&self, sought: &Sought<'_>, knowledge: &Knowledge) -> Result<Search> {
        let rules = self
            .adopter
            .rules()
            .for_type(sought.declared.ops.type_name())?;
        let answers = self.answers(sought).await?;
        let mut search = Search {
            clue: Clue::Nothing,
            created: answers.created.clone(),
            pool: None,
            is_partial: matches!(
                answers.candidates,
                Ok(Candidates::Among(_, Coverage::Partial))
            ),
            fitting: Vec::new(),
            is_crowded: false,
            turned_down: Vec::new(),
            replaced_namesakes: Vec::new(),
            own_holders: Vec::new(),
            has_unknowns: !sought.declared.config.is_wholly_known(),
            is_state_only: rules.is_state_only(),
            errors: Diagnostics::default(),
        };
        let names = stated(&rules, &answers.described);
        let (pool, clue) = match (&answers.candidates, sought.parents.first()) {
            (Err(errors), _) => {
                return Ok(Search {
                    errors: errors.clone(),
                    ..search
                });
            }
            (Ok(Candidates::Unavailable), _) => return Ok(search),
            (Ok(Candidates::ById(pool)), _) => (pool, Clue::Id),
            (Ok(Candidates::Among(pool, _)), _) if !names.is_empty() => {
                let reasons: Vec<&str> = names.iter().map(|it| &*it.clause.reason).collect();
                (pool, Clue::Names(reasons.join(" ")))
            }
            (Ok(Candidates::Among(pool, _)), Some(parent)) => {
                (pool, Clue::Parent(parent.address.clone()))
            }
            (Ok(Candidates::Among(pool, _)), None) => (pool, Clue::Nothing),
        };
        let mut candidates = match &clue {
            Clue::Names(_) => pool.named(&names),
            Clue::Parent(_) => pool.children_of(&sought.parents),
            Clue::Id | Clue::Nothing => pool.candidates.iter().collect(),
        };
        candidates.retain(|it| knowledge.allows(sought.declared.address, &clue, it));
        (search.pool, search.clue) = (Some(pool.clone()), clue);
        if candidates.is_empty() {
            turn_down_near_namesakes(sought, pool, &names, &mut search);
        }
        let environments = Environments::of(&rules, &answers.described);
        let shortlist = self.shortlist(sought, &environments, candidates, &mut search);
        search.is_crowded = shortlist.len() > MAX_COMPARED && shortlist[0].other_parent.is_none();
        if search.is_crowded {
            search.fitting = shortlist;
            return Ok(search);
        }
        for fitting in shortlist {
            self.compare(sought, (&answers, &environments), fitting, &mut search)
                .await;
        }
        Ok(search)
    }

    async fn answers(&self, sought: &Sought<'_>) -> Result<Rc<Answers>> {
        let Declaration {
            ops,
            address,
            config,
            ..
        } = sought.declared;
        let earlier = self.answers.borrow().get(address).cloned();
        if let Some(earlier) = earlier.filter(|it| it.config == *config) {
            return Ok(earlier);
        }
        ops.validate(config).await?;
        let created = plan_to_create(ops, config).await;
        // One unknown tag would make all tags unknown, the provider's default ones included.
        let described = match without_unknown_entries(config) {
            known if known == *config => created.clone(),
            known => plan_to_create(ops, &known).await,
        };
        let described = described.map_children(|step, part| match config.child(step) {
            Some(given) if !part.is_known() => given.clone(),
            _ => part.clone(),
        });
        let answers = Rc::new(Answers {
            candidates: Box::pin(self.catalog.candidates(sought, &described)).await,
            config: config.clone(),
            created,
            described,
            fits: Memo::default(),
        });
        self.answers
            .borrow_mut()
            .insert(address.clone(), answers.clone());
        Ok(answers)
    }

    /// The candidates to ask the provider about, and one more than [`MAX_COMPARED`] at most. Those
    /// under another parent are on it only if no other is.
    fn shortlist(
        &self,
        sought: &Sought,
        environments: &Environments,
        candidates: Vec<&Rc<Candidate>>,
        search: &mut Search,
    ) -> Vec<Fitting> {
        let (holders, schema) = (self.holders.borrow(), &sought.declared.ops.schema().block);
        let (mut ours, mut elsewhere) = (Vec::new(), Vec::new());
        // A list call may report less than a read, so it rules environments out only among too many to read.
        let environments = Some(environments).filter(|_| candidates.len() > MAX_COMPARED);
        for candidate in candidates {
            let fitting = Fitting::of(sought, &search.clue, candidate, candidate.attributes());
            let is_elsewhere = fitting.other_parent.is_some();
            let is_unrelated = !search.clue.is_name() && fitting.has_other_single_parent();
            if is_unrelated || (is_elsewhere && elsewhere.len() >= MAX_COMPARED) {
                continue;
            }
            let holder = holders.holder(&candidate.identity, schema, sought.provider);
            if let Some(Holder::Own(address, _)) = holder {
                search.own_holders.push(address.clone());
                // A sibling that has its own object is no news.
                if !search.clue.is_name() {
                    continue;
                }
            }
            let objection = match holder {
                Some(holder) => Some(format!("It is the object of {holder}.")),
                None => environments
                    .and_then(|it| it.objection(candidate.attributes()))
                    .map(str::to_owned),
            };
            match objection {
                Some(objection) => search.turn_down(candidate, objection),
                None if is_elsewhere => elsewhere.push(fitting),
                None => ours.push(fitting),
            }
            if ours.len() > MAX_COMPARED {
                break;
            }
        }
        if ours.is_empty() { elsewhere } else { ours }
    }

    async fn compare(
        &self,
        sought: &Sought<'_>,
        (answers, environments): (&Answers, &Environments<'_>),
        mut fitting: Fitting,
        search: &mut Search,
    ) {
        let (declared, candidate) = (sought.declared, fitting.candidate.clone());
        let import = (candidate.object).import(self.adopter.rules(), declared.ops, &self.calls);
        let bare = import.await.map(|(_, bare)| bare);
        if let Some(objection) = bare.iter().find_map(|it| environments.objection(&it.value)) {
            return search.turn_down(&candidate, objection.to_owned());
        }
        let ask = async { self.calls.make(judge(self.adopter, declared, bare?)).await };
        match answers.fits.get(candidate.key.clone(), Box::pin(ask)).await {
            Ok((Fit::Replace(paths), _)) => {
                return search.turn_down_as_replaced(&candidate, &paths);
            }
            // The list call may have left out some of its references.
            Ok((fit, read)) => {
                fitting = Fitting::of(sought, &search.clue, &candidate, &read);
                fitting.fit = Some(fit);
            }
            Err(errors) => search.errors.extend(errors),
        }
        search.fitting.push(fitting);
    }
}

/// A provider may refuse to create what it can import, such as an object of a retired kind.
async fn plan_to_create(ops: &Operations, config: &Value) -> Value {
    match ops.plan(None, config, &IgnoreChanges::None).await {
        Ok(planned) => planned.object.value,
        Err(_) => ops.schema().block.with_unknown_computed(config),
    }
}

fn without_unknown_entries(config: &Value) -> Value {
    config.map_children(|_, part| match part.ty() {
        Type::Map(element) if !part.is_wholly_known() => {
            let entries = part.as_fields().cloned().into_iter().flatten();
            let known = entries.filter(|(_, entry)| entry.is_wholly_known());
            Value::map((*element).clone(), known).marked(part.marks())
        }
        _ => part.clone(),
    })
}

/// Names the objects under the block's parent that have only some of its names, such as a subnet that
/// has the address range and lacks the tag.
fn turn_down_near_namesakes(
    sought: &Sought,
    pool: &Pool,
    names: &[StatedName],
    search: &mut Search,
) {
    if names.len() < 2 || sought.parents.is_empty() || matches!(search.clue, Clue::Id) {
        return;
    }
    for name in names {
        for candidate in pool.named(std::slice::from_ref(name)) {
            if sought
                .parents
                .iter()
                .all(|it| it.is_parent_of(candidate.attributes()))
            {
                let reason = &name.clause.reason;
                search.turn_down(
                    candidate,
                    format!("{reason} It lacks another name that the block gives."),
                );
            }
        }
    }
}
