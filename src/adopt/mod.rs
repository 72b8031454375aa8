//! Repairs the state of an imported object, so that the provider's own plan on it shows the real
//! differences and no others. `docs/adoption.md` describes the kinds of evidence.
//!
//! The loop is in [`repair`], whose comment follows one object through it. [`gap`] finds the
//! differences, [`case`] adds what the rules say of each, and [`evidence`] decides which values to
//! store, with [`decoys`], [`inquiry`] and [`groups`]; none of those does any I/O. [`probe`] and
//! [`witness`] ask the provider, with read-only calls. [`unchecked`] then notes what nobody has seen.
//! The provider's plan on the repaired state gives the action, in `engine::planning::decide`.

mod batches;
mod case;
mod decoys;
mod defaults;
mod evidence;
pub mod gap;
mod groups;
mod identity;
mod implied;
mod inquiry;
mod no_importer;
mod overwritten;
mod policy;
mod probe;
mod questions;
mod recheck;
mod refresh;
mod reimport;
mod repair;
mod reply;
mod reveal;
mod terraform_warning;
#[cfg(test)]
pub mod tests;
mod unchecked;
mod unverified;
mod values;
mod verify;
mod withhold;
mod witness;

use std::rc::Rc;

use crate::address::Instance;
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::provider::{Object, Operations, Planned};
use crate::rules::Rules;
use crate::schema::IgnoreChanges;
use crate::state::{Evidence, Note};
use crate::value::{Path, Value};

pub use batches::{Batches, Half};
pub use defaults::with_defaults;
pub use identity::{Identity, Ids, Sameness, StateOnly, without_final_dots};
pub use implied::{implied_values, written_values};
pub use policy::Policy;
pub use unverified::Unverified;
pub use values::{alike, counterpart, nameable, names_along, overlap, with_parts};
pub use verify::Verified;
pub use withhold::counts_write_only_changes;
pub use witness::Witnesses;

/// Serves a whole run, with its rules and what the user is willing to assume.
pub struct Adopter {
    rules: Rc<Rules>,
    assumptions: policy::Assumptions,
}

/// A resource instance as its block declares it, and the provider calls for its type.
#[derive(Clone, Copy)]
pub struct Declaration<'a> {
    pub ops: &'a Operations,
    pub address: &'a Instance,
    pub config: &'a Value,
    pub ignore: &'a IgnoreChanges,
}

/// An object that has been imported, and the block that is to manage it.
pub struct ImportedObject<'a> {
    pub declared: Declaration<'a>,
    /// The result of importing and reading with nothing preset.
    pub bare: Object,
    /// The stored object, freshly read, when it is adopted again. The repair then starts from it.
    pub recorded: Option<&'a Object>,
}

pub struct Adoption {
    /// The repaired state, with the configuration's marks.
    pub object: Object,
    /// The provider's plan on `object`.
    pub planned: Planned,
    pub notes: Vec<Note>,
    pub unverified: Unverified,
}

impl Adopter {
    pub fn new(rules: Rc<Rules>, policy: Policy) -> Self {
        Self {
            rules,
            assumptions: policy::Assumptions::new(policy),
        }
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Fails if the provider cannot plan the object at all, or if a check fails where no change
    /// could show that.
    pub async fn adopt(&self, imported: ImportedObject<'_>) -> Result<Adoption> {
        let rules = self.rules.for_type(imported.declared.ops.type_name())?;
        let (mut adoption, live_values) = repair::run(&self.assumptions, &rules, &imported).await?;
        let unseen = unchecked::notes(&rules, imported.declared, &adoption, &live_values);
        let unseen = Box::pin(unseen).await?;
        adoption.notes = repair::notes::tidy([adoption.notes, unseen].concat());
        Ok(adoption)
    }

    /// As [`Self::adopt`], but it skips the [`unchecked`] notes and the reads that they take.
    pub async fn repair(&self, imported: &ImportedObject<'_>) -> Result<Adoption> {
        let rules = self.rules.for_type(imported.declared.ops.type_name())?;
        Ok(repair::run(&self.assumptions, &rules, imported).await?.0)
    }

    /// For an object that is stored as it is: an unverified note on each value that adoption would
    /// set aside or could not verify, whatever the user is willing to assume. None of those
    /// differences is known to be real.
    pub async fn unverified_notes(&self, imported: ImportedObject<'_>) -> Result<Vec<Note>> {
        let rules = self.rules.for_type(imported.declared.ops.type_name())?;
        let assumptions = policy::Assumptions::new(Policy::default());
        let mut notes = repair::run(&assumptions, &rules, &imported).await?.0.notes;
        notes.retain(|note| note.evidence != Evidence::Volatile);
        notes
            .iter_mut()
            .for_each(|note| note.evidence = Evidence::Unverified);
        Ok(notes)
    }

    /// Whether a flag accepts any unverified value of this object.
    pub fn assumes_for(&self, address: &Instance) -> bool {
        self.assumptions.assumes_for(address)
    }

    /// Takes the warnings that `ops` gathered, less those that adoption makes untrue.
    pub fn take_warnings(&self, ops: &Operations) -> Diagnostics {
        let is_answered = |warning: &Diagnostic| {
            let rules = self.rules.for_type(ops.type_name());
            rules.is_ok_and(|rules| rules.answers_warning(&warning.summary))
        };
        let warnings = ops.take_warnings().into_iter();
        warnings.filter(|warning| !is_answered(warning)).collect()
    }

    /// The `--assume` flags that named nothing that needed assuming.
    pub fn unused_assumptions(&self) -> Vec<(Instance, Path)> {
        self.assumptions.unused()
    }
}
