//! Adoption against a scripted provider, for the behaviours and faults that no real one has on demand.

mod decoys;
mod evidence;
mod failures;
mod groups;
mod identity;
pub mod layout;
mod no_importer;
mod policies;
mod property;
mod scripted;
mod stored;
mod support;
mod unchecked;
mod witnesses;
pub mod world;
mod write_only;

use crate::rules::tests::rules;

pub use world::connect;
