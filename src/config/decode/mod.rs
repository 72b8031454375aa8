//! Turns blocks into the model.
//!
//! A `Decoder` gathers diagnostics and carries on. `None` from one of its methods means that what
//! was asked for is absent, or that it is wrong and has been reported.

mod address;
mod call;
mod module;
mod provider;
mod provisioner;
mod refactoring;
mod resource;
mod values;

use std::collections::HashSet;

use crate::diagnostic::{Diagnostic, Diagnostics, Result, Span};
use crate::eval;
use crate::syntax::{self, Block, Body, Content, Expr, ExprKind};
use crate::value::{self, Name, Type, Value};

pub(super) use module::module;

/// What Terraform or OpenTofu has and reconcile has not: a block's kind, and the feature's name.
const UNSUPPORTED: [(&str, &str); 4] = [
    ("action", "Actions are"),
    ("action_trigger", "Actions are"),
    ("list", "`list` blocks are"),
    ("state_store", "The `state_store` block is"),
];

/// What a body may hold.
pub(super) struct Shape {
    /// Completes "is not expected in".
    pub name: &'static str,
    pub arguments: &'static [&'static str],
    /// With the number of labels.
    pub blocks: &'static [(&'static str, usize)],
}

impl Shape {
    fn labels(&self, kind: &str) -> Option<usize> {
        let found = self.blocks.iter().find(|(known, _)| *known == kind);
        found.map(|(_, labels)| *labels)
    }

    fn names(&self) -> Vec<&'static str> {
        let blocks = self.blocks.iter().map(|(kind, _)| *kind);
        self.arguments.iter().copied().chain(blocks).collect()
    }

    fn unexpected(&self, name: &str, span: &Span) -> Diagnostic {
        if let Some((_, feature)) = UNSUPPORTED.iter().find(|(kind, _)| *kind == name) {
            return Diagnostic::error(format!("{feature} not supported"))
                .at(span)
                .help("Remove it, or use Terraform or OpenTofu for this configuration.");
        }
        let error =
            Diagnostic::error(format!("`{name}` is not expected in {}", self.name)).at(span);
        if self.arguments.contains(&name) {
            error.help(format!("It is an argument: write `{name} = …`."))
        } else if self.labels(name).is_some() {
            error.help("It is a block: write it without `=`.")
        } else {
            let names = self.names();
            let error = error.help(format!("Expected one of: {}.", names.join(", ")));
            error.suggest(name, names)
        }
    }
}

/// The part of a body that fits its shape.
pub(super) struct Opened {
    content: Content,
    pub header: Span,
}

impl Opened {
    pub fn get(&self, name: &str) -> Option<&Expr> {
        let found = self.content.attributes.iter().find(|it| &*it.name == name);
        found.map(|attribute| &attribute.expr)
    }

    pub fn blocks(&self, kind: &'static str) -> impl Iterator<Item = &Block> {
        self.content
            .blocks
            .iter()
            .filter(move |it| &*it.kind == kind)
    }
}

#[derive(Default)]
pub(super) struct Decoder {
    pub diagnostics: Diagnostics,
}

impl Decoder {
    pub fn refuse<T>(&mut self, error: Diagnostic) -> Option<T> {
        self.diagnostics.push(error);
        None
    }

    pub fn open_block(&mut self, block: &Block, shape: &Shape) -> Opened {
        self.open(&block.body, &block.header, shape)
    }

    pub fn open(&mut self, body: &Body, header: &Span, shape: &Shape) -> Opened {
        self.fit(body.content(&|kind| shape.labels(kind)), header, shape)
    }

    /// Opens the meta-arguments, and gives the rest of the body as well. That takes in the `_`
    /// block, which holds ordinary arguments whose names clash with meta-arguments.
    fn open_partly(&mut self, block: &Block, shape: &Shape) -> (Opened, Body) {
        let names = shape.names();
        let opened = self.open(&block.body.only(&names), &block.header, shape);
        let rest = block.body.without(&names);
        let rest = match self.single(&opened, "_") {
            Some(escaped) => rest.overridden(&escaped.body, super::overrides::slot),
            None => rest,
        };
        (opened, rest)
    }

    fn fit(&mut self, content: Result<Content>, header: &Span, shape: &Shape) -> Opened {
        let mut content = self.diagnostics.absorb(content).unwrap_or_default();
        let mut keep =
            |error: Option<Diagnostic>| error.map(|it| self.diagnostics.push(it)).is_none();
        content.attributes.retain(|it| {
            let is_known = shape.arguments.contains(&&*it.name);
            keep((!is_known).then(|| shape.unexpected(&it.name, &it.name_span)))
        });
        content.blocks.retain(|block| {
            keep(match shape.labels(&block.kind) {
                None => Some(shape.unexpected(&block.kind, &block.header)),
                Some(count) => (block.labels.len() != count).then(|| wrong_labels(block, count)),
            })
        });
        let header = header.clone();
        Opened { content, header }
    }

    /// The arguments of a body whose names are free, and which may hold no blocks.
    fn arguments(&mut self, body: &Body, place: &str) -> Vec<syntax::Attribute> {
        let content = self
            .diagnostics
            .absorb(body.content(&|_| None))
            .unwrap_or_default();
        self.diagnostics.extend(content.blocks.iter().map(|block| {
            Diagnostic::error(format!(
                "A `{}` block is not expected in {place}",
                block.kind
            ))
            .at(&block.header)
            .help(format!("To set a value, write `{} = {{ … }}`.", block.kind))
        }));
        content.attributes
    }

    fn require<'a>(&mut self, opened: &'a Opened, name: &str) -> Option<&'a Expr> {
        opened.get(name).or_else(|| {
            let error = Diagnostic::error(format!("The argument `{name}` is missing"));
            let help = format!("Add `{name} = …` to this block.");
            self.refuse(error.at(&opened.header).help(help))
        })
    }

    /// A nested block that may appear once.
    pub fn single<'a>(&mut self, opened: &'a Opened, kind: &'static str) -> Option<&'a Block> {
        let mut blocks = opened.blocks(kind);
        let first = blocks.next()?;
        let repeated = |it: &Block| duplicate(&format!("`{kind}`"), &first.header, &it.header);
        self.diagnostics.extend(blocks.map(repeated));
        Some(first)
    }

    fn name(&mut self, block: &Block, position: usize) -> Option<Name> {
        let label = block.labels.get(position)?;
        self.identifier(&label.text, &label.span)
    }

    fn identifier(&mut self, text: &str, span: &Span) -> Option<Name> {
        if syntax::is_identifier(text) {
            return Some(text.into());
        }
        let help = "Start with a letter or `_`, and go on with letters, digits, `_` and `-`.";
        self.refuse(Diagnostic::error("Invalid name").at(span).help(help))
    }

    fn constant(&mut self, expr: &Expr, ty: &Type) -> Option<Value> {
        let value = self.diagnostics.absorb(eval::constant(expr))?;
        match value::convert(&value, ty) {
            Ok(value) if value.is_known() && !value.is_null() => Some(value),
            _ => {
                let error = Diagnostic::error(format!("Expected a {ty}")).at(&expr.span);
                self.refuse(error.help(format!("Write a constant {ty} here.")))
            }
        }
    }

    fn flag(&mut self, expr: Option<&Expr>) -> Option<bool> {
        self.constant(expr?, &Type::Bool)?.as_bool()
    }

    pub fn string(&mut self, expr: Option<&Expr>) -> Option<String> {
        self.constant(expr?, &Type::String)?
            .as_str()
            .map(str::to_owned)
    }

    /// Like `string`, for free text, which may also be null.
    fn prose(&mut self, expr: Option<&Expr>) -> Option<String> {
        let is_null = |expr: &&Expr| matches!(&*expr.kind, ExprKind::Literal(it) if it.is_null());
        self.string(expr.filter(|expr| !is_null(expr)))
    }

    fn spanned_string(&mut self, expr: Option<&Expr>) -> Option<(String, Span)> {
        Some((self.string(expr)?, expr?.span.clone()))
    }

    pub fn strings(&mut self, expr: Option<&Expr>) -> Vec<(String, Span)> {
        let items = self.list(expr).iter();
        items
            .filter_map(|item| self.spanned_string(Some(item)))
            .collect()
    }

    /// The meaning of a string that must be one of a few words.
    pub fn choice<T: Copy>(&mut self, expr: Option<&Expr>, choices: &[(&str, T)]) -> Option<T> {
        let expr = expr?;
        let word = match &*expr.kind {
            ExprKind::Variable(name) => name.to_string(),
            _ => self.string(Some(expr))?,
        };
        let found = choices.iter().find(|(known, _)| *known == word);
        found.map(|(_, meaning)| *meaning).or_else(|| {
            let words: Vec<_> = choices.iter().map(|(word, _)| *word).collect();
            let error = Diagnostic::error(format!("Expected `{}`", words.join("` or `")));
            self.refuse(error.at(&expr.span).suggest(&word, words))
        })
    }

    /// The items of a list that must be written out.
    fn list<'a>(&mut self, expr: Option<&'a Expr>) -> &'a [Expr] {
        match expr.map(|expr| (&*expr.kind, &expr.span)) {
            None => &[],
            Some((ExprKind::Tuple(items), _)) => items,
            Some((_, span)) => {
                let help = "Write the items between `[` and `]`. This list cannot be computed.";
                self.diagnostics
                    .push(Diagnostic::error("Expected a list").at(span).help(help));
                &[]
            }
        }
    }
}

fn wrong_labels(block: &Block, count: usize) -> Diagnostic {
    let labels = ["", " \"name\"", " \"type\" \"name\""];
    let (kind, labels) = (&block.kind, labels.get(count).unwrap_or(&""));
    Diagnostic::error(format!("Wrong number of labels for a `{kind}` block"))
        .at(&block.header)
        .help(format!("Write `{kind}{labels} {{`."))
}

pub(super) fn duplicate(what: &str, first: &Span, second: &Span) -> Diagnostic {
    Diagnostic::error(format!("{what} is declared twice"))
        .detail(format!("It is also at {first}."))
        .help("Remove or rename one of them.")
        .at(second)
}

/// Hands over the warnings and fails on the errors. A module that is called from several places
/// repeats its diagnostics, so each is kept once.
pub(super) fn conclude(diagnostics: Diagnostics, warnings: &mut Diagnostics) -> Result<()> {
    let mut seen = HashSet::new();
    let distinct = diagnostics.into_iter().filter(|it| {
        let place = it
            .span
            .as_ref()
            .map(|span| (span.source().name.clone(), span.range()));
        seen.insert((place, it.summary.clone()))
    });
    let (errors, others): (Diagnostics, Diagnostics) = distinct.partition(Diagnostic::is_error);
    warnings.extend(others);
    errors.or(())
}
