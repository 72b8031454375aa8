//! A saved plan does exactly what was reviewed, or nothing.

use std::os::unix::fs::PermissionsExt;

use crate::support::Project;

const CONFIG: &str = "variable \"v\" { default = \"a\" }\nresource \"terraform_data\" \"a\" { input = var.v }\noutput \"o\" { value = terraform_data.a.output }\n";

#[test]
fn it_applies_in_another_checkout_with_its_own_values() {
    let first = Project::with_config(CONFIG);
    first.reconcile("apply --auto-approve").success();
    first
        .reconcile("plan --var v=reviewed --out saved")
        .success();
    for file in ["saved", "terraform.tfstate"] {
        assert_eq!(
            first.path(file).metadata().unwrap().permissions().mode() & 0o777,
            0o600
        );
    }
    let second = Project::new();
    second.copy(first.dir(), "elsewhere");
    second
        .reconcile("-C elsewhere apply saved --var v=other")
        .success()
        .says("keeps the value");
    assert_eq!(
        second.reconcile("-C elsewhere output --raw o").stdout,
        "reviewed"
    );
    second
        .reconcile("-C elsewhere apply saved")
        .fails_with("The state has moved on");
}

#[test]
fn it_is_refused_after_an_edit_and_when_cut_short() {
    let project = Project::with_config(CONFIG);
    project.reconcile("plan --out saved").success();
    project
        .reconcile("apply saved --target terraform_data.a")
        .fails_with("cannot be used with");
    project.edit("main.tf", "\"a\" }", "\"b\" }");
    project
        .reconcile("apply saved")
        .fails_with("configuration has changed");
    let bytes = std::fs::read(project.path("saved")).unwrap();
    project
        .write("main.tf", CONFIG)
        .write("saved", &bytes[..bytes.len() - 9]);
    project.reconcile("apply saved").fails_with("saved");
    assert!(!project.exists("terraform.tfstate"));
}

#[test]
#[ignore = "needs the lab"]
fn it_is_refused_with_another_provider_version() {
    let (version, executable) = crate::support::lab_provider("hashicorp/random");
    let project = Project::with_config(r#"resource "random_pet" "a" {}"#);
    let platform = executable.parent().unwrap();
    let folder = project.path("newer/registry.terraform.io/hashicorp/random/99.0.0");
    std::fs::create_dir_all(&folder).unwrap();
    std::os::unix::fs::symlink(platform, folder.join(platform.file_name().unwrap())).unwrap();
    project.reconcile("plan --out saved").success();
    project
        .reconcile("apply saved --plugin-dir newer")
        .fails_with(&version)
        .says("99.0.0");
}

#[test]
fn a_file_that_changed_since_is_not_applied_unreviewed() {
    let project =
        Project::with_config(r#"resource "terraform_data" "a" { input = file("in.txt") }"#);
    project
        .write("in.txt", "reviewed")
        .reconcile("plan --out saved")
        .success();
    project
        .write("in.txt", "swapped")
        .reconcile("apply saved")
        .fails_with("no longer the one that was planned");
    assert_eq!(project.reconcile("state list").success().stdout, "");
}

#[test]
fn it_is_refused_by_other_objects_under_the_same_serial() {
    let project = Project::with_config(CONFIG);
    project.reconcile("apply --auto-approve").success();
    project.reconcile("plan --out saved").success();
    project
        .edit("terraform.tfstate", r#""name": "a""#, r#""name": "b""#)
        .reconcile("apply saved")
        .fails_with("other objects");
}
