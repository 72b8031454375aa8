//! `--match` through the binary. The engine's own cases are in `src/workflow/tests/matching`.

use crate::generate::{FILES, boto};
use crate::support::{PEERS, Project, Service};

const SITE: &str = r#"
resource "files_file" "here" {
  path    = "site/here"
  content = "1"
}
resource "files_file" "absent" {
  path    = "site/absent"
  content = "2"
}
resource "terraform_data" "note" {}
"#;

const NETWORK: &str = r#"
provider "aws" { skip_credentials_validation = true }
resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
  tags       = { Name = "shop" }
}
resource "aws_subnet" "a" {
  vpc_id     = aws_vpc.main.id
  cidr_block = "10.0.1.0/24"
}
"#;

fn site() -> Project {
    let project = Project::with_config(&format!("{FILES}{SITE}"));
    project.write("site/here", "1");
    project
}

#[test]
fn plan_previews_what_import_stores() {
    let project = site();
    project
        .reconcile("plan --match --explain")
        .success()
        .says("Matched 1 of the 3 instances")
        .says("Its ID follows from the block.")
        .says("the provider cannot list");
    project
        .reconcile("plan --match --markdown")
        .success()
        .says("Not found");
    let plan = project.reconcile("plan --match --json").success().json();
    let statuses = plan["reconcile"]["matches"].as_array().unwrap().iter();
    let statuses: Vec<_> = statuses.map(|it| it["status"].as_str().unwrap()).collect();
    assert_eq!(statuses, ["not_found", "matched", "not_searched"]);
    assert!(!project.exists("terraform.tfstate"));

    project
        .reconcile("import --match")
        .success()
        .says("Adopted 1 object");
    project
        .reconcile("import --match")
        .success()
        .says("Matched 0 of the 2")
        .never_says("No changes");
    project.plan("reconcile").changes(&[
        ("files_file.absent", "create"),
        ("terraform_data.note", "create"),
    ]);
}

#[test]
fn a_saved_plan_imports_what_was_matched() {
    let project = site();
    project
        .reconcile("plan --match --target files_file.here --out plan")
        .success()
        .says("Matched 1 of the 1");
    project.reconcile("apply plan").success();
    assert_eq!(
        project.reconcile("state list").stdout.trim(),
        "files_file.here"
    );
}

#[test]
fn discover_writes_the_matches_as_import_blocks() {
    let project = site();
    let found = project
        .reconcile("discover --match --json --out imports.tf")
        .success();
    let fixture = include_str!("../fixtures/formats/matches-v1.json");
    assert_eq!(found.json(), fixture.parse::<serde_json::Value>().unwrap());
    assert!(!project.exists("terraform.tfstate"));
    project
        .reconcile("import")
        .success()
        .says("Adopted 1 object");
}

#[test]
fn an_id_that_is_made_of_a_secret_is_neither_shown_nor_written() {
    let secret = "variable \"name\" {\n  default   = \"walnut-orchard\"\n  sensitive = true\n}\n";
    let block = "resource \"files_file\" \"a\" {\n  path    = var.name\n  content = \"\"\n}\n";
    let project = Project::with_config(&format!("{FILES}{secret}{block}"));
    project.write("walnut-orchard", "");
    for command in [
        "plan --match --explain",
        "discover --match --json",
        "discover --match --out imports.tf",
    ] {
        project
            .reconcile(command)
            .success()
            .says("files_file.a")
            .never_says("walnut");
    }
    assert!(!project.read("imports.tf").contains("walnut"));
}

#[test]
fn flags_that_would_do_nothing_are_refused() {
    let project = site();
    project.write(
        "empty.tfstate",
        r#"{"version": 4, "serial": 1, "lineage": "a", "resources": []}"#,
    );
    for (arguments, message) in [
        ("plan --exclude-state other", "--match"),
        ("plan --match --destroy", "cannot be used with"),
        ("import --match --adopt-existing", "cannot be used with"),
        ("import --match --exclude-state missing", "Cannot read"),
        (
            "import --match --exclude-state empty.tfstate",
            "gives no objects",
        ),
        ("discover --tag Name", "KEY=VALUE"),
    ] {
        project.reconcile(arguments).fails_with(message);
    }
}

#[test]
#[ignore = "needs the lab"]
fn a_lookalike_network_is_ambiguous_until_its_state_is_excluded() {
    let aws = Service::start("aws");
    let project = Project::with_config(NETWORK).using(&aws);
    project.write("staging/main.tf", NETWORK);
    project
        .reconcile("-C staging apply --auto-approve")
        .success();
    let tags =
        "TagSpecifications=[{'ResourceType': 'vpc', 'Tags': [{'Key': 'Name', 'Value': 'shop'}]}]";
    let vpc = boto(
        &project,
        &format!("client('ec2').create_vpc(CidrBlock='10.0.0.0/16', {tags})['Vpc']['VpcId']"),
    );
    let subnet = format!(
        "client('ec2').create_subnet(VpcId='{vpc}', CidrBlock='10.0.1.0/24')['Subnet']['SubnetId']"
    );
    let subnet = boto(&project, &subnet);

    project
        .reconcile("plan --match --out plan")
        .fails_with("1 instance unresolved")
        .says("2 objects fit the block")
        .says(&vpc);
    assert!(!project.exists("plan"));
    project
        .reconcile("import --match --exclude-state staging")
        .success()
        .says("Adopted 2 objects");
    assert!(project.read("terraform.tfstate").contains(&subnet));
    project.remove("terraform.tfstate");
    project
        .reconcile("import --match --exclude-state staging/terraform.tfstate")
        .success();
    for peer in PEERS {
        project.plan(peer).changes(&[]);
    }
}

/// What staging has, and a security group of another team in production's network.
const OTHERS: &str = r#"
provider "aws" { skip_credentials_validation = true }
resource "aws_vpc" "all" {
  for_each   = { shop = "production", staging = "staging", stamped = "staging" }
  cidr_block = "10.0.0.0/16"
  tags       = { Name = each.key, Environment = each.value }
}
output "vpcs" {
  value = { for name, vpc in aws_vpc.all : name => vpc.id }
}
resource "aws_subnet" "untagged" {
  vpc_id     = aws_vpc.all["shop"].id
  cidr_block = "10.0.1.0/24"
}
resource "aws_route_table" "main" {
  vpc_id = aws_vpc.all["shop"].id
  tags   = { Name = "main" }
}
resource "aws_security_group" "bastion" {
  name   = "bastion"
  vpc_id = aws_vpc.all["shop"].id
}
resource "aws_route53_zone" "public" {
  name = "shop.internal"
}
resource "aws_subnet" "shared" {
  vpc_id     = aws_vpc.all["shop"].id
  cidr_block = "10.0.2.0/24"
}
resource "aws_nat_gateway" "shared" {
  subnet_id         = aws_subnet.shared.id
  connectivity_type = "private"
  tags              = { Name = "shared" }
}
"#;

const PRODUCTION: &str = r#"
provider "aws" {
  skip_credentials_validation = true
  default_tags { tags = { Environment = "production" } }
}
provider "aws" {
  alias                       = "again"
  skip_credentials_validation = true
}
resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
  tags       = { Name = "shop" }
}
resource "aws_vpc" "stamped" {
  cidr_block = "10.0.0.0/16"
  tags       = { Name = "stamped", Created = timestamp() }
}
resource "aws_subnet" "tagged" {
  vpc_id     = aws_vpc.main.id
  cidr_block = "10.0.1.0/24"
  tags       = { Name = "web" }
}
resource "aws_subnet" "shared" {
  vpc_id     = aws_vpc.main.id
  cidr_block = "10.0.2.0/24"
}
resource "aws_route_table" "main" {
  vpc_id = aws_vpc.main.id
  tags   = { Name = "main" }
}
resource "aws_route_table_association" "absent" {
  subnet_id      = aws_subnet.shared.id
  route_table_id = aws_route_table.main.id
}
resource "aws_default_security_group" "main" {
  vpc_id = aws_vpc.main.id
}
resource "aws_security_group" "unnamed" {
  vpc_id = aws_vpc.main.id
}
resource "aws_route53_zone" "private" {
  name = "corp.internal"
  vpc { vpc_id = aws_vpc.main.id }
}
resource "aws_route53_zone" "own" {
  name = "shop.internal"
  vpc { vpc_id = aws_vpc.main.id }
}
resource "aws_nat_gateway" "one" {
  subnet_id         = aws_subnet.shared.id
  connectivity_type = "private"
  tags              = { Name = "shared" }
}
resource "aws_nat_gateway" "two" {
  provider          = aws.again
  subnet_id         = aws_subnet.shared.id
  connectivity_type = "private"
  tags              = { Name = "shared" }
}
"#;

#[test]
#[ignore = "needs the lab"]
fn objects_that_only_look_right_are_not_matched() {
    let aws = Service::start("aws");
    let project = Project::with_config(PRODUCTION).using(&aws);
    project.write("others/main.tf", OTHERS);
    project
        .reconcile("-C others apply --auto-approve")
        .success();
    // moto makes a zone private only with a flag that the provider does not send.
    let vpcs = project.reconcile("-C others output --json vpcs").json();
    for (name, vpc) in [
        ("corp.internal", &vpcs["staging"]),
        ("shop.internal", &vpcs["shop"]),
    ] {
        let private = format!(
            "HostedZoneConfig={{'PrivateZone': True}}, VPC={{'VPCRegion': 'us-east-1', 'VPCId': {vpc}}}"
        );
        boto(
            &project,
            &format!(
                "client('route53').create_hosted_zone(Name='{name}', CallerReference='{name}', {private})"
            ),
        );
    }
    let found = project.reconcile("discover --match --json").exits(1).json();
    let matches = found["matches"].as_array().unwrap();
    for (address, status, why) in [
        ("aws_vpc.main", "matched", "`Name` tag"),
        ("aws_route53_zone.own", "matched", "block's name"),
        ("aws_default_security_group.main", "matched", "ID follows"),
        ("aws_vpc.stamped", "not_found", "another environment"),
        ("aws_subnet.tagged", "not_found", "address range"),
        (
            "aws_route_table_association.absent",
            "not_found",
            "No live object",
        ),
        ("aws_security_group.unnamed", "not_found", "chose its name"),
        (
            "aws_route53_zone.private",
            "ambiguous",
            "another object in `vpc`",
        ),
        (
            "aws_nat_gateway.one",
            "ambiguous",
            "fits aws_nat_gateway.two too",
        ),
    ] {
        let row = matches.iter().find(|it| it["address"] == address).unwrap();
        assert!(
            row["status"] == status && row.to_string().contains(why),
            "{row}"
        );
    }
}
