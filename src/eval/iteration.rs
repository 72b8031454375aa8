//! `for` expressions, and the iteration that templates and dynamic blocks share with them.

use std::collections::BTreeMap;

use crate::diagnostic::Diagnostic;
use crate::syntax::{Binding, Expr, For};
use crate::value::{Data, Marks, Name, Step, Type, Value};

use super::expr::{Frame, number_from};
use super::failure::{Evaluated, Failure};
use super::limits::Built;

/// Each element with its key. A set's elements are their own keys.
pub(super) fn keyed(collection: &Value) -> impl Iterator<Item = (Value, &Value)> {
    collection.steps().map(|(step, element)| match step {
        Step::Attr(name) | Step::Key(name) => (Data::String(name).into(), element),
        Step::Index(index) => (number_from(index), element),
        Step::Element(key) => (key, element),
    })
}

/// What a `for` expression has gathered so far.
#[derive(Default)]
struct Gathered {
    elements: Vec<Value>,
    groups: BTreeMap<Name, Vec<Value>>,
    built: Built,
    marks: Marks,
    /// A condition or a key is unknown, and so is the shape of the result.
    shapeless: bool,
}

impl Frame<'_> {
    /// A container, or an unknown that may become one.
    pub fn iterable(&self, expr: &Expr) -> Evaluated {
        let value = (self.eval(expr)).map_err(|failure| failure.of_type(Type::Dynamic))?;
        let found = match value.data() {
            Data::Null(_) => "null".to_owned(),
            Data::List(_) | Data::Set(_) | Data::Tuple(_) | Data::Map(_) | Data::Object(_) => {
                return Ok(value);
            }
            _ if value.ty().is_primitive() => format!("a {}", value.ty()),
            _ => return Ok(value),
        };
        let detail = format!("A list, set or map is required, but the value is {found}.");
        Err(Failure::new("Cannot iterate", detail, &expr.span))
    }

    /// Calls `visit` with the binding's names set to each element in turn.
    pub fn iterate(
        &self,
        binding: &Binding,
        collection: &Value,
        mut visit: impl FnMut(Frame) -> Evaluated<()>,
    ) -> Evaluated<()> {
        let frame = self.within(collection);
        keyed(collection).try_for_each(|(key, element)| {
            frame.count_iterations(1)?;
            frame.visit(binding, key, element.clone(), &mut visit)
        })
    }

    fn visit(
        &self,
        binding: &Binding,
        key: Value,
        element: Value,
        visit: impl FnOnce(Frame) -> Evaluated<()>,
    ) -> Evaluated<()> {
        let element = (binding.value.clone(), element);
        match &binding.key {
            Some(name) => visit(self.bind(&[(name.clone(), key), element])),
            None => visit(self.bind(&[element])),
        }
    }

    pub fn comprehension(&self, each: &For) -> Evaluated {
        let collection = self.iterable(&each.binding.collection)?;
        let anything = || Value::unknown(Type::Dynamic);
        let mut gathered = Gathered::default();
        if collection.is_known() && collection.children().next().is_none() {
            // A condition that could never work is an error even with nothing to test.
            self.visit(&each.binding, anything(), anything(), |frame| {
                frame.admits(each, &mut Gathered::default()).map(drop)
            })?;
        }
        self.iterate(&each.binding, &collection, |frame| {
            let outcome = frame.gather(each, &mut gathered);
            outcome.map_err(|failure| failure.of_type(Type::Dynamic))
        })?;
        let result = if gathered.shapeless || !collection.is_known() {
            anything()
        } else if each.key.is_none() {
            Value::tuple(gathered.elements)
        } else {
            let entry = |(key, mut values): (Name, Vec<Value>)| {
                let single = values.pop_if(|_| !each.group);
                (key, single.unwrap_or_else(|| Value::tuple(values)))
            };
            Value::object(gathered.groups.into_iter().map(entry))
        };
        Ok(result.marked(gathered.marks | collection.marks()))
    }

    fn admits(&self, each: &For, gathered: &mut Gathered) -> Evaluated<bool> {
        let Some(condition) = &each.condition else {
            return Ok(true);
        };
        let verdict = self.eval_as(condition, &Type::Bool, "Invalid condition")?;
        gathered.marks |= verdict.marks();
        gathered.shapeless |= !verdict.is_known();
        Ok(verdict.as_bool() == Some(true))
    }

    fn gather(&self, each: &For, gathered: &mut Gathered) -> Evaluated<()> {
        if !self.admits(each, gathered)? {
            return Ok(());
        }
        let Some(key_expr) = &each.key else {
            let value = gathered.built.keep(self.eval(&each.value)?)?;
            gathered.elements.push(value);
            return Ok(());
        };
        let key = self.eval_as(key_expr, &Type::String, "Invalid object key")?;
        let key = gathered.built.keep(key)?;
        gathered.marks |= key.marks();
        let Data::String(name) = key.data() else {
            gathered.shapeless = true;
            return Ok(());
        };
        let group = gathered.groups.entry(name.clone()).or_default();
        if !group.is_empty() && !each.group {
            let key = key.marked(self.secrecy);
            let error = Diagnostic::error("Duplicate object key")
                .detail(format!("Two items give the key {key:?}."))
                .help("Write `...` after the value to group the items by key.");
            return Err(error.at(&key_expr.span).into());
        }
        group.push(gathered.built.keep(self.eval(&each.value)?)?);
        Ok(())
    }
}
