use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;

use super::{Cause, Search, discover};
use crate::address::Mode;
use crate::adopt::tests::connect;
use crate::provider::{
    Answer, ApplyReply, ApplyRequest, Definition, Failure, ImportKey, Imported, Listed, Object,
    PlanReply, PlanRequest, Provider, ProviderSchema, ResourceType,
};
use crate::rules::tests::rules;
use crate::schema::{Attribute, Block, IdentitySchema, Schema};
use crate::state::Attributes;
use crate::value::{Type, Value};

const TYPES: [&str; 3] = [
    "test_a_never_lists",
    "test_b_never_imports",
    "test_c_answers",
];

/// Each type has one object, and its name says which call hangs.
struct Hanging;

fn thing() -> Value {
    Value::object([("name", Value::from("one"))])
}

#[async_trait]
impl Provider for Hanging {
    async fn schema(&self) -> Answer<ProviderSchema> {
        let block = Block::new([("name", Attribute::required(Type::String))], []);
        let schema = Schema {
            version: 0,
            block: block.clone(),
            identity: Some(IdentitySchema { version: 0, block }),
        };
        let definition = Definition {
            types: TYPES
                .map(|name| (Mode::Managed, name, schema.clone()))
                .into(),
            lists: TYPES.map(|name| (name, Schema::default())).into(),
            ..Definition::default()
        };
        Ok(ProviderSchema::define(definition)?.into())
    }

    async fn list(
        &self,
        ty: &ResourceType,
        _: &Schema,
        _: &Value,
        _: usize,
    ) -> Answer<Vec<Listed>> {
        if ty.name.ends_with("never_lists") {
            std::future::pending::<()>().await;
        }
        let listed = Listed {
            identity: thing(),
            name: "one".into(),
            object: Some(thing()),
        };
        Ok(vec![listed].into())
    }

    async fn import(&self, ty: &ResourceType, _: &ImportKey) -> Answer<Imported> {
        if ty.name.ends_with("never_imports") {
            std::future::pending::<()>().await;
        }
        let stubs = vec![Object {
            identity: Some(thing()),
            ..thing().into()
        }];
        Ok(Imported {
            stubs,
            ..Imported::default()
        }
        .into())
    }

    async fn read(&self, _: &ResourceType, current: &Object) -> Answer<Object> {
        Ok(current.clone().into())
    }

    async fn upgrade(&self, _: &ResourceType, _: u64, _: &Attributes) -> Answer<Value> {
        Err(Failure::Unimplemented)
    }

    async fn plan(&self, _: &ResourceType, _: PlanRequest<'_>) -> Answer<PlanReply> {
        Err(Failure::Unimplemented)
    }

    async fn apply(&self, _: &ResourceType, _: ApplyRequest<'_>) -> Answer<ApplyReply> {
        panic!("discovery made an apply call")
    }
}

/// With one call at a time, a call that is given up must also give up its turn.
#[tokio::test(start_paused = true)]
async fn a_call_that_hangs_costs_only_its_own_type() {
    let (_pool, connection) = connect(Arc::new(Hanging), 1).await;
    let search = Search {
        patterns: Vec::new(),
        patience: Duration::from_secs(300),
        parallelism: 1,
    };
    let rules = rules("").unwrap();
    let findings = discover(&rules, &connection, &search, |_, _| true).await;
    let found: Vec<_> = findings.found.iter().map(|f| &*f.type_name).collect();
    assert_eq!(found, TYPES[2..]);
    assert!(
        findings
            .failures
            .keys()
            .map(|name| &**name)
            .eq(TYPES[..2].iter().copied())
    );
    for (cause, errors) in findings.failures.values() {
        assert_eq!(*cause, Cause::Failed);
        assert!(
            errors.to_string().contains("No answer came within 300s"),
            "{errors}"
        );
    }
}
