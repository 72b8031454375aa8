//! What a read-only question to a provider can bring.

use crate::diagnostic::{Diagnostic, Diagnostics, Result};

#[derive(Clone, Debug)]
pub enum Reply<T> {
    Given(T),
    /// Read found no object.
    Gone,
    /// Read found an object with another ID.
    Another,
    /// The call failed twice, or could not be made. That says nothing about the object.
    Failed(Diagnostics),
}

impl<T> Reply<T> {
    pub fn failed(why: &str) -> Self {
        Self::Failed(Diagnostic::error(why).into())
    }

    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Reply<U> {
        match self {
            Self::Given(given) => Reply::Given(change(given)),
            Self::Gone => Reply::Gone,
            Self::Another => Reply::Another,
            Self::Failed(errors) => Reply::Failed(errors),
        }
    }

    pub fn given(&self) -> Option<&T> {
        match self {
            Self::Given(given) => Some(given),
            _ => None,
        }
    }

    pub fn into_result(self) -> Result<T> {
        match self {
            Self::Given(given) => Ok(given),
            Self::Gone => Err(Diagnostic::error("The provider no longer found the object").into()),
            Self::Another => Err(Diagnostic::error("The provider found another object").into()),
            Self::Failed(errors) => Err(errors),
        }
    }
}

impl<T> From<Result<T>> for Reply<T> {
    fn from(result: Result<T>) -> Self {
        result.map_or_else(Self::Failed, Self::Given)
    }
}

/// Makes a call, and once more if it fails. Providers wait and retry by themselves too, so this
/// adds no delay.
pub async fn twice<T>(call: impl AsyncFn() -> Result<T>) -> Result<T> {
    match call().await {
        Err(_) => call().await,
        answer => answer,
    }
}

/// An error that says what could not be checked, followed by the provider's own.
pub fn explained(error: Diagnostic, causes: Diagnostics) -> Diagnostics {
    let mut errors = Diagnostics::from(error);
    errors.extend(causes);
    errors
}
