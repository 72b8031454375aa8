//! The documents of `terraform show -json`. Each resource is built, written and dropped in turn.

mod answers;
mod checks;
mod configuration;
mod expressions;
mod mirror;
mod plan;
mod schemas;
mod values;

use std::io::{self, BufWriter, Write};

use serde::{Serialize, Serializer};
use serde_json::Value as Json;

pub use answers::{validation_json, version_json};
pub use configuration::configuration_json;
pub use plan::plan_json;
pub use schemas::schemas_json;
pub use values::state_json;

/// The release whose formats these are. Readers such as `terraform-json` insist on one.
const TERRAFORM_VERSION: &str = "1.11.4";

fn write_document(out: &mut dyn Write, document: &impl Serialize) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, out);
    serde_json::to_writer(&mut out, document)?;
    out.write_all(b"\n")?;
    out.flush()
}

/// An array whose elements become JSON only as they are written.
struct Streamed<'a, T> {
    items: Vec<T>,
    to_json: &'a dyn Fn(&T) -> Json,
}

impl<T> Streamed<'_, T> {
    fn is_empty(&self) -> bool {
        self.items.is_empty()
    }
}

impl<T> Serialize for Streamed<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.items.iter().map(self.to_json))
    }
}

/// An object whose optional members are left out, as Go's `omitempty` does.
#[derive(Default)]
pub(super) struct Object(serde_json::Map<String, Json>);

impl Object {
    pub fn with(mut self, name: &str, value: impl Into<Json>) -> Self {
        self.0.insert(name.into(), value.into());
        self
    }

    pub fn maybe(self, name: &str, value: Option<impl Into<Json>>) -> Self {
        match value {
            Some(value) => self.with(name, value),
            None => self,
        }
    }

    /// Leaves out null, false, and what is empty.
    pub fn filled(self, name: &str, value: impl Into<Json>) -> Self {
        let value = value.into();
        let is_empty = match &value {
            Json::Null | Json::Bool(false) => true,
            Json::String(text) => text.is_empty(),
            Json::Array(items) => items.is_empty(),
            Json::Object(members) => members.is_empty(),
            _ => false,
        };
        self.maybe(name, (!is_empty).then_some(value))
    }
}

impl From<Object> for Json {
    fn from(object: Object) -> Self {
        Self::Object(object.0)
    }
}

pub(super) use values::{key_json, output_json};

#[cfg(test)]
mod tests;
