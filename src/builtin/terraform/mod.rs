//! `terraform.io/builtin/terraform`: `terraform_data`, `terraform_remote_state` and three functions.

mod functions;
mod remote_state;
mod store;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use async_trait::async_trait;

use super::{is_set, read_stored, with};
use crate::address::{Mode, ProviderAddr};
use crate::diagnostic::Diagnostic;
use crate::platform::WorkingDir;
use crate::provider::{
    Answer, ApplyReply, ApplyRequest, Capabilities, Definition, ImportKey, Imported, MoveSource,
    Object, PlanReply, PlanRequest, Provider, ProviderSchema, ResourceType,
};
use crate::schema::{Attribute, Block, Function, Schema};
use crate::state::Attributes;
use crate::value::{Path, Type, Value};

pub use store::StoreBlock;

const DATA: &str = "terraform_data";
const TRIGGERS: &str = "triggers_replace";

#[derive(Default)]
pub struct Terraform {
    pub working_dir: WorkingDir,
    pub env: BTreeMap<String, String>,
    pub store: StoreBlock,
}

fn schema<const N: usize>(attributes: [(&str, Attribute); N]) -> Schema {
    Schema {
        block: Block::new(attributes, []),
        ..Schema::default()
    }
}

fn field(object: &Value, name: &str) -> Value {
    object
        .get(name)
        .cloned()
        .unwrap_or(Value::null(Type::Dynamic))
}

#[async_trait]
impl Provider for Terraform {
    async fn schema(&self) -> Answer<ProviderSchema> {
        let attributes = [
            ("id", Attribute::computed(Type::String)),
            ("input", Attribute::optional(Type::Dynamic)),
            ("output", Attribute::computed(Type::Dynamic)),
            (TRIGGERS, Attribute::optional(Type::Dynamic)),
        ];
        let data = Schema {
            block: Block::new(attributes, self.store.schema()),
            ..Schema::default()
        };
        let definition = Definition {
            capabilities: Capabilities {
                plan_destroy: false,
                schema_call_optional: true,
                move_resource_state: true,
            },
            types: vec![
                (Mode::Managed, DATA, data),
                (
                    Mode::Data,
                    "terraform_remote_state",
                    remote_state::arguments(),
                ),
            ],
            functions: functions::signatures(),
            ..Definition::default()
        };
        Ok(ProviderSchema::define(definition)?.into())
    }

    async fn upgrade(&self, ty: &ResourceType, _: u64, stored: &Attributes) -> Answer<Value> {
        read_stored(ty, stored)
    }

    async fn move_from(&self, ty: &ResourceType, source: MoveSource<'_>) -> Answer<Object> {
        if source.type_name != "null_resource"
            || !source
                .provider
                .is_same_provider(&ProviderAddr::public("hashicorp", "null"))
        {
            let error = Diagnostic::error(format!(
                "Cannot move a {} to a {}",
                source.type_name, ty.name
            ));
            return Err(error
                .detail("Only a null_resource of hashicorp/null can be moved to one.")
                .into());
        }
        let old = schema([
            ("id", Attribute::computed(Type::String)),
            ("triggers", Attribute::optional(Type::map(Type::String))),
        ]);
        let old_type = ResourceType {
            mode: Mode::Managed,
            name: source.type_name.into(),
            schema: old.into(),
        };
        let old = read_stored(&old_type, &source.stored.attributes)?.value;
        // An object, because that is what the same braces give in the new block.
        let triggers = old.get("triggers").and_then(Value::as_fields).cloned();
        let triggers = triggers.map_or(Value::null(Type::Dynamic), Value::object);
        let moved = with(
            &ty.schema.block.empty_value(),
            [("id", field(&old, "id")), (TRIGGERS, triggers)],
        );
        Ok(Object::from(moved).into())
    }

    /// Only adoption can give an object an `input` and no `output`. What refers to it needs both.
    async fn read(&self, _: &ResourceType, current: &Object) -> Answer<Object> {
        let mut object = current.clone();
        if is_set(&object.value, "input") && !is_set(&object.value, "output") {
            object.value = with(&object.value, [("output", field(&object.value, "input"))]);
        }
        Ok(object.into())
    }

    async fn plan(&self, _: &ResourceType, request: PlanRequest<'_>) -> Answer<PlanReply> {
        let (prior, mut planned) = (&request.prior.value, request.proposed.clone());
        let changed = |name| prior.get(name) != request.proposed.get(name);
        let mut requires_replace = Vec::from_iter(changed(TRIGGERS).then(|| Path::attr(TRIGGERS)));
        if is_set(request.config, store::NAME) {
            let stored = if requires_replace.is_empty() {
                field(prior, store::NAME)
            } else {
                Value::null(Type::Dynamic)
            };
            let store = store::plan(&stored, &field(request.config, store::NAME))?;
            planned = with(&planned, [(store::NAME, store.block)]);
            requires_replace.extend(store.forces_replacement);
        }
        let is_new = !requires_replace.is_empty();
        if is_new {
            planned = with(&planned, [("id", Value::unknown_not_null(Type::String))]);
        }
        if is_new || changed("input") {
            let input = field(&planned, "input");
            let output = if is_new && !is_set(&planned, "input") {
                input
            } else {
                Value::unknown(input.ty())
            };
            planned = with(&planned, [("output", output)]);
        }

        Ok(PlanReply {
            planned: planned.into(),
            requires_replace,
            legacy: false,
        }
        .into())
    }

    async fn apply(&self, _: &ResourceType, request: ApplyRequest<'_>) -> Answer<ApplyReply> {
        let planned = &request.planned.value;
        let value = planned.map_children(|step, value| match step.name() {
            Some("id") if !value.is_known() => uuid::Uuid::new_v4().to_string().into(),
            Some("output") if !value.is_known() => field(planned, "input"),
            Some(store::NAME) => store::apply(value, &field(request.config, store::NAME)),
            _ => value.clone(),
        });
        Ok(ApplyReply {
            object: value.into(),
            legacy: false,
        }
        .into())
    }

    async fn import(&self, ty: &ResourceType, key: &ImportKey) -> Answer<Imported> {
        let stub = with(
            &ty.schema.block.empty_value(),
            [("id", key.value().clone())],
        );
        Ok(Imported {
            stubs: vec![stub.into()],
            ..Imported::default()
        }
        .into())
    }

    async fn read_data(&self, _: &ResourceType, config: &Value) -> Answer<Value> {
        Ok(remote_state::read(config, &self.working_dir, &self.env)
            .await?
            .into())
    }

    async fn call_function(&self, name: &str, _: &Function, arguments: &[Value]) -> Answer<Value> {
        Ok(functions::call(name, arguments)?.into())
    }
}
