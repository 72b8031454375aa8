//! States that are reached through Terraform or OpenTofu.

use std::fs::{Permissions, set_permissions};
use std::os::unix::fs::PermissionsExt;

use super::place::Place;
use crate::support::{PEERS, Project, Response, Server, import_block};

const VIA: &str = "RECONCILE_STATE_VIA";
const ADOPTED: &str = "resource \"random_password\" \"db\" {\n  length = 12\n}\n";
const PASSWORD: &str = "kept-private";

const ENCRYPTION: &str = r#"
variable "passphrase" { sensitive = true }
terraform {
  encryption {
    key_provider "pbkdf2" "main" {
      passphrase = var.passphrase
      iterations = 200000
    }
    method "aes_gcm" "main" { keys = key_provider.pbkdf2.main }
    state {
      method   = method.aes_gcm.main
      enforced = true
    }
  }
}
"#;

fn through(peer: &str, mut project: Project) -> Project {
    project.run(peer, "init").success();
    project.set_env(VIA, peer);
    project
}

fn adopt(project: &Project, flags: &str) -> crate::support::Run {
    project.reconcile(&format!("import {flags} random_password.db {PASSWORD}"))
}

#[track_caller]
fn assert_no_copy_on_disk(project: &Project) {
    project
        .run("grep", &format!("-r {PASSWORD} . ../home"))
        .exits(1);
}

#[test]
#[ignore = "needs the lab"]
fn import_into_a_kubernetes_backend_leaves_either_peer_nothing_to_change() {
    let place = Place::kubernetes();
    for peer in PEERS {
        let project = place.project(ADOPTED);
        project.edit("backend.tf", "\"app\"", &format!("{peer:?}"));
        project
            .reconcile("plan")
            .fails_with("RECONCILE_STATE_VIA=tofu");
        let project = through(peer, project);
        project.reconcile("init").success();
        adopt(&project, "").success();
        project.run(peer, "plan -detailed-exitcode").success();
        project.reconcile("plan --detailed-exitcode").success();
        project.reconcile("drift").success();
        assert_no_copy_on_disk(&project);

        project.write(
            "more.tf",
            import_block("terraform_data.b", "b") + "resource \"terraform_data\" \"b\" {}\n",
        );
        project.reconcile("import").success();
        project.run(peer, "plan -detailed-exitcode").success();
    }
}

#[test]
#[ignore = "needs the lab"]
fn import_into_an_encrypted_state_never_writes_it_in_clear() {
    let (mut project, key) = (
        Project::with_config(&format!("{ENCRYPTION}{ADOPTED}")),
        "-var passphrase=correct-horse-battery",
    );
    project.reconcile("validate").success();
    adopt(&project, key)
        .fails_with("State encryption is not supported")
        .says(VIA);
    project.tofu(&format!("init {key}")).success();
    project.set_env(VIA, "tofu");
    adopt(&project, key).success();
    assert!(project.read("terraform.tfstate").contains("encrypted_data"));
    project
        .tofu(&format!("plan -detailed-exitcode {key}"))
        .success();
    assert_no_copy_on_disk(&project);
    project
        .reconcile("plan --var passphrase=not-the-passphrase-at-all")
        .fails_with("Cannot read the state through tofu")
        .never_says("not-the-passphrase");
}

#[test]
#[ignore = "needs the lab"]
fn a_write_that_races_another_is_refused() {
    let place = Place::kubernetes();
    let other = "resource \"terraform_data\" \"other\" { count = var.others }\nvariable \"others\" { default = 0 }\n";
    let mut project = through("tofu", place.project(&format!("{ADOPTED}{other}")));
    let racing = "#!/bin/sh\n[ $2 != push ] || tofu apply -auto-approve -target=terraform_data.other -var others=$OTHERS </dev/null >/dev/null\nexec tofu \"$@\"\n";
    project.write("racing", racing);
    set_permissions(project.path("racing"), Permissions::from_mode(0o755)).unwrap();
    project.set_env(VIA, "./racing");
    // First while the state is empty, and then while it has an object.
    for others in 1..=2 {
        project.set_env("OTHERS", others.to_string());
        adopt(&project, "").fails_with("Cannot write the state through");
        let listed = project
            .tofu("state list")
            .success()
            .never_says("random_password");
        assert_eq!(listed.stdout.lines().count(), others);
        assert_no_copy_on_disk(&project);
    }
}

#[test]
#[ignore = "needs the lab"]
fn a_failing_server_a_held_lock_and_refused_credentials_change_nothing() {
    let (place, remote) = Place::http();
    let project = place.project(ADOPTED);
    project.edit("backend.tf", "retry_wait_min = 0", "retry_max = 0");
    let project = through("tofu", project);

    remote.lock().unwrap().writes_left = Some(0);
    adopt(&project, "")
        .fails_with("Cannot write the state through tofu")
        .never_says(PASSWORD);
    remote.lock().unwrap().writes_left = None;
    remote.lock().unwrap().lock = Some(serde_json::json!({ "ID": "theirs" }));
    adopt(&project, "").fails_with("Error acquiring the state lock");
    assert!(remote.lock().unwrap().state.is_empty());
    assert_no_copy_on_disk(&project);

    let expired = Server::http(|_| Response::status(401));
    let mut project = Project::with_config(&format!(
        "terraform {{\n  backend \"http\" {{}}\n}}\n{ADOPTED}"
    ));
    project.set_env("TF_HTTP_ADDRESS", expired.url());
    project.tofu("init").exits(1);
    project.set_env(VIA, "tofu");
    project
        .reconcile("plan")
        .fails_with("Cannot read the state through tofu")
        .says("tofu init");
}

#[test]
fn what_needs_a_lock_or_leaves_a_copy_is_refused() {
    let mut project =
        Project::with_config("terraform {\n  cloud {}\n}\nresource \"terraform_data\" \"a\" {}\n");
    project.reconcile("validate").success();
    project
        .reconcile("plan")
        .fails_with("The `cloud` block is not supported")
        .says(VIA);
    project.set_env(VIA, "no-such-program");
    for (command, message) in [
        ("apply --auto-approve", "Applying is not possible"),
        ("destroy --auto-approve", "Applying is not possible"),
        ("plan --out saved", "Saving a plan is not possible"),
        (
            "plan --backend-config a=b",
            "`--backend-config` cannot be used",
        ),
        ("workspace list", "Use `no-such-program workspace`"),
        ("init --migrate-state", "The backend cannot be changed"),
        ("plan", "It cannot be run"),
    ] {
        project.reconcile(command).fails_with(message);
    }
    assert!(!project.exists("terraform.tfstate") && !project.exists("saved"));
}

#[test]
fn encryption_by_the_environment_is_not_ignored() {
    let mut project = Project::with_config("resource \"terraform_data\" \"a\" {}\n");
    project.set_env("TF_ENCRYPTION", "state { enforced = true }");
    project
        .reconcile("apply --auto-approve")
        .fails_with("TF_ENCRYPTION asks for it");
    assert!(!project.exists("terraform.tfstate"));
}
