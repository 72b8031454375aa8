use super::{STATE, assert_all_plan, assert_noted, create_and_forget, stored};
use crate::support::{POSTGRES, Project, Service};

fn project(server: &Service, config: &str) -> Project {
    Project::with_config(&format!("{POSTGRES}{config}")).using(server)
}

#[test]
#[ignore = "needs the lab"]
fn a_password_is_checked_against_its_verifier() {
    let server = Service::start("postgres");
    let config = r#"
resource "postgresql_role" "plain" {
  name     = "plain"
  login    = true
  password = "orchard"
}

resource "postgresql_role" "write_only" {
  name                = "write_only"
  login               = true
  password_wo         = "harbour"
  password_wo_version = "1"
}
"#;
    let (plain, write_only) = ("postgresql_role.plain", "postgresql_role.write_only");
    let project = project(&server, config);
    create_and_forget(&project, &[(plain, "plain"), (write_only, "write_only")]);
    let plan = project.plan("reconcile").changes(&[]);
    assert_noted(&plan, plain, "password:read");
    assert_noted(&plan, write_only, "password_wo_version:read");

    project
        .edit("main.tf", "orchard", "thicket")
        .edit("main.tf", "harbour", "estuary");
    project
        .reconcile("import --assume-unverified")
        .success()
        .never_says("thicket");
    let state = project.read(STATE);
    assert!(
        ["estuary", "SCRAM", "decoy"]
            .iter()
            .all(|text| !state.contains(text))
    );
    assert_all_plan(&project, &[(plain, "update"), (write_only, "update")]);
}

#[test]
#[ignore = "needs the lab"]
fn the_life_of_an_unreadable_value() {
    let server = Service::start("postgres");
    // The provider reads no verifier for a role that cannot log in.
    let config =
        "resource \"postgresql_role\" \"a\" {\n  name = \"a\"\n  password = \"first-secret\"\n}\n";
    let role = "postgresql_role.a";
    let project = project(&server, config);
    create_and_forget(&project, &[(role, "a")]);
    project
        .reconcile("import")
        .success()
        .says("1 assumed: password");
    project
        .reconcile("plan --explain")
        .success()
        .says("superuser")
        .never_says("first-secret");
    project.plan("reconcile").changes(&[]);

    project.edit("main.tf", "first-secret", "second-secret");
    project
        .reconcile(&format!("import --again {role}"))
        .success();
    project.plan("reconcile").changes(&[(role, "update")]);
    project
        .reconcile("apply --auto-approve")
        .success()
        .never_says("second-secret");
    assert_eq!(stored(&project, role)["password"], "second-secret");
    project.plan("reconcile").changes(&[]);
    project
        .reconcile(&format!("state show {role}"))
        .success()
        .never_says("assumed");

    project.reconcile(&format!("state rm {role}")).success();
    project.reconcile("import").success();
    project.remove("imports.tf").write("main.tf", POSTGRES);
    project.reconcile("apply --auto-approve").success();
    project.reconcile("state list").success().never_says(role);
}

#[test]
#[ignore = "needs the lab"]
fn importing_again_keeps_a_value_that_was_applied_over_a_guess() {
    let server = Service::start("postgres");
    let config =
        "resource \"postgresql_database\" \"a\" {\n  name = \"a\"\n  template = \"template1\"\n}\n";
    let project = project(&server, config);
    project.reconcile("apply --auto-approve").success();
    project.edit("main.tf", "template1", "postgres");
    project
        .reconcile("import --again postgresql_database.a")
        .success();
    project
        .plan("reconcile")
        .changes(&[("postgresql_database.a", "replace")]);
}
