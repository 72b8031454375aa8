//! The raw calls that a provider answers, the same for every protocol version.

use std::sync::Arc;
use std::time::SystemTime;

use async_trait::async_trait;

use super::{ImportKey, Listed, Object, ProviderSchema};
use crate::address::{Mode, ProviderAddr};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::schema::{Function, Schema};
use crate::state::{Attributes, StoredObject};
use crate::value::{Name, Path, Type, Value};

/// Values cross this trait without marks, and a null value stands for an absent object. A call
/// that a provider leaves out is unimplemented, unless doing nothing is a fair answer.
#[async_trait]
pub trait Provider: Send + Sync {
    async fn schema(&self) -> Answer<ProviderSchema>;

    async fn validate_provider(&self, _schema: &Schema, _config: &Value) -> Answer<()> {
        Ok(().into())
    }

    async fn configure(&self, _schema: &Schema, _config: &Value) -> Answer<()> {
        Ok(().into())
    }

    async fn validate(&self, _ty: &ResourceType, _config: &Value) -> Answer<()> {
        Ok(().into())
    }

    /// Reads attributes that were stored under `version` of the type's schema.
    async fn upgrade(&self, ty: &ResourceType, version: u64, stored: &Attributes) -> Answer<Value>;

    async fn upgrade_identity(
        &self,
        _ty: &ResourceType,
        _version: u64,
        _json: &str,
    ) -> Answer<Option<Value>> {
        Err(Failure::Unimplemented)
    }

    async fn move_from(&self, _ty: &ResourceType, _source: MoveSource<'_>) -> Answer<Object> {
        Err(Failure::Unimplemented)
    }

    async fn read(&self, ty: &ResourceType, current: &Object) -> Answer<Object>;

    async fn plan(&self, ty: &ResourceType, request: PlanRequest<'_>) -> Answer<PlanReply>;

    async fn apply(&self, ty: &ResourceType, request: ApplyRequest<'_>) -> Answer<ApplyReply>;

    async fn import(&self, _ty: &ResourceType, _key: &ImportKey) -> Answer<Imported> {
        Err(Failure::Unimplemented)
    }

    /// `query` is the schema of `config`.
    async fn list(
        &self,
        _ty: &ResourceType,
        _query: &Schema,
        _config: &Value,
        _limit: usize,
    ) -> Answer<Vec<Listed>> {
        Err(Failure::Unimplemented)
    }

    async fn read_data(&self, _ty: &ResourceType, _config: &Value) -> Answer<Value> {
        Err(Failure::Unimplemented)
    }

    async fn open(&self, _ty: &ResourceType, _config: &Value) -> Answer<Opened> {
        Err(Failure::Unimplemented)
    }

    async fn renew(&self, _ty: &ResourceType, _private: &[u8]) -> Answer<Renewal> {
        Err(Failure::Unimplemented)
    }

    async fn close(&self, _ty: &ResourceType, _private: &[u8]) -> Answer<()> {
        Ok(().into())
    }

    async fn call_function(
        &self,
        _name: &str,
        _signature: &Function,
        _arguments: &[Value],
    ) -> Answer<Value> {
        Err(Failure::Unimplemented)
    }

    /// Asks the calls in flight to return early.
    async fn stop(&self) {}

    /// The memory that its process holds, if it has a process of its own.
    fn resident_bytes(&self) -> Option<u64> {
        None
    }
}

/// One type of resource, data source or ephemeral resource.
#[derive(Clone, Debug)]
pub struct ResourceType {
    pub mode: Mode,
    pub name: Name,
    pub schema: Arc<Schema>,
}

impl ResourceType {
    pub fn ty(&self) -> Type {
        self.schema.block.ty()
    }

    pub fn identity_ty(&self) -> Option<Type> {
        Some(self.schema.identity.as_ref()?.block.ty())
    }

    /// The value that stands for no object.
    pub fn absent(&self) -> Value {
        Value::null(self.ty())
    }
}

pub type Answer<T> = Result<Reply<T>, Failure>;

/// Only an apply call has errors beside its value. Any other is refused instead.
#[derive(Clone, Debug)]
pub struct Reply<T> {
    pub value: T,
    pub diagnostics: Diagnostics,
}

impl<T> Reply<T> {
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Reply<U> {
        Reply {
            value: change(self.value),
            diagnostics: self.diagnostics,
        }
    }
}

impl<T> From<T> for Reply<T> {
    fn from(value: T) -> Self {
        Self {
            value,
            diagnostics: Diagnostics::default(),
        }
    }
}

#[derive(Clone, Debug)]
pub enum Failure {
    /// The provider reported errors, or the call was never made.
    Refused(Diagnostics),
    Unimplemented,
    /// The provider lives, but its reply made no sense.
    Garbled(String),
    /// The provider went away. This holds its last words.
    Crashed(String),
}

impl From<Diagnostics> for Failure {
    fn from(errors: Diagnostics) -> Self {
        Self::Refused(errors)
    }
}

impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Self {
        Self::Refused(error.into())
    }
}

#[derive(Clone, Copy)]
pub struct PlanRequest<'a> {
    pub prior: &'a Object,
    pub proposed: &'a Value,
    pub config: &'a Value,
}

pub struct PlanReply {
    pub planned: Object,
    pub requires_replace: Vec<Path>,
    /// The older SDK cannot keep to the rules for plans, and asks to be excused.
    pub legacy: bool,
}

/// Only this layer can build one, so no other code can call [`Provider::apply`] past the journal.
#[derive(Clone, Copy)]
pub struct ApplyRequest<'a> {
    pub prior: &'a Value,
    pub planned: &'a Object,
    pub config: &'a Value,
    pub(super) _seal: Seal,
}

#[derive(Clone, Copy)]
pub(super) struct Seal;

pub struct ApplyReply {
    pub object: Object,
    pub legacy: bool,
}

#[derive(Default)]
pub struct Imported {
    /// Of the type that was asked for. They hold just enough for a read.
    pub stubs: Vec<Object>,
    /// The types of any other objects that came along.
    pub other_types: Vec<String>,
}

/// A stored object that is to change its type.
#[derive(Clone, Copy)]
pub struct MoveSource<'a> {
    pub provider: &'a ProviderAddr,
    pub type_name: &'a str,
    pub stored: &'a StoredObject,
}

pub struct Opened {
    pub value: Value,
    pub renewal: Renewal,
}

pub struct Renewal {
    pub private: Vec<u8>,
    /// When the ephemeral resource must next be renewed, if ever.
    pub due: Option<SystemTime>,
}
