//! The single changes that lead from a block's arguments to the desired ones.

use std::collections::BTreeSet;

use crate::diff::{pair_sequences, pair_sets};
use crate::eval::call_function;
use crate::generate::compose::as_json;
use crate::value::{Data, Name, Path, Step, Type, Value, is_blank, with_fields};

/// One step into a value.
#[derive(Clone, Debug, PartialEq)]
pub enum Selector {
    Name(Name),
    Index(usize),
    /// The element that has this value.
    Element(Value),
    /// From a string to the JSON document that it holds.
    Json,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Operation {
    Set(Value),
    Remove,
    /// Adds an item to a list or a set, at its end unless `before` is the index of another.
    Insert {
        before: Option<usize>,
        item: Value,
    },
}

#[derive(Clone, Debug)]
pub struct Wish {
    pub path: Vec<Selector>,
    pub operation: Operation,
    /// What is there now.
    had: Value,
}

/// Recognises a wish after others have been fulfilled, which may have changed its path.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct WishKey(Vec<Name>, Value, Option<Value>);

impl WishKey {
    /// Whether this one is for a part of what `other` would add.
    pub fn is_inside(&self, other: &Self) -> bool {
        self.0.starts_with(&other.0) && other.1.is_null()
    }

    /// Whether this one is for a field of the item that `other` would add.
    pub fn completes(&self, other: &Self) -> bool {
        self.is_inside(other) && self.0.len() > other.0.len()
    }
}

impl From<&Step> for Selector {
    fn from(step: &Step) -> Self {
        match step {
            Step::Attr(name) | Step::Key(name) => Self::Name(name.clone()),
            Step::Index(index) => Self::Index(*index),
            Step::Element(element) => Self::Element(element.clone()),
        }
    }
}

impl Operation {
    pub fn removes(&self) -> bool {
        matches!(self, Self::Remove) || matches!(self, Self::Set(value) if value.is_null())
    }
}

impl Wish {
    pub fn new(path: Vec<Selector>, operation: Operation) -> Self {
        Self {
            path,
            operation,
            had: Value::null(Type::Dynamic),
        }
    }

    /// JSON in a string is compared as a document, unless the string is in an argument that is `verbatim`.
    pub fn between(have: &Value, want: &Value, verbatim: &BTreeSet<Name>) -> Vec<Self> {
        let mut finder = Finder {
            verbatim,
            path: Vec::new(),
            wishes: Vec::new(),
        };
        finder.compare(have, want);
        finder.wishes
    }

    /// `value` with all of the wishes fulfilled. Their paths lead into `value` as it is now.
    pub fn fulfil_all(value: &Value, wishes: &[Self]) -> Value {
        fulfil(
            value,
            &Vec::from_iter(wishes.iter().map(|it| (&it.path[..], &it.operation))),
        )
    }

    pub fn fulfilled_in(&self, value: &Value) -> Value {
        Self::fulfil_all(value, std::slice::from_ref(self))
    }

    /// The same operation at another path.
    pub fn at<'a>(&self, path: impl IntoIterator<Item = &'a Selector>) -> Self {
        Self::new(path.into_iter().cloned().collect(), self.operation.clone())
    }

    /// The wish for a container whose part at `selectors` this wish is for.
    pub fn below(&self, selectors: &[Selector]) -> Self {
        self.at(selectors.iter().chain(&self.path))
    }

    /// The least value that fulfils it where there is none yet.
    pub fn new_value(&self) -> Option<Value> {
        let innermost = match &self.operation {
            Operation::Set(value) if !value.is_null() => value.clone(),
            Operation::Insert { item, .. } => Value::tuple([item.clone()]),
            _ => return None,
        };
        self.path
            .iter()
            .rev()
            .try_fold(innermost, |inner, selector| match selector {
                Selector::Name(name) => Some(Value::object([(name.clone(), inner)])),
                Selector::Index(0) => Some(Value::tuple([inner])),
                _ => None,
            })
    }

    /// How many values it is about.
    pub fn weight(&self) -> usize {
        let new = match &self.operation {
            Operation::Set(value) | Operation::Insert { item: value, .. } => value.size(),
            Operation::Remove => 0,
        };
        new.max(self.had.size())
    }

    pub fn key(&self) -> WishKey {
        let name = |selector: &Selector| match selector {
            Selector::Name(name) => Some(name.clone()),
            _ => None,
        };
        let new = match &self.operation {
            Operation::Set(value) | Operation::Insert { item: value, .. } => Some(value.clone()),
            Operation::Remove => None,
        };
        WishKey(
            self.path.iter().filter_map(name).collect(),
            self.had.clone(),
            new,
        )
    }

    /// The path as far as a user could write it: up to a set's element, or to a string.
    pub fn shown_path(&self, arguments: &Value) -> Path {
        let mut part = Some(arguments);
        let steps = self.path.iter().map_while(|selector| {
            let step = match (selector, part.map(Value::data)) {
                (Selector::Name(key), Some(Data::Map(_))) => Step::Key(key.clone()),
                (Selector::Name(name), _) => Step::Attr(name.clone()),
                (Selector::Index(index), _) => Step::Index(*index),
                _ => return None,
            };
            part = part.and_then(|it| it.child(&step));
            Some(step)
        });
        steps.collect()
    }
}

struct Finder<'a> {
    verbatim: &'a BTreeSet<Name>,
    path: Vec<Selector>,
    wishes: Vec<Wish>,
}

impl Finder<'_> {
    fn wish(&mut self, had: &Value, operation: Operation) {
        self.wishes.push(Wish {
            path: self.path.clone(),
            operation,
            had: had.clone(),
        });
    }

    fn inside(&mut self, selector: Selector, look: impl FnOnce(&mut Self)) {
        self.path.push(selector);
        look(self);
        self.path.pop();
    }

    fn compare(&mut self, have: &Value, want: &Value) {
        if have == want || (want.is_null() && is_blank(have)) {
            return;
        }
        let has_blocks = |value: &Value| {
            value
                .as_items()
                .is_some_and(|it| it.iter().any(|it| it.as_fields().is_some()))
        };
        let are_items = (have.as_items().is_some() && want.as_items().is_some())
            || (have.is_null() && has_blocks(want))
            || (want.is_null() && has_blocks(have));
        if are_items {
            self.items(have, want);
        } else if have.as_fields().is_some() && want.as_fields().is_some() {
            self.fields(have, want);
        } else if let Some((have, want)) = self.document(have).zip(self.document(want)) {
            self.inside(Selector::Json, |finder| finder.compare(&have, &want));
        } else {
            self.wish(have, Operation::Set(want.clone()));
        }
    }

    fn document(&self, text: &Value) -> Option<Value> {
        let is_verbatim =
            matches!(self.path.first(), Some(Selector::Name(name)) if self.verbatim.contains(name));
        Some(as_json(text.as_str().filter(|_| !is_verbatim)?)?.0)
    }

    fn fields(&mut self, have: &Value, want: &Value) {
        let names = [have, want]
            .into_iter()
            .filter_map(Value::as_fields)
            .flat_map(|it| it.keys());
        let absent = Value::null(Type::Dynamic);
        for name in BTreeSet::from_iter(names) {
            self.inside(Selector::Name(name.clone()), |finder| {
                match (have.get(name), want.get(name)) {
                    (Some(have), Some(want)) => finder.compare(have, want),
                    (None, Some(want)) if !want.is_null() => {
                        finder.wish(&absent, Operation::Set(want.clone()))
                    }
                    (Some(have), None) if !have.is_null() => finder.wish(have, Operation::Remove),
                    _ => {}
                }
            });
        }
    }

    fn items(&mut self, have: &Value, want: &Value) {
        let (old, new) = (
            have.as_items().unwrap_or_default(),
            want.as_items().unwrap_or_default(),
        );
        let is_set = [have, want]
            .iter()
            .any(|it| matches!(it.data(), Data::Set(_)));
        let mut pairs = if is_set {
            pair_sets(old, new)
        } else {
            pair_sequences(old, new)
        };
        if is_set {
            pair_leftover_primitives(&mut pairs, old);
        }
        let selector = |index: usize| match is_set {
            true => Selector::Element(old[index].clone()),
            false => Selector::Index(index),
        };
        for (position, pair) in pairs.iter().enumerate() {
            match *pair {
                (Some(from), Some(to)) => {
                    self.inside(selector(from), |it| it.compare(&old[from], &new[to]))
                }
                (Some(from), None) => {
                    self.inside(selector(from), |it| it.wish(&old[from], Operation::Remove))
                }
                (None, Some(to)) => {
                    let before = pairs[position..]
                        .iter()
                        .find_map(|pair| pair.0)
                        .filter(|_| !is_set);
                    let item = new[to].clone();
                    self.wish(
                        &Value::null(Type::Dynamic),
                        Operation::Insert { before, item },
                    );
                }
                (None, None) => {}
            }
        }
    }
}

/// An address that has left a set and one that has come are best edited in place.
fn pair_leftover_primitives(pairs: &mut [(Option<usize>, Option<usize>)], old: &[Value]) {
    let is_gone = |pair: &(Option<usize>, Option<usize>)| matches!(pair, (Some(it), None) if old[*it].ty().is_primitive());
    while let Some(gone) = pairs.iter().position(is_gone)
        && let Some(come) = pairs
            .iter()
            .position(|pair| matches!(pair, (None, Some(_))))
    {
        pairs[come].0 = pairs[gone].0.take();
    }
}

/// Each wish as the rest of its path, and its operation.
type Pending<'a> = [(&'a [Selector], &'a Operation)];

fn fulfil(value: &Value, wishes: &Pending) -> Value {
    let under = |is_meant: &dyn Fn(&Selector) -> bool| {
        let meant = wishes
            .iter()
            .filter(|(path, _)| path.first().is_some_and(is_meant));
        Vec::from_iter(meant.map(|(path, operation)| (&path[1..], *operation)))
    };
    let is_removed = |wishes: &Pending| {
        wishes
            .iter()
            .any(|it| matches!(it, ([], Operation::Remove)))
    };
    match wishes.first() {
        None => value.clone(),
        Some(([], Operation::Set(new))) => new.clone(),
        Some(([], Operation::Remove)) => Value::null(value.ty()),
        Some(([Selector::Json, ..], _)) => {
            let document = value
                .as_str()
                .and_then(as_json)
                .map(|(it, _)| fulfil(&it, &under(&|_| true)));
            let text = document.and_then(|it| call_function("jsonencode", &[it]).ok());
            text.unwrap_or_else(|| value.clone())
        }
        Some(([Selector::Name(_), ..], _)) => {
            let mut fields = value.as_fields().cloned().unwrap_or_default();
            for (path, _) in wishes {
                if let Some(selector @ Selector::Name(name)) = path.first() {
                    let (old, own) = (value.get(name).cloned(), under(&|it| it == selector));
                    fields.remove(name);
                    let new = fulfil(&old.unwrap_or(Value::null(Type::Dynamic)), &own);
                    fields.extend((!is_removed(&own)).then(|| (name.clone(), new)));
                }
            }
            with_fields(value, fields).marked(value.marks())
        }
        Some(_) => {
            let inserted = |position: Option<usize>| {
                wishes.iter().filter_map(move |wish| match wish {
                    ([], Operation::Insert { before, item }) if *before == position => {
                        Some(item.clone())
                    }
                    _ => None,
                })
            };
            let mut items = Vec::new();
            for (index, item) in value.as_items().unwrap_or_default().iter().enumerate() {
                let own = under(&|it| {
                    *it == Selector::Index(index)
                        || matches!(it, Selector::Element(it) if it == item)
                });
                items.extend(inserted(Some(index)));
                items.extend((!is_removed(&own)).then(|| fulfil(item, &own)));
            }
            items.extend(inserted(None));
            let rebuilt = match value.ty() {
                Type::List(element) => Value::list(Type::clone(&element), items),
                Type::Set(element) => Value::set(Type::clone(&element), items),
                _ => Value::tuple(items),
            };
            rebuilt.marked(value.marks())
        }
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    fn random_value(random: &mut Rng, depth: usize) -> Value {
        let (kind, length) = (
            random.usize(..if depth == 0 { 1 } else { 4 }),
            random.usize(1..4),
        );
        let mut part = || random_value(random, depth - 1);
        match kind {
            0 => Value::from(["a", "b", "c"][length - 1]),
            1 => Value::tuple(Vec::from_iter((0..length).map(|_| part()))),
            2 => Value::object(Vec::from_iter(
                ["x", "y", "z"][3 - length..]
                    .iter()
                    .map(|name| (*name, part())),
            )),
            _ => call_function("jsonencode", &[Value::tuple([part()])]).unwrap(),
        }
    }

    #[test]
    fn fulfilling_all_wishes_gives_the_desired_value() {
        for seed in 0..3000 {
            let random = &mut Rng::with_seed(seed);
            let (have, want) = (random_value(random, 3), random_value(random, 3));
            let wishes = Wish::between(&have, &want, &BTreeSet::new());
            assert_eq!(Wish::fulfil_all(&have, &wishes), want, "seed {seed}");
        }
    }
}
