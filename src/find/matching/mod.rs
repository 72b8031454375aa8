//! Finds the live object that a resource block describes, where no import ID is given.
//!
//! Take a subnet whose network has been matched. [`catalog`] gives the subnets that the provider lists.
//! [`search`] keeps those that have the block's `Name` tag ([`names`]) and that nobody else holds, and
//! asks the provider whether it would replace each ([`fit`]). If one is left, [`outcome`] calls it a
//! match, and the subnet's dependants are looked for with its ID.
//!
//! That sees one instance at a time. After all have been looked for, [`review`] compares them: it takes
//! back a match whose object fits another instance too, and it settles an instance by the objects that
//! its dependants refer to. The search is then repeated with that knowledge, until none is added. Every
//! provider call is remembered, so a repetition makes new calls only for blocks whose arguments changed.

mod catalog;
mod findings;
mod fit;
mod names;
mod outcome;
mod parents;
mod pool;
mod review;
mod search;

pub use outcome::Outcome;
pub use parents::{Known, Parent};
pub use review::{Knowledge, Reference};
pub use search::{Matcher, Sought};
