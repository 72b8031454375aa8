use super::{assert_all_plan, assert_noted, create_and_forget, import_block, stored};
use crate::support::{Project, Service};

const CONFIG: &str = r#"
provider "aws" {
  s3_use_path_style           = true
  skip_credentials_validation = true
  skip_metadata_api_check     = true
}

resource "aws_launch_template" "web" {
  name          = "web"
  image_id      = "ami-12c6146b"
  instance_type = "t3.small"
}

resource "aws_autoscaling_group" "web" {
  name               = "web"
  availability_zones = ["us-east-1a"]
  min_size           = 0
  max_size           = 2
  launch_template {
    id      = aws_launch_template.web.id
    version = "$Latest"
  }
}

resource "aws_s3_bucket" "scratch" {
  bucket        = "scratch"
  force_destroy = true
}

resource "aws_key_pair" "deploy" {
  key_name   = "deploy"
  public_key = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIPTlDKe6UoWF7TzQnqQZ+XSUZhxUU9IOrIlG7r91Opqq deploy"
}

resource "aws_sns_topic" "orders" {
  name = "orders"
}

resource "aws_sns_topic_subscription" "jobs" {
  topic_arn = aws_sns_topic.orders.arn
  protocol  = "sqs"
  endpoint  = "arn:aws:sqs:us-east-1:123456789012:jobs"
}

resource "aws_ssm_parameter" "token" {
  name             = "token"
  type             = "SecureString"
  value_wo         = "write-only-token"
  value_wo_version = 1
}
"#;

#[test]
#[ignore = "needs the lab"]
fn defaults_directives_and_unreadable_values_are_no_change() {
    let aws = Service::start("aws");
    let project = Project::with_config(CONFIG).using(&aws);
    create_and_forget(&project, &[]);
    let original = project.read_json("forgotten.json");
    let import = |resource: &serde_json::Value| {
        let [kind, name] = ["type", "name"].map(|key| resource[key].as_str().unwrap());
        let id = resource["instances"][0]["attributes"]["id"]
            .as_str()
            .unwrap();
        import_block(&format!("{kind}.{name}"), id)
    };
    let resources = original["resources"].as_array().unwrap();
    project.write(
        "imports.tf",
        resources.iter().map(import).collect::<String>(),
    );

    for settings in ["disable_packs = [\"aws\"]", ""] {
        project.write("reconcile.hcl", settings);
        let plan = project.plan("reconcile").changes(&[]);
        assert!(
            !plan
                .change("aws_ssm_parameter.token")
                .to_string()
                .contains("write-only-token")
        );
        assert_noted(
            &plan,
            "aws_autoscaling_group.web",
            "wait_for_capacity_timeout:default",
        );
        assert_noted(&plan, "aws_s3_bucket.scratch", "force_destroy:directive");
        assert_noted(
            &plan,
            "aws_sns_topic_subscription.jobs",
            "confirmation_timeout_in_minutes:default",
        );
        if !settings.is_empty() {
            assert_noted(&plan, "aws_key_pair.deploy", "public_key:assumed");
        }
    }
    project.reconcile("import --strict").success();
    assert_eq!(
        stored(&project, "aws_s3_bucket.scratch")["force_destroy"],
        true
    );
    assert!(!project.read(super::STATE).contains("write-only-token"));
    assert_all_plan(&project, &[]);
}
