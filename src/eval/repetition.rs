//! `count`, `for_each` and `enabled`: which instances a block has.

use crate::address::Key;
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::syntax::Expr;
use crate::value::{Data, Marks, Type, Value};

use super::iteration::keyed;
use super::{Evaluator, expr::number_from, limits};

/// Each key with its `each.value`. `None` while the keys are not known.
type Instances = Option<Vec<(Key, Value)>>;

impl Evaluator<'_> {
    /// The value beside each key is its index.
    pub fn count(&self, expr: &Expr) -> Result<Instances> {
        const INVALID: &str = "Invalid count argument";
        let count = self.run(|frame| frame.eval_as(expr, &Type::Number, INVALID))?;
        refuse_marks(count.marks().without(Marks::SENSITIVE), INVALID, expr)?;
        let Some(number) = count.as_number() else {
            return Ok(None);
        };
        if number.is_negative() || number.as_integer().is_none() {
            let detail = "It must be a whole number that is not negative.";
            return Err(invalid(INVALID, detail, expr).into());
        }
        let count = number.as_i64().and_then(|int| usize::try_from(int).ok());
        let count = count.unwrap_or(usize::MAX);
        check_size(count, expr)?;
        let instance = |index| (Key::Int(index as u64), number_from(index));
        Ok(Some((0..count).map(instance).collect()))
    }

    pub fn for_each(&self, expr: &Expr) -> Result<Instances> {
        instances(&self.expr(expr)?, expr)
    }

    /// An `import` block's keys name nothing, so it may also go through a list, by index.
    pub fn import_for_each(&self, expr: &Expr) -> Result<Instances> {
        let value = self.expr(expr)?;
        if value.is_null() || !matches!(value.ty(), Type::List(_) | Type::Tuple(_)) {
            return instances(&value, expr);
        }
        refuse_marks(value.marks(), INVALID_FOR_EACH, expr)?;
        let instance = |(index, item): (u64, &Value)| (Key::Int(index), item.clone());
        let items = value.as_items();
        Ok(items.map(|items| (0..).zip(items).map(instance).collect()))
    }

    /// One instance without a key, or none.
    pub fn enabled(&self, expr: &Expr) -> Result<Instances> {
        const INVALID: &str = "Invalid enabled argument";
        let enabled = self.run(|frame| frame.eval_as(expr, &Type::Bool, INVALID))?;
        refuse_marks(enabled.marks(), INVALID, expr)?;
        let instance = || (Key::None, Value::null(Type::Dynamic));
        Ok((enabled.as_bool()).map(|enabled| enabled.then(instance).into_iter().collect()))
    }
}

const INVALID_FOR_EACH: &str = "Invalid for_each argument";

fn instances(value: &Value, expr: &Expr) -> Result<Instances> {
    let refuse = |found: &str| {
        let detail = format!("It must be a map or a set of strings, but is {found}.");
        invalid(INVALID_FOR_EACH, &detail, expr)
    };
    refuse_marks(value.marks(), INVALID_FOR_EACH, expr)?;
    let empty = value.is_known() && value.children().next().is_none();
    match value.ty() {
        _ if value.is_null() => return Err(refuse("null").into()),
        Type::Dynamic | Type::Map(_) | Type::Object(_) => {}
        Type::Set(element) if empty || matches!(*element, Type::String | Type::Dynamic) => {}
        ty @ (Type::List(_) | Type::Tuple(_)) => {
            let help = "Use `toset`, or build a map with a `for` expression.";
            return Err(refuse(&format!("a {ty}")).help(help).into());
        }
        ty => return Err(refuse(&format!("a {ty}")).into()),
    }
    if !value.is_known() || (matches!(value.data(), Data::Set(_)) && !value.is_wholly_known()) {
        return Ok(None);
    }
    check_size(value.children().count(), expr)?;
    let instance = |(key, element): (Value, &Value)| match key.data() {
        Data::String(name) => Ok((Key::Str(name.clone()), element.clone())),
        _ => Err(refuse("a set that holds a null").into()),
    };
    keyed(value).map(instance).collect::<Result<_>>().map(Some)
}

fn invalid(summary: &str, detail: &str, expr: &Expr) -> Diagnostic {
    Diagnostic::error(summary).detail(detail).at(&expr.span)
}

fn refuse_marks(marks: Marks, summary: &str, expr: &Expr) -> Result<()> {
    if marks.contains(Marks::EPHEMERAL) {
        let detail = "It is ephemeral, but instances must be the same from one run to the next.";
        return Err(invalid(summary, detail, expr).into());
    }
    if marks.contains(Marks::SENSITIVE) {
        let detail = "It is sensitive, and the instances' addresses would show it.";
        let help = "Wrap it in `nonsensitive` if that is acceptable.";
        return Err(invalid(summary, detail, expr).help(help).into());
    }
    Ok(())
}

fn check_size(count: usize, expr: &Expr) -> Result<()> {
    (limits::INSTANCES.check(count)).map_err(|failure| Diagnostics::from(failure).or_at(&expr.span))
}
