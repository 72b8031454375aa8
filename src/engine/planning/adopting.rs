//! Takes one instance through adoption, and puts the result where a stored object would be.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use super::afresh::{import_afresh, only_unverified, without_unverified};
use super::imports::{PendingImport, PendingImports};
use super::managed::{StartingPoint, Subject};
use super::prior::PriorState;
use super::{Extent, Lookup, Request};
use crate::address::Instance;
use crate::adopt::{Adoption, ImportedObject, Unverified};
use crate::diagnostic::{Diagnostic, Result};
use crate::diff::Verdict;
use crate::engine::run::Run;
use crate::engine::run::imports::{does_not_exist, fetch_import};
use crate::find::{Fetched, derive_key, fetch_by_key};
use crate::plan::{Origin, Work, is_secret_copy, replacement_cause};
use crate::provider::{ImportKey, Object, SavedMarks};
use crate::state::{Evidence, Note};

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
    ) -> Result<Option<StartingPoint>> {
        let address = &subject.instance.address;
        let earlier = self.adoptions.done.borrow().get(address).cloned();
        let start = match (earlier, stored) {
            (Some(adopted), Some(object)) => {
                return plan_again(subject, object, adopted).await.map(Some);
            }
            (_, Some(stored)) => self.adopt_again(subject, stored).await?,
            (_, None) => self.import(subject).await?,
        };
        if let Some(start) = &start {
            self.record_adoption(subject, start)?;
        }
        Ok(start)
    }

    fn record_adoption(&self, subject: &Subject<'_>, start: &StartingPoint) -> Result<()> {
        let (address, notes) = (&subject.instance.address, &start.notes);
        self.prior
            .set_current(address, &subject.provider, &subject.ops, Some(&start.prior))?;
        self.prior.edit_entry(address, |entry| {
            // Paths stop at a set, so an unchecked argument may share one with an assumed argument.
            let restates = |note: &Note, earlier: &Note| {
                note.path == earlier.path
                    && (note.evidence != Evidence::Unchecked
                        || earlier.evidence == Evidence::Unchecked)
            };
            let is_restated = |earlier: &Note| notes.iter().any(|note| restates(note, earlier));
            entry.notes.retain(|earlier| {
                is_secret_copy(earlier)
                    || (earlier.evidence != Evidence::Unverified && !is_restated(earlier))
            });
            entry.notes.extend(notes.iter().cloned());
        });
        let adopted = Adopted {
            origin: start.origin.clone(),
            notes: notes.clone(),
            unverified: start.unverified.clone(),
        };
        self.adoptions
            .done
            .borrow_mut()
            .insert(address.clone(), adopted);
        self.imports.adopted(address);
        Ok(())
    }

    /// Adopts an object that is not in the state, if anything asks for that.
    async fn import(&self, subject: &Subject<'_>) -> Result<Option<StartingPoint>> {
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
                let fetched = match fetched {
                    Some(fetched) => fetched,
                    None => fetch_import(self.run.engine, &wanted, &subject.ops).await?,
                };
                let start = self.adopt_fetched(subject, &wanted.lookup, fetched).await?;
                Ok(Some(start.ok_or_else(|| does_not_exist(address))?))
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

    /// `None` if the type has no importer and the provider does not find the block's object.
    async fn adopt_fetched(
        &self,
        subject: &Subject<'_>,
        lookup: &Lookup,
        fetched: Fetched,
    ) -> Result<Option<StartingPoint>> {
        let adopter = &self.run.engine.adopter;
        let adoption = match fetched {
            Fetched::Object(bare) => {
                Some(Box::pin(adopter.adopt(imported_object(subject, bare, None))).await?)
            }
            Fetched::NoImporter(key) => {
                Box::pin(adopter.adopt_from_block(subject.declaration(), &key)).await?
            }
        };
        let Some(adoption) = adoption else {
            return Ok(None);
        };
        self.warn_if_terraform_would_replace(subject, &adoption)
            .await?;
        Ok(Some(starting_point(
            origin(lookup, &adoption.object),
            adoption,
        )))
    }

    async fn warn_if_terraform_would_replace(
        &self,
        subject: &Subject<'_>,
        adoption: &Adoption,
    ) -> Result<()> {
        let (engine, declared) = (self.run.engine, subject.declaration());
        if let Some(warning) = Box::pin(
            engine
                .adopter
                .warn_if_terraform_would_replace(declared, adoption),
        )
        .await?
        {
            let warning = engine.blame(declared.address, warning.into());
            engine.warnings.add(warning);
        }
        Ok(())
    }

    /// Adopts the object under a derived key, provided that it is the one that the block describes.
    async fn look_up(
        &self,
        subject: &Subject<'_>,
        key: ImportKey,
    ) -> Result<Option<StartingPoint>> {
        let Subject {
            instance,
            ops,
            config,
            ..
        } = subject;
        let (engine, address) = (self.run.engine, &instance.address);
        let fetch = fetch_by_key(engine.adopter.rules(), ops, &key);
        let Some(fetched) = engine
            .progress
            .track(Work::Import, address, None, fetch)
            .await?
        else {
            return Ok(None);
        };
        let Some(start) = self
            .adopt_fetched(subject, &Lookup::Key(key), fetched)
            .await?
        else {
            return Ok(None);
        };
        let StartingPoint {
            prior,
            planned,
            unverified,
            notes,
            ..
        } = &start;
        if planned.verdict != Verdict::Replace {
            return Ok(Some(start));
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
            if if_true.await?.1.verdict != Verdict::Replace {
                return Ok(Some(start));
            }
        }
        let error = match (planned.is_replaced_only_by_unknowns(), &self.request.extent) {
            // Nothing known speaks against it, and `import` only shows the replacement.
            (true, Extent::Imports) => return Ok(Some(start)),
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
    ) -> Result<Option<StartingPoint>> {
        let (adopter, address) = (&self.run.engine.adopter, &subject.instance.address);
        let is_again = self.request.again.contains(address);
        let asked = is_again || self.request.reconsider.contains(address);
        if !asked && !self.adoptions.to_examine.borrow().contains(address) {
            return Ok(None);
        }
        let wanted = self.imports.get(address);
        let fresh = match Box::pin(import_afresh(self.run.engine, subject, wanted, stored)).await {
            Err(errors) if is_again => return Err(errors),
            fresh => fresh,
        };
        let bare = match &fresh {
            Ok(Some(fresh)) => fresh.clone(),
            _ => stored.clone(),
        };
        if !asked {
            // Only the notes are taken. A repair could assume a value that the user has just edited.
            let notes = adopter
                .unverified_notes(imported_object(subject, bare.clone(), Some(stored)))
                .await?;
            let can_be_settled = !notes.is_empty() && adopter.assumes_for(address);
            self.prior
                .edit_entry(address, |entry| entry.notes.extend(notes));
            self.adoptions.to_examine.borrow_mut().remove(address);
            if !can_be_settled {
                return Ok(None);
            }
        }
        let notes = self.prior.notes(address);
        let mut recorded = without_unverified(&notes, stored, &bare);
        let bare = match fresh {
            Ok(Some(_)) if is_again => {
                let recheck =
                    adopter.recheck(&subject.ops, &subject.config, &recorded, &notes, &bare);
                recorded = Box::pin(recheck).await?;
                bare
            }
            Ok(_) => bare,
            Err(_) => only_unverified(&notes, stored),
        };
        let adoption =
            Box::pin(adopter.adopt(imported_object(subject, bare, Some(&recorded)))).await?;
        self.warn_if_terraform_would_replace(subject, &adoption)
            .await?;
        Ok(Some(starting_point(Origin::AdoptedAgain, adoption)))
    }
}

fn starting_point(origin: Origin, adoption: Adoption) -> StartingPoint {
    StartingPoint {
        prior: adoption.object,
        planned: adoption.planned,
        origin,
        notes: adoption.notes,
        unverified: adoption.unverified,
    }
}

fn imported_object<'a>(
    subject: &'a Subject<'_>,
    bare: Object,
    recorded: Option<&'a Object>,
) -> ImportedObject<'a> {
    ImportedObject {
        declared: subject.declaration(),
        bare,
        recorded,
    }
}

/// Plans an object that an earlier pass adopted, with the arguments as this pass has them.
async fn plan_again(
    subject: &Subject<'_>,
    object: &Object,
    adopted: Adopted,
) -> Result<StartingPoint> {
    let mut planned = subject
        .ops
        .plan(Some(object), &subject.config, subject.ignore())
        .await?;
    // Adoption may have marked live values as secret. They stay so, or the mark would be a change.
    planned.object.value =
        SavedMarks::of(&[&object.value]).put_on_kept(&object.value, &planned.object.value);
    Ok(StartingPoint {
        prior: object.clone(),
        planned,
        origin: adopted.origin,
        notes: adopted.notes,
        unverified: adopted.unverified,
    })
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
