//! `import --again` on objects that were changed outside, or that cannot be imported afresh.

use super::{STATE, assert_all_plan, assert_noted};
use crate::support::{POSTGRES, Project, Service, import_block};

const ROLE: &str = "postgresql_role.app";

const CONFIG: &str = r#"
resource "postgresql_role" "app" {
  name     = "app"
  login    = true
  password = "first-pass"
}
"#;

fn psql(project: &Project, statement: &str) {
    project
        .run("psql", &format!("-qc \"{statement}\""))
        .success();
}

fn imported_role(server: &Service) -> Project {
    let project = Project::with_config(&format!("{POSTGRES}{CONFIG}")).using(server);
    psql(&project, "create role app login password 'first-pass'");
    project.write("imports.tf", import_block(ROLE, "app"));
    project.reconcile("import --strict").success();
    project.remove("imports.tf");
    project
}

#[test]
#[ignore = "needs the lab"]
fn a_recorded_password_is_checked_against_its_verifier() {
    let server = Service::start("postgres");
    let project = imported_role(&server);
    project
        .reconcile(&format!("import --again {ROLE}"))
        .success();
    project.plan("reconcile").changes(&[]);

    psql(&project, "alter role app password 'changed-outside'");
    project
        .reconcile(&format!("import --again {ROLE}"))
        .success();
    assert!(!project.read(STATE).contains("SCRAM"));
    assert_all_plan(&project, &[(ROLE, "update")]);
}

#[test]
#[ignore = "needs the lab"]
fn an_import_of_another_object_changes_nothing() {
    let server = Service::start("postgres");
    let project = imported_role(&server);
    psql(&project, "create role other login password 'other-pass'");
    project.write("imports.tf", import_block(ROLE, "other"));
    let before = project.read(STATE);
    project
        .reconcile(&format!("import --again {ROLE}"))
        .fails_with("names another object than the stored one");
    assert_eq!(project.read(STATE), before);
}

#[test]
#[ignore = "needs the lab"]
fn an_import_that_fails_assumes_no_pending_edit() {
    let block =
        "resource \"random_id\" \"a\" {\n  byte_length = 3\n  keepers = { k = \"old\" }\n}\n";
    let project = Project::with_config(block);
    project.reconcile("apply --auto-approve").success();
    let rule = r#"
rule "random_id" {
  assumed {
    attributes = ["keepers"]
    guessed    = true
    reason     = "The importer makes them up."
  }
}
"#;
    project
        .write("reconcile.hcl", rule)
        .edit("main.tf", "old", "new");
    let id = super::stored(&project, "random_id.a")["id"].to_string();
    project.edit(STATE, &format!("\"id\":{id}"), "\"id\":\"not base64!\"");
    let before = project.read(STATE);

    project
        .reconcile("import --again random_id.a")
        .fails_with("random_id.a could not be imported afresh");
    assert_eq!(project.read(STATE), before);
}

#[test]
#[ignore = "needs the lab"]
fn a_type_with_no_importer_needs_the_users_word_once() {
    let block = "resource \"null_resource\" \"a\" {\n  triggers = { release = \"1\" }\n}\n";
    let project = Project::with_config(&(block.to_owned() + &import_block("null_resource.a", "7")));
    let plan = project.plan("reconcile");
    assert_eq!(plan.change("null_resource.a")["reconcile"]["blocked"], true);
    assert_noted(&plan, "null_resource.a", "triggers:unverified");
    project.reconcile("import").exits(1);

    project
        .reconcile("import --assume null_resource.a.triggers")
        .success();
    assert_all_plan(&project, &[]);
    project
        .reconcile("import --again null_resource.a")
        .success();
    project.edit("main.tf", "\"1\"", "\"2\"");
    let actions = &project.plan("reconcile").change("null_resource.a")["change"]["actions"];
    assert_eq!(*actions, serde_json::json!(["delete", "create"]));
}
