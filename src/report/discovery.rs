//! What `discover` found, as a table and as JSON.

use serde_json::json;

use super::page::{Page, Style, Tone};
use crate::engine::{Discovery, Omission};
use crate::provider::ImportKey;
use crate::value::json::to_json;

const FORMAT_VERSION: &str = "1.0";

/// How much of a provider's error is shown in the table's notes. The JSON form has all of it.
const MAX_REASON_LENGTH: usize = 160;

pub fn discovery_text(discovery: &Discovery, style: Style) -> String {
    let mut page = Page::new(style);
    let addresses: Vec<String> = discovery
        .objects
        .iter()
        .map(|o| o.address.to_string())
        .collect();
    let width = addresses.iter().map(String::len).max().unwrap_or(0);
    for (object, address) in discovery.objects.iter().zip(&addresses) {
        let key = match &object.found.key {
            ImportKey::Id(id) => id.as_str().unwrap_or_default().to_owned(),
            ImportKey::Identity(identity) => to_json(identity).to_string(),
        };
        let provider: String = object
            .provider
            .iter()
            .map(|name| format!("  via {name}"))
            .collect();
        let address = format!("{address:<width$}  ");
        page.line(
            0,
            &[
                (Tone::Strong, &address),
                (Tone::Plain, &key),
                (Tone::Faint, &provider),
            ],
        );
    }
    if !discovery.skipped.is_empty() {
        page.gap();
        page.line(0, &[(Tone::Strong, "Left out by rule:")]);
    }
    for ((type_name, reason), count) in &discovery.skipped {
        page.prose(
            2,
            2,
            Tone::Plain,
            &format!("{type_name} ({count}): {reason}"),
        );
    }
    if !discovery.omissions.is_empty() {
        page.gap();
        page.line(0, &[(Tone::Strong, "Could not be listed, or not in full:")]);
    }
    for omission in &discovery.omissions {
        page.line(
            2,
            &[
                (Tone::Plain, &subject(omission)),
                (Tone::Faint, &brief(omission)),
            ],
        );
    }
    page.gap();
    let total = match discovery.objects.len() {
        0 => "Found no object that is not in state.".to_owned(),
        1 => "Found 1 object that is not in state.".to_owned(),
        count => format!("Found {count} objects that are not in state."),
    };
    page.line(0, &[(Tone::Plain, &total)]);
    page.finish()
}

fn subject(omission: &Omission) -> String {
    let provider = &omission.provider;
    match &omission.type_name {
        None => format!("provider {provider}: "),
        Some(name) if name.starts_with(&format!("{provider}_")) => format!("{name}: "),
        Some(name) => format!("{name} via {provider}: "),
    }
}

/// The first error on one line. Providers put the cause at the end, so the middle is what goes.
fn brief(omission: &Omission) -> String {
    let text: String = omission
        .errors
        .iter()
        .take(1)
        .map(ToString::to_string)
        .collect();
    let text: Vec<char> = text
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
        .chars()
        .collect();
    if text.len() <= MAX_REASON_LENGTH {
        return text.into_iter().collect();
    }
    let half = MAX_REASON_LENGTH / 2;
    let (start, end) = (&text[..half], &text[text.len() - half..]);
    start.iter().chain(&['…']).chain(end).collect()
}

pub fn discovery_json(discovery: &Discovery) -> String {
    let objects = discovery.objects.iter().map(|object| {
        let found = &object.found;
        json!({
            "address": object.address.to_string(),
            "type": &*found.type_name,
            "name": found.listed.name,
            "provider": object.provider.as_deref().unwrap_or(object.address.implied_provider()),
            "id": found.key.value().as_str(),
            "identity": to_json(&found.listed.identity),
        })
    });
    let skipped = discovery.skipped.iter().map(|((type_name, reason), count)| {
        json!({ "type": &**type_name, "count": count, "reason": reason })
    });
    let unlisted = discovery.omissions.iter().map(|omission| {
        let errors: Vec<String> = omission.errors.iter().map(ToString::to_string).collect();
        json!({ "type": omission.type_name.as_deref(), "provider": omission.provider, "errors": errors })
    });
    let document = json!({
        "format_version": FORMAT_VERSION,
        "objects": objects.collect::<Vec<_>>(),
        "skipped": skipped.collect::<Vec<_>>(),
        "unlisted": unlisted.collect::<Vec<_>>(),
    });
    format!("{document}\n")
}
