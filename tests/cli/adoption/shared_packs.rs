//! Packs that a team keeps as files.

use super::assert_noted;
use crate::support::{Project, import_block};

const PACK: &str = r#"rule "terraform_data" {
  assumed {
    attributes = ["input"]
    reason     = "We keep these in step by other means."
  }
}
"#;

fn project(entry: &str) -> Project {
    let block = "resource \"terraform_data\" \"a\" {\n  input = \"x\"\n}\n";
    let project =
        Project::with_config(&(block.to_owned() + &import_block("terraform_data.a", "a")));
    project.write("reconcile.hcl", format!("pack_files = [{entry:?}]\n"));
    project
}

#[test]
fn a_file_or_a_folder_of_rules_is_used() {
    let saved_on_windows = format!("\u{feff}{}", PACK.replace('\n', "\r\n"));
    for (entry, text) in [("packs/team.hcl", PACK), ("packs", &saved_on_windows)] {
        let project = project(entry);
        project
            .write("packs/team.hcl", text)
            .write("packs/README.md", "Ours.");
        assert_noted(
            &project.plan("reconcile"),
            "terraform_data.a",
            "input:assumed",
        );
        project
            .reconcile("rules terraform_data")
            .success()
            .says("packs/team.hcl:1");

        let printed = project
            .reconcile("rules terraform_data --json")
            .success()
            .json();
        assert_eq!(printed["format_version"], "1.0");
        assert_eq!(printed["rules"][0]["pack"], "packs/team.hcl");
        assert_eq!(printed["rules"][0]["clauses"][0]["attributes"][0], "input");
    }
}

#[test]
fn a_rule_for_another_version_of_the_provider_is_a_warning() {
    let project = project("team.hcl");
    project.write(
        "team.hcl",
        PACK.replace("\"input\"", "\"input\", \"newer\""),
    );
    let plan = project
        .plan("reconcile")
        .says("has no attribute `newer`")
        .says("team.hcl:3");
    assert_noted(&plan, "terraform_data.a", "input:assumed");
}

#[test]
fn a_pack_that_cannot_be_used_is_named() {
    project("missing.hcl")
        .reconcile("plan")
        .fails_with("missing.hcl")
        .says("reconcile.hcl:1");

    let project = project("packs");
    project.write("packs/notes.txt", "");
    project.reconcile("plan").fails_with("has no pack file");
    project.write("packs/team.hcl", "disable_packs = []\n");
    project
        .reconcile("plan")
        .fails_with("disable_packs")
        .says("team.hcl:1");
}
