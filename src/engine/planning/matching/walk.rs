//! One walk over the graph that looks for the object of each instance that has none.
//!
//! Nothing is planned. Other blocks see each known object as it is, with its block's arguments laid
//! over it, so that they refer to it as their live objects do.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::rc::Rc;

use crate::address::{ConfigResource, Instance, Key, Mode, ModulePath};
use crate::config::{Config, Repetition};
use crate::diagnostic::Result;
use crate::engine::graph::Node;
use crate::engine::lookup::call_of;
use crate::engine::planning::imports::PendingImport;
use crate::engine::planning::managed::Subject;
use crate::engine::planning::observed::overlay;
use crate::engine::planning::pass::Shared;
use crate::engine::planning::{Lookup, RequestedBy, data};
use crate::engine::run::imports::fetch_import;
use crate::engine::run::{Purpose, ResourceInstance, Run};
use crate::eval::Phase;
use crate::find::matching::{Knowledge, Known, Matcher, Outcome, Sought};
use crate::find::{Fetched, Holder, derive_key, fetch_by_key};
use crate::plan::{Goal, Work};
use crate::provider::{Object, SavedMarks};
use crate::value::Value;

/// What one walk found.
#[derive(Default)]
pub struct Found {
    pub outcomes: BTreeMap<Instance, Outcome>,
    pub known: Known,
    /// What other blocks saw of each instance.
    pub values: HashMap<Instance, Value>,
    /// Whether it read the object of an import, which an instance before it may have taken for a candidate.
    pub met_new_imports: bool,
}

/// What the walks of one command share.
pub struct Walks<'a> {
    shared: &'a Shared<'a>,
    matcher: Matcher<'a>,
    /// The object that each import names. `None` if it cannot be read.
    imported: RefCell<HashMap<Instance, Option<Object>>>,
    /// The arguments and the result of each data source that has been read.
    data: RefCell<HashMap<Instance, (Value, Value)>>,
}

struct Walk<'a, 'w> {
    walks: &'a Walks<'w>,
    knowledge: &'a Knowledge,
    run: Run<'a>,
    found: RefCell<Found>,
    met_new_imports: Cell<bool>,
}

/// A run in which a failed condition is no error, and a block may have an unknown number of instances.
pub fn lenient_run<'a>(shared: &'a Shared) -> Run<'a> {
    let (scope, time) = (&shared.scope, Some(shared.timestamp.clone()));
    let phase = (Purpose::Inspect, Phase::Plan);
    Run::new(
        shared.engine,
        scope.graph,
        &scope.request.inputs,
        phase,
        time,
    )
}

impl<'a> Walks<'a> {
    pub fn new(shared: &'a Shared<'a>, matcher: Matcher<'a>) -> Self {
        Self {
            shared,
            matcher,
            imported: RefCell::default(),
            data: RefCell::default(),
        }
    }

    pub async fn walk(&self, knowledge: &Knowledge) -> Result<Found> {
        let walk = Walk {
            walks: self,
            knowledge,
            run: lenient_run(self.shared),
            found: RefCell::default(),
            met_new_imports: Cell::new(false),
        };
        let Shared {
            scope,
            prior,
            imports,
            ..
        } = self.shared;
        let job = async |node: &Node| match node {
            Node::Import(block) => imports.fetch(&walk.run, block, scope, prior).await,
            Node::Resource(block) => walk.block(block).await,
            _ => Ok(()),
        };
        let walked = (walk.run)
            .walk(&scope.graph.dag, &scope.selection.nodes, &|node| {
                Box::pin(job(node))
            })
            .await;
        walk.run.close().await;
        walked.map(|()| Found {
            met_new_imports: walk.met_new_imports.get(),
            ..walk.found.take()
        })
    }
}

impl Walk<'_, '_> {
    async fn block(&self, block: &ConfigResource) -> Result<()> {
        let ancestors = OnceCell::<HashSet<_>>::new();
        let depends_on = |other: &Instance| {
            let all = || {
                self.run
                    .graph
                    .ancestors(&Node::Resource(block.clone()))
                    .collect()
            };
            ancestors.get_or_init(all).contains(&other.config())
        };
        let job = async |instance: &ResourceInstance| {
            let value = match block.resource.mode {
                _ if stands_for_several(&self.run.engine.config, instance) => instance.unknown(),
                Mode::Data => Box::pin(self.data(instance)).await?,
                _ => Box::pin(self.managed(instance, &depends_on)).await?,
            };
            let values = &mut self.found.borrow_mut().values;
            values.insert(instance.address.clone(), value.clone());
            Ok(value)
        };
        self.run.each_instance(block, job).await
    }

    async fn data(&self, instance: &ResourceInstance<'_>) -> Result<Value> {
        let (run, address) = (&self.run, &instance.address);
        // Nothing can refer to the data source of a `check` block but that block.
        if instance.block.check.is_some() {
            return Ok(instance.unknown());
        }
        let provider = run.sessions.provider_of(instance).await?;
        let (config, _) = instance.arguments(run, &provider).await?;
        let earlier = self.walks.data.borrow().get(address).cloned();
        if let Some((_, value)) = earlier.filter(|(given, _)| *given == config) {
            return Ok(value);
        }
        let prior = &self.walks.shared.prior;
        let value = data::plan(run, prior, Goal::Refresh, instance).await?.after;
        if value.is_wholly_known() {
            self.walks
                .data
                .borrow_mut()
                .insert(address.clone(), (config, value.clone()));
        }
        Ok(value)
    }

    async fn managed(
        &self,
        instance: &ResourceInstance<'_>,
        depends_on: &dyn Fn(&Instance) -> bool,
    ) -> Result<Value> {
        let (run, address) = (&self.run, &instance.address);
        let Shared { prior, imports, .. } = self.walks.shared;
        let provider = run.sessions.provider_of(instance).await?;
        let import = imports.get(address);
        let (config, ops) = match &import {
            // The block of an observed object may be empty.
            Some(it) if it.wanted.requested_by == RequestedBy::Observe => (
                instance.schema.block.empty_value(),
                run.sessions.operations(&provider, address).await?,
            ),
            _ => instance.arguments(run, &provider).await?,
        };
        let subject = &Subject {
            instance,
            provider,
            ops,
            config,
        };
        let object = match import {
            Some(import) => self.imported(subject, import).await?,
            None if prior.has_had(address) => prior.live(run, address, &subject.provider).await?,
            None => return self.search(subject, depends_on).await,
        };
        match object {
            Some(object) => self.known(subject, &object),
            None => {
                run.pending.add(address);
                Ok(instance.schema.block.with_unknown_computed(&subject.config))
            }
        }
    }

    async fn imported(
        &self,
        subject: &Subject<'_>,
        import: PendingImport,
    ) -> Result<Option<Object>> {
        let (engine, address) = (self.run.engine, &subject.instance.address);
        if let Some(object) = self.walks.imported.borrow().get(address) {
            return Ok(object.clone());
        }
        let (rules, ops) = (engine.adopter.rules(), &subject.ops);
        let fetched = match (import.fetched, &import.wanted.lookup) {
            (Some(fetched), _) => Some(fetched),
            (None, Lookup::Derive) => match derive_key(rules, ops, &subject.config)? {
                Some(key) => fetch_by_key(rules, ops, &key).await?,
                None => return Ok(None),
            },
            (None, _) => Some(fetch_import(engine, &import.wanted, ops).await?),
        };
        let object = match fetched {
            Some(Fetched::Object(object)) => Some(object),
            Some(Fetched::NoImporter(_)) | None => None,
        };
        if let Some(object) = &object {
            let identity = engine.adopter.identity(ops.type_name(), object, &[])?;
            let holder = Holder::Own(address.clone(), subject.provider.clone());
            self.walks
                .matcher
                .holders
                .borrow_mut()
                .add(identity, holder);
            self.met_new_imports.set(true);
        }
        self.walks
            .imported
            .borrow_mut()
            .insert(address.clone(), object.clone());
        Ok(object)
    }

    async fn search(
        &self,
        subject: &Subject<'_>,
        depends_on: &dyn Fn(&Instance) -> bool,
    ) -> Result<Value> {
        let address = &subject.instance.address;
        let parents = self
            .found
            .borrow()
            .known
            .parents(&subject.config, depends_on);
        let sought = Sought {
            declared: subject.declaration(),
            provider: &subject.provider,
            parents,
        };
        let search = Box::pin(self.walks.matcher.search(&sought, self.knowledge));
        let search = self
            .run
            .engine
            .progress
            .track(Work::Import, address, None, search)
            .await?;
        let outcome = Outcome::of(address, search, self.knowledge);
        let value = match outcome.matched() {
            Some(matched) => self.known(subject, &matched.value.clone().into())?,
            // If an object was in question, not even the block's own arguments are passed on. With
            // them, the parts of a bucket that was turned down would be found by the bucket's name.
            None => {
                self.run.pending.add(address);
                outcome
                    .new_object()
                    .cloned()
                    .unwrap_or_else(|| subject.instance.unknown())
            }
        };
        self.found
            .borrow_mut()
            .outcomes
            .insert(address.clone(), outcome);
        Ok(value)
    }

    /// Makes `object` a possible parent, and gives the value that other blocks see.
    fn known(&self, subject: &Subject, object: &Object) -> Result<Value> {
        let identity = self
            .run
            .engine
            .adopter
            .identity(subject.ops.type_name(), object, &[])?;
        self.found
            .borrow_mut()
            .known
            .add(&subject.instance.address, &Rc::new(identity));
        let given = subject
            .instance
            .schema
            .block
            .without_write_only(&subject.config);
        let value = overlay(&object.value, &given.unknown_as_null());
        Ok(SavedMarks::of(&[&object.value, &given]).put_on(&value))
    }
}

/// Whether the instance only stands in for those of a block or module whose number is not known yet.
fn stands_for_several(config: &Config, instance: &ResourceInstance) -> bool {
    let lacks_key = |repetition: &Repetition, key: &Key| {
        *key == Key::None && matches!(repetition, Repetition::Count(_) | Repetition::ForEach(_))
    };
    let steps = instance.address.module.steps();
    lacks_key(&instance.block.repetition, &instance.address.key)
        || steps.iter().enumerate().any(|(depth, (_, key))| {
            let path: ModulePath = steps[..=depth]
                .iter()
                .map(|(call, _)| call.clone())
                .collect();
            call_of(config, &path).is_some_and(|(_, call)| lacks_key(&call.repetition, key))
        })
}
