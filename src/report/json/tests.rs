use serde_json::json;
use serde_json::value::RawValue;

use super::*;
use crate::diagnostic::Source;
use crate::plan::Plan;
use crate::report::samples;
use crate::syntax::parse_expression;

fn document(plan: &Plan) -> Json {
    let mut out = Vec::new();
    plan_json(&mut out, plan, &RawValue::from_string("{}".into()).unwrap()).unwrap();
    serde_json::from_slice(&out).unwrap()
}

#[test]
fn flags_unknown_and_sensitive_parts_in_nested_modules() {
    let document = document(&samples::maintenance());
    let entry = document["resource_changes"]
        .as_array()
        .unwrap()
        .last()
        .unwrap();
    assert_eq!(entry["module_address"], "module.m[0].module.n");
    let after = json!({"key": "k", "name": "new", "ports": [80, null], "unset": null});
    let expected = json!({
        "actions": ["create"], "before": null, "after": after,
        "after_unknown": {"id": true, "ports": [false, true]},
        "before_sensitive": false, "after_sensitive": {"key": true, "ports": [false, false]},
    });
    assert_eq!(entry["change"], expected);
    let outer = &document["planned_values"]["root_module"]["child_modules"][0];
    assert_eq!(outer["address"], "module.m[0]");
    assert_eq!(outer["child_modules"][0]["resources"][0]["values"], after);
    let check = json!({"kind": "check", "name": "up", "to_display": "check.up"});
    assert_eq!(document["checks"][0]["address"], check);
}

#[test]
fn carries_notes_and_is_not_applyable_while_blocked() {
    let document = document(&samples::adoption());
    let entry = &document["resource_changes"][1];
    let note = json!({
        "path": ["source"], "evidence": "unverified", "inferred": true,
        "reason": "The reason for unverified evidence.",
    });
    assert_eq!(
        entry["reconcile"],
        json!({"blocked": true, "notes": [note]})
    );
    assert_eq!(entry["change"]["importing"], json!({"id": "g"}));
    assert_eq!(entry["change"]["replace_paths"], json!([["source"]]));
    assert_eq!(document["applyable"], false);
}

/// The expected values are those of OpenTofu 1.11.
#[test]
fn expressions_give_a_constant_or_their_references() {
    let refers = |to: &[&str]| json!({"references": to});
    for (text, expected) in [
        ("[for x in [1] : x + 1]", json!({"constant_value": [2]})),
        ("upper(\"a\")", json!({})),
        ("a.b[0].c", refers(&["a.b[0].c", "a.b[0]", "a.b"])),
        ("resource.a.b.c", refers(&["a.b.c", "a.b"])),
        ("data.a.b[var.k].c", refers(&["data.a.b", "var.k"])),
        ("module.m[0]", refers(&["module.m[0]", "module.m"])),
        ("module.m[0].o", refers(&["module.m[0].o", "module.m[0]"])),
    ] {
        let expr = parse_expression(&Source::new("main.tf", text)).unwrap();
        assert_eq!(expressions::expression(&expr), expected, "{text}");
    }
}

#[test]
fn masks_an_import_id_that_is_a_secret() {
    let object = samples::unchanged("a.b", json!({"result": "secret:pw"}));
    let document = document(&samples::plan(vec![samples::imported("pw", &[], object)]));
    let change = &document["resource_changes"][0]["change"];
    assert_eq!(change["importing"]["id"], "(sensitive)");
    assert_eq!(change["after"]["result"], "pw");
}
