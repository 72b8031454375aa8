//! Lists the live objects of a type: by the provider's list call, or as a rule says.

use std::collections::HashSet;
use std::rc::Rc;

use futures::future::{LocalBoxFuture, join_all};

use super::Calls;
use super::memo::Memo;
use super::object::{LiveObject, Skipped};
use super::sources::Sources;
use crate::address::Mode;
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::provider::{Connection, ImportKey, Operations, ProviderSchema};
use crate::rules::{Bindings, Clause, IdSource, Kind, Listing, Rules, TypeRules};
use crate::value::{Fields, Name, Value, convert};

/// How many objects one list call may bring.
const MAX_LISTED: usize = 50_000;

/// How many types a chain of parents may have, counting the first and the one that can be listed by itself.
const MAX_PARENTS: usize = 8;

/// Why a type's objects are missing. Of several causes, the first here is the one that is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    Interrupted,
    Failed,
    /// The type that it is listed under is incomplete.
    Parent,
    /// The list call needs arguments that no rule gives.
    Arguments,
    /// A rule has it listed only when it is named.
    OnRequest,
    /// The only way to list it misses some objects.
    Partial,
}

/// The objects of one type.
#[derive(Default)]
pub struct TypeList {
    /// In order of name. Those that a rule skips are here too.
    pub objects: Vec<Rc<LiveObject>>,
    /// Why some or all are missing.
    pub gap: Option<Gap>,
}

#[derive(Clone)]
pub struct Gap {
    pub cause: Cause,
    pub errors: Diagnostics,
}

impl Gap {
    /// Adds a cause to what `gap` has.
    pub fn add(gap: &mut Option<Self>, cause: Cause, errors: Diagnostics) {
        let is_interrupted = errors.iter().any(Diagnostic::is_interrupt);
        let cause = if is_interrupted {
            Cause::Interrupted
        } else {
            cause
        };
        let gap = gap.get_or_insert(Self {
            cause,
            errors: Diagnostics::default(),
        });
        gap.cause = cause.min(gap.cause);
        gap.errors
            .extend(errors.into_iter().filter(Diagnostic::is_error));
    }
}

/// Whether there is any way to list a type.
pub fn can_list(rules: &Rules, schema: &ProviderSchema, type_name: &str) -> bool {
    if !schema.has_list(type_name) && !rules.has_listing(type_name) {
        return false;
    }
    let mut name = Name::from(type_name);
    for _ in 0..MAX_PARENTS {
        let Ok(rules) = rules.for_type(&name) else {
            return false;
        };
        match listing(&rules, schema, &name).map(|(listing, _)| &listing.parent) {
            Some(Some(parent)) => name = parent.clone(),
            Some(None) => return true,
            None => return schema.has_list(&name),
        }
    }
    false
}

/// The `list` clause to go by, with this version of the provider. A data source or a partial list only
/// stands in for a list call.
fn listing<'a>(
    rules: &'a TypeRules,
    schema: &ProviderSchema,
    type_name: &str,
) -> Option<(&'a Listing, &'a Clause)> {
    let (has_list, exists) = (
        schema.has_list(type_name),
        schema.has(Mode::Managed, type_name),
    );
    rules
        .listing()
        .filter(|(listing, _)| match &listing.source {
            None => has_list,
            Some(IdSource {
                witness: Some(witness),
                ..
            }) => exists && !has_list && schema.has(Mode::Data, &witness.type_name),
            Some(_) => exists && !(has_list && listing.partial),
        })
}

/// What one provider configuration can see. Each type is listed once, and only if [`can_list`].
pub struct Inventory<'a> {
    rules: &'a Rules,
    calls: Rc<Calls>,
    pub sources: Sources,
    /// Arguments for each list call that has them, such as a region.
    place: Fields,
    lists: Memo<Name, Rc<TypeList>>,
}

impl<'a> Inventory<'a> {
    pub fn new(rules: &'a Rules, calls: Rc<Calls>, place: Fields) -> Self {
        Self {
            rules,
            sources: Sources::new(calls.clone(), place.clone()),
            calls,
            place,
            lists: Memo::default(),
        }
    }

    pub fn list<'b>(
        &'b self,
        connection: &'b Connection,
        type_name: &'b Name,
    ) -> LocalBoxFuture<'b, Rc<TypeList>> {
        let work = async move {
            let mut gap = None;
            let objects = self.gather(connection, type_name, &mut gap).await;
            let objects = objects.unwrap_or_else(|errors| {
                Gap::add(&mut gap, Cause::Failed, errors);
                Vec::new()
            });
            let objects = objects.into_iter().map(Rc::new).collect();
            Rc::new(TypeList { objects, gap })
        };
        Box::pin(self.lists.get(type_name.clone(), Box::pin(work)))
    }

    async fn gather(
        &self,
        connection: &Connection,
        type_name: &Name,
        gap: &mut Option<Gap>,
    ) -> Result<Vec<LiveObject>> {
        let (rules, schema) = (self.rules.for_type(type_name)?, connection.schema());
        let ops = &connection.resource(Mode::Managed, type_name)?;
        let listing = listing(&rules, schema, type_name);
        if listing.is_none() {
            let attributes = &schema.list(type_name)?.block.attributes;
            let required = attributes.iter().filter(|(_, it)| it.required);
            let required: Vec<&str> = required.map(|(name, _)| &**name).collect();
            if !required.is_empty() {
                let error = Diagnostic::error(format!("Listing it takes {}", required.join(", ")));
                Gap::add(gap, Cause::Arguments, error.into());
                return Ok(Vec::new());
            }
        }
        let under = |parent| self.under(ops, listing.map(|(listing, _)| listing), parent);
        let answers = match listing.and_then(|(listing, _)| listing.parent.as_ref()) {
            Some(parent) => {
                let parents = self.parents(connection, parent, gap).await;
                join_all(parents.into_iter().map(Some).map(under)).await
            }
            None => vec![under(None).await],
        };
        let mut objects = Vec::new();
        for answer in answers {
            for object in answer.unwrap_or_else(|errors| vec![Err(errors)]) {
                match object {
                    Ok(object) => objects.push(object),
                    Err(errors) => Gap::add(gap, Cause::Failed, errors),
                }
            }
        }
        if let Some((_, clause)) = listing.filter(|(listing, _)| listing.partial) {
            Gap::add(
                gap,
                Cause::Partial,
                Diagnostic::error(&clause.reason).into(),
            );
        }
        let order = |it: &LiveObject| (it.listed.name.clone(), it.known_key().value().clone());
        objects.sort_by_cached_key(order);
        objects.dedup_by_key(|it| it.known_key().value().clone());
        self.mark_skipped(ops, &mut objects).await?;
        Ok(objects)
    }

    /// The objects under one parent, or all if the type is listed under none.
    async fn under(
        &self,
        ops: &Operations,
        listing: Option<&Listing>,
        parent: Option<Rc<LiveObject>>,
    ) -> Result<Vec<Result<LiveObject>>> {
        let nothing = Value::object(Fields::new());
        let object = parent.as_ref().map_or(&nothing, |it| it.attributes());
        let objects = match listing {
            Some(Listing {
                source: Some(source),
                ..
            }) => {
                self.by_ids(
                    ops,
                    source,
                    Bindings::new(&Value::object(self.place.clone()), object),
                )
                .await
            }
            Some(Listing {
                arguments: Some(arguments),
                ..
            }) => {
                self.by_list_call(ops, &Bindings::new(object, object).evaluate(arguments)?)
                    .await
            }
            _ => self.by_list_call(ops, &nothing).await,
        };
        let mut objects = match objects {
            Err(errors) if listing.is_some_and(|it| it.absent.explains(&errors)) => Vec::new(),
            objects => objects?,
        };
        objects
            .iter_mut()
            .flatten()
            .for_each(|it| it.parent.clone_from(&parent));
        Ok(objects)
    }

    /// The objects of the type that another is listed under.
    async fn parents(
        &self,
        connection: &Connection,
        parent: &Name,
        gap: &mut Option<Gap>,
    ) -> Vec<Rc<LiveObject>> {
        let list = self.list(connection, parent).await;
        if let Some(theirs) = &list.gap {
            let error = Diagnostic::error(format!("It is listed by {parent}, which is incomplete"));
            let causes = theirs.errors.iter().take(1).cloned();
            let cause = if theirs.cause == Cause::Partial {
                Cause::Partial
            } else {
                Cause::Parent
            };
            Gap::add(gap, cause, [error].into_iter().chain(causes).collect());
        }
        let kept = list
            .objects
            .iter()
            .filter(|it| it.skipped.as_ref().is_none_or(|it| it.keep_parts));
        kept.filter(|it| it.listed.object.is_some())
            .cloned()
            .collect()
    }

    async fn by_list_call(
        &self,
        ops: &Operations,
        arguments: &Value,
    ) -> Result<Vec<Result<LiveObject>>> {
        let schema = ops.connection().schema().list(ops.type_name())?;
        let query = query(&schema.block.empty_value(), &self.place, arguments)?;
        let listed = self.calls.make(ops.list(&query, MAX_LISTED)).await?;
        let cut_short = (listed.len() >= MAX_LISTED).then(|| {
            Err(Diagnostic::error(format!("Only the first {MAX_LISTED} were listed")).into())
        });
        let objects = listed.into_iter().map(|it| Ok(LiveObject::from_list(it)));
        Ok(objects.chain(cut_short).collect())
    }

    async fn by_ids(
        &self,
        ops: &Operations,
        source: &IdSource,
        bindings: Bindings,
    ) -> Result<Vec<Result<LiveObject>>> {
        let ids = self.sources.ids(ops.connection(), source, bindings).await?;
        let ids = ids.ok_or_else(|| {
            Diagnostic::error("The rule for listing it gives no result").at(&source.ids.syntax.span)
        })?;
        Ok(self.import_each(ops, &[source], ids).await)
    }

    /// The objects that these IDs lead to. An ID that leads to none is passed over.
    pub async fn import_each(
        &self,
        ops: &Operations,
        sources: &[&IdSource],
        ids: Vec<Value>,
    ) -> Vec<Result<LiveObject>> {
        let import = async |id: Value| {
            let key = ImportKey::Id(id);
            let object = self.calls.make(ops.import(&key)).await.transpose()?;
            match object {
                Err(errors) if sources.iter().any(|it| it.absent.explains(&errors)) => None,
                object => Some(object.map(|object| LiveObject::from_import(key, object))),
            }
        };
        let objects = join_all(ids.into_iter().map(import)).await;
        objects.into_iter().flatten().collect()
    }

    async fn mark_skipped(&self, ops: &Operations, objects: &mut [LiveObject]) -> Result<()> {
        let rules = self.rules.for_type(ops.type_name())?;
        for clause in rules.clauses() {
            let Kind::Skip {
                listed_with,
                keep_parts,
            } = &clause.kind
            else {
                continue;
            };
            let mut named = None;
            if let Some(arguments) = listed_with.as_ref().filter(|_| !objects.is_empty()) {
                let nothing = Value::object(Fields::new());
                let arguments = Bindings::new(&nothing, &nothing).evaluate(arguments)?;
                let found = self.by_list_call(ops, &arguments).await?.into_iter();
                let identities = found.map(|object| Ok(object?.listed.identity));
                named = Some(identities.collect::<Result<HashSet<_>>>()?);
            }
            for object in objects.iter_mut().filter(|it| it.skipped.is_none()) {
                let mut named = named.iter();
                if named.all(|named| named.contains(&object.listed.identity))
                    && clause.applies(&Bindings::new(object.attributes(), object.attributes()))
                {
                    object.skipped = Some(Skipped {
                        reason: clause.reason.clone(),
                        keep_parts: *keep_parts,
                    });
                }
            }
        }
        Ok(())
    }
}

/// The arguments of a list call: those that a rule has `given`, and those of `place` that it takes.
fn query(empty: &Value, place: &Fields, given: &Value) -> Result<Value> {
    let mut fields = empty.as_fields().cloned().unwrap_or_default();
    let invalid = |detail: String| {
        Diagnostic::error("A rule has invalid arguments for the list call").detail(detail)
    };
    let given = given
        .as_fields()
        .ok_or_else(|| invalid("It must be an object.".into()))?;
    let place = place.iter().filter(|(name, _)| empty.get(name).is_some());
    for (name, value) in place.chain(given) {
        let field = fields
            .get_mut(name)
            .ok_or_else(|| invalid(format!("The list call has no `{name}`.")))?;
        *field =
            convert(value, &field.ty()).map_err(|error| invalid(format!("`{name}`: {error}")))?;
    }
    Ok(Value::object(fields))
}
