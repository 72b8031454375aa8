//! The entries of `replace_triggered_by`.

use crate::address::{Key, Resource};
use crate::diagnostic::{Diagnostic, Result, Span};
use crate::eval::Evaluator;
use crate::syntax::Expr;
use crate::value::{Name, Path, Step, Value};

#[derive(Clone, Debug)]
pub struct Trigger {
    pub resource: Resource,
    pub key: Option<Expr>,
    /// Empty if any change to the instance counts.
    pub(super) attribute: Vec<Segment>,
    pub span: Span,
}

/// One step of a reference that is not evaluated as a whole.
#[derive(Clone, Debug)]
pub(super) enum Segment {
    Name(Name),
    Key(Expr),
}

impl Trigger {
    /// The attribute that it watches, whose keys may use `count.index` and `each.key`.
    pub fn path(&self, evaluator: &Evaluator) -> Result<Path> {
        path(&self.attribute, &|key| evaluator.expr(key))
    }
}

pub(super) fn path(
    segments: &[Segment],
    evaluate: &dyn Fn(&Expr) -> Result<Value>,
) -> Result<Path> {
    let step = |segment: &Segment| match segment {
        Segment::Name(name) => Ok(Step::Attr(name.clone())),
        Segment::Key(key) => match Key::from_value(&evaluate(key)?) {
            Some(Key::Str(name)) => Ok(Step::Key(name)),
            Some(Key::Int(index)) if let Ok(index) = index.try_into() => Ok(Step::Index(index)),
            _ => {
                let error = Diagnostic::error("Invalid key").at(&key.span);
                Err(error.help("Give a string or a whole number.").into())
            }
        },
    };
    segments.iter().map(step).collect()
}
