//! `import --generate-config-out`

mod made_outside;
mod secrets;

use crate::support::{PEERS, Project, Service, import_block};

const GENERATE: &str = "import --generate-config-out=generated.tf";

pub const FILES: &str = r#"
terraform {
  required_providers {
    files = { source = "reconcile/files" }
  }
}
"#;

/// An object that was made outside Terraform lacks the `default_tags` of the `aws` estate's provider.
const UNTAGGED: &str = "provider \"aws\" { skip_credentials_validation = true }\n";

/// A folder with the provider of the `aws` estate and no resources.
pub fn aws_project(aws: &Service) -> Project {
    let project = Project::new().using(aws);
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    project.copy(
        root.join("tests/estates/aws/config/providers.tf"),
        "providers.tf",
    );
    project
}

/// Creates the objects, then forgets them and their blocks. Gives the `imports` output.
pub fn build_and_forget(project: &Project, config: &str) -> String {
    project.write("built.tf", config);
    project.reconcile("apply --auto-approve").success();
    let imports = project.reconcile("output --raw imports").stdout;
    project.remove("built.tf").remove("terraform.tfstate");
    imports
}

fn generated(project: &Project) -> String {
    on_one_line(&project.read("generated.tf"))
}

/// The text with each run of white space as one space.
pub fn on_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[track_caller]
pub fn assert_holds(text: &str, wanted: &[&str], unwanted: &[&str]) {
    for part in wanted {
        assert!(text.contains(part), "expected {part:?} in\n{text}");
    }
    for part in unwanted {
        assert!(!text.contains(part), "did not expect {part:?} in\n{text}");
    }
}

#[test]
fn live_text_stays_text_and_json_becomes_jsonencode() {
    let project = Project::with_config(FILES);
    project.write("a.txt", "${x} %{ if y }\n\"two\"\n");
    project.write("b.json", r#"{"a":["${b}",1]}"#);
    project.write("c.json", r#"{ "spaces": "matter" }"#);
    let imports =
        ["a.txt", "b.json", "c.json"].map(|f| import_block(&format!("files_file.{}", &f[..1]), f));
    project.write("imports.tf", imports.concat());
    project
        .reconcile(GENERATE)
        .success()
        .says("Adopted 3 objects");
    assert_holds(
        &generated(&project),
        &[
            "$${x} %%{ if y }",
            r#"jsonencode({ a = ["$${b}", 1] })"#,
            r#""{ \"spaces\": \"matter\" }""#,
            "mode = ",
        ],
        &["create_parents", "modified_at", "ignore_changes"],
    );
    project.plan("reconcile").changes(&[]);
}

#[test]
fn the_instances_of_a_resource_share_a_block() {
    let project = Project::with_config(FILES);
    for name in ["a", "b", "c", "d"] {
        project.write(name, name);
    }
    project.write(
        "imports.tf",
        r#"
        import {
          for_each = toset(["a", "b"])
          to       = files_file.named[each.key]
          id       = each.value
        }
        import {
          for_each = ["c", "d"]
          to       = files_file.counted[each.key]
          id       = each.value
        }"#,
    );
    project
        .reconcile(GENERATE)
        .success()
        .says("Adopted 4 objects");
    assert_holds(
        &generated(&project),
        &[
            "path = each.value.path",
            "count = length(local.files_file_counted)",
        ],
        &["each.value.mode"],
    );
    project.plan("reconcile").changes(&[]);
}

#[test]
fn a_block_that_the_provider_refuses_holds_back_no_other() {
    let project = Project::with_config(FILES);
    let imports = import_block("files_file.good", "good") + &import_block("files_file.bad", "bad");
    project
        .write("good", "")
        .write("bad", "")
        .write("imports.tf", imports);
    project.write(
        "reconcile.hcl",
        r#"
        rule "files_file" {
          write {
            attributes = ["path"]
            when       = object.path == "bad"
            equals     = ""
            reason     = "A rule that is wrong."
          }
        }"#,
    );
    project
        .reconcile(GENERATE)
        .fails_with("files_file.bad was not imported");
    assert_holds(&generated(&project), &["To be corrected"], &[]);
    assert_eq!(
        project.reconcile("state list").stdout.trim(),
        "files_file.good"
    );
}

#[test]
fn what_cannot_be_generated_is_refused_and_nothing_is_written() {
    let project = Project::with_config(FILES);
    project.write("a", "").write("kept.tf", "# Mine.\n");
    project.write("child/main.tf", "");
    project.write("call.tf", r#"module "child" { source = "./child" }"#);
    for (arguments, message) in [
        ("kept.tf files_file.a a", "kept.tf exists already"),
        (
            "child/new.tf files_file.a a",
            "cannot be written to child/new.tf",
        ),
        (
            "new.tf module.child.files_file.a a",
            "module.child.files_file.a, which is in a module",
        ),
        ("new.tf files_file.a", "has neither an ID nor a block"),
        ("new.tf files_file.a missing", "does not exist"),
        (
            "new.tf files_file.a[1] a",
            "No block can have the instances",
        ),
    ] {
        let command = format!("import --generate-config-out {arguments}");
        project.reconcile(&command).fails_with(message);
        assert!(!project.exists("new.tf"), "{arguments}");
    }
    assert_eq!(project.read("kept.tf"), "# Mine.\n");
    let command = "import --generate-config-out=new.tf files_file.a a";
    project
        .reconcile(command)
        .success()
        .says("Adopted 1 object");
}

#[test]
fn a_placeholder_is_never_written_or_stored() {
    let project = Project::with_config(FILES);
    let block = |settings: &str| {
        let body = format!("path = \"a\"\ncontent = \"RECONCILE_PLACEHOLDER\"\n{settings}");
        project.write(
            "a.tf",
            format!("resource \"files_file\" \"a\" {{\n{body}\n}}\n"),
        );
    };
    let ignoring = "lifecycle {\nignore_changes = [content]\n}";
    let refusal = "`content` is still a placeholder";
    block(ignoring);
    project
        .reconcile("apply --auto-approve")
        .fails_with(refusal);
    assert!(!project.exists("a"));

    project.write("a", "real");
    block("");
    project
        .reconcile("import files_file.a a")
        .fails_with(refusal);
    block(&format!("mode = \"0601\"\n{ignoring}"));
    project.reconcile("import files_file.a a").success();
    project.reconcile("apply --auto-approve").success();
    project
        .reconcile("plan --replace files_file.a")
        .fails_with(refusal);
    assert_eq!(project.read("a"), "real");
    assert!(!project.read("terraform.tfstate").contains("PLACEHOLDER"));
}

#[test]
fn each_instance_keeps_its_keyed_provider() {
    let project = Project::with_config(FILES);
    project.write("a", "").write("b", "").write("c", "");
    project.write(
        "imports.tf",
        r#"
        provider "files" {
          alias    = "by"
          for_each = toset(["a", "b"])
        }
        import {
          for_each = toset(["a", "b"])
          to       = files_file.many[each.key]
          provider = files.by[each.key]
          id       = each.key
        }
        import {
          to       = files_file.one
          provider = files.by["b"]
          id       = "c"
        }"#,
    );
    project.reconcile(GENERATE).success();
    let wanted = [
        "provider = files.by[each.value.provider]",
        "provider = files.by[\"b\"]",
    ];
    assert_holds(&generated(&project), &wanted, &[]);
    project.plan("reconcile").changes(&[]);
}

#[test]
#[ignore = "needs the lab"]
fn a_number_or_flag_can_be_a_placeholder_and_an_implied_value_is_written() {
    let imports =
        import_block("random_integer.n", "7,3,9") + &import_block("random_string.s", "abc");
    let project = Project::with_config(&imports);
    project.write(
        "reconcile.hcl",
        r#"
        rule "random_integer | random_string" {
          placeholder {
            attributes = ["min", "upper"]
            reason     = "Not for the file."
          }
        }
        rule "random_integer" {
          implied {
            attributes = ["seed"]
            equals     = "seed-${object.result}"
            reason     = "The result shows it."
          }
        }"#,
    );
    project.reconcile(GENERATE).success();
    let wanted = [
        r#"min = lookup({}, "RECONCILE_PLACEHOLDER", 1)"#,
        r#"upper = lookup({}, "RECONCILE_PLACEHOLDER", false)"#,
        r#"seed = "seed-7""#,
    ];
    assert_holds(&generated(&project), &wanted, &["min = 3"]);
    project.plan(PEERS[0]).changes(&[]);
    project
        .reconcile("plan --replace random_integer.n")
        .fails_with("`min` is still a placeholder");
}

const AWS_OBJECTS: &str = r#"
resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
}
resource "aws_security_group" "tier" {
  for_each = { web = [80, 443], db = [] }
  name     = each.key
  vpc_id   = aws_vpc.main.id
  tags     = { Role = "worker" }
  dynamic "ingress" {
    for_each = each.value
    content {
      from_port   = ingress.value
      to_port     = ingress.value
      protocol    = "tcp"
      cidr_blocks = ["0.0.0.0/0"]
    }
  }
}
resource "aws_iam_role" "worker" {
  name = "worker"
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "lambda.amazonaws.com" } }]
  })
}
resource "aws_lambda_function" "worker" {
  function_name = "worker"
  role          = aws_iam_role.worker.arn
  runtime       = "python3.12"
  handler       = "app.run"
  filename      = "code.zip"
  environment {
    variables = { TOKEN = "an-example-secret", LEVEL = "info" }
  }
}
resource "aws_ssm_parameter" "token" {
  name  = "token"
  type  = "SecureString"
  value = "an-example-secret"
}
output "imports" {
  value = join("", [for to, id in {
    "aws_vpc.main"                     = aws_vpc.main.id
    "aws_security_group.tier[\"web\"]" = aws_security_group.tier["web"].id
    "aws_security_group.tier[\"db\"]"  = aws_security_group.tier["db"].id
    "aws_iam_role.worker"              = "worker"
    "aws_lambda_function.worker"       = "worker"
    "aws_ssm_parameter.token"          = "token"
  } : "import {\n to = ${to}\n id = \"${id}\"\n}\n"])
}
"#;

/// A plain VPC is valid without `ipv6_netmask_length`, and a function without its code.
#[test]
#[ignore = "needs the lab"]
fn aws_blocks_are_valid_linked_and_free_of_secrets() {
    let aws = Service::start("aws");
    let project = aws_project(&aws);
    let empty_archive = [&b"PK\x05\x06"[..], &[0; 18]].concat();
    project.write("code.zip", empty_archive);
    project.write("imports.tf", build_and_forget(&project, AWS_OBJECTS));
    project
        .reconcile(GENERATE)
        .success()
        .never_says("an-example-secret");
    assert_holds(
        &generated(&project),
        &[
            "vpc_id = aws_vpc.main.id",
            "role = aws_iam_role.worker.arn",
            "assume_role_policy = jsonencode({",
            "dynamic \"ingress\"",
            "Role = \"worker\"",
            "# filename: The provider needs it",
            r#"prevent_destroy = true ignore_changes = [environment[0].variables["TOKEN"], filename]"#,
        ],
        &[
            "an-example-secret",
            "ipv6_netmask_length",
            "ManagedBy",
            "region",
            "name_prefix",
        ],
    );
    project.tofu("fmt -check -diff generated.tf").success();
    project.plan(PEERS[0]).changes(&[]);
    assert!(!project.read("terraform.tfstate").contains("PLACEHOLDER"));
}

/// Runs Python with boto3 against moto, as someone outside Terraform would, and gives what it prints.
pub fn boto(project: &Project, expression: &str) -> String {
    let python = crate::support::lab().unwrap().join("venv/bin/python");
    let client = "lambda name: boto3.client(name, region_name=os.environ['AWS_REGION'])";
    project.write(
        "../call.py",
        format!("import boto3, os\nclient = {client}\nprint({expression})\n"),
    );
    let run = project
        .run(python.to_str().unwrap(), "../call.py")
        .success();
    run.stdout.trim().to_owned()
}

/// Moto reports no usage for such a key, and the provider replaces a key to give it one.
#[test]
#[ignore = "needs the lab"]
fn a_block_that_cannot_be_made_clean_cannot_destroy_its_object() {
    let aws = Service::start("aws");
    let project = aws_project(&aws);
    let key = boto(
        &project,
        "client('kms').create_key()['KeyMetadata']['KeyId']",
    );
    let import = project.reconcile(&format!("{GENERATE} aws_kms_key.k {key}"));
    import.fails_with("its generated block would replace it");
    assert_holds(
        &generated(&project),
        &["prevent_destroy = true", "import { to = aws_kms_key.k"],
        &[],
    );
    project
        .reconcile("state list")
        .success()
        .never_says("aws_kms_key");
    project
        .reconcile("apply --auto-approve")
        .fails_with("prevent_destroy");
    project.reconcile("import").fails_with("prevent_destroy");
    project.tofu("init").success();
    project
        .tofu("apply -auto-approve")
        .fails_with("prevent_destroy");
    let keys = "[client('kms').describe_key(KeyId=key['KeyId'])['KeyMetadata']['KeyState'] for key in client('kms').list_keys()['Keys']]";
    assert_eq!(boto(&project, keys), "['Enabled']");
}

#[test]
#[ignore = "needs the lab"]
fn a_clean_block_that_refers_to_a_pending_replacement_is_protected_too() {
    let aws = Service::start("aws");
    let project = Project::with_config(UNTAGGED).using(&aws);
    project.write("vpc.tf", "resource \"aws_vpc\" \"a\" { cidr_block = \"10.1.0.0/16\" }\noutput \"id\" { value = aws_vpc.a.id }\n");
    project.reconcile("apply --auto-approve").success();
    let vpc = project.reconcile("output --raw id").stdout;
    let create = format!(
        "client('ec2').create_subnet(VpcId='{vpc}', CidrBlock='10.1.1.0/24')['Subnet']['SubnetId']"
    );
    project.write(
        "imports.tf",
        import_block("aws_subnet.a", &boto(&project, &create)),
    );
    project.edit("vpc.tf", "10.1.0.0", "10.2.0.0");
    project
        .reconcile(GENERATE)
        .fails_with("its generated block would replace it");
    assert_holds(
        &generated(&project),
        &["vpc_id = aws_vpc.a.id", "prevent_destroy = true"],
        &["To be corrected", "import {"],
    );
    project
        .reconcile("apply --auto-approve")
        .fails_with("prevent_destroy");
}

#[test]
#[ignore = "needs the lab"]
fn the_key_of_an_imports_provider_may_come_from_a_local() {
    let project = Project::with_config(
        r#"
locals { site = "x" }
provider "random" {
  alias    = "by_site"
  for_each = toset(["x", "y"])
}
import {
  to       = random_id.r
  id       = "AAAB"
  provider = random.by_site[local.site]
}
"#,
    );
    project.reconcile(GENERATE).success();
    assert!(generated(&project).contains(r#"provider = random.by_site["x"]"#));
}
