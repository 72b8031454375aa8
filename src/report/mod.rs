//! Plans, state, events and diagnostics as text, JSON and Markdown.
//!
//! Text, Markdown and events hold no secret. The JSON documents flag secrets without masking them,
//! as Terraform's do.

mod accept;
mod conceal;
mod console;
mod diagnostics;
mod discovery;
mod drift;
mod events;
mod json;
mod markdown;
mod matches;
mod outputs;
mod page;
mod patch;
mod providers;
mod redact;
mod rules;
#[cfg(test)]
mod samples;
mod state;
mod summary;
mod text;
mod timings;
mod unstored;

use std::sync::Arc;

use crate::address::{DeposedKey, Instance, ProviderAddr, Resource};
use crate::diagnostic::Diagnostic;
use crate::schema::Schema;

pub use accept::{AcceptReport, Line, Place, accept_text};
pub use conceal::{concealed, masks};
pub use console::console_text;
pub use diagnostics::diagnostics;
pub use discovery::{discovery_json, discovery_text};
pub use drift::{DriftReport, RootReport, drift_json, drift_markdown, drift_text};
pub use events::{Call, Message, elapsed};
pub use json::{
    configuration_json, plan_json, schemas_json, state_json, validation_json, version_json,
};
pub use markdown::plan_markdown;
pub use matches::{matches_json, matches_text};
pub use outputs::{output_json, output_raw, output_text, outputs_json, outputs_text};
pub use page::{Style, count, printable, prose, shell_word};
pub use patch::patch;
pub use providers::providers_text;
pub use rules::{rules_json, rules_overview, rules_text};
pub use state::state_text;
pub use text::{Detail, plan_text};
pub use timings::{OwnTimings, timings_text};
pub use unstored::unstored_text;

/// Finds the schema of a resource, or with `None` of the provider's own block, if it is at hand.
pub type Schemas<'a> = &'a dyn Fn(&ProviderAddr, Option<&Resource>) -> Option<Arc<Schema>>;

fn object_name(address: &Instance, deposed: Option<&DeposedKey>) -> String {
    match deposed {
        Some(key) => format!("{address} (deposed {key})"),
        None => address.to_string(),
    }
}

fn one_paragraph(error: &Diagnostic) -> String {
    error
        .to_string()
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}
