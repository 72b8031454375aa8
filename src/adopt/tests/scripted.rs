//! A provider with one type, `test_thing`, and one object of it. The data source `test_live`
//! reports that object in full.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use async_trait::async_trait;

use super::layout::{Field, Layout, Reads, partner};
use crate::address::Mode;
use crate::diagnostic::Diagnostic;
use crate::provider::{
    Answer, ApplyReply, ApplyRequest, Definition, Failure, ImportKey, Imported, Object, PlanReply,
    PlanRequest, Provider, ProviderSchema, ResourceType,
};
use crate::schema::Schema;
use crate::state::Attributes;
use crate::value::{Path, Step, Value};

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
    pub fn new(layout: Layout, live: Value) -> Self {
        Self {
            layout,
            live,
            calls: AtomicUsize::new(0),
            reads: AtomicUsize::new(0),
            failing_reads: Mutex::default(),
            plans: AtomicUsize::new(0),
            failing_plans: Mutex::default(),
        }
    }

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
            let read = field.reads.value(prior, live, calls);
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
