//! The grammar of templates: quoted strings, heredocs and template files.
//!
//! A template is first cut into a flat list of pieces, with text cut at each line's end. Strip
//! markers act on the neighbouring piece only, indentation is measured after them, and last the
//! directives are matched into a tree. Terraform's results depend on this order.

use std::vec::IntoIter;

use super::lexer::{self, Kind, Token};
use super::parser::{Parsed, Parser};
use super::{Binding, Expr, ExprKind, TemplatePart};
use crate::diagnostic::{Diagnostic, Span};

#[derive(Clone, Copy, PartialEq)]
enum Style<'a> {
    Quoted,
    /// With the word that ends it.
    Heredoc(&'a str),
    Bare,
}

enum Piece {
    Text(String),
    Interpolation(Expr),
    If(Expr, Span),
    For(Box<Binding>, Span),
    End(Ending, Span),
}

#[derive(Clone, Copy, PartialEq)]
enum Ending {
    Else,
    EndIf,
    EndFor,
}

impl Ending {
    fn keyword(self) -> &'static str {
        match self {
            Self::Else => "else",
            Self::EndIf => "endif",
            Self::EndFor => "endfor",
        }
    }
}

impl<'a> Parser<'a> {
    pub(super) fn quoted_template(&mut self) -> Parsed<Expr> {
        let open = self.peek();
        let rest = &self.text[open.end..];
        // Most strings are plain, and need no pieces.
        if let Some(length) = rest.find(['"', '\\', '$', '%', '\n', '\r'])
            && rest[length..].starts_with('"')
        {
            self.resume(open.end + length + 1);
            let kind = ExprKind::Literal(rest[..length].into());
            return Ok(Expr::new(kind, self.span_from(open.start)));
        }
        self.position = open.end;
        let pieces = self.pieces(Style::Quoted, open)?;
        self.assemble(pieces, open.start)
    }

    pub(super) fn heredoc(&mut self) -> Parsed<Expr> {
        let mut open = self.peek();
        let rest = &self.text[open.end..];
        let is_indented = rest.starts_with('-');
        let rest = &rest[usize::from(is_indented)..];
        let (marker, rest) = rest.split_at(lexer::name_length(rest));
        open.end = self.text.len() - rest.len();
        let lines = rest.strip_prefix('\n').or(rest.strip_prefix("\r\n"));
        let Some(lines) = lines.filter(|_| !marker.is_empty()) else {
            let error = Diagnostic::error("Invalid start of a heredoc").at(&self.span_of(open));
            let help = "Write `<<EOT` or `<<-EOT` with nothing after it, not even a space.";
            return Err(error.help(help).into());
        };
        self.position = self.text.len() - lines.len();
        let mut pieces = self.pieces(Style::Heredoc(marker), open)?;
        if is_indented {
            unindent(&mut pieces);
        }
        self.assemble(pieces, open.start)
    }

    pub(super) fn bare_template(&mut self) -> Parsed<Expr> {
        let open = lexer::token_at("", 0);
        let pieces = self.pieces(Style::Bare, open)?;
        self.assemble(pieces, 0)
    }

    /// Scans from `position` to the end of the template, and resumes with tokens after it.
    fn pieces(&mut self, style: Style<'a>, open: Token) -> Parsed<Vec<Piece>> {
        let outer = self.nesting;
        let pieces = self.scan(style, open, outer);
        self.nesting = outer;
        pieces
    }

    /// Counts each open directive as a level, which bounds the tree that is built from them.
    fn scan(&mut self, style: Style<'a>, open: Token, outer: usize) -> Parsed<Vec<Piece>> {
        let mut pieces = Vec::new();
        let mut strip_next = false;
        loop {
            if let Some(length) = self.closer(style, open)? {
                self.resume(self.position + length);
                return Ok(pieces);
            }
            if let [b'$' | b'%', b'{', rest @ ..] = &self.text.as_bytes()[self.position..] {
                let strip_last = rest.starts_with(b"~");
                if let (true, Some(Piece::Text(text))) = (strip_last, pieces.last_mut()) {
                    text.truncate(text.trim_end().len());
                }
                let piece;
                (piece, strip_next) = self.nested(false, |parser| parser.sequence(strip_last))?;
                match piece {
                    Piece::If(..) | Piece::For(..) => self.nesting += 1,
                    Piece::End(Ending::EndIf | Ending::EndFor, _) if self.nesting > outer => {
                        self.nesting -= 1;
                    }
                    _ => {}
                }
                pieces.push(piece);
            } else {
                let text = self.literal_text(style)?;
                pieces.push(Piece::Text(if std::mem::take(&mut strip_next) {
                    text.trim_start().to_owned()
                } else {
                    text
                }));
            }
        }
    }

    /// The length of the closing delimiter, if the template ends here.
    fn closer(&self, style: Style, open: Token) -> Parsed<Option<usize>> {
        let (before, rest) = self.text.split_at(self.position);
        let error = match style {
            Style::Bare => return Ok(rest.is_empty().then_some(0)),
            Style::Quoted if rest.is_empty() || rest.starts_with(['\n', '\r']) => {
                let help = if before[open.start..].contains(['“', '”']) {
                    "A curly quote does not end a string. Type a straight one (\")."
                } else {
                    "Add the closing quote. For several lines, use `\\n` or a heredoc."
                };
                Diagnostic::error("This string is not closed on its line")
                    .at(&self.span_from(open.start))
                    .help(help)
            }
            Style::Quoted => return Ok(rest.starts_with('"').then_some(1)),
            Style::Heredoc(marker) if rest.is_empty() => {
                Diagnostic::error("This heredoc is never closed")
                    .at(&self.span_of(open))
                    .help(format!("End it with a line that holds only `{marker}`."))
            }
            Style::Heredoc(marker) if before.ends_with('\n') => {
                let line = rest.lines().next().unwrap_or_default();
                return Ok((line.trim() == marker).then_some(line.len()));
            }
            Style::Heredoc(_) => return Ok(None),
        };
        Err(error.into())
    }

    /// Text up to the next sequence, the closing quote or the end of the line.
    fn literal_text(&mut self, style: Style) -> Parsed<String> {
        let is_quoted = style == Style::Quoted;
        let mut text = String::new();
        loop {
            let rest = &self.text[self.position..];
            let plain = rest.find(['$', '%', '\n', '\r', '"', '\\']);
            let (plain, rest) = rest.split_at(plain.unwrap_or(rest.len()));
            text.push_str(plain);
            self.position += plain.len();
            match rest.as_bytes() {
                [] | [b'$' | b'%', b'{', ..] => return Ok(text),
                [b'"' | b'\n' | b'\r', ..] if is_quoted => return Ok(text),
                [b'\\', ..] if is_quoted => text.push(self.escape()?),
                [b'$', b'$', b'{', ..] | [b'%', b'%', b'{', ..] => {
                    text.push_str(&rest[1..3]);
                    self.position += 3;
                }
                // Terraform's scanner ends a piece here, which saves the `\r` from a strip marker.
                [b'$' | b'%', b'\r', ..] if !is_quoted => {
                    text.push_str(&rest[..2]);
                    self.position += 2;
                    return Ok(text);
                }
                [byte, ..] => {
                    text.push(char::from(*byte));
                    self.position += 1;
                    if *byte == b'\n' {
                        return Ok(text);
                    }
                }
            }
        }
    }

    fn escape(&mut self) -> Parsed<char> {
        let start = self.position;
        let rest = &self.text[start + 1..];
        let code_point = |digits: usize| {
            let hex = rest.get(1..=digits).filter(|hex| !hex.starts_with('+'))?;
            let character = char::from_u32(u32::from_str_radix(hex, 16).ok()?)?;
            Some((character, digits + 2))
        };
        let escaped = match rest.chars().next() {
            Some('n') => Some(('\n', 2)),
            Some('r') => Some(('\r', 2)),
            Some('t') => Some(('\t', 2)),
            Some(character @ ('"' | '\\')) => Some((character, 2)),
            Some('u') => code_point(4),
            Some('U') => code_point(8),
            _ => None,
        };
        let (character, length) = escaped.ok_or_else(|| {
            Diagnostic::error("Invalid escape sequence")
                .detail(r#"The escapes are \n, \r, \t, \", \\, \uNNNN and \UNNNNNNNN."#)
                .help(r"For a backslash write `\\`, and for a literal `${` write `$${`.")
                .at(&self.span(start..start + 2))
        })?;
        self.position += length;
        Ok(character)
    }

    /// Parses `${…}` or `%{…}`, and tells whether it ends with a strip marker.
    fn sequence(&mut self, has_marker: bool) -> Parsed<(Piece, bool)> {
        let open = Token {
            kind: Kind::OpenBrace,
            start: self.position,
            end: self.position + 2,
        };
        self.resume(open.end + usize::from(has_marker));
        let piece = match self.text_of(open) {
            "${" => Piece::Interpolation(self.expression()?),
            _ => self.directive(open)?,
        };
        let close = self.peek();
        match close.kind {
            Kind::CloseBrace | Kind::StripBrace => self.position = close.end,
            Kind::End | Kind::Quote => return Err(self.unclosed(open)),
            _ => {
                let mut error = self.unexpected("`}`");
                let opener = self.text_of(open);
                let help = format!(
                    "For a literal `{opener}`, write `{}{opener}`.",
                    &opener[..1]
                );
                error.help.get_or_insert(help);
                return Err(error);
            }
        }
        Ok((piece, close.kind == Kind::StripBrace))
    }

    fn directive(&mut self, open: Token) -> Parsed<Piece> {
        let keyword = self.peek();
        let span = self.span(open.start..keyword.end);
        if self.eat_keyword("if") {
            return Ok(Piece::If(self.expression()?, span));
        }
        if self.eat_keyword("for") {
            return Ok(Piece::For(self.binding()?.into(), span));
        }
        let endings = [Ending::Else, Ending::EndIf, Ending::EndFor];
        match endings
            .into_iter()
            .find(|end| self.eat_keyword(end.keyword()))
        {
            Some(ending) => Ok(Piece::End(ending, span)),
            None => {
                let error = self.unexpected("`if`, `else`, `endif`, `for` or `endfor`");
                Err(error.help("For a literal `%{`, write `%%{`.").into())
            }
        }
    }

    fn assemble(&self, pieces: Vec<Piece>, start: usize) -> Parsed<Expr> {
        let span = self.span_from(start);
        if let [Piece::Interpolation(inner)] = pieces.as_slice() {
            return Ok(Expr::new(ExprKind::Parens(inner.clone()), span));
        }
        let (parts, _) = gather(&mut pieces.into_iter(), None, &[])?;
        let kind = match parts.as_slice() {
            [] => ExprKind::Literal("".into()),
            [TemplatePart::Text(text)] => ExprKind::Literal(text.as_str().into()),
            _ => ExprKind::Template(parts),
        };
        Ok(Expr::new(kind, span))
    }
}

/// Gathers parts up to one of the `endings` of the directive at `open`, and tells which it was.
fn gather(
    pieces: &mut IntoIter<Piece>,
    open: Option<&Span>,
    endings: &[Ending],
) -> Parsed<(Vec<TemplatePart>, Option<Ending>)> {
    let mut parts = Vec::new();
    while let Some(piece) = pieces.next() {
        let part = match (piece, parts.last_mut()) {
            (Piece::Text(more), Some(TemplatePart::Text(text))) => {
                text.push_str(&more);
                continue;
            }
            (Piece::Text(text), _) => TemplatePart::Text(text),
            (Piece::Interpolation(expr), _) => TemplatePart::Interpolation(expr),
            (Piece::If(condition, span), _) => conditional(pieces, condition, &span)?,
            (Piece::For(binding, span), _) => {
                let (body, _) = gather(pieces, Some(&span), &[Ending::EndFor])?;
                TemplatePart::For(*binding, body)
            }
            (Piece::End(ending, _), _) if endings.contains(&ending) => {
                return Ok((parts, Some(ending)));
            }
            (Piece::End(ending, span), _) => return Err(misplaced(ending, &span, endings)),
        };
        parts.push(part);
    }
    match open.zip(endings.last()) {
        None => Ok((parts, None)),
        Some((open, ending)) => {
            let keyword = ending.keyword();
            let error = Diagnostic::error(format!("This directive has no `{keyword}`"));
            let help = format!("Add `%{{ {keyword} }}` where its text ends.");
            Err(error.at(open).help(help).into())
        }
    }
}

fn conditional(pieces: &mut IntoIter<Piece>, condition: Expr, open: &Span) -> Parsed<TemplatePart> {
    let (then, ending) = gather(pieces, Some(open), &[Ending::Else, Ending::EndIf])?;
    let otherwise = match ending {
        Some(Ending::Else) => gather(pieces, Some(open), &[Ending::EndIf])?.0,
        _ => Vec::new(),
    };
    Ok(TemplatePart::If {
        condition,
        then,
        otherwise,
    })
}

fn misplaced(ending: Ending, span: &Span, expected: &[Ending]) -> Box<Diagnostic> {
    let help = match expected.last() {
        Some(expected) => format!("The open directive needs `%{{ {} }}`.", expected.keyword()),
        None => "No directive is open here.".into(),
    };
    let error = Diagnostic::error(format!("Unexpected `{}`", ending.keyword()));
    error.at(span).help(help).into()
}

/// Removes the indentation that all lines share. Blank lines neither count nor change.
fn unindent(pieces: &mut [Piece]) {
    let mut shared = usize::MAX;
    let mut lines = Vec::new();
    let mut starts_line = true;
    for piece in pieces {
        let Piece::Text(text) = piece else {
            if std::mem::take(&mut starts_line) {
                shared = 0;
            }
            continue;
        };
        let ends_line = text.ends_with('\n');
        if starts_line && !(ends_line && text.trim_start().is_empty()) {
            shared = shared.min(text.chars().take_while(|c| c.is_whitespace()).count());
            lines.push(text);
        }
        starts_line = ends_line;
    }
    for line in lines {
        let bytes: usize = line.chars().take(shared).map(char::len_utf8).sum();
        line.drain(..bytes);
    }
}
