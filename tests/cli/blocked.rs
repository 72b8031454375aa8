//! A replacement that comes to rest on unverified values only after its object was stored.

use crate::support::Project;

/// With the pack off, `keepers` is unverified. The wrong length is a real difference.
fn imported_with_a_real_difference() -> Project {
    let project = Project::with_config(
        r#"resource "random_password" "a" {
  length  = 20
  keepers = { host = "db1" }
}
resource "terraform_data" "follower" {
  lifecycle { replace_triggered_by = [random_password.a] }
}
import {
  to = random_password.a
  id = "onlyLettersInHere"
}
import {
  to = terraform_data.follower
  id = "follower"
}
"#,
    );
    project.write("reconcile.hcl", "disable_packs = [\"random\"]\n");
    project.reconcile("import").success().never_says("blocked");
    project.reconcile("plan").success().never_says("blocked");
    project.edit("main.tf", "= 20", "= 17");
    project
}

#[test]
fn correcting_the_real_difference_blocks_the_replacement() {
    require_lab!();
    let project = imported_with_a_real_difference();
    let plan = project.plan("reconcile");
    assert_eq!(
        plan.change("random_password.a")["reconcile"]["blocked"],
        true
    );
    plan.changes(&[("random_password.a", "replace")]);
    project
        .reconcile("apply --auto-approve")
        .fails_with("blocked");

    project
        .reconcile("import --assume random_password.a.keepers")
        .success();
    project.plan("reconcile").changes(&[]);
}

#[test]
fn replace_on_import_holds_for_the_next_apply() {
    require_lab!();
    let project = imported_with_a_real_difference();
    project.remove("terraform.tfstate");
    project.reconcile("import").fails_with("blocked");
    project
        .reconcile("import --replace random_password.a")
        .success();
    project
        .reconcile("apply --auto-approve")
        .success()
        .says("2 replaced");
}
