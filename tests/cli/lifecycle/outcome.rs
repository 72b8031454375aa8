//! Reduces a step to what both tools must agree on.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::order::{Constraints, Timeline};
use crate::support::{Project, Run};

/// What one command of a script came to.
#[derive(Default, Serialize, Deserialize)]
pub struct Step {
    /// The plan and the state, in the form that is compared and recorded.
    pub outcome: Value,
    /// What the tool said of any failure.
    pub errors: String,
    /// The order that the tool was bound to, if the step asked for it.
    pub constraints: Constraints,
    /// The order in which things happened.
    pub timeline: Timeline,
    /// The state file afterwards.
    pub state_file: Option<String>,
}

/// How much a step finds out about the order of the writes.
#[derive(Clone, Copy, PartialEq)]
pub enum Ordering {
    Ignored,
    /// Only one order is possible, and it is part of the outcome.
    Total,
    /// Many are possible, so the step gathers the constraints on them.
    Partial,
}

pub fn diff(tofu: &Value, ours: &Value) -> String {
    let (tofu, ours) = (format!("{tofu:#}\n"), format!("{ours:#}\n"));
    let diff = similar::TextDiff::from_lines(&tofu, &ours);
    diff.unified_diff()
        .context_radius(8)
        .header("tofu", "reconcile")
        .to_string()
}

pub fn of_command(project: &Project, tool: &str, command: &str) -> Step {
    let run = project.run(tool, command);
    Step {
        outcome: json!({ "succeeds": run.code == Some(0), "state": state(project) }),
        errors: run.stderr,
        state_file: state_file(project),
        ..Step::default()
    }
}

pub fn of_apply(project: &mut Project, tool: &str, flags: &str, ordering: Ordering) -> Step {
    let command = format!("plan -input=false -detailed-exitcode -out=saved {flags}");
    let mut planned = project.run(tool, &command);
    if tool == "tofu" && planned.code == Some(1) && planned.stderr.contains("init") {
        project.run(tool, "init");
        planned = project.run(tool, &command);
    }
    if planned.code == Some(1) {
        return Step {
            outcome: json!({ "plan": "fails" }),
            errors: planned.stderr,
            state_file: state_file(project),
            ..Step::default()
        };
    }
    let plan = project.run(tool, "show -json saved").success().json();
    let (applied, constraints) = apply_saved(project, tool, &plan, ordering);
    let timeline = Timeline::from_events(&applied.stdout);
    let calls: Vec<_> = timeline
        .started()
        .filter(|_| ordering == Ordering::Total)
        .collect();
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
            "calls": calls,
    // Provisioners append to this file.
    "log": std::fs::read_to_string(project.path("log")).ok(),
            "state": state(project),
        });
    let failures = applied
        .stdout
        .lines()
        .filter(|line| line.contains(r#""@level":"error""#));
    Step {
        outcome: tidy(outcome),
        errors: planned.stderr + &failures.collect::<Vec<_>>().join("\n"),
        constraints,
        timeline,
        state_file: state_file(project),
    }
}

fn apply_saved(
    project: &mut Project,
    tool: &str,
    plan: &Value,
    ordering: Ordering,
) -> (Run, Constraints) {
    if tool != "tofu" {
        let run = project.run(tool, "apply -vv -json saved");
        let constraints = Constraints::from_our_log(&run.stderr);
        return (run, constraints);
    }
    if ordering == Ordering::Partial {
        project.set_env("TF_LOG_CORE", "trace");
    }
    let run = project.run(tool, "apply -json saved");
    project.remove_env("TF_LOG_CORE");
    let constraints =
        Constraints::from_tofu_log(&run.stderr, plan, &Timeline::from_events(&run.stdout));
    (run, constraints)
}

fn state_file(project: &Project) -> Option<String> {
    let text = std::fs::read_to_string(project.path("terraform.tfstate")).ok();
    text.filter(|text| !text.is_empty())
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
    summarise_state(state_file(project).as_deref())
}

pub fn summarise_state(file: Option<&str>) -> Value {
    let state: Value = file.map_or(Value::Null, |text| serde_json::from_str(text).unwrap());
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

pub fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

pub fn text(value: &Value) -> &str {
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
