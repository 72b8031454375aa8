//! Evaluates one expression with the objects that the state has. No object is read or planned.

use std::collections::BTreeMap;

use super::graph::{Graph, Node, Selection};
use super::run::{EvalContext, Purpose, Run};
use super::{Engine, block};
use crate::address::{ConfigResource, Instance, ModuleInstance, ModulePath};
use crate::diagnostic::{Diagnostic, Result};
use crate::eval::Phase;
use crate::redact::{Matching, Secrets};
use crate::schema::Schema;
use crate::state::{Attributes, State, StoredObject};
use crate::syntax::Expr;
use crate::value::{Marks, Name, Value, json};

/// A variable that has no value is unknown.
pub async fn evaluate(
    engine: &Engine,
    state: &State,
    inputs: &BTreeMap<Name, Value>,
    expr: &Expr,
) -> Result<Value> {
    let mut inputs = inputs.clone();
    for variable in engine
        .config
        .root()
        .variables
        .values()
        .filter(|it| it.default.is_none())
    {
        inputs
            .entry(variable.name.clone())
            .or_insert_with(|| Value::unknown(variable.ty()));
    }
    let graph = Graph::build(&engine.config, [])?;
    let needed = Selection::only(
        &graph,
        graph.referents(&engine.config, &ModulePath::default(), expr)?,
    );
    let run = Run::new(
        engine,
        &graph,
        &inputs,
        (Purpose::Inspect, Phase::Apply),
        None,
    );
    let visit = async |node: &Node| match node {
        Node::Resource(address) => publish(&run, state, address).await,
        _ => Ok(()),
    };
    let value = async {
        run.walk(&graph.dag, &needed.nodes, &|node| Box::pin(visit(node)))
            .await?;
        run.expressions
            .value(&EvalContext::new(&ModuleInstance::default()), expr)
            .await
    };
    let value = value.await;
    run.close().await;
    value
}

async fn publish(run: &Run<'_>, state: &State, address: &ConfigResource) -> Result<()> {
    let Some(block) = block(&run.engine.config, address) else {
        return Ok(());
    };
    let schema = run.sessions.schema(&address.module, block).await?;
    let entries = state
        .instances
        .iter()
        .chain(&state.observed)
        .filter(|(it, _)| it.resource == address.resource && it.config() == *address);
    let objects = entries.filter_map(|(instance, entry)| Some((instance, entry.current.as_ref()?)));
    let objects = objects.map(|(instance, stored)| {
        // What `show` masks is sensitive here too, so that it takes `nonsensitive` to see it.
        let rules = run.engine.adopter.rules();
        let value = rules.conceal(
            &address.resource.type_name,
            &decode(instance, stored, &schema)?,
        );
        Ok((
            instance.clone(),
            Secrets::of(Matching::Balanced, [&value]).mark_copies(&value),
        ))
    });
    let objects: BTreeMap<Instance, Value> = objects.collect::<Result<_>>()?;
    run.publish_existing(address, objects.into_iter().collect());
    Ok(())
}

/// Upgrading an object would take a configured provider, and so credentials.
fn decode(address: &Instance, stored: &StoredObject, schema: &Schema) -> Result<Value> {
    let value = match &stored.attributes {
        Attributes::Json(text) if stored.schema_version == schema.version => {
            json::decode(text, &schema.block.ty()).ok()
        }
        _ => None,
    };
    let value = value.ok_or_else(|| {
        Diagnostic::error(format!(
            "{address} was stored by another version of its provider"
        ))
        .help("Run `reconcile refresh` first.")
    })?;
    let marks: Vec<_> = stored
        .sensitive
        .iter()
        .map(|path| (path.clone(), Marks::SENSITIVE))
        .collect();
    Ok(schema.block.mark_sensitive(&value).with_path_marks(&marks))
}
