//! A provider with one type, `test_thing`, and one object of it. The data source `test_live`
//! reports that object in full.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use async_trait::async_trait;
use serde_json::Value as Json;

use crate::address::{Mode, ProviderAddr};
use crate::adopt::{Adopter, Adoption, Candidate, Declaration};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::diff::Verdict;
use crate::provider::{
    Answer, ApplyReply, ApplyRequest, Connection, Definition, Failure, ImportKey, Imported, Object,
    Operations, Origin, PlanReply, PlanRequest, Planned, Pool, Provider, ProviderSchema,
    ResourceType, Settings,
};
use crate::schema::{Attribute, Block, IgnoreChanges, NestedBlock, Nesting, Schema};
use crate::state::{Attributes, Note};
use crate::value::{self, Name, Path, Step, Type, Value, convert};

/// What Read does with an attribute.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reads {
    Always,
    Never,
    WhenSetRemotely,
    WhenAsked,
    PrefersPrior,
    /// Keeps a value that differs from the live one only in case, and otherwise reports the live one.
    KeepsSpelling,
    /// Keeps any value that starts with `arn:`, and otherwise reports the live one.
    KeepsAnyArn,
    /// Puts the state's value in capitals, as the plan does, without looking at the live one.
    Normalises,
    /// Reports those of the state's elements that the live list has.
    Filters,
    /// Puts `false` over whatever the state has.
    ReportsFalse,
    /// Finds no object unless the state has the live value.
    FindsObject,
    /// Reports the live value, or `big` if the state has that already.
    Alternates,
    /// Gives `imported` for an empty state, and the live value afterwards.
    SettlesLate,
    /// Gives another value each time.
    Ticks,
    /// As `Never`, but a value in the state makes Read go wrong.
    Fails,
    Crashes,
    LosesObject,
    FindsAnother,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub name: Name,
    pub attribute: Attribute,
    pub reads: Reads,
    pub default: Option<Value>,
    pub forces_replacement: bool,
    /// The plan leaves it null if the state has it so.
    pub suppressed: bool,
    /// The importer stores this, and the plan keeps it whatever is configured.
    pub sentinel: Option<Value>,
}

impl Field {
    pub fn new(name: &str, ty: Type, reads: Reads) -> Self {
        Self {
            name: name.into(),
            attribute: Attribute::optional(ty),
            reads,
            default: None,
            forces_replacement: false,
            suppressed: false,
            sentinel: None,
        }
    }

    pub fn text(name: &str, reads: Reads) -> Self {
        Self::new(name, Type::String, reads)
    }

    pub fn default(mut self, value: impl Into<Value>) -> Self {
        self.attribute.computed = true;
        self.default = Some(value.into());
        self
    }

    pub fn forcing(mut self) -> Self {
        self.forces_replacement = true;
        self
    }

    pub fn with(mut self, change: impl FnOnce(&mut Attribute)) -> Self {
        change(&mut self.attribute);
        self
    }

    fn read(&self, prior: &Value, live: &Value, calls: usize) -> Result<Value, Failure> {
        let lower = |value: &Value| value.as_str().map(str::to_lowercase);
        let is_arn = prior.as_str().is_some_and(|text| text.starts_with("arn:"));
        Ok(match (self.reads, prior.is_null()) {
            (Reads::KeepsSpelling, _) if lower(prior) != lower(live) => live.clone(),
            (Reads::KeepsAnyArn, _) if !is_arn => live.clone(),
            (Reads::Normalises, false) => prior.as_str().unwrap().to_uppercase().into(),
            (Reads::Filters, false) => {
                let kept = prior
                    .children()
                    .filter(|it| live.children().any(|live| live == *it));
                Value::list(Type::String, kept.cloned())
            }
            (Reads::Alternates, _) if prior == live => "big".into(),
            (Reads::SettlesLate, true) => "imported".into(),
            (Reads::Alternates | Reads::SettlesLate, _) => live.clone(),
            (Reads::ReportsFalse, _) => false.into(),
            (Reads::Always, _) | (Reads::WhenAsked, false) | (Reads::PrefersPrior, true) => {
                live.clone()
            }
            (Reads::WhenSetRemotely, _) if !live.is_null() => live.clone(),
            (Reads::Ticks, _) => calls.to_string().into(),
            (Reads::Fails, false) => return Err(Diagnostic::error("No such thing").into()),
            (Reads::Crashes, false) => return Err(Failure::Crashed("panic".into())),
            _ => prior.clone(),
        })
    }
}

/// The top level of the type, or one of its blocks. The elements of a block are told apart by `key`.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    pub fields: Vec<Field>,
    pub blocks: Vec<(Name, Nesting, Layout)>,
    /// At the top level: the provider says that it uses the legacy SDK.
    pub legacy: bool,
    /// In a list of blocks: Read reports only the elements whose `key` the state names.
    pub only_if_named: bool,
}

impl Layout {
    pub fn of(fields: impl IntoIterator<Item = Field>) -> Self {
        Self {
            fields: fields.into_iter().collect(),
            ..Self::default()
        }
    }

    pub fn legacy(mut self) -> Self {
        self.legacy = true;
        self
    }

    pub fn nest(mut self, name: &str, nesting: Nesting, mut inner: Layout) -> Self {
        inner.fields.push(Field::text("key", Reads::Always));
        self.blocks.push((name.into(), nesting, inner));
        self
    }

    pub fn block(&self) -> Block {
        let attributes = self.fields.iter();
        let nested = |(name, nesting, inner): &(Name, Nesting, Layout)| {
            (name.clone(), NestedBlock::new(*nesting, inner.block()))
        };
        Block::new(
            attributes.map(|field| (field.name.clone(), field.attribute.clone())),
            self.blocks.iter().map(nested),
        )
    }

    /// An object of this layout, in which what `json` leaves out is null or empty.
    pub fn object(&self, json: &Json) -> Value {
        let field = |field: &Field| {
            let given = value::json::decode_implied(&json[&*field.name].to_string()).unwrap();
            (
                field.name.clone(),
                convert(&given, &field.attribute.ty).unwrap(),
            )
        };
        let block = |(name, nesting, inner): &(Name, Nesting, Layout)| {
            let (given, ty) = (&json[&**name], inner.block().ty());
            let items = given
                .as_array()
                .into_iter()
                .flatten()
                .map(|item| inner.object(item));
            let entries = given.as_object().into_iter().flatten();
            let value = match nesting {
                Nesting::List => Value::list(ty, items),
                Nesting::Set => Value::set(ty, items),
                Nesting::Map => Value::map(ty, entries.map(|(k, v)| (&**k, inner.object(v)))),
                _ if given.is_null() => Value::null(ty),
                _ => inner.object(given),
            };
            (name.clone(), value)
        };
        Value::object(
            self.fields
                .iter()
                .map(field)
                .chain(self.blocks.iter().map(block)),
        )
    }

    /// `object` with each field replaced, given the same field of the matching part of `other`.
    fn zip(
        &self,
        object: &Value,
        other: Option<&Value>,
        replace: &mut impl FnMut(&Field, &Value, &Value) -> Value,
    ) -> Value {
        object.map_children(|step, part| {
            let name = step.name().unwrap();
            let other = other.and_then(|other| other.get(name));
            if let Some(field) = self.fields.iter().find(|field| &*field.name == name) {
                let null = Value::null(field.attribute.ty.clone());
                return replace(field, part, other.unwrap_or(&null));
            }
            let (_, nesting, inner) = self.blocks.iter().find(|b| &*b.0 == name).unwrap();
            if *nesting == Nesting::Single {
                return inner.zip(part, other, replace);
            }
            part.map_children(|_, element| inner.zip(element, partner(element, other), replace))
        })
    }
}

pub fn partner<'a>(element: &Value, among: Option<&'a Value>) -> Option<&'a Value> {
    among?
        .children()
        .find(|other| other.get("key") == element.get("key"))
}

pub struct Scripted {
    layout: Layout,
    live: Value,
    pub calls: AtomicUsize,
    pub reads: AtomicUsize,
    /// Which reads fail, counted from zero. Reads of the data source count too.
    pub failing_reads: Mutex<Range<usize>>,
    plans: AtomicUsize,
    /// Which plans fail, counted from zero.
    pub failing_plans: Mutex<Range<usize>>,
}

impl Scripted {
    fn count_read(&self) -> Result<(), Failure> {
        let number = self.reads.fetch_add(1, Ordering::Relaxed);
        match self.failing_reads.lock().unwrap().contains(&number) {
            true => Err(Diagnostic::error("Rate exceeded").into()),
            false => Ok(()),
        }
    }

    /// The live object, less the blocks that Read does not report for this state.
    fn reported_blocks(&self, state: &Value) -> Value {
        self.live.map_children(|step, part| {
            let mut blocks = self.layout.blocks.iter();
            match blocks.find(|(name, _, it)| step.name() == Some(name) && it.only_if_named) {
                Some((name, _, inner)) => {
                    let named = part
                        .children()
                        .filter(|it| partner(it, state.get(name)).is_some());
                    Value::list(inner.block().ty(), named.cloned())
                }
                None => part.clone(),
            }
        })
    }
}

#[async_trait]
impl Provider for Scripted {
    async fn schema(&self) -> Answer<ProviderSchema> {
        let schema = Schema {
            block: self.layout.block(),
            ..Schema::default()
        };
        let definition = Definition {
            types: vec![
                (Mode::Managed, "test_thing", schema.clone()),
                (Mode::Data, "test_live", schema),
            ],
            ..Definition::default()
        };
        Ok(ProviderSchema::define(definition)?.into())
    }

    async fn upgrade(&self, _: &ResourceType, _: u64, _: &Attributes) -> Answer<Value> {
        Err(Failure::Unimplemented)
    }

    async fn import(&self, ty: &ResourceType, _: &ImportKey) -> Answer<Imported> {
        let mut sentinel =
            |field: &Field, null: &Value, _: &Value| field.sentinel.clone().unwrap_or(null.clone());
        let stub = Object {
            value: self
                .layout
                .zip(&ty.schema.block.empty_value(), None, &mut sentinel),
            private: Vec::new(),
            identity: None,
        };
        let imported = Imported {
            stubs: vec![stub],
            other_types: Vec::new(),
        };
        Ok(imported.into())
    }

    async fn read(&self, ty: &ResourceType, current: &Object) -> Answer<Object> {
        let calls = self.calls.fetch_add(1, Ordering::Relaxed);
        self.count_read()?;
        let (mut failure, mut tripped) = (None, None);
        let mut read = |field: &Field, live: &Value, prior: &Value| {
            if matches!(field.reads, Reads::LosesObject | Reads::FindsAnother) && !prior.is_null() {
                tripped = Some(field.reads);
            }
            if field.reads == Reads::FindsObject && prior != live {
                tripped = Some(Reads::LosesObject);
            }
            let read = field.read(prior, live, calls);
            read.map_err(|error| failure = Some(error))
                .unwrap_or(prior.clone())
        };
        let live = self.reported_blocks(&current.value);
        let value = self.layout.zip(&live, Some(&current.value), &mut read);
        let value = match tripped {
            Some(Reads::LosesObject) => ty.absent(),
            Some(_) => value.replace_at(&Path::attr("id"), "other".into()).unwrap(),
            None => value,
        };
        let object = Object {
            value,
            ..current.clone()
        };
        failure.map_or(Ok(object.into()), Err)
    }

    async fn read_data(&self, _: &ResourceType, _: &Value) -> Answer<Value> {
        self.count_read()?;
        Ok(self.live.clone().into())
    }

    async fn plan(&self, _: &ResourceType, request: PlanRequest<'_>) -> Answer<PlanReply> {
        self.calls.fetch_add(1, Ordering::Relaxed);
        let number = self.plans.fetch_add(1, Ordering::Relaxed);
        if self.failing_plans.lock().unwrap().contains(&number) {
            return Err(Diagnostic::error("Rate exceeded").into());
        }
        let prior = &request.prior.value;
        let mut requires_replace = Vec::new();
        let mut plan = |field: &Field, configured: &Value, prior: &Value| match &field.default {
            _ if field.sentinel.as_ref() == Some(prior) => prior.clone(),
            Some(default) if configured.is_null() => default.clone(),
            _ if field.attribute.write_only || (field.suppressed && prior.is_null()) => {
                prior.clone()
            }
            _ if field.attribute.computed && configured.is_null() => prior.clone(),
            _ if field.reads == Reads::Normalises && !configured.is_null() => {
                configured.as_str().unwrap().to_uppercase().into()
            }
            _ => configured.clone(),
        };
        let value = self.layout.zip(request.config, Some(prior), &mut plan);
        let mut forcing = |field: &Field, part: &Value, _: &Value| match field.forces_replacement {
            true => part.clone(),
            false if &*field.name == "key" => part.clone(),
            false => Value::null(part.ty()),
        };
        let [before, after] = [prior, &value].map(|side| self.layout.zip(side, None, &mut forcing));
        for (step, part) in after.steps() {
            if before.child(&step).is_some_and(|old| old != part) {
                requires_replace.push(Path::from_iter([Step::clone(&step)]));
            }
        }
        let planned = Object {
            value,
            ..request.prior.clone()
        };
        let reply = PlanReply {
            planned,
            requires_replace,
            legacy: self.layout.legacy,
        };
        Ok(reply.into())
    }

    async fn apply(&self, _: &ResourceType, _: ApplyRequest<'_>) -> Answer<ApplyReply> {
        panic!("adoption made an apply call")
    }
}

/// The connection lasts as long as the pool.
pub async fn connect(provider: Arc<dyn Provider>, parallelism: usize) -> (Pool, Connection) {
    let pool = Pool::new(Settings {
        working_dir: Default::default(),
        cache_dir: None,
        parallelism,
        verbose: false,
    });
    let address = ProviderAddr::public("example", "test");
    let plugin = pool.plugin(address, Origin::InProcess(provider));
    let session = plugin.session(Some(Block::default().empty_value()));
    let connection = session.connect().await.unwrap();
    (pool, connection)
}

/// An adoption, and whether it is a replacement that its unverified values alone lead to.
pub struct Adopted {
    pub object: Object,
    pub planned: Planned,
    pub notes: Vec<Note>,
    pub blocked: bool,
}

pub struct World {
    pub provider: Arc<Scripted>,
    pub ops: Operations,
    _pool: Pool,
}

impl World {
    pub async fn new(layout: &Layout, live: Value) -> Self {
        let provider = Arc::new(Scripted {
            layout: layout.clone(),
            live,
            calls: AtomicUsize::new(0),
            reads: AtomicUsize::new(0),
            failing_reads: Mutex::default(),
            plans: AtomicUsize::new(0),
            failing_plans: Mutex::default(),
        });
        let (pool, connection) = connect(provider.clone(), 4).await;
        Self {
            provider,
            ops: connection.resource(Mode::Managed, "test_thing").unwrap(),
            _pool: pool,
        }
    }

    pub async fn import(&self) -> Object {
        let imported = self.ops.import(&ImportKey::Id("thing".into())).await;
        imported.unwrap().unwrap()
    }

    /// Makes `count` reads fail, after `skipped` more have been answered.
    pub fn fail_reads(&self, skipped: usize, count: usize) {
        let first = self.provider.reads.load(Ordering::Relaxed) + skipped;
        *self.provider.failing_reads.lock().unwrap() = first..first + count;
    }

    /// The adoption, and how many calls it took after the import.
    pub async fn adopt(
        &self,
        adopter: &Adopter,
        config: &Value,
        recorded: Option<&Object>,
    ) -> (Adopted, usize) {
        self.try_adopt(adopter, config, recorded).await.unwrap()
    }

    pub async fn try_adopt(
        &self,
        adopter: &Adopter,
        config: &Value,
        recorded: Option<&Object>,
    ) -> Result<(Adopted, usize), Diagnostics> {
        let candidate = Candidate {
            declared: Declaration {
                ops: &self.ops,
                address: &"test_thing.a".parse().unwrap(),
                config,
                ignore: &IgnoreChanges::None,
            },
            bare: self.import().await,
            recorded,
        };
        let before = self.provider.calls.load(Ordering::Relaxed);
        let Adoption {
            object,
            planned,
            notes,
            unverified,
        } = adopter.adopt(candidate).await?;
        let calls = self.provider.calls.load(Ordering::Relaxed) - before;
        let if_true = adopter
            .plan_if_true(
                &self.ops,
                &unverified,
                (&object, config),
                &IgnoreChanges::None,
            )
            .await;
        let blocked =
            planned.action == Verdict::Replace && if_true.unwrap().1.action != Verdict::Replace;
        let adopted = Adopted {
            object,
            planned,
            notes,
            blocked,
        };
        Ok((adopted, calls))
    }
}
