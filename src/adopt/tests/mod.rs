//! Adoption against a scripted provider, for the behaviours and faults that no real one has on demand.

mod evidence;
mod identity;
mod property;
mod scripted;

use crate::rules::tests::rules;

pub use scripted::connect;
