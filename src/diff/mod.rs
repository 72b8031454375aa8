//! Structural differences between values, and the verdict on a planned object.

mod verdict;

pub use verdict::Verdict;
