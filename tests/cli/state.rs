//! The `state` and `workspace` commands, on the local backend.

use crate::support::{PEERS, Project};

const CONFIG: &str = r#"
resource "terraform_data" "a" {
  count = 2
  input = "plain"
}
resource "terraform_data" "b" {
  triggers_replace = sensitive("s3cret")
}
"#;

fn applied() -> Project {
    let project = Project::with_config(CONFIG);
    project.reconcile("apply --auto-approve").success();
    project
}

fn listed(project: &Project) -> String {
    project
        .reconcile("state list")
        .success()
        .stdout
        .replace("terraform_data.", "")
        .replace('\n', " ")
}

#[test]
fn list_and_show_select_and_mask() {
    let project = applied();
    assert_eq!(listed(&project), "a[0] a[1] b ");
    project
        .reconcile("state list terraform_data.a")
        .success()
        .never_says("terraform_data.b");
    project
        .reconcile("state show terraform_data.a[1]")
        .success()
        .says("plain")
        .never_says("a[0]");
    project
        .reconcile("state show terraform_data.b")
        .success()
        .never_says("s3cret");
    project
        .reconcile("state show terraform_data.bb")
        .fails_with("Did you mean `terraform_data.b`");
}

#[test]
#[ignore = "needs the lab"]
fn the_peers_agree_with_a_move() {
    let project = applied();
    project
        .reconcile("state mv --dry-run terraform_data.a terraform_data.c")
        .success()
        .says("Would move");
    assert_eq!(listed(&project), "a[0] a[1] b ");
    project
        .reconcile("state mv terraform_data.a terraform_data.c")
        .success();
    project.edit("main.tf", r#""a""#, r#""c""#);
    for peer in PEERS {
        project.run(peer, "plan -detailed-exitcode").success();
    }
}

#[test]
fn a_rollback_lists_what_it_would_lose_and_is_a_new_serial() {
    let project = applied();
    project.reconcile("state rm terraform_data.a").success();
    project
        .reconcile("state rollback 1 --auto-approve")
        .success()
        .says("restored as serial 3");
    project.reconcile("plan --detailed-exitcode").success();
    let asked = project
        .reconcile("state rollback 2")
        .fails_with("--auto-approve");
    asked
        .says("terraform_data.a[1]")
        .never_says("terraform_data.b");
    assert_eq!(listed(&project), "a[0] a[1] b ");
    project
        .reconcile("state rollback 9")
        .fails_with("no copy of serial 9");
    let history = project.reconcile("state history").success().stdout;
    let objects = history
        .lines()
        .map(|line| line.split_whitespace().nth(2).unwrap());
    assert!(objects.eq(["Objects", "3", "1", "3"]), "{history}");
}

#[test]
fn a_push_must_follow_from_the_stored_state() {
    let project = applied();
    project.write(
        "old.tfstate",
        project.reconcile("state pull").success().stdout,
    );
    project.reconcile("state rm terraform_data.b").success();
    project.write(
        "new.tfstate",
        project.reconcile("state pull").success().stdout,
    );
    project
        .reconcile("state push old.tfstate")
        .fails_with("later serial 2");
    project
        .reconcile("state push --force -")
        .fails_with("no state in stdin");
    project
        .reconcile("state push --force old.tfstate")
        .success()
        .says("serial 3");
    project
        .reconcile("state push --force new.tfstate")
        .success()
        .says("terraform_data.b");
    project
        .edit("new.tfstate", r#""lineage": ""#, r#""lineage": "other"#)
        .reconcile("state push --force new.tfstate")
        .success();
    let history = project.reconcile("state history").success();
    history.says("(another lineage)").says("(current)");
}

#[test]
fn a_damaged_state_is_restored_from_the_history() {
    let project = applied();
    project.write(
        "terraform.tfstate",
        &project.read("terraform.tfstate")[..300],
    );
    project
        .reconcile("apply --auto-approve")
        .fails_with("cut short");
    let history = project.reconcile("state history").exits(1).stdout;
    let copy = history.split_whitespace().last().unwrap();
    project
        .reconcile(&format!("state push --force {copy}"))
        .success();
    project.reconcile("plan --detailed-exitcode").success();
}

#[test]
fn workspaces_keep_states_apart() {
    let mut project = applied();
    project
        .reconcile("workspace select staging")
        .fails_with("no workspace");
    project
        .reconcile("workspace new ../up")
        .fails_with("Invalid workspace name");
    project
        .reconcile("workspace select --or-create staging")
        .success();
    assert_eq!(project.reconcile("workspace show").stdout, "staging\n");
    assert_eq!(listed(&project), "");
    project
        .reconcile("workspace new staging")
        .fails_with("exists already");
    project
        .reconcile("workspace delete staging")
        .fails_with("It is selected");
    project.set_env("TF_WORKSPACE", "default");
    assert_eq!(listed(&project), "a[0] a[1] b ");
    project
        .reconcile("workspace select staging")
        .fails_with("TF_WORKSPACE");
    project.reconcile("workspace delete staging").success();
    assert!(!project.exists("terraform.tfstate.d/staging"));
}

const PARTIAL: &str = "terraform {\n  backend \"local\" {}\n}\n";

#[test]
#[ignore = "needs the lab"]
fn the_backend_config_of_any_tools_init_sticks() {
    for tool in ["reconcile", "tofu", "terraform"] {
        let project = Project::with_config(CONFIG);
        project.write("backend.tf", PARTIAL);
        project
            .run(tool, "init -backend-config=path=elsewhere.tfstate")
            .success();
        project.reconcile("apply --auto-approve").success();
        project.reconcile("init").success();
        project.reconcile("plan --detailed-exitcode").success();
        assert!(project.exists("elsewhere.tfstate") && !project.exists("terraform.tfstate"));
    }
}

#[test]
fn a_changed_backend_never_starts_from_nothing_unasked() {
    let project = applied();
    project.write(
        "backend.tf",
        PARTIAL.replace("{}", r#"{ path = "second.tfstate" }"#),
    );
    project
        .reconcile("apply --auto-approve")
        .fails_with("The backend has changed");
    project.reconcile("init").fails_with("--migrate-state");
    project.reconcile("init --migrate-state").success();
    project
        .remove("terraform.tfstate")
        .reconcile("plan --detailed-exitcode")
        .success();
    project
        .remove("backend.tf")
        .reconcile("plan")
        .fails_with("second.tfstate");
    project.reconcile("init --reconfigure").success();
    assert_eq!(listed(&project), "");
}

#[test]
fn a_changed_backend_leaves_no_workspace_and_no_output_behind() {
    let project = Project::with_config(r#"output "shared" { value = "kept" }"#);
    project.reconcile("workspace new prod").success();
    project.reconcile("apply --auto-approve").success();
    project.reconcile("workspace select default").success();
    // The default workspace gets another name for the same file.
    project.reconcile("apply --auto-approve").success();
    let moved = r#"{
    path          = "./terraform.tfstate"
    workspace_dir = "moved"
  }"#;
    project.write("backend.tf", PARTIAL.replace("{}", moved));
    project
        .reconcile("plan")
        .fails_with("terraform.tfstate.d/prod");
    project.reconcile("init --migrate-state").success();
    project.reconcile("workspace select prod").success();
    assert_eq!(project.reconcile("output --raw shared").stdout, "kept");
}

#[test]
fn a_selection_that_cannot_be_read_is_not_the_default_workspace() {
    let project = Project::with_config(CONFIG);
    project.write(".terraform/environment", b"\xff\xfep\0");
    project.reconcile("plan").fails_with("selected workspace");
}
