//! Structural differences between values, and the verdict on a planned object.

mod align;
mod tree;
mod verdict;

pub use tree::{Diff, Part, changed_paths};
pub use verdict::Verdict;
