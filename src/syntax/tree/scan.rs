//! Cuts text into tokens, those of comments and templates included. It accepts any text.

use super::{Class, Token};
use crate::syntax::lexer::{self, Kind};

/// What the scanner is inside of.
#[derive(Clone, Copy)]
enum Mode<'a> {
    Braces,
    /// `${…}` or `%{…}`
    Sequence,
    Quoted,
    /// With the word that ends it.
    Heredoc(&'a str),
}

struct Scanner<'a> {
    text: &'a str,
    position: usize,
    modes: Vec<Mode<'a>>,
}

/// The tokens from `start` on, with one for the end.
pub(super) fn tokens(text: &str, start: usize) -> Vec<Token<'_>> {
    let mut scanner = Scanner {
        text,
        position: start,
        modes: Vec::new(),
    };
    let mut tokens = Vec::new();
    loop {
        let token = scanner.token();
        let is_last = token.is(Kind::End);
        tokens.push(token);
        if is_last {
            return tokens;
        }
    }
}

impl<'a> Scanner<'a> {
    fn token(&mut self) -> Token<'a> {
        let before = self.position;
        let (class, length) = match self.modes.last().copied() {
            _ if self.rest().is_empty() => (Class::Code(Kind::End), 0),
            Some(Mode::Quoted) => self.in_quotes(),
            Some(Mode::Heredoc(marker)) => self.in_heredoc(marker),
            _ => self.in_code(),
        };
        let start = self.position;
        self.position += length;
        Token {
            class,
            space: self.text[before..start].into(),
            text: &self.text[start..self.position],
            start,
        }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.position..]
    }

    /// Moves past any white space, and gives the class and the length of the token after it.
    fn in_code(&mut self) -> (Class, usize) {
        let rest = self.rest().trim_start_matches([' ', '\t']);
        self.position = self.text.len() - rest.len();
        if rest.starts_with('#') || rest.starts_with("//") {
            return (Class::Comment, line_length(rest));
        }
        if let Some(inside) = rest.strip_prefix("/*").and_then(|it| it.find("*/")) {
            return (Class::Comment, inside + 4);
        }
        let token = lexer::token_at(rest, 0);
        let class = match (token.kind, self.modes.last()) {
            (Kind::Quote, _) => {
                self.modes.push(Mode::Quoted);
                Class::OpenQuote
            }
            (Kind::Heredoc, _) => {
                let line = &rest[..line_length(rest)];
                let marker = line.trim_start_matches(['<', '-']).trim_end();
                self.modes.push(Mode::Heredoc(marker));
                return (Class::OpenHeredoc, line.len());
            }
            (Kind::CloseBrace | Kind::StripBrace, Some(Mode::Sequence)) => {
                self.modes.pop();
                Class::CloseSequence
            }
            (kind, _) => {
                match kind {
                    Kind::OpenBrace => self.modes.push(Mode::Braces),
                    Kind::CloseBrace => drop(self.modes.pop()),
                    _ => {}
                }
                Class::Code(kind)
            }
        };
        (class, token.end)
    }

    fn in_quotes(&mut self) -> (Class, usize) {
        if self.rest().starts_with('"') {
            self.modes.pop();
            return (Class::CloseQuote, 1);
        }
        self.sequence_or_text(Mode::Quoted)
    }

    fn in_heredoc(&mut self, marker: &'a str) -> (Class, usize) {
        if self.text[..self.position].ends_with('\n')
            && let Some(line) = self.rest().lines().next()
            && line.trim() == marker
        {
            self.modes.pop();
            return (Class::CloseHeredoc, line.len());
        }
        self.sequence_or_text(Mode::Heredoc(marker))
    }

    /// Text ends before a sequence or a closing quote, and in a heredoc with its line.
    fn sequence_or_text(&mut self, mode: Mode) -> (Class, usize) {
        let rest = self.rest().as_bytes();
        if let [sign @ (b'$' | b'%'), b'{', after @ ..] = rest {
            self.modes.push(Mode::Sequence);
            let class = match sign {
                b'$' => Class::OpenInterpolation,
                _ => Class::OpenDirective,
            };
            return (class, 2 + usize::from(after.starts_with(b"~")));
        }
        let mut length = 0;
        loop {
            length += match (&rest[length..], mode) {
                ([b'$', b'$', b'{', ..] | [b'%', b'%', b'{', ..], _) => 3,
                ([b'\\', b'"' | b'\\', ..], Mode::Quoted) => 2,
                ([] | [b'$' | b'%', b'{', ..], _) | ([b'"', ..], Mode::Quoted) => {
                    return (Class::Text, length);
                }
                ([b'\n', ..], Mode::Heredoc(_)) => return (Class::Text, length + 1),
                _ => 1,
            };
        }
    }
}

/// With the line break, if there is one.
fn line_length(text: &str) -> usize {
    text.find('\n').map_or(text.len(), |end| end + 1)
}
