//! Expressions as policy tools see them: a constant, or a list of what is referred to.

use serde_json::{Value as Json, json};

use super::Object;
use crate::address::Key;
use crate::eval::{self, Traversal, Uses};
use crate::schema::{self, Nesting};
use crate::syntax::{Accessor, Body, Expr, ExprKind};
use crate::value::json::to_json;

pub(super) fn expression(expr: &Expr) -> Json {
    let references = references(&Uses::of(expr));
    let constant = references.is_empty().then(|| eval::constant(expr).ok());
    Object::default()
        .maybe("constant_value", constant.flatten().as_ref().map(to_json))
        .filled("references", references)
        .into()
}

/// The address that an entry of `depends_on` names.
pub(super) fn dependency(expr: &Expr) -> Option<Json> {
    references(&Uses::of(expr)).into_iter().next()
}

/// As in Terraform, `dynamic` blocks are left out. So are the constants of write-only arguments,
/// which no plan may hold.
pub(super) fn body(body: &Body, schema: Option<&schema::Block>) -> Json {
    let labels = |name: &str| match name {
        "dynamic" => Some(1),
        _ => Some((schema?.blocks.get(name)?.nesting == Nesting::Map).into()),
    };
    let content = body.outline(&labels);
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
    let mut all = member["references"].as_array().cloned().unwrap_or_default();
    all.extend(references(&Uses::of_body(body)));
    *member = Object::default().filled("references", all).into();
}

fn references(uses: &Uses) -> Vec<Json> {
    uses.traversals.iter().flat_map(unwound).collect()
}

/// The traversal, then each shorter one down to the thing that it refers to.
fn unwound(traversal: &Traversal) -> Vec<Json> {
    let (root, accessors) = match (&*traversal.root, traversal.accessors()) {
        ("resource", [Accessor::Attr(type_name, _), rest @ ..]) => (&**type_name, rest),
        written => written,
    };
    let steps: Vec<String> = accessors.iter().map_while(static_step).collect();
    let shortest = match (root, steps.as_slice()) {
        ("self", _) => 0,
        ("data" | "ephemeral", _) => 2,
        // An output leads back to its module's instance, and no further.
        ("module", [_, key, _, ..]) if key.starts_with('[') => 2,
        _ => 1,
    };
    let lengths = (shortest.min(steps.len())..=steps.len()).rev();
    let texts = lengths.map(|length| format!("{root}{}", steps[..length].concat()));
    texts.map(Json::from).collect()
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
