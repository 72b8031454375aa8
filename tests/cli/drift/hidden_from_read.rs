//! Outside changes that only a fresh import or a witness shows.

use super::findings;
use crate::support::{POSTGRES, Project, Service, import_block};

fn imported(service: &Service, block: &str, address: &str, id: &str) -> Project {
    let project = Project::with_config(block).using(service);
    project.write("imports.tf", import_block(address, id));
    project
}

/// The object was Unchanged, and `change` has changed `attribute` where a plain read does not see it.
fn check(project: &Project, (address, attribute): (&str, &str), change: impl Fn()) {
    project.reconcile("import --strict").success();
    project.reconcile("drift").success();
    project
        .reconcile("plan --verify --json")
        .success()
        .changes(&[]);
    change();
    project.plan("reconcile").changes(&[]);
    let finding = format!("{address} {attribute}");
    assert!(!findings(&project.reconcile("drift --no-verify --json")).contains(&finding));
    project
        .reconcile("drift")
        .exits(2)
        .says("`apply --verify` would undo this");
    assert!(findings(&project.reconcile("drift --json")).contains(&finding));
    project
        .reconcile("plan --verify --json")
        .success()
        .changes(&[(address, "update")]);
    project.reconcile("apply --verify --auto-approve").success();
    project.reconcile("drift").success();
}

#[test]
#[ignore = "needs the lab"]
fn a_password_that_was_changed_in_the_database() {
    let postgres = Service::start("postgres");
    let block = r#"
resource "postgresql_role" "app" {
  name     = "app"
  login    = true
  password = "first-pass"
}
"#;
    let project = imported(&postgres, block, "postgresql_role.app", "app");
    project.write("providers.tf", POSTGRES);
    let sql = |statement: &str| {
        drop(
            project
                .run("psql", &format!("-c \"{statement}\""))
                .success(),
        )
    };
    sql("create role app login password 'first-pass'");
    check(&project, ("postgresql_role.app", "password"), || {
        sql("alter role app password 'second-pass'");
        project
            .reconcile("accept")
            .exits(1)
            .says("It is a secret")
            .never_says("first-pass");
    });
    assert_eq!(project.read("main.tf"), block);
}

#[test]
#[ignore = "needs the lab"]
fn a_secret_that_has_lost_a_key() {
    let vault = Service::start("vault");
    let block = "resource \"vault_kv_secret_v2\" \"app\" {\n mount = \"secret\"\n name = \"app\"\n data_json = jsonencode({ a = \"1\", b = \"2\" })\n}\n";
    let project = imported(&vault, block, "vault_kv_secret_v2.app", "secret/data/app");
    project.run("vault", "kv put secret/app a=1 b=2").success();
    check(&project, ("vault_kv_secret_v2.app", "data_json"), || {
        project.run("vault", "kv put secret/app a=1").success();
    });
}

#[test]
#[ignore = "needs the lab"]
fn a_role_that_has_lost_its_bound_claims() {
    let vault = Service::start("vault");
    let block = r#"
resource "vault_jwt_auth_backend_role" "ci" {
  backend         = "jwt"
  role_name       = "ci"
  role_type       = "jwt"
  user_claim      = "sub"
  bound_audiences = ["ci"]
  bound_claims    = { team = "blue" }
}
"#;
    let project = imported(
        &vault,
        block,
        "vault_jwt_auth_backend_role.ci",
        "auth/jwt/role/ci",
    );
    let write_role = |claims: &str| {
        let role = format!(
            r#"{{"role_type": "jwt", "user_claim": "sub", "bound_audiences": ["ci"]{claims}}}"#
        );
        project
            .write("role.json", role)
            .run("vault", "delete auth/jwt/role/ci")
            .success();
        project
            .run("vault", "write auth/jwt/role/ci @role.json")
            .success();
    };
    project.run("vault", "auth enable jwt").success();
    write_role(r#", "bound_claims": {"team": "blue"}"#);
    check(
        &project,
        ("vault_jwt_auth_backend_role.ci", "bound_claims"),
        || {
            write_role("");
            project
                .reconcile("accept --diff")
                .success()
                .says("-  bound_claims");
        },
    );
}

#[test]
#[ignore = "needs the lab"]
fn what_only_verifying_shows_never_replaces_a_dependant() {
    let postgres = Service::start("postgres");
    let main = r#"
resource "postgresql_role" "app" {
  name     = "app"
  login    = true
  password = "first-pass"
}
resource "postgresql_database" "data" {
  name = "data"
  lifecycle { replace_triggered_by = [postgresql_role.app] }
}
"#;
    let project = Project::with_config(&format!("{POSTGRES}{main}")).using(&postgres);
    project.reconcile("apply --auto-approve").success();
    project
        .run(
            "psql",
            "-d data -c \"create table kept (a int)\" -c \"alter role app password 'second-pass'\"",
        )
        .success();
    project
        .reconcile("apply --verify --auto-approve")
        .exits(1)
        .says("blocked")
        .says("postgresql_role.app.password");
    project
        .run("psql", "-d data -c \"select * from kept\"")
        .success();
    project.edit(
        "main.tf",
        "login    = true",
        "login = true\n create_database = true",
    );
    let changes = [
        ("postgresql_database.data", "replace"),
        ("postgresql_role.app", "update"),
    ];
    project
        .reconcile("plan --verify --json")
        .success()
        .changes(&changes);
}
