//! The warnings that have been given and not yet shown.

use std::cell::RefCell;

use crate::diagnostic::{Diagnostics, Severity};

#[derive(Default)]
pub struct Warnings(RefCell<Diagnostics>);

impl Warnings {
    pub fn add(&self, warnings: impl Into<Diagnostics>) {
        self.0.borrow_mut().extend(warnings.into());
    }

    /// Reports a failure that is no reason to stop.
    pub fn add_errors(&self, mut errors: Diagnostics) {
        for error in errors.iter_mut() {
            error.severity = Severity::Warning;
        }
        self.add(errors);
    }

    pub fn take(&self) -> Diagnostics {
        self.0.take()
    }

    /// Puts back what [`Self::take`] gave, and drops the warnings that were added since.
    pub fn reset_to(&self, earlier: Diagnostics) {
        self.0.replace(earlier);
    }
}
