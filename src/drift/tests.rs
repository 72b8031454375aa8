use serde_json::{Value as Json, json};

use super::*;
use crate::config::Settings;
use crate::schema::{Attribute, Block, NestedBlock};
use crate::state::{Entry, StoredObject};
use crate::value::{Type, convert, json::decode_implied};

fn schema() -> Schema {
    let entry = Type::object([("label", Type::String), ("on", Type::Bool)]);
    let attributes = [
        ("id", Attribute::computed(Type::String)),
        ("state", Attribute::computed(Type::String)),
        ("etag", Attribute::computed(Type::String)),
        ("policy", Attribute::optional_computed(Type::String)),
        ("note", Attribute::optional(Type::String)),
        ("entries", Attribute::optional_computed(Type::set(entry))),
    ];
    Schema {
        block: Block::new(attributes, Vec::<(&str, NestedBlock)>::new()),
        ..Schema::default()
    }
}

/// The attributes that are reported for a box, beside an item that has `other` and may depend on it.
fn reported((stored, live): (Json, Json), other: Json, depends: bool) -> Vec<String> {
    let object = |fields: Json| {
        let mut all = json!({"id": "box-1", "state": null, "etag": "a", "policy": null, "note": null, "entries": []});
        all.as_object_mut()
            .unwrap()
            .extend(fields.as_object().unwrap().clone());
        convert(
            &decode_implied(&all.to_string()).unwrap(),
            &schema().block.ty(),
        )
        .unwrap()
    };
    let provider = "provider[\"registry.terraform.io/test/cloud\"]"
        .parse()
        .unwrap();
    let [the_box, item]: [Instance; 2] =
        ["cloud_box.a", "cloud_item.b"].map(|it| it.parse().unwrap());
    let unchanged = |address, value: &Value| Change::unchanged(address, &provider, 0, value);
    let mut plan = Plan {
        changes: vec![
            unchanged(&the_box, &object(live.clone())),
            unchanged(&item, &decode_implied(&other.to_string()).unwrap()),
        ],
        drift: vec![Change {
            action: Action::Update,
            after: object(live),
            ..unchanged(&the_box, &object(stored))
        }],
        ..Plan::default()
    };
    let stored = StoredObject {
        dependencies: depends.then(|| the_box.config()).into_iter().collect(),
        ..StoredObject::default()
    };
    plan.prior
        .set(&item, Some(Entry::new(provider.clone(), stored)));
    let schemas = HashMap::from([(the_box, Arc::new(schema()))]);
    let drift = assess(
        &plan,
        &Others::of(&plan),
        &schemas,
        &Rules::load(&Settings::default()).unwrap(),
    )
    .unwrap();
    let attributes = drift.findings.iter().flat_map(|it| &it.attributes);
    let names: Vec<_> = attributes.map(|it| it.name.to_string()).collect();
    assert!(
        !(names.is_empty() && drift.set_aside.is_empty()),
        "a difference has no reason"
    );
    names
}

#[test]
fn each_kind_of_noise_has_a_twin_that_is_reported() {
    let entry = |label, on| json!({"label": label, "on": on});
    let other = json!({"box": "box-1", "policy": "{\"a\": 1}", "label": "entry-1", "on": true, "note": "note-12345"});
    let (one, two) = (entry("entry-1", true), entry("entry-2", true));
    for (name, stored, quiet, loud) in [
        ("note", json!(null), json!(""), json!("note-12345")),
        (
            "note",
            json!("{\"a\":1}"),
            json!("{ \"a\": 1 }"),
            json!("{\"a\":2}"),
        ),
        (
            "policy",
            json!(null),
            json!("{\"a\":1}"),
            json!("{\"a\":2}"),
        ),
        ("entries", json!([]), json!([one]), json!([one, two])),
        ("entries", json!([one, two]), json!([two]), json!([one])),
        (
            "entries",
            json!([]),
            json!([one]),
            json!([entry("entry-1", false)]),
        ),
    ] {
        let check = |live| {
            reported(
                (json!({name: stored}), json!({name: live})),
                other.clone(),
                true,
            )
        };
        assert_eq!(
            (check(quiet), check(loud)),
            (vec![], vec![name.to_owned()]),
            "{name} {stored}"
        );
    }
}

#[test]
fn what_only_the_provider_sets_is_reported_once_it_had_a_value() {
    let check = |stored, live| reported((stored, live), json!({}), false);
    assert!(check(json!({}), json!({"state": "running"})).is_empty());
    assert_eq!(
        check(json!({"state": "running"}), json!({"state": "stopped"})),
        ["state"]
    );
}

#[test]
fn only_an_object_that_depends_on_another_can_account_for_it() {
    let sides = || (json!({}), json!({"etag": "b", "policy": "policy-12345"}));
    let other = json!({"box": "box-1", "document": "policy-12345"});
    assert!(reported(sides(), other.clone(), true).is_empty());
    assert_eq!(reported(sides(), other, false), ["etag", "policy"]);
}

#[test]
fn a_flag_that_was_flipped_is_not_explained_by_the_text_beside_it() {
    let entries = |on| json!({"entries": [{"label": "entry-1", "on": on}]});
    let other = json!({"box": "box-1", "name": "entry-1"});
    assert_eq!(
        reported((entries(false), entries(true)), other, true),
        ["entries"]
    );
}
