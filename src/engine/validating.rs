//! Checks a configuration with no state, no variable values and no configured provider.

use std::collections::BTreeMap;

use super::Engine;
use super::graph::{Graph, Node, Selection};
use super::run::{Purpose, ResourceInstance, Run};
use crate::diagnostic::Result;
use crate::eval::Phase;
use crate::value::{Marks, Value};

pub async fn validate(engine: &Engine) -> Result<()> {
    let graph = Graph::build(&engine.config, [])?;
    let inputs = BTreeMap::new();
    let run = Run::new(
        engine,
        &graph,
        &inputs,
        (Purpose::Validate, Phase::Validate),
        None,
    );
    let instance = async |instance: &ResourceInstance| {
        let (_, ops) = instance
            .prepare(&run, &run.sessions.provider_of(instance).await?)
            .await?;
        engine.relay_warnings(&instance.address, &ops);
        super::planning::check_lifecycle_paths(instance)?;
        super::planning::is_protected(&run, instance.block, &instance.address.module).await?;
        let object = stand_in(instance);
        Box::pin(super::provisioning::validate(&run, instance, &object)).await?;
        run.checks.postconditions(instance, object).await
    };
    let visit = async |node: &Node| match node {
        Node::Resource(block) => run.each_instance(block, &instance).await,
        _ => Ok(()),
    };
    let selected = Selection::everything(&graph).nodes;
    run.walk(&graph.dag, &selected, &|node| Box::pin(visit(node)))
        .await?;
    super::planning::check_import_targets(&engine.config)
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
