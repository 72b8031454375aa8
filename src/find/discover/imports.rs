//! Names discovered objects, and writes their `import` blocks.

use std::collections::{HashMap, HashSet};

use super::Found;
use crate::address::{Mode, Resource};
use crate::provider::ImportKey;
use crate::syntax::print::{self, Item, Term};
use crate::value::{Name, Value};

const MAX_NAME_LENGTH: usize = 60;

const HEADER: &str = "Written by `reconcile discover`. Delete what you do not want, rename at will, \
                      then run:\n  reconcile import --generate-config-out=FILE";

pub struct Discovered {
    pub address: Resource,
    /// As a `provider` argument spells it, unless the type implies it.
    pub provider: Option<String>,
    pub found: Found,
}

/// Hands out addresses that are not in use.
pub struct Names {
    taken: HashSet<Resource>,
    /// The last number that was put after each name.
    numbers: HashMap<Resource, usize>,
}

impl Names {
    pub fn new(taken: impl IntoIterator<Item = Resource>) -> Self {
        Self {
            taken: taken.into_iter().collect(),
            numbers: HashMap::new(),
        }
    }

    pub fn choose(&mut self, found: &Found) -> Resource {
        let stem = readable(&found.listed.name);
        let named = |name: Name| Resource {
            mode: Mode::Managed,
            type_name: found.type_name.clone(),
            name,
        };
        let mut address = named(stem.as_str().into());
        let number = self.numbers.entry(address.clone()).or_insert(1);
        while !self.taken.insert(address.clone()) {
            *number += 1;
            address = named(format!("{stem}_{number}").into());
        }
        address
    }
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

pub fn import_blocks(objects: &[Discovered]) -> String {
    let mut items = vec![Item::Comment(HEADER.into())];
    for object in objects {
        let mut settings = vec![Item::attribute("to", Term::Raw(object.address.to_string()))];
        let provider = object.provider.clone().map(Term::Raw);
        settings.extend(provider.map(|provider| Item::attribute("provider", provider)));
        settings.push(match &object.found.key {
            ImportKey::Id(id) => Item::attribute("id", id),
            ImportKey::Identity(identity) => {
                let mut parts = identity.as_fields().cloned().unwrap_or_default();
                parts.retain(|_, part| !part.is_null());
                Item::attribute("identity", &Value::object(parts))
            }
        });
        items.extend([Item::Blank, Item::block("import", &[], settings)]);
    }
    print::document(&items)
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
