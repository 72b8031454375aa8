//! Running providers, and talking to them.
//!
//! A [`Pool`] hands out a [`Plugin`] for each provider, and that a [`Session`] for each of its
//! configurations. Everything above this module works through a session's [`Operations`], which
//! wrap the raw calls of the [`Provider`] trait in the preparation and checks that all callers need.

mod cache;
mod catalog;
mod growth;
mod grpc;
mod host;
mod interface;
mod operations;
mod plugin;
mod pool;
mod session;
#[cfg(test)]
pub mod tests;

use crate::diagnostic::Diagnostics;
use crate::diff::Verdict;
use crate::value::{Path, Value};

pub use catalog::{Capabilities, Definition, ProviderSchema};
pub use grpc::{ServeSettings, serve};
pub use interface::{
    Answer, ApplyReply, ApplyRequest, Failure, Imported, MoveSource, Opened, PlanReply,
    PlanRequest, Provider, Renewal, Reply, ResourceType,
};
pub use operations::{
    Ephemeral, Operations, SavedMarks, as_stored, lacks_importer, unmarked_attributes,
};
pub use plugin::{Origin, Plugin};
pub use pool::{CallTiming, Pool, Settings, SlowCall, Timings};
pub use session::{Connection, Session};

/// What stands for a secret in text that a provider wrote.
const MASK: &str = "(sensitive value)";

/// An object as a provider describes it.
#[derive(Clone, Debug, PartialEq)]
pub struct Object {
    pub value: Value,
    /// The provider's own notes, which go back to it with the next call.
    pub private: Vec<u8>,
    pub identity: Option<Value>,
}

impl From<Value> for Object {
    fn from(value: Value) -> Self {
        Self {
            value,
            private: Vec::new(),
            identity: None,
        }
    }
}

/// What names the object to import. It is marked if it is a secret.
#[derive(Clone, Debug, PartialEq)]
pub enum ImportKey {
    Id(Value),
    Identity(Value),
}

impl ImportKey {
    pub fn value(&self) -> &Value {
        match self {
            Self::Id(value) | Self::Identity(value) => value,
        }
    }
}

/// A provider's plan for one object.
#[derive(Clone, Debug)]
pub struct Planned {
    pub verdict: Verdict,
    pub object: Object,
    /// The changes that force replacement.
    pub replace_paths: Vec<Path>,
    /// The type comes from the legacy SDK, whose zero values stand for null.
    pub legacy: bool,
}

impl Planned {
    /// Whether each attribute that forces the replacement has a value that is not known yet.
    pub fn is_replaced_only_by_unknowns(&self) -> bool {
        self.replace_paths.iter().all(|path| {
            let attribute = (path.steps().first()).and_then(|step| self.object.value.child(step));
            attribute.is_some_and(|value| !value.is_wholly_known())
        })
    }
}

/// What an apply call is to do. `planned` and `config` are those of the plan for it.
#[derive(Clone, Copy)]
pub enum Mutation<'a> {
    Create {
        planned: &'a Object,
        config: &'a Value,
    },
    Update {
        prior: &'a Object,
        planned: &'a Object,
        config: &'a Value,
    },
    /// The private data of `prior` should be that from [`Operations::plan_destroy`].
    Delete { prior: &'a Object },
}

impl<'a> Mutation<'a> {
    /// An update of `prior` if there is one, and otherwise a creation.
    pub fn write(prior: Option<&'a Object>, planned: &'a Object, config: &'a Value) -> Self {
        match prior {
            Some(prior) => Self::Update {
                prior,
                planned,
                config,
            },
            None => Self::Create { planned, config },
        }
    }
}

/// How an apply call ended.
#[derive(Debug)]
pub struct Applied {
    /// What must be stored, even beside errors. `None` if there is no object.
    pub object: Option<Object>,
    pub errors: Diagnostics,
    /// The call was made and no usable reply came, so nobody knows what it did.
    pub lost: bool,
}

/// An object that a provider found.
#[derive(Clone, Debug)]
pub struct Listed {
    pub identity: Value,
    /// For people to read.
    pub name: String,
    pub object: Option<Value>,
}
