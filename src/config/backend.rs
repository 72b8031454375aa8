//! Evaluates a backend's arguments. What they mean is for the backend to say.

use std::sync::Arc;

use super::static_scope::StaticScope;
use super::{Inputs, Module, files};
use crate::diagnostic::{Diagnostic, Diagnostics, Result, Source};
use crate::syntax::{self, Body};
use crate::value::{Fields, Name, Value};

/// The arguments in a `backend` block's body as an object without marks, in which a nested block is
/// an object too. Each of `overrides` is a `--backend-config`: `KEY=VALUE`, or a file's path.
pub fn backend_arguments(
    body: Option<&Body>,
    overrides: &[String],
    root: &Arc<Module>,
    inputs: &Inputs,
    workspace: &str,
) -> Result<Value> {
    let scope = StaticScope::root(root.clone(), inputs, workspace);
    let mut arguments = match body {
        Some(body) => fields(body, &scope)?,
        None => Fields::new(),
    };
    let overrides = overrides.iter().enumerate();
    for (index, given) in overrides.filter(|(_, given)| !given.is_empty()) {
        let file = inputs.working_dir.resolve(given);
        match given.split_once('=') {
            Some((key, text)) if syntax::is_identifier(key.trim()) => {
                arguments.extend([flag_argument(key.trim(), text, &scope)]);
            }
            _ if file.exists() => {
                let body = files::parse(&syntax::read_secret_source(file)?)?;
                arguments.extend(fields(&body, &scope)?);
            }
            _ => return Err(invalid_override(index + 1).into()),
        }
    }
    Ok(Value::object(arguments).unmarked_deep())
}

/// A mistyped `KEY=VALUE` may hold a secret, so the flag is named by its position.
fn invalid_override(position: usize) -> Diagnostic {
    Diagnostic::error("Invalid `--backend-config`")
        .detail(format!(
            "Number {position} is neither `KEY=VALUE` nor the path of a file that exists. It is not shown, because it may hold a secret."
        ))
        .help("Write `--backend-config KEY=VALUE`, or check the path.")
}

/// A value is text, unless it is a well-formed list or object.
fn flag_argument(key: &str, text: &str, scope: &StaticScope) -> (Name, Value) {
    let structure = text.starts_with(['[', '{']).then(|| {
        let source = Source::secret(format!("--backend-config {key}"), text);
        scope.evaluate(&syntax::parse_expression(&source)?)
    });
    let value = structure.and_then(Result::ok);
    (key.into(), value.unwrap_or_else(|| text.into()))
}

fn fields(body: &Body, scope: &StaticScope) -> Result<Fields> {
    let content = body.content(&|_| None)?;
    let mut errors = Diagnostics::default();
    let mut fields = Fields::new();
    for attribute in content.attributes {
        let value = errors.absorb(scope.evaluate(&attribute.expr));
        fields.extend(value.map(|value| (attribute.name, value)));
    }
    for block in content.blocks {
        if !block.labels.is_empty() || fields.contains_key(&block.kind) {
            let error = Diagnostic::error(format!("Unexpected `{}` block", block.kind));
            let help = "A block inside a backend has no labels and appears once.";
            errors.push(error.at(&block.header).help(help));
        } else if let Some(inner) = errors.absorb(self::fields(&block.body, scope)) {
            fields.insert(block.kind, Value::object(inner));
        }
    }
    errors.or(fields)
}
