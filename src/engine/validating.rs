//! Checks a configuration with no state, no variable values and no configured provider.

use std::collections::{BTreeMap, BTreeSet};

use super::graph::{Graph, Node, Selection};
use super::run::{Purpose, ResourceInstance, Run};
use super::{Engine, block, planning, provisioning};
use crate::diagnostic::Result;
use crate::eval::Phase;
use crate::plan::{Action, Plan};
use crate::value::{Marks, Name, Value};

pub async fn validate(engine: &Engine) -> Result<()> {
    let graph = Graph::build(&engine.config, [])?;
    let run = without_values(engine, &graph);
    let instance = async |instance: &ResourceInstance| {
        let (_, ops) = instance
            .prepare(&run, &run.sessions.provider_of(instance).await?)
            .await?;
        engine.relay_warnings(&instance.address, &ops);
        planning::check_lifecycle_paths(instance)?;
        planning::is_protected(&run, instance.block, &instance.address.module).await?;
        let object = stand_in(instance);
        Box::pin(provisioning::validate(&run, instance, &object)).await?;
        run.checks.postconditions(instance, object).await
    };
    walk(&run, &Selection::everything(&graph), instance).await?;
    planning::check_import_targets(&engine.config)
}

/// Checks the provisioners of what `plan` creates, so that a mistake in one does not show only after the old object
/// is gone. The planned values are not used, since a provisioner may read a file that the apply has yet to write.
pub async fn provisioners(engine: &Engine, plan: &Plan) -> Result<()> {
    let created = plan
        .changes
        .iter()
        .filter(|it| matches!(it.action, Action::Create | Action::Replace(_)));
    let mut blocks: BTreeSet<_> = created.map(|it| it.address.config()).collect();
    blocks.retain(|it| block(&engine.config, it).is_some_and(|it| !it.provisioners.is_empty()));
    if blocks.is_empty() {
        return Ok(());
    }
    let graph = Graph::build(&engine.config, [])?;
    let run = without_values(engine, &graph);
    let instance = async |instance: &ResourceInstance| {
        let object = stand_in(instance);
        if blocks.contains(&instance.address.config()) {
            Box::pin(provisioning::validate(&run, instance, &object)).await?;
        }
        Ok(object)
    };
    let nodes = blocks
        .iter()
        .filter_map(|it| graph.dag.id(&Node::Resource(it.clone())));
    // The plan has given this walk's warnings already.
    let warnings = engine.warnings.take();
    let result = walk(&run, &Selection::only(&graph, nodes), instance).await;
    engine.warnings.reset_to(warnings);
    result
}

fn without_values<'a>(engine: &'a Engine, graph: &'a Graph) -> Run<'a> {
    const NO_INPUTS: &BTreeMap<Name, Value> = &BTreeMap::new();
    Run::new(
        engine,
        graph,
        NO_INPUTS,
        (Purpose::Validate, Phase::Validate),
        None,
    )
}

async fn walk(
    run: &Run<'_>,
    selection: &Selection,
    instance: impl AsyncFn(&ResourceInstance) -> Result<Value>,
) -> Result<()> {
    let visit = async |node: &Node| match node {
        Node::Resource(block) => run.each_instance(block, &instance).await,
        _ => Ok(()),
    };
    run.walk(&run.graph.dag, &selection.nodes, &|node| {
        Box::pin(visit(node))
    })
    .await
}

/// An object of unknowns, so that a misspelt or secret attribute is noticed where it is used.
fn stand_in(instance: &ResourceInstance) -> Value {
    let schema = &instance.schema.block;
    let object = schema
        .empty_value()
        .map_children(|_, field| Value::unknown(field.ty()));
    let ephemeral = instance.address.resource.mode == crate::address::Mode::Ephemeral;
    schema.mark_sensitive(&object).marked(if ephemeral {
        Marks::EPHEMERAL
    } else {
        Marks::NONE
    })
}
