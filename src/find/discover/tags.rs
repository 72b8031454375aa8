//! `discover --tag`: narrows what was listed to the objects that have some tags, and their parts.

use std::collections::HashMap;
use std::str::FromStr;

use super::Sighting;
use crate::diagnostic::Result;
use crate::rules::{Kind, Rules, TypeRules};
use crate::value::{Name, Value};

#[derive(Clone)]
pub struct Tag {
    key: String,
    value: String,
}

impl FromStr for Tag {
    type Err = &'static str;

    fn from_str(text: &str) -> std::result::Result<Self, Self::Err> {
        let pair = text.split_once('=').filter(|(key, _)| !key.is_empty());
        let (key, value) = pair.ok_or("write it as KEY=VALUE, such as Environment=production")?;
        Ok(Self {
            key: key.into(),
            value: value.into(),
        })
    }
}

/// An object is a part of one that it refers to, if it cannot have tags itself, if it is listed under
/// that one's type, or if a `belongs` clause says so. Its own tags come first: with another value
/// for one of the keys, it is left out.
pub(super) fn narrow(rules: &Rules, tags: &[Tag], all: Vec<Sighting>) -> Result<Vec<Sighting>> {
    if tags.is_empty() {
        return Ok(all);
    }
    let (mut chosen, mut waiting) = (vec![false; all.len()], Vec::new());
    // The objects that refer to each text, and the type of which they would then be a part, if only one.
    let mut parts = HashMap::<&str, Vec<(usize, Option<Name>)>>::new();
    for (position, Sighting { identity, .. }) in all.iter().enumerate() {
        let (rules, object) = (rules.for_type(identity.type_name())?, identity.attributes());
        let maps = tag_maps(&rules, object);
        let agrees =
            |tag: &Tag| Some(maps.iter().find_map(|it| it.get(&tag.key)?.as_str())? == tag.value);
        if tags.iter().all(|tag| agrees(tag) == Some(true)) {
            waiting.push(position);
        } else if tags.iter().all(|tag| agrees(tag) != Some(false)) {
            let parent_type = rules.listing().and_then(|(it, _)| it.parent.clone());
            for (name, value) in object.as_fields().into_iter().flatten() {
                let is_of_any = maps.is_empty() || belongs(&rules, name);
                if let Some(text) = value
                    .as_str()
                    .filter(|_| is_of_any || parent_type.is_some())
                {
                    let only_type = parent_type.clone().filter(|_| !is_of_any);
                    parts.entry(text).or_default().push((position, only_type));
                }
            }
        }
    }
    while let Some(position) = waiting.pop() {
        if std::mem::replace(&mut chosen[position], true) {
            continue;
        }
        let identity = &all[position].identity;
        let referring = identity
            .references()
            .filter_map(|text| parts.get(text))
            .flatten();
        let own =
            referring.filter(|(_, only)| only.as_ref().is_none_or(|it| it == identity.type_name()));
        waiting.extend(own.map(|(position, _)| *position));
    }
    let kept = all
        .into_iter()
        .zip(chosen)
        .filter(|(_, is_chosen)| *is_chosen);
    Ok(kept.map(|(sighting, _)| sighting).collect())
}

/// There are none if the object cannot have tags.
fn tag_maps(rules: &TypeRules, object: &Value) -> Vec<Value> {
    let clauses = rules.clauses().filter(|it| matches!(it.kind, Kind::Tags));
    clauses
        .flat_map(|it| it.parts(object))
        .map(|(_, map)| map)
        .collect()
}

fn belongs(rules: &TypeRules, attribute: &Name) -> bool {
    let mut clauses = rules
        .clauses()
        .filter(|it| matches!(it.kind, Kind::Belongs));
    clauses.any(|it| it.covers_attribute(attribute))
}
