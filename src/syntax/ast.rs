//! The tree of an expression.

use std::sync::Arc;

use crate::diagnostic::Span;
use crate::value::{Name, Value};

/// Cheap to clone. Its depth is bounded by the parser, so recursion over it is safe.
#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: Arc<ExprKind>,
    pub span: Span,
}

#[derive(Debug)]
pub enum ExprKind {
    /// Null, a bool, a number, or a string without interpolation.
    Literal(Value),
    /// Always gives a string. A lone `"${x}"` is not one: it parses as `Parens(x)`.
    Template(Vec<TemplatePart>),
    Variable(Name),
    /// Accessors applied in order. The source is itself never a `Traverse`, unless in `Parens`.
    Traverse(Expr, Vec<Accessor>),
    Parens(Expr),
    Tuple(Vec<Expr>),
    /// A bare name as a key is already a string literal.
    Object(Vec<(Expr, Expr)>),
    Call(Call),
    Unary(UnaryOp, Expr),
    Binary(BinaryOp, Expr, Expr),
    Conditional {
        condition: Expr,
        then: Expr,
        otherwise: Expr,
    },
    For(For),
}

#[derive(Clone, Debug)]
pub enum Accessor {
    Attr(Name, Span),
    /// `[key]`, and the legacy `.0`.
    Index(Expr),
    /// `[*]` or `.*`, with the accessors that apply to each element.
    Splat(Vec<Accessor>, Span),
}

#[derive(Debug)]
pub struct Call {
    /// With any namespace, as in `provider::aws::arn_parse`.
    pub name: Name,
    pub arguments: Vec<Expr>,
    /// The last argument is followed by `...`.
    pub expand_last: bool,
}

#[derive(Debug)]
pub struct For {
    pub binding: Binding,
    /// Present if the result is an object.
    pub key: Option<Expr>,
    pub value: Expr,
    /// The value is followed by `...`.
    pub group: bool,
    pub condition: Option<Expr>,
}

/// `for key, value in collection`
#[derive(Debug)]
pub struct Binding {
    pub key: Option<Name>,
    pub value: Name,
    pub collection: Expr,
}

/// Strip markers and heredoc indentation have been applied to the text.
#[derive(Debug)]
pub enum TemplatePart {
    Text(String),
    Interpolation(Expr),
    If {
        condition: Expr,
        then: Vec<TemplatePart>,
        otherwise: Vec<TemplatePart>,
    },
    For(Binding, Vec<TemplatePart>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Not,
    Negate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

impl Expr {
    pub fn new(kind: ExprKind, span: Span) -> Self {
        let kind = Arc::new(kind);
        Self { kind, span }
    }
}
