//! Tells which object a piece of text names, and which of those references make no cycle.
//!
//! An ID that the remote system made up names its object wherever it appears. A name that someone
//! chose does so only in an argument that is called after the object's type.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::Existing;
use super::slot::{self, Form, Sdk, Slot};
use crate::address::Resource;
use crate::value::{Name, Path, Step, Value};

/// What providers call the attributes by which others refer to an object.
const HANDLES: [&str; 3] = ["id", "arn", "self_link"];

/// A shorter ID, such as a serial number, may be equal to anything by chance.
const MIN_UNIQUE_LENGTH: usize = 12;

/// What ends an argument's name without being part of what it refers to.
const SUFFIXES: [&str; 4] = ["id", "ids", "name", "names"];

pub struct Handle<'a> {
    pub owner: &'a Existing,
    pub path: Path,
}

#[derive(Default)]
pub struct Index<'a> {
    made_up: HashMap<&'a str, Vec<Handle<'a>>>,
    chosen: HashMap<&'a str, Vec<Handle<'a>>>,
}

impl<'a> Index<'a> {
    pub fn new(objects: impl IntoIterator<Item = &'a Existing>) -> Self {
        let mut index = Self::default();
        objects.into_iter().for_each(|owner| index.add(owner));
        index
    }

    fn add(&mut self, owner: &'a Existing) {
        let (block, object) = (&owner.schema.block, &owner.object.value);
        // A stored object has not been planned. A wrong guess only picks another attribute that has
        // the same value.
        let slots = slot::top_level(block, Sdk::likely(block));
        for name in HANDLES {
            let value = object.get(name).filter(|value| value.marks().is_empty());
            let Some(text) = value.and_then(Value::as_str).filter(|t| !t.is_empty()) else {
                continue;
            };
            let unique = text.len() >= MIN_UNIQUE_LENGTH
                && (name != "id" || text.contains(|c: char| c.is_ascii_digit()));
            let (handles, path) = match argument_holding(&slots, object, text) {
                Some(path) if name == "id" => (&mut self.chosen, path),
                None if unique => (&mut self.made_up, Path::attr(name)),
                _ => continue,
            };
            handles
                .entry(text)
                .or_default()
                .push(Handle { owner, path });
        }
    }

    /// The attribute that `text` is in the argument of `user` at `names`, and what follows it.
    pub fn find<'t>(
        &self,
        user: &Existing,
        names: &[Name],
        text: &'t str,
    ) -> Option<(&Handle<'a>, &'t str)> {
        let whole = self.by_id(names, text);
        let whole = whole.or_else(|| self.by_name(user, names, text));
        let found = whole.map(|handle| (handle, ""));
        let (handle, rest) = found.or_else(|| self.by_pattern(text))?;
        (handle.owner.address.resource != user.address.resource).then_some((handle, rest))
    }

    fn by_id(&self, names: &[Name], text: &str) -> Option<&Handle<'a>> {
        let handles = self.made_up.get(text)?;
        let (first, last) = (handles.first()?, handles.last()?);
        let asks_for_id = |name: &Name| name.trim_end_matches('s').ends_with("id");
        let chosen = if names.last().is_some_and(asks_for_id) {
            first
        } else {
            last
        };
        (first.owner.address == last.owner.address).then_some(chosen)
    }

    /// A pattern for what is inside an object, such as a bucket's ARN and `/*`.
    fn by_pattern<'t>(&self, text: &'t str) -> Option<(&Handle<'a>, &'t str)> {
        let ends = text.rmatch_indices(['/', ':']).map(|(end, _)| end);
        ends.take_while(|_| text.ends_with('*')).find_map(|end| {
            let (start, rest) = text.split_at(end);
            Some((self.by_id(&[], start)?, rest))
        })
    }

    fn by_name(&self, user: &Existing, names: &[Name], text: &str) -> Option<&Handle<'a>> {
        let mut handles = self.chosen.get(text)?.iter();
        let fits = |handle: &&Handle| is_called_after(names, handle) && is_near(user, handle.owner);
        let first = handles.find(fits)?;
        handles.find(fits).is_none().then_some(first)
    }
}

/// The argument that holds exactly `text`, at the top or in a block that there is only one of.
fn argument_holding(slots: &[Slot], object: &Value, text: &str) -> Option<Path> {
    let mut slots: Vec<_> = slots.iter().filter(|slot| slot.traits.settable).collect();
    slots.sort_by_key(|slot| &*slot.name != "name");
    slots.into_iter().find_map(|slot| {
        let value = object.get(&slot.name).filter(|v| v.marks().is_empty())?;
        let here = Path::attr(slot.name.clone());
        if matches!(slot.form, Form::Plain) {
            return (value.as_str() == Some(text)).then_some(here);
        }
        let (path, inner) = match (slot.is_single(), value.as_items()) {
            (true, _) => (here, value),
            (_, Some([_])) => (here.join(Step::Index(0)), value.child(&Step::Index(0))?),
            _ => return None,
        };
        let rest = argument_holding(&slot.inner(), inner, text)?;
        Some(path.steps().iter().chain(rest.steps()).cloned().collect())
    })
}

/// Whether an argument such as `role`, `log_group_name` or `profile.name` says the owner's type.
fn is_called_after(names: &[Name], handle: &Handle) -> bool {
    let type_name = &handle.owner.address.resource.type_name;
    let is_version = |word: &str| word.starts_with('v') && word.contains(char::is_numeric);
    let mut kind: Vec<&str> = type_name.split('_').skip(1).collect();
    kind.pop_if(|word| is_version(word));
    let subject = names.iter().rev().take(2).find_map(|name| {
        let mut words: Vec<&str> = name.split('_').collect();
        let suffixed = words.pop_if(|word| SUFFIXES.contains(word)).is_some();
        (!words.is_empty()).then_some((name, words, suffixed))
    });
    let Some((name, words, suffixed)) = subject else {
        return false;
    };
    let (kind, words) = (
        format!("_{}", kind.join("_")),
        format!("_{}", words.join("_")),
    );
    let same_argument = suffixed && handle.path == Path::attr(name.clone());
    kind.ends_with(&words)
        || words
            .strip_suffix('s')
            .is_some_and(|one| kind.ends_with(one))
        || (same_argument && kind.contains(&words))
}

/// A name is unique only within an account and a region, which are the optional parts of identities.
fn is_near(user: &Existing, owner: &Existing) -> bool {
    let scope = |existing: &Existing, name: &str| {
        let part = existing.object.identity.as_ref()?.get(name)?;
        let schema = existing.schema.identity.as_ref()?;
        (!part.is_null() && !schema.block.attributes.get(name)?.required).then(|| part.clone())
    };
    let parts = owner.object.identity.iter().filter_map(Value::as_fields);
    let agree = |name: &Name| {
        scope(user, name)
            .zip(scope(owner, name))
            .is_none_or(|(a, b)| a == b)
    };
    user.provider == owner.provider && parts.flat_map(|parts| parts.keys()).all(agree)
}

/// For each block, those that it would refer to.
pub type Edges<'a> = BTreeMap<&'a Resource, BTreeSet<&'a Resource>>;

/// The references to leave out, so that the others make no cycle.
pub fn closing_cycles<'a>(edges: &Edges<'a>) -> BTreeSet<(&'a Resource, &'a Resource)> {
    let (mut entered, mut done) = (BTreeSet::new(), BTreeSet::new());
    let mut closing = BTreeSet::new();
    let targets = |from: &Resource| edges.get(from).into_iter().flatten().copied();
    for &root in edges.keys() {
        let mut stack = Vec::from_iter(entered.insert(root).then(|| (root, targets(root))));
        while let Some((from, remaining)) = stack.last_mut() {
            let from = *from;
            match remaining.next() {
                Some(to) if entered.insert(to) => stack.push((to, targets(to))),
                Some(to) if !done.contains(to) => drop(closing.insert((from, to))),
                Some(_) => {}
                None => {
                    done.insert(from);
                    stack.pop();
                }
            }
        }
    }
    closing
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::address::Instance;

    #[test]
    fn one_reference_of_each_cycle_is_left_out() {
        let block = |name| format!("a_b.{name}").parse::<Instance>().unwrap().resource;
        let [a, b, c, d] = ["a", "b", "c", "d"].map(block);
        let edges = Edges::from([
            (&a, [&b, &c].into()),
            (&b, [&c].into()),
            (&c, [&a].into()),
            (&d, [&a, &c].into()),
        ]);
        assert_eq!(closing_cycles(&edges), [(&c, &a)].into());
    }
}
