//! Bodies: the arguments and blocks of a file or a block, whichever syntax they are written in.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::Expr;
use super::json::Member;
use super::json_body::{self, Reading};
use crate::diagnostic::{Diagnostic, Diagnostics, Result, Span};
use crate::value::Name;

/// Cheap to clone.
#[derive(Clone, Debug)]
pub struct Body {
    form: Form,
    span: Span,
}

#[derive(Clone, Debug)]
enum Form {
    Native(Arc<Content>),
    /// JSON does not tell blocks from arguments, so that waits until someone knows.
    Json(Arc<[Member]>),
    /// Each overrides those before it. None is itself layered.
    Layers(Arc<[Body]>, Slot),
}

/// Names the group of blocks that a block overrides, if it overrides any.
type Slot = fn(&Block) -> Option<&Name>;

#[derive(Clone, Debug, Default)]
pub struct Content {
    pub attributes: Vec<Attribute>,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug)]
pub struct Attribute {
    pub name: Name,
    pub name_span: Span,
    pub expr: Expr,
}

#[derive(Clone, Debug)]
pub struct Block {
    pub kind: Name,
    pub labels: Vec<Label>,
    /// The kind and the labels.
    pub header: Span,
    pub body: Body,
}

#[derive(Clone, Debug)]
pub struct Label {
    pub text: Name,
    pub span: Span,
}

impl Body {
    pub fn native(content: Content, span: Span) -> Self {
        let form = Form::Native(Arc::new(content));
        Self { form, span }
    }

    pub(super) fn json(members: Arc<[Member]>, span: Span) -> Self {
        let form = Form::Json(members);
        Self { form, span }
    }

    /// From brace to brace, or the whole file.
    pub fn span(&self) -> &Span {
        &self.span
    }

    /// Whether any of it is written in JSON.
    pub fn is_json(&self) -> bool {
        match &self.form {
            Form::Native(_) => false,
            Form::Json(_) => true,
            Form::Layers(layers, _) => layers.iter().any(Self::is_json),
        }
    }

    /// `labels` gives the number of labels for each name that is a block type. Only JSON needs it:
    /// a native body gives everything as written, and the caller reports what it does not know.
    pub fn content(&self, labels: &dyn Fn(&str) -> Option<usize>) -> Result<Content> {
        self.content_as(labels, Reading::Templates)
    }

    /// Like `content`, but the JSON strings in this body's own arguments are text, not templates.
    pub fn verbatim_content(&self, labels: &dyn Fn(&str) -> Option<usize>) -> Result<Content> {
        self.content_as(labels, Reading::Verbatim)
    }

    /// For a look inside without the schema, when JSON's nested blocks pass for arguments. What
    /// `content` would refuse may then be valid, such as a repeated name, so this keeps it all.
    pub fn outline(&self, labels: &dyn Fn(&str) -> Option<usize>) -> Content {
        self.content_as(labels, Reading::Loose).unwrap_or_default()
    }

    fn content_as(
        &self,
        labels: &dyn Fn(&str) -> Option<usize>,
        reading: Reading,
    ) -> Result<Content> {
        match &self.form {
            Form::Native(content) => Ok(Content::clone(content)),
            Form::Json(members) => json_body::content(members, labels, reading),
            Form::Layers(layers, slot) => {
                let mut merged = Content::default();
                for layer in layers.iter() {
                    merged.override_with(layer.content_as(labels, reading)?, *slot);
                }
                Ok(merged)
            }
        }
    }

    /// The body less the arguments and blocks of these names.
    pub fn without(&self, names: &[&str]) -> Self {
        self.filtered(&|name| !names.contains(&name))
    }

    /// The body with only the arguments and blocks of these names.
    pub fn only(&self, names: &[&str]) -> Self {
        self.filtered(&|name| names.contains(&name))
    }

    fn filtered(&self, keep: &dyn Fn(&str) -> bool) -> Self {
        fn kept<T: Clone, C: FromIterator<T>>(items: &[T], keep: impl Fn(&T) -> bool) -> C {
            items.iter().filter(|item| keep(item)).cloned().collect()
        }
        let form = match &self.form {
            Form::Native(content) => Form::Native(Arc::new(Content {
                attributes: kept(&content.attributes, |attribute| keep(&attribute.name)),
                blocks: kept(&content.blocks, |block| keep(&block.kind)),
            })),
            Form::Json(members) => Form::Json(kept(members, |member| keep(&member.name))),
            Form::Layers(layers, slot) => {
                let layers = layers.iter().map(|layer| layer.filtered(keep));
                Form::Layers(layers.collect(), *slot)
            }
        };
        let span = self.span.clone();
        Self { form, span }
    }

    /// A body in which the arguments of `upper` replace those of the same name, and its blocks
    /// replace all those of the same `slot`.
    pub fn overridden(&self, upper: &Self, slot: fn(&Block) -> Option<&Name>) -> Self {
        let layers = self.layers().iter().chain(upper.layers()).cloned();
        let form = Form::Layers(layers.collect(), slot);
        let span = self.span.clone();
        Self { form, span }
    }

    fn layers(&self) -> &[Self] {
        match &self.form {
            Form::Layers(layers, _) => layers,
            _ => std::slice::from_ref(self),
        }
    }
}

impl Content {
    fn override_with(&mut self, upper: Self, slot: Slot) {
        let names = upper.attributes.iter().map(|attribute| &attribute.name);
        let replaced: HashSet<&Name> = names.chain(upper.blocks.iter().filter_map(slot)).collect();
        self.attributes
            .retain(|lower| !replaced.contains(&lower.name));
        self.blocks
            .retain(|lower| !slot(lower).is_some_and(|name| replaced.contains(name)));
        self.attributes.extend(upper.attributes);
        self.blocks.extend(upper.blocks);
    }
}

pub(super) fn check_unique(attributes: &[Attribute]) -> Diagnostics {
    let mut seen = HashMap::with_capacity(attributes.len());
    let repeated = attributes.iter().filter_map(|attribute| {
        let first = seen.insert(&attribute.name, &attribute.name_span)?;
        let error = Diagnostic::error(format!("`{}` is set twice", attribute.name))
            .detail(format!("It was already set at {first}."))
            .help("Remove one of them.");
        Some(error.at(&attribute.name_span))
    });
    repeated.take(super::structure::MAX_ERRORS).collect()
}
