//! What `--match` found, as text and as JSON.

use serde_json::{Value as Json, json};
use unicode_width::UnicodeWidthStr;

use super::page::{Page, Style, Tone, padding};
use super::redact::MASK;
use super::text::Detail;
use crate::find::discover::import_block;
use crate::plan::{Match, MatchStatus};
use crate::redact::mark_credentials;
use crate::syntax::print;
use crate::value::Value;
use crate::value::json::to_json;

const FORMAT_VERSION: &str = "1.0";

pub fn matches_text(matches: &[Match], style: Style, detail: Detail) -> String {
    let mut page = Page::new(style);
    write_matches(&mut page, matches, detail);
    page.finish()
}

/// One table. The instances that were matched are only counted, unless reasons are asked for or a
/// namesake was turned down.
pub(super) fn write_matches(page: &mut Page, matches: &[Match], detail: Detail) {
    if matches.is_empty() {
        return;
    }
    let matched = matches.iter().filter(|it| it.key().is_some()).count();
    let title = format!(
        "Matched {matched} of the {} not in state.",
        super::count(matches.len(), "instance")
    );
    page.line(0, &[(Tone::Strong, &title)]);
    let mut rows: Vec<_> = matches.iter().collect();
    rows.retain(|it| detail == Detail::Explain || it.key().is_none() || it.objects.len() > 1);
    rows.sort_by_key(|it| (it.status, (it.key().is_none()).then_some(&it.reason)));
    let widths = rows.iter().map(|it| it.address.to_string().width());
    let column = widths
        .filter(|width| *width <= page.width() * 3 / 5)
        .max()
        .unwrap_or(0);
    // Rows that have nothing of their own to add share the lines that explain them.
    let say_the_same = |a: &&Match, b: &&Match| {
        (a.status, &a.reason, cause(a)) == (b.status, &b.reason, cause(b))
            && a.objects.is_empty()
            && b.objects.is_empty()
    };
    for group in rows.chunk_by(say_the_same) {
        for row in group {
            let address = row.address.to_string();
            let status = row.key().map_or(heading(row.status).to_owned(), key_text);
            let tone = if row.is_unresolved() {
                Tone::Alarm
            } else {
                Tone::Plain
            };
            let gap = padding(&address, column) + "  ";
            page.line(
                2,
                &[
                    (Tone::Strong, &address),
                    (Tone::Plain, &gap),
                    (tone, &status),
                ],
            );
        }
        write_explanation(page, group[0]);
    }
}

fn write_explanation(page: &mut Page, row: &Match) {
    let text = match (row.status, cause(row)) {
        (MatchStatus::Ambiguous, _) => format!(
            "{} Add the `import` block of the right one, if any is.",
            row.reason
        ),
        (_, Some(cause)) => format!("{} {cause}", row.reason),
        _ => row.reason.clone(),
    };
    page.prose(6, 0, Tone::Faint, &text);
    for object in &row.objects {
        if let Some(objection) = &object.objection {
            page.prose(
                6,
                2,
                Tone::Plain,
                &format!("{} was turned down. {objection}", key_text(&object.key)),
            );
        } else if row.status == MatchStatus::Ambiguous {
            for line in print::document(&[import_block(&row.address, None, &object.key)]).lines() {
                page.line(6, &[(Tone::Plain, line)]);
            }
        }
    }
}

fn heading(status: MatchStatus) -> &'static str {
    match status {
        MatchStatus::Matched => "Matched",
        MatchStatus::NotFound => "Not found",
        MatchStatus::NotSearched => "Could not be looked for",
        MatchStatus::Failed => "Failed",
        MatchStatus::Ambiguous => "Ambiguous",
    }
}

/// The errors of a failed look-up, as one paragraph.
fn cause(row: &Match) -> Option<String> {
    let errors = row.errors.iter().filter(|it| it.is_error()).take(2);
    let errors: Vec<_> = errors.map(super::one_paragraph).collect();
    (!errors.is_empty()).then(|| errors.join(" "))
}

fn is_secret(key: &Value) -> bool {
    !mark_credentials(key).deep_marks().is_empty()
}

fn key_text(key: &Value) -> String {
    match is_secret(key) {
        true => MASK.to_owned(),
        false => to_json(key).to_string(),
    }
}

/// The document of `discover --match --json`.
pub fn matches_json(matches: &[Match]) -> String {
    let matches: Vec<_> = matches.iter().map(match_json).collect();
    format!(
        "{}\n",
        json!({ "format_version": FORMAT_VERSION, "matches": matches })
    )
}

pub(super) fn match_json(row: &Match) -> Json {
    let objects = row.objects.iter().map(|object| {
        let key = Some(&object.key).filter(|key| !is_secret(key));
        json!({
            "id": key.and_then(Value::as_str),
            "identity": key.filter(|key| key.as_fields().is_some()).map(to_json),
            "objection": object.objection,
        })
    });
    json!({
        "address": row.address.to_string(),
        "status": match row.status {
            MatchStatus::Matched => "matched",
            MatchStatus::NotFound => "not_found",
            MatchStatus::NotSearched => "not_searched",
            MatchStatus::Failed => "failed",
            MatchStatus::Ambiguous => "ambiguous",
        },
        "reason": row.reason,
        "objects": objects.collect::<Vec<_>>(),
        "errors": row.errors.iter().map(ToString::to_string).collect::<Vec<_>>(),
    })
}
