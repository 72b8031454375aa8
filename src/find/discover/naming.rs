//! Chooses the addresses of discovered objects, as a person would.

use std::collections::{HashMap, HashSet};

use super::Found;
use crate::address::{Mode, Resource};
use crate::diagnostic::Result;
use crate::rules::{Bindings, Kind, Rules};
use crate::value::Name;

const MAX_NAME_LENGTH: usize = 60;

/// How many objects may stand between one that is named after its parent and one with a name of its own.
const MAX_PARENTS: usize = 4;

/// Hands out addresses that are not in use.
pub struct Names {
    taken: HashSet<Resource>,
    /// The last number that was put after each name.
    numbers: HashMap<Resource, usize>,
}

/// The words for one object's name, and the ID of the object whose name goes before them.
#[derive(Default)]
struct Words {
    own: Option<String>,
    parent: Option<String>,
}

impl Names {
    pub fn new(taken: impl IntoIterator<Item = Resource>) -> Self {
        Self {
            taken: taken.into_iter().collect(),
            numbers: HashMap::new(),
        }
    }

    /// An address for each object, in order.
    pub fn choose(&mut self, rules: &Rules, found: &[Found]) -> Result<Vec<Resource>> {
        // The parts of an object often have its ID, and only the object itself has an ARN as well.
        let mut by_id = HashMap::new();
        for (position, Found { identity, .. }) in found.iter().enumerate() {
            for text in identity.references() {
                let first = by_id.entry(text).or_insert(position);
                if identity.has_identifiers() && !found[*first].identity.has_identifiers() {
                    *first = position;
                }
            }
        }
        let (mut words, mut given) = (Vec::new(), Vec::new());
        for found in found {
            words.push(words_of(rules, found, &mut given)?);
        }
        for (id, name) in given {
            if let Some(target) = by_id.get(&*id) {
                words[*target].own.get_or_insert(name);
            }
        }
        let stem = |mut position: usize| {
            let mut line = Vec::new();
            for _ in 0..=MAX_PARENTS {
                let Words { own, parent } = &words[position];
                let parent = parent
                    .as_deref()
                    .and_then(|id| by_id.get(id))
                    .filter(|it| **it != position);
                let listed = || readable(&found[position].object.listed.name);
                line.extend(own.clone().or_else(|| parent.is_none().then(listed)));
                match parent {
                    Some(parent) => position = *parent,
                    None => break,
                }
            }
            line.reverse();
            line.dedup();
            readable(&line.join(" "))
        };
        let addresses = found.iter().enumerate();
        Ok(addresses
            .map(|(position, it)| self.unused(it.identity.type_name(), &stem(position)))
            .collect())
    }

    fn unused(&mut self, type_name: &Name, stem: &str) -> Resource {
        let named = |name: Name| Resource {
            mode: Mode::Managed,
            type_name: type_name.clone(),
            name,
        };
        let mut address = named(stem.into());
        let number = self.numbers.entry(address.clone()).or_insert(1);
        while !self.taken.insert(address.clone()) {
            *number += 1;
            address = named(format!("{stem}_{number}").into());
        }
        address
    }
}

/// By the first `called` clause that gives anything. `given` gets the ID and name of an object that
/// this one names, as an alias does.
fn words_of(rules: &Rules, found: &Found, given: &mut Vec<(String, String)>) -> Result<Words> {
    let object = found.identity.attributes();
    let bindings = Bindings::new(object, object);
    let text = |expr: &Option<_>| {
        let value = bindings.evaluate(expr.as_ref()?).ok()?;
        value
            .as_str()
            .filter(|it| !it.is_empty())
            .map(str::to_owned)
    };
    for clause in rules.for_type(found.identity.type_name())?.clauses() {
        if let Kind::Called(calling) = &clause.kind
            && clause.applies(&bindings)
        {
            let (own, parent) = (
                text(&calling.name).map(|it| readable(&it)),
                text(&calling.after),
            );
            given.extend(text(&calling.also).zip(own.clone()));
            if own.is_some() || parent.is_some() {
                return Ok(Words { own, parent });
            }
        }
    }
    Ok(Words::default())
}

/// Providers give names such as `shop (vpc-0a1b)`, or an ARN or URL that ends in one.
fn readable(display: &str) -> String {
    let named = display.split_once(" (").map_or(display, |(name, _)| name);
    let named = match named.split_once("://") {
        Some((_, url)) => url.rsplit('/').next().unwrap_or(url),
        None if named.starts_with("arn:") => named.splitn(6, ':').last().unwrap_or(named),
        None => named,
    };
    let words = named.split(|c: char| !c.is_ascii_alphanumeric());
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let mut name = words.join("_").to_ascii_lowercase();
    name.truncate(MAX_NAME_LENGTH);
    match name.chars().next() {
        None => "unnamed".to_owned(),
        Some('0'..='9') => format!("_{name}"),
        Some(_) => name,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn names_are_readable_identifiers() {
        for (display, name) in [
            ("shop-public-a (subnet-0a1b)", "shop_public_a"),
            ("arn:aws:sns:us-east-1:123456789012:Orders", "orders"),
            ("https://sqs.example/123456789012/jobs.fifo", "jobs_fifo"),
            ("/shop/web", "shop_web"),
            ("2fa", "_2fa"),
            ("${…}", "unnamed"),
        ] {
            assert_eq!(super::readable(display), name);
        }
    }
}
