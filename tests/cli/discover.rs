//! `discover`

use crate::generate::{FILES, aws_project, build_and_forget};
use crate::support::{PEERS, Project, Run, Service};

fn column(run: &Run, list: &str, field: &str) -> Vec<String> {
    let entries = run.json()[list].as_array().unwrap().clone();
    let text = |entry: &serde_json::Value| entry[field].as_str().unwrap().to_owned();
    entries.iter().map(text).collect()
}

#[test]
fn two_commands_adopt_a_folder_and_then_nothing_is_left() {
    let project = Project::with_config(FILES);
    project
        .write("site/a-b.txt", "1")
        .write("site/a_b.txt", "2");
    let found = project.reconcile("discover --json").success();
    let addresses = [
        "files_directory.site",
        "files_file.site_a_b_txt",
        "files_file.site_a_b_txt_2",
    ];
    assert_eq!(column(&found, "objects", "address"), addresses);
    assert_eq!(
        column(&found, "objects", "id"),
        ["site", "site/a-b.txt", "site/a_b.txt"]
    );

    let narrow = project.reconcile("discover --type '*_directory'").success();
    narrow.says("files_directory.site").never_says("files_file");
    project
        .reconcile("discover --type files_file --type files_fiel")
        .success()
        .says("--type files_fiel matches no type");
    project
        .reconcile("discover --type nothing")
        .fails_with("No provider can list such a type");
    project
        .reconcile("discover --out main.tf")
        .fails_with("main.tf exists already");

    project.reconcile("discover --out imports.tf").success();
    project
        .reconcile("import --generate-config-out=generated.tf")
        .success()
        .says("Adopted 3 objects");
    project
        .reconcile("discover")
        .success()
        .says("Found no object");
}

#[test]
fn a_type_that_fails_is_named_and_the_others_are_listed() {
    let project = Project::with_config(FILES);
    project.write("site/a", "").write("site/b", "");
    project.write(
        "reconcile.hcl",
        r#"
        rule "files_directory" {
          list {
            arguments = { under = "missing" }
            reason    = "Only there."
          }
        }
        rule "files_file" {
          skip {
            when   = object.path == "site/b"
            reason = "Not ours."
          }
        }"#,
    );
    let found = project.reconcile("discover --json").success();
    let fixture = include_str!("../fixtures/formats/discovery-v1.json");
    let mut document = found.json();
    let error = &mut document["unlisted"][0]["errors"][0];
    *error = error.as_str().unwrap().split(':').next().into();
    assert_eq!(document, fixture.parse::<serde_json::Value>().unwrap());
    let table = project.reconcile("discover").success();
    table
        .says("files_file (1): Not ours.")
        .says("files_directory: Cannot list");
    project
        .reconcile("discover --type files_directory")
        .fails_with("Nothing could be listed");
}

#[test]
#[ignore = "needs the lab"]
fn aws_objects_are_found_under_their_parents_and_in_every_region() {
    let aws = Service::start("aws");
    let project = aws_project(&aws);
    let west = "provider \"aws\" {\n  alias  = \"west\"\n  region = \"us-west-2\"\n}\n";
    project.write("west.tf", west);
    build_and_forget(
        &project,
        r#"
        resource "aws_cloudwatch_log_group" "east" {
          name = "/shop/web"
        }
        resource "aws_cloudwatch_log_group" "west" {
          provider = aws.west
          name     = "/shop/web"
        }
        resource "aws_cloudwatch_log_metric_filter" "errors" {
          provider       = aws.west
          name           = "errors"
          log_group_name = aws_cloudwatch_log_group.west.name
          pattern        = "ERROR"
          metric_transformation {
            name      = "Errors"
            namespace = "Shop"
            value     = "1"
          }
        }"#,
    );
    let found = project
        .reconcile("discover --json --type 'aws_cloudwatch_log_*' --out imports.tf")
        .success();
    assert_eq!(
        column(&found, "objects", "provider"),
        ["aws", "aws.west", "aws.west"]
    );
    project
        .reconcile("import --generate-config-out=main.tf")
        .success();
    let reference = "= aws_cloudwatch_log_group.shop_web_2.name";
    assert!(
        project.read("main.tf").contains(reference),
        "{}",
        project.read("main.tf")
    );
    for peer in PEERS {
        project.plan(peer).changes(&[]);
    }
}
