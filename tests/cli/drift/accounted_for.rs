//! Changes that rules set aside, each with a twin that is drift.

use super::findings;
use crate::generate::{aws_project, boto};
use crate::support::{POSTGRES, Project, Service};

fn apply_without_drift(project: &Project, config: &str) {
    project
        .write("main.tf", config)
        .reconcile("apply --auto-approve")
        .success();
    project.reconcile("drift").success();
}

fn assert_drift(project: &Project, expected: &str) {
    assert_eq!(
        findings(&project.reconcile("drift --json").exits(2)),
        [expected]
    );
}

#[test]
#[ignore = "needs the lab"]
fn a_membership_is_drift_unless_a_resource_grants_it() {
    let postgres = Service::start("postgres");
    let project = Project::new().using(&postgres);
    project.write("providers.tf", POSTGRES);
    let config = r#"
resource "postgresql_role" "app" {
  name = "app"
  lifecycle { ignore_changes = [roles] }
}
resource "postgresql_grant_role" "reads" {
  role       = postgresql_role.app.name
  grant_role = "pg_read_all_data"
}
"#;
    apply_without_drift(&project, config);
    project
        .run("psql", "-c 'grant pg_write_all_data to app'")
        .success();
    assert_drift(&project, "postgresql_role.app roles");
}

#[test]
#[ignore = "needs the lab"]
fn an_entitys_policy_is_drift_unless_a_resource_gives_it() {
    let vault = Service::start("vault");
    let project = Project::new().using(&vault);
    let config = r#"
resource "vault_identity_entity" "app" {
  name              = "app"
  external_policies = true
}
resource "vault_identity_entity_policies" "reads" {
  entity_id = vault_identity_entity.app.id
  policies  = ["reads"]
  exclusive = false
}
"#;
    apply_without_drift(&project, config);
    project
        .run(
            "vault",
            "write identity/entity/name/app policies=reads,admin",
        )
        .success();
    assert_drift(&project, "vault_identity_entity.app policies");
}

#[test]
#[ignore = "needs the lab"]
fn a_scaled_groups_capacity_is_drift_only_if_its_block_sets_it() {
    let aws = Service::start("aws");
    let project = aws_project(&aws);
    let config = r#"
resource "aws_launch_template" "web" {
  image_id      = "ami-12c6146b"
  instance_type = "t3.micro"
}
resource "aws_autoscaling_group" "web" {
  name                      = "web"
  availability_zones        = ["us-east-1a"]
  min_size                  = 0
  max_size                  = 2
  wait_for_capacity_timeout = "0"
  launch_template { id = aws_launch_template.web.id }
}
resource "aws_autoscaling_policy" "up" {
  name                   = "up"
  autoscaling_group_name = aws_autoscaling_group.web.name
  adjustment_type        = "ChangeInCapacity"
  scaling_adjustment     = 1
}
"#;
    let scale_to = |count| {
        let arguments = format!("AutoScalingGroupName='web', DesiredCapacity={count}");
        boto(
            &project,
            &format!("client('autoscaling').set_desired_capacity({arguments})"),
        )
    };
    apply_without_drift(&project, config);
    scale_to(1);
    project.reconcile("drift").success();
    apply_without_drift(
        &project,
        &config.replace("min_size", "desired_capacity = 1\nmin_size"),
    );
    scale_to(2);
    assert_drift(&project, "aws_autoscaling_group.web desired_capacity");
}

#[test]
#[ignore = "needs the lab"]
fn a_certificates_status_is_drift_unless_it_was_waiting_to_be_issued() {
    let aws = Service::start("aws");
    let project = aws_project(&aws);
    let config = r#"
resource "tls_private_key" "web" { algorithm = "RSA" }
resource "tls_self_signed_cert" "web" {
  private_key_pem       = tls_private_key.web.private_key_pem
  validity_period_hours = 24
  allowed_uses          = ["server_auth"]
  subject { common_name = "web.example.org" }
}
resource "aws_acm_certificate" "web" {
  private_key      = tls_private_key.web.private_key_pem
  certificate_body = tls_self_signed_cert.web.cert_pem
}
"#;
    apply_without_drift(&project, config);
    // No request changes a status on moto, so the stored one is edited.
    project.edit("terraform.tfstate", "\"ISSUED\"", "\"PENDING_VALIDATION\"");
    project.reconcile("drift").success();
    project.edit("terraform.tfstate", "\"PENDING_VALIDATION\"", "\"REVOKED\"");
    assert_drift(&project, "aws_acm_certificate.web status");
}

#[test]
#[ignore = "needs the lab"]
fn a_manifest_has_drift_where_it_was_edited_and_not_in_the_servers_defaults() {
    let kubernetes = Service::start("kubernetes");
    let project = Project::new().using(&kubernetes);
    let config = r#"
resource "kubernetes_manifest" "web" {
  manifest = {
    apiVersion = "v1"
    kind       = "Service"
    metadata   = { name = "web", namespace = "default" }
    spec       = { ports = [{ port = 80 }], selector = { app = "web" } }
  }
}
"#;
    apply_without_drift(&project, config);
    project
        .reconcile("plan --verify --json")
        .success()
        .changes(&[]);
    project
        .run("kubectl", "set selector service web app=other")
        .success();
    project
        .reconcile("drift")
        .exits(2)
        .says("\"web\" -> \"other\"");
}
