//! What `discover` found, as a table and as JSON.

use std::collections::HashSet;

use serde_json::json;

use super::page::{Page, Style, Tone, count};
use super::text::Detail;
use crate::engine::{Discovery, Omission};
use crate::find::Cause;
use crate::find::discover::Discovered;
use crate::provider::ImportKey;
use crate::value::json::to_json;

const FORMAT_VERSION: &str = "1.0";

/// With more types than this to account for, their reasons would bury the result.
const MAX_REASONS: usize = 5;

/// How many types a short account names for each cause.
const MAX_NAMED: usize = 4;

const HEADINGS: [(Cause, &str); 6] = [
    (Cause::Interrupted, "Not listed, because of the interrupt:"),
    (Cause::Failed, "Could not be listed, or not in full:"),
    (Cause::Parent, "Listed under a type that is incomplete:"),
    (
        Cause::Arguments,
        "Not listed without arguments, which a rule's `list` clause can give:",
    ),
    (Cause::OnRequest, "Listed only when --type names them:"),
    (
        Cause::Partial,
        "Some objects of these types cannot be listed:",
    ),
];

pub fn discovery_text(discovery: &Discovery, style: Style, detail: Detail) -> String {
    let mut page = Page::new(style);
    write_discovery(&mut page, discovery, detail);
    page.finish()
}

pub(super) fn write_discovery(page: &mut Page, discovery: &Discovery, detail: Detail) {
    write_objects(page, &discovery.objects);
    page.gap();
    if detail == Detail::Explain
        || discovery.skipped.len() + discovery.omissions.len() <= MAX_REASONS
    {
        write_reasons(page, discovery);
    } else {
        write_short_account(page, discovery);
    }
    write_unlistable(page, discovery, detail);
    page.gap();
    let total = match discovery.objects.len() {
        0 => "Found no object that is not in state.".to_owned(),
        1 => "Found 1 object that is not in state.".to_owned(),
        count => format!("Found {count} objects that are not in state."),
    };
    let is_whole = discovery.omissions.is_empty() && discovery.unlistable.is_empty();
    let caveat = if is_whole {
        ""
    } else {
        " There may be more, as said above."
    };
    page.prose(0, 0, Tone::Plain, &format!("{total}{caveat}"));
}

fn write_reasons(page: &mut Page, discovery: &Discovery) {
    if !discovery.skipped.is_empty() {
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
        let mut omissions = discovery
            .omissions
            .iter()
            .filter(|it| it.cause == cause)
            .peekable();
        if omissions.peek().is_some() {
            page.gap();
            page.prose(0, 0, Tone::Strong, heading);
        }
        for omission in omissions {
            page.prose(
                2,
                2,
                Tone::Plain,
                &format!("{}: {}", subject(omission), reason(omission)),
            );
        }
    }
    page.gap();
}

/// A whole provider's failure gets its reason all the same.
fn write_short_account(page: &mut Page, discovery: &Discovery) {
    let (providers, types): (Vec<_>, Vec<_>) = discovery
        .omissions
        .iter()
        .partition(|it| it.type_name.is_none());
    for omission in providers {
        page.prose(
            0,
            2,
            Tone::Plain,
            &format!("Not searched: {}: {}", subject(omission), reason(omission)),
        );
    }
    let groups: [(&str, &[Cause]); 3] = [
        (
            "Not listed, because of the interrupt",
            &[Cause::Interrupted],
        ),
        ("Listing failed", &[Cause::Failed, Cause::Parent]),
        (
            "Listed in part, or only on request",
            &[Cause::Partial, Cause::Arguments, Cause::OnRequest],
        ),
    ];
    for (heading, causes) in groups {
        let names = types
            .iter()
            .filter(|it| causes.contains(&it.cause))
            .map(|it| subject(it));
        write_types(page, heading, names.collect(), discovery, Detail::Normal);
    }
    let skipped = match discovery.skipped.values().sum() {
        0 => String::new(),
        number => format!(
            "Rules leave out {}, such as a provider's own. ",
            count(number, "object")
        ),
    };
    page.prose(
        0,
        2,
        Tone::Plain,
        &format!("{skipped}--explain gives every type and reason."),
    );
}

fn write_unlistable(page: &mut Page, discovery: &Discovery, detail: Detail) {
    let names = discovery.unlistable.iter().map(|name| name.to_string());
    write_types(page, "No way to list", names.collect(), discovery, detail);
}

/// A provider may have a thousand types that were not listed. Those of the services in which something
/// was found are named first, since the account probably does not use the others.
fn write_types(
    page: &mut Page,
    heading: &str,
    names: Vec<String>,
    discovery: &Discovery,
    detail: Detail,
) {
    let service = |name: &str| name.split('_').take(2).collect::<Vec<_>>().join("_");
    let mut used = HashSet::new();
    used.extend(
        discovery
            .objects
            .iter()
            .map(|it| service(&it.address.type_name)),
    );
    let (mut names, others): (Vec<_>, Vec<_>) = names
        .into_iter()
        .partition(|it| used.contains(&service(it)));
    names.extend(others);
    let total = count(names.len(), "type");
    let text = match names.split_at_checked(MAX_NAMED) {
        _ if names.is_empty() => return,
        Some((first, [_, ..])) if detail == Detail::Normal => {
            format!("{total}, such as {}", first.join(", "))
        }
        _ => names.join(", "),
    };
    page.prose(0, 2, Tone::Plain, &format!("{heading}: {text}."));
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
    omission
        .errors
        .first()
        .map(super::one_paragraph)
        .unwrap_or_default()
}

pub fn discovery_json(discovery: &Discovery) -> String {
    format!("{}\n", discovery_document(discovery))
}

pub(super) fn discovery_document(discovery: &Discovery) -> serde_json::Value {
    let objects = discovery.objects.iter().map(|object| {
        let found = &object.found;
        json!({
            "address": object.address.to_string(),
            "type": &*object.address.type_name,
            "name": found.object.listed.name,
            "provider": object.provider.as_deref().unwrap_or(object.address.implied_provider()),
            "id": found.key.value().as_str(),
            "identity": to_json(&found.object.listed.identity),
        })
    });
    let skipped = discovery.skipped.iter().map(|((type_name, reason), count)| {
        json!({ "type": &**type_name, "count": count, "reason": reason })
    });
    let unlisted = discovery.omissions.iter().map(|omission| {
        let errors: Vec<String> = omission.errors.iter().map(ToString::to_string).collect();
        json!({ "type": omission.type_name.as_deref(), "provider": omission.provider, "errors": errors })
    });
    let mut document = json!({
        "format_version": FORMAT_VERSION,
        "objects": objects.collect::<Vec<_>>(),
        "skipped": skipped.collect::<Vec<_>>(),
        "unlisted": unlisted.collect::<Vec<_>>(),
    });
    if !discovery.unlistable.is_empty() {
        document["unlistable"] = discovery.unlistable.iter().map(|name| &**name).collect();
    }
    if discovery.is_interrupted {
        document["interrupted"] = true.into();
    }
    document
}
