//! Finds what expressions refer to, without evaluating them.

use crate::diagnostic::Span;
use crate::syntax::{Accessor, Binding, Block, Body, Expr, ExprKind, TemplatePart};
use crate::value::Name;

use super::blocks::{DYNAMIC, dynamic_labels, iterator_name};
use super::functions::unqualified;
use super::reference::{self, Reference, literal_text};

/// What an expression or a body needs from outside itself, in source order and with repeats.
#[derive(Default)]
pub struct Uses {
    pub traversals: Vec<Traversal>,
    /// Where it calls functions.
    pub calls: Vec<Span>,
}

/// A name that nothing around it binds, and the accessors after it.
pub struct Traversal {
    pub root: Name,
    pub root_span: Span,
    /// It is in an argument inside a `dynamic` block, which is evaluated only if that block has an element.
    is_conditional: bool,
    whole: Expr,
}

impl Traversal {
    /// What it refers to, and the accessors after that. `None` if it is malformed.
    pub fn reference(&self) -> Option<(Reference, &[Accessor])> {
        let (found, _, rest) =
            reference::parse(&self.root, self.accessors(), &self.root_span).ok()?;
        Some((found, rest))
    }

    pub fn accessors(&self) -> &[Accessor] {
        match &*self.whole.kind {
            ExprKind::Traverse(_, accessors) => accessors,
            _ => &[],
        }
    }
}

impl Uses {
    pub fn of(expr: &Expr) -> Self {
        let mut finder = Finder::default();
        finder.expr(expr);
        finder.found
    }

    pub fn of_body(body: &Body) -> Self {
        let mut finder = Finder::default();
        finder.body(body);
        finder.found
    }

    /// Malformed references are left for evaluation to report.
    fn references<'a>(
        traversals: impl IntoIterator<Item = &'a Traversal>,
    ) -> Vec<(Reference, Span)> {
        let parsed = traversals.into_iter().filter_map(|traversal| {
            reference::parse(&traversal.root, traversal.accessors(), &traversal.root_span).ok()
        });
        parsed.map(|(found, span, _)| (found, span)).collect()
    }

    /// The references that are always evaluated, and those that are only if a `dynamic` block has an element.
    pub fn certain_and_conditional(&self) -> [Vec<(Reference, Span)>; 2] {
        [false, true].map(|kind| {
            Self::references(
                self.traversals
                    .iter()
                    .filter(|it| it.is_conditional == kind),
            )
        })
    }
}

pub fn references(expr: &Expr) -> Vec<(Reference, Span)> {
    Uses::references(&Uses::of(expr).traversals)
}

/// The references of every expression in a body and its blocks.
pub fn body_references(body: &Body) -> Vec<(Reference, Span)> {
    Uses::references(&Uses::of_body(body).traversals)
}

#[derive(Default)]
struct Finder {
    found: Uses,
    bound: Vec<Name>,
    is_conditional: bool,
}

impl Finder {
    fn binding(&mut self, names: impl IntoIterator<Item = Name>, inside: impl FnOnce(&mut Self)) {
        let outer = self.bound.len();
        self.bound.extend(names);
        inside(self);
        self.bound.truncate(outer);
    }

    fn conditional(&mut self, is_conditional: bool, inside: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.is_conditional, is_conditional);
        inside(self);
        self.is_conditional = outer;
    }

    fn iteration(&mut self, binding: &Binding, inside: impl FnOnce(&mut Self)) {
        self.expr(&binding.collection);
        self.binding(binding.key.iter().chain([&binding.value]).cloned(), inside);
    }

    fn exprs<'a>(&mut self, exprs: impl IntoIterator<Item = &'a Expr>) {
        exprs.into_iter().for_each(|expr| self.expr(expr));
    }

    fn expr(&mut self, expr: &Expr) {
        match &*expr.kind {
            ExprKind::Literal(_) => {}
            ExprKind::Template(parts) => self.template(parts),
            ExprKind::Variable(root) => self.traversal(root, &expr.span, expr),
            ExprKind::Traverse(source, accessors) => {
                match &*source.kind {
                    ExprKind::Variable(root) => self.traversal(root, &source.span, expr),
                    _ => self.expr(source),
                }
                self.accessors(accessors);
            }
            ExprKind::Parens(inner) | ExprKind::Unary(_, inner) => self.expr(inner),
            ExprKind::Tuple(elements) => self.exprs(elements),
            ExprKind::Object(pairs) => self.exprs(pairs.iter().flat_map(|(k, v)| [k, v])),
            ExprKind::Call(call) => {
                self.found.calls.push(expr.span.clone());
                match unqualified(&call.name) {
                    // The second argument is a type, in which names refer to nothing.
                    "convert" => self.exprs(call.arguments.first()),
                    _ => self.exprs(&call.arguments),
                }
            }
            ExprKind::Binary(_, left, right) => self.exprs([left, right]),
            ExprKind::Conditional {
                condition,
                then,
                otherwise,
            } => self.exprs([condition, then, otherwise]),
            ExprKind::For(each) => self.iteration(&each.binding, |finder| {
                finder.exprs(each.key.iter().chain([&each.value]).chain(&each.condition));
            }),
        }
    }

    fn traversal(&mut self, root: &Name, root_span: &Span, whole: &Expr) {
        if !self.bound.contains(root) {
            self.found.traversals.push(Traversal {
                root: root.clone(),
                root_span: root_span.clone(),
                is_conditional: self.is_conditional,
                whole: whole.clone(),
            });
        }
    }

    fn accessors(&mut self, accessors: &[Accessor]) {
        for accessor in accessors {
            match accessor {
                Accessor::Attr(..) => {}
                Accessor::Index(key) => self.expr(key),
                Accessor::Splat(each, _) => self.accessors(each),
            }
        }
    }

    fn template(&mut self, parts: &[TemplatePart]) {
        for part in parts {
            match part {
                TemplatePart::Text(_) => {}
                TemplatePart::Interpolation(expr) => self.expr(expr),
                TemplatePart::If {
                    condition,
                    then,
                    otherwise,
                } => {
                    self.expr(condition);
                    self.template(then);
                    self.template(otherwise);
                }
                TemplatePart::For(binding, body) => self.iteration(binding, |f| f.template(body)),
            }
        }
    }

    fn body(&mut self, body: &Body) {
        let content = body.outline(&|name| (name == DYNAMIC).then_some(1));
        for attribute in &content.attributes {
            if body.is_json() {
                self.json(&attribute.expr);
            } else {
                self.expr(&attribute.expr);
            }
        }
        for block in &content.blocks {
            if *block.kind == *DYNAMIC {
                self.dynamic(block);
            } else {
                self.body(&block.body);
            }
        }
    }

    fn dynamic(&mut self, block: &Block) {
        let content = block.body.outline(&dynamic_labels);
        let argument = |name: &str| {
            let found = content.attributes.iter().find(|a| *a.name == *name);
            found.map(|attribute| &attribute.expr)
        };
        // The other tools check the references of every `for_each`, however deep it is.
        self.conditional(false, |finder| finder.exprs(argument("for_each")));
        let label = block.labels.first().map(|label| Name::from(&*label.text));
        let iterator = argument("iterator").and_then(iterator_name).or(label);
        self.binding(iterator, |finder| {
            finder.exprs(argument("labels"));
            finder.conditional(true, |finder| {
                content.blocks.iter().for_each(|b| finder.body(&b.body))
            });
        });
    }

    /// Without a schema, JSON's nested blocks look like objects, and may hold dynamic blocks.
    fn json(&mut self, expr: &Expr) {
        if !matches!(&*expr.kind, ExprKind::Object(_) | ExprKind::Tuple(_)) {
            return self.expr(expr);
        }
        if let ExprKind::Tuple(elements) = &*expr.kind {
            return elements.iter().for_each(|element| self.json(element));
        }
        for (key, value) in json_objects(expr).into_iter().flatten() {
            self.expr(key);
            if literal_text(&key.kind) == Some(DYNAMIC) && is_json_dynamic(value) {
                for (label, blocks) in json_objects(value).into_iter().flatten() {
                    (json_objects(blocks).into_iter()).for_each(|b| self.json_dynamic(label, b));
                }
            } else {
                self.json(value);
            }
        }
    }

    fn json_dynamic(&mut self, label: &Expr, pairs: &[(Expr, Expr)]) {
        self.conditional(false, |finder| {
            finder.exprs(json_property(pairs, "for_each"))
        });
        let iterator = iterator_name(json_property(pairs, "iterator").unwrap_or(label));
        self.binding(iterator, |finder| {
            let inner = ["labels", "content"].map(|name| json_property(pairs, name));
            finder.conditional(true, |finder| {
                inner.into_iter().flatten().for_each(|e| finder.json(e))
            });
        });
    }
}

/// JSON gives blocks as one object or as an array of them.
fn json_objects(expr: &Expr) -> Vec<&[(Expr, Expr)]> {
    match &*expr.kind {
        ExprKind::Object(pairs) => vec![pairs],
        ExprKind::Tuple(elements) => elements.iter().flat_map(json_objects).collect(),
        _ => Vec::new(),
    }
}

fn json_property<'a>(pairs: &'a [(Expr, Expr)], name: &str) -> Option<&'a Expr> {
    let named = |(key, _): &&(Expr, Expr)| literal_text(&key.kind) == Some(name);
    pairs.iter().find(named).map(|(_, value)| value)
}

/// Tells dynamic blocks from data that merely has a key of that name.
fn is_json_dynamic(expr: &Expr) -> bool {
    let labelled = json_objects(expr).into_iter().flatten();
    let mut blocks = labelled.flat_map(|(_, blocks)| json_objects(blocks));
    blocks.any(|pairs| {
        json_property(pairs, "for_each")
            .and(json_property(pairs, "content"))
            .is_some()
    })
}
