//! Expressions as policy tools see them: a constant, or a list of what is referred to.

use serde_json::{Value as Json, json};

use super::Object;
use crate::address::Key;
use crate::eval::{Constant, Evaluator};
use crate::schema::{self, Nesting};
use crate::syntax::{Accessor, Binding, Body, Expr, ExprKind, TemplatePart};
use crate::value::Name;
use crate::value::json::to_json;

pub(super) fn expression(expr: &Expr) -> Json {
    let mut uses = Uses::default();
    uses.expr(expr);
    let is_constant = uses.references.is_empty() && !uses.calls_function;
    let constant = is_constant.then(|| Evaluator::new(&Constant).expr(expr).ok());
    Object::default()
        .maybe("constant_value", constant.flatten().as_ref().map(to_json))
        .filled("references", uses.references)
        .into()
}

/// The address that an entry of `depends_on` names.
pub(super) fn dependency(expr: &Expr) -> Option<String> {
    let mut uses = Uses::default();
    uses.expr(expr);
    uses.references.into_iter().next()
}

/// As in Terraform, `dynamic` blocks are left out. So are the constants of write-only arguments,
/// which no plan may hold.
pub(super) fn body(body: &Body, schema: Option<&schema::Block>) -> Json {
    let labels = |name: &str| match name {
        "dynamic" => Some(1),
        _ => schema?.blocks.contains_key(name).then_some(0),
    };
    let content = body.content(&labels).unwrap_or_default();
    let mut members = json!({});
    for attribute in &content.attributes {
        let mut json = expression(&attribute.expr);
        if schema.is_none_or(|schema| has_write_only(schema, &attribute.name))
            && let Some(members) = json.as_object_mut()
        {
            members.remove("constant_value");
        }
        members[&*attribute.name] = json;
    }
    for block in content
        .blocks
        .iter()
        .filter(|block| &*block.kind != "dynamic")
    {
        let nested = schema.and_then(|schema| schema.blocks.get(&block.kind));
        let member = &mut members[&*block.kind];
        let Some(nested) = nested else {
            add_references(member, &block.body);
            continue;
        };
        let json = self::body(&block.body, Some(&nested.block));
        match (nested.nesting, block.labels.first(), member) {
            (Nesting::Single | Nesting::Group, _, member) => *member = json,
            (Nesting::Map, Some(label), member @ (Json::Null | Json::Object(_))) => {
                member[&*label.text] = json;
            }
            (_, _, Json::Array(items)) => items.push(json),
            (_, _, member) => *member = json!([json]),
        }
    }
    members
}

fn has_write_only(schema: &schema::Block, name: &str) -> bool {
    schema.attributes.get(name).is_some_and(|attribute| {
        let inside = attribute.nested.as_ref().map(|nested| &nested.block);
        let any = |block: &schema::Block| block.attributes.keys().any(|n| has_write_only(block, n));
        attribute.write_only || inside.is_some_and(any)
    })
}

/// An attribute that is written as blocks is one expression, with the references of them all.
fn add_references(member: &mut Json, body: &Body) {
    let mut uses = Uses::default();
    uses.body(body);
    let earlier = member["references"].as_array().cloned().unwrap_or_default();
    let references = earlier
        .into_iter()
        .chain(uses.references.into_iter().map(Json::from));
    *member = Object::default()
        .filled("references", references.collect::<Json>())
        .into();
}

#[derive(Default)]
struct Uses {
    /// Each traversal, then each shorter one down to the thing that it refers to.
    references: Vec<String>,
    calls_function: bool,
    bound: Vec<Name>,
}

impl Uses {
    fn body(&mut self, body: &Body) {
        let content = body.content(&|_| None).unwrap_or_default();
        content
            .attributes
            .iter()
            .for_each(|attribute| self.expr(&attribute.expr));
        content
            .blocks
            .iter()
            .for_each(|block| self.body(&block.body));
    }

    fn expr(&mut self, expr: &Expr) {
        match &*expr.kind {
            ExprKind::Literal(_) => {}
            ExprKind::Template(parts) => self.template(parts),
            ExprKind::Variable(root) => self.traversal(root, &[]),
            ExprKind::Traverse(source, accessors) => {
                match &*source.kind {
                    ExprKind::Variable(root) => self.traversal(root, accessors),
                    _ => self.expr(source),
                }
                self.accessors(accessors);
            }
            ExprKind::Parens(inner) | ExprKind::Unary(_, inner) => self.expr(inner),
            ExprKind::Tuple(items) => self.all(items),
            ExprKind::Object(pairs) => self.all(pairs.iter().flat_map(|(key, value)| [key, value])),
            ExprKind::Call(call) => {
                self.calls_function = true;
                self.all(&call.arguments);
            }
            ExprKind::Binary(_, left, right) => self.all([left, right]),
            ExprKind::Conditional {
                condition,
                then,
                otherwise,
            } => {
                self.all([condition, then, otherwise]);
            }
            ExprKind::For(each) => self.binding(&each.binding, |uses| {
                uses.all(each.key.iter().chain([&each.value]).chain(&each.condition));
            }),
        }
    }

    fn all<'a>(&mut self, exprs: impl IntoIterator<Item = &'a Expr>) {
        exprs.into_iter().for_each(|expr| self.expr(expr));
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
                TemplatePart::For(binding, body) => self.binding(binding, |u| u.template(body)),
            }
        }
    }

    fn binding(&mut self, binding: &Binding, inside: impl FnOnce(&mut Self)) {
        self.expr(&binding.collection);
        let outer = self.bound.len();
        self.bound
            .extend(binding.key.iter().chain([&binding.value]).cloned());
        inside(self);
        self.bound.truncate(outer);
    }

    fn traversal(&mut self, root: &Name, accessors: &[Accessor]) {
        if self.bound.contains(root) {
            return;
        }
        let steps: Vec<String> = accessors.iter().map_while(static_step).collect();
        let shortest = match (&**root, steps.get(1)) {
            ("self", _) => 0,
            ("data" | "ephemeral", _) => 2,
            ("module", Some(key)) if key.starts_with('[') => 2,
            _ => 1,
        };
        let lengths = (shortest.min(steps.len())..=steps.len()).rev();
        let texts = lengths.map(|length| format!("{root}{}", steps[..length].concat()));
        self.references.extend(texts);
    }
}

fn static_step(accessor: &Accessor) -> Option<String> {
    match accessor {
        Accessor::Attr(name, _) => Some(format!(".{name}")),
        Accessor::Index(key) => match &*key.kind {
            ExprKind::Literal(key) => Some(Key::from_value(key)?.to_string()),
            _ => None,
        },
        Accessor::Splat(..) => None,
    }
}
