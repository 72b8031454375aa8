//! The entry points of the native parser, and the cursor that its three grammars share.

use std::ops::Range;
use std::sync::Arc;

use super::lexer::{self, Kind, Token};
use super::{Body, Expr, ExprKind, mishaps};
use crate::diagnostic::{Diagnostic, Diagnostics, Result, Source, Span};
use crate::value::Name;

/// How far blocks, brackets and templates may nest.
pub(super) const MAX_NESTING: usize = 128;

/// How tall a tree may grow. Each operator of a chain adds a level without any nesting.
const MAX_HEIGHT: usize = 512;

/// Boxed, to keep the frames of the recursion small.
pub(super) type Parsed<T> = std::result::Result<T, Box<Diagnostic>>;

pub fn parse_body(source: &Arc<Source>) -> Result<Body> {
    mishaps::check_line_endings(source)?;
    let mut parser = Parser::new(source);
    let body = parser.file();
    if parser.errors.is_empty() {
        return Ok(body);
    }
    Err(mishaps::merge_conflicts(source).unwrap_or(parser.errors))
}

pub fn parse_expression(source: &Arc<Source>) -> Result<Expr> {
    finish(Parser::new(source).lone_expression())
}

/// Parses a part of a source as an expression, such as the JSON that a heredoc holds.
pub fn parse_expression_at(span: &Span) -> Result<Expr> {
    let origin = Origin::Offset(span.source(), span.range().start);
    finish(Parser::over(span.text(), origin).lone_expression())
}

/// Parses the whole source as template text, as in a file for `templatefile`.
pub fn parse_template(source: &Arc<Source>) -> Result<Expr> {
    finish(Parser::new(source).bare_template())
}

/// The expression that a plain string spells, which is how JSON writes references and types.
/// Any other expression is returned as it is.
pub fn parse_quoted(expr: &Expr) -> Result<Expr> {
    match &*expr.kind {
        ExprKind::Literal(value) if let Some(text) = value.as_str() => {
            finish(Parser::inside_string(text, &expr.span).lone_expression())
        }
        _ => Ok(expr.clone()),
    }
}

pub(super) fn finish<T>(parsed: Parsed<T>) -> Result<T> {
    parsed.map_err(|error| (*error).into())
}

/// How positions in the parsed text map to the source.
enum Origin<'a> {
    Offset(&'a Arc<Source>, usize),
    /// A string whose escapes have shifted the positions: everything points at all of it.
    Whole(&'a Span),
}

pub(super) struct Parser<'a> {
    pub text: &'a str,
    origin: Origin<'a>,
    token: Token,
    /// Where the last consumed token ended.
    pub position: usize,
    /// Whether a line break is a token here. Inside brackets it is white space.
    newlines: bool,
    pub nesting: usize,
    /// The level of the deepest node in the tree being built.
    height: usize,
    pub errors: Diagnostics,
}

impl<'a> Parser<'a> {
    fn new(source: &'a Arc<Source>) -> Self {
        let mut parser = Self::over(&source.text, Origin::Offset(source, 0));
        if source.text.starts_with('\u{feff}') {
            parser.position = '\u{feff}'.len_utf8();
        }
        parser
    }

    /// Parses `text`, which is what the quoted string at `span` stands for.
    pub fn inside_string(text: &'a str, span: &'a Span) -> Self {
        let written = span.text().strip_prefix('"');
        let origin = match written.and_then(|rest| rest.strip_suffix('"')) {
            Some(inner) if inner == text => Origin::Offset(span.source(), span.range().start + 1),
            _ => Origin::Whole(span),
        };
        Self::over(text, origin)
    }

    fn over(text: &'a str, origin: Origin<'a>) -> Self {
        Self {
            text,
            origin,
            token: lexer::token_at("", 0),
            position: 0,
            newlines: true,
            nesting: 0,
            height: 0,
            errors: Diagnostics::default(),
        }
    }

    fn lone_expression(&mut self) -> Parsed<Expr> {
        self.newlines = false;
        self.resume(self.position);
        let expr = self.expression()?;
        self.expect(Kind::End, "the end of the expression")?;
        Ok(expr)
    }

    pub fn span(&self, range: Range<usize>) -> Span {
        match self.origin {
            Origin::Offset(source, base) => Span::new(source, base + range.start..base + range.end),
            Origin::Whole(span) => span.clone(),
        }
    }

    pub fn span_of(&self, token: Token) -> Span {
        self.span(token.start..token.end)
    }

    /// From `start` to the end of the last consumed token.
    pub fn span_from(&self, start: usize) -> Span {
        self.span(start..self.position)
    }

    pub fn text_of(&self, token: Token) -> &'a str {
        &self.text[token.start..token.end]
    }

    /// Carries on with tokens from `position`.
    pub fn resume(&mut self, position: usize) {
        self.position = position;
        self.token = lexer::token_at(self.text, position);
    }

    pub fn peek(&mut self) -> Token {
        while !self.newlines && self.token.kind == Kind::Newline {
            self.token = lexer::token_at(self.text, self.token.end);
        }
        self.token
    }

    pub fn advance(&mut self) -> Token {
        let token = self.peek();
        self.resume(token.end);
        token
    }

    pub fn eat(&mut self, kind: Kind) -> bool {
        let found = self.peek().kind == kind;
        if found {
            self.advance();
        }
        found
    }

    pub fn eat_keyword(&mut self, keyword: &str) -> bool {
        let token = self.peek();
        self.text_of(token) == keyword && self.eat(Kind::Name)
    }

    pub fn expect(&mut self, kind: Kind, expected: &str) -> Parsed<Token> {
        if self.peek().kind == kind {
            Ok(self.advance())
        } else {
            Err(self.unexpected(expected))
        }
    }

    pub fn name(&mut self, expected: &str) -> Parsed<(Name, Span)> {
        let token = self.expect(Kind::Name, expected)?;
        Ok((self.text_of(token).into(), self.span_of(token)))
    }

    /// Consumes the bracket that closes `open`. At the end of the text, blames the opening one.
    pub fn close(&mut self, open: Token, kind: Kind, expected: &str) -> Parsed<()> {
        if self.peek().kind == Kind::End {
            return Err(self.unclosed(open));
        }
        self.expect(kind, expected).map(drop)
    }

    pub fn unclosed(&self, open: Token) -> Box<Diagnostic> {
        let error = Diagnostic::error(format!("This `{}` is never closed", self.text_of(open)));
        let help = "Add the closing bracket, or look for one that is missing further in.";
        error.at(&self.span_of(open)).help(help).into()
    }

    /// Parses one level further in, where line breaks are tokens or are not.
    pub fn nested<T>(
        &mut self,
        newlines: bool,
        parse: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        let outer = std::mem::replace(&mut self.newlines, newlines);
        let parsed = self.deeper(parse);
        self.newlines = outer;
        parsed
    }

    /// Makes line breaks tokens for the rest of this level.
    pub fn heed_newlines(&mut self) {
        self.newlines = true;
    }

    /// Every recursion of the parser goes through here.
    pub fn deeper<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.nesting >= MAX_NESTING {
            return Err(too_deep(&self.span_of(self.token)));
        }
        self.nesting += 1;
        self.height = self.height.max(self.nesting);
        let parsed = parse(self);
        self.nesting -= 1;
        parsed
    }

    /// Parses a chain of operators, measuring its height apart from that of its neighbours.
    pub fn chain<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let neighbours = std::mem::replace(&mut self.height, self.nesting);
        let parsed = parse(self);
        self.height = self.height.max(neighbours);
        parsed
    }

    /// Accounts for an operator that is put on top of the chain so far.
    pub fn lengthen_chain(&mut self, operator: Token) -> Parsed<()> {
        self.height += 1;
        if self.height <= MAX_HEIGHT {
            return Ok(());
        }
        let error = Diagnostic::error("Too many operators in a row")
            .detail(format!("The limit is {MAX_HEIGHT}."))
            .help("Split the expression, or use a function such as `sum` or `anytrue`.");
        Err(error.at(&self.span_of(operator)).into())
    }

    /// The error for the next token. It never quotes a name or a number, which may be a secret.
    pub fn unexpected(&mut self, expected: &str) -> Box<Diagnostic> {
        let token = self.peek();
        let found = |what: &str| Diagnostic::error(format!("Expected {expected}, found {what}"));
        let error = match token.kind {
            Kind::Invalid(character) => invalid_character(character),
            Kind::UnclosedComment => {
                Diagnostic::error("This comment is never closed").help("End it with `*/`.")
            }
            Kind::Name => found("a name"),
            Kind::Number => found("a number"),
            Kind::Quote => found("a string"),
            Kind::End => found("the end of the text"),
            Kind::Newline => found("the end of the line")
                .help("An expression may continue on the next line only inside parentheses."),
            _ => found(&format!("`{}`", self.text_of(token))),
        };
        let end = match token.kind {
            Kind::Newline => token.start,
            _ => token.end,
        };
        error.at(&self.span(token.start..end)).into()
    }
}

pub(super) fn too_deep(span: &Span) -> Box<Diagnostic> {
    let error = Diagnostic::error("Nested too deeply")
        .detail(format!("The limit is {MAX_NESTING} levels."))
        .help("Give the inner parts names of their own.");
    error.at(span).into()
}

pub(super) fn invalid_character(character: char) -> Diagnostic {
    let (summary, help) = match character {
        _ if mishaps::is_curly_quote(character) => return mishaps::curly_quote(),
        '\'' | '`' => (
            "Strings need double quotes",
            "Write the string between double quotes (\").",
        ),
        '&' | '|' | '^' | '~' => (
            "There are no bitwise operators",
            "The logical operators are `&&`, `||` and `!`.",
        ),
        ';' => (
            "Unexpected semicolon",
            "Put each argument on its own line, and separate items with commas.",
        ),
        '$' => (
            "Unexpected `$` outside a string",
            "Write the expression without `${` and `}`, or put it inside quotes.",
        ),
        '\0' => (
            "Unexpected NUL character",
            "Save the file as UTF-8. UTF-16 is read only if it starts with a byte order mark.",
        ),
        '\r' => return mishaps::lone_carriage_return(),
        _ => {
            let code = format!("U+{:04X}", u32::from(character));
            return if character.is_whitespace() || ('\u{200b}'..='\u{200f}').contains(&character) {
                Diagnostic::error(format!("Invisible character {code}"))
                    .help("Replace it with an ordinary space. It often comes with pasted text.")
            } else {
                Diagnostic::error(format!("Invalid character {code}"))
                    .help("Delete it, or put it inside a quoted string.")
            };
        }
    };
    Diagnostic::error(summary).help(help)
}
