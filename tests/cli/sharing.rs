//! Objects that several projects use and none of them owns.

use crate::support::{FILES, Project};

const LIST: &str = "--imports ../imports.hcl";

#[test]
fn two_projects_share_the_examples_import_list() {
    let project = Project::from_fixture("examples/shared");
    let shared = project.read("common/database.url");
    for name in ["web", "jobs"] {
        let run = |command: &str| project.reconcile(&format!("-C {name} {command} {LIST}"));
        run("apply --auto-approve")
            .success()
            .says("with reconcile alone");
        assert!(
            project
                .read(format!("{name}/{name}.env"))
                .contains(shared.trim())
        );
        run("plan --detailed-exitcode").success();
        assert!(
            !project.read_json(format!("{name}/terraform.tfstate"))["resources"]
                .to_string()
                .contains("\"database\",\"provider")
        );
        project
            .reconcile(&format!("-C {name} apply --auto-approve"))
            .fails_with("no longer has it");
        run("destroy --auto-approve").success().says("1 deleted");
    }
    project
        .reconcile(&format!("-C jobs plan --explain {LIST}"))
        .success()
        .says("files_file.banner");
    assert_eq!(project.read("common/database.url"), shared);
}

fn observer(arguments: &str) -> Project {
    let project = Project::with_config(&format!(
        "{FILES}resource \"files_file\" \"a\" {{\n{arguments}\n}}\n"
    ));
    project.write("a", "theirs").write(
        "reconcile.hcl",
        "adopt \"files_file.a\" {\n  id = \"a\"\n  mode = \"observe\"\n}\n",
    );
    project
}

#[test]
fn differences_are_information_until_the_object_is_taken_over() {
    let project = observer("path = \"a\"\ncontent = \"ours\"");
    project
        .reconcile("apply --auto-approve")
        .success()
        .says("theirs")
        .says("ours");
    assert_eq!(project.read("a"), "theirs");
    assert_eq!(
        project.read_json("terraform.tfstate")["resources"],
        serde_json::json!([])
    );

    project.edit("reconcile.hcl", "observe", "manage");
    project
        .plan("reconcile")
        .changes(&[("files_file.a", "update")]);
    project.reconcile("apply --auto-approve").success();
    assert_eq!(project.read("a"), "ours");

    project.edit("reconcile.hcl", "manage", "observe");
    project.reconcile("destroy --auto-approve").success();
    assert_eq!(project.read("a"), "ours");
    assert_eq!(
        project.read_json("terraform.tfstate")["resources"],
        serde_json::json!([])
    );
}

#[test]
fn removing_the_block_leaves_the_object() {
    let project = observer("");
    project.reconcile("apply --auto-approve").success();
    project
        .write("main.tf", FILES)
        .reconcile("apply --auto-approve")
        .success();
    assert_eq!(project.read("a"), "theirs");
    assert!(!project.read("terraform.tfstate").contains("files_file"));
}

#[test]
fn an_entry_can_point_into_another_projects_state() {
    let project = observer("");
    project.write("owner/main.tf", format!("{FILES}resource \"files_file\" \"made\" {{\n  path = \"{}\"\n  content = \"made\"\n}}\n", project.path("made").display()));
    project.write("reconcile.hcl", "adopt \"files_file.a\" {\n  state = \"owner/terraform.tfstate\"\n  address = \"files_file.made\"\n}\n");
    project.write("out.tf", "output \"o\" { value = files_file.a.content }");
    project.reconcile("plan").fails_with("files_file.made");
    project.reconcile("-C owner apply --auto-approve").success();
    project
        .write("made", "live")
        .reconcile("apply --auto-approve")
        .success();
    assert_eq!(project.reconcile("output --raw o").stdout, "live");
}

#[test]
#[ignore = "needs the lab"]
fn an_observed_password_applies_cleanly_again_and_again() {
    let project = Project::with_config(
        "resource \"random_password\" \"p\" {}\nresource \"terraform_data\" \"hash\" { input = random_password.p.bcrypt_hash }\n",
    );
    project.write(
        "reconcile.hcl",
        "adopt \"random_password.p\" { id = \"correct-horse\" }",
    );
    project
        .reconcile("apply --auto-approve")
        .success()
        .never_says("correct-horse");
    for _ in 0..2 {
        project
            .reconcile("apply --auto-approve --deny create,update,delete")
            .success();
    }
    project.edit("reconcile.hcl", "correct-horse", "battery-staple");
    project
        .plan("reconcile")
        .changes(&[("terraform_data.hash", "update")]);
}
