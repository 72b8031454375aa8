//! The nested blocks of one kind, written out or made by `dynamic`.

use crate::diagnostic::{Diagnostic, Diagnostics, Kind, Result, Span};
use crate::schema::{NestedBlock, Nesting};
use crate::syntax::{Attribute, Block, Body, Expr, ExprKind};
use crate::value::{Data, Fields, Marks, Name, Path, Type, Value, convert};

use super::body::{Required, decode, error};
use super::expr::Frame;
use super::iteration::keyed;
use super::reference::literal_text;

pub(super) const DYNAMIC: &str = "dynamic";

/// The type of the blocks that this block stands for.
pub fn block_kind(block: &Block) -> &str {
    match block.labels.as_slice() {
        [label] if *block.kind == *DYNAMIC => &label.text,
        _ => &block.kind,
    }
}

pub(super) fn dynamic_labels(name: &str) -> Option<usize> {
    (name == "content").then_some(0)
}

/// A bare word, which JSON can only give as a string.
pub(super) fn iterator_name(expr: &Expr) -> Option<Name> {
    match &*expr.kind {
        ExprKind::Variable(name) => Some(name.clone()),
        kind => literal_text(kind).map(Name::from),
    }
}

pub(super) fn label_count(nested: &NestedBlock) -> usize {
    usize::from(nested.nesting == Nesting::Map)
}

pub(super) fn too_few(
    kind: &str,
    nested: &NestedBlock,
    count: usize,
    span: &Span,
) -> Option<Diagnostic> {
    (count < nested.min_items).then(|| {
        let detail = format!("There must be at least {} `{kind}`.", nested.min_items);
        error("Missing block", detail, span)
    })
}

pub(super) struct Expansion<'a> {
    kind: &'a str,
    nested: &'a NestedBlock,
    required: Required,
    objects: Vec<Object>,
    /// Set, to the marks of the cause, once the number of blocks is not known.
    unknown: Option<Marks>,
}

struct Object {
    label: Option<Name>,
    value: Value,
    header: Span,
}

impl<'a> Expansion<'a> {
    pub fn new(kind: &'a str, nested: &'a NestedBlock, required: Required) -> Self {
        Self {
            kind,
            nested,
            required,
            objects: Vec::new(),
            unknown: None,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.objects.is_empty() && self.unknown.is_none()
    }

    pub fn add(&mut self, frame: Frame, block: &Block) -> Result<()> {
        if *block.kind != *self.kind {
            return self.add_dynamic(frame, block);
        }
        self.check_labels(block.labels.len(), &block.header)?;
        self.objects.push(Object {
            label: block.labels.first().map(|label| Name::from(&*label.text)),
            value: decode(frame, &block.body, &self.nested.block, self.required)?,
            header: block.header.clone(),
        });
        Ok(())
    }

    fn check_labels(&self, count: usize, header: &Span) -> Result<()> {
        let expected = match label_count(self.nested) {
            wanted if wanted == count => return Ok(()),
            0 => "no label",
            _ => "one label",
        };
        let detail = format!("A `{}` block takes {expected}.", self.kind);
        Err(error("Wrong number of block labels", detail, header).into())
    }

    fn add_dynamic(&mut self, frame: Frame, block: &Block) -> Result<()> {
        let dynamic = DynamicBlock::parse(block)?;
        self.check_labels(dynamic.labels.len(), &block.header)?;
        let collection = frame.iterable(&dynamic.for_each)?;
        let (frame, marks) = (frame.within(&collection), collection.marks());
        let iterator = |key, value| {
            let fields = [("key", key), ("value", value)];
            [(dynamic.iterator.clone(), Value::object(fields))]
        };
        if !collection.is_known() {
            // Decoding the content once reports its mistakes before apply.
            let anything = || Value::unknown(Type::Dynamic);
            let given = iterator(anything(), anything());
            let content = &dynamic.content;
            match decode(
                frame.bind(&given),
                content,
                &self.nested.block,
                self.required,
            ) {
                // The other tools accept these until the block has an element, and public modules have them.
                Err(errors) if errors.iter().all(|it| it.kind == Kind::Undeclared) => {}
                decoded => drop(decoded?),
            }
            self.unknown = Some(self.unknown.unwrap_or_default() | marks);
        }
        let mut built = super::limits::Built::default();
        for (key, element) in keyed(&collection) {
            (frame.count_iterations(1)).map_err(|failure| failure.or_at(&block.header))?;
            let given = iterator(key, element.clone());
            let frame = frame.bind(&given);
            let label = dynamic.labels.first().map(|expr| label(frame, expr));
            let value = decode(frame, &dynamic.content, &self.nested.block, self.required)?;
            let value = (built.keep(value)).map_err(|failure| failure.or_at(&block.header))?;
            self.objects.push(Object {
                label: label.transpose()?,
                value: mark_arguments(value, &dynamic.content, marks),
                header: block.header.clone(),
            });
        }
        Ok(())
    }

    pub fn finish(self, parent: &Span) -> Result<Value> {
        let (kind, nested) = (self.kind, self.nested);
        if let Some(marks) = self.unknown {
            return Ok(Value::unknown(nested.ty()).marked(marks));
        }
        let max = match nested.max_items {
            _ if nested.is_single() => 1,
            0 => usize::MAX,
            max => max,
        };
        if let Some(extra) = self.objects.get(max) {
            let detail = format!("There may be at most {max} `{kind}`.");
            return Err(error("Too many blocks", detail, &extra.header).into());
        }
        if self.required == Required::Checked
            && let Some(error) = too_few(kind, nested, self.objects.len(), parent)
        {
            return Err(error.into());
        }
        let ty = nested.block.ty();
        let mut values = self.objects.iter().map(|object| object.value.clone());
        Ok(match nested.nesting {
            Nesting::Single | Nesting::Group => {
                values.next().unwrap_or_else(|| nested.empty_value())
            }
            Nesting::List if ty.has_dynamic() => Value::tuple(values),
            Nesting::List => Value::list(ty, values),
            Nesting::Set if ty.has_dynamic() => convert(&Value::tuple(values), &Type::set(ty))
                .map_err(|fault| error("Inconsistent blocks", fault.message, parent))?,
            Nesting::Set => Value::set(ty, values),
            Nesting::Map if ty.has_dynamic() => Value::object(self.by_label()?),
            Nesting::Map => Value::map(ty, self.by_label()?),
        })
    }

    fn by_label(&self) -> Result<Fields> {
        let mut fields = Fields::new();
        for object in &self.objects {
            let label = object.label.clone().unwrap_or_default();
            if fields.insert(label, object.value.clone()).is_some() {
                let detail = format!("Another `{}` block has the same label.", self.kind);
                return Err(error("Duplicate block", detail, &object.header).into());
            }
        }
        Ok(fields)
    }
}

/// Terraform marks the arguments that are written, not the block. State records the difference.
fn mark_arguments(object: Value, content: &Body, marks: Marks) -> Value {
    if marks.is_empty() {
        return object;
    }
    let written = content.outline(&|_| None).attributes;
    let path = |attribute: Attribute| (Path::attr(attribute.name), marks);
    object.with_path_marks(&written.into_iter().map(path).collect::<Vec<_>>())
}

fn label(frame: Frame, expr: &Expr) -> Result<Name> {
    const INVALID: &str = "Invalid dynamic block label";
    let value = frame.eval_as(expr, &Type::String, INVALID)?;
    match value.data() {
        Data::String(text) if frame.within(&value).secrecy.is_empty() => Ok(text.clone()),
        _ => Err(error(INVALID, "It must be known, and not sensitive.", &expr.span).into()),
    }
}

pub struct DynamicBlock {
    pub for_each: Expr,
    pub iterator: Name,
    labels: Vec<Expr>,
    pub content: Body,
}

impl DynamicBlock {
    /// `None` for any other block, and for a malformed one.
    pub fn of(block: &Block) -> Option<Self> {
        (block_kind(block) != &*block.kind).then(|| Self::parse(block).ok())?
    }

    fn parse(block: &Block) -> Result<Self> {
        let invalid = |detail: &str, span: &Span| -> Diagnostics {
            error("Invalid dynamic block", detail, span).into()
        };
        let content = block.body.content(&dynamic_labels)?;
        let (mut for_each, mut iterator, mut labels) = (None, block_kind(block).into(), Vec::new());
        for attribute in &content.attributes {
            let expr = &attribute.expr;
            match (&*attribute.name, &*expr.kind) {
                ("for_each", _) => for_each = Some(expr.clone()),
                ("labels", ExprKind::Tuple(elements)) => labels.clone_from(elements),
                ("labels", _) => return Err(invalid("`labels` must be a list.", &expr.span)),
                ("iterator", _) => {
                    let detail = "`iterator` must be a single name.";
                    iterator = iterator_name(expr).ok_or_else(|| invalid(detail, &expr.span))?;
                }
                _ => {
                    let detail = "Its arguments are `for_each`, `iterator` and `labels`. \
                                  Those of the blocks that it makes go inside `content`.";
                    return Err(invalid(detail, &attribute.name_span));
                }
            }
        }
        match (for_each, content.blocks.as_slice()) {
            (Some(for_each), [only]) if *only.kind == *"content" && only.labels.is_empty() => {
                Ok(Self {
                    for_each,
                    iterator,
                    labels,
                    content: only.body.clone(),
                })
            }
            _ => {
                let detail = "It needs `for_each` and exactly one `content` block.";
                Err(invalid(detail, &block.header))
            }
        }
    }
}
