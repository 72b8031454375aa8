//! Importing with no ID, and adopting whatever exists.

use crate::support::{FILES, Project, Service};

const AWS: &str = r#"
provider "aws" {
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  max_retries                 = 0
}
resource "aws_iam_user" "deploy" { name = "deploy" }
resource "aws_iam_user_policy" "deploy" {
  name   = "deploy"
  user   = aws_iam_user.deploy.name
  policy = jsonencode({ Version = "2012-10-17", Statement = [{ Effect = "Allow", Action = "s3:*", Resource = "*" }] })
}
"#;

#[test]
#[ignore = "needs the lab"]
fn one_configuration_adopts_in_one_account_and_creates_in_another() {
    let aws = Service::start("aws");
    let empty = Project::with_config(AWS).using(&aws);
    empty
        .reconcile("apply --auto-approve --adopt-existing")
        .success()
        .says("2 created");
    let filled = Project::with_config(AWS).using(&aws);
    filled
        .reconcile("apply --auto-approve --adopt-existing --deny create,update,delete")
        .success()
        .says("2 imported");
    filled.plan("tofu").changes(&[]);

    let by_identity = Project::with_config(AWS).using(&aws);
    by_identity.write(
        "imports.tf",
        "import {\n  to = aws_iam_user.deploy\n  identity = { name = \"deploy\" }\n}\n",
    );
    by_identity
        .reconcile("import --strict")
        .success()
        .says("Adopted 1 object");

    // With no rule, the provider's identity schema says what names an object.
    let unruled = Project::with_config(AWS).using(&aws);
    unruled.write("reconcile.hcl", "disable_packs = [\"aws\"]");
    unruled
        .reconcile("import aws_iam_user.deploy")
        .success()
        .says("Adopted 1 object");
}

#[test]
fn a_failed_lookup_is_never_a_create() {
    let project = Project::with_config(&format!(
        "{FILES}resource \"files_file\" \"a\" {{ path = \"a\" }}"
    ));
    std::os::unix::fs::symlink("elsewhere", project.path("a")).unwrap();
    project
        .reconcile("plan --adopt-existing")
        .fails_with("files_file.a")
        .never_says("Create");
}

#[test]
fn a_type_with_no_derivable_id_says_so() {
    let project = Project::with_config(r#"resource "terraform_data" "a" {}"#);
    project
        .reconcile("import terraform_data.a")
        .fails_with("cannot be derived");
    project
        .reconcile("plan --adopt-existing")
        .success()
        .says("cannot be derived")
        .says("Create");
}

#[test]
fn an_object_that_is_not_the_one_described_is_not_adopted() {
    let project = Project::with_config(&format!(
        "{FILES}resource \"files_file\" \"a\" {{ path = \"a\" }}"
    ));
    project
        .write("b", "")
        .write("reconcile.hcl", "rule \"files_file\" {\n  id = \"b\"\n}\n");
    project
        .reconcile("import files_file.a")
        .fails_with("not the one described")
        .says("`path`");
}

#[test]
#[ignore = "needs the lab"]
fn an_object_that_refers_to_one_not_found_is_imported_but_never_replaced_unasked() {
    let aws = Service::start("aws");
    let provider = AWS.split("resource").next().unwrap();
    let config = format!(
        "{provider}resource \"aws_kms_key\" \"k\" {{}}
resource \"aws_ecr_repository\" \"r\" {{
  name = \"web\"
  encryption_configuration {{
    encryption_type = \"KMS\"
    kms_key         = aws_kms_key.k.arn
  }}
}}"
    );
    Project::with_config(&config)
        .using(&aws)
        .reconcile("apply --auto-approve")
        .success();
    let project = Project::with_config(&config).using(&aws);
    project
        .reconcile("apply --auto-approve --adopt-existing")
        .fails_with("would have to be replaced");
    project
        .reconcile("import --adopt-existing")
        .success()
        .says("Replace")
        .says("Adopted 1 object");
}

#[test]
fn importing_one_object_reads_only_it_and_what_it_depends_on() {
    let project = Project::with_config(&format!(
        r#"{FILES}resource "files_file" "other" {{ path = "other" }}
resource "files_directory" "d" {{ path = "d" }}
resource "files_file" "a" {{ path = "${{files_directory.d.path}}/a" }}"#
    ));
    project.reconcile("apply --auto-approve").success();
    project.reconcile("state rm files_file.a").success();
    // Reading a link is an error, so any read of this one would show.
    project.remove("other");
    std::os::unix::fs::symlink("elsewhere", project.path("other")).unwrap();
    project.reconcile("plan").fails_with("files_file.other");
    project.reconcile("import files_file.a d/a").success();
}
