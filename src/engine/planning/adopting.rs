//! Takes one instance through adoption, and puts the result where a stored object would be.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use super::imports::{PendingImport, PendingImports};
use super::lifecycle::replacement_cause;
use super::managed::{FirstPlan, Subject};
use super::prior::PriorState;
use super::{Extent, Lookup, Request};
use crate::address::Instance;
use crate::adopt::{Adoption, Candidate, Unverified};
use crate::diagnostic::{Diagnostic, Result};
use crate::diff::Verdict;
use crate::engine::run::Run;
use crate::engine::run::imports::fetch_import;
use crate::find::derive_key;
use crate::plan::{Origin, Work, is_secret_copy};
use crate::provider::{ImportKey, Object, SavedMarks};
use crate::state::{Evidence, Note};
use crate::value::Path;

/// The adoptions of one plan. Each is made once, and later passes only plan its result again.
#[derive(Default)]
pub struct Adoptions {
    done: RefCell<HashMap<Instance, Adopted>>,
    /// Stored objects whose notes another tool may have erased, and that are yet to be examined.
    to_examine: RefCell<HashSet<Instance>>,
}

#[derive(Clone)]
struct Adopted {
    origin: Origin,
    notes: Vec<Note>,
    unverified: Unverified,
}

impl Adoptions {
    pub fn examining(stored: HashSet<Instance>) -> Self {
        Self {
            to_examine: RefCell::new(stored),
            ..Self::default()
        }
    }
}

pub struct Importer<'a> {
    pub run: &'a Run<'a>,
    pub request: &'a Request,
    pub prior: &'a PriorState,
    pub imports: &'a PendingImports,
    pub adoptions: &'a Adoptions,
}

impl Importer<'_> {
    /// `None` if there is nothing to adopt, so that the instance is planned as usual.
    pub async fn adopt(
        &self,
        subject: &Subject<'_>,
        stored: Option<&Object>,
    ) -> Result<Option<FirstPlan>> {
        let address = &subject.instance.address;
        let earlier = self.adoptions.done.borrow().get(address).cloned();
        let first_plan = match (earlier, stored) {
            (Some(adopted), Some(object)) => {
                return plan_again(subject, object, adopted).await.map(Some);
            }
            (_, Some(stored)) => self.adopt_again(subject, stored).await?,
            (_, None) => self.import(subject).await?,
        };
        if let Some(first_plan) = &first_plan {
            self.record_adoption(subject, first_plan)?;
        }
        Ok(first_plan)
    }

    fn record_adoption(&self, subject: &Subject<'_>, first_plan: &FirstPlan) -> Result<()> {
        let (address, notes) = (&subject.instance.address, &first_plan.notes);
        self.prior.set_current(
            address,
            &subject.provider,
            &subject.ops,
            Some(&first_plan.prior),
        )?;
        self.prior.edit_entry(address, |entry| {
            let is_restated = |earlier: &Note| notes.iter().any(|note| note.path == earlier.path);
            entry.notes.retain(|earlier| {
                is_secret_copy(earlier)
                    || (earlier.evidence != Evidence::Unverified && !is_restated(earlier))
            });
            entry.notes.extend(notes.iter().cloned());
        });
        let adopted = Adopted {
            origin: first_plan.origin.clone(),
            notes: notes.clone(),
            unverified: first_plan.unverified.clone(),
        };
        self.adoptions
            .done
            .borrow_mut()
            .insert(address.clone(), adopted);
        self.imports.adopted(address);
        Ok(())
    }

    /// Adopts an object that is not in the state, if anything asks for that.
    async fn import(&self, subject: &Subject<'_>) -> Result<Option<FirstPlan>> {
        let (engine, address) = (self.run.engine, &subject.instance.address);
        if self.request.again.contains(address) {
            let error = Diagnostic::error(format!("{address} has no stored object to repair"));
            return Err(error.help("Import it without --again.").into());
        }
        let derived_key = || derive_key(engine.adopter.rules(), &subject.ops, &subject.config);
        match self.imports.get(address) {
            Some(import) if matches!(import.wanted.lookup, Lookup::Derive) => {
                let help = "Give the ID, or write a rule with an `id` in reconcile.hcl.";
                let key = derived_key()?
                    .ok_or_else(|| Diagnostic::error(underivable(subject)).help(help))?;
                let absent = Diagnostic::error(format!(
                    "The object that {address} describes does not exist"
                ))
                .help("Check its name, and the provider's account and region.");
                Ok(Some(self.look_up(subject, key).await?.ok_or(absent)?))
            }
            Some(PendingImport { wanted, fetched }) => {
                let bare = match fetched {
                    Some(bare) => bare,
                    None => fetch_import(self.run.engine, &wanted, &subject.ops).await?,
                };
                let origin = origin(&wanted.lookup, &bare);
                self.run_adopter(candidate(subject, bare, None), origin)
                    .await
                    .map(Some)
            }
            None if self.request.adopt_existing => {
                if let Some(key) = derived_key()? {
                    return self.look_up(subject, key).await;
                }
                let warning = Diagnostic::warning(underivable(subject))
                    .detail("It was not looked up, and is planned as new.")
                    .help("If it exists, add an `import` block with its ID.");
                engine.warnings.add(engine.blame(address, warning.into()));
                Ok(None)
            }
            None => Ok(None),
        }
    }

    /// Adopts the object under a derived key, provided that it is the one that the block describes.
    async fn look_up(&self, subject: &Subject<'_>, key: ImportKey) -> Result<Option<FirstPlan>> {
        let Subject {
            instance,
            ops,
            config,
            ..
        } = subject;
        let (engine, address) = (self.run.engine, &instance.address);
        let Some(bare) = engine
            .progress
            .track(Work::Import, address, None, ops.import(&key))
            .await?
        else {
            return Ok(None);
        };
        let origin = origin(&Lookup::Key(key), &bare);
        let first_plan = self
            .run_adopter(candidate(subject, bare, None), origin)
            .await?;
        let FirstPlan {
            prior,
            planned,
            unverified,
            notes,
            ..
        } = &first_plan;
        if planned.action != Verdict::Replace {
            return Ok(Some(first_plan));
        }
        // An unverified value does not show that it is another object.
        if notes
            .iter()
            .any(|note| note.evidence == Evidence::Unverified)
        {
            let if_true =
                engine
                    .adopter
                    .plan_if_true(ops, unverified, (prior, config), subject.ignore());
            if if_true.await?.1.action != Verdict::Replace {
                return Ok(Some(first_plan));
            }
        }
        let is_open = |path: &Path| {
            let attribute = path
                .steps()
                .first()
                .and_then(|step| planned.object.value.child(step));
            attribute.is_some_and(|value| !value.is_wholly_known())
        };
        let error = match (planned.replace_paths.iter().all(is_open), &self.request.extent) {
            // Nothing known speaks against it, and `import` only shows the replacement.
            (true, Extent::Imports) => return Ok(Some(first_plan)),
            (true, _) => Diagnostic::error(format!("The object found for {address} would have to be replaced"))
                .help("It refers to an object that is planned as new. If that exists, import it by its ID."),
            (false, _) => Diagnostic::error(format!("The object found for {address} is not the one described"))
                .help("If it is the right object all the same, import it by its ID."),
        };
        Err(error
            .detail(replacement_cause(&planned.replace_paths))
            .into())
    }

    /// Adopts a stored object again, if anything asks for that.
    async fn adopt_again(
        &self,
        subject: &Subject<'_>,
        stored: &Object,
    ) -> Result<Option<FirstPlan>> {
        let (adopter, address) = (&self.run.engine.adopter, &subject.instance.address);
        let asked =
            self.request.again.contains(address) || self.request.reconsider.contains(address);
        if !asked && !self.adoptions.to_examine.borrow().contains(address) {
            return Ok(None);
        }
        let bare = self.import_afresh(subject, stored).await;
        if !asked {
            // Only the notes are taken. A repair could assume a value that the user has just edited.
            let notes = adopter
                .unverified_notes(candidate(subject, bare.clone(), Some(stored)))
                .await?;
            let can_be_settled = !notes.is_empty() && adopter.assumes_for(address);
            self.prior
                .edit_entry(address, |entry| entry.notes.extend(notes));
            self.adoptions.to_examine.borrow_mut().remove(address);
            if !can_be_settled {
                return Ok(None);
            }
        }
        let recorded = without_unverified(self.prior.notes(address), stored, &bare);
        let candidate = candidate(subject, bare, Some(&recorded));
        self.run_adopter(candidate, Origin::AdoptedAgain)
            .await
            .map(Some)
    }

    /// What an import of a stored object gives, which tells its applied values from an importer's
    /// guesses. Where it cannot be had, the stored object stands in.
    async fn import_afresh(&self, subject: &Subject<'_>, stored: &Object) -> Object {
        if let Some(fetched) = self
            .imports
            .get(&subject.instance.address)
            .and_then(|it| it.fetched)
        {
            return fetched;
        }
        let adopter = &self.run.engine.adopter;
        let derived = || derive_key(adopter.rules(), &subject.ops, &stored.value).ok()?;
        let id = stored.value.get("id").filter(|id| id.as_str().is_some());
        let key = stored.identity.clone().map(ImportKey::Identity);
        let fresh = match key.or_else(derived).or(id.cloned().map(ImportKey::Id)) {
            Some(key) => subject.ops.import(&key).await.ok().flatten(),
            None => None,
        };
        fresh.unwrap_or_else(|| stored.clone())
    }

    async fn run_adopter(&self, candidate: Candidate<'_>, origin: Origin) -> Result<FirstPlan> {
        let Adoption {
            object,
            planned,
            notes,
            unverified,
        } = Box::pin(self.run.engine.adopter.adopt(candidate)).await?;
        Ok(FirstPlan {
            prior: object,
            planned,
            origin,
            notes,
            unverified,
        })
    }
}

fn candidate<'a>(
    subject: &'a Subject<'_>,
    bare: Object,
    recorded: Option<&'a Object>,
) -> Candidate<'a> {
    Candidate {
        ops: &subject.ops,
        address: &subject.instance.address,
        config: &subject.config,
        ignore: subject.ignore(),
        bare,
        recorded,
    }
}

/// Plans an object that an earlier pass adopted, with the arguments as this pass has them.
async fn plan_again(subject: &Subject<'_>, object: &Object, adopted: Adopted) -> Result<FirstPlan> {
    let mut planned = subject
        .ops
        .plan(Some(object), &subject.config, subject.ignore())
        .await?;
    // Adoption may have marked live values as secret. They stay so, or the mark would be a change.
    planned.object.value =
        SavedMarks::of(&[&object.value]).put_on_kept(&object.value, &planned.object.value);
    Ok(FirstPlan {
        prior: object.clone(),
        planned,
        origin: adopted.origin,
        notes: adopted.notes,
        unverified: adopted.unverified,
    })
}

/// Resets each unverified attribute that import reports as null, since its stored value was never
/// applied to the live object.
fn without_unverified(notes: Vec<Note>, stored: &Object, bare: &Object) -> Object {
    let unverified = notes
        .iter()
        .filter(|note| note.evidence == Evidence::Unverified);
    let value = unverified.fold(stored.value.clone(), |value, note| {
        let unread = bare.value.at(&note.path).filter(|part| part.is_null());
        let reset = unread.and_then(|null| value.replace_at(&note.path, null.clone()));
        reset.unwrap_or(value)
    });
    Object {
        value,
        ..stored.clone()
    }
}

fn underivable(subject: &Subject) -> String {
    let type_name = &subject.instance.address.resource.type_name;
    format!("The ID of this {type_name} cannot be derived from its block")
}

fn origin(lookup: &Lookup, object: &Object) -> Origin {
    match (lookup, &object.identity) {
        (Lookup::Key(ImportKey::Id(id)), _) => Origin::ImportedById(id.clone()),
        (Lookup::Key(ImportKey::Identity(identity)), _) | (_, Some(identity)) => {
            Origin::ImportedByIdentity(identity.clone())
        }
        _ => Origin::ImportedById(object.value.get("id").cloned().unwrap_or("".into())),
    }
}
