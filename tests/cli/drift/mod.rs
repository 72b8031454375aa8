//! `drift` and `--verify`. The tests here need no lab.

mod accounted_for;
mod aws;
mod hidden_from_read;

use crate::support::{FILES, Project, Run};

fn file(name: &str, more: &str) -> String {
    format!("resource \"files_file\" \"{name}\" {{\n  path = \"{name}.txt\"\n  {more}\n}}\n")
}

/// Applies `blocks` in `folder`.
fn apply(project: &Project, folder: &str, blocks: &str) {
    project.write(format!("{folder}/main.tf"), format!("{FILES}{blocks}"));
    project
        .reconcile(&format!("-C {folder} apply --auto-approve"))
        .success();
}

/// Each finding of a JSON report, as its address and an attribute or `deleted`.
fn findings(run: &Run) -> Vec<String> {
    let report = run.json();
    let roots = report["roots"].as_array().unwrap().iter();
    let mut found = Vec::new();
    for finding in roots.flat_map(|root| root["findings"].as_array().unwrap()) {
        let address = finding["address"].as_str().unwrap();
        let names = finding["attributes"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it["name"].as_str().unwrap());
        let names = names.chain((finding["change"] == "deleted").then_some("deleted"));
        found.extend(names.map(|name| format!("{address} {name}")));
    }
    found
}

#[test]
fn it_reports_outside_changes_and_not_edits_to_the_code() {
    let project = Project::new();
    let blocks = ["changed", "edited", "gone", "loose"].map(|name| file(name, "content = \"old\""));
    apply(&project, ".", &blocks.concat());
    project.edit(
        "main.tf",
        "edited.txt\"\n  content = \"old",
        "edited.txt\"\n  content = \"new",
    );
    project
        .reconcile("drift")
        .success()
        .says("No drift. Read 4 objects.");
    let state = project.read("terraform.tfstate");
    project.write("changed.txt", "new").remove("gone.txt");
    project.run("chmod", "0711 loose.txt").success();
    let before =
        project.reconcile("show --json").json()["values"]["root_module"]["resources"][3]["values"]
            ["mode"]
            .clone();
    let transcript = project
        .reconcile("drift")
        .transcript()
        .replace(before.as_str().unwrap(), "[MODE]");
    insta::assert_snapshot!(transcript, @r#"
    $ reconcile drift
    --- stdout
    * files_file.changed  Changed outside (stored -> live)
        content = "old" -> "new"
        `apply` would undo this.

    * files_file.gone  Deleted outside
        `apply` would create it again.

    * files_file.loose  Changed outside (stored -> live)
        mode = "[MODE]" -> "0711"
        `apply` would not undo this.

    Drift: 2 objects changed outside, 1 object deleted outside. Read 4 objects.
    --- exit 2
    "#);
    assert_eq!(project.read("terraform.tfstate"), state);
}

#[test]
fn the_json_keeps_its_shape_and_masks_secrets() {
    let project = Project::new();
    apply(
        &project,
        ".",
        &(file("key", "content = sensitive(\"oak-and-ash\")")
            + &file("motd", "content = \"Hello\"")),
    );
    project
        .write("key.txt", "elm-and-yew")
        .write("motd.txt", "```\n@everyone");
    let expected: serde_json::Value =
        serde_json::from_str(include_str!("../../fixtures/formats/drift-v1.json")).unwrap();
    assert_eq!(project.reconcile("drift --json").exits(2).json(), expected);
    for form in ["", "--markdown", "--explain"] {
        let run = project.reconcile(&format!("drift {form}")).exits(2);
        run.says("files_file.key")
            .never_says("oak-and")
            .never_says("elm-and");
    }
    let markdown = project.reconcile("drift --markdown").stdout;
    assert!(
        markdown.starts_with("### Drift: 2 objects changed outside.\n"),
        "{markdown}"
    );
    assert_eq!(
        markdown
            .lines()
            .filter(|line| line.starts_with("```"))
            .count(),
        2
    );
}

#[test]
fn a_root_that_fails_is_named_and_does_not_stop_the_others() {
    let project = Project::new();
    for folder in ["envs/a", "envs/b", "envs/broken"] {
        apply(&project, folder, &file("motd", "content = \"Hello\""));
    }
    project
        .write("modules/unused/main.tf", "variable \"a\" {}\n")
        .write("envs/b/motd.txt", "Bye");
    project
        .reconcile("drift envs/a ./envs/a/")
        .success()
        .says("Read 1 object.");
    project
        .reconcile("drift --recursive")
        .exits(2)
        .says("envs/a: no drift in 1 object")
        .says("Read 3 objects in 3 roots.");
    project.write("envs/broken/main.tf", "resource {");
    let run = project
        .reconcile("drift --recursive --json")
        .fails_with("envs/broken");
    let roots = run.json()["roots"].as_array().unwrap().clone();
    let statuses = Vec::from_iter(
        roots
            .iter()
            .map(|root| format!("{} {}", root["path"], root["status"])),
    );
    assert_eq!(
        statuses,
        [
            r#""envs/a" "clean""#,
            r#""envs/b" "drifted""#,
            r#""envs/broken" "failed""#
        ]
    );
    project
        .reconcile("drift envs/a missing")
        .exits(1)
        .says("missing: could not be checked")
        .never_says("No drift");
    project
        .reconcile("drift --recursive modules")
        .fails_with("There is no root module in modules");
}

#[test]
fn drift_that_makes_the_plan_fail_is_still_reported() {
    let project = Project::new();
    let copies = "resource \"terraform_data\" \"copy\" { for_each = toset([files_file.gone.modified_at]) }\n";
    apply(
        &project,
        ".",
        &file("gone", "lifecycle { prevent_destroy = true }"),
    );
    project.write("copies.tf", copies).remove("gone.txt");
    let run = project
        .reconcile("drift")
        .fails_with("not known until apply");
    run.says("files_file.gone Deleted outside")
        .says("The check could not be completed.");
}

#[test]
fn an_ignored_change_is_reported_unless_asked_otherwise() {
    let project = Project::new();
    apply(
        &project,
        ".",
        &file(
            "motd",
            "content = \"Hello\"\n  lifecycle { ignore_changes = [content] }",
        ),
    );
    project.write("motd.txt", "Bye");
    project
        .reconcile("drift")
        .exits(2)
        .says("`apply` would not undo this.");
    project.reconcile("drift --skip-ignored").success();
    let heading = "No changes to apply, but 1 object changed outside.";
    project.reconcile("plan").success().says(heading);
    project
        .reconcile("plan --markdown")
        .says(&format!("### Plan: {heading}"));
}

#[test]
fn unmanaged_objects_are_those_that_no_root_has() {
    let project = Project::new();
    apply(&project, ".", &file("motd", ""));
    project.reconcile("drift --unmanaged").success();
    project.write("stray.txt", "");
    project.reconcile("drift").success();
    let run = project.reconcile("drift --unmanaged --json").exits(2);
    assert_eq!(run.json()["unmanaged"]["objects"][0]["id"], "stray.txt");
    assert!(findings(&run).is_empty());
    project
        .reconcile("drift --unmanaged . missing")
        .exits(1)
        .says("Unmanaged objects were not looked for");
}

#[test]
fn a_missing_state_is_not_clean() {
    let project = Project::new();
    apply(&project, ".", &file("motd", ""));
    project
        .remove("terraform.tfstate")
        .reconcile("drift")
        .fails_with("There is no state")
        .never_says("No drift");
}

#[test]
fn json_in_another_spelling_is_drift_where_apply_would_put_it_back() {
    let project = Project::new();
    apply(
        &project,
        ".",
        &file("a", "content = jsonencode({ admin = false })"),
    );
    project.write("a.txt", r#"{"admin":true,"admin":false}"#);
    assert_eq!(
        findings(&project.reconcile("drift --json").exits(2)),
        ["files_file.a content"]
    );
}

#[test]
fn a_sensitive_variable_is_masked_in_an_object_that_does_not_use_it() {
    let project = Project::new();
    let variable = "variable \"key\" {\n  default = \"oak-and-ash\"\n  sensitive = true\n}\n";
    apply(&project, ".", &(file("a", "content = \"none\"") + variable));
    project.write("a.txt", "use oak-and-ash");
    for command in ["drift", "drift --json", "drift --markdown", "accept --diff"] {
        project
            .reconcile(command)
            .says("files_file.a")
            .never_says("oak-and");
    }
    project.reconcile("accept").exits(1).says("It is a secret");
}

#[test]
fn an_object_or_a_data_source_that_cannot_be_read_hides_no_other_finding() {
    let project = Project::with_config(&format!(
        "{FILES}data \"terraform_remote_state\" \"other\" {{\n  backend = \"local\"\n  config = {{ path = \"other.tfstate\" }}\n}}\n\
         resource \"files_file\" \"broken\" {{ path = \"broken\" }}\n\
         resource \"files_file\" \"edited\" {{\n  path = \"edited\"\n  content = \"one\"\n  \
         depends_on = [files_file.broken, data.terraform_remote_state.other]\n}}\n"
    ));
    project.write("other.tfstate", r#"{"version":4,"serial":1,"lineage":"x"}"#);
    project.reconcile("apply --auto-approve").success();
    project
        .remove("other.tfstate")
        .remove("broken")
        .write("broken/inner", "")
        .write("edited", "two");
    let run = project
        .reconcile("drift")
        .fails_with("files_file.broken")
        .says("The remote state does not exist");
    assert!(
        run.stdout.contains("files_file.edited") && run.stdout.contains("two"),
        "{run}"
    );
}
