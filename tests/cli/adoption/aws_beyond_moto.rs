//! AWS objects that moto cannot make. The real provider reads them from a server of the test's own.

use serde_json::json;

use super::assert_noted;
use crate::support::{Project, Request, Response, Server, import_block};

pub const PROVIDER: &str = r#"
provider "aws" {
  region                      = "us-east-1"
  access_key                  = "lab"
  secret_key                  = "lab"
  max_retries                 = 1
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}
"#;

/// A block and an import block for each name. `NAME` in the body stands for it.
fn project(server: &Server, type_name: &str, names: &[&str], body: &str) -> Project {
    let mut project = Project::with_config(PROVIDER);
    project.set_env("AWS_ENDPOINT_URL", server.url());
    for name in names {
        let body = body.replace("NAME", name);
        let import = import_block(&format!("{type_name}.{name}"), name);
        let text = format!("resource {type_name:?} {name:?} {{{body}}}\n{import}");
        project.write(format!("{name}.tf"), text);
    }
    project
}

/// `current` has a version with its present definition, `edited` an older one, and `draft` none.
fn lex(request: &Request) -> Response {
    let path: Vec<_> = request.path.split('/').skip(2).collect();
    let (name, version) = (path[0], path.get(2).filter(|it| !it.is_empty()));
    let Some(&version) = version else {
        let count = if name == "draft" { 1 } else { 2 };
        let versions = [json!({"version": "$LATEST"}), json!({"version": "1"})];
        return Response::json(json!({"slotTypes": versions[..count]}));
    };
    let is_old = name == "edited" && version == "1";
    Response::json(json!({
        "name": name,
        "version": version.replace("%24", "$"),
        "checksum": if is_old { "old" } else { "present" },
        "createdDate": 1767225600,
        "lastUpdatedDate": 1767225600,
        "valueSelectionStrategy": "ORIGINAL_VALUE",
        "enumerationValues": [{"value": "rose"}],
    }))
}

#[test]
#[ignore = "needs the lab"]
fn a_lex_version_that_the_block_asks_for_must_exist() {
    let body = r#"
  name           = "NAME"
  create_version = true
  enumeration_value { value = "rose" }
"#;
    let server = Server::http(lex);
    let names = ["current", "edited", "draft"];
    let plan = project(&server, "aws_lex_slot_type", &names, body)
        .plan("reconcile")
        .changes(&[
            ("aws_lex_slot_type.draft", "update"),
            ("aws_lex_slot_type.edited", "update"),
        ]);
    assert_noted(&plan, "aws_lex_slot_type.current", "create_version:read");
    assert_noted(
        &plan,
        "aws_lex_slot_type.edited",
        "create_version:unverified",
    );
}

/// AWS manages the password of the cluster `managed`.
fn redshift(request: &Request) -> Response {
    let mut form = url::form_urlencoded::parse(&request.body);
    let Some((_, name)) = form.find(|(key, _)| key == "ClusterIdentifier") else {
        return Response::status(400);
    };
    let secret = match &*name {
        "managed" => "arn:aws:secretsmanager:us-east-1:123456789012:secret:redshift",
        _ => "",
    };
    Response::ok(format!(
        "<DescribeClustersResponse><DescribeClustersResult><Clusters><Cluster>
          <ClusterIdentifier>{name}</ClusterIdentifier>
          <MasterPasswordSecretArn>{secret}</MasterPasswordSecretArn>
          <MasterUsername>root</MasterUsername>
          <NodeType>ra3.large</NodeType>
          <NumberOfNodes>1</NumberOfNodes>
          <ClusterVersion>1.0</ClusterVersion>
          <AllowVersionUpgrade>true</AllowVersionUpgrade>
          <AutomatedSnapshotRetentionPeriod>1</AutomatedSnapshotRetentionPeriod>
          <ManualSnapshotRetentionPeriod>-1</ManualSnapshotRetentionPeriod>
          <AvailabilityZoneRelocationStatus>disabled</AvailabilityZoneRelocationStatus>
          <MaintenanceTrackName>current</MaintenanceTrackName>
          <MultiAZ>Disabled</MultiAZ>
          <Encrypted>true</Encrypted>
          <Endpoint><Address>{name}.example</Address><Port>5439</Port></Endpoint>
          <ClusterParameterGroups><ClusterParameterGroup>
            <ParameterGroupName>default</ParameterGroupName>
          </ClusterParameterGroup></ClusterParameterGroups>
        </Cluster></Clusters></DescribeClustersResult></DescribeClustersResponse>"
    ))
}

#[test]
#[ignore = "needs the lab"]
fn a_write_only_password_is_not_assumed_for_a_redshift_cluster_whose_password_aws_manages() {
    let body = r#"
  cluster_identifier         = "NAME"
  node_type                  = "ra3.large"
  master_username            = "root"
  master_password_wo         = "Lab-only-password-1"
  master_password_wo_version = 1
"#;
    let server = Server::http(redshift);
    let plan = project(&server, "aws_redshift_cluster", &["own", "managed"], body)
        .plan("reconcile")
        .changes(&[("aws_redshift_cluster.managed", "update")]);
    let note = "master_password_wo_version:assumed";
    assert_noted(&plan, "aws_redshift_cluster.own", note);
    let change = &plan.change("aws_redshift_cluster.managed")["change"];
    assert!(change["before"]["master_password_wo_version"].is_null());
}
