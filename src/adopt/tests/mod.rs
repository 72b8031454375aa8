//! Adoption against a scripted provider, for the behaviours and faults that no real one has on demand.

mod decoys;
mod evidence;
mod failures;
mod identity;
mod no_importer;
mod property;
mod scripted;
mod support;
mod unchecked;
mod witnesses;

use crate::rules::tests::rules;

pub use scripted::connect;
