//! `terraform_remote_state`: the outputs of another state.

use std::collections::BTreeMap;

use super::schema;
use crate::builtin::{is_set, text, with};
use crate::diagnostic::{Diagnostic, Result};
use crate::platform::WorkingDir;
use crate::schema::{Attribute, Schema};
use crate::state::{BackendSettings, DEFAULT_WORKSPACE, Store};
use crate::value::{Fields, Path, Type, Value};

pub fn arguments() -> Schema {
    schema([
        ("backend", Attribute::required(Type::String)),
        ("config", Attribute::optional(Type::Dynamic)),
        ("defaults", Attribute::optional(Type::Dynamic)),
        ("outputs", Attribute::computed(Type::Dynamic)),
        ("workspace", Attribute::optional(Type::String)),
    ])
}

/// As in the other tools, an output that is sensitive there is not sensitive here.
pub async fn read(
    config: &Value,
    dir: &WorkingDir,
    env: &BTreeMap<String, String>,
) -> Result<Value> {
    let mut outputs = entries(config, "defaults")?;
    let settings = BackendSettings {
        kind: text(config, "backend").unwrap_or_default().to_owned(),
        config: Value::object(entries(config, "config")?),
        span: None,
    };
    let workspace = text(config, "workspace").unwrap_or(DEFAULT_WORKSPACE);
    let store = Store::open(dir, settings, workspace, env).await?;
    let state = store.read().await?.state;
    if state.lineage.is_empty() && state.outputs.is_empty() {
        let error = Diagnostic::error("The remote state does not exist")
            .detail(format!("Nothing is stored at {}.", store.location()))
            .help("Check `config` and `workspace`, or apply the other configuration first.");
        return Err(error.into());
    }
    outputs.extend(
        state
            .outputs
            .into_iter()
            .filter(|(_, value)| !value.is_null())
            .map(|(name, value)| (name, value.unmarked_deep())),
    );
    Ok(with(config, [("outputs", Value::object(outputs))]))
}

fn entries(config: &Value, name: &str) -> Result<Fields> {
    match config.get(name).and_then(Value::as_fields) {
        Some(fields) => Ok(fields.clone()),
        None if is_set(config, name) => {
            Err(Diagnostic::error(format!("`{name}` must be an object"))
                .on_path(Path::attr(name))
                .into())
        }
        None => Ok(Fields::new()),
    }
}
