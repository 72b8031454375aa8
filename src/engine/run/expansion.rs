//! The instances that `count`, `for_each` and `enabled` make of a block.

use std::cell::Cell;

use super::expressions::Expressions;
use super::{EvalContext, Purpose};
use crate::address::{Key, ModuleInstance, ModulePath};
use crate::config::Repetition;
use crate::diagnostic::{Diagnostic, Result, Span};
use crate::eval::Evaluator;
use crate::value::{Type, Value};

/// How many instances one block may have, over all instances of its module.
const MAX_INSTANCES: usize = 1_000_000;

/// The instances of one block in one module instance.
pub struct Expansion {
    pub instances: Vec<(Key, EvalContext)>,
    /// False if there is one instance that stands for any number of them.
    pub is_exact: bool,
}

/// What expressions see of a block, given the values of its instances in key order.
pub fn shape(repetition: &Repetition, instances: Vec<(Key, Value)>) -> Value {
    let mut instances = instances.into_iter();
    let unkeyed = |(key, value): (Key, Value)| (key == Key::None).then_some(value);
    match repetition {
        Repetition::Single => instances
            .find_map(unkeyed)
            .unwrap_or(Value::unknown(Type::Dynamic)),
        Repetition::Enabled(_) => instances
            .find_map(unkeyed)
            .unwrap_or(Value::null(Type::Dynamic)),
        Repetition::Count(_) => {
            let counted = instances.filter(|(key, _)| matches!(key, Key::Int(_)));
            Value::tuple(counted.map(|(_, value)| value))
        }
        Repetition::ForEach(_) => Value::object(instances.filter_map(|(key, value)| match key {
            Key::Str(name) => Some((name, value)),
            _ => None,
        })),
    }
}

/// The instances of a resource or a module call, in each instance of the module that has it.
pub async fn expand_in_each(
    expressions: &Expressions<'_>,
    module: &ModulePath,
    repetition: &Repetition,
    span: &Span,
) -> Result<Vec<(ModuleInstance, Expansion)>> {
    let total = Cell::new(0);
    let job = async |module: &ModuleInstance| {
        if total.get() > MAX_INSTANCES {
            return Ok(None);
        }
        let expansion = expand(expressions, module, repetition).await?;
        total.set(total.get() + expansion.instances.len());
        Ok(Some((module.clone(), expansion)))
    };
    let expansions = expressions.values.in_each_instance(module, job).await?;
    check_instance_limit(total.get(), span)?;
    Ok(expansions.into_iter().flatten().collect())
}

pub async fn expand(
    expressions: &Expressions<'_>,
    module: &ModuleInstance,
    repetition: &Repetition,
) -> Result<Expansion> {
    let context = EvalContext::new(module);
    let (expr, argument) = match repetition {
        Repetition::Single => {
            return Ok(Expansion {
                instances: vec![(Key::None, context)],
                is_exact: true,
            });
        }
        Repetition::Count(expr) => (expr, "count"),
        Repetition::ForEach(expr) => (expr, "for_each"),
        Repetition::Enabled(expr) => (expr, "enabled"),
    };
    let keys = |evaluator: &Evaluator| match repetition {
        Repetition::Count(_) => evaluator.count(expr),
        Repetition::ForEach(_) => evaluator.for_each(expr),
        _ => evaluator.enabled(expr),
    };
    match (
        expressions.evaluate(&context, &keys).await?,
        expressions.purpose,
    ) {
        (Some(keys), Purpose::Converge | Purpose::Inspect | Purpose::Evaluate) => {
            let instances = keys.into_iter().map(|(key, value)| match &key {
                Key::None => (key, context.clone()),
                Key::Int(_) => (key, context.with_count(value)),
                Key::Str(_) => (key.clone(), context.with_each(key.to_value(), value)),
            });
            Ok(Expansion {
                instances: instances.collect(),
                is_exact: true,
            })
        }
        (None, Purpose::Converge) => Err(unknown_repetition(argument, &expr.span).into()),
        _ => {
            let unknown = Value::unknown;
            let context = match repetition {
                Repetition::Count(_) => context.with_count(unknown(Type::Number)),
                Repetition::ForEach(_) => {
                    context.with_each(unknown(Type::String), unknown(Type::Dynamic))
                }
                _ => context,
            };
            Ok(Expansion {
                instances: vec![(Key::None, context)],
                is_exact: false,
            })
        }
    }
}

pub fn unknown_repetition(argument: &str, span: &Span) -> Diagnostic {
    Diagnostic::error(format!(
        "The value of `{argument}` is not known until apply"
    ))
    .detail("It depends on an object that does not exist yet, so the instances cannot be planned.")
    .help("Base it on values that are known now, or first apply what it needs with --target.")
    .at(span)
}

fn check_instance_limit(instances: usize, span: &Span) -> Result<()> {
    if instances <= MAX_INSTANCES {
        return Ok(());
    }
    let error = Diagnostic::error(format!(
        "This block has more than {MAX_INSTANCES} instances"
    ));
    Err(error
        .help("Split the configuration into several projects.")
        .at(span)
        .into())
}
