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

#[test]
fn the_objects_of_another_state_are_left_out() {
    let project = Project::with_config(FILES);
    project.write("a", "").write("b", "");
    project
        .reconcile("import --generate-config-out=. files_file.a a")
        .success()
        .says("Wrote file.tf");
    project.copy(project.path("terraform.tfstate"), ".other.tfstate");
    project.remove("terraform.tfstate").remove("file.tf");
    let ids = |arguments: &str| column(&project.reconcile(arguments).success(), "objects", "id");
    let (all, left) = (
        ids("discover --json"),
        ids("discover --json --exclude-state .other.tfstate"),
    );
    let left_out: Vec<_> = all.iter().filter(|id| !left.contains(id)).collect();
    assert_eq!(left_out, ["a"]);
}

fn two_regions(aws: &Service) -> Project {
    let provider = |(alias, region)| {
        let settings =
            "s3_use_path_style = true\nskip_credentials_validation = true\nmax_retries = 1";
        format!("provider \"aws\" {{\n{alias}\nregion = \"{region}\"\n{settings}\n}}\n")
    };
    let providers = [("", "us-east-1"), ("alias = \"west\"", "us-west-2")].map(provider);
    let mut project = Project::with_config(&providers.concat()).using(aws);
    project.set_env("AWS_DEFAULT_REGION", "us-east-1");
    project
}

fn python(project: &Project, script: &str) -> String {
    let python = crate::support::lab().unwrap().join("venv/bin/python");
    project
        .run(python.to_str().unwrap(), script)
        .success()
        .stdout
}

#[test]
#[ignore = "needs the lab"]
fn an_account_that_a_script_made_becomes_code_that_the_peers_find_clean() {
    let aws = Service::start("aws");
    let project = two_regions(&aws);
    project.write("make.py", include_str!("../fixtures/account.py"));
    let made = python(&project, "make.py");
    let mut missing: Vec<&str> = made.lines().collect();
    assert_eq!(missing.len(), 80);
    let found = project
        .reconcile("discover --json --out imports.tf")
        .success();
    for found in column(&found, "objects", "type") {
        let position = missing.iter().position(|it| *it == found);
        missing.remove(position.unwrap_or_else(|| panic!("one {found} too many")));
    }
    // Nothing lists a user's inline policies, and the provider refuses the URLs that moto gives queues.
    assert_eq!(missing, ["aws_iam_user_policy", "aws_sqs_queue"]);
    assert!(
        found.json()["unlistable"]
            .as_array()
            .unwrap()
            .contains(&missing[0].into())
    );
    assert!(column(&found, "unlisted", "type").contains(&missing[1].into()));
    project
        .reconcile("import --generate-config-out=.")
        .success()
        .says("Adopted 78 objects");
    assert!(project.read("rds.tf").contains("log_statement"));
    assert!(!project.read("sns.tf").contains("__default_policy_ID"));
    for peer in PEERS {
        project.plan(peer).changes(&[]);
    }
}

/// Two deployments, in one of which only the outermost objects are tagged.
const TAGGED: &str = r#"
import boto3
ec2, s3, kms = (boto3.client(name) for name in ("ec2", "s3", "kms"))
for name in ("shop", "blog"):
    tags = [{"Key": "App", "Value": name}, {"Key": "Name", "Value": name}]
    vpc = ec2.create_vpc(CidrBlock="10.0.0.0/16", TagSpecifications=[{"ResourceType": "vpc", "Tags": tags}])["Vpc"]["VpcId"]
    ec2.create_subnet(VpcId=vpc, CidrBlock="10.0.1.0/24")
    s3.create_bucket(Bucket=name)
    s3.put_bucket_tagging(Bucket=name, Tagging={"TagSet": tags})
    s3.put_bucket_versioning(Bucket=name, VersioningConfiguration={"Status": "Enabled"})
    s3.put_bucket_cors(Bucket=name, CORSConfiguration={"CORSRules": [{"AllowedMethods": ["GET"], "AllowedOrigins": ["*"]}]})
    key = kms.create_key(KeyUsage="ENCRYPT_DECRYPT", Tags=[{"TagKey": "App", "TagValue": name}])["KeyMetadata"]["KeyId"]
    kms.create_alias(AliasName=f"alias/{name}-data", TargetKeyId=key)
"#;

#[test]
#[ignore = "needs the lab"]
fn a_tag_selects_objects_with_their_parts_once_and_each_service_gets_a_file() {
    let aws = Service::start("aws");
    let project = two_regions(&aws);
    project
        .write("make.py", TAGGED)
        .write("vpc.tf", "# Mine.\n");
    python(&project, "make.py");
    let types = "--type aws_vpc --type aws_subnet --type 'aws_s3_bucket*' --type 'aws_kms_*'";
    let found = project
        .reconcile(&format!(
            "discover --json --tag App=shop {types} --out imports.tf"
        ))
        .success();
    let addresses = [
        "aws_kms_alias.shop_data",
        "aws_kms_key.shop_data",
        "aws_s3_bucket.shop",
        "aws_s3_bucket_cors_configuration.shop",
        "aws_s3_bucket_versioning.shop",
        "aws_subnet.shop_10_0_1_0_24",
        "aws_vpc.shop",
    ];
    assert_eq!(column(&found, "objects", "address"), addresses);
    project
        .reconcile("import --generate-config-out=.")
        .success()
        .says("Wrote kms.tf, s3.tf, vpc_2.tf, for 7 objects");
    for peer in PEERS {
        project.plan(peer).changes(&[]);
    }
}
