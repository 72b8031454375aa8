use serde_json::{Value as Json, json};

use super::{Subject, helm, helm_paths, manifest, quantity};
use crate::value::{self, Type, Value, convert};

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

#[test]
fn set_notation_builds_what_helm_builds() {
    let cases = [
        ("a.b=1", Some(json!({"a": {"b": 1}}))),
        (
            "a=007,b=TRUE,c=null",
            Some(json!({"a": "007", "b": true, "c": null})),
        ),
        ("a=1.5", Some(json!({"a": "1.5"}))),
        ("a=", Some(json!({"a": ""}))),
        (r"a\.b=x\,y", Some(json!({"a.b": "x,y"}))),
        ("a={1,x}", Some(json!({"a": [1, "x"]}))),
        ("a[1].b=x", Some(json!({"a": [null, {"b": "x"}]}))),
        ("a[0][0]=x", Some(json!({"a": [["x"]]}))),
        ("a=x,y", None),
        ("a[99999999]=x", None),
        ("a={x", None),
    ];
    for (text, expected) in cases {
        let built = helm_paths::assignments(text, false).map(|all| {
            let assign = |tree, (at, v): (Vec<_>, _)| helm_paths::assign(Some(&tree), &at, v);
            all.into_iter().fold(value(&json!({})), assign)
        });
        assert_eq!(built, expected.as_ref().map(value), "{text}");
    }
}

/// The attributes that the module would store differently from the configuration.
fn helm_corrections(config: &Json, live: &Json) -> Json {
    let entry = |value| Type::list(Type::object([("name", Type::String), ("value", value)]));
    let attributes = [
        ("values", Type::list(Type::String)),
        ("set", entry(Type::String)),
        ("set_sensitive", entry(Type::String)),
        ("set_wo", entry(Type::String)),
        ("set_list", entry(Type::list(Type::String))),
        ("set_wo_revision", Type::Number),
        ("reuse_values", Type::Bool),
    ];
    let typed = |(name, ty)| (name, convert(&value(&config[name]), &ty).unwrap());
    let config = Value::object(attributes.map(typed));
    let subject = Subject {
        config: &config,
        wanted: &config,
        object: &value(&json!({"metadata": {"values": live.to_string()}})),
        witness: None,
    };
    let values = helm::compare(&subject).unwrap().values.into_iter();
    let differing = values.filter(|(name, v)| config.get(name) != Some(v));
    value::json::to_json(&Value::object(differing))
}

#[test]
fn helm_differences_show_where_they_are_configured() {
    let one = |name: &str, value: &str| json!([{"name": name, "value": value}]);
    let cases = [
        (json!({}), json!({}), json!({})),
        (
            json!({"values": ["a: {b: 1, c: 2}", "# nothing", "a: {c: 3}"], "set": one("d", "4")}),
            json!({"a": {"b": 1, "c": 3}, "d": 4}),
            json!({}),
        ),
        (
            json!({"values": ["a: 1"], "set": one("n", "4")}),
            json!({"a": 1, "n": 2}),
            json!({"set": one("n", "2")}),
        ),
        (
            json!({"set_sensitive": one("token", "new")}),
            json!({"token": "old,er"}),
            json!({"set_sensitive": one("token", r"old\,er")}),
        ),
        (json!({"set": one("n", "4")}), json!({}), json!({"set": []})),
        (
            json!({}),
            json!({"a": 1}),
            json!({"values": ["\"a\": 1\n"]}),
        ),
        (json!({"reuse_values": true}), json!({"a": 1}), json!({})),
        (
            json!({"values": ["a: 2"], "set_sensitive": one("db.token", "same")}),
            json!({"a": 1, "db": {"token": "same"}}),
            json!({"values": ["\"a\": 1\n"]}),
        ),
        (
            json!({"set_wo": one("token", "new"), "set_wo_revision": 2}),
            json!({"token": "old"}),
            json!({"set_wo_revision": null}),
        ),
    ];
    for (config, live, expected) in cases {
        assert_eq!(helm_corrections(&config, &live), expected, "{config}");
    }
}

fn prior_manifest(configured: &Json, live: &Json, owned: &Json) -> Json {
    let manager = json!({"manager": "Terraform", "operation": "Apply", "fieldsV1": owned});
    let other = json!({"manager": "other", "operation": "Update", "fieldsV1": {"f:theirs": {}}});
    let config = value(&json!({"manifest": configured}));
    let witness = value(&json!({"object": {"metadata": {"managedFields": [other, manager]}}}));
    let subject = Subject {
        config: &config,
        wanted: &config,
        object: &value(&json!({"object": live})),
        witness: Some(&witness),
    };
    value::json::to_json(&manifest::compare(&subject).unwrap().values[0].1)
}

#[test]
fn a_manifest_that_the_object_bears_out_is_kept_as_written() {
    let cases = [
        (
            json!({"a": 1}),
            json!({"a": "1", "default": 5, "theirs": 2}),
        ),
        (
            json!({"hard": {"cpu": "8000m"}}),
            json!({"hard": {"cpu": "8"}}),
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
