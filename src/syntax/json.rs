//! Parses JSON into a tree that keeps spans, the order of keys and repeated keys.

use std::sync::Arc;

use super::expression::number;
use super::mishaps::merge_conflicts;
use super::parser::{MAX_NESTING, Parsed, finish, invalid_character, too_deep};
use super::{Body, Expr, ExprKind, json_body};
use crate::diagnostic::{Diagnostic, Result, Source, Span};
use crate::value::{Name, Type, Value};

#[derive(Clone, Debug)]
pub(super) enum Node {
    /// Null, a bool or a number.
    Scalar(Expr),
    String(Name, Span),
    Array(Arc<[Node]>, Span),
    Object(Arc<[Member]>, Span),
}

#[derive(Clone, Debug)]
pub(super) struct Member {
    pub name: Name,
    pub name_span: Span,
    pub value: Node,
}

impl Node {
    pub fn span(&self) -> &Span {
        match self {
            Self::Scalar(Expr { span, .. })
            | Self::String(_, span)
            | Self::Array(_, span)
            | Self::Object(_, span) => span,
        }
    }
}

pub fn parse_json_body(source: &Arc<Source>) -> Result<Body> {
    let position = source.text.len() - source.text.trim_start_matches('\u{feff}').len();
    let root = finish(Reader { source, position }.document());
    json_body::body(&root.map_err(|errors| merge_conflicts(source).unwrap_or(errors))?)
}

struct Reader<'a> {
    source: &'a Arc<Source>,
    position: usize,
}

impl<'a> Reader<'a> {
    fn document(&mut self) -> Parsed<Node> {
        let root = self.value(0)?;
        match self.rest() {
            "" => Ok(root),
            _ => Err(self.unexpected("the end of the file")),
        }
    }

    /// Skips white space, and gives what is left.
    fn rest(&mut self) -> &'a str {
        let text = &self.source.text;
        let rest = text[self.position..].trim_start_matches([' ', '\t', '\r', '\n']);
        self.position = text.len() - rest.len();
        rest
    }

    fn eat(&mut self, word: &str) -> bool {
        let found = self.rest().starts_with(word);
        if found {
            self.position += word.len();
        }
        found
    }

    fn span_from(&self, start: usize) -> Span {
        Span::new(self.source, start..self.position)
    }

    fn value(&mut self, depth: usize) -> Parsed<Node> {
        let rest = self.rest();
        let start = self.position;
        if depth > MAX_NESTING {
            return Err(too_deep(&self.span_from(start)));
        }
        Ok(if rest.starts_with('"') {
            Node::String(self.string()?, self.span_from(start))
        } else if self.eat("{") {
            let members = self.separated("}", |reader| reader.member(depth + 1))?;
            Node::Object(members, self.span_from(start))
        } else if self.eat("[") {
            let items = self.separated("]", |reader| reader.value(depth + 1))?;
            Node::Array(items, self.span_from(start))
        } else {
            Node::Scalar(self.scalar()?)
        })
    }

    fn scalar(&mut self) -> Parsed<Expr> {
        let (rest, start) = (self.rest(), self.position);
        let ends = |c: char| !c.is_ascii_alphanumeric() && !matches!(c, '+' | '-' | '.');
        let word = &rest[..rest.find(ends).unwrap_or(rest.len())];
        let span = Span::new(self.source, start..start + word.len());
        let kind = |value| ExprKind::Literal(value);
        let expr = match word {
            "true" | "false" => Expr::new(kind((word == "true").into()), span),
            "null" => Expr::new(kind(Value::null(Type::Dynamic)), span),
            _ if word.parse::<serde_json::Number>().is_ok() => number(word, span)?,
            _ => return Err(self.unexpected("a JSON value")),
        };
        self.position += word.len();
        Ok(expr)
    }

    fn member(&mut self, depth: usize) -> Parsed<Member> {
        if !self.rest().starts_with('"') {
            return Err(self.unexpected("a key in double quotes"));
        }
        let start = self.position;
        let (name, name_span) = (self.string()?, self.span_from(start));
        if !self.eat(":") {
            return Err(self.unexpected("`:` after the key"));
        }
        Ok(Member {
            name,
            name_span,
            value: self.value(depth)?,
        })
    }

    fn separated<T>(
        &mut self,
        close: &str,
        mut item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Arc<[T]>> {
        let mut items = Vec::new();
        while !self.eat(close) {
            if !items.is_empty() {
                self.comma(close)?;
            }
            items.push(item(self)?);
        }
        Ok(items.into())
    }

    fn comma(&mut self, close: &str) -> Parsed<()> {
        if !self.eat(",") {
            return Err(self.unexpected(&format!("`,` or `{close}`")));
        }
        let comma = self.position - 1..self.position;
        if self.rest().starts_with(close) {
            let error = Diagnostic::error("JSON allows no trailing comma")
                .at(&Span::new(self.source, comma))
                .help("Delete this comma.");
            return Err(error.into());
        }
        Ok(())
    }

    fn string(&mut self) -> Parsed<Name> {
        let (rest, start) = (self.rest(), self.position);
        let mut escaped = false;
        let last = rest.bytes().skip(1).position(|byte| {
            let ends = byte == b'\n' || (byte == b'"' && !escaped);
            escaped = byte == b'\\' && !escaped;
            ends
        });
        let written = &rest[..last.map_or(rest.len(), |last| last + 2)];
        self.position += written.len();
        let text = serde_json::from_str::<String>(written).map_err(|_| {
            let error = if last.is_some() && written.ends_with('"') {
                Diagnostic::error("Invalid JSON string")
                    .help(r"Write a backslash as `\\` and a tab as `\t`.")
            } else {
                Diagnostic::error("This string is not closed on its line")
                    .help("Add the closing quote, which must be a straight one (\").")
            };
            error.at(&Span::new(
                self.source,
                start..start + written.trim_end().len(),
            ))
        })?;
        Ok(text.into())
    }

    fn unexpected(&mut self, expected: &str) -> Box<Diagnostic> {
        let rest = self.rest();
        let error = match rest.chars().next() {
            None => Diagnostic::error(format!("Expected {expected}, found the end of the file"))
                .help("Check that the file is complete and that every bracket is closed."),
            Some('/' | '#') => Diagnostic::error("JSON has no comments")
                .help("Delete the comment, or make it the value of a key named \"//\"."),
            Some(character) if matches!(character, '\'' | '\0') || !character.is_ascii() => {
                invalid_character(character)
            }
            Some(_) => Diagnostic::error(format!("Expected {expected}"))
                .help("A file whose name ends in `.json` must be valid JSON."),
        };
        let span = Span::new(self.source, self.position..self.position + 1);
        error.at(&span).into()
    }
}
