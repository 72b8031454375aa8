//! Errors and warnings as users see them.

mod excerpt;

use std::collections::{HashMap, HashSet};

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::page::{Style, count, printable, wrap};
use crate::diagnostic::{Diagnostic, Span};
use excerpt::{Excerpt, Excerpts};

/// How many different messages about one place are shown before the rest are only counted.
const MAX_PER_PLACE: usize = 10;
/// How many errors are shown, and how many warnings.
const MAX_SHOWN: usize = 500;
const MAX_SUBJECTS_NAMED: usize = 3;
/// What the gutter and a label such as `= help:` take from the width.
const MARGIN: usize = 13;

/// Warnings, then errors, so that the errors stay on the screen. Each ends with an empty line.
pub fn diagnostics(diagnostics: &[Diagnostic], style: Style) -> String {
    let folded = fold(diagnostics).into_iter();
    let (errors, warnings): (Vec<_>, Vec<_>) = folded.partition(|it| it.first.is_error());
    let (mut text, mut excerpts) = (String::new(), Excerpts::default());
    for (all, noun) in [(warnings, "more warning"), (errors, "more error")] {
        let shown = all.iter().take(MAX_SHOWN);
        text.extend(shown.map(|folded| folded.render(style, &mut excerpts) + "\n\n"));
        if all.len() > MAX_SHOWN {
            text += &format!("{}, not shown.\n\n", count(all.len() - MAX_SHOWN, noun));
        }
    }
    text
}

/// Diagnostics that say the same thing: errors about one place, or warnings about any objects.
struct Folded<'a> {
    first: &'a Diagnostic,
    subjects: Vec<&'a str>,
    near_secret: bool,
    /// Other messages about this place, past [`MAX_PER_PLACE`].
    left_out: usize,
}

fn fold(diagnostics: &[Diagnostic]) -> Vec<Folded<'_>> {
    let mut folded: Vec<Folded> = Vec::new();
    let (mut by_message, mut by_place) = (HashMap::new(), HashMap::new());
    let mut seen = HashSet::new();
    for first in diagnostics {
        let span = first.span.as_ref();
        let place = span.map(|span| (&span.source().name, span.range(), first.is_error()));
        let text = (&first.summary, &first.detail, &first.help, &first.path);
        // A provider gives the same warning for block after block. Its subjects say which.
        let is_general = !first.is_error() && first.subject.is_some();
        let message = (
            place.clone().filter(|_| !is_general),
            first.is_error(),
            text,
        );
        if !seen.insert((message.clone(), &first.subject)) {
            continue;
        }
        if !by_message.contains_key(&message) {
            if let Some(place) = place {
                let (shown, last) = by_place.entry(place).or_insert((0, 0));
                if *shown == MAX_PER_PLACE {
                    folded[*last].left_out += 1;
                    continue;
                }
                (*shown, *last) = (*shown + 1, folded.len());
            }
            by_message.insert(message.clone(), folded.len());
            folded.push(Folded {
                first,
                subjects: Vec::new(),
                near_secret: false,
                left_out: 0,
            });
        }
        let same = &mut folded[by_message[&message]];
        same.subjects.extend(first.subject.as_deref());
        same.near_secret |= first.near_secret;
    }
    folded
}

impl Folded<'_> {
    fn render(&self, style: Style, excerpts: &mut Excerpts) -> String {
        let diagnostic = self.first;
        let (level, noun) = if diagnostic.is_error() {
            (Level::ERROR, "error")
        } else {
            (Level::WARNING, "warning")
        };
        let wrapped = |text: &str, margin| {
            let lines = wrap(text, style.width.saturating_sub(margin));
            let lines: Vec<_> = lines.iter().map(|line| printable(line)).collect();
            lines.join("\n")
        };
        let prose = |text: &str| wrapped(text, MARGIN);
        // A log is searched line by line, so only a terminal gets its titles wrapped.
        let lines: Vec<_> = diagnostic
            .summary
            .lines()
            .map(str::trim)
            .filter(|it| !it.is_empty())
            .collect();
        let mut title = printable(&lines.join(" ")).into_owned();
        if style.colour {
            title = wrapped(&title, noun.len() + ": ".len());
        }
        let mut group = Group::with_title(level.primary_title(title));
        if let Some(span) = &diagnostic.span {
            group = self.quote(group, span, excerpts);
        }
        if let Some(subjects) = self.subjects() {
            let label = Level::NOTE.with_name("for");
            group = group.element(label.message(prose(&subjects)));
        }
        if !diagnostic.detail.trim().is_empty() {
            group = group.element(Level::NOTE.no_name().message(prose(&diagnostic.detail)));
        }
        if let Some(help) = &diagnostic.help {
            group = group.element(Level::HELP.message(prose(help)));
        }
        if self.left_out > 0 {
            let more = count(self.left_out, &format!("more {noun}"));
            group = group.element(Level::NOTE.message(format!("{more} at this place, not shown")));
        }
        let renderer = if style.colour {
            Renderer::styled()
        } else {
            Renderer::plain()
        };
        renderer.term_width(style.width).render(&[group])
    }

    fn quote<'a>(&self, group: Group<'a>, span: &'a Span, excerpts: &mut Excerpts) -> Group<'a> {
        let name = printable(&span.source().name);
        if !span.source().quotable {
            return group.element(Origin::path(name).line(span.line()));
        }
        let Excerpt { text, range } = excerpts.of(span, self.near_secret);
        let snippet = Snippet::source(text).line_start(span.line()).path(name);
        group.element(snippet.annotation(AnnotationKind::Primary.span(range)))
    }

    fn subjects(&self) -> Option<String> {
        // They arrive in the order in which calls ended. Shorter first puts `[2]` before `[10]`.
        let mut named = self.subjects.clone();
        named.sort_unstable_by_key(|subject| (subject.len(), *subject));
        named.truncate(MAX_SUBJECTS_NAMED);
        let mut text = named.join(", ");
        if self.subjects.len() > named.len() {
            text += &format!(" and {} more", self.subjects.len() - named.len());
        }
        match self.first.path.as_ref().filter(|path| !path.is_empty()) {
            Some(path) if named.is_empty() => Some(path.to_string()),
            Some(path) => Some(format!("{path} of {text}")),
            None => (!named.is_empty()).then_some(text),
        }
    }
}

#[cfg(test)]
mod tests;
