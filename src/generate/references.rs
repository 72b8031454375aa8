//! Tells which object a piece of text names, and which of those references make no cycle.
//!
//! An ID or an address that the remote system made up names its object wherever it appears. A name
//! that someone chose does so only in an argument that is called after the object's type.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::Existing;
use super::slot::{self, Form, Sdk, Slot};
use crate::address::Resource;
use crate::value::{Name, Path, Step, Value};

/// What providers call the attributes by which others refer to an object.
const HANDLES: [&str; 3] = ["id", "arn", "self_link"];

/// The last words of attributes that say where an object is reached, or who it acts as. Other computed
/// attributes often repeat something that belongs to another object, such as the account or the network.
const ADDRESSES: [&str; 13] = [
    "dns_name",
    "domain_name",
    "fqdn",
    "hostname",
    "endpoint",
    "address",
    "public_ip",
    "url",
    "invoke_arn",
    "email",
    "member",
    "principal_id",
    "client_id",
];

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
    addresses: HashMap<&'a str, Vec<Handle<'a>>>,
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
        let handle = |path| Handle { owner, path };
        let mut named_by_id = None;
        for name in HANDLES {
            let Some(text) = public_text(object, name) else {
                continue;
            };
            let unique = text.len() >= MIN_UNIQUE_LENGTH && (name != "id" || looks_made_up(text));
            let (handles, path) = match argument_holding(&slots, object, text) {
                Some(path) if name == "id" => {
                    named_by_id = Some(text);
                    (&mut self.chosen, path)
                }
                None if unique => (&mut self.made_up, Path::attr(name)),
                _ => continue,
            };
            handles.entry(text).or_default().push(handle(path));
        }
        for slot in &slots {
            let Some(text) = public_text(object, &slot.name) else {
                continue;
            };
            let here = handle(Path::attr(slot.name.clone()));
            if is_own_name(slot, &here) && named_by_id != Some(text) {
                self.chosen.entry(text).or_default().push(here);
            } else if is_address(slot, text) && argument_holding(&slots, object, text).is_none() {
                self.addresses.entry(text).or_default().push(here);
            }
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
        let whole = whole.or_else(|| self.by_address(text));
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

    fn by_address(&self, text: &str) -> Option<&Handle<'a>> {
        let handles = self.addresses.get(text)?;
        let (first, last) = (handles.first()?, handles.last()?);
        (first.owner.address == last.owner.address).then_some(first)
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
        let fits = |handle: &&Handle| {
            is_called_after(names, handle)
                && is_near(user, handle.owner)
                && have_the_same_parents(user, handle.owner)
        };
        let first = handles.find(fits)?;
        handles.find(fits).is_none().then_some(first)
    }
}

/// Whether an ID has a digit, or is a path such as `projects/shop/topics/orders`.
fn looks_made_up(id: &str) -> bool {
    id.contains(|c: char| c.is_ascii_digit()) || id.matches('/').count() >= 2
}

/// The text of a top-level attribute, unless it is empty or secret.
fn public_text<'a>(object: &'a Value, name: &str) -> Option<&'a str> {
    let value = object.get(name).filter(|value| value.marks().is_empty())?;
    value.as_str().filter(|text| !text.is_empty())
}

/// Whether the argument is `name`, or a required one such as a dataset's `dataset_id`.
fn is_own_name(slot: &Slot, handle: &Handle) -> bool {
    let type_name = &handle.owner.address.resource.type_name;
    let subject = (slot.name.rsplit_once('_')).filter(|(_, suffix)| SUFFIXES.contains(suffix));
    let says_own_type = subject.is_some_and(|(words, _)| type_name.ends_with(&format!("_{words}")));
    (slot.traits.settable && &*slot.name == "name") || (slot.traits.required && says_own_type)
}

fn is_address(slot: &Slot, text: &str) -> bool {
    let name = format!("_{}", slot.name);
    !slot.traits.settable
        && (text.contains('.') || text.len() >= MIN_UNIQUE_LENGTH)
        && (ADDRESSES.iter()).any(|ending| name.ends_with(&format!("_{ending}")))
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

/// A name may be unique only under a parent, which both objects then have to name in an argument such
/// as `resource_group_name`.
fn have_the_same_parents(user: &Existing, owner: &Existing) -> bool {
    let parent = |existing: &'_ Existing, name: &str| {
        let required = existing.schema.block.attributes.get(name)?.required;
        let text = public_text(&existing.object.value, name).filter(|_| required)?;
        Some(text.to_lowercase())
    };
    let names = owner.schema.block.attributes.keys();
    names.filter(|name| name.ends_with("_name")).all(|name| {
        let both = parent(user, name).zip(parent(owner, name));
        both.is_none_or(|(a, b)| a == b)
    })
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
