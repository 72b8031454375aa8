//! Takes one instance through adoption, and puts the result where a stored object would be.

use super::lifecycle::replacement_cause;
use super::managed::{Proposal, Subject};
use super::{Extent, Lookup, Planner, Wanted};
use crate::address::Instance;
use crate::adopt::{Adoption, Candidate};
use crate::diagnostic::{Diagnostic, Result};
use crate::diff::Verdict;
use crate::plan::{Origin, Work, is_secret_copy};
use crate::provider::{ImportKey, Object};
use crate::state::{Evidence, Note};
use crate::value::Path;

impl Planner<'_> {
    /// `None` if there is nothing to adopt, so that the instance is planned as usual.
    pub(super) async fn adopt(
        &self,
        subject: &Subject<'_>,
        stored: Option<&Object>,
        wanted: Option<(Wanted, Option<Object>)>,
    ) -> Result<Option<Proposal>> {
        let address = &subject.member.address;
        let again = self.request.again.contains(address);
        let (origin, bare) = match (stored, wanted) {
            (Some(stored), wanted) if again || self.request.reconsider.contains(address) => {
                let fetched = wanted.and_then(|(_, fetched)| fetched);
                (
                    Origin::Repaired,
                    self.import_afresh(subject, stored, fetched).await,
                )
            }
            (None, _) if again => {
                let error = Diagnostic::error(format!("{address} has no stored object to repair"));
                return Err(error.help("Import it without --again.").into());
            }
            (None, Some((wanted, _))) if matches!(wanted.lookup, Lookup::Derive) => {
                return self.adopt_described(subject).await.map(Some);
            }
            (None, Some((wanted, fetched))) => {
                let bare = match fetched {
                    Some(bare) => bare,
                    None => self.run.fetch(&wanted, &subject.ops).await?,
                };
                (origin(&wanted.lookup, &bare), bare)
            }
            (None, None) if self.request.adopt_existing => {
                return self.adopt_if_existing(subject).await;
            }
            _ => return Ok(None),
        };
        self.normalise(subject, bare, stored, origin)
            .await
            .map(Some)
    }

    /// What an import of a stored object gives, which tells its applied values from an importer's
    /// guesses. Where it cannot be had, the stored object stands in.
    async fn import_afresh(
        &self,
        subject: &Subject<'_>,
        stored: &Object,
        fetched: Option<Object>,
    ) -> Object {
        if let Some(fetched) = fetched {
            return fetched;
        }
        let adopter = &self.run.engine.adopter;
        let derived = || adopter.derive_id(&subject.ops, &stored.value).ok()?;
        let id = stored.value.get("id").filter(|id| id.as_str().is_some());
        let key = stored.identity.clone().map(ImportKey::Identity);
        let fresh = match key.or_else(derived).or(id.cloned().map(ImportKey::Id)) {
            Some(key) => subject.ops.import(&key).await.ok().flatten(),
            None => None,
        };
        fresh.unwrap_or_else(|| stored.clone())
    }

    /// What an earlier adoption worked out for an unverified attribute that import leaves null was
    /// never applied, so it is worked out again.
    fn without_doubts(&self, address: &Instance, stored: &Object, bare: &Object) -> Object {
        let notes = self
            .entry(address)
            .into_iter()
            .flat_map(|entry| entry.notes);
        let doubts = notes.filter(|note| note.evidence == Evidence::Unverified);
        let value = doubts.fold(stored.value.clone(), |value, note| {
            let unread = bare.value.at(&note.path).filter(|part| part.is_null());
            let reset = unread.and_then(|null| value.replace_at(&note.path, null.clone()));
            reset.unwrap_or(value)
        });
        Object {
            value,
            ..stored.clone()
        }
    }

    pub(super) fn warn_of_unused_assumptions(&self) {
        for (address, path) in self.run.engine.adopter.unused_assumptions() {
            let warning = Diagnostic::warning(format!("--assume {address}.{path} had no effect"))
                .detail("No unverified value was found there.")
                .help("Check it against the plan. An object that is in state may need `import --again`.");
            self.run.engine.warn(warning);
        }
    }

    async fn adopt_described(&self, subject: &Subject<'_>) -> Result<Proposal> {
        let address = &subject.member.address;
        let Some(key) = self
            .run
            .engine
            .adopter
            .derive_id(&subject.ops, &subject.config)?
        else {
            let help = "Give the ID, or write a rule with an `id` in reconcile.hcl.";
            return Err(Diagnostic::error(underivable(subject)).help(help).into());
        };
        self.look_up(subject, key).await?.ok_or_else(|| {
            Diagnostic::error(format!(
                "The object that {address} describes does not exist"
            ))
            .help("Check its name, and the provider's account and region.")
            .into()
        })
    }

    async fn adopt_if_existing(&self, subject: &Subject<'_>) -> Result<Option<Proposal>> {
        let engine = self.run.engine;
        if let Some(key) = engine.adopter.derive_id(&subject.ops, &subject.config)? {
            return self.look_up(subject, key).await;
        }
        let warning = Diagnostic::warning(underivable(subject))
            .detail("It was not looked up, and is planned as new.")
            .help("If it exists, add an `import` block with its ID.");
        engine.warn(engine.blame(&subject.member.address, warning.into()));
        Ok(None)
    }

    /// Adopts the object under a derived key, provided that it is the one that the block describes.
    async fn look_up(&self, subject: &Subject<'_>, key: ImportKey) -> Result<Option<Proposal>> {
        let address = &subject.member.address;
        let import = self
            .run
            .engine
            .track(Work::Import, address, None, subject.ops.import(&key));
        let Some(bare) = import.await? else {
            return Ok(None);
        };
        let origin = origin(&Lookup::Key(key), &bare);
        let proposal = self.normalise(subject, bare, None, origin).await?;
        if proposal.planned.action != Verdict::Replace || proposal.blocked {
            return Ok(Some(proposal));
        }
        let (planned, paths) = (
            &proposal.planned.object.value,
            &proposal.planned.replace_paths,
        );
        let is_open = |path: &Path| {
            let attribute = path.steps().first().and_then(|step| planned.child(step));
            attribute.is_some_and(|value| !value.is_wholly_known())
        };
        let error = match (paths.iter().all(is_open), &self.request.extent) {
            // Nothing known speaks against it, and `import` only shows the replacement.
            (true, Extent::Imports) => return Ok(Some(proposal)),
            (true, _) => Diagnostic::error(format!("The object found for {address} would have to be replaced"))
                .help("It refers to an object that is planned as new. If that exists, import it by its ID."),
            (false, _) => Diagnostic::error(format!("The object found for {address} is not the one described"))
                .help("If it is the right object all the same, import it by its ID."),
        };
        Err(error.detail(replacement_cause(paths)).into())
    }

    async fn normalise(
        &self,
        subject: &Subject<'_>,
        bare: Object,
        recorded: Option<&Object>,
        origin: Origin,
    ) -> Result<Proposal> {
        let Subject {
            member,
            provider,
            ops,
            config,
        } = subject;
        let address = &member.address;
        let ignore = &member.block.lifecycle.ignore_changes;
        let recorded = recorded.map(|stored| self.without_doubts(address, stored, &bare));
        let candidate = Candidate {
            ops,
            address,
            config,
            ignore,
            bare,
            recorded: recorded.as_ref(),
        };
        let Adoption {
            object,
            planned,
            notes,
            blocked,
        } = Box::pin(self.run.engine.adopter.adopt(candidate)).await?;
        self.keep(address, provider, ops, Some(&object))?;
        self.edit_entry(address, |entry| {
            let is_restated = |earlier: &Note| notes.iter().any(|note| note.path == earlier.path);
            entry.notes.retain(|earlier| {
                is_secret_copy(earlier)
                    || (earlier.evidence != Evidence::Unverified && !is_restated(earlier))
            });
            entry.notes.extend(notes.iter().cloned());
        });
        Ok(Proposal {
            prior: Some(object),
            planned,
            origin,
            notes,
            blocked,
        })
    }
}

fn underivable(subject: &Subject) -> String {
    let type_name = &subject.member.address.resource.type_name;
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
