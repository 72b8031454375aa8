//! Structural differences between values, and the verdict on a planned object.

mod align;
mod tree;
mod verdict;

pub use align::{sequences as pair_sequences, sets as pair_sets};
pub use tree::{Diff, changed_paths};
pub use verdict::Verdict;
