//! The grammar of expressions.

use super::lexer::{Kind, Token};
use super::parser::{Parsed, Parser};
use super::{Accessor, BinaryOp, Binding, Call, Expr, ExprKind, For, UnaryOp};
use crate::diagnostic::{Diagnostic, Span};
use crate::value::{Number, Type, Value};

const STAR: Kind = Kind::Operator(BinaryOp::Multiply);

/// The plan's JSON lists each prefix of a reference, so its size grows with the square of this.
const MAX_ACCESSORS: usize = 512;

fn precedence(operator: BinaryOp) -> u8 {
    use BinaryOp::*;
    match operator {
        Or => 1,
        And => 2,
        Equal | NotEqual => 3,
        Less | LessOrEqual | Greater | GreaterOrEqual => 4,
        Add | Subtract => 5,
        Multiply | Divide | Remainder => 6,
    }
}

pub(super) fn number(text: &str, span: Span) -> Parsed<Expr> {
    match Number::parse(text) {
        Some(number) => Ok(Expr::new(ExprKind::Literal(number.into()), span)),
        None => {
            let error = Diagnostic::error("Invalid number")
                .detail("It is malformed, or its exponent is beyond 10,000.")
                .at(&span);
            Err(error.help("If this is text, put it in quotes.").into())
        }
    }
}

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Parsed<Expr> {
        let condition = self.operations_above(0)?;
        if !self.eat(Kind::Question) {
            return Ok(condition);
        }
        self.deeper(|parser| parser.branches(condition))
    }

    fn branches(&mut self, condition: Expr) -> Parsed<Expr> {
        let then = self.expression()?;
        self.expect(Kind::Colon, "`:` and the value for a false condition")?;
        let otherwise = self.expression()?;
        let span = condition.span.to(&otherwise.span);
        let kind = ExprKind::Conditional {
            condition,
            then,
            otherwise,
        };
        Ok(Expr::new(kind, span))
    }

    /// Parses operands joined by operators that bind more tightly than `floor`.
    fn operations_above(&mut self, floor: u8) -> Parsed<Expr> {
        self.chain(|parser| {
            let mut left = parser.operand()?;
            while let Kind::Operator(operator) = parser.peek().kind
                && precedence(operator) > floor
            {
                let token = parser.advance();
                let right =
                    parser.deeper(|parser| parser.operations_above(precedence(operator)))?;
                parser.lengthen_chain(token)?;
                let span = left.span.to(&right.span);
                left = Expr::new(ExprKind::Binary(operator, left, right), span);
            }
            Ok(left)
        })
    }

    fn operand(&mut self) -> Parsed<Expr> {
        let first = self.peek();
        let kind = match first.kind {
            Kind::Bang => self.unary(UnaryOp::Not)?,
            Kind::Operator(BinaryOp::Subtract) => self.unary(UnaryOp::Negate)?,
            _ => {
                let term = self.term()?;
                match self.accessors()? {
                    accessors if accessors.is_empty() => return Ok(term),
                    accessors => ExprKind::Traverse(term, accessors),
                }
            }
        };
        Ok(Expr::new(kind, self.span_from(first.start)))
    }

    fn unary(&mut self, operator: UnaryOp) -> Parsed<ExprKind> {
        self.advance();
        Ok(ExprKind::Unary(operator, self.deeper(Self::operand)?))
    }

    fn accessors(&mut self) -> Parsed<Vec<Accessor>> {
        let mut accessors = Vec::new();
        loop {
            let first = self.peek();
            if accessors.len() > MAX_ACCESSORS {
                let error = Diagnostic::error("Too many attributes and indexes in a row")
                    .detail(format!("The limit is {MAX_ACCESSORS}."))
                    .help("Give the first part a name of its own.");
                return Err(error.at(&self.span_of(first)).into());
            }
            accessors.push(if self.eat(Kind::OpenBracket) {
                self.bracketed_accessor(first)?
            } else if !self.eat(Kind::Dot) {
                return Ok(accessors);
            } else if self.eat(STAR) {
                self.legacy_splat(first)?
            } else {
                self.dotted_accessor(first)?
            });
        }
    }

    fn bracketed_accessor(&mut self, open: Token) -> Parsed<Accessor> {
        let key = self.nested(false, |parser| {
            let key = if parser.eat(STAR) {
                None
            } else {
                Some(parser.expression()?)
            };
            parser.close(open, Kind::CloseBracket, "`]`")?;
            Ok(key)
        })?;
        let span = self.span_from(open.start);
        Ok(match key {
            Some(key) => Accessor::Index(key),
            None => Accessor::Splat(self.deeper(Self::accessors)?, span),
        })
    }

    /// `.*` takes in only the dotted accessors after it. A bracket applies to the whole result.
    fn legacy_splat(&mut self, dot: Token) -> Parsed<Accessor> {
        let span = self.span_from(dot.start);
        let mut each = Vec::new();
        while self.peek().kind == Kind::Dot {
            let dot = self.advance();
            each.push(self.dotted_accessor(dot)?);
        }
        Ok(Accessor::Splat(each, span))
    }

    fn dotted_accessor(&mut self, dot: Token) -> Parsed<Accessor> {
        if self.peek().kind != Kind::Number {
            let (name, _) = self.name("the name of an attribute")?;
            return Ok(Accessor::Attr(name, self.span_from(dot.start)));
        }
        let token = self.advance();
        let (text, span) = (self.text_of(token), self.span_of(token));
        if text.contains('.') {
            let error = Diagnostic::error("Dotted indexes cannot follow each other").at(&span);
            return Err(error.help("Use brackets, as in `list[0][1]`.").into());
        }
        number(text, span).map(Accessor::Index)
    }

    fn term(&mut self) -> Parsed<Expr> {
        let first = self.peek();
        let inside: fn(&mut Self, Token) -> Parsed<ExprKind> = match first.kind {
            Kind::Quote => return self.quoted_template(),
            Kind::Heredoc => return self.heredoc(),
            Kind::Name => return self.named(),
            Kind::Number => {
                self.advance();
                return number(self.text_of(first), self.span_of(first));
            }
            Kind::OpenParen => Self::parens,
            Kind::OpenBracket => Self::tuple,
            Kind::OpenBrace => Self::object,
            _ => return Err(self.unexpected("an expression")),
        };
        self.advance();
        let kind = self.nested(false, |parser| inside(parser, first))?;
        Ok(Expr::new(kind, self.span_from(first.start)))
    }

    fn named(&mut self) -> Parsed<Expr> {
        let first = self.advance();
        let kind = match (self.text_of(first), self.peek().kind) {
            (_, Kind::OpenParen | Kind::DoubleColon) => self.call(first)?,
            ("true", _) => ExprKind::Literal(true.into()),
            ("false", _) => ExprKind::Literal(false.into()),
            ("null", _) => ExprKind::Literal(Value::null(Type::Dynamic)),
            (name, _) => ExprKind::Variable(name.into()),
        };
        Ok(Expr::new(kind, self.span_from(first.start)))
    }

    fn call(&mut self, first: Token) -> Parsed<ExprKind> {
        let mut name = self.text_of(first).to_owned();
        while self.eat(Kind::DoubleColon) {
            name += "::";
            name += &self.name("the name of a function")?.0;
        }
        let open = self.expect(Kind::OpenParen, "`(`")?;
        let (arguments, expand_last) = self.nested(false, |parser| {
            let arguments = parser.separated(Kind::CloseParen)?;
            let expand_last = !arguments.is_empty() && parser.eat(Kind::Ellipsis);
            let expected = if expand_last { "`)`" } else { "`,` or `)`" };
            parser.close(open, Kind::CloseParen, expected)?;
            Ok((arguments, expand_last))
        })?;
        Ok(ExprKind::Call(Call {
            name: name.into(),
            arguments,
            expand_last,
        }))
    }

    /// Expressions between commas, up to but not including `close`.
    fn separated(&mut self, close: Kind) -> Parsed<Vec<Expr>> {
        let mut items = Vec::new();
        while ![close, Kind::End].contains(&self.peek().kind) {
            items.push(self.expression()?);
            if !self.eat(Kind::Comma) {
                break;
            }
        }
        Ok(items)
    }

    fn parens(&mut self, open: Token) -> Parsed<ExprKind> {
        let inner = self.expression()?;
        self.close(open, Kind::CloseParen, "`)`")?;
        Ok(ExprKind::Parens(inner))
    }

    fn tuple(&mut self, open: Token) -> Parsed<ExprKind> {
        if self.eat_keyword("for") {
            return self.for_expression(open);
        }
        let items = self.separated(Kind::CloseBracket)?;
        self.close(open, Kind::CloseBracket, "`,` or `]`")?;
        Ok(ExprKind::Tuple(items))
    }

    fn object(&mut self, open: Token) -> Parsed<ExprKind> {
        if self.eat_keyword("for") {
            return self.for_expression(open);
        }
        self.heed_newlines();
        let mut pairs = Vec::new();
        loop {
            while self.eat(Kind::Newline) {}
            if matches!(self.peek().kind, Kind::CloseBrace | Kind::End) {
                break;
            }
            let key = self.object_key()?;
            pairs.push((key, self.expression()?));
            if !self.eat(Kind::Comma) && !self.eat(Kind::Newline) {
                break;
            }
        }
        self.close(open, Kind::CloseBrace, "`,`, `}` or the end of the line")?;
        Ok(ExprKind::Object(pairs))
    }

    /// Consumes the `=` or `:` too.
    fn object_key(&mut self) -> Parsed<Expr> {
        let first = self.peek();
        let key = self.expression()?;
        let is_bare = first.kind == Kind::Name && self.position == first.end;
        if !self.eat(Kind::Assign) && !self.eat(Kind::Colon) {
            let mut error = self.unexpected("`=` after the key");
            if !matches!(self.peek().kind, Kind::Invalid(_)) {
                let help =
                    "An object holds `key = value` pairs, and no blocks. Is a `}` missing above?";
                error.help = Some(help.into());
            }
            return Err(error);
        }
        Ok(if is_bare {
            Expr::new(ExprKind::Literal(self.text_of(first).into()), key.span)
        } else {
            key
        })
    }

    /// What follows the keyword `for`.
    pub(super) fn binding(&mut self) -> Parsed<Binding> {
        let (first, _) = self.name("a variable's name after `for`")?;
        let (key, value) = if self.eat(Kind::Comma) {
            (Some(first), self.name("a second variable's name")?.0)
        } else {
            (None, first)
        };
        if !self.eat_keyword("in") {
            return Err(self.unexpected("`in`"));
        }
        Ok(Binding {
            key,
            value,
            collection: self.expression()?,
        })
    }

    fn for_expression(&mut self, open: Token) -> Parsed<ExprKind> {
        let makes_object = open.kind == Kind::OpenBrace;
        let binding = self.binding()?;
        self.expect(Kind::Colon, "`:` after the collection")?;
        let (mut key, mut value) = (None, self.expression()?);
        if makes_object {
            self.expect(Kind::Arrow, "`=>` between the key and the value")?;
            key = Some(std::mem::replace(&mut value, self.expression()?));
        }
        let group = makes_object && self.eat(Kind::Ellipsis);
        let condition = if self.eat_keyword("if") {
            Some(self.expression()?)
        } else {
            None
        };
        if makes_object {
            self.close(open, Kind::CloseBrace, "`}`")?
        } else {
            self.close(open, Kind::CloseBracket, "`]`")?
        }
        Ok(ExprKind::For(For {
            binding,
            key,
            value,
            group,
            condition,
        }))
    }
}
