//! Whatever ends a run, and whenever, no object is lost track of.
//!
//! `RECONCILE_KILLS=200 cargo test --test cli crashes` is the long form of the seeded tests.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Lines};
use std::process::{Child, ChildStdout, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::support::{FILES, Project, Run};

/// Going from generation 1 to 2 creates, updates and deletes, and replaces in both orders.
const ESTATE: &str = r#"
variable "generation" { type = number }
resource "files_file" "kept" {
  for_each = toset([for i in range(6) : tostring(i + 2 * var.generation)])
  path     = "live/kept-${each.key}"
  content  = "generation ${var.generation}"
}
resource "files_file" "replaced" {
  count      = 3
  path       = "live/replaced-${count.index}-${var.generation}"
  depends_on = [files_file.kept]
}
resource "files_file" "overlapped" {
  count = 3
  path  = "live/overlapped-${count.index}-${var.generation}"
  lifecycle { create_before_destroy = true }
}
"#;

fn kills() -> u64 {
    std::env::var("RECONCILE_KILLS").map_or(8, |kills| kills.parse().unwrap())
}

fn start(project: &Project, arguments: &str) -> (Child, Lines<BufReader<ChildStdout>>) {
    let mut command = project.command("reconcile", arguments);
    let mut child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines();
    (child, lines)
}

fn skip_to(lines: &mut Lines<BufReader<ChildStdout>>, event: &str, count: usize) {
    lines
        .map(Result::unwrap)
        .filter(|line| line.contains(event))
        .nth(count - 1);
}

/// The process may have ended by itself in the meantime.
fn signal(pid: u32, signal: &str) {
    let mut kill = std::process::Command::new("sh");
    kill.args(["-c", &format!("kill -{signal} {pid}")])
        .output()
        .unwrap();
}

fn providers_of(child: &Child) -> Vec<u32> {
    let threads = std::fs::read_dir(format!("/proc/{}/task", child.id()))
        .into_iter()
        .flatten();
    let lists = threads
        .filter_map(|thread| std::fs::read_to_string(thread.ok()?.path().join("children")).ok());
    lists
        .collect::<String>()
        .split_whitespace()
        .map(|pid| pid.parse().unwrap())
        .collect()
}

/// Kills it, and insists that its providers follow.
fn kill(mut child: Child) {
    let providers = providers_of(&child);
    child.kill().unwrap();
    child.wait().unwrap();
    let is_running = |pid: &u32| {
        std::fs::read_to_string(format!("/proc/{pid}/stat"))
            .is_ok_and(|stat| !stat.contains(") Z "))
    };
    let patience = Instant::now() + Duration::from_secs(60);
    while providers.iter().any(is_running) {
        assert!(Instant::now() < patience, "a provider outlived us");
        std::thread::sleep(Duration::from_millis(5));
    }
}

fn live(project: &Project) -> BTreeSet<String> {
    let entries = std::fs::read_dir(project.path("live"))
        .into_iter()
        .flatten();
    entries
        .map(|entry| format!("live/{}", entry.unwrap().file_name().display()))
        .collect()
}

/// Checks that each object is in the state or named as in flight, follows the printed steps, and
/// applies. Tells how many objects had to be adopted.
fn recover(project: &Project, apply: &str) -> usize {
    let pulled = project.reconcile("state pull").success();
    let steps = pulled
        .stderr
        .lines()
        .filter_map(|line| line.trim().strip_prefix("reconcile import "));
    let steps: Vec<&str> = steps.collect();
    let untracked = live(project).into_iter().filter(|path| {
        !pulled.stdout.contains(&format!("\"id\": \"{path}\""))
            && !pulled.stdout.contains(&format!("\"id\":\"{path}\""))
    });
    let mut adopted = 0;
    for path in untracked {
        let step = steps
            .iter()
            .find(|step| step.ends_with(&format!(" {path}")));
        let step = step.unwrap_or_else(|| panic!("{path} is lost:\n{}", pulled.stderr));
        project.reconcile(&format!("import {step}")).success();
        adopted += 1;
    }
    project.reconcile(apply).success();
    project
        .reconcile("plan --detailed-exitcode")
        .success()
        .never_says("in flight");
    adopted
}

#[test]
fn apply_survives_being_killed_anywhere() {
    let before = Project::with_config(&format!("{FILES}{ESTATE}"));
    before
        .write("terraform.tfvars", "generation = 1")
        .reconcile("apply --auto-approve")
        .success();
    before.write("terraform.tfvars", "generation = 2");
    let (mut expected, mut adopted) = (None, 0);
    for seed in 0..kills() {
        let mut random = fastrand::Rng::with_seed(seed);
        let project = Project::new();
        project.copy(before.dir(), "");
        let (child, mut lines) = start(&project, "apply --auto-approve --json --parallelism 4");
        // There are 20 calls, each with two events, and then the state is written.
        skip_to(&mut lines, "\"hook\"", random.usize(1..=40));
        std::thread::sleep(Duration::from_micros(random.u64(..8_000)));
        kill(child);
        adopted += recover(&project, "apply --auto-approve");
        let files = live(&project);
        assert_eq!(files.len(), 12, "seed {seed}");
        assert_eq!(*expected.get_or_insert(files.clone()), files, "seed {seed}");
    }
    println!(
        "{} kills; {adopted} objects were adopted from in flight",
        kills()
    );
}

#[test]
fn import_with_match_settles_the_creates_that_were_in_flight() {
    for seed in 0..kills() {
        let project = Project::with_config(&format!("{FILES}{ESTATE}"));
        project.write("terraform.tfvars", "generation = 1");
        let (child, mut lines) = start(&project, "apply --auto-approve --json --parallelism 4");
        skip_to(
            &mut lines,
            "\"hook\"",
            fastrand::Rng::with_seed(seed).usize(1..=20),
        );
        kill(child);
        project.reconcile("import --match").success();
        let stored = project.reconcile("state pull").success().stdout;
        let untracked = live(&project)
            .into_iter()
            .find(|path| !stored.contains(path));
        assert_eq!(untracked, None, "seed {seed}");
        project.reconcile("apply --auto-approve").success();
        project
            .reconcile("plan --detailed-exitcode")
            .success()
            .never_says("in flight");
    }
}

#[test]
fn import_survives_being_killed_anywhere() {
    let before = Project::with_config(&format!("{FILES}{ESTATE}"));
    before
        .write("terraform.tfvars", "generation = 1")
        .reconcile("apply --auto-approve")
        .success();
    let all = before.reconcile("state list").stdout;
    before
        .reconcile("state rm files_file.kept files_file.replaced")
        .success();
    let some = before.reconcile("state list").stdout;
    let copy = || {
        let project = Project::new();
        project.copy(before.dir(), "");
        project
    };
    // Only spreads the kills over a run; nothing is asserted of it.
    let begun = Instant::now();
    copy().reconcile("import --adopt-existing").success();
    let length = begun.elapsed();
    for seed in 0..kills() {
        let project = copy();
        let (child, _lines) = start(&project, "import --adopt-existing");
        std::thread::sleep(length.mul_f64(fastrand::Rng::with_seed(seed).f64() * 1.1));
        kill(child);
        let listed = project.reconcile("state list").success().stdout;
        assert!(listed == some || listed == all, "seed {seed}: {listed}");
        project.reconcile("import --adopt-existing").success();
        project.reconcile("plan --detailed-exitcode").success();
    }
}

/// Applies with a limit on the size of files, which stands in for a full disk.
fn apply_on_a_full_disk(project: &Project) -> Run {
    project
        .write("terraform.tfvars", "generation = 1")
        .reconcile("plan")
        .success();
    let limited = format!(
        "-c \"trap '' XFSZ; ulimit -f 6; exec '{}' apply --auto-approve --parallelism 1\"",
        env!("CARGO_BIN_EXE_reconcile")
    );
    project.run("sh", &limited).fails_with("File too large")
}

#[test]
fn a_full_disk_stops_the_run_with_every_object_tracked() {
    let project = Project::with_config(&format!("{FILES}{ESTATE}"));
    apply_on_a_full_disk(&project);
    assert!((1..12).contains(&live(&project).len()));
    recover(&project, "apply --auto-approve");
}

#[test]
fn a_full_disk_has_the_id_of_every_created_object_printed() {
    // The first result fits in the journal. The second fits neither there nor in a state.
    let config = r#"
variable "generation" {}
resource "files_file" "large" {
  count   = 5
  path    = "live/${count.index}"
  content = format("%1500s", "")
}"#;
    let project = Project::with_config(&format!("{FILES}{config}"));
    let failed = apply_on_a_full_disk(&project)
        .says("2 created")
        .says("No copy could be saved either")
        .says("up to the last one that could be written");
    let journalled = project.reconcile("state list").success().stdout;
    assert_eq!((journalled.lines().count(), live(&project).len()), (1, 2));
    for id in live(&project) {
        assert!(
            failed.stderr.contains(&format!("]  {id}\n")),
            "{id}\n{failed}"
        );
    }
}

#[test]
fn a_partly_failed_apply_ends_with_a_tally() {
    let config = r#"
resource "files_file" "fine" {
  count = 2
  path  = "fine-${count.index}"
}
resource "files_file" "taken" { path = "main.tf" }
resource "terraform_data" "after" {
  count      = 3
  depends_on = [files_file.taken]
}"#;
    let apply = |flags: &str| {
        let project = Project::with_config(&format!("{FILES}{config}"));
        let failed = project.reconcile(&format!("apply --auto-approve {flags}"));
        failed.exits(1).stdout
    };
    assert_eq!(
        apply("").lines().last(),
        Some("Apply stopped: 2 created, 0 updated, 0 deleted, 1 failed, 3 not started.")
    );
    let events = apply("--json");
    let mut events = events.lines().map(|line| line.parse::<Value>().unwrap());
    let tally = events.find(|event| event["type"] == "stopped_summary");
    assert_eq!(
        tally.unwrap()["changes"],
        json!({"add": 2, "change": 0, "remove": 0, "failed": 1, "not_started": 3})
    );
}

/// One object that is quickly made, and one after it that takes an hour.
fn slow_apply() -> (Project, Child, Lines<BufReader<ChildStdout>>) {
    let project = Project::with_config(
        r#"resource "time_static" "quick" {}
resource "time_sleep" "slow" {
  create_duration = "1h"
  depends_on      = [time_static.quick]
}
resource "time_static" "later" { depends_on = [time_sleep.slow] }"#,
    );
    let (child, mut lines) = start(&project, "apply --auto-approve --json");
    skip_to(&mut lines, "apply_start", 2);
    while !project
        .reconcile("state list")
        .stderr
        .contains("time_sleep.slow")
    {}
    (project, child, lines)
}

#[test]
#[ignore = "needs the lab"]
fn the_first_signal_saves_and_unlocks() {
    for name in ["INT", "TERM", "HUP"] {
        let (project, mut child, lines) = slow_apply();
        project.reconcile("plan").fails_with("lock");
        signal(child.id(), name);
        assert!(
            lines
                .map(Result::unwrap)
                .any(|line| line.contains("Interrupted"))
        );
        assert_eq!(child.wait().unwrap().code(), Some(1));
        assert_eq!(
            project.reconcile("state list").stdout,
            "time_static.quick\n"
        );
        project.reconcile("plan").success();
    }
}

#[test]
#[ignore = "needs the lab"]
fn the_second_signal_leaves_a_hung_provider() {
    let (project, mut child, _lines) = slow_apply();
    providers_of(&child)
        .into_iter()
        .for_each(|pid| signal(pid, "STOP"));
    signal(child.id(), "INT");
    signal(child.id(), "TERM");
    assert_eq!(child.wait().unwrap().code(), Some(1));
    project
        .reconcile("state list")
        .success()
        .says("time_static.quick")
        .says("time_sleep.slow was in flight");
}

#[test]
#[ignore = "needs the lab"]
fn a_provider_that_crashes_leaves_its_call_in_flight() {
    let (project, mut child, lines) = slow_apply();
    // A provider that dies just before the call is made is started again, so once may not do.
    while child.try_wait().unwrap().is_none() {
        providers_of(&child)
            .into_iter()
            .for_each(|pid| signal(pid, "KILL"));
        std::thread::sleep(Duration::from_secs(1));
    }
    let said: String = lines.map(Result::unwrap).collect();
    assert!(
        said.contains("hashicorp/time") && said.contains("\"error\""),
        "{said}"
    );
    assert_eq!(child.wait().unwrap().code(), Some(1));
    project
        .reconcile("state list")
        .success()
        .says("time_static.quick")
        .says("time_sleep.slow was in flight");
}
