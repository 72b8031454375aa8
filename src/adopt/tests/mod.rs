//! Adoption against a scripted provider, for the behaviours and faults that no real one has on demand.

mod decoys;
mod evidence;
mod failures;
mod groups;
mod identity;
mod no_importer;
mod policies;
mod property;
pub mod scripted;
mod stored;
mod support;
mod unchecked;
mod witnesses;
mod write_only;

use crate::rules::tests::rules;

pub use scripted::connect;
