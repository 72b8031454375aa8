//! Finds the next token outside templates. Template text is scanned by the parser, which alone
//! knows when it is inside one.

use super::BinaryOp;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Name,
    Number,
    Operator(BinaryOp),
    Quote,
    /// The `<<` that opens a heredoc.
    Heredoc,
    OpenBrace,
    CloseBrace,
    /// `~}`
    StripBrace,
    OpenBracket,
    CloseBracket,
    OpenParen,
    CloseParen,
    Comma,
    Dot,
    Ellipsis,
    Colon,
    DoubleColon,
    Question,
    Bang,
    Assign,
    Arrow,
    Newline,
    UnclosedComment,
    Invalid(char),
    End,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    pub start: usize,
    pub end: usize,
}

/// Whether the text can be written as a bare name.
pub fn is_identifier(text: &str) -> bool {
    !text.is_empty() && name_length(text) == text.len()
}

/// The length in bytes of the name that `text` starts with; zero if there is none.
pub(super) fn name_length(text: &str) -> usize {
    if !text.starts_with(|c| c == '_' || unicode_ident::is_xid_start(c)) {
        return 0;
    }
    let ends = |c: char| c != '-' && !unicode_ident::is_xid_continue(c);
    text.find(ends).unwrap_or(text.len())
}

/// The first token at or after `start`, which must be on a character boundary.
pub(super) fn token_at(text: &str, mut start: usize) -> Token {
    loop {
        let rest = &text[start..];
        let (kind, length) = match rest.as_bytes() {
            [b' ' | b'\t', ..] => (None, 1),
            [b'#', ..] | [b'/', b'/', ..] => (None, rest.find('\n').unwrap_or(rest.len())),
            [b'/', b'*', ..] => match rest[2..].find("*/") {
                Some(inside) => (None, inside + 4),
                None => (Some(Kind::UnclosedComment), 2),
            },
            _ => {
                let (kind, length) = classify(rest);
                (Some(kind), length)
            }
        };
        let end = start + length;
        match kind {
            Some(kind) => return Token { kind, start, end },
            None => start = end,
        }
    }
}

fn classify(rest: &str) -> (Kind, usize) {
    use {BinaryOp::*, Kind::*};
    match rest.as_bytes() {
        [b'\n', ..] => (Newline, 1),
        [b'\r', b'\n', ..] => (Newline, 2),
        [b'0'..=b'9', ..] => (Number, number_length(rest.as_bytes())),
        [b'.', b'.', b'.', ..] => (Ellipsis, 3),
        [b'=', b'=', ..] => (Operator(Equal), 2),
        [b'!', b'=', ..] => (Operator(NotEqual), 2),
        [b'<', b'=', ..] => (Operator(LessOrEqual), 2),
        [b'>', b'=', ..] => (Operator(GreaterOrEqual), 2),
        [b'&', b'&', ..] => (Operator(And), 2),
        [b'|', b'|', ..] => (Operator(Or), 2),
        [b'<', b'<', ..] => (Heredoc, 2),
        [b'=', b'>', ..] => (Arrow, 2),
        [b':', b':', ..] => (DoubleColon, 2),
        [b'~', b'}', ..] => (StripBrace, 2),
        [b'<', ..] => (Operator(Less), 1),
        [b'>', ..] => (Operator(Greater), 1),
        [b'+', ..] => (Operator(Add), 1),
        [b'-', ..] => (Operator(Subtract), 1),
        [b'*', ..] => (Operator(Multiply), 1),
        [b'/', ..] => (Operator(Divide), 1),
        [b'%', ..] => (Operator(Remainder), 1),
        [b'"', ..] => (Quote, 1),
        [b'{', ..] => (OpenBrace, 1),
        [b'}', ..] => (CloseBrace, 1),
        [b'[', ..] => (OpenBracket, 1),
        [b']', ..] => (CloseBracket, 1),
        [b'(', ..] => (OpenParen, 1),
        [b')', ..] => (CloseParen, 1),
        [b',', ..] => (Comma, 1),
        [b'.', ..] => (Dot, 1),
        [b':', ..] => (Colon, 1),
        [b'?', ..] => (Question, 1),
        [b'!', ..] => (Bang, 1),
        [b'=', ..] => (Assign, 1),
        _ => match (name_length(rest), rest.chars().next()) {
            (_, None) => (End, 0),
            (0, Some(character)) => (Invalid(character), character.len_utf8()),
            (length, _) => (Name, length),
        },
    }
}

/// Takes in every dot that a digit follows, so that `1.2.3` is one bad number and not three parts.
fn number_length(bytes: &[u8]) -> usize {
    let (mut length, mut position) = (0, 0);
    loop {
        position += match &bytes[position..] {
            [b'.', ..] => {
                position += 1;
                continue;
            }
            [b'0'..=b'9', ..] => 1,
            [b'e' | b'E', b'0'..=b'9', ..] => 2,
            [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => 3,
            _ => return length,
        };
        length = position;
    }
}
