//! The built-in providers, and the lives of providers' processes.

use std::io::Read;
use std::process::Stdio;

use crate::support::{PEERS, Project, lab_provider};

fn quickstart() -> Project {
    let project = Project::new();
    let example = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/quickstart");
    // Not the whole folder, which holds a state once somebody has tried it.
    for part in ["main.tf", "site"] {
        project.copy(example.join(part), part);
    }
    project
}

/// Installs a shell script as a provider, in the folder `mirror`.
fn install_script(project: &Project, source: &str, script: &str) {
    let (_, real) = lab_provider("hashicorp/random");
    let platform = real.parent().unwrap().file_name().unwrap().display();
    let name = source.rsplit('/').next().unwrap();
    for host in ["registry.terraform.io", "registry.opentofu.org"] {
        let file = format!("mirror/{host}/{source}/99.0.0/{platform}/terraform-provider-{name}");
        // Written by another process, since a file that we held open could not be run at once.
        project.write(format!("{file}.txt"), format!("#!/bin/sh\n{script}\n"));
        project
            .run("install", &format!("-m 755 {file}.txt {file}"))
            .success();
        project.remove(format!("{file}.txt"));
    }
}

#[test]
fn the_quickstart_is_adopted_whatever_the_umask() {
    for modes in ["go-rwx", "go+rwX"] {
        let project = quickstart();
        project.run("chmod", &format!("-R {modes} site")).success();
        project.reconcile("init").success();
        project
            .reconcile("import")
            .success()
            .says("initial_content");
        project
            .run("touch", "-t 200001010000 site/index.html")
            .success();
        project
            .reconcile("plan --detailed-exitcode")
            .success()
            .never_says("modified_at");
    }
}

#[test]
fn a_real_edit_to_a_file_is_shown_and_applied() {
    let project = quickstart();
    project.write("site/index.html", "defaced\n");
    project.reconcile("import").success();
    assert_eq!(project.read("site/index.html"), "defaced\n");
    project
        .plan("reconcile")
        .changes(&[("files_file.index", "update")]);
    project.reconcile("apply --auto-approve").success();
    assert_eq!(project.read("site/index.html"), "<h1>Hello</h1>\n");
    project.reconcile("plan --detailed-exitcode").success();
}

#[test]
fn the_file_provider_is_not_for_running_by_hand() {
    Project::new()
        .reconcile("serve-files-provider")
        .fails_with("not for running by hand");
}

#[test]
#[ignore = "needs the lab"]
fn the_peers_can_drive_the_file_provider() {
    for peer in PEERS {
        let project = quickstart();
        let serve = format!(
            "exec {:?} serve-files-provider",
            env!("CARGO_BIN_EXE_reconcile")
        );
        install_script(&project, "reconcile/files", &serve);
        project.run(peer, "init -plugin-dir=mirror").success();
        project
            .run(peer, "plan")
            .success()
            .says("files_file.guestbook must be replaced");
        project.reconcile("import").success();
        project.run(peer, "plan -detailed-exitcode").success();
    }
}

#[test]
fn terraform_data_and_functions_need_no_installation() {
    let project = Project::with_config(
        r#"
        terraform {
          required_providers {
            terraform = { source = "terraform.io/builtin/terraform" }
          }
        }
        resource "terraform_data" "a" { input = provider::terraform::encode_expr([1, "x"]) }
        output "a" { value = terraform_data.a.output }
        "#,
    );
    project.reconcile("apply --auto-approve").success();
    assert_eq!(
        project.reconcile("output --raw a").success().stdout,
        "[1, \"x\"]"
    );
    project.reconcile("plan --detailed-exitcode").success();
}

/// The provider and a child of its own hold a pipe open, which only closes when both are gone.
#[test]
#[ignore = "needs the lab"]
fn nothing_outlives_a_kill() {
    let project =
        Project::with_config("resource \"time_sleep\" \"a\" { create_duration = \"1h\" }");
    let (_, real) = lab_provider("hashicorp/time");
    project.run("mkfifo", "alive").success();
    install_script(
        &project,
        "hashicorp/time",
        &format!("exec 9>alive; sleep 3600 & exec {real:?}"),
    );
    let mut command = project.command("reconcile", "apply --auto-approve --plugin-dir mirror");
    let mut child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut alive = std::fs::File::open(project.path("alive")).unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(alive.read_to_end(&mut Vec::new()).unwrap(), 0);
}

#[test]
#[ignore = "needs the lab"]
fn providers_log_only_when_asked_and_never_a_secret() {
    let mut project = Project::with_config(
        r#"
        variable "secret" { sensitive = true }
        resource "random_id" "a" {
          byte_length = 1
          keepers     = { secret = var.secret }
        }
        "#,
    );
    project.set_env("TF_VAR_secret", "marker-7f3a");
    project.set_env("TF_LOG_SDK", "trace");
    let message = "Received request";
    project
        .reconcile("apply --auto-approve")
        .success()
        .never_says(message);
    project
        .reconcile("-vv plan")
        .success()
        .says(message)
        .never_says("marker-7f3a");
}

fn with_builtin_functions(config: &str) -> Project {
    Project::with_config(&format!(
        r#"
        terraform {{
          required_providers {{
            terraform = {{ source = "terraform.io/builtin/terraform" }}
          }}
        }}
        {config}
        "#
    ))
}

#[test]
fn a_providers_function_takes_the_result_of_an_impure_one() {
    let project = with_builtin_functions(
        r#"
        resource "terraform_data" "a" {
          input = [for id in [uuid(), uuid()] : {
            id      = id
            encoded = provider::terraform::encode_expr(id)
            nested  = provider::terraform::encode_expr([provider::terraform::encode_expr(uuid()), bcrypt(id, 4)])
          }]
        }
        output "o" { value = terraform_data.a.output }
        "#,
    );
    project.reconcile("apply --auto-approve").success();
    let items = project.reconcile("output --json o").json();
    assert_ne!(items[0]["id"], items[1]["id"]);
    for item in items.as_array().unwrap() {
        assert_eq!(item["encoded"], item["id"].to_string());
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_providers_function_whose_argument_never_settles_is_an_error() {
    let project = with_builtin_functions(
        r#"
        locals {
          a = provider::terraform::encode_expr(file("/proc/sys/kernel/random/uuid"))
        }
        "#,
    );
    project.reconcile("plan").fails_with("keep changing");
}
