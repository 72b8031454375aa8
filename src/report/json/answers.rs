//! The short documents that wrappers ask for, in the other tools' formats.

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};

use crate::address::ProviderAddr;
use crate::diagnostic::Diagnostic;
use crate::platform::packages::target;
use crate::report::events::diagnostic_json;

pub fn version_json(locked: &BTreeMap<ProviderAddr, String>) -> String {
    let providers = locked
        .iter()
        .map(|(address, version)| (address.to_string(), &**version));
    let document = json!({
        "format_version": "1.0",
        "terraform_version": env!("CARGO_PKG_VERSION"),
        "platform": target().to_string(),
        "provider_selections": providers.collect::<Json>(),
    });
    format!("{document:#}\n")
}

pub fn validation_json(diagnostics: &[Diagnostic]) -> String {
    let errors = diagnostics.iter().filter(|it| it.is_error()).count();
    let document = json!({
        "format_version": "1.0",
        "valid": errors == 0,
        "error_count": errors,
        "warning_count": diagnostics.len() - errors,
        "diagnostics": diagnostics.iter().map(diagnostic_json).collect::<Json>(),
    });
    format!("{document:#}\n")
}
