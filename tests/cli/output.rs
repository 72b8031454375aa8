//! What the commands print, with real providers.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::support::{Project, Service};

const CONFIG: &str = r#"
resource "random_integer" "port" {
  min = 8080
  max = 8080
}

resource "time_static" "release" {
  rfc3339  = "2030-01-01T00:00:00Z"
  triggers = { notes = "one\ntwo\nthree\n" }
}

output "port" {
  value = random_integer.port.result
}

output "login" {
  value     = { user = "admin" }
  sensitive = true
}
"#;

fn applied() -> Project {
    let project = Project::with_config(CONFIG);
    project.reconcile("apply --auto-approve").success();
    project
}

#[test]
#[ignore = "needs the lab"]
fn a_replacement_and_a_deletion() {
    let project = applied();
    project.edit("main.tf", "two", "2");
    project.edit("main.tf", "\"port\" {\n  min", "\"http\" {\n  min");
    project.edit("main.tf", "integer.port", "integer.http");
    assert_snapshot!(project.reconcile("plan").transcript(), @r#"
    $ reconcile plan
    --- stdout
    + random_integer.http  Create
        max = 8080
        min = 8080
        known after apply: id, result

    - random_integer.port  Delete, not in the configuration
        id = "8080"

    ! time_static.release  Replace
        triggers = {   forces replacement
            notes = <<EOT
                one
              - two
              + 2
                three
            EOT
        }

    Outputs:
        port = 8080 -> (known after apply)

    1 to create, 1 to replace, 1 to delete. 1 output changes.
    --- exit 0
    "#);
}

#[test]
#[ignore = "needs the lab"]
fn a_saved_plan_shows_as_it_was_planned_with_no_other_file() {
    let project = Project::with_config(CONFIG);
    let elsewhere = Project::new();
    for form in ["", "--json", "--markdown"] {
        let planned = project.reconcile(&format!("plan --out p {form}")).success();
        elsewhere.copy(project.path("p"), "p");
        let shown = elsewhere.reconcile(&format!("show {form} p")).success();
        assert_eq!(shown.stdout, planned.stdout);
    }
    let bytes = std::fs::read(project.path("p")).unwrap();
    elsewhere.write("p", &bytes[..bytes.len() - 1]);
    assert_snapshot!(elsewhere.reconcile("show p").transcript(), @r"
    $ reconcile show p
    --- stderr
    error: Cannot read the plan p
     |
     = It is truncated or damaged, perhaps by a copy or download that
       failed.
     = help: Make it again with `reconcile plan --out FILE`.
    --- exit 1
    ");
}

#[test]
#[ignore = "needs the lab"]
fn the_state_and_its_outputs() {
    let project = applied();
    let commands = [
        "show",
        "output",
        "output login",
        "output --raw port",
        "output --raw login",
    ];
    let transcripts = commands.map(|command| project.reconcile(command).transcript());
    assert_snapshot!(transcripts.join("\n"), @r#"
    $ reconcile show
    --- stdout
    random_integer.port
        id = "8080"
        max = 8080
        min = 8080
        result = 8080

    time_static.release
        day = 1
        hour = 0
        id = "[TIME]"
        minute = 0
        month = 1
        rfc3339 = "[TIME]"
        second = 0
        triggers = { notes = "one\ntwo\nthree\n" }
        unix = 1893456000
        year = 2030

    Outputs:
        login = (sensitive)
        port = 8080
    --- exit 0
    $ reconcile output
    --- stdout
    login = (sensitive)
    port = 8080
    --- exit 0
    $ reconcile output login
    --- stdout
    { user = "admin" }
    --- exit 0
    $ reconcile output --raw port
    --- stdout
    8080
    --- exit 0
    $ reconcile output --raw login
    --- stderr
    error: --raw only prints a string, a number or a bool
     |
     = This output is of type object.
     = help: Use --json instead.
    --- exit 1
    "#);

    project.terraform("init").success();
    for command in ["output -json", "show -json"] {
        let (mut ours, mut theirs) = (
            project.reconcile(command).json(),
            project.terraform(command).json(),
        );
        for document in [&mut ours, &mut theirs] {
            document
                .as_object_mut()
                .unwrap()
                .remove("terraform_version");
        }
        assert_eq!(ours, theirs);
    }
}

#[test]
#[ignore = "needs the lab"]
fn apply_streams_events_and_nothing_else() {
    let project = Project::with_config(CONFIG);
    let run = project
        .reconcile("apply --json --auto-approve --parallelism 1")
        .success();
    let events = run
        .stdout
        .lines()
        .map(|line| serde_json::from_str(line).unwrap());
    let events: Vec<Value> = events.collect();
    let count = |kind: &str| events.iter().filter(|event| event["type"] == kind).count();
    let kinds = [
        "planned_change",
        "apply_start",
        "apply_complete",
        "change_summary",
    ];
    assert_eq!((kinds.map(count), events.len()), ([2; 4], 10));
    assert_eq!(events[0]["ui"], "1.2");
    assert_eq!(events[9]["outputs"]["login"], json!({"sensitive": true}));
    assert_eq!(run.stderr, "");

    project.edit("main.tf", "min = 8080", "min = \"low\"");
    let run = project.reconcile("apply --json --auto-approve").exits(1);
    let last: Value = serde_json::from_str(run.stdout.lines().last().unwrap()).unwrap();
    assert_eq!(
        last["diagnostic"]["range"],
        json!({
            "filename": "main.tf",
            "start": {"line": 3, "column": 9, "byte": 44},
            "end": {"line": 3, "column": 14, "byte": 49},
        })
    );
}

#[test]
#[ignore = "needs the lab"]
fn an_error_in_every_instance_is_shown_once() {
    let project = Project::with_config(
        "resource \"random_string\" \"name\" {\n  count  = 50\n  length = count.index * 0\n}\n",
    );
    assert_snapshot!(project.reconcile("plan").transcript(), @r"
    $ reconcile plan
    --- stderr
    error: Invalid Attribute Value
     --> main.tf:3:12
      |
    3 |   length = count.index * 0
      |            ^^^^^^^^^^^^^^^
      |
      = for: length of random_string.name[0], random_string.name[1],
             random_string.name[2] and 47 more
      = Attribute length value must be at least 1, got: 0
    --- exit 1
    ");
}

#[test]
#[ignore = "needs the lab"]
fn the_printed_flag_settles_a_blocked_import() {
    let project = Project::with_config(
        r#"
        resource "random_id" "names" {
          for_each    = toset(["it's"])
          byte_length = 2
          keepers     = { "a b" = "1" }
        }
        import {
          to = random_id.names["it's"]
          id = "q80"
        }
        "#,
    );
    project.write("reconcile.hcl", "disable_packs = [\"random\"]\n");
    let blocked = project.reconcile("plan").success();
    assert_snapshot!(blocked.transcript(), @r#"
    $ reconcile plan
    --- stdout
    ! random_id.names["it's"]  Replace, blocked, importing "q80"
        keepers = (not reported) -> { "a b" = "1" }   unverified, forces replacement
        known after apply: b64_std, b64_url, dec, hex, id
        If the live object already has this value:
          --assume 'random_id.names["it'\''s"].keepers'
        If it must be recreated:
          --replace 'random_id.names["it'\''s"]'

    1 to replace (blocked). 1 to import.
    1 value unverified, 1 value unchecked; --explain lists every reason.
    --- exit 0
    "#);
    let flag = blocked
        .stdout
        .lines()
        .find_map(|line| line.split_once("--assume "));
    let settled = project.reconcile(&format!("plan --assume {}", flag.unwrap().1));
    settled
        .success()
        .says("1 assumed: keepers")
        .says("1 unchanged.");
}

#[test]
#[ignore = "needs the lab"]
fn drift_stands_apart_from_what_is_planned() {
    let aws = Service::start("aws");
    let project = Project::with_config(
        r#"
        provider "aws" {
          region                      = "us-east-1"
          skip_credentials_validation = true
          skip_metadata_api_check     = true
        }
        resource "aws_iam_policy" "read" {
          name = "read"
          tags = { Team = "web" }
          policy = jsonencode({
            Version   = "2012-10-17"
            Statement = [{ Action = "s3:GetObject", Effect = "Allow", Resource = "*" }]
          })
        }
        "#,
    )
    .using(&aws);
    project.reconcile("apply --auto-approve").success();
    let state = project.read("terraform.tfstate");
    project.edit("main.tf", "web", "ops");
    project.reconcile("apply --auto-approve").success();
    project.write("terraform.tfstate", state);
    project.edit("main.tf", "GetObject", "*");
    assert_snapshot!(project.reconcile("plan").transcript(), @r#"
    $ reconcile plan
    --- stdout
    Since the state was written (stored -> live):
    * aws_iam_policy.read  Changed outside
        tags["Team"] = "web" -> "ops"
        tags_all["Team"] = "web" -> "ops"

    ~ aws_iam_policy.read  Update
        policy = <<JSON
            (1 unchanged line)
              "Statement": [
                {
          -       "Action": "s3:GetObject",
          +       "Action": "s3:*",
                  "Effect": "Allow",
                  "Resource": "*"
            (4 unchanged lines)
        JSON

    1 to update. 1 changed outside.
    --- exit 0
    "#);
}
