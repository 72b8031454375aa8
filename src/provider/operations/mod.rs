//! The operations on one type of resource, with their preparation and their checks.
//!
//! Marks, such as the one on a sensitive value, come off on the way to the provider and go back on its answer.
//! Adoption also compares values without their marks, and uses [`marks`] for that too.

mod change;
mod ephemeral;
mod import;
mod marks;
mod stored;

use std::sync::{Arc, Mutex};

use aws_lc_rs::digest;

use self::marks::unmarked;
use super::pool::lock;
use super::session::Call;
use super::{Answer, Connection, Failure, Object, Provider, ResourceType};
use crate::address::Mode;
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::schema::Schema;
use crate::value::{Marks, Name, Value, msgpack};

pub use ephemeral::Ephemeral;
pub use import::lacks_importer;
pub use marks::{SavedMarks, unmarked_attributes};
pub use stored::as_stored;

/// Clones share their warnings.
#[derive(Clone)]
pub struct Operations {
    connection: Connection,
    ty: ResourceType,
    warnings: Arc<Mutex<Diagnostics>>,
}

impl Operations {
    pub(super) fn new(connection: Connection, ty: ResourceType) -> Self {
        Self {
            connection,
            ty,
            warnings: Arc::default(),
        }
    }

    pub fn schema(&self) -> &Arc<Schema> {
        &self.ty.schema
    }

    pub fn type_name(&self) -> &Name {
        &self.ty.name
    }

    pub fn connection(&self) -> &Connection {
        &self.connection
    }

    /// The warnings since the last time, each once.
    pub fn take_warnings(&self) -> Diagnostics {
        std::mem::take(&mut lock(&self.warnings))
    }

    /// A configuration that this session has already accepted is not sent again.
    pub async fn validate(&self, config: &Value) -> Result<()> {
        self.refuse_ephemeral(config)?;
        let call = self.call("validate", &[config]);
        let config = &config.unmarked_deep();
        let ask =
            || call.read_only(|provider| async move { provider.validate(&self.ty, config).await });
        let answer = match self.fingerprint(config) {
            Some(key) => self
                .connection
                .accepted(key)
                .get_or_try_init(ask)
                .await
                .cloned(),
            None => ask().await,
        };
        self.conclude(&call, answer)
    }

    fn fingerprint(&self, config: &Value) -> Option<[u8; 32]> {
        let mut hash = digest::Context::new(&digest::SHA256);
        hash.update(self.ty.name.as_bytes());
        hash.update(&[0, self.ty.mode as u8]);
        hash.update(&msgpack::encode(config, &self.ty.ty()).ok()?);
        hash.finish().as_ref().try_into().ok()
    }

    /// The object as it is now. `None` if it is gone.
    pub async fn read(&self, object: &Object) -> Result<Option<Object>> {
        let current = &unmarked(object);
        let involved = [&object.value];
        let read = self.ask("read", &involved, |provider| async move {
            provider.read(&self.ty, current).await
        });
        let read = read.await?;
        Ok((!read.value.is_null()).then(|| self.fit_to_store(read, &[&object.value])))
    }

    pub async fn read_data(&self, config: &Value) -> Result<Value> {
        self.refuse_ephemeral(config)?;
        let without_marks = &config.unmarked_deep();
        let involved = [config];
        let read = self.ask("read data", &involved, |provider| async move {
            provider.read_data(&self.ty, without_marks).await
        });
        let value = self.complete(read.await?)?;
        Ok(self.marked_like(&value, &[config]))
    }

    /// A result that has to be an object with nothing left unknown.
    fn complete(&self, value: Value) -> Result<Value> {
        if value.is_null() {
            Err(self.provider_bug("returned no result").into())
        } else if !value.is_wholly_known() {
            Err(self.provider_bug("left part of its result unknown").into())
        } else {
            Ok(value)
        }
    }

    /// Whatever is planned or read ends up in plans and state, where no ephemeral value may go.
    fn refuse_ephemeral(&self, config: &Value) -> Result<()> {
        if self.ty.mode == Mode::Ephemeral || !config.deep_marks().contains(Marks::EPHEMERAL) {
            return Ok(());
        }
        let stored = self.ty.schema.block.without_write_only(config).path_marks();
        let ephemeral = stored
            .into_iter()
            .filter(|(_, marks)| marks.contains(Marks::EPHEMERAL));
        let errors = ephemeral.map(|(path, _)| {
            Diagnostic::error("Invalid use of an ephemeral value")
                .detail(format!(
                    "`{path}` is kept in the state, and ephemeral values are never stored."
                ))
                .help("Use a write-only argument, or a value that is not ephemeral.")
                .on_path(path)
        });
        errors.collect::<Diagnostics>().or(())
    }

    /// Starts a call that involves `values`, whose secrets are kept out of whatever it reports.
    fn call(&self, name: &'static str, values: &[&Value]) -> Call<'_> {
        let values = values
            .iter()
            .map(|value| self.ty.schema.block.mark_sensitive(value));
        self.connection.call(name, &self.ty.name, values.collect())
    }

    /// Makes a call that changes nothing.
    async fn ask<T, F: Future<Output = Answer<T>>>(
        &self,
        name: &'static str,
        values: &[&Value],
        request: impl Fn(Arc<dyn Provider>) -> F,
    ) -> Result<T> {
        let call = self.call(name, values);
        self.conclude(&call, call.read_only(request).await)
    }

    fn conclude<T>(&self, call: &Call, answer: Answer<T>) -> Result<T> {
        let reply = call.report(answer)?;
        if reply.diagnostics.has_errors() {
            return Err(reply.diagnostics);
        }
        self.warn(reply.diagnostics);
        Ok(reply.value)
    }

    fn warn(&self, warnings: impl IntoIterator<Item = Diagnostic>) {
        for warning in warnings {
            let mut kept = lock(&self.warnings);
            let same = |other: &Diagnostic| {
                (&other.summary, &other.detail, &other.path)
                    == (&warning.summary, &warning.detail, &warning.path)
            };
            if !kept.iter().any(same) {
                kept.push(warning);
            }
        }
    }

    /// `value` with the marks of `sources` and of the schema, and nothing that is write-only.
    fn marked_like(&self, value: &Value, sources: &[&Value]) -> Value {
        let marked = SavedMarks::of(sources).put_on(value);
        let block = &self.ty.schema.block;
        block.mark_sensitive(&block.without_write_only(&marked))
    }

    /// An object that a provider says exists, made fit to store.
    fn fit_to_store(&self, object: Object, sources: &[&Value]) -> Object {
        let value = self
            .ty
            .schema
            .block
            .with_empty_blocks(&object.value.unknown_as_null());
        Object {
            value: self.marked_like(&value, sources),
            private: object.private,
            identity: object.identity.as_ref().map(Value::unknown_as_null),
        }
    }

    fn provider_bug(&self, what: &str) -> Diagnostic {
        let provider = self.connection.provider();
        Diagnostic::error(format!("The provider {what} for {}", self.ty.name)).help(format!(
            "This is a bug in {provider}. Report it to that provider's maintainers."
        ))
    }
}

/// For calls that a provider is free to leave out or to turn down.
fn optional<T>(answer: Answer<T>) -> Answer<Option<T>> {
    match answer {
        Ok(reply) => Ok(reply.map(Some)),
        Err(Failure::Unimplemented | Failure::Refused(_)) => Ok(None.into()),
        Err(failure) => Err(failure),
    }
}
