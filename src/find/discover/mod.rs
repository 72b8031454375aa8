//! Lists the objects that one provider configuration can see, each with a way to import it.

mod imports;
mod key;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use futures::{StreamExt, stream};

use crate::address::Mode;
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::provider::{Connection, ImportKey, Listed, ProviderSchema};
use crate::rules::{Bindings, Kind, Listing, Rules, matches};
use crate::value::{Name, Value, convert};

pub use imports::{Discovered, Names, import_blocks};

/// How many objects one list call may bring.
const MAX_LISTED: usize = 50_000;

/// How many types may stand between a type and one that can be listed by itself.
const MAX_PARENTS: usize = 8;

pub struct Search {
    /// Types, in which `*` stands for any text. With none, all are meant.
    pub patterns: Vec<String>,
    /// How long one call may take.
    pub patience: Duration,
    /// How many calls are made at once. More would spend their time waiting for a turn.
    pub parallelism: usize,
}

impl Search {
    /// The types that are to be listed.
    pub fn types<'a>(&'a self, schema: &'a ProviderSchema) -> impl Iterator<Item = &'a Name> {
        let is_meant = |name: &&Name| self.patterns.iter().any(|pattern| matches(pattern, name));
        (schema.list_types()).filter(move |name| self.patterns.is_empty() || is_meant(name))
    }

    /// The patterns that a provider has a type for.
    pub fn matched<'a>(&'a self, schema: &'a ProviderSchema) -> impl Iterator<Item = &'a String> {
        let patterns = self.patterns.iter();
        patterns.filter(|pattern| schema.list_types().any(|name| matches(pattern, name)))
    }

    async fn list(
        &self,
        connection: &Connection,
        name: &str,
        query: &Value,
    ) -> Result<Vec<Listed>> {
        let ops = connection.resource(Mode::Managed, name)?;
        self.in_time(ops.list(query, MAX_LISTED)).await
    }

    async fn in_time<T>(&self, call: impl Future<Output = Result<T>>) -> Result<T> {
        let late = |_| {
            let error = Diagnostic::error(format!("No answer came within {:?}", self.patience));
            error.help("Allow more time with --timeout.")
        };
        tokio::time::timeout(self.patience, call)
            .await
            .map_err(late)?
    }
}

pub struct Found {
    pub type_name: Name,
    pub listed: Listed,
    pub key: ImportKey,
}

/// Why a type's objects are missing. Of several causes, the first here is the one that is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    Failed,
    /// The type that it is listed under is incomplete.
    Parent,
    /// The list call needs arguments that no rule gives.
    Arguments,
    /// A rule has it listed only when it is named.
    OnRequest,
}

#[derive(Default)]
pub struct Findings {
    /// In order of type.
    pub found: Vec<Found>,
    /// The types of which some or all objects are missing from `found`, and why.
    pub failures: BTreeMap<Name, (Cause, Diagnostics)>,
    /// How many objects of each type a rule leaves out, by the rule's reason.
    pub skipped: BTreeMap<(Name, String), usize>,
    /// How many types were asked for.
    pub types: usize,
}

/// `is_new` says whether an object is of interest at all.
pub async fn discover(
    rules: &Rules,
    connection: &Connection,
    search: &Search,
    is_new: impl Fn(&Name, &Listed) -> bool,
) -> Findings {
    let mut lister = Lister {
        rules,
        connection,
        search,
        listed: BTreeMap::new(),
        findings: Findings::default(),
    };
    let mut wanted = BTreeSet::new();
    wanted.extend(search.types(connection.schema()).cloned());
    for generation in lister.generations(&wanted) {
        lister.list(generation.clone()).await;
        for name in &generation {
            if let Err(errors) = lister.sift(name).await {
                lister.fail(name, errors);
            }
        }
    }
    lister.findings.types = wanted.len();
    lister
        .findings
        .skipped
        .retain(|(name, _), _| wanted.contains(name));
    let listed = std::mem::take(&mut lister.listed).into_iter();
    let listed = listed.filter(|(name, _)| wanted.contains(name));
    let objects =
        listed.flat_map(|(name, all)| all.into_iter().map(move |one| (name.clone(), one)));
    lister
        .identify(objects.filter(|(name, one)| is_new(name, one)).collect())
        .await;
    lister.findings
}

fn listing(rules: &Rules, type_name: &str) -> Result<Option<(Listing, String)>> {
    let rules = rules.for_type(type_name)?;
    let mut clauses = rules.clauses();
    Ok(clauses.find_map(|clause| match &clause.kind {
        Kind::List(listing) => Some((listing.clone(), clause.reason.clone())),
        _ => None,
    }))
}

struct Lister<'a> {
    rules: &'a Rules,
    connection: &'a Connection,
    search: &'a Search,
    listed: BTreeMap<Name, Vec<Listed>>,
    findings: Findings,
}

impl Lister<'_> {
    fn fail(&mut self, type_name: &Name, errors: Diagnostics) {
        self.omit(type_name, Cause::Failed, errors);
    }

    fn omit(&mut self, type_name: &Name, cause: Cause, errors: Diagnostics) {
        let failure = self.findings.failures.entry(type_name.clone());
        let (first, all) = failure.or_insert((cause, Diagnostics::default()));
        *first = cause.min(*first);
        all.extend(errors.into_iter().filter(Diagnostic::is_error));
    }

    /// The wanted types and those that they are listed under, each after its parent.
    fn generations(&self, wanted: &BTreeSet<Name>) -> Vec<BTreeSet<Name>> {
        let parent = |name: &Name| listing(self.rules, name).ok()??.0.parent;
        let mut generations = vec![BTreeSet::new(); MAX_PARENTS];
        for name in wanted {
            let line = std::iter::successors(Some(name.clone()), parent);
            let line: Vec<Name> = line.take(MAX_PARENTS).collect();
            for (generation, name) in generations.iter_mut().zip(line.into_iter().rev()) {
                generation.insert(name);
            }
        }
        generations
    }

    async fn list(&mut self, types: BTreeSet<Name>) {
        let mut calls = Vec::new();
        for name in types {
            match self.queries(&name) {
                Ok(queries) => calls.extend(queries.into_iter().map(|q| (name.clone(), q))),
                Err(errors) => self.fail(&name, errors),
            }
        }
        let (connection, search) = (self.connection, self.search);
        let call = |(name, query): (Name, Value)| async move {
            let result = search.list(connection, &name, &query).await;
            (name, result)
        };
        let mut answers = stream::iter(calls)
            .map(call)
            .buffer_unordered(search.parallelism);
        while let Some((name, result)) = answers.next().await {
            match result {
                Ok(objects) => self.take(&name, objects),
                Err(errors) => self.fail(&name, errors),
            }
        }
    }

    fn take(&mut self, name: &Name, objects: Vec<Listed>) {
        if objects.len() >= MAX_LISTED {
            let error = Diagnostic::error(format!("Only the first {MAX_LISTED} were listed"));
            self.fail(name, error.into());
        }
        self.listed.entry(name.clone()).or_default().extend(objects);
    }

    /// Takes out and counts the objects that rules skip.
    async fn sift(&mut self, name: &Name) -> Result<()> {
        let rules = self.rules.for_type(name)?;
        for clause in rules.clauses() {
            let (Kind::Skip { listed_with }, Some(objects)) =
                (&clause.kind, self.listed.get_mut(name))
            else {
                continue;
            };
            let mut named = None;
            if let Some(arguments) = listed_with.as_ref().filter(|_| !objects.is_empty()) {
                let empty = self.connection.schema().list(name)?.block.empty_value();
                let query =
                    with_arguments(&empty, &Bindings::new(&empty, &empty).evaluate(arguments)?)?;
                let found = self.search.list(self.connection, name, &query).await?;
                let identities = found.into_iter().map(|listed| listed.identity);
                named.insert(BTreeSet::new()).extend(identities);
            }
            let before = objects.len();
            objects.retain(|listed| {
                let object = listed.object.as_ref().unwrap_or(&listed.identity);
                !(named
                    .as_ref()
                    .is_none_or(|named| named.contains(&listed.identity))
                    && clause.applies(&Bindings::new(object, object)))
            });
            if objects.len() < before {
                let kind = (name.clone(), clause.reason.clone());
                *self.findings.skipped.entry(kind).or_default() += before - objects.len();
            }
        }
        Ok(())
    }

    /// The arguments of each call that it takes to list a type.
    fn queries(&mut self, name: &Name) -> Result<Vec<Value>> {
        let schema = self.connection.schema().list(name)?;
        let empty = schema.block.empty_value();
        let Some((listing, reason)) = listing(self.rules, name)? else {
            let required = schema.block.attributes.iter().filter(|(_, a)| a.required);
            let required: Vec<&str> = required.map(|(name, _)| &**name).collect();
            if required.is_empty() {
                return Ok(vec![empty]);
            }
            let error = Diagnostic::error(format!("Listing it takes {}", required.join(", ")));
            self.omit(name, Cause::Arguments, error.into());
            return Ok(Vec::new());
        };
        if listing.on_request && !self.search.patterns.iter().any(|p| **p == **name) {
            let error = Diagnostic::error(format!("It is listed only with --type {name}"));
            self.omit(name, Cause::OnRequest, error.detail(reason).into());
            return Ok(Vec::new());
        }
        let query = |parent: &Value| {
            let given = match &listing.arguments {
                Some(expr) => Bindings::new(parent, parent).evaluate(expr)?,
                None => return Ok(empty.clone()),
            };
            with_arguments(&empty, &given)
        };
        let Some(parent) = &listing.parent else {
            return Ok(vec![query(&empty)?]);
        };
        if self.findings.failures.contains_key(parent) {
            let error = Diagnostic::error(format!("It is listed by {parent}, which is incomplete"));
            self.omit(name, Cause::Parent, error.into());
        }
        let parents = self.listed.get(parent).into_iter().flatten();
        parents
            .filter_map(|parent| parent.object.as_ref())
            .map(query)
            .collect()
    }

    async fn identify(&mut self, mut objects: Vec<(Name, Listed)>) {
        objects.sort_by(|a, b| {
            (&a.0, &a.1.name, &a.1.identity).cmp(&(&b.0, &b.1.name, &b.1.identity))
        });
        objects.dedup_by(|a, b| (&a.0, &a.1.identity) == (&b.0, &b.1.identity));
        let (rules, connection, search) = (self.rules, self.connection, self.search);
        let identify = |(type_name, listed): (Name, Listed)| async move {
            let key = search
                .in_time(key::import_key(rules, connection, &type_name, &listed))
                .await;
            (type_name, listed, key)
        };
        let mut answers = stream::iter(objects)
            .map(identify)
            .buffered(search.parallelism);
        while let Some((type_name, listed, key)) = answers.next().await {
            match key {
                Ok(key) => self.findings.found.push(Found {
                    type_name,
                    listed,
                    key,
                }),
                Err(errors) => {
                    let error = Diagnostic::error(format!("{:?} cannot be imported", listed.name));
                    self.fail(&type_name, error.detail(errors).into());
                }
            }
        }
    }
}

fn with_arguments(empty: &Value, given: &Value) -> Result<Value> {
    let mut fields = empty.as_fields().cloned().unwrap_or_default();
    let invalid = |detail: String| {
        Diagnostic::error("A rule has invalid arguments for the list call").detail(detail)
    };
    let given = given
        .as_fields()
        .ok_or_else(|| invalid("It must be an object.".into()))?;
    for (name, value) in given {
        let field = fields
            .get_mut(name)
            .ok_or_else(|| invalid(format!("The list call has no `{name}`.")))?;
        *field =
            convert(value, &field.ty()).map_err(|error| invalid(format!("`{name}`: {error}")))?;
    }
    Ok(Value::object(fields))
}
