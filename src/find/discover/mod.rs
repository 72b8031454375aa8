//! Lists the objects that one provider configuration can see, each with a way to import it.

mod imports;
mod naming;
mod tags;
#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::time::Duration;

use futures::future::join_all;

use super::inventory::{Inventory, can_list};
use super::object::LiveObject;
use super::{Calls, Cause, Gap};
use crate::address::Mode;
use crate::adopt::{Adopter, Identity};
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::provider::{Connection, ImportKey, ProviderSchema};
use crate::rules::{Rules, matches};
use crate::value::{Fields, Name};

pub use imports::{Discovered, import_block, import_blocks, matched_import_blocks};
pub use naming::Names;
pub use tags::Tag;

const PROGRESS_INTERVAL: Duration = Duration::from_secs(10);

pub struct Search<'a> {
    /// Types, in which `*` stands for any text. With none, all are meant.
    pub patterns: &'a [String],
    /// If there are any, only the objects that have them all are meant, and their parts.
    pub tags: &'a [Tag],
    pub calls: Rc<Calls>,
    /// The providers that have been searched, which several roots may share.
    pub searched: &'a RefCell<Vec<Connection>>,
    /// Hears every few seconds which types are not done yet, and of how many.
    pub progress: &'a dyn Fn(&BTreeSet<Name>, usize),
}

impl Search<'_> {
    /// The provider's types that are meant: those that can be listed, and those that cannot.
    pub fn types(
        &self,
        rules: &Rules,
        schema: &ProviderSchema,
    ) -> (BTreeSet<Name>, BTreeSet<Name>) {
        let is_meant = |name: &Name| self.patterns.iter().any(|pattern| matches(pattern, name));
        let all = schema.types(Mode::Managed).cloned();
        all.filter(|name| self.patterns.is_empty() || is_meant(name))
            .partition(|name| can_list(rules, schema, name))
    }

    /// Runs `job` on each type, and reports progress meanwhile.
    async fn each<T>(&self, types: &BTreeSet<Name>, job: impl AsyncFn(&Name) -> T) -> Vec<T> {
        let waiting = RefCell::new(types.clone());
        let mut all = std::pin::pin!(join_all(types.iter().map(async |name| {
            let result = job(name).await;
            waiting.borrow_mut().remove(name);
            result
        })));
        loop {
            match tokio::time::timeout(PROGRESS_INTERVAL, &mut all).await {
                Ok(results) => return results,
                Err(_) => (self.progress)(&waiting.borrow(), types.len()),
            }
        }
    }
}

pub struct Found {
    pub object: Rc<LiveObject>,
    pub identity: Identity,
    pub key: ImportKey,
}

#[derive(Default)]
pub struct Findings {
    /// In order of type.
    pub found: Vec<Found>,
    /// The types of which some or all objects are missing from `found`, and why.
    pub failures: BTreeMap<Name, Gap>,
    /// How many objects of each type a rule leaves out, by the rule's reason.
    pub skipped: BTreeMap<(Name, String), usize>,
}

/// A listed object, and what it is known by.
struct Sighting {
    object: Rc<LiveObject>,
    identity: Identity,
}

/// Lists `types`. `is_new` says whether an object is of interest at all. After an interrupt, the result
/// has what was listed until then.
pub async fn discover(
    adopter: &Adopter,
    connection: &Connection,
    (search, types): (&Search<'_>, &BTreeSet<Name>),
    is_new: &dyn Fn(&Identity) -> bool,
) -> Result<Findings> {
    let rules = adopter.rules();
    let inventory = Inventory::new(rules, search.calls.clone(), Fields::new());
    let list = async |name: &Name| match only_on_request(rules, search, name) {
        Some(errors) => Err(errors),
        None => Ok(inventory.list(connection, name).await),
    };
    let (mut gaps, mut sightings) = (BTreeMap::<Name, Option<Gap>>::new(), Vec::new());
    for (name, list) in types.iter().zip(search.each(types, list).await) {
        let gap = gaps.entry(name.clone()).or_default();
        match list {
            Err(errors) => Gap::add(gap, Cause::OnRequest, errors),
            Ok(list) => {
                gap.clone_from(&list.gap);
                for object in list.objects.iter().cloned() {
                    let identity = adopter.identity(name, &object.as_listed(), &[])?;
                    sightings.push(Sighting { object, identity });
                }
            }
        }
    }
    let mut findings = Findings::default();
    let mut new = BTreeMap::<Name, Vec<_>>::new();
    for Sighting { object, identity } in tags::narrow(rules, search.tags, sightings)? {
        let name = identity.type_name().clone();
        match &object.skipped {
            Some(skipped) => {
                *findings
                    .skipped
                    .entry((name, skipped.reason.clone()))
                    .or_default() += 1
            }
            None if is_new(&identity) => new.entry(name).or_default().push(object),
            None => {}
        }
    }
    let identify = async |name: &Name| {
        join_all(
            new[name]
                .iter()
                .map(|it| identify(adopter, connection, search, (name, it))),
        )
        .await
    };
    let identified = search.each(&new.keys().cloned().collect(), identify).await;
    for (name, results) in new.keys().zip(identified) {
        for result in results {
            match result {
                // A list call may report too little of an object to recognise it by.
                Ok(found) => findings
                    .found
                    .extend(Some(found).filter(|it| is_new(&it.identity))),
                Err(errors) => {
                    Gap::add(gaps.entry(name.clone()).or_default(), Cause::Failed, errors)
                }
            }
        }
    }
    let failures = gaps
        .into_iter()
        .filter_map(|(name, gap)| Some((name, gap?)));
    findings.failures.extend(failures);
    Ok(findings)
}

fn only_on_request(rules: &Rules, search: &Search, name: &Name) -> Option<Diagnostics> {
    let rules = rules.for_type(name).ok()?;
    let (listing, clause) = rules.listing()?;
    (listing.on_request && !search.patterns.iter().any(|it| **it == **name)).then(|| {
        let error = Diagnostic::error(format!("It is listed only with --type {name}"));
        error.detail(&clause.reason).into()
    })
}

async fn identify(
    adopter: &Adopter,
    connection: &Connection,
    search: &Search<'_>,
    (name, object): (&Name, &Rc<LiveObject>),
) -> Result<Found> {
    let ops = connection.resource(Mode::Managed, name)?;
    let (key, read) = match object.import(adopter.rules(), &ops, &search.calls).await {
        Ok(imported) => imported,
        Err(errors) if errors.iter().any(Diagnostic::is_interrupt) => {
            (object.known_key(), object.as_listed())
        }
        Err(errors) => {
            let error = Diagnostic::error(format!("{:?} cannot be imported", object.listed.name));
            return Err(error.detail(errors).into());
        }
    };
    Ok(Found {
        object: object.clone(),
        identity: adopter.identity(name, &read, &[])?,
        key,
    })
}
