//! Sets the white space of each line as `tofu fmt` does. Line breaks stay where they are.

use unicode_segmentation::UnicodeSegmentation;

use super::{Class, Token};
use crate::syntax::BinaryOp;
use crate::syntax::lexer::Kind;

const INDENT_WIDTH: usize = 2;

/// One line, in which two places may line up with those of its neighbours. A heredoc is part of the
/// line that opens it.
struct Line<'t, 'a> {
    /// Without a comment at the end.
    code: &'t mut [Token<'a>],
    /// The index of the `=`, unless the value goes on in the next line.
    equals_sign: Option<usize>,
    comment: Option<&'t mut Token<'a>>,
}

pub(super) fn lay_out(tokens: &mut [Token]) {
    let lines = tokens.split_inclusive_mut(Token::ends_line);
    let mut lines: Vec<Line> = lines.map(Line::new).collect();
    let mut open_brackets = Vec::new();
    for line in &mut lines {
        let level = indent_level(&mut open_brackets, line);
        line.space_out(level * INDENT_WIDTH);
    }
    let has_equals_sign = |a: &Line, b: &Line| a.equals_sign.is_some() && b.equals_sign.is_some();
    for run in lines.chunk_by_mut(has_equals_sign) {
        align(run, |line| {
            let (before, rest) = line.code.split_at_mut(line.equals_sign?);
            Some((before, rest.first_mut()?))
        });
    }
    for run in lines.chunk_by_mut(|a, b| a.comment.is_some() && b.comment.is_some()) {
        align(run, |line| Some((line.code, line.comment.as_deref_mut()?)));
    }
}

impl<'t, 'a> Line<'t, 'a> {
    fn new(tokens: &'t mut [Token<'a>]) -> Self {
        let has_comment = matches!(tokens, [_, .., last] if last.class == Class::Comment);
        let (code, comment) = tokens.split_at_mut(tokens.len() - usize::from(has_comment));
        let first = code.iter().skip(1).position(|it| it.is(Kind::Assign));
        let is_closed = |at: &usize| net_brackets(&code[*at..]) == 0;
        Self {
            equals_sign: first.map(|at| at + 1).filter(is_closed),
            code,
            comment: comment.first_mut(),
        }
    }

    fn space_out(&mut self, indent: usize) {
        for index in 0..self.code.len() {
            let width = match &self.code[..=index] {
                [only] if only.is(Kind::Newline) => 0,
                [_] => indent,
                [earlier @ .., left, right] => {
                    usize::from(needs_space(earlier.last(), left, right))
                }
                [] => 0,
            };
            self.code[index].space = " ".repeat(width).into();
        }
    }
}

fn net_brackets(tokens: &[Token]) -> isize {
    tokens.iter().map(Token::bracket_change).sum()
}

/// A line that opens several brackets indents by one level. `open` has, for each level, how many of its
/// brackets are still open.
fn indent_level(open: &mut Vec<isize>, line: &Line) -> usize {
    let heredoc = line
        .code
        .iter()
        .position(|it| it.class == Class::OpenHeredoc);
    let counted = heredoc.or(line.equals_sign).unwrap_or(line.code.len());
    let mut net = net_brackets(&line.code[..counted]);
    if net > 0 {
        open.push(net);
        return open.len() - 1;
    }
    while net < 0
        && let Some(innermost) = open.pop()
    {
        net += innermost;
        open.extend((net > 0).then_some(net));
    }
    open.len()
}

/// The tokens of a line up to the one that is to be aligned, and that one.
type Cell<'l, 'a> = (&'l [Token<'a>], &'l mut Token<'a>);

/// Puts one token of each line in the same column.
fn align<'t, 'a>(
    run: &mut [Line<'t, 'a>],
    cell: for<'l> fn(&'l mut Line<'t, 'a>) -> Option<Cell<'l, 'a>>,
) {
    let cells = run.iter_mut().filter_map(cell);
    let cells: Vec<_> = cells.map(|(before, it)| (width(before), it)).collect();
    let widest = cells.iter().map(|(width, _)| *width).max().unwrap_or(0);
    for (width, token) in cells {
        token.space = " ".repeat(widest - width + 1).into();
    }
}

fn width(tokens: &[Token]) -> usize {
    let width = |token: &Token| token.space.len() + token.text.graphemes(true).count();
    tokens.iter().map(width).sum()
}

/// Whether a space goes between `left` and `right`. `earlier` is the token before them on their line.
fn needs_space(earlier: Option<&Token>, left: &Token, right: &Token) -> bool {
    use Class::*;
    use Kind::*;
    match (left.class, right.class) {
        (_, Code(Newline | Dot | Comma | Ellipsis))
        | (Code(Dot), _)
        | (Code(Name), Code(OpenParen | DoubleColon))
        | (Code(DoubleColon), Code(Name)) => false,
        (Code(Comma), _) => true,
        (Text | OpenQuote | OpenHeredoc, _) | (_, Text | CloseQuote | CloseHeredoc) => false,
        // The keyword of `for x in [...]`, and not a variable that is being indexed.
        _ if left.text == "in" && earlier.is_some_and(|it| it.is(Name)) => true,
        (Code(Name | Number), Code(OpenBracket)) | (Code(Bang), _) => false,
        (_, Code(OpenBracket)) if left.bracket_change() < 0 => false,
        (Code(Operator(BinaryOp::Subtract)), _) => earlier.is_some_and(ends_operand),
        (Code(OpenBrace), Code(CloseBrace)) => false,
        (Code(OpenBrace), _)
        | (_, Code(CloseBrace))
        | (OpenInterpolation | OpenDirective, Code(OpenBrace))
        | (Code(CloseBrace), CloseSequence) => true,
        (CloseSequence, OpenInterpolation | OpenDirective) => false,
        _ => left.bracket_change() <= 0 && right.bracket_change() >= 0,
    }
}

/// Whether a `-` after this token is taken for a subtraction.
fn ends_operand(token: &Token) -> bool {
    use Kind::*;
    !matches!(
        token.class,
        Class::Code(
            OpenParen
                | OpenBrace
                | OpenBracket
                | Assign
                | Colon
                | Comma
                | Question
                | Bang
                | Operator(_)
        )
    )
}
