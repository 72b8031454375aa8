use serde_json::{Value as Json, json};

use super::{Subject, compare, paths};
use crate::value::{self, Type, Value, convert};

fn value(json: &Json) -> Value {
    value::json::decode_implied(&json.to_string()).unwrap()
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
        let built = paths::assignments(text, false).map(|all| {
            let assign = |tree, (at, v): (Vec<_>, _)| paths::assign(Some(&tree), &at, v);
            all.into_iter().fold(value(&json!({})), assign)
        });
        assert_eq!(built, expected.as_ref().map(value), "{text}");
    }
}

/// The attributes that the module would store differently from the configuration, as a plan
/// shows them.
fn corrections(config: &Json, live: &Json) -> Json {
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
        witnesses: &[],
    };
    let values = compare(&subject).unwrap().values.into_iter();
    let differing = values.filter(|(name, v)| config.get(name) != Some(v));
    let differing = Value::object(differing);
    let masked = |value: Value, (path, _)| value.replace_at(&path, "masked".into()).unwrap();
    let marks = differing.path_marks().into_iter();
    value::json::to_json(&marks.fold(differing, masked))
}

#[test]
fn differences_show_where_they_are_configured() {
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
        (json!({}), json!({"a": 1}), json!({"values": ["masked"]})),
        (
            json!({"values": ["db: {port: 1}"], "set_sensitive": one("db.renamed", "s")}),
            json!({"db": {"port": 2, "token": "s"}}),
            json!({"values": ["\"db\":\n  \"port\": 2\n", "masked"], "set_sensitive": []}),
        ),
        (
            json!({"values": ["users: [{name: a}]"]}),
            json!({"users": [{"name": "a", "token": "s"}]}),
            json!({"values": ["masked"]}),
        ),
        (
            json!({"values": ["u: [{a: 1}]"], "set_wo": one("u[0].token", "new"), "set_wo_revision": 2}),
            json!({"u": [{"a": 1, "token": "old"}]}),
            json!({"set_wo_revision": null}),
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
        assert_eq!(corrections(&config, &live), expected, "{config}");
    }
}
