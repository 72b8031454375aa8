//! The grammar of bodies: arguments and blocks, and how parsing carries on after an error.

use super::body::check_unique;
use super::lexer::{self, Kind, Token};
use super::parser::{Parsed, Parser};
use super::{Attribute, Block, Body, Content, ExprKind, Label};
use crate::diagnostic::{Diagnostic, Span};
use crate::value::Name;

/// Errors in one file, after which the rest of it is skipped.
pub(super) const MAX_ERRORS: usize = 20;

impl Parser<'_> {
    pub(super) fn file(&mut self) -> Body {
        self.resume(self.position);
        let mut content = self.items();
        while self.peek().kind == Kind::CloseBrace {
            // After an error, unbalanced braces are more likely the recovery's doing than the user's.
            if self.errors.is_empty() {
                let error = self.unexpected("an argument or a block");
                self.errors.push(error.help("No block is open here."));
            }
            self.advance();
            content = self.items();
        }
        Body::native(content, self.span(0..self.text.len()))
    }

    /// Parses up to a closing brace or the end of the text.
    fn items(&mut self) -> Content {
        let mut content = Content::default();
        loop {
            while self.eat(Kind::Newline) {}
            let first = self.peek();
            if matches!(first.kind, Kind::CloseBrace | Kind::End) {
                break;
            }
            if let Err(error) = self.item(&mut content) {
                self.recover(first, *error);
            }
        }
        if self.errors.is_empty() {
            self.errors = check_unique(&content.attributes);
        }
        content
    }

    fn item(&mut self, content: &mut Content) -> Parsed<()> {
        if self.peek().kind == Kind::Quote {
            let error = self.unexpected("the name of an argument or a block");
            return Err(error.help("Write the name without quotes.").into());
        }
        let (name, span) = self.name("the name of an argument or a block")?;
        if self.eat(Kind::Assign) {
            content.attributes.push(self.attribute(name, span)?);
        } else {
            content.blocks.push(self.block(name, span)?);
        }
        if self.eat(Kind::Newline) || self.peek().kind == Kind::End {
            return Ok(());
        }
        let mut error = self.unexpected("the end of the line");
        let help = "Each argument and block goes on a line of its own, with no comma after it.";
        error.help.get_or_insert_with(|| help.into());
        Err(error)
    }

    fn attribute(&mut self, name: Name, name_span: Span) -> Parsed<Attribute> {
        Ok(Attribute {
            name,
            name_span,
            expr: self.expression()?,
        })
    }

    fn block(&mut self, kind: Name, mut header: Span) -> Parsed<Block> {
        let mut labels = Vec::new();
        while let Some(label) = self.label()? {
            header = header.to(&label.span);
            labels.push(label);
        }
        if self.peek().kind != Kind::OpenBrace {
            return Err(self.missing_brace(&labels));
        }
        let open = self.advance();
        let content = self.deeper(|parser| parser.block_content(open))?;
        let body = Body::native(content, self.span_from(open.start));
        Ok(Block {
            kind,
            labels,
            header,
            body,
        })
    }

    fn missing_brace(&mut self, labels: &[Label]) -> Box<Diagnostic> {
        let mut error = self.unexpected(if labels.is_empty() {
            "`=` or `{`"
        } else {
            "`{`"
        });
        if !matches!(self.peek().kind, Kind::Invalid(_)) {
            let help = "An argument is `name = value`. A block opens with `{` on its first line.";
            error.help = Some(help.into());
        }
        error
    }

    fn label(&mut self) -> Parsed<Option<Label>> {
        let (text, span) = match self.peek().kind {
            Kind::Name => self.name("a label")?,
            Kind::Quote => {
                let expr = self.quoted_template()?;
                match &*expr.kind {
                    ExprKind::Literal(value) if let Some(text) = value.as_str() => {
                        (text.into(), expr.span)
                    }
                    _ => {
                        let error = Diagnostic::error("A block's label cannot be a template");
                        return Err(error.at(&expr.span).help("Write it as plain text.").into());
                    }
                }
            }
            _ => return Ok(None),
        };
        Ok(Some(Label { text, span }))
    }

    fn block_content(&mut self, open: Token) -> Parsed<Content> {
        if !matches!(
            self.peek().kind,
            Kind::Newline | Kind::CloseBrace | Kind::End
        ) {
            return self.one_line_content().map_err(|mut error| {
                let help =
                    "A block on one line holds one argument. Otherwise break the line after `{`.";
                if error.summary.starts_with("Expected") {
                    error.help = Some(help.into());
                }
                error
            });
        }
        let content = self.items();
        if !self.eat(Kind::CloseBrace) && self.errors.is_empty() {
            return Err(self.unclosed(open));
        }
        Ok(content)
    }

    fn one_line_content(&mut self) -> Parsed<Content> {
        let (name, span) = self.name("the name of an argument")?;
        self.expect(Kind::Assign, "`=`")?;
        let attributes = vec![self.attribute(name, span)?];
        self.expect(Kind::CloseBrace, "`}`")?;
        let blocks = Vec::new();
        Ok(Content { attributes, blocks })
    }

    /// Moves to what looks like the next item after the one that began at `first`. It goes by
    /// indentation, because brackets and quotes are the very things that tend to be wrong.
    fn recover(&mut self, first: Token, error: Diagnostic) {
        self.errors.push(error);
        let text = self.text;
        let line_start = |position: usize| text[..position].rfind('\n').map_or(0, |end| end + 1);
        let column = first.start - line_start(first.start);
        let mut position = line_start(self.position.max(first.start));
        for line in text[position..].split_inclusive('\n') {
            let rest = line.trim_start_matches([' ', '\t']);
            let indent = line.len() - rest.len();
            let ahead = position + indent >= self.position && position > first.start;
            let resumes = (indent <= column && starts_item(rest))
                || (indent < column && rest.starts_with('}'));
            if ahead && resumes && self.errors.len() < MAX_ERRORS {
                break;
            }
            position += line.len();
        }
        self.resume(position);
    }
}

fn starts_item(line: &str) -> bool {
    let (name, rest) = line.split_at(lexer::name_length(line));
    !name.is_empty() && rest.starts_with(' ') && rest.trim_start().starts_with(['=', '"', '{'])
}
