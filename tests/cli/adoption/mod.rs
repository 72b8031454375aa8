//! Adoption against real providers. Each object is made by OpenTofu, whose state is then thrown away.

mod again;
mod aws;
mod aws_beyond_moto;
mod azure;
mod kubernetes;
mod offline;
mod postgres;
mod rules;
mod shared_packs;
mod throttling;

use crate::support::{PEERS, Project, Run, import_block};

const STATE: &str = "terraform.tfstate";

/// Creates what the project describes, and leaves `imports` as the only trace of it.
fn create_and_forget(project: &Project, imports: &[(&str, &str)]) {
    project.tofu("init").success();
    project.tofu("apply -auto-approve").success();
    project.write("forgotten.json", project.read(STATE));
    project.remove(STATE).remove(".terraform.lock.hcl");
    let blocks = imports.iter().map(|(to, id)| import_block(to, id));
    project.write("imports.tf", blocks.collect::<String>());
}

/// An entry's notes, each as `attribute:evidence`.
fn notes(plan: &Run, address: &str) -> Vec<String> {
    let change = plan.change(address);
    let notes = change["reconcile"]["notes"]
        .as_array()
        .into_iter()
        .flatten();
    let text = |json: &serde_json::Value| json.as_str().unwrap().to_owned();
    let note = |note: &serde_json::Value| {
        format!("{}:{}", text(&note["path"][0]), text(&note["evidence"]))
    };
    notes.map(note).collect()
}

#[track_caller]
fn assert_noted(plan: &Run, address: &str, note: &str) {
    let notes = notes(plan, address);
    assert!(notes.iter().any(|n| n == note), "{address} has {notes:?}");
}

/// The stored attributes of the only instance of a resource.
fn stored(project: &Project, address: &str) -> serde_json::Value {
    let (type_name, name) = address.split_once('.').unwrap();
    let state = project.read_json(STATE);
    let mut resources = state["resources"].as_array().unwrap().iter();
    let resource = resources.find(|r| r["type"] == type_name && r["name"] == name);
    resource.unwrap()["instances"][0]["attributes"].clone()
}

/// The plan of every tool has exactly these changes.
#[track_caller]
fn assert_all_plan(project: &Project, changes: &[(&str, &str)]) {
    project.plan("reconcile").changes(changes);
    for peer in PEERS {
        project.plan(peer).changes(changes);
        project.remove(".terraform.lock.hcl");
    }
}
