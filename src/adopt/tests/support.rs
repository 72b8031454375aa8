//! Short ways to write rules, adopt an object and compare the result.

use serde_json::Value as Json;

use super::layout::Layout;
use super::rules;
use super::world::{Adopted, World};
use crate::adopt::{Adopter, Policy};
use crate::schema::Attribute;

pub fn adopter(clauses: &str, policy: Policy) -> Adopter {
    let text = format!("rule \"test_thing\" {{\n{clauses}\n}}");
    Adopter::new(rules(&text).unwrap().into(), policy)
}

/// A clause about the attributes, which spaces separate.
pub fn clause(kind: &str, attributes: &str, arguments: &str) -> String {
    let attributes: Vec<_> = attributes.split(' ').collect();
    format!("{kind} {{\nattributes = {attributes:?}\nreason = \"Because.\"\n{arguments}\n}}\n")
}

/// Such as `Replace blocked a:Unverified`.
pub fn summary(adoption: &Adopted) -> String {
    let mut words = vec![format!("{:?}", adoption.planned.verdict)];
    words.extend(adoption.blocked.then(|| "blocked".to_owned()));
    let notes = adoption.notes.iter();
    words.extend(notes.map(|note| format!("{}:{:?}", note.path, note.evidence)));
    words.join(" ")
}

pub async fn adopt(adopter: &Adopter, layout: &Layout, live: Json, config: Json) -> Adopted {
    let world = World::new(layout, layout.object(&live)).await;
    world.adopt(adopter, &layout.object(&config), None).await.0
}

pub fn required(attribute: &mut Attribute) {
    (attribute.required, attribute.optional) = (true, false);
}

pub fn sensitive(attribute: &mut Attribute) {
    attribute.sensitive = true;
}

pub fn computed(attribute: &mut Attribute) {
    (attribute.optional, attribute.computed) = (false, true);
}
