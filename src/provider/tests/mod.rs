//! Tests of the whole layer, and helpers for tests of providers.

mod faults;
mod real;
mod replacement;
pub mod scripted;

use crate::address::{Mode, ProviderAddr};
use crate::diagnostic::{Result, Source};
use crate::eval::{Constant, Evaluator};
use crate::provider::*;
use crate::schema::{Block, IgnoreChanges};
use crate::state::tests::{address, scratch_recorder};
use crate::syntax::{parse_body, parse_expression};
use crate::value::Value;

pub const NOTHING: &IgnoreChanges = &IgnoreChanges::None;

pub fn pool(parallelism: usize) -> Pool {
    Pool::new(Settings {
        working_dir: Default::default(),
        cache_dir: None,
        parallelism,
        verbose: false,
    })
}

pub fn in_process(pool: &Pool, provider: impl Provider + 'static) -> Plugin {
    pool.plugin(
        ProviderAddr::public("test", "test"),
        Origin::InProcess(std::sync::Arc::new(provider)),
    )
}

pub fn expr(text: &str) -> Value {
    let parsed = parse_expression(&Source::new("test", text)).unwrap();
    Evaluator::new(&Constant).expr(&parsed).unwrap()
}

pub fn body(block: &Block, text: &str) -> Value {
    let parsed = parse_body(&Source::new("test", text)).unwrap();
    Evaluator::new(&Constant).body(&parsed, block).unwrap()
}

pub fn config(ops: &Operations, text: &str) -> Value {
    body(&ops.schema().block, text)
}

/// In a session whose configuration is empty.
pub async fn operations(plugin: &Plugin, mode: Mode, type_name: &str) -> Operations {
    let empty = plugin
        .schema()
        .await
        .unwrap()
        .provider()
        .block
        .empty_value();
    let connection = plugin.session(Some(empty)).connect().await.unwrap();
    connection.resource(mode, type_name).unwrap()
}

/// Makes one apply call, under a journal of its own.
pub async fn apply(ops: &Operations, mutation: Mutation<'_>) -> Result<Applied> {
    let (_folder, recorder) = scratch_recorder().await;
    ops.apply(mutation, recorder.call(&address("a.b"), None, None))
        .await
}

pub async fn delete(ops: &Operations, prior: &Object) -> Applied {
    apply(ops, Mutation::Delete { prior }).await.unwrap()
}

/// Plans and applies.
pub async fn converge(ops: &Operations, prior: Option<&Object>, config: &Value) -> Applied {
    let planned = ops.plan(prior, config, NOTHING).await.unwrap();
    apply(ops, Mutation::write(prior, &planned.object, config))
        .await
        .unwrap()
}

pub async fn create(ops: &Operations, config: &Value) -> Object {
    let applied = converge(ops, None, config).await;
    assert_eq!(applied.errors.to_string(), "");
    applied.object.unwrap()
}
