//! What `--verify` found out about a stored object, beyond its entry in the plan's drift.

use crate::diagnostic::Diagnostics;
use crate::value::Name;

#[derive(Clone, Debug, Default)]
pub struct Verification {
    /// The attributes whose outside change a plain read does not show.
    pub hidden: Vec<Name>,
    /// The attributes that the live object only spells in another way than the state does.
    pub respelt: Vec<Name>,
    pub omitted: Option<Omitted>,
}

/// Why an object was read, but not verified in full.
#[derive(Clone, Debug)]
pub enum Omitted {
    /// No ID is known that imports it. This is why the likely ones did not.
    NotImported(String),
    /// A question to the provider failed.
    Failed(Diagnostics),
}
