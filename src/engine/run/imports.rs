//! Evaluates `import` blocks, and fetches the objects that they name.

use super::EvalContext;
use super::expansion::unknown_repetition;
use super::expressions::Expressions;
use super::sessions::provider_key;
use crate::address::{ConfigResource, Instance, Key, ModuleInstance};
use crate::config::Import;
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::engine::graph::Graph;
use crate::engine::{Engine, ImportRequest, Lookup, RequestedBy};
use crate::find::{Fetched, fetch_by_key};
use crate::plan::Work;
use crate::provider::{ImportKey, Object, Operations};
use crate::syntax::Expr;
use crate::value::{self, Marks, Type, Value};

/// What the `import` blocks that aim at `target` ask for.
pub async fn evaluate_imports(
    expressions: &Expressions<'_>,
    graph: &Graph,
    target: &ConfigResource,
) -> Result<Vec<ImportRequest>> {
    let mut wanted = Vec::new();
    for (path, import) in graph.imports(target) {
        let job = async |module: &ModuleInstance| {
            let mut wanted = Vec::new();
            for context in import_contexts(expressions, module, import).await? {
                wanted.push(evaluate_import(expressions, import, &context).await?);
            }
            Ok(wanted)
        };
        wanted.extend(
            expressions
                .values
                .in_each_instance(path, job)
                .await?
                .into_iter()
                .flatten(),
        );
    }
    Ok(wanted)
}

/// What an `import` block of the root module asks for, each with the key of its provider.
pub async fn evaluate_with_provider_keys(
    expressions: &Expressions<'_>,
    import: &Import,
) -> Result<Vec<(ImportRequest, Key)>> {
    let mut wanted = Vec::new();
    for context in import_contexts(expressions, &ModuleInstance::default(), import).await? {
        let key = match import.provider.as_ref().and_then(|p| p.key.as_ref()) {
            Some(expr) => provider_key(expressions, &context, expr).await?,
            None => Key::None,
        };
        wanted.push((evaluate_import(expressions, import, &context).await?, key));
    }
    Ok(wanted)
}

async fn import_contexts(
    expressions: &Expressions<'_>,
    module: &ModuleInstance,
    import: &Import,
) -> Result<Vec<EvalContext>> {
    let context = EvalContext::new(module);
    let Some(expr) = &import.for_each else {
        return Ok(vec![context]);
    };
    let items = expressions
        .evaluate(&context, &|e| e.import_for_each(expr))
        .await?;
    let items = items.ok_or_else(|| unknown_repetition("for_each", &expr.span))?;
    Ok(items
        .into_iter()
        .map(|(key, value)| context.with_each(key.to_value(), value))
        .collect())
}

async fn evaluate_import(
    expressions: &Expressions<'_>,
    import: &Import,
    context: &EvalContext,
) -> Result<ImportRequest> {
    let mut module = context.module.clone();
    for (call, key) in &import.to.module {
        module = module.child(call, import_key(expressions, context, key.as_ref()).await?);
    }
    let key = import_key(expressions, context, import.to.key.as_ref()).await?;
    let lookup = match (&import.id, &import.identity) {
        (Some(id), _) => Lookup::Key(ImportKey::Id(import_id(expressions, context, id).await?)),
        (None, Some(identity)) => Lookup::Key(ImportKey::Identity(
            known_value(expressions, context, identity).await?,
        )),
        (None, None) => Lookup::Derive,
    };
    Ok(ImportRequest {
        address: Instance {
            module,
            resource: import.to.resource.clone(),
            key,
        },
        lookup,
        requested_by: RequestedBy::Block,
        span: Some(import.span.clone()),
    })
}

async fn import_key(
    expressions: &Expressions<'_>,
    context: &EvalContext,
    expr: Option<&Expr>,
) -> Result<Key> {
    let Some(expr) = expr else {
        return Ok(Key::None);
    };
    let key = known_value(expressions, context, expr).await?;
    Key::from_value(&key)
        .filter(|_| key.marks().is_empty())
        .ok_or_else(|| {
            let help = "Use a string or a whole number that is not secret.";
            Diagnostic::error("Invalid instance key")
                .help(help)
                .at(&expr.span)
                .into()
        })
}

async fn import_id(
    expressions: &Expressions<'_>,
    context: &EvalContext,
    expr: &Expr,
) -> Result<Value> {
    let id = value::convert(
        &known_value(expressions, context, expr).await?,
        &Type::String,
    )
    .ok();
    id.filter(|id| id.as_str().is_some_and(|text| !text.is_empty()))
        .ok_or_else(|| {
            let help = "Use a string that is not empty.";
            Diagnostic::error("Invalid import ID")
                .help(help)
                .at(&expr.span)
                .into()
        })
}

/// A value that is known now and may be kept in a plan.
async fn known_value(
    expressions: &Expressions<'_>,
    context: &EvalContext,
    expr: &Expr,
) -> Result<Value> {
    let value = expressions.value(context, expr).await?;
    let problem = match value.is_wholly_known() {
        false => "is not known until apply",
        true if value.deep_marks().contains(Marks::EPHEMERAL) => "is ephemeral",
        true => return Ok(value),
    };
    let error = Diagnostic::error(format!("This part of an import {problem}"));
    Err(error
        .help("Use a literal, a variable or a data source.")
        .at(&expr.span)
        .into())
}

pub fn does_not_exist(address: &Instance) -> Diagnostic {
    Diagnostic::error(format!(
        "The object to import into {address} does not exist"
    ))
    .help("Check the ID, and the provider's account and region.")
}

/// The object that `wanted` names, for a caller that has no block to describe it.
pub async fn fetch_object(
    engine: &Engine,
    wanted: &ImportRequest,
    ops: &Operations,
) -> Result<Object> {
    match fetch_import(engine, wanted, ops).await? {
        Fetched::Object(object) => Ok(object),
        Fetched::NoImporter(_) => {
            let error =
                Diagnostic::error(format!("{} has no importer that works", ops.type_name()))
                    .detail(
                        "Such an object cannot be observed, and no block can be generated for it.",
                    )
                    .help("Write its block, and import it into that.");
            Err(blame(wanted, error.into()))
        }
    }
}

/// Makes the import call for `wanted`, whose object must exist.
pub async fn fetch_import(
    engine: &Engine,
    wanted: &ImportRequest,
    ops: &Operations,
) -> Result<Fetched> {
    let address = &wanted.address;
    let read = async {
        let fetched = match &wanted.lookup {
            Lookup::Key(key) => fetch_by_key(engine.adopter.rules(), ops, key).await?,
            Lookup::Copy(stored) => {
                let stored = ops.upgrade(stored).await?;
                (engine.adopter.refresh(ops, &stored).await?).map(Fetched::Object)
            }
            Lookup::Derive => None,
        };
        fetched.ok_or_else(|| does_not_exist(address).into())
    };
    let result = engine
        .progress
        .track(Work::Import, address, None, Box::pin(read))
        .await;
    engine.relay_warnings(address, ops);
    result.map_err(|errors| blame(wanted, errors))
}

fn blame(wanted: &ImportRequest, errors: Diagnostics) -> Diagnostics {
    match &wanted.span {
        Some(span) => errors.or_at(span).or_about(&wanted.address),
        None => errors.or_about(&wanted.address),
    }
}
