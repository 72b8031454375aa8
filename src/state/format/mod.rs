//! State files: Terraform's format version 4, with one extra key of ours.

pub(super) mod read;
pub(super) mod wire;
pub(super) mod write;

use std::borrow::Cow;

use super::{Attributes, CheckKind, Snapshot, State, StoredObject};
use crate::diagnostic::{Diagnostic, Result};

const VERSION: u64 = 4;
const OUR_VERSION: u64 = 1;
/// Must parse as a version. This is the last release that Terraform and OpenTofu have in common.
const TERRAFORM_VERSION: &str = "1.5.7";
const CHECK_KINDS: [(CheckKind, &str); 4] = [
    (CheckKind::Resource, "resource"),
    (CheckKind::Output, "output"),
    (CheckKind::Check, "check"),
    (CheckKind::Variable, "var"),
];

/// Tells one write of a state from another.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Stamp {
    pub lineage: String,
    pub serial: u64,
    pub journal: Option<wire::Source>,
}

pub fn parse(text: &str) -> Result<State> {
    Ok(parse_file("the state", text.as_bytes())?.state)
}

/// Reads a file's bytes. No text at all is an empty state. `name` is for messages.
pub fn parse_file(name: &str, bytes: &[u8]) -> Result<Snapshot> {
    Ok(parse_stamped(name, bytes)?.0)
}

pub fn print(state: &State) -> String {
    write::file(state, &[], None)
}

/// Like [`print`], and keeps the calls that are in flight.
pub fn print_snapshot(snapshot: &Snapshot) -> String {
    write::file(&snapshot.state, &snapshot.in_flight, None)
}

pub(super) fn parse_stamped(name: &str, bytes: &[u8]) -> Result<(Snapshot, Stamp)> {
    let text = decode(name, bytes)?;
    if text.trim().is_empty() {
        return Ok(Default::default());
    }
    read::file(&text).or_else(|problem| {
        // A file of another kind or version is better named as such than as damaged.
        outline(name, &text)?;
        Err(damaged(name, &problem).into())
    })
}

/// Reads no more than the stamp.
pub(super) fn stamp(name: &str, bytes: &[u8]) -> Result<Stamp> {
    let text = decode(name, bytes)?;
    if text.trim().is_empty() {
        return Ok(Stamp::default());
    }
    let outline = outline(name, &text)?;
    let journal = outline.reconcile.and_then(|ours| ours.journal);
    let journal = journal.map(|raw| read::json(raw.get())).transpose();
    Ok(Stamp {
        lineage: outline.lineage,
        serial: outline.serial,
        journal: journal.map_err(|problem| damaged(name, &problem))?,
    })
}

/// `terraform state pull > file` in PowerShell writes UTF-16.
fn decode<'a>(name: &str, bytes: &'a [u8]) -> Result<Cow<'a, str>> {
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) => Ok(text),
        (_, encoding, true) => {
            Err(damaged(name, &format!("It is not valid {}.", encoding.name())).into())
        }
    }
}

fn outline(name: &str, text: &str) -> Result<wire::Outline> {
    let outline: wire::Outline = read::json(text).map_err(|problem| damaged(name, &problem))?;
    let ours = outline.reconcile.as_ref().map(|ours| ours.version);
    let (detail, help) = match (outline.version, ours) {
        _ if outline.encrypted_data.is_some() => (
            "It is encrypted by OpenTofu, and encrypted state is not supported.".into(),
            "Set RECONCILE_STATE_VIA=tofu in its folder to reach it through OpenTofu.",
        ),
        (None, _) => (
            "It is JSON, but has no `version`, so it is not a state.".into(),
            "Check the path or the backend's settings.",
        ),
        (Some(version @ ..VERSION), _) => (
            format!("It has format version {version}, from before Terraform 0.12."),
            "Upgrade it by running `apply` with Terraform 0.12, and then with 0.13.",
        ),
        (Some(VERSION), None | Some(OUR_VERSION)) => return Ok(outline),
        (Some(VERSION), Some(version)) => (
            format!("Its `reconcile` key has version {version}; this release reads {OUR_VERSION}."),
            "Upgrade reconcile.",
        ),
        (Some(version), _) => (
            format!("It has format version {version}; this release reads {VERSION}."),
            "Upgrade reconcile, or use the tool that wrote it.",
        ),
    };
    Err(unreadable(name).detail(detail).help(help).into())
}

fn unreadable(name: &str) -> Diagnostic {
    Diagnostic::error(format!("Cannot read {name}"))
}

fn damaged(name: &str, problem: &str) -> Diagnostic {
    unreadable(name).detail(problem).help(
        "Nothing was changed. Repair it, or restore a copy with `reconcile state push --force FILE`; \
         `reconcile state history` lists the copies on this machine.",
    )
}

/// Drops the white space between tokens, so that equal attributes are equal text on one line.
fn compact(json: &str) -> Cow<'_, str> {
    let mut out = String::new();
    let (mut in_string, mut escaped, mut kept_from) = (false, false, 0);
    for (offset, byte) in json.bytes().enumerate() {
        match byte {
            _ if escaped => escaped = false,
            b'\\' => escaped = true,
            b'"' => in_string = !in_string,
            b' ' | b'\n' | b'\r' | b'\t' if !in_string => {
                out.push_str(&json[kept_from..offset]);
                kept_from = offset + 1;
            }
            _ => {}
        }
    }
    match kept_from {
        0 => json.into(),
        _ => (out + &json[kept_from..]).into(),
    }
}

/// Shows whether a script has edited an object and left our key as it was.
fn checksum(object: Option<&std::sync::Arc<StoredObject>>) -> u32 {
    match object.map(|object| &object.attributes) {
        Some(Attributes::Json(json)) => crc32fast::hash(compact(json).as_bytes()),
        _ => 0,
    }
}

#[cfg(test)]
mod tests;
