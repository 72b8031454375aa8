//! What `discover` found, as a table and as JSON.

use serde_json::json;

use super::page::{Page, Style, Tone};
use crate::engine::{Discovery, Omission};
use crate::find::discover::{Cause, Discovered};
use crate::provider::ImportKey;
use crate::value::json::to_json;

const FORMAT_VERSION: &str = "1.0";

/// With more types than this under one heading, their reasons would bury the result.
const MAX_REASONS: usize = 5;

const HEADINGS: [(Cause, &str); 4] = [
    (Cause::Failed, "Could not be listed, or not in full:"),
    (Cause::Parent, "Listed under a type that is incomplete:"),
    (
        Cause::Arguments,
        "Not listed without arguments, which a rule's `list` clause can give:",
    ),
    (Cause::OnRequest, "Listed only when --type names them:"),
];

pub fn discovery_text(discovery: &Discovery, style: Style) -> String {
    let mut page = Page::new(style);
    write_objects(&mut page, &discovery.objects);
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
    for (cause, heading) in HEADINGS {
        let omissions = discovery.omissions.iter().filter(|o| o.cause == cause);
        write_omissions(&mut page, heading, &omissions.collect::<Vec<_>>());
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

fn write_objects(page: &mut Page, objects: &[Discovered]) {
    let addresses: Vec<String> = objects.iter().map(|o| o.address.to_string()).collect();
    let width = addresses.iter().map(String::len).max().unwrap_or(0);
    for (object, address) in objects.iter().zip(&addresses) {
        let key = match &object.found.key {
            ImportKey::Id(id) => id.as_str().unwrap_or_default().to_owned(),
            ImportKey::Identity(identity) => to_json(identity).to_string(),
        };
        let provider = object.provider.as_ref().map(|name| format!("  via {name}"));
        let pieces = [
            (Tone::Strong, &*format!("{address:<width$}  ")),
            (Tone::Plain, &key),
            (Tone::Faint, &provider.unwrap_or_default()),
        ];
        page.line(0, &pieces);
    }
}

/// A whole provider's failure always gets its reason.
fn write_omissions(page: &mut Page, heading: &str, omissions: &[&Omission]) {
    if omissions.is_empty() {
        return;
    }
    page.gap();
    page.prose(0, 0, Tone::Strong, heading);
    let is_explained = |o: &&Omission| omissions.len() <= MAX_REASONS || o.type_name.is_none();
    let (explained, named): (Vec<_>, Vec<_>) = omissions.iter().copied().partition(is_explained);
    for omission in explained {
        page.prose(
            2,
            2,
            Tone::Plain,
            &format!("{}: {}", subject(omission), reason(omission)),
        );
    }
    if let Some(first) = named.first() {
        let names: Vec<_> = named.iter().copied().map(subject).collect();
        page.prose(2, 0, Tone::Plain, &names.join(", "));
        let example = format!(
            "--json has every reason. That of {}: {}",
            subject(first),
            reason(first)
        );
        page.prose(2, 2, Tone::Faint, &example);
    }
}

fn subject(omission: &Omission) -> String {
    let provider = &omission.provider;
    match &omission.type_name {
        None => format!("provider {provider}"),
        Some(name) if name.starts_with(&format!("{provider}_")) => name.to_string(),
        Some(name) => format!("{name} via {provider}"),
    }
}

/// The first error, as one paragraph.
fn reason(omission: &Omission) -> String {
    let first = omission
        .errors
        .first()
        .map(ToString::to_string)
        .unwrap_or_default();
    first.split_whitespace().collect::<Vec<_>>().join(" ")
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
