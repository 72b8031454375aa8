//! Finds live objects: the one that a resource block describes, or all that a provider can list.

mod calls;
mod derive;
pub mod discover;
mod holders;
mod inventory;
pub mod matching;
mod memo;
mod object;
mod references;
mod sources;

pub use calls::Calls;
pub use derive::{Fetched, derive_key, fetch_by_key};
pub use holders::{Holder, Holders};
pub use inventory::{Cause, Gap};
pub use references::{texts, texts_by_attribute};
