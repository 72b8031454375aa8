//! Reduces a step to what both tools must agree on.

use serde_json::{Map, Value, json};

use crate::support::Project;

pub fn of_command(project: &Project, tool: &str, command: &str) -> (Value, String) {
    let run = project.run(tool, command);
    (
        json!({ "succeeds": run.code == Some(0), "state": state(project) }),
        run.stderr,
    )
}

pub fn of_apply(project: &Project, tool: &str, flags: &str, ordered: bool) -> (Value, String) {
    if tool == "tofu" {
        project.run(tool, "init");
    }
    let planned = project.run(
        tool,
        &format!("plan -input=false -detailed-exitcode -out=saved {flags}"),
    );
    if planned.code == Some(1) {
        return (json!({ "plan": "fails" }), planned.stderr);
    }
    let plan = project.run(tool, "show -json saved").success().json();
    let applied = project.run(tool, "apply -json saved");
    let events = applied
        .stdout
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap());
    let calls = events.filter(|event| {
        ordered && event["type"] == "apply_start" && event["hook"]["action"] != "read"
    });
    let calls = calls.map(|event| {
        json!(format!(
            "{} {}",
            text(&event["hook"]["action"]),
            text(&event["hook"]["resource"]["addr"])
        ))
    });
    let outputs = plan["output_changes"].as_object().into_iter().flatten();
    let outputs = outputs.map(|(name, change)| {
        (
            name.clone(),
            pick(
                change,
                &["actions", "after", "after_unknown", "after_sensitive"],
            ),
        )
    });
    let drift =
        items(&plan["resource_drift"]).filter(|entry| entry["change"]["actions"][0] != "no-op");
    let outcome = json!({
        "exit": planned.code,
        "changes": by_address(items(&plan["resource_changes"]), change),
        "drift": by_address(drift, |entry| entry["change"]["actions"].clone()),
        "outputs": outputs.collect::<Map<_, _>>(),
        "applies": applied.code == Some(0),
        "calls": calls.collect::<Vec<_>>(),
        "state": state(project),
    });
    (
        tidy(outcome),
        format!(
            "{}{}",
            planned.stderr,
            if applied.code == Some(0) {
                ""
            } else {
                &applied.stdout
            }
        ),
    )
}

fn change(entry: &Value) -> Value {
    let mut summary = pick(
        &entry["change"],
        &[
            "actions",
            "after",
            "after_unknown",
            "after_sensitive",
            "replace_paths",
            "importing",
        ],
    );
    for key in ["action_reason", "previous_address"] {
        summary[key] = entry[key].clone();
    }
    summary
}

fn state(project: &Project) -> Value {
    let file = std::fs::read(project.path("terraform.tfstate")).unwrap_or_default();
    let state: Value = serde_json::from_slice(&file).unwrap_or_default();
    let mut objects = Map::new();
    for resource in items(&state["resources"]) {
        for instance in items(&resource["instances"]) {
            let name = ["module", "mode", "type", "name"]
                .map(|key| text(&resource[key]))
                .join(" ");
            let deposed = if instance["deposed"].is_null() {
                ""
            } else {
                " (deposed)"
            };
            let mut object = pick(
                instance,
                &[
                    "attributes",
                    "status",
                    "dependencies",
                    "create_before_destroy",
                ],
            );
            // OpenTofu also lists ephemeral resources, which order nothing that is stored.
            if let Some(dependencies) = object["dependencies"].as_array_mut() {
                dependencies.retain(|address| !text(address).starts_with("ephemeral."));
            }
            // Each tool writes its own registry's host.
            let provider = format!(
                "{}{}",
                text(&resource["provider"]),
                text(&instance["provider"])
            );
            object["provider"] = provider
                .replace("registry.opentofu.org/", "")
                .replace("registry.terraform.io/", "")
                .into();
            objects.insert(
                format!("{} {}{deposed}", name.trim(), instance["index_key"]),
                object,
            );
        }
    }
    tidy(json!({ "objects": objects, "outputs": state["outputs"] }))
}

fn by_address<'a>(
    entries: impl Iterator<Item = &'a Value>,
    summarise: impl Fn(&Value) -> Value,
) -> Value {
    let deposed = |entry: &Value| {
        if entry["deposed"].is_null() {
            ""
        } else {
            " (deposed)"
        }
    };
    let entries = entries.filter(|entry| entry["mode"] != "ephemeral");
    entries
        .map(|entry| {
            (
                format!("{}{}", text(&entry["address"]), deposed(entry)),
                summarise(entry),
            )
        })
        .collect()
}

fn pick(object: &Value, keys: &[&str]) -> Value {
    keys.iter().map(|key| (*key, object[key].clone())).collect()
}

fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// Without what is null or empty, which keeps the record short, and without random IDs.
fn tidy(value: Value) -> Value {
    let is_blank = |value: &Value| value.is_null() || *value == json!({}) || *value == json!([]);
    match value {
        Value::Object(fields) => {
            let fields = fields.into_iter().map(|(key, field)| (key, tidy(field)));
            fields.filter(|(_, field)| !is_blank(field)).collect()
        }
        Value::Array(items) => items.into_iter().map(tidy).collect(),
        Value::String(id) if id.len() == 36 && id.matches('-').count() == 4 => "(uuid)".into(),
        value => value,
    }
}
