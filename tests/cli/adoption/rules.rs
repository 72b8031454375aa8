use std::fs;
use std::path::Path;

use super::{assert_noted, import_block};
use crate::support::Project;

const RULE: &str = r#"
rule "random_id" {
  directive {
    attributes = ["keepers"]
    reason     = "We never rotate these."
  }
}
"#;

fn project() -> Project {
    let block = "resource \"random_id\" \"a\" {\n  byte_length = 3\n  keepers = { k = \"v\" }\n}\n";
    let project = Project::with_config(&(block.to_owned() + &import_block("random_id.a", "AAAA")));
    project.write("reconcile.hcl", RULE);
    project
}

#[test]
#[ignore = "needs the lab"]
fn the_users_rule_is_tried_before_the_packs() {
    assert_noted(
        &project().plan("reconcile").changes(&[]),
        "random_id.a",
        "keepers:directive",
    );
}

#[test]
#[ignore = "needs the lab"]
fn a_mistyped_attribute_is_an_error() {
    let project = project();
    project.edit("reconcile.hcl", "keepers", "keeprs");
    for command in ["validate", "plan"] {
        let run = project
            .reconcile(command)
            .fails_with("random_id has no attribute `keeprs`");
        run.says("reconcile.hcl:4").says("Did you mean `keepers`?");
    }
}

#[test]
fn rules_are_shown_without_a_provider() {
    let project = Project::new();
    project.write(
        "reconcile.hcl",
        format!("disable_packs = [\"helm\"]\n{RULE}"),
    );
    let overview = project.reconcile("rules").success();
    overview
        .says("We never rotate these.")
        .says("kubernetes")
        .never_says("helm");
    let shown = project.reconcile("rules random_id").success().stdout;
    let position = |text| shown.find(text).unwrap();
    assert!(position("(reconcile.hcl:3)") < position("(random pack)"));
    assert!(position("assumed: keepers") < position("(conventions pack)"));
    project
        .reconcile("rules acme_thing")
        .success()
        .says("No rule is written for acme_thing");
}

fn pack_text(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(files) => files.map(|file| pack_text(&file.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path).unwrap(),
    }
}

/// Given as the user's own rules, a pack is checked against the schema.
#[test]
#[ignore = "needs the lab"]
fn every_pack_fits_its_providers_schema() {
    let packs = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/rules/packs");
    for entry in fs::read_dir(packs).unwrap() {
        let path = entry.unwrap().path();
        let (provider, text) = match path.file_stem().unwrap().to_str().unwrap() {
            "conventions" => (
                "aws",
                pack_text(&path)
                    .replace("rule \"*\"", "rule \"aws_*\"")
                    .replace(", \"*_wo_revision\"", ""),
            ),
            name => (name, pack_text(&path)),
        };
        let source = match provider {
            "files" => "reconcile/files".to_owned(),
            _ => format!("hashicorp/{provider}"),
        };
        let config = format!(
            "terraform {{\n  required_providers {{\n    {provider} = {{ source = {source:?} }}\n  }}\n}}\n\
             provider {provider:?} {{}}\n"
        );
        let project = Project::with_config(&config);
        let planted = format!("rule \"{provider}_planted\" {{}}\n");
        project.write("reconcile.hcl", text + &planted);
        let run = project.reconcile("validate").fails_with("_planted");
        let errors = run
            .stderr
            .lines()
            .filter(|line| line.starts_with("error") || line.starts_with("warning"));
        assert_eq!(errors.count(), 1, "{}", run.stderr);
    }
}
