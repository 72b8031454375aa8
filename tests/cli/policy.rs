//! Policy tools see in our plan JSON what they see in OpenTofu's.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::{Project, Service};

/// What only one tool has, or what differs by design.
const IGNORED: [&str; 8] = [
    "timestamp",
    "terraform_version",
    "relevant_attributes",
    "applyable",
    "complete",
    "identity",
    "identity_schema_version",
    "after_identity",
];

fn differences(path: &str, ours: &Value, theirs: &Value, found: &mut Vec<String>) {
    match (ours, theirs) {
        (Value::Object(a), Value::Object(b)) => {
            let keys: BTreeSet<_> = a.keys().chain(b.keys()).collect();
            for key in keys
                .into_iter()
                .filter(|key| !IGNORED.contains(&key.as_str()))
            {
                let path = format!("{path}.{key}");
                match (a.get(key), b.get(key)) {
                    (Some(a), Some(b)) => differences(&path, a, b, found),
                    (a, b) => found.push(format!("{path}: {a:?} against {b:?}")),
                }
            }
        }
        (Value::Array(a), Value::Array(b)) if a.len() == b.len() => {
            for (index, (a, b)) in a.iter().zip(b).enumerate() {
                differences(&format!("{path}[{index}]"), a, b, found);
            }
        }
        _ if ours != theirs => found.push(format!("{path}: {ours} against {theirs}")),
        _ => {}
    }
}

/// Both tools' plans, ours first.
fn plans(project: &Project) -> [String; 2] {
    let theirs = project.plan("tofu").stdout;
    let theirs = theirs.replace("registry.opentofu.org", "registry.terraform.io");
    [project.plan("reconcile").stdout, theirs]
}

/// `excused` holds the ends of paths at which the two may differ.
#[track_caller]
fn assert_agree(documents: &[String; 2], excused: &[&str]) {
    let [ours, theirs] = [0, 1].map(|side| serde_json::from_str(&documents[side]).unwrap());
    let mut found = Vec::new();
    differences("", &ours, &theirs, &mut found);
    found.retain(|line| !excused.iter().any(|end| line.contains(&format!("{end}: "))));
    assert!(found.is_empty(), "{}", found.join("\n"));
}

fn verdicts(project: &Project, plan: &str) -> BTreeSet<String> {
    project.write("../plan.json", plan);
    let report = project.run("conftest", "test --output json ../plan.json");
    let report = report.exits(1).json();
    let results = ["failures", "warnings"].map(|kind| report[0][kind].as_array().unwrap());
    let messages = results.into_iter().flatten().map(|result| &result["msg"]);
    messages.map(|text| text.as_str().unwrap().into()).collect()
}

#[test]
#[ignore = "needs the lab"]
fn a_first_plan_agrees_field_by_field_and_in_its_verdicts() {
    let project = Project::from_fixture("tests/fixtures/policy");
    let plans = plans(&project);
    assert_agree(&plans, &[]);
    let ours = verdicts(&project, &plans[0]);
    assert_eq!(ours, verdicts(&project, &plans[1]));
    assert_eq!(ours.len(), 7, "{ours:?}");
}

#[test]
#[ignore = "needs the lab"]
fn a_plan_that_replaces_and_deletes_agrees_too() {
    let project = Project::from_fixture("tests/fixtures/policy");
    project.tofu("init").success();
    project.tofu("apply -auto-approve").success();
    project.write("terraform.tfvars", "copies = 1\nlength = 9\n");
    let plans = plans(&project);
    // OpenTofu flags these in the change, but not in the planned values of a replacement.
    assert_agree(
        &plans,
        &["sensitive_values.result", "sensitive_values.bcrypt_hash"],
    );
    let ours = verdicts(&project, &plans[0]);
    assert_eq!(ours, verdicts(&project, &plans[1]));
    assert!(ours.contains("random_password.db[1] is destroyed: delete_because_count_index"));
}

#[test]
#[ignore = "needs the lab"]
fn blocks_and_data_sources_of_the_aws_provider_agree() {
    let aws = Service::start("aws");
    let project = Project::with_config(
        r#"
        provider "aws" {
          region                      = "us-east-1"
          skip_credentials_validation = true
          skip_metadata_api_check     = true
          default_tags {
            tags = { Team = "web" }
          }
        }
        variable "port" { default = 80 }
        data "aws_partition" "here" {}
        resource "aws_security_group" "web" {
          name = data.aws_partition.here.partition
          ingress {
            from_port = var.port
            to_port   = 80
            protocol  = "tcp"
          }
          timeouts { create = "1m" }
        }
        data "aws_security_group" "later" { id = aws_security_group.web.id }
        "#,
    )
    .using(&aws);
    assert_agree(&plans(&project), &[]);
}
