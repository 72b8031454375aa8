//! Idioms that public modules rely on, each checked beside OpenTofu.

use crate::support::Project;

/// A root module that passes `arguments` to a child with the text `child`.
fn calling(child: &str, arguments: &str) -> Project {
    let root = format!("module \"child\" {{\n  source = \"./child\"\n  {arguments}\n}}\n");
    let project = Project::with_config(&root);
    project.write("child/main.tf", child);
    project.tofu("init").success();
    project
}

const OPTIONAL_FEATURE: &str = r#"
variable "name" {
  type    = string
  default = null
  validation {
    condition     = var.name != "root"
    error_message = "That name is taken."
  }
}
variable "logging" {
  type    = map(string)
  default = {}
}
resource "terraform_data" "logging" {
  count = length(var.logging) > 0 ? 1 : 0
  input = "${var.name}/${var.logging["target"]}"
}
"#;

#[test]
#[ignore = "needs the lab"]
fn a_feature_that_is_off_does_not_fail_validation() {
    let project = calling(OPTIONAL_FEATURE, "");
    project.tofu("validate").success();
    project.reconcile("validate").success();
}

#[test]
#[ignore = "needs the lab"]
fn validation_still_checks_the_arguments_of_a_call() {
    for (arguments, message) in [
        (r#"name = "root""#, "That name is taken."),
        (r#"logging = "on""#, "Invalid value for"),
    ] {
        let project = calling(OPTIONAL_FEATURE, arguments);
        project.tofu("validate").fails_with(message);
        project.reconcile("validate").fails_with(message);
    }
}

#[test]
#[ignore = "needs the lab"]
fn a_set_of_future_ids_is_known_not_to_be_empty() {
    let child = r#"
variable "ids" { type = set(string) }
resource "terraform_data" "group" { count = length(var.ids) > 0 ? 1 : 0 }
"#;
    let project = calling(child, "ids = terraform_data.member[*].id");
    project.write(
        "members.tf",
        r#"resource "terraform_data" "member" { count = 2 }"#,
    );
    for tool in ["tofu", "reconcile"] {
        project.plan(tool).changes(&[
            ("module.child.terraform_data.group[0]", "create"),
            ("terraform_data.member[0]", "create"),
            ("terraform_data.member[1]", "create"),
        ]);
    }
    project.reconcile("apply --auto-approve").success();
    project.plan("tofu").changes(&[]);
}

#[test]
#[ignore = "needs the lab"]
fn import_stores_an_output_that_mentions_a_block_with_no_instance() {
    let child = r#"
variable "prefixed" { default = false }
resource "random_id" "plain" {
  count       = var.prefixed ? 0 : 1
  byte_length = 4
}
resource "random_id" "prefixed" {
  count       = var.prefixed ? 1 : 0
  byte_length = 4
  prefix      = "p-"
}
output "hex" { value = try(random_id.prefixed[0].hex, random_id.plain[0].hex) }
"#;
    let project = calling(child, "");
    let adoption = r#"
import {
  to = module.child.random_id.plain[0]
  id = "AQIDBA"
}
output "hex" { value = module.child.hex }
"#;
    // The first would be wrong if the block that is yet to be created were taken for empty.
    let undecided = r#"
resource "terraform_data" "later" { count = 1 }
output "later" { value = try(terraform_data.later[0].id, "none") }
output "broken" { value = [module.child.hex, terraform_data.later, {}.missing] }
"#;
    project.write("adoption.tf", adoption);
    project.write("undecided.tf", undecided);
    project.reconcile("import").success().never_says("later");
    let outputs = project.read_json("terraform.tfstate")["outputs"].take();
    let stored = serde_json::json!({ "hex": { "type": "string", "value": "01020304" } });
    assert_eq!(outputs, stored);

    project.remove("undecided.tf");
    project.reconcile("plan --detailed-exitcode").success();
    project.tofu("plan -detailed-exitcode").success();
}

#[test]
#[ignore = "needs the lab"]
fn an_undeclared_name_in_a_dynamic_block_is_an_error_only_if_the_block_has_an_element() {
    let config = r#"
variable "subjects" {
  type    = list(string)
  default = []
}
resource "tls_cert_request" "a" {
  private_key_pem = "key"
  dynamic "subject" {
    for_each = var.subjects
    content { common_name = subjects.value }
  }
}
"#;
    let project = Project::with_config(config);
    project.tofu("init").success();
    for tool in [Project::tofu, Project::reconcile] {
        tool(&project, "validate").success();
        tool(&project, "plan").success();
        tool(&project, r#"plan -var 'subjects=["a"]'"#).fails_with("undeclared resource");
    }
    project.write("main.tf", config.replace("var.subjects", "var.other"));
    for tool in [Project::tofu, Project::reconcile] {
        tool(&project, "validate").fails_with("undeclared");
    }
}
