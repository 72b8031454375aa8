//! One function for each command: what it locks, plans, checks and stores, and in which order.
//!
//! Each takes a [`Root`], which is a root module's folder with an [`Environment`]. Nothing here reads
//! the process's directory or variables, or writes to a terminal, so several roots can be open at
//! once. Progress and warnings go to the root's [`Observer`]. A result that the user must see even
//! if a later step fails, such as a plan that `--deny` then refuses, goes to a function that the
//! caller passes in.

mod accept;
mod apply;
mod backend;
mod cancellation;
mod console;
mod discover;
mod drift;
mod fmt;
mod import;
mod init;
mod matching;
mod new_file;
mod observer;
mod options;
mod planning;
mod plugins;
mod project;
pub mod providers;
mod root;
mod saved_plan;
mod show;
pub mod state;
#[cfg(test)]
mod tests;
mod validate;
pub mod workspace;

pub use accept::{Accept, accept};
pub use apply::{Apply, PlanSource, Reviewer, apply};
pub use cancellation::{Cancellation, EXIT_DEADLINE};
pub use console::Calculator;
pub use discover::{Discover, discover, discover_matches};
pub use drift::{CheckDrift, drift, labelled};
pub use fmt::{Depth, Format, Revision, Rewriting, format, format_text, secrets_in};
pub use import::{ImportOptions, ImportResult, ImportScope, import};
pub use init::{Init, init};
pub use matching::SearchOptions;
pub use observer::{Notice, Observer};
pub use options::{AdoptionOptions, Approval, Confirmation, Denied, PlanOptions, ProjectOptions};
pub use planning::{Locking, MakePlan, plan};
pub use plugins::Schemas;
pub use project::Project;
pub use root::{Environment, Root};
pub use show::{Expected, Shown, show_file};
pub use validate::validate;
