//! Finds the candidates for a block: by a derived ID, by a `find` clause, or by listing its type.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use super::pool::{Candidate, Pool};
use super::{Sought, names, parents};
use crate::address::ProviderConfigAddr;
use crate::adopt::Adopter;
use crate::diagnostic::Result;
use crate::find::inventory::{Inventory, can_list};
use crate::find::memo::Memo;
use crate::find::object::LiveObject;
use crate::find::{Calls, Cause, Fetched, derive_key, fetch_by_key};
use crate::provider::ImportKey;
use crate::rules::{Bindings, Finding, Kind, TypeRules};
use crate::value::{Fields, Name, Type, Value};

#[derive(Clone)]
pub enum Candidates {
    /// The block gives its object's ID, so this has that object or none.
    ById(Rc<Pool>),
    Among(Rc<Pool>, Coverage),
    /// There is no way to look, with what is known of the block.
    Unavailable,
}

/// Whether the block's object is among the candidates if it exists.
#[derive(Clone, Copy, PartialEq)]
pub enum Coverage {
    Whole,
    Partial,
}

/// A provider configuration, and the arguments that point a list call elsewhere, such as a region.
type Place = (ProviderConfigAddr, Fields);

pub struct Catalog<'a> {
    adopter: &'a Adopter,
    calls: Rc<Calls>,
    inventories: RefCell<HashMap<Place, Rc<Inventory<'a>>>>,
    listed: Memo<(Place, Name), Result<Candidates>>,
    /// By the IDs that a `find` clause gave.
    found: Memo<(ProviderConfigAddr, Name, Vec<Value>), Result<Rc<Pool>>>,
}

impl<'a> Catalog<'a> {
    pub fn new(adopter: &'a Adopter, calls: Rc<Calls>) -> Self {
        Self {
            adopter,
            calls,
            inventories: RefCell::default(),
            listed: Memo::default(),
            found: Memo::default(),
        }
    }

    /// `described` is the object that the block would create, which has the provider's defaults.
    pub async fn candidates(&self, sought: &Sought<'_>, described: &Value) -> Result<Candidates> {
        let (ops, config) = (sought.declared.ops, sought.declared.config);
        let rules = self.adopter.rules().for_type(ops.type_name())?;
        let inventory = self.inventory((sought.provider.clone(), Fields::new()));
        let bindings = |config: &Value| Bindings {
            parent: parents::binding(&sought.parents),
            ..Bindings::of_marked(config)
        };
        for arguments in [config, described] {
            for id in rules.ids() {
                let id = inventory
                    .sources
                    .id(ops.connection(), (&rules, id), bindings(arguments));
                if let Some(id) = id.await? {
                    return self.by_key(sought, ImportKey::Id(id)).await;
                }
            }
            if let Some(key) = derive_key(self.adopter.rules(), ops, arguments)? {
                return self.by_key(sought, key).await;
            }
        }
        if awaits_parent(&rules, sought, described) {
            return Ok(Candidates::Unavailable);
        }
        match self.found(sought, &rules, &bindings(config)).await? {
            Some(candidates) => Ok(candidates),
            None => self.listed(sought, &rules).await,
        }
    }

    /// What the `find` clauses give together. `None` if none is meant for this block.
    async fn found(
        &self,
        sought: &Sought<'_>,
        rules: &TypeRules,
        bindings: &Bindings,
    ) -> Result<Option<Candidates>> {
        let Some(place) = place(rules, sought) else {
            return Ok(None);
        };
        let (ops, inventory) = (sought.declared.ops, self.inventory(place));
        let (mut ids, mut sources) = (BTreeSet::new(), Vec::new());
        for clause in rules.clauses() {
            if let Kind::Find(finding) = &clause.kind
                && clause.applies(bindings)
                && let Some(found) = (inventory.sources)
                    .ids(ops.connection(), finding.source(), bindings.clone())
                    .await?
            {
                match (finding, found.first()) {
                    (Finding::One(_), Some(id)) => {
                        return self
                            .by_key(sought, ImportKey::Id(id.clone()))
                            .await
                            .map(Some);
                    }
                    (Finding::One(_), None) => return Ok(Some(Candidates::ById(Rc::default()))),
                    (Finding::Several(source), _) => sources.push(source),
                }
                ids.extend(found);
            }
        }
        if sources.is_empty() {
            return Ok(None);
        }
        let ids = Vec::from_iter(ids);
        let key = (
            sought.provider.clone(),
            ops.type_name().clone(),
            ids.clone(),
        );
        let import = async {
            let objects = inventory.import_each(ops, &sources, ids).await.into_iter();
            let objects = objects.map(|object| object.map(Rc::new));
            self.pool(sought, objects.collect::<Result<_>>()?).await
        };
        let pool = self.found.get(key, Box::pin(import)).await?;
        Ok(Some(Candidates::Among(pool, Coverage::Whole)))
    }

    async fn by_key(&self, sought: &Sought<'_>, key: ImportKey) -> Result<Candidates> {
        let declared = sought.declared;
        let fetch = async {
            match fetch_by_key(self.adopter.rules(), declared.ops, &key).await? {
                Some(Fetched::Object(object)) => Ok(Some(object)),
                Some(Fetched::NoImporter(key)) => {
                    let adoption = self.adopter.adopt_from_block(declared, &key).await?;
                    Ok(adoption.map(|it| it.object))
                }
                None => Ok(None),
            }
        };
        let rules = self.adopter.rules().for_type(declared.ops.type_name())?;
        let object = match self.calls.make(fetch).await {
            Err(errors) if rules.says_absent(&errors) => None,
            object => object?,
        };
        let object = object.map(|object| Rc::new(LiveObject::from_import(key, object)));
        Ok(Candidates::ById(
            self.pool(sought, Vec::from_iter(object)).await?,
        ))
    }

    async fn listed(&self, sought: &Sought<'_>, rules: &TypeRules) -> Result<Candidates> {
        let ops = sought.declared.ops;
        let (connection, type_name) = (ops.connection(), ops.type_name());
        let is_on_request = rules.listing().is_some_and(|(it, _)| it.on_request);
        let Some(place) = place(rules, sought).filter(|_| !is_on_request) else {
            return Ok(Candidates::Unavailable);
        };
        let list = async {
            if !can_list(self.adopter.rules(), connection.schema(), type_name) {
                return Ok(Candidates::Unavailable);
            }
            let list = self.inventory(place.clone());
            let list = list.list(connection, type_name).await;
            let is_partial = match &list.gap {
                Some(gap) if gap.cause == Cause::Arguments => return Ok(Candidates::Unavailable),
                Some(gap) if gap.cause != Cause::Partial => return Err(gap.errors.clone()),
                gap => gap.is_some(),
            };
            // Not every way to list can be pointed at another place, and a namesake here is not the object.
            let is_there = |it: &&Rc<LiveObject>| {
                let mut arguments = place.1.iter();
                arguments.all(|(name, value)| it.attributes().get(name) == Some(&value.unmarked()))
            };
            let objects: Vec<_> = list.objects.iter().filter(is_there).cloned().collect();
            let coverage = match is_partial || objects.len() < list.objects.len() {
                true => Coverage::Partial,
                false => Coverage::Whole,
            };
            Ok(Candidates::Among(
                self.pool(sought, objects).await?,
                coverage,
            ))
        };
        self.listed
            .get((place.clone(), type_name.clone()), Box::pin(list))
            .await
    }

    async fn pool(&self, sought: &Sought<'_>, objects: Vec<Rc<LiveObject>>) -> Result<Rc<Pool>> {
        let (ops, mut candidates) = (sought.declared.ops, Vec::new());
        for object in objects {
            let attributes = match object.listed.object.clone() {
                Some(attributes) => attributes,
                None => {
                    object
                        .import(self.adopter.rules(), ops, &self.calls)
                        .await?
                        .1
                        .value
                }
            };
            let source = (ops.type_name(), sought.provider);
            candidates.push(Candidate::new(self.adopter, source, object, attributes)?);
        }
        Ok(Rc::new(Pool::new(candidates)))
    }

    fn inventory(&self, place: Place) -> Rc<Inventory<'a>> {
        let arguments = place.1.clone();
        let new = || {
            Rc::new(Inventory::new(
                self.adopter.rules(),
                self.calls.clone(),
                arguments,
            ))
        };
        self.inventories
            .borrow_mut()
            .entry(place)
            .or_insert_with(new)
            .clone()
    }
}

/// Whether the block says nothing of its own, and needs an ID that is not known. No candidate could be
/// matched then, or be evidence for another match, so the type need not be listed.
fn awaits_parent(rules: &TypeRules, sought: &Sought, described: &Value) -> bool {
    let mut attributes = sought.declared.ops.schema().block.attributes.iter();
    let is_unknown = |name: &Name| {
        sought
            .declared
            .config
            .get(name)
            .is_some_and(|it| !it.is_known())
    };
    sought.parents.is_empty()
        && names::stated(rules, described).is_empty()
        && attributes.any(|(name, it)| it.required && it.ty == Type::String && is_unknown(name))
}

/// Where to list: by the block's arguments that a `distinguishes` clause names, unless they are
/// required. Those that are name the object or its parent. `None` if one is not known yet.
fn place(rules: &TypeRules, sought: &Sought) -> Option<Place> {
    let attributes = &sought.declared.ops.schema().block.attributes;
    let is_place = |name: &Name| {
        let mut clauses = rules
            .clauses()
            .filter(|it| matches!(it.kind, Kind::Distinguishes));
        attributes.get(name).is_some_and(|it| !it.required)
            && clauses.any(|it| it.covers_attribute(name))
    };
    let mut arguments = sought.declared.config.as_fields()?.clone();
    arguments.retain(|name, value| !value.is_null() && is_place(name));
    let is_known = arguments.values().all(Value::is_wholly_known);
    is_known.then(|| (sought.provider.clone(), arguments))
}
