//! Turns a body into the object that its schema describes.

use std::borrow::Cow;
use std::collections::BTreeMap;

use crate::diagnostic::{Diagnostic, Diagnostics, Result, Span};
use crate::schema::{self, NestedBlock, Nesting};
use crate::syntax::{Attribute, Block, Body};
use crate::value::{Fields, Name, Type, Value, convert};

use super::TypeConstraint;
use super::blocks::{DYNAMIC, Expansion, block_kind, label_count, too_few};
use super::expr::Frame;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Required {
    Checked,
    Unchecked,
}

pub(super) fn decode(
    frame: Frame,
    body: &Body,
    schema: &schema::Block,
    required: Required,
) -> Result<Value> {
    let content = body.content(&|name| match schema.blocks.get(name) {
        Some(nested) => Some(label_count(nested)),
        None => (name == DYNAMIC && !schema.attributes.contains_key(name)).then_some(1),
    })?;
    let mut decoder = Decoder {
        frame,
        schema,
        required,
        span: body.span(),
        fields: Fields::new(),
        errors: Diagnostics::default(),
    };
    content.attributes.iter().for_each(|a| decoder.attribute(a));
    let mut by_kind: BTreeMap<&str, Vec<&Block>> = BTreeMap::new();
    for block in &content.blocks {
        by_kind.entry(block_kind(block)).or_default().push(block);
    }
    for (kind, blocks) in by_kind {
        decoder.blocks(kind, &blocks);
    }
    decoder.finish()
}

pub(super) fn error(summary: &str, detail: impl ToString, span: &Span) -> Diagnostic {
    Diagnostic::error(summary).detail(detail).at(span)
}

struct Decoder<'a> {
    frame: Frame<'a>,
    schema: &'a schema::Block,
    required: Required,
    span: &'a Span,
    /// What is written. An unknown stands in for what has an error.
    fields: Fields,
    errors: Diagnostics,
}

impl<'a> Decoder<'a> {
    fn set(&mut self, name: &str, value: Result<Value>) {
        let value = self.errors.absorb(value);
        let value = value.unwrap_or_else(|| Value::unknown(Type::Dynamic));
        self.fields.insert(name.into(), value);
    }

    fn unsupported(&self, error: Diagnostic, name: &str) -> Diagnostic {
        let attributes = self.schema.attributes.iter();
        let settable = attributes.filter_map(|(name, a)| a.is_configurable().then_some(name));
        error.suggest(name, settable.chain(self.schema.blocks.keys()))
    }

    fn attribute(&mut self, written: &Attribute) {
        let name = &*written.name;
        let value = match self.schema.attributes.get(name) {
            Some(attribute) => argument(self.frame, written, attribute).map_err(|mut errors| {
                for error in errors.iter_mut() {
                    error.near_secret |= attribute.sensitive || attribute.write_only;
                }
                errors
            }),
            None => {
                let detail = format!("An argument named `{name}` is not expected here.");
                let error = error("Unsupported argument", detail, &written.name_span);
                Err(Diagnostics::from(
                    if self.schema.blocks.contains_key(name) {
                        error.help(format!(
                            "It is a block: write `{name} {{ … }}`, without `=`."
                        ))
                    } else {
                        self.unsupported(error, name)
                    },
                ))
            }
        };
        self.set(name, value);
    }

    fn blocks(&mut self, kind: &str, blocks: &[&Block]) {
        let Some(first) = blocks.first() else { return };
        let nested = match self.nested(kind, &first.header) {
            Ok(nested) => nested,
            Err(errors) => return self.set(kind, Err(errors)),
        };
        let mut expansion = Expansion::new(kind, &nested, self.required);
        let mut errors = Diagnostics::default();
        for block in blocks {
            errors.absorb(expansion.add(self.frame, block));
        }
        // No blocks leave an attribute unset, where `= []` would empty it.
        if expansion.is_empty() && errors.is_empty() && !self.schema.blocks.contains_key(kind) {
            return;
        }
        let value = errors.or(()).and_then(|()| expansion.finish(self.span));
        self.set(kind, value);
    }

    fn finish(mut self) -> Result<Value> {
        let checked = self.required == Required::Checked;
        let mut all = Vec::with_capacity(self.schema.attributes.len() + self.schema.blocks.len());
        for (name, attribute) in &self.schema.attributes {
            let value = self.fields.remove(name).unwrap_or_else(|| {
                if attribute.required && checked {
                    let detail = format!("The argument `{name}` is required.");
                    (self.errors).push(error("Missing required argument", detail, self.span));
                }
                Value::null(attribute.ty.clone())
            });
            all.push((name.clone(), value));
        }
        for (name, nested) in &self.schema.blocks {
            let value = self.fields.remove(name).unwrap_or_else(|| {
                if checked {
                    self.errors.extend(too_few(name, nested, 0, self.span));
                }
                nested.empty_value()
            });
            all.push((name.clone(), value));
        }
        self.errors.or(Value::object(all))
    }

    /// The schema of the blocks of one kind.
    fn nested(&self, kind: &str, header: &Span) -> Result<Cow<'a, NestedBlock>> {
        if let Some(nested) = self.schema.blocks.get(kind) {
            return Ok(Cow::Borrowed(nested));
        }
        let detail = format!("Blocks of type `{kind}` are not expected here.");
        let error = error("Unsupported block type", detail, header);
        let Some(attribute) = self.schema.attributes.get(kind) else {
            return Err(self.unsupported(error, kind).into());
        };
        let help = match as_blocks(attribute) {
            Some(_) if self.fields.contains_key(kind) => "It is already set as an argument.".into(),
            Some(nested) => return Ok(Cow::Owned(nested)),
            None => format!("It is an argument: write `{kind} = …`."),
        };
        Err(error.help(help).into())
    }
}

fn argument(frame: Frame, written: &Attribute, schema: &schema::Attribute) -> Result<Value> {
    let (name, value) = (&written.name, frame.eval(&written.expr)?);
    if !schema.is_configurable() && !value.is_null() {
        let detail = format!("The provider decides the value of `{name}`.");
        let error = error("Read-only attribute", detail, &written.name_span);
        return Err(error.help("Remove this argument.").into());
    }
    let converted = match &schema.nested {
        Some(nested) => TypeConstraint::of_nested(nested).convert(&value),
        None => convert(&value, &schema.ty),
    };
    converted.map_err(|fault| {
        let detail = format!("Unsuitable value for `{name}`: {}.", frame.describe(fault));
        error("Incorrect argument type", detail, &written.expr.span).into()
    })
}

/// Older providers let a list or set of objects be written as blocks.
fn as_blocks(attribute: &schema::Attribute) -> Option<NestedBlock> {
    let nesting = match attribute.ty {
        _ if attribute.nested.is_some() || !attribute.is_configurable() => return None,
        Type::List(_) => Nesting::List,
        Type::Set(_) => Nesting::Set,
        _ => return None,
    };
    let Type::Object(types) = attribute.ty.element()? else {
        return None;
    };
    let optional =
        |(name, ty): (&Name, &Type)| (name.clone(), schema::Attribute::optional(ty.clone()));
    let block = schema::Block::new(types.iter().map(optional), []);
    Some(NestedBlock::new(nesting, block))
}
