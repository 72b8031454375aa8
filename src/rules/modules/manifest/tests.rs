use serde_json::{Value as Json, json};

use super::{Comparison, Subject, compare};
use crate::rules::quantity;
use crate::value::{self, Value};

fn value(json: &Json) -> Value {
    value::json::decode_implied(&json.to_string()).unwrap()
}

#[test]
fn quantities_compare_by_amount() {
    let cases = [
        ("8000m", "8", true),
        ("0.25", "250m", true),
        ("1024Mi", "1Gi", true),
        ("1.5Gi", "1536Mi", true),
        ("1e3", "1k", true),
        ("1G", "1Gi", false),
        ("1m", "1M", false),
        ("many", "many", false),
        ("1e40E", "1e41E", false),
    ];
    for (a, b, same) in cases {
        assert_eq!(quantity::same(a, b), same, "{a} and {b}");
    }
}

/// `managers` is `managedFields`, and `schema` what the kind's definition says of version 1.
fn comparison(configured: &Json, live: &Json, managers: &Json, schema: &Json) -> Comparison {
    let config = value(&json!({"manifest": configured}));
    let object = json!({"object": {"metadata": {"managedFields": managers}}});
    let versions = json!([{"name": "v1", "schema": {"openAPIV3Schema": schema}}]);
    let definition = json!({"object": {"spec": {"versions": versions}}});
    let subject = Subject {
        config: &config,
        wanted: &config,
        object: &value(&json!({"object": live})),
        witnesses: &[Some(value(&object)), Some(value(&definition))],
    };
    compare(&subject).unwrap()
}

fn prior_manifest(configured: &Json, live: &Json, owned: &Json) -> Json {
    let manager = json!({"manager": "Terraform", "operation": "Apply", "fieldsV1": owned});
    let other = json!({"manager": "other", "operation": "Update", "fieldsV1": {"f:theirs": {}}});
    let comparison = comparison(configured, live, &json!([other, manager]), &Json::Null);
    assert!(comparison.unverified.is_none(), "{configured}");
    value::json::to_json(&comparison.values[0].1)
}

#[test]
fn a_manifest_that_the_object_bears_out_is_kept_as_written() {
    let cases = [
        (
            json!({"a": 1}),
            json!({"a": "1", "default": 5, "theirs": 2}),
        ),
        (
            json!({"spec": {"hard": {"cpu": "8000m"}}}),
            json!({"spec": {"hard": {"cpu": "8"}}}),
        ),
        (
            json!({"a": 1, "b": [], "c": {}}),
            json!({"a": 1, "b": null, "c": null}),
        ),
        (
            json!({"kind": "Secret", "stringData": {"k": "v"}}),
            json!({"kind": "Secret", "data": {"k": "dg=="}, "stringData": null}),
        ),
    ];
    for (configured, live) in cases {
        assert_eq!(prior_manifest(&configured, &live, &json!({})), configured);
    }
    let configured = json!({"containers": [{"name": "app"}]});
    let live = json!({"containers": [{"name": "sidecar"}, {"name": "app"}]});
    let owned = json!({"f:containers": {r#"k:{"name":"app"}"#: {"f:name": {}}}});
    assert_eq!(prior_manifest(&configured, &live, &owned), configured);
}

#[test]
fn a_manifest_is_corrected_where_the_object_differs() {
    let cases = [
        (
            json!({"name": "new"}),
            json!({"name": "old"}),
            json!({}),
            json!({"name": "old"}),
        ),
        (
            json!({"labels": {"a": "1000m", "b": "", "c": "x"}}),
            json!({"labels": {"a": "1"}}),
            json!({}),
            json!({"labels": {"a": "1"}}),
        ),
        (
            json!({"a": 1, "mount": false}),
            json!({"a": 1, "mount": null}),
            json!({}),
            json!({"a": 1}),
        ),
        (
            json!({"spec": {"a": 1}}),
            json!({"spec": {"a": 1, "removed": true, "default": 5}}),
            json!({"f:spec": {"f:a": {}, "f:removed": {}}}),
            json!({"spec": {"a": 1, "removed": true}}),
        ),
        (
            json!({"ports": [{"port": 80}]}),
            json!({"ports": [{"port": 80, "name": "http", "protocol": "TCP"}]}),
            json!({"f:ports": {r#"k:{"port":80,"protocol":"TCP"}"#: {"f:port": {}, "f:name": {}}}}),
            json!({"ports": [{"port": 80, "name": "http"}]}),
        ),
        (
            json!({"args": ["a"]}),
            json!({"args": ["a", "b"]}),
            json!({}),
            json!({"args": ["a", "b"]}),
        ),
    ];
    for (configured, live, owned, expected) in cases {
        assert_eq!(prior_manifest(&configured, &live, &owned), expected);
    }
}

#[test]
fn a_field_of_unknown_origin_is_unverified_unless_it_is_a_default() {
    let whole = |manager| json!([{"manager": manager, "operation": "Apply", "fieldsV1": {"f:spec": {"f:rules": {}}}}]);
    let backoff = json!({"default": {}, "properties": {"limit": {"default": 3}}});
    let rule = json!({"properties": {"weight": {"default": 1}, "backoff": backoff}});
    let spec = json!({"properties": {"size": {"default": 1}, "rules": {"items": rule}}});
    let (schema, none) = (json!({"properties": {"spec": spec}}), Json::Null);
    let rules = |extra: Json| {
        let mut rule = extra;
        rule["verb"] = json!("get");
        json!({"spec": {"rules": [rule]}})
    };
    let with = |name: &str, extra: Json| {
        let mut object = rules(json!({}));
        object["metadata"] = json!({"name": "a"});
        let (part, name) = name.split_once('.').unwrap();
        object[part][name] = extra;
        object
    };
    let bookkeeping = json!({"kubectl.kubernetes.io/last-applied-configuration": "{}"});
    let cases = [
        (
            whole("Terraform"),
            &none,
            rules(json!({"names": ["a"]})),
            Some("spec.rules[0].names"),
        ),
        (
            whole("kubectl"),
            &none,
            rules(json!({"names": ["a"]})),
            Some("spec.rules[0].names"),
        ),
        (
            whole("Terraform"),
            &none,
            rules(json!({"protocol": "TCP", "padding": null})),
            None,
        ),
        (
            whole("Terraform"),
            &none,
            rules(json!({"protocol": "UDP"})),
            Some("spec.rules[0].protocol"),
        ),
        (
            whole("Terraform"),
            &schema,
            rules(json!({"weight": 1, "backoff": {"limit": 3}})),
            None,
        ),
        (
            whole("Terraform"),
            &schema,
            rules(json!({"protocol": "TCP"})),
            Some("spec.rules[0].protocol"),
        ),
        (
            whole("Terraform"),
            &schema,
            rules(json!({"backoff": {"limit": 4}})),
            Some("spec.rules[0].backoff"),
        ),
        (
            whole("Terraform"),
            &schema,
            with("spec.size", json!(2)),
            None,
        ),
        (Json::Null, &schema, with("spec.size", json!(1)), None),
        (
            Json::Null,
            &schema,
            with("spec.size", json!(2)),
            Some("spec.size"),
        ),
        (
            Json::Null,
            &none,
            with("spec.size", json!(1)),
            Some("spec.size"),
        ),
        (
            Json::Null,
            &schema,
            with("metadata.labels", json!({"a": "b"})),
            Some("metadata.labels"),
        ),
        (
            Json::Null,
            &schema,
            with("metadata.annotations", bookkeeping),
            None,
        ),
        (
            Json::Null,
            &schema,
            with("metadata.finalizers", json!(["a"])),
            None,
        ),
    ];
    for (managers, schema, mut live, expected) in cases {
        let mut configured = rules(json!({}));
        for object in [&mut configured, &mut live] {
            object["apiVersion"] = json!("example.com/v1");
            object["metadata"]["name"] = json!("a");
        }
        let Comparison {
            values, unverified, ..
        } = comparison(&configured, &live, &managers, schema);
        assert_eq!(
            values[0].1 != value(&configured),
            expected.is_some(),
            "{live}"
        );
        assert_eq!(unverified.is_some(), expected.is_some(), "{live}");
        if let Some((unverified, path)) = unverified.zip(expected) {
            assert!(unverified.reason.contains(path), "{}", unverified.reason);
            assert_eq!(unverified.assumed, value(&configured));
        }
    }
}

#[test]
fn a_quantity_is_known_by_its_place_and_not_by_its_name() {
    let object = |amount| {
        let default = json!({"default": amount});
        let limits = json!([{"default": {"cpu": amount}}]);
        json!({"metadata": {"labels": default}, "data": default, "spec": {"limits": limits}})
    };
    let mut expected = object("1.1");
    expected["spec"] = object("1.10")["spec"].clone();
    let prior = prior_manifest(&object("1.10"), &object("1.1"), &json!({"f:spec": {}}));
    assert_eq!(prior, expected);
}
