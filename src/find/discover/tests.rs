use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use tokio_util::sync::CancellationToken;

use super::{Findings, Search, discover};
use crate::address::Mode;
use crate::adopt::tests::connect;
use crate::adopt::{Adopter, Policy};
use crate::find::{Calls, Cause, Gap};
use crate::provider::{
    Answer, ApplyReply, ApplyRequest, Connection, Definition, Failure, ImportKey, Imported, Listed,
    Object, PlanReply, PlanRequest, Provider, ProviderSchema, ResourceType,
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
            deprecated: false,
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
    let reports = RefCell::new(Vec::new());
    let search = Search {
        searched: &Default::default(),
        patterns: &[],
        tags: &[],
        calls: Rc::new(Calls::new(
            Duration::from_secs(300),
            1,
            CancellationToken::new(),
        )),
        progress: &|waiting, types| reports.borrow_mut().push((waiting.first().cloned(), types)),
    };
    let findings = list_all(&connection, &search).await;
    let found: Vec<_> = findings
        .found
        .iter()
        .map(|f| &**f.identity.type_name())
        .collect();
    assert_eq!(found, TYPES[2..]);
    assert!(
        findings
            .failures
            .keys()
            .map(|name| &**name)
            .eq(TYPES[..2].iter().copied())
    );
    for Gap { cause, errors } in findings.failures.values() {
        assert_eq!(*cause, Cause::Failed);
        assert!(
            errors.to_string().contains("No answer came within 300s"),
            "{errors}"
        );
    }
    assert_eq!(reports.borrow()[0], (Some(TYPES[0].into()), 3));
}

#[tokio::test(start_paused = true)]
async fn an_interrupt_keeps_what_was_listed() {
    let (_pool, connection) = connect(Arc::new(Hanging), 4).await;
    let interrupt = CancellationToken::new();
    let search = Search {
        searched: &Default::default(),
        patterns: &[],
        tags: &[],
        calls: Rc::new(Calls::new(Duration::from_secs(300), 4, interrupt.clone())),
        progress: &|_, _| interrupt.cancel(),
    };
    let findings = list_all(&connection, &search).await;
    let keys: Vec<_> = findings.found.iter().map(|it| it.key.clone()).collect();
    assert_eq!(keys, vec![ImportKey::Identity(thing()); 2]);
    let causes: Vec<_> = findings
        .failures
        .iter()
        .map(|(name, gap)| (&**name, gap.cause))
        .collect();
    assert_eq!(causes, [(TYPES[0], Cause::Interrupted)]);
}

async fn list_all(connection: &Connection, search: &Search<'_>) -> Findings {
    let adopter = Adopter::new(Rc::new(rules("").unwrap()), Policy::default());
    let (types, _) = search.types(adopter.rules(), connection.schema());
    discover(&adopter, connection, (search, &types), &|_| true)
        .await
        .unwrap()
}
