//! Adoption against a scripted provider, for the behaviours and faults that no real one has on demand.

mod evidence;
mod property;
mod scripted;

use super::Rules;
use crate::diagnostic::{Result, Source};
use crate::syntax::parse_body;

pub use scripted::connect;

/// The embedded packs, and `text` as the user's rules.
pub fn rules(text: &str) -> Result<Rules> {
    let body = parse_body(&Source::new("reconcile.hcl", text))?;
    Rules::new(&body.content(&|_| None)?.blocks, &[])
}
