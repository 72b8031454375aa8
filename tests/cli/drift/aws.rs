//! Outside changes made with boto3.

use super::findings;
use crate::generate::{aws_project, boto};
use crate::support::{Project, Service};

/// What may change along with the attribute that a script sets.
const CONSEQUENCES: [&str; 6] = [
    "tags_all",
    "etag",
    "last_modified",
    "version_id",
    "public_ip",
    "public_dns",
];

#[test]
#[ignore = "needs the lab"]
fn each_console_change_to_the_estate_is_reported_and_nothing_else() {
    let aws = Service::start("aws");
    let project = Project::from_fixture("tests/estates/aws/config").using(&aws);
    project.reconcile("apply --auto-approve").success();
    project.reconcile("drift").success();
    project.write(
        "../change.py",
        include_str!("../../fixtures/console_changes.py"),
    );
    let python = crate::support::lab().unwrap().join("venv/bin/python");
    let made = project
        .run(python.to_str().unwrap(), "../change.py")
        .success()
        .stdout;
    let mut expected: Vec<_> = made.lines().collect();
    let mut found = findings(&project.reconcile("drift --json").exits(2));
    let is_expected = |address: &str| {
        expected
            .iter()
            .any(|it| it.starts_with(&format!("{address} ")))
    };
    found.retain(|it| {
        it.split_once(' ')
            .is_none_or(|(address, name)| !(is_expected(address) && CONSEQUENCES.contains(&name)))
    });
    expected.sort();
    found.sort();
    assert_eq!(found, expected);
    assert_eq!(found.len(), 26);
}

const ROLE: &str = r#"
locals {
  policy = { Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "s3:*", Resource = "*" }] }
}
resource "aws_iam_role" "web" {
  name               = "web"
  assume_role_policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ec2.amazonaws.com" } }] })
}
resource "aws_iam_role_policy" "own" {
  count  = 2
  name   = "read-${count.index}"
  role   = aws_iam_role.web.name
  policy = jsonencode(local.policy)
}
resource "aws_s3_bucket" "assets" { bucket = "assets" }
"#;

#[test]
#[ignore = "needs the lab"]
fn our_own_applies_are_no_drift_with_or_without_the_pack() {
    let aws = Service::start("aws");
    let project = aws_project(&aws);
    project
        .write("main.tf", ROLE)
        .reconcile("apply --auto-approve")
        .success();
    project
        .reconcile("drift --explain")
        .success()
        .says("aws_iam_role_policy.own[0] accounts for it");
    project.write("reconcile.hcl", "disable_packs = [\"aws\"]\n");
    project
        .reconcile("drift --explain")
        .success()
        .says("it seems to have put it there");
    project
        .remove("reconcile.hcl")
        .edit("main.tf", "count  = 2", "count = 1");
    project.reconcile("apply --auto-approve").success();
    project.reconcile("drift").success();
    let public = r#"{"Statement": [{"Effect": "Allow", "Principal": "*", "Action": "s3:*", "Resource": "*"}]}"#;
    boto(
        &project,
        &format!("client('s3').put_bucket_policy(Bucket='assets', Policy='{public}')"),
    );
    assert_eq!(
        findings(&project.reconcile("drift --json").exits(2)),
        ["aws_s3_bucket.assets policy"]
    );
    project
        .reconcile("accept")
        .success()
        .says("nothing to edit: * aws_s3_bucket.assets.policy");
}

#[test]
#[ignore = "needs the lab"]
fn roots_that_configure_a_provider_alike_share_its_process_and_their_objects() {
    let aws = Service::start("aws");
    let project = aws_project(&aws);
    for name in ["a", "b", "c"] {
        let region = if name == "c" {
            "eu-west-1"
        } else {
            "us-east-1"
        };
        let provider = format!(
            "provider \"aws\" {{\n region = \"{region}\"\n skip_credentials_validation = true\n}}\n"
        );
        let group =
            format!("resource \"aws_cloudwatch_log_group\" \"it\" {{ name = \"{name}\" }}\n");
        project.write(format!("{name}/main.tf"), provider + &group);
        project
            .reconcile(&format!("-C {name} apply --auto-approve"))
            .success();
    }
    let timings = project.reconcile("drift a b c --timings").success().stderr;
    let configured = timings
        .lines()
        .find_map(|line| line.trim().strip_prefix("configure"));
    assert_eq!(
        configured.unwrap().split_whitespace().next(),
        Some("2"),
        "{timings}"
    );
    boto(
        &project,
        "client('logs').create_log_group(logGroupName='stray')",
    );
    let report = project
        .reconcile("drift a b c --unmanaged --type aws_cloudwatch_log_group --json")
        .exits(2)
        .json();
    let objects = report["unmanaged"]["objects"].as_array().unwrap().iter();
    assert_eq!(Vec::from_iter(objects.map(|it| &it["id"])), ["stray"]);
}

const GROUP: &str = r#"
resource "aws_security_group" "web" {
  name = "web"
  lifecycle { ignore_changes = [tags] }
}
resource "aws_vpc_security_group_ingress_rule" "tls" {
  security_group_id = aws_security_group.web.id
  ip_protocol       = "tcp"
  from_port         = 443
  to_port           = 443
  cidr_ipv4         = "10.0.0.0/8"
}
"#;

#[test]
#[ignore = "needs the lab"]
fn neither_a_saved_plan_nor_an_ignored_tag_hides_an_outside_change() {
    let aws = Service::start("aws");
    let project = aws_project(&aws);
    project
        .write("main.tf", GROUP)
        .reconcile("apply --auto-approve")
        .success();
    project
        .write("main.tf", GROUP.replace("443", "444"))
        .reconcile("apply --auto-approve")
        .success();
    project.reconcile("drift").success();
    let id = "client('ec2').describe_security_groups(GroupNames=['web'])['SecurityGroups'][0]['GroupId']";
    boto(
        &project,
        &format!("client('ec2').create_tags(Resources=[{id}], Tags=[dict(Key='a', Value='b')])"),
    );
    project.reconcile("drift").exits(2);
    project.reconcile("drift --skip-ignored").success();
    project
        .write("main.tf", GROUP)
        .reconcile("plan --out saved")
        .success();
    boto(
        &project,
        "client('ec2').authorize_security_group_ingress(GroupName='web', IpProtocol='tcp', FromPort=22, ToPort=22, CidrIp='0.0.0.0/0')",
    );
    project.reconcile("apply saved").success();
    project
        .reconcile("drift --skip-ignored")
        .exits(2)
        .says("0.0.0.0/0");
}
