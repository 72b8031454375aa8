//! Finds live objects: the one that a resource block describes, or all that a provider can list.

mod derive;
pub mod discover;

pub use derive::derive_key;
