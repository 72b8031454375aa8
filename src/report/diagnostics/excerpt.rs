//! The lines that a diagnostic quotes, without the secrets that may be written on them.
//!
//! The file may not parse, so this scans it loosely and errs towards masking.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use crate::diagnostic::{Source, Span};
use crate::redact::{holds_credentials, sounds_secret};
use crate::report::page::{is_unprintable, printable};

const MAX_LINES: usize = 4;
const MASK: &str = "***";

/// Blocks about one value, which is secret if anything in the block says so.
const SINGLE_VALUE_BLOCKS: [&str; 4] = ["variable", "output", "import", "adopt"];

pub(super) struct Excerpt {
    pub text: String,
    /// Where the span is in `text`.
    pub range: Range<usize>,
}

/// Scans each file for secrets once, however many diagnostics quote it.
#[derive(Default)]
pub(super) struct Excerpts {
    /// By file and by `near_secret`. Each entry keeps its file alive, so no other gets that address.
    scans: HashMap<(*const Source, bool), Scan>,
}

struct Scan {
    _source: Arc<Source>,
    secrets: Vec<Range<usize>>,
}

impl Excerpts {
    pub fn of(&mut self, span: &Span, near_secret: bool) -> Excerpt {
        let source = span.source();
        let scan = self.scans.entry((Arc::as_ptr(source), near_secret));
        let scan = scan.or_insert_with(|| Scan {
            _source: source.clone(),
            secrets: secret_ranges(&source.text, near_secret),
        });
        Excerpt::new(span, &scan.secrets)
    }
}

impl Excerpt {
    fn new(span: &Span, secrets: &[Range<usize>]) -> Self {
        let (source, wanted) = (span.source().text.as_str(), span.range());
        let start = line_start(source, wanted.start);
        let breaks = source[start..].match_indices('\n');
        let limit = breaks.map(|(at, _)| start + at).nth(MAX_LINES - 1);
        let end = line_end(source, wanted.end.saturating_sub(1).max(wanted.start));
        let end = end.min(limit.unwrap_or(end));

        let mut hidden = secrets[secrets.partition_point(|range| range.end <= start)..]
            .iter()
            .peekable();
        let (mut text, mut range) = (String::new(), 0..0);
        for (at, character) in source[start..end].char_indices() {
            let at = start + at;
            while hidden.next_if(|range| range.end <= at).is_some() {}
            match character {
                '\r' => {}
                '\n' => text.push(character),
                _ if hidden.peek().is_some_and(|range| range.contains(&at)) => {
                    text.push_str(if text.ends_with(MASK) { "" } else { MASK });
                }
                _ if character != '\t' && is_unprintable(character) => {
                    text.push_str(&printable(&character.to_string()));
                }
                _ => text.push(character),
            }
            if at < wanted.start {
                range.start = text.len();
            }
            if at < wanted.end {
                range.end = text.len();
            }
        }
        Self { text, range }
    }
}

fn line_start(source: &str, at: usize) -> usize {
    source[..at].rfind('\n').map_or(0, |found| found + 1)
}

fn line_end(source: &str, at: usize) -> usize {
    let rest = source.as_bytes().get(at..).unwrap_or_default();
    let found = rest.iter().position(|byte| *byte == b'\n');
    found.map_or(source.len(), |found| at + found)
}

/// The text of strings, heredocs and comments that stand on, or inside brackets opened on, a line
/// that sounds secret. In order.
fn secret_ranges(source: &str, everything: bool) -> Vec<Range<usize>> {
    let mut ranges = Vec::new();
    let mut enclosing: Vec<bool> = Vec::new();
    let (mut at, mut next_line) = (0, 0);
    let (mut secret_line, mut in_value) = (false, false);
    while let Some(character) = source[at..].chars().next() {
        if at >= next_line {
            let start = line_start(source, at);
            next_line = line_end(source, at) + 1;
            secret_line = sounds_secret(statement(&source[start..]));
            in_value = false;
        }
        let secret = everything || secret_line || enclosing.last() == Some(&true);
        let Some((text, after)) = literal(source, at) else {
            match character {
                '{' | '[' | '(' => enclosing.push(secret),
                '}' | ']' | ')' => drop(enclosing.pop()),
                _ => {}
            }
            in_value |= "=:?([".contains(character);
            at += character.len_utf8();
            continue;
        };
        let follows = source[after..].trim_start_matches(' ');
        let is_name = character == '"' && !in_value && follows.starts_with(['{', '"', '=', ':']);
        if !is_name && (secret || holds_credentials(&source[text.clone()])) {
            ranges.extend(without_references(source, text));
        }
        at = after;
    }
    ranges
}

/// The line that `rest` starts with, or the whole block if it is about a single value.
fn statement(rest: &str) -> &str {
    let word = rest.split([' ', '{', '\n']).next().unwrap_or_default();
    let line = &rest[..line_end(rest, 0)];
    if SINGLE_VALUE_BLOCKS.contains(&word) && !line.trim_end().ends_with('}') {
        rest.split("\n}").next().unwrap_or(rest)
    } else {
        line
    }
}

/// The text of the string, heredoc or comment that starts at `at`, and where scanning goes on.
fn literal(source: &str, at: usize) -> Option<(Range<usize>, usize)> {
    let rest = &source[at..];
    if rest.starts_with('"') {
        let end = string_end(source, at + 1);
        return Some((
            at + 1..end,
            end + usize::from(source[end..].starts_with('"')),
        ));
    }
    if let Some(comment) = rest.strip_prefix('#').or(rest.strip_prefix("//")) {
        let end = line_end(source, at);
        return Some((source.len() - comment.len()..end, end));
    }
    if let Some(comment) = rest.strip_prefix("/*") {
        let end = at + 2 + comment.find("*/").unwrap_or(comment.len());
        return Some((at + 2..end, end));
    }
    let marker = rest.strip_prefix("<<")?.lines().next()?;
    let marker = marker.trim_start_matches('-').trim();
    let start = line_end(source, at);
    let lines = source[start..].split_inclusive('\n').enumerate();
    let body = lines.take_while(|(number, line)| *number == 0 || line.trim() != marker);
    let end = start + body.map(|(_, line)| line.len()).sum::<usize>();
    Some((start..end, end))
}

/// Where the closing quote is, or the end of the line if there is none.
fn string_end(source: &str, start: usize) -> usize {
    let bytes = source.as_bytes();
    let (mut at, mut depth) = (start, 0_usize);
    while let Some(byte) = bytes.get(at) {
        match byte {
            b'\n' => break,
            b'"' if depth == 0 => break,
            b'\\' if matches!(bytes.get(at + 1), Some(b'"' | b'\\')) => at += 1,
            b'{' if depth > 0 || matches!(bytes[at - 1], b'$' | b'%') => depth += 1,
            b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        at += 1;
    }
    at
}

/// Leaves plain references such as `${var.name}` in view, since the error is often about one.
fn without_references(source: &str, text: Range<usize>) -> Vec<Range<usize>> {
    let is_name = |c: char| c.is_alphanumeric() || "._-".contains(c);
    let (mut ranges, mut start) = (Vec::new(), text.start);
    for (offset, _) in source[text.clone()].match_indices("${") {
        let at = text.start + offset;
        let rest = source[at + 2..text.end].trim_start_matches(is_name);
        if rest.starts_with('}') && !source[..at].ends_with('$') {
            ranges.push(start..at);
            start = text.end - rest.len() + 1;
        }
    }
    ranges.push(start..text.end);
    ranges
}
