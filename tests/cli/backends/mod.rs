//! Each backend, shared with Terraform and OpenTofu.

mod access;
mod cancelled;
mod clouds;
mod conditions;
mod faults;
mod narrow_policy;
mod peer;
mod place;
mod roles;

use std::io::{BufRead, BufReader};

use std::process::Stdio;
use std::thread;

use serde_json::json;

use crate::support::{Project, Running, wait_until};
use place::Place;

const CONFIG: &str = r#"
resource "random_password" "db" {
  length  = 12
  keepers = { round = "one" }
}
resource "terraform_data" "note" {
  for_each = toset(["a"])
  input    = { password = random_password.db.result }
}
output "password" {
  value     = random_password.db.result
  sensitive = true
}
"#;

/// Applies its first resource, and then holds the lock until it is stopped.
const ENDLESS: &str = r#"
resource "terraform_data" "first" {}
resource "time_sleep" "endless" {
  create_duration = "1h"
  depends_on      = [terraform_data.first]
}
"#;

const SIMPLE: &str = r#"resource "terraform_data" "one" { input = "s3cret" }"#;

impl Running {
    /// An `apply` of [`ENDLESS`], once any other machine can see that its second call has begun.
    fn endless(place: &Place, project: &Project) -> Self {
        let running = Self::start(project, "reconcile", "apply --auto-approve");
        let other = place.project(ENDLESS);
        wait_until("a checkpoint comes", || {
            let listed = other.reconcile("state list").success();
            listed.stderr.contains("time_sleep.endless")
        });
        running
    }
}

fn takes_turns_with_the_peers(place: &Place) {
    let (theirs, ours) = (place.project(CONFIG), place.project(CONFIG));
    theirs.tofu("init").success();
    theirs.tofu("apply -auto-approve").success();
    ours.reconcile("plan --detailed-exitcode").success();
    ours.edit("main.tf", "one", "two")
        .reconcile("apply --auto-approve -v")
        .success()
        .never_says("refuses conditional writes");
    for peer in place.peers {
        let theirs = place.project(&ours.read("main.tf"));
        theirs.run(peer, "init").success();
        theirs.run(peer, "plan -detailed-exitcode").success();
    }
}

fn excludes_the_peers(place: &Place) {
    let ours = place.project(ENDLESS);
    let peers: Vec<_> = place
        .peers
        .iter()
        .map(|peer| (peer, place.project(ENDLESS)))
        .collect();
    for (peer, theirs) in &peers {
        theirs.run(peer, "init").success();
        let mut asking = Running::start(theirs, peer, "apply");
        let mut lines = BufReader::new(asking.0.stdout.take().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().contains("Only 'yes'")));
        ours.reconcile("apply --auto-approve")
            .fails_with("The state is locked");
        drop(asking.0.stdin.take());
        lines.for_each(drop);
        asking.0.wait().unwrap();
    }
    let running = Running::endless(place, &ours);
    for (peer, theirs) in &peers {
        theirs
            .run(peer, "plan")
            .fails_with("Error acquiring the state lock");
    }
    running.interrupt();
    place
        .project("")
        .reconcile("state rm terraform_data.first")
        .success();
}

fn loses_no_update_among_ten(place: &Place) {
    let config = r#"resource "terraform_data" "each" { count = 10 }"#;
    let serial = || place.project("").reconcile("state pull").success().json()["serial"].as_u64();
    let before = serial().unwrap();
    thread::scope(|scope| {
        for index in 0..10 {
            let arguments = format!(
                "apply --auto-approve --lock-timeout 10m --target terraform_data.each[{index}]"
            );
            scope.spawn(move || place.project(config).reconcile(&arguments).success());
        }
    });
    let listed = place
        .project("")
        .reconcile("state list terraform_data.each")
        .success();
    assert_eq!(listed.stdout.lines().count(), 10);
    assert!(serial().unwrap() >= before + 10);
}

fn shares_workspaces(place: &Place) {
    let (ours, theirs) = (place.project(SIMPLE), place.project(SIMPLE));
    ours.reconcile("workspace new ours").success();
    ours.reconcile("apply --auto-approve").success();
    theirs.tofu("init").success();
    theirs.tofu("workspace select ours").success();
    theirs.tofu("plan -detailed-exitcode").success();
    theirs.tofu("workspace new theirs").success();
    assert_eq!(
        ours.reconcile("workspace list").stdout,
        "  default\n* ours\n  theirs\n"
    );
    ours.reconcile("workspace select theirs").success();
    ours.reconcile("workspace delete ours")
        .fails_with("terraform_data.one");
    ours.reconcile("workspace delete --force ours").success();
    theirs.tofu("workspace list").success().never_says("ours");
}

fn works_beside_the_peers(place: &Place) {
    takes_turns_with_the_peers(place);
    place
        .project("")
        .reconcile("state rm random_password.db terraform_data.note")
        .success();
    excludes_the_peers(place);
    loses_no_update_among_ten(place);
}

#[test]
#[ignore = "needs the lab"]
fn local() {
    let place = Place::local();
    works_beside_the_peers(&place);
    shares_workspaces(&place);
}

#[test]
#[ignore = "needs the lab"]
fn s3_with_a_lock_file() {
    let place = Place::s3(&["use_lockfile = true", "encrypt = true"]);
    works_beside_the_peers(&place);
    shares_workspaces(&place);
}

#[test]
#[ignore = "needs the lab"]
fn s3_with_a_table() {
    let place = Place::s3(&[r#"dynamodb_table = "locks""#]);
    works_beside_the_peers(&place);
    let id = r#""LockID":{"S":"states/app/a b+c.tfstate-md5"}"#;
    assert!(
        place
            .dynamodb("GetItem", &format!(r#""Key":{{{id}}}"#))
            .contains("Digest")
    );
    place.dynamodb(
        "PutItem",
        &format!(r#""Item":{{{id},"Digest":{{"S":"00"}}}}"#),
    );
    place
        .project("")
        .reconcile("state list")
        .fails_with("does not match its digest");
}

#[test]
#[ignore = "needs the lab"]
fn pg() {
    let place = Place::pg();
    // First while there is no row, when other locks stand in for the row's.
    excludes_the_peers(&place);

    works_beside_the_peers(&place);
    shares_workspaces(&place);
}

#[test]
#[ignore = "needs the lab"]
fn http() {
    let (place, remote) = Place::http();
    works_beside_the_peers(&place);
    assert_eq!(remote.lock().unwrap().writes_without_lock, 0);
}

fn leaves_a_checkpoint_and_a_lock_to_force(place: &Place) {
    drop(Running::endless(place, &place.project(ENDLESS)));
    let next = place.project(ENDLESS);
    next.reconcile("state list")
        .success()
        .says("terraform_data.first")
        .says("time_sleep.endless");
    let refusal = next
        .reconcile("state rm terraform_data.first")
        .fails_with("force-unlock")
        .stderr;
    let id = refusal
        .split("ID:")
        .nth(1)
        .unwrap()
        .split_whitespace()
        .next()
        .unwrap();
    next.reconcile("force-unlock --force other")
        .fails_with("another ID");
    next.reconcile(&format!("force-unlock --force {id}"))
        .success();
    next.reconcile("state rm terraform_data.first").success();
}

/// The state is written at the signal, since no checkpoint is due.
fn survives_a_cancelled_job(place: &Place) {
    let config = "resource \"terraform_data\" \"kept\" {}\nresource \"terraform_data\" \"slow\" {\n  input = terraform_data.kept.id\n  provisioner \"local-exec\" { command = \"touch begun; sleep 1000\" }\n}\n";
    let project = place.project(config);
    let mut command = project.command(
        "reconcile",
        "apply --auto-approve --target terraform_data.slow",
    );
    command
        .env("TF_STATE_PERSIST_INTERVAL", "3600")
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    let mut running = Running(command.spawn().unwrap());
    wait_until("the command runs", || project.exists("begun"));
    running.send(libc::SIGTERM);
    assert_eq!(running.0.wait().unwrap().code(), Some(1));
    let next = place.project(config);
    next.tofu("init").success();
    next.tofu("plan -target=terraform_data.slow")
        .success()
        .says("terraform_data.slow is tainted")
        .says("1 to add");
}

#[test]
#[ignore = "needs the lab"]
fn gcs() {
    works_on_a_cloud(&Place::gcs());
}

#[test]
#[ignore = "needs the lab"]
fn azurerm() {
    works_on_a_cloud(&Place::azurerm());
}

fn works_on_a_cloud(place: &Place) {
    works_beside_the_peers(place);
    shares_workspaces(place);
    survives_a_cancelled_job(place);

    leaves_a_checkpoint_and_a_lock_to_force(place);
}

#[test]
#[ignore = "needs the lab"]
fn s3_takes_a_key_with_a_dot_literally() {
    let mut place = Place::s3(&["use_lockfile = true"]);
    place.block = place
        .block
        .replace("app/a b+c.tfstate", "./terraform.tfstate");
    takes_turns_with_the_peers(&place);
    assert!(
        place
            .aws("s3", "", "states")
            .contains("<Key>./terraform.tfstate</Key>")
    );
}

#[test]
#[ignore = "needs the lab"]
fn a_runner_that_vanishes_leaves_a_checkpoint_and_a_lock_to_force() {
    let role = r#"assume_role = { role_arn = "arn:aws:iam::123456789012:role/ci", duration = "1h", tags = { a = "b" } }"#;
    let place = Place::s3(&[
        "use_lockfile = true",
        r#"dynamodb_table = "locks""#,
        role,
        r#"allowed_account_ids = ["123456789012"]"#,
    ]);
    leaves_a_checkpoint_and_a_lock_to_force(&place);
    let next = place.project(ENDLESS);
    next.edit("backend.tf", "allowed_", "forbidden_")
        .reconcile("state list")
        .fails_with("do not allow");
}

/// A run that could not store the state has left what it made in a local file.
#[track_caller]
fn assert_results_are_kept(project: &Project) {
    assert!(project.read("errored.tfstate").contains("terraform_data"));
}

/// `steal` takes the lock away from a run that is under way.
fn keeps_its_results_when_the_lock_is_lost(place: &Place, steal: impl FnOnce()) {
    let project = place.project(ENDLESS);
    let running = Running::endless(place, &project);
    steal();
    let said = running.interrupt();
    assert!(said.contains("The lock on the state was lost"), "{said}");
    assert_results_are_kept(&project);
}

#[test]
#[ignore = "needs the lab"]
fn a_lock_that_someone_else_took_over_is_noticed_and_left_alone() {
    let (place, remote) = Place::http();
    let thief = Some(json!({ "ID": "thief" }));
    keeps_its_results_when_the_lock_is_lost(&place, || remote.lock().unwrap().lock = thief.clone());
    assert_eq!(remote.lock().unwrap().lock, thief);

    let (place, key) = (
        Place::s3(&["use_lockfile = true"]),
        "states/app/a%20b%2Bc.tfstate.tflock",
    );
    let replace = r#"-X PUT -H content-type:application/json -d '{"ID":"thief"}'"#;
    keeps_its_results_when_the_lock_is_lost(&place, || drop(place.aws("s3", replace, key)));
    assert!(place.aws("s3", "", key).contains("thief"));
}

#[test]
#[ignore = "needs the lab"]
fn a_lock_that_went_with_its_connection_is_noticed() {
    let place = Place::pg();
    let query = "SELECT pg_terminate_backend(pid, 10000) FROM pg_locks WHERE locktype = 'advisory'";
    let end_session = || {
        drop(
            place
                .project("")
                .run("psql", &format!("-c \"{query}\""))
                .success(),
        )
    };
    keeps_its_results_when_the_lock_is_lost(&place, end_session);
}

#[test]
fn another_backend_is_never_taken_for_the_local_one() {
    let project = Project::with_config(&format!(
        "terraform {{\n  backend \"consul\" {{}}\n}}\n{SIMPLE}"
    ));
    project
        .reconcile("apply --auto-approve")
        .fails_with(r#"The "consul" backend is not supported"#)
        .says("RECONCILE_STATE_VIA=tofu");
    project.reconcile("validate").success();
    assert!(!project.exists("terraform.tfstate"));
}
