//! What a plan says about a replacement or deletion in which unverified values have a part.

use std::fmt;

use crate::address::{ConfigResource, Instance};
use crate::value::Path;

#[derive(Clone, Debug, PartialEq)]
pub struct Blocking {
    pub kind: BlockingKind,
    /// The unverified values at the root of the change, in this object or in those that it needs.
    pub causes: Vec<UnverifiedValue>,
    /// What else would be replaced if this change went ahead. The plan does not show it otherwise.
    pub also_replaces: Vec<Instances>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockingKind {
    /// The change would go away if every unverified value were true. It cannot be applied.
    Blocked,
    /// A real difference forces the replacement too, so it can be applied. `import` still does not
    /// store the object, since only the unverified values would be left once that is corrected.
    AlsoForced,
}

#[derive(Clone, Debug, PartialEq)]
pub struct UnverifiedValue {
    pub owner: Instances,
    pub path: Path,
    /// Whether `--assume` can accept it.
    pub assumable: bool,
}

/// Some instances of one block. Several are named by their block, because a list of them in each
/// of many changes would grow with the square of a `count`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Instances {
    One(Instance),
    Several(ConfigResource),
}

impl Blocking {
    pub fn new(kind: BlockingKind) -> Self {
        Self {
            kind,
            causes: Vec::new(),
            also_replaces: Vec::new(),
        }
    }
}

impl Instances {
    /// `addresses` are all of one block. `None` if there are none.
    pub fn of<'a>(mut addresses: impl Iterator<Item = &'a Instance>) -> Option<Self> {
        let first = addresses.next()?;
        Some(if addresses.any(|other| other != first) {
            Self::Several(first.config())
        } else {
            Self::One(first.clone())
        })
    }
}

impl fmt::Display for Instances {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::One(address) => address.fmt(f),
            Self::Several(block) => write!(f, "{block}[*]"),
        }
    }
}
