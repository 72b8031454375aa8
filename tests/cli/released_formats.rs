//! What release 0.1.0 stored still opens whole.
//!
//! That release wrote every file of the fixture but `main.tf`. It applied generation 1, saved a plan
//! for generation 2, and was killed while it applied that plan. The files are never to be remade.

use serde_json::Value;

use crate::support::Project;

/// The folder as the release left it after generation 1.
fn applied() -> Project {
    let project = Project::from_fixture("tests/fixtures/formats/release-0.1.0");
    project
        .write("terraform.tfstate", project.read("applied.tfstate"))
        .write("live/adopted", "edited")
        .write("live/updated", "generation 1")
        .write("live/replaced-1", "");
    project
}

/// Later releases may add fields, so `actual` may have more than `expected`.
#[track_caller]
fn assert_includes(actual: &Value, expected: &Value, at: &str) {
    match (actual, expected) {
        (Value::Object(_), Value::Object(fields)) => {
            for (name, field) in fields {
                assert_includes(&actual[name], field, &format!("{at}.{name}"));
            }
        }
        (Value::Array(actual), Value::Array(expected)) if actual.len() == expected.len() => {
            for (index, pair) in actual.iter().zip(expected).enumerate() {
                assert_includes(pair.0, pair.1, &format!("{at}[{index}]"));
            }
        }
        _ => assert_eq!(actual, expected, "at {at}"),
    }
}

#[track_caller]
fn assert_at_generation_two(project: &Project) {
    assert_eq!(project.read("live/adopted"), "edited");
    assert_eq!(project.read("live/updated"), "generation 2");
    assert!(project.exists("live/replaced-2") && !project.exists("live/replaced-1"));
    project
        .reconcile("plan --detailed-exitcode --var generation=2")
        .success()
        .never_says("in flight");
}

#[test]
fn its_state_is_read_and_printed_without_loss() {
    let project = applied();
    let mut expected = project.read_json("applied.tfstate");
    // This says which run wrote the file, and a copy is written by none.
    expected["reconcile"]
        .as_object_mut()
        .unwrap()
        .remove("journal");
    assert_eq!(project.reconcile("state pull").success().json(), expected);
    project
        .reconcile("plan --detailed-exitcode --var generation=1")
        .success();
}

#[test]
fn its_saved_plan_is_shown_and_applied() {
    let project = applied();
    let shown = project.reconcile("show --json saved.plan").success().json();
    assert_includes(&shown, &project.read_json("saved-plan.json"), "");
    project
        .reconcile("apply saved.plan")
        .success()
        .says("Applied: 1 created, 2 updated, 1 replaced, 1 deleted.")
        .never_says("not-a-real-token");
    assert_at_generation_two(&project);
}

#[test]
fn its_journal_is_replayed_and_the_run_is_finished() {
    let project = applied();
    project
        .write("terraform.tfstate.journal", project.read("killed.journal"))
        .write("live/updated", "generation 2")
        .write("live/replaced-2", "");
    let pulled = project
        .reconcile("state pull")
        .success()
        .says("files_file.replaced was in flight");
    assert_eq!(pulled.json(), project.read_json("replayed.tfstate"));
    project
        .reconcile("apply saved.plan")
        .fails_with("The saved plan is stale");
    project
        .reconcile("apply --auto-approve --var generation=2")
        .success()
        .says("Applied: 1 deleted.");
    assert!(!project.exists("terraform.tfstate.journal"));
    assert_at_generation_two(&project);
}
