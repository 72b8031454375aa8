//! What reaches a terminal, and what happens when nobody is reading.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::FromRawFd;
use std::ptr::null_mut;

use crate::support::Project;

/// Retitles the window, clears the screen in two ways, and overwrites the line.
const HOSTILE: &str = "x\u{1b}]0;t\u{7}\u{1b}[2J\u{9b}2J\u{7f}\ry";
const HOSTILE_IN_HCL: &str = r"x\u001b]0;t\u0007\u001b[2J\u009b2J\u007f\ry";

/// In an order in which each has something to show.
const COMMANDS: [&str; 25] = [
    "--help",
    "completions bash",
    "rules",
    "workspace show",
    "init",
    "validate",
    "plan --explain",
    "plan -vv --timings",
    "plan --markdown",
    "plan --json --out saved",
    "show saved",
    "import",
    "apply --auto-approve --json",
    "show",
    "show --json",
    "output",
    "output --json",
    "output --raw live",
    "state list",
    "state show files_file.a",
    "state pull",
    "state history",
    "workspace list",
    "destroy --auto-approve",
    "state list",
];

/// A live object, its name, an instance key and the name of a source file are all hostile.
fn project() -> Project {
    let project = Project::new();
    let config = r#"terraform {
  required_providers { files = { source = "reconcile/files" } }
}
import {
  to = files_file.a
  id = "@.txt"
}
resource "files_file" "a" {
  path    = "@.txt"
  content = "new\n@\n"
}
resource "terraform_data" "b" {
  for_each = { "@" = 1 }
  input    = { "@" = "@" }
}
output "live" { value = files_file.a.content }
check "c" {
  assert {
    condition     = files_file.a.path == ""
    error_message = "@" # RAW
  }
}
"#;
    let config = config.replace('@', HOSTILE_IN_HCL).replace("RAW", HOSTILE);
    project.write(format!("{HOSTILE}.tf"), config);
    project.write(format!("{HOSTILE}.txt"), format!("old {HOSTILE}\n"));
    project
}

/// The exit code, and all that a terminal on stdout and stderr receives.
fn on_terminal(project: &Project, arguments: &str) -> (Option<i32>, String) {
    let (mut master, mut slave) = (0, 0);
    // SAFETY: the last three arguments are optional, and the two new descriptors are ours alone.
    let (mut master, slave) = unsafe {
        let status = libc::openpty(&mut master, &mut slave, null_mut(), null_mut(), null_mut());
        assert_eq!(status, 0);
        for descriptor in [master, slave] {
            libc::fcntl(descriptor, libc::F_SETFD, libc::FD_CLOEXEC);
        }
        (File::from_raw_fd(master), File::from_raw_fd(slave))
    };
    let mut command = project.command("reconcile", arguments);
    // With no colour and no progress line, every control character is someone else's.
    command.env("TERM", "dumb");
    command.stdout(slave.try_clone().unwrap()).stderr(slave);
    let mut child = command.spawn().unwrap();
    drop(command);
    let mut bytes = Vec::new();
    // The end of a terminal's output is reported as an error.
    let _ = master.read_to_end(&mut bytes);
    let text = String::from_utf8(bytes).unwrap().replace("\r\n", "\n");
    (child.wait().unwrap().code(), text)
}

#[track_caller]
fn assert_inert(project: &Project, arguments: &str, expected_code: i32) {
    let (code, text) = on_terminal(project, arguments);
    assert_eq!(code, Some(expected_code), "{arguments}\n{text}");
    let drives = |c: char| c.is_control() && c != '\t';
    let line = text.lines().find(|line| line.contains(drives));
    assert_eq!(line, None, "{arguments}");
}

#[test]
fn no_command_passes_control_characters_to_a_terminal() {
    let project = project();
    for arguments in COMMANDS {
        assert_inert(&project, arguments, 0);
    }
    // The object is gone by now, so the provider's error names it.
    assert_inert(&project, "plan", 1);
    assert_inert(&project, &format!("plan --var-file '{HOSTILE}'"), 1);
    assert_inert(&project, &format!("-C '{HOSTILE}' plan"), 1);
}

#[test]
fn a_script_gets_a_raw_output_exactly() {
    let project = project();
    project.reconcile("apply --auto-approve").success();
    let run = project.reconcile("output --raw live").success();
    assert_eq!(run.stdout, format!("new\n{HOSTILE}\n"));
}

#[test]
fn closed_pipes_change_no_exit_code_and_stop_no_work() {
    let project = project();
    let unread = |arguments: &str| {
        let closed = || io::pipe().unwrap().1;
        let mut command = project.command("reconcile", arguments);
        let status = command.stdout(closed()).stderr(closed()).status();
        status.unwrap().code()
    };
    for arguments in COMMANDS {
        assert_eq!(unread(arguments), Some(0), "{arguments}");
    }
    assert!(!project.exists(format!("{HOSTILE}.txt")));
    for arguments in ["plan", "no-such-command"] {
        assert_eq!(unread(arguments), Some(1), "{arguments}");
    }
}
