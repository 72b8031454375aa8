//! Edits constants, templates and heredocs, and keeps the interpolations that still hold.

use super::expressions::set;
use super::{Scope, Tracer};
use crate::address::Quoted;
use crate::diagnostic::Span;
use crate::generate::edit::wish::Selector;
use crate::generate::edit::{Obstacle, Wish};
use crate::syntax::{self, Edit, Expr, ExprKind, TemplatePart};
use crate::value::{Type, convert};

/// A piece of a template, with the text that it gives now.
struct Piece<'e> {
    text: String,
    interpolated: Option<&'e Expr>,
}

impl Tracer<'_> {
    pub(super) fn text(&mut self, expr: &Expr, scope: &Scope, wish: &Wish) {
        if wish.path.first() == Some(&Selector::Json)
            && let Some(lines) = heredoc_lines(&expr.span)
            && let Ok(document) = syntax::parse_expression_at(&lines)
        {
            let inside = Scope {
                json: Some(lines.range()),
                ..scope.clone()
            };
            self.expr(&document, &inside, &wish.at(&wish.path[1..]));
        }
        let wanted = self
            .value(expr, scope)
            .map(|current| wish.fulfilled_in(&current));
        let wanted = wanted.as_ref().and_then(|it| it.as_str());
        let is_plain =
            matches!(*expr.kind, ExprKind::Literal(_)) && heredoc_lines(&expr.span).is_none();
        let Some(wanted) = wanted.filter(|_| !is_plain) else {
            return self.replace(expr, scope, wish);
        };
        let Some(pieces) = self.pieces(expr, scope) else {
            return self.stop(Obstacle::Computed, &expr.span);
        };
        let changed =
            Vec::from_iter((0..pieces.len()).filter_map(|at| only_change(&pieces, at, wanted)));
        // If an interpolation's text is gone from its place, the same text elsewhere is there by chance.
        let is_gone = |at: usize| {
            only_change(&pieces, at, wanted)
                .is_some_and(|(_, text)| !text.contains(&pieces[at].text))
        };
        let around =
            around_interpolations(&pieces, wanted).filter(|_| !(0..pieces.len()).any(is_gone));
        if let Some(pieces) = around.filter(|new| !extends_a_word(&pieces, new)) {
            for text in heredoc(&expr.span, &pieces)
                .into_iter()
                .chain([quoted(&pieces)])
            {
                self.propose(&expr.span, scope, &|editor| {
                    let (range, text) = (expr.span.range(), text.replace('\n', editor.newline()));
                    Some(Edit { range, text })
                });
            }
            return;
        }
        if changed.is_empty() {
            self.replace(expr, scope, wish);
        }
        for (interpolated, text) in changed {
            self.expr(interpolated, scope, &set(text));
        }
    }

    /// `None` if it has a directive, or a value that is not known.
    fn pieces<'e>(&self, expr: &'e Expr, scope: &Scope) -> Option<Vec<Piece<'e>>> {
        let ExprKind::Template(parts) = &*expr.kind else {
            return Some(Vec::new());
        };
        let piece = |part: &'e TemplatePart| {
            let (text, interpolated) = match part {
                TemplatePart::Text(text) => (text.clone(), None),
                TemplatePart::Interpolation(inner) => {
                    let value = convert(&self.value(inner, scope)?, &Type::String).ok()?;
                    (value.as_str()?.to_owned(), Some(inner))
                }
                _ => return None,
            };
            Some(Piece { text, interpolated })
        };
        parts.iter().map(piece).collect()
    }
}

/// The pieces of `wanted`, if it has the text of every interpolation, in their order.
fn around_interpolations<'e>(pieces: &[Piece<'e>], mut wanted: &str) -> Option<Vec<Piece<'e>>> {
    let plain = |text: &str| Piece {
        text: text.to_owned(),
        interpolated: None,
    };
    let mut found = Vec::new();
    for (position, piece) in pieces
        .iter()
        .enumerate()
        .filter(|(_, it)| it.interpolated.is_some())
    {
        // Where the text before it is as it was, that tells which occurrence is meant.
        let lead = position
            .checked_sub(1)
            .map(|it| &pieces[it])
            .filter(|it| it.interpolated.is_none());
        let lead = lead
            .and_then(|it| it.text.rsplit('\n').next())
            .unwrap_or_default();
        let in_context = wanted
            .find(&format!("{lead}{}", piece.text))
            .map(|at| at + lead.len());
        let (before, rest) = wanted.split_at(in_context.or_else(|| wanted.find(&piece.text))?);
        found.extend([
            plain(before),
            Piece {
                text: piece.text.clone(),
                ..*piece
            },
        ]);
        wanted = &rest[piece.text.len()..];
    }
    found.push(plain(wanted));
    Some(found)
}

/// Whether an interpolation has come to be part of a longer word, as in `${port}80` for 8080.
fn extends_a_word(old: &[Piece], new: &[Piece]) -> bool {
    let joints = |pieces: &[Piece]| {
        let is_joined = |at: usize| {
            let text = |pieces: &[Piece]| String::from_iter(pieces.iter().map(|it| &*it.text));
            text(&pieces[..at]).ends_with(char::is_alphanumeric)
                && text(&pieces[at..]).starts_with(char::is_alphanumeric)
        };
        let interpolations = (0..pieces.len()).filter(|&at| pieces[at].interpolated.is_some());
        Vec::from_iter(interpolations.flat_map(|at| [is_joined(at), is_joined(at + 1)]))
    };
    joints(old)
        .into_iter()
        .zip(joints(new))
        .any(|(was, is)| is && !was)
}

/// The interpolation at `position` and its new text, if that is all that differs in `wanted`.
fn only_change<'e, 'w>(
    pieces: &[Piece<'e>],
    position: usize,
    wanted: &'w str,
) -> Option<(&'e Expr, &'w str)> {
    let joined = |pieces: &[Piece]| String::from_iter(pieces.iter().map(|it| &*it.text));
    let rest = wanted.strip_prefix(&joined(&pieces[..position]))?;
    Some((
        pieces[position].interpolated?,
        rest.strip_suffix(&joined(&pieces[position + 1..]))?,
    ))
}

fn written(pieces: &[Piece], escape: fn(&str) -> String) -> String {
    let piece = |piece: &Piece| match piece.interpolated {
        Some(expr) => format!("${{{}}}", expr.span.text()),
        None => escape(&piece.text),
    };
    pieces.iter().map(piece).collect()
}

fn quoted(pieces: &[Piece]) -> String {
    let without_quotes = |text: &str| {
        let quoted = Quoted(text).to_string();
        quoted[1..quoted.len() - 1].to_owned()
    };
    format!("\"{}\"", written(pieces, without_quotes))
}

/// The heredoc at `span` with other lines, indented as its own are.
fn heredoc(span: &Span, pieces: &[Piece]) -> Option<String> {
    let (old, text) = (heredoc_lines(span)?, span.text());
    let lines = written(pieces, |text| {
        text.replace("${", "$${").replace("%{", "%%{")
    })
    .replace("\r\n", "\n");
    let indents = old.text().lines().filter(|line| !line.trim().is_empty());
    let indents = indents.map(|line| &line[..line.len() - line.trim_start().len()]);
    let indent = indents
        .min_by_key(|it| it.len())
        .filter(|_| text.starts_with("<<-"))
        .unwrap_or_default();
    let indented = lines
        .strip_suffix('\n')?
        .split('\n')
        .map(|line| match line.trim() {
            "" => format!("{line}\n"),
            _ => format!("{indent}{line}\n"),
        });
    let (first, last) = (text.lines().next()?, text.lines().next_back()?);
    Some(format!("{first}\n{}{last}", String::from_iter(indented)))
}

/// The lines between the markers, if the expression is a heredoc.
fn heredoc_lines(span: &Span) -> Option<Span> {
    let (text, start) = (
        Some(span.text()).filter(|it| it.starts_with("<<"))?,
        span.range().start,
    );
    Some(Span::new(
        span.source(),
        start + text.find('\n')? + 1..start + text.rfind('\n')? + 1,
    ))
}
