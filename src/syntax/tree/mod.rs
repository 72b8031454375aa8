//! A syntax tree that keeps every byte of a file, comments and white space included.
//!
//! It is a list of tokens in which each bracket knows its partner. [`format`] lays a file out anew,
//! and [`edit`] works out small changes that leave the rest as it is. The tree checks no grammar, so it
//! is made of text that the parser has accepted.

mod edit;
mod format;
mod scan;
mod spacing;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use super::lexer::Kind;

pub use edit::{Dialect, Edit, Editor, Neighbour};
pub use format::format;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Class {
    Code(Kind),
    /// One that ends its line includes the line break.
    Comment,
    OpenQuote,
    CloseQuote,
    /// `<<EOT` and the line break after it.
    OpenHeredoc,
    CloseHeredoc,
    /// The literal part of a string or a heredoc.
    Text,
    /// `${`
    OpenInterpolation,
    /// `%{`
    OpenDirective,
    /// The `}` of either.
    CloseSequence,
}

#[derive(Clone, Debug)]
struct Token<'a> {
    class: Class,
    /// The white space before it, on its line.
    space: Cow<'a, str>,
    text: &'a str,
    /// Where `text` starts in the file.
    start: usize,
}

pub struct Tree<'a> {
    /// The last is always the end of the text.
    tokens: Vec<Token<'a>>,
    /// For each token, the index of the one that closes or opens it, or else its own.
    partners: Vec<usize>,
}

/// What stands between the elements of a body, an object or a list.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Separator {
    Comma,
    CommaOrLineBreak,
}

impl Token<'_> {
    fn is(&self, kind: Kind) -> bool {
        self.class == Class::Code(kind)
    }

    fn end(&self) -> usize {
        self.start + self.text.len()
    }

    fn ends_line(&self) -> bool {
        self.is(Kind::Newline) || (self.class == Class::Comment && self.text.ends_with('\n'))
    }

    /// Whether the parser passes over it between two elements.
    fn is_trivia(&self) -> bool {
        self.is(Kind::Newline) || self.is(Kind::End) || self.class == Class::Comment
    }

    /// 1 for an opening bracket, -1 for a closing one. Quotes are no brackets.
    fn bracket_change(&self) -> isize {
        use Kind::*;
        match self.class {
            Class::Code(OpenBrace | OpenBracket | OpenParen)
            | Class::OpenInterpolation
            | Class::OpenDirective => 1,
            Class::Code(CloseBrace | CloseBracket | CloseParen) | Class::CloseSequence => -1,
            _ => 0,
        }
    }

    fn depth_change(&self) -> isize {
        match self.class {
            Class::OpenQuote | Class::OpenHeredoc => 1,
            Class::CloseQuote | Class::CloseHeredoc => -1,
            _ => self.bracket_change(),
        }
    }
}

impl<'a> Tree<'a> {
    pub fn of(text: &'a str) -> Self {
        Self::of_part(text, 0..text.len())
    }

    /// For code that stands inside other text, such as JSON in a heredoc.
    fn of_part(text: &'a str, part: Range<usize>) -> Self {
        let tokens = scan::tokens(&text[..part.end], part.start);
        let mut partners: Vec<usize> = (0..tokens.len()).collect();
        let mut open = Vec::new();
        for (index, token) in tokens.iter().enumerate() {
            match token.depth_change() {
                1 => open.push(index),
                -1 if let Some(opener) = open.pop() => partners.swap(opener, index),
                _ => {}
            }
        }
        Self { tokens, partners }
    }

    /// The tokens between a bracket and its partner, or with `None` those of the file.
    fn inside(&self, open: Option<usize>) -> Range<usize> {
        open.map_or(0..self.tokens.len() - 1, |open| {
            open + 1..self.partners[open]
        })
    }

    /// The tokens of each argument, block, entry or item, without the comments around it.
    fn elements(&self, open: Option<usize>, separator: Separator) -> Vec<Range<usize>> {
        let Range { mut start, end } = self.inside(open);
        let (mut elements, mut current) = (Vec::new(), None::<Range<usize>>);
        while start < end {
            let (token, after) = (&self.tokens[start], self.partners[start].max(start) + 1);
            if token.is(Kind::Comma)
                || (separator == Separator::CommaOrLineBreak && token.ends_line())
            {
                elements.extend(current.take());
            } else if !token.is_trivia() {
                current.get_or_insert(start..after).end = after;
            }
            start = after;
        }
        elements.extend(current);
        elements
    }

    /// The `=` of an argument, or of an entry whose key is one name or string. A block has none.
    fn equals_sign(&self, element: &Range<usize>) -> Option<usize> {
        let mut rest = self.partners[element.start] + 1..element.end;
        let next = rest.find(|&index| self.tokens[index].class != Class::Comment)?;
        self.tokens[next].is(Kind::Assign).then_some(next)
    }
}

fn print(tokens: &[Token], out: &mut impl fmt::Write) -> fmt::Result {
    tokens.iter().try_for_each(|token| {
        out.write_str(&token.space)?;
        out.write_str(token.text)
    })
}

/// The text that the tree was made of.
impl fmt::Display for Tree<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        print(&self.tokens, f)
    }
}
