//! Stored dependencies, moves and destroy order, in cases that a recorded scenario cannot hold: the
//! state comes from another tool, or we do or say more than OpenTofu.

use serde_json::json;

use super::outcome::{self, Ordering, Step};
use super::script::Player;
use crate::support::Project;

const NETWORK: &str = "resource \"terraform_data\" \"network\" {}\n";
const SERVER: &str =
    "resource \"terraform_data\" \"server\" { depends_on = [terraform_data.network] }\n";

fn last_step(script: &str) -> Step {
    Player::new("reconcile", script).last().unwrap()
}

#[track_caller]
fn assert_deleted_in_order(step: &Step, first: &str, second: &str) {
    let [first, second] = [first, second].map(|name| format!("delete terraform_data.{name}"));
    assert_eq!(step.outcome["applies"], true, "{}", step.errors);
    assert!(
        step.constraints.demands(&first, &second),
        "`{second}` does not wait for `{first}`"
    );
    assert!(!step.timeline.breaks(&first, &second, &step.constraints));
}

#[test]
#[ignore = "needs the lab"]
fn a_state_that_tofu_import_wrote_is_destroyed_in_the_order_of_the_configuration() {
    for tool in ["tofu", "reconcile"] {
        let mut project = Project::with_config(&[NETWORK, SERVER].concat());
        project.tofu("import terraform_data.network n").success();
        project.tofu("import terraform_data.server s").success();
        assert!(!project.read("terraform.tfstate").contains("dependencies"));
        let step = outcome::of_apply(&mut project, tool, "-destroy", Ordering::Partial);
        assert_deleted_in_order(&step, "server", "network");
    }
}

#[test]
#[ignore = "needs the lab"]
fn destroy_follows_a_dependency_that_has_moved() {
    let script = r#"-- main.tf
resource "terraform_data" "old" {}
resource "terraform_data" "server" { depends_on = [terraform_data.old] }
$ apply
-- main.tf
resource "terraform_data" "network" {}
resource "terraform_data" "server" { depends_on = [terraform_data.network] }
moved {
  from = terraform_data.old
  to   = terraform_data.network
}
$ constrained -destroy"#;
    for tool in ["tofu", "reconcile"] {
        let step = Player::new(tool, script).last().unwrap();
        assert_deleted_in_order(&step, "server", "network");
    }
}

#[test]
fn an_apply_that_changes_nothing_keeps_the_stored_depends_on() {
    let project = Project::with_config(&[NETWORK, SERVER].concat());
    project.reconcile("apply --auto-approve").success();
    let (mut state, depends_on) = (
        project.read_json("terraform.tfstate"),
        json!(["terraform_data.network"]),
    );
    state["resources"][1]["instances"][0]["depends_on"] = depends_on.clone();
    project.write("terraform.tfstate", state.to_string());
    for command in [
        "apply --auto-approve",
        "apply --auto-approve --refresh-only",
    ] {
        project.reconcile(command).success();
        let state = project.read_json("terraform.tfstate");
        assert_eq!(
            state["resources"][1]["instances"][0]["depends_on"],
            depends_on
        );
    }
}

#[test]
fn an_instance_that_count_drops_follows_its_block() {
    let step = last_step(
        r#"-- main.tf
resource "terraform_data" "network" {}
resource "terraform_data" "server" { count = 1 }
$ apply
-- main.tf
resource "terraform_data" "network" { triggers_replace = 1 }
resource "terraform_data" "server" {
  count      = 0
  depends_on = [terraform_data.network]
}
$ apply"#,
    );
    assert_deleted_in_order(&step, "server[0]", "network");
}

/// OpenTofu keeps the old address among the stored dependencies, and so loses the order.
#[test]
fn stored_dependencies_follow_a_move_when_the_dependant_has_lost_its_block() {
    let step = last_step(
        r#"-- main.tf
resource "terraform_data" "old" {}
resource "terraform_data" "server" { depends_on = [terraform_data.old] }
$ apply
-- main.tf
resource "terraform_data" "network" {}
moved {
  from = terraform_data.old
  to   = terraform_data.network
}
$ apply -refresh-only
-- main.tf
$ apply"#,
    );
    assert_deleted_in_order(&step, "server", "network");
}

#[test]
fn a_move_outside_the_targets_is_refused_with_the_flags_to_add() {
    let project = Project::with_config(NETWORK);
    project.reconcile("apply --auto-approve").success();
    let before = project.read("terraform.tfstate");
    let moved = "moved {\n  from = terraform_data.network\n  to = terraform_data.net\n}\n";
    let blocks = ["net", "other"].map(|name| NETWORK.replace("network", name));
    project.write("main.tf", blocks.concat() + moved);
    project
        .reconcile("apply --auto-approve --target terraform_data.other")
        .fails_with("add --target terraform_data.net --target terraform_data.network.");
    assert_eq!(project.read("terraform.tfstate"), before);
}

/// OpenTofu reports a cycle.
#[test]
fn old_objects_follow_the_state_when_a_reference_is_reversed() {
    let step = last_step(
        r#"-- main.tf
resource "terraform_data" "a" {}
resource "terraform_data" "b" { triggers_replace = terraform_data.a.id }
$ apply
-- main.tf
resource "terraform_data" "a" { triggers_replace = terraform_data.b.id }
resource "terraform_data" "b" {}
$ apply"#,
    );
    assert_deleted_in_order(&step, "b", "a");
    assert!(
        step.constraints
            .demands("write terraform_data.b", "write terraform_data.a")
    );
}

#[test]
fn a_contradiction_between_the_state_and_the_configuration_is_reported() {
    let project = Project::with_config(&[NETWORK, SERVER].concat());
    project.reconcile("apply --auto-approve").success();
    project.edit(
        "main.tf",
        "{ depends_on = [terraform_data.network] }",
        "{ }",
    );
    project.edit("main.tf", "{}", "{ depends_on = [terraform_data.server] }");
    project
        .reconcile("destroy --auto-approve")
        .success()
        .says("The configuration and the state call for opposite orders")
        .says("The order follows the configuration");
}
