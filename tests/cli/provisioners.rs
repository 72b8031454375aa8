//! `local-exec`, beyond what the scenarios in `lifecycle` compare with OpenTofu.

use std::fs::File;
use std::io::Read;
use std::process::Stdio;

use serde_json::Value;

use crate::support::{FILES, Project, Running, import_block, wait_until};

const APPLY: &str = "apply --auto-approve";

fn provisioned(arguments: &str) -> Project {
    Project::with_config(&format!(
        "resource \"terraform_data\" \"a\" {{\n  provisioner \"local-exec\" {{\n{arguments}\n  }}\n}}\n"
    ))
}

#[test]
fn output_is_in_the_log_and_in_the_events() {
    let project = provisioned(r#"command = "printf 'one\\r\\n\\033[2J\\377'; echo two >&2""#);
    let run = project
        .reconcile(APPLY)
        .success()
        .says("terraform_data.a (local-exec): one\n")
        .says("(local-exec): two\n");
    run.says("Executing: /bin/sh").never_says("\x1b");

    project.edit("main.tf", "command", "quiet = true\ncommand");
    let stream = project
        .reconcile(&format!("{APPLY} --json --replace terraform_data.a"))
        .success()
        .stdout;
    let events = stream
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap());
    let events: Vec<_> = events
        .filter(|it| it["hook"]["provisioner"] == "local-exec")
        .collect();
    let kinds: Vec<_> = events
        .iter()
        .map(|it| {
            it["type"]
                .as_str()
                .unwrap()
                .trim_start_matches("provision_")
        })
        .collect();
    assert_eq!(
        kinds,
        ["start", "progress", "progress", "progress", "complete"]
    );
    assert!(events.iter().any(|it| it["hook"]["output"] == "one"));
}

#[test]
fn secrets_stay_out_of_the_log_the_events_and_the_error() {
    let variable =
        "variable \"token\" { sensitive = true }\nvariable \"once\" { ephemeral = true }\n";
    for (arguments, said) in [
        (
            r#"command = "echo ${var.token} | tee given | tr a-z A-Z; false""#,
            "its arguments hold a secret",
        ),
        (
            "command = \"echo $T | tee given | tr a-z A-Z; false\"\nenvironment = { T = var.once }",
            "its arguments hold a secret",
        ),
        (
            r#"command = "echo found $TF_VAR_token; echo $TF_VAR_token > given; false""#,
            "found (sensitive)",
        ),
    ] {
        for format in ["", "--json"] {
            let mut project = provisioned(arguments);
            project.write("variables.tf", variable);
            project.set_env("TF_VAR_token", "s3cret");
            project.set_env("TF_VAR_once", "s3cret");
            project
                .reconcile(&format!("{APPLY} -vv {format}"))
                .exits(1)
                .says(said)
                .never_says("s3cret")
                .never_says("S3CRET");
            assert_eq!(project.read("given"), "s3cret\n");
        }
    }
}

#[test]
fn a_secret_variable_is_masked_where_the_run_does_not_need_it() {
    let mut project = provisioned(
        "command = \"echo found $TF_VAR_token\"\n}\nprovisioner \"local-exec\" {\nwhen = destroy\ncommand = \"echo found $TF_VAR_token\"",
    );
    project.write("variables.tf", "variable \"token\" { sensitive = true }\n");
    project.set_env("TF_VAR_token", "s3cret");
    let is_masked = |command: &str| {
        drop(
            project
                .reconcile(command)
                .success()
                .says("found (sensitive)")
                .never_says("s3cret"),
        )
    };
    is_masked("apply --auto-approve --target terraform_data.a");
    is_masked("destroy --auto-approve");
    is_masked("apply --auto-approve --var token=other");
    project.reconcile("plan --destroy --out saved").success();
    is_masked("apply saved");
}

#[test]
fn a_mistake_in_a_provisioner_is_found_before_the_old_object_is_destroyed() {
    let project = provisioned("command = \"echo ${self.id}\"");
    project.reconcile(APPLY).success();
    let state = project.read("terraform.tfstate");
    project.edit("main.tf", "self.id", "self.idd");
    for command in ["plan", APPLY] {
        project
            .reconcile(&format!("{command} --replace terraform_data.a"))
            .fails_with("idd")
            .says("main.tf:3");
    }
    assert_eq!(project.read("terraform.tfstate"), state);
}

#[test]
fn a_provisioner_can_read_a_file_that_the_same_apply_writes() {
    let project = provisioned("command = \"echo found ${file(files_file.made.path)}\"");
    project.write("made.tf", format!("{FILES}resource \"files_file\" \"made\" {{\n  path = \"made\"\n  content = \"text\"\n}}\n"));
    project
        .reconcile(APPLY)
        .success()
        .says("(local-exec): found text");
}

#[test]
fn one_that_names_an_instance_of_its_own_block_is_refused_only_where_it_would_run() {
    let project = provisioned("command = \"touch ran ${terraform_data.a[0].id}\"");
    project.edit("main.tf", "\"a\" {", "\"a\" {\n  count = 1");
    project.reconcile("validate").success();
    for command in ["plan", APPLY] {
        project
            .reconcile(command)
            .fails_with("names an instance of its own block")
            .says("main.tf:3");
    }
    project.write("imports.tf", import_block("terraform_data.a[0]", "first"));
    project.reconcile(APPLY).success();
    project.plan("reconcile").changes(&[]);
    assert!(!project.exists("ran"));
}

#[test]
fn a_failure_says_what_the_command_printed_and_what_is_left() {
    let project = provisioned(r#"command = "seq 100; exit 3""#);
    let run = project
        .reconcile(APPLY)
        .fails_with("exit status: 3")
        .says("main.tf:2")
        .says("is tainted");
    assert!(
        run.stderr
            .split_once("Its last output")
            .is_some_and(|(_, last)| last.contains("100") && !last.contains("80"))
    );
    project.edit("main.tf", "command", "working_dir = \"absent\"\ncommand");
    project.reconcile(APPLY).fails_with("cannot be started");
}

/// The command's own child holds a named pipe open, which closes only once that has ended too.
#[test]
fn an_interrupt_or_a_kill_ends_the_command_and_leaves_the_object_tainted() {
    let while_the_shell_waits = "(echo; exec sleep 1000) > pipe & wait";
    // The apply is still waiting then, for the end of the child's error output.
    let after_the_shell_ended =
        "mkfifo shell; (cat shell; echo; exec sleep 1000) > pipe & exec 3> shell";
    for (signal, command) in [libc::SIGINT, libc::SIGKILL]
        .into_iter()
        .flat_map(|it| [(it, while_the_shell_waits), (it, after_the_shell_ended)])
    {
        let project = provisioned(&format!("on_failure = continue\ncommand = \"{command}\""));
        project.run("mkfifo", "pipe").success();
        let mut command = project.command("reconcile", APPLY);
        let mut running = Running(
            command
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()
                .unwrap(),
        );
        let mut pipe = File::open(project.path("pipe")).unwrap();
        pipe.read_exact(&mut [0]).unwrap();
        running.send(signal);
        assert!(!running.0.wait().unwrap().success());
        assert_eq!(pipe.read_to_end(&mut Vec::new()).unwrap(), 0);
        let change = project.plan("reconcile").change("terraform_data.a");
        assert_eq!(change["action_reason"], "replace_because_tainted");
    }
}

#[test]
fn what_a_command_leaves_running_in_the_background_goes_on() {
    let project =
        provisioned(r#"command = "(read line < pipe; touch survived) >/dev/null 2>&1 &""#);
    project.run("mkfifo", "pipe").success();
    project.reconcile(APPLY).success();
    project.run("timeout", "60 sh -c 'echo > pipe'").success();
    wait_until("it goes on", || project.exists("survived"));
}

#[test]
fn parallelism_bounds_the_commands() {
    let project = provisioned(r#"command = "mkdir busy && sleep 0.05 && rmdir busy""#);
    project.edit("main.tf", "\"a\" {", "\"a\" {\n  count = 4");
    project
        .reconcile(&format!("{APPLY} --parallelism 1"))
        .success();
}

#[test]
fn plan_refuses_a_remote_provisioner_only_when_it_would_run() {
    let block = "resource \"files_file\" \"a\" {\n  path = \"a\"\n  provisioner \"remote-exec\" { inline = [\"true\"] }\n}\n";
    let project = Project::with_config(&format!("{FILES}{block}"));
    project.reconcile("validate").success();
    for command in ["plan --out saved", APPLY] {
        project
            .reconcile(command)
            .fails_with("The `remote-exec` provisioner is not supported")
            .says("files_file.a");
    }
    assert!(!project.exists("a") && !project.exists("saved"));
    project
        .write("a", "")
        .write("imports.tf", import_block("files_file.a", "a"));
    project.reconcile("import").success();
    project.reconcile("plan --detailed-exitcode").success();
}

#[test]
fn importing_runs_no_command() {
    let project = provisioned(r#"command = "touch ran""#);
    project.write("imports.tf", import_block("terraform_data.a", "x"));
    project.reconcile(APPLY).success().says("1 imported");
    assert!(!project.exists("ran"));
}

#[test]
fn mistakes_are_found_before_anything_is_created() {
    for (arguments, message) in [
        ("", "The argument `command` is missing"),
        (
            "command = \"x\"\nworkingdir = \".\"",
            "Did you mean `working_dir`?",
        ),
        ("command = \"\"", "is empty"),
        ("command = self.nope", "nope"),
        ("command = local.absent", "undeclared local value"),
        (
            "command = \"x\"\non_failure = retry",
            "Expected `fail` or `continue`",
        ),
        (
            "command = terraform_data.a.id\nwhen = destroy",
            "cannot refer to this",
        ),
    ] {
        provisioned(arguments)
            .reconcile("validate")
            .fails_with(message)
            .says("main.tf:");
    }
    provisioned("")
        .edit("main.tf", "local-exec", "local_exec")
        .reconcile("validate")
        .fails_with("Did you mean `local-exec`?");
}
