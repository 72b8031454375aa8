//! Whether two objects with an ID in common are one.

use serde_json::{Value as Json, json};

use super::rules;
use crate::adopt::{Adopter, Ids, Policy, Sameness};
use crate::schema::{Attribute, Block};
use crate::value::{Type, Value, json::decode_implied};

/// Every attribute is a string. `arn` is an argument of the types whose name ends in `policy`.
fn compare(objects: [(&str, &Json); 2], same_provider: bool) -> Sameness {
    let adopter = Adopter::new(rules("").unwrap().into(), Policy::default());
    let [(ours, our_schema), (theirs, their_schema)] = objects.map(|(type_name, object)| {
        let attribute = |name: &String| {
            let computed = name == "id" || (name == "arn" && !type_name.ends_with("policy"));
            let kind = if computed {
                Attribute::computed
            } else {
                Attribute::optional
            };
            (name.clone(), kind(Type::String))
        };
        let schema = Block::new(object.as_object().unwrap().keys().map(attribute), []);
        let object = decode_implied(&object.to_string()).unwrap().into();
        (
            adopter.identity(&type_name.into(), &object, &[]).unwrap(),
            schema,
        )
    });
    if ours.keys().is_disjoint(&theirs.keys()) {
        return Sameness::Different;
    }
    ours.compare(&theirs, [&our_schema, &their_schema], same_provider)
}

#[test]
fn objects_of_one_type() {
    use Sameness::*;
    let with = |arn: Option<&str>, size: Option<&str>| json!({"id": "a", "arn": arn, "size": size});
    let cases = [
        (
            with(None, Some("1")),
            with(None, Some("1")),
            [Same, Possible],
        ),
        (with(None, Some("1")), with(None, None), [Likely, Possible]),
        (
            with(None, Some("1")),
            with(None, Some("2")),
            [Possible, Possible],
        ),
        (
            with(Some("x"), Some("1")),
            with(Some("x"), None),
            [Same, Same],
        ),
        (
            with(Some("x"), Some("1")),
            with(Some("x"), Some("2")),
            [Likely, Likely],
        ),
        (
            with(Some("x"), None),
            with(Some("y"), None),
            [Different, Different],
        ),
    ];
    for (a, b, expected) in cases {
        let found =
            [true, false].map(|same_provider| compare([("t_a", &a), ("t_a", &b)], same_provider));
        assert_eq!(found, expected, "{a} {b}");
    }
}

#[test]
fn an_arn_that_is_an_argument_names_another_object() {
    let with = |text| json!({"id": "topic", "arn": "topic", "region": "r", "text": text});
    let (a, b) = (with("1"), with("2"));
    assert_eq!(
        compare([("t_policy", &a), ("t_other_policy", &b)], true),
        Sameness::Different
    );
    assert_eq!(
        compare([("t_topic", &a), ("t_topic_v2", &a)], true),
        Sameness::Same
    );
}

#[test]
fn a_part_that_has_the_arn_of_the_whole_is_another_object() {
    let whole = json!({"id": "arn:1", "arn": "arn:1", "name": "n"});
    let part = |id| json!({"id": id, "arn": "arn:1", "text": "t"});
    let (first, second) = (part("arn:1|first"), part("arn:1|second"));
    for (objects, expected) in [
        (
            [("t_part", &first), ("t_whole", &whole)],
            Sameness::Different,
        ),
        (
            [("t_part", &first), ("t_part", &second)],
            Sameness::Different,
        ),
        ([("t_part", &first), ("t_part", &first)], Sameness::Same),
        (
            [("t_other", &part("n")), ("t_whole", &whole)],
            Sameness::Possible,
        ),
    ] {
        assert_eq!(compare(objects, true), expected, "{objects:?}");
    }
}

#[test]
fn an_object_is_another_only_if_an_identity_or_an_id_shows_it() {
    let [a, b] = ["a", "b"].map(|id| Value::object([("id", Value::from(id))]));
    let without_id = Value::object([("name", Value::from("a"))]);
    assert!(Ids::new(&a, None).is_other_than(Ids::new(&b, Some(&b))));
    assert!(Ids::new(&a, Some(&a)).is_other_than(Ids::new(&a, Some(&b))));
    assert!(!Ids::new(&a, Some(&a)).is_other_than(Ids::new(&b, Some(&a))));
    assert!(!Ids::new(&a, Some(&a)).is_other_than(Ids::new(&a, None)));
    assert!(!Ids::new(&without_id, None).is_other_than(Ids::new(&b, None)));
}
