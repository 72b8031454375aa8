//! Each way to log in to Google Cloud and to Azure.

use std::fs::{Permissions, set_permissions};
use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};

use super::{AZURERM, Cloud, GCS};
use crate::support::{Request, Response};

const APPLICATION: &str = "tenant_id = \"tenant\"\nclient_id = \"client\"\n";

/// Issues the token `issued` to whoever asks, and takes no other.
fn cloud(backend: &str, arguments: &str) -> Cloud {
    Cloud::new((backend, arguments), |storage, request, _| {
        let authorization = request.header("authorization").unwrap_or_default();
        match &*request.path {
            "/oidc" if authorization == "Bearer runner" => {
                Response::json(json!({ "value": "federated" }))
            }
            path if path.ends_with("/token") => Response::json(json!({
                "access_token": "issued", "token_type": "Bearer", "expires_in": 3600, "ext_expires_in": 3600,
                "expires_on": "4102444800", "resource": "r",
                "issued_token_type": "urn:ietf:params:oauth:token-type:access_token",
            })),
            _ if !["Bearer issued", "SharedKey acc:"]
                .iter()
                .any(|it| authorization.starts_with(it)) =>
            {
                Response::status(401)
            }
            path if path.ends_with("/listKeys") => {
                Response::json(json!({ "keys": [{ "value": "a2V5" }] }))
            }
            path if path.ends_with(":generateAccessToken") => Response::json(
                json!({ "accessToken": "issued-again", "expireTime": "2100-01-01T00:00:00Z" }),
            ),
            _ => storage.answer(request),
        }
    })
}

impl Cloud {
    /// The first request to a path with this ending, after reading the state.
    #[track_caller]
    fn asked(&self, ending: &str) -> Request {
        self.project.reconcile("state list").success();
        self.server
            .requests()
            .into_iter()
            .find(|it| it.path.ends_with(ending))
            .unwrap()
    }

    #[track_caller]
    fn assert_token_request_has(&self, part: &str) {
        let body = String::from_utf8(self.asked("/token").body).unwrap();
        assert!(body.contains(part), "{body}");
    }
}

fn user_login() -> Value {
    json!({ "type": "authorized_user", "client_id": "c", "client_secret": "s3cret", "refresh_token": "refresher" })
}

#[test]
fn google_takes_a_users_login_from_gcloud() {
    let cloud = cloud(GCS, "");
    cloud.project.write(
        "../home/.config/gcloud/application_default_credentials.json",
        user_login().to_string(),
    );
    cloud.assert_token_request_has("refresher");
}

#[test]
fn google_takes_a_service_accounts_key_and_impersonates_with_it() {
    let mut cloud = cloud(
        GCS,
        "impersonate_service_account = \"state@p.iam.gserviceaccount.com\"",
    );
    let key = rcgen::KeyPair::generate_for(&rcgen::PKCS_RSA_SHA256)
        .unwrap()
        .serialize_pem();
    let account = json!({ "type": "service_account", "client_email": "ci@p.iam.gserviceaccount.com", "private_key": key });
    cloud
        .project
        .set_env("GOOGLE_CREDENTIALS", account.to_string());
    cloud.assert_token_request_has("jwt-bearer&assertion=ey");
    assert_eq!(
        cloud.asked(".tfstate").header("authorization"),
        Some("Bearer issued-again")
    );
}

#[test]
fn google_impersonates_with_an_access_token() {
    let cloud = cloud(
        GCS,
        "access_token = \"issued\"\nimpersonate_service_account = \"state@p.iam.gserviceaccount.com\"",
    );
    assert_eq!(
        cloud.asked(".tfstate").header("authorization"),
        Some("Bearer issued-again")
    );
}

#[test]
fn google_sends_no_token_when_the_environment_names_another_universe() {
    let mut cloud = cloud(GCS, "access_token = \"issued\"");
    cloud
        .project
        .set_env("GOOGLE_CLOUD_UNIVERSE_DOMAIN", "example.com");
    cloud
        .project
        .reconcile("state list")
        .fails_with("GOOGLE_CLOUD_UNIVERSE_DOMAIN");
    assert!(cloud.server.requests().is_empty());
    cloud
        .project
        .set_env("GOOGLE_CLOUD_UNIVERSE_DOMAIN", "googleapis.com");
    cloud.project.reconcile("state list").success();
}

#[test]
fn google_exchanges_a_workloads_token() {
    let mut cloud = cloud(GCS, "");
    let settings = json!({
        "type": "external_account",
        "audience": "//iam.googleapis.com/projects/1/locations/global/workloadIdentityPools/p/providers/ci",
        "subject_token_type": "urn:ietf:params:oauth:token-type:jwt",
        "token_url": "https://sts.googleapis.com/v1/token",
        "credential_source": { "file": "token" },
    });
    cloud
        .project
        .write("token", "federated")
        .write("login.json", format!("\u{feff}{settings}\r\n"));
    cloud
        .project
        .set_env("GOOGLE_APPLICATION_CREDENTIALS", "login.json");
    cloud.assert_token_request_has("federated");
}

#[test]
fn google_asks_the_machine_only_when_nothing_is_given() {
    let metadata = crate::support::Server::http(|_| {
        Response::json(json!({ "access_token": "issued", "expires_in": 3600 }))
    });
    let mut cloud = cloud(GCS, "");
    let run = cloud
        .project
        .reconcile("plan")
        .fails_with("gcloud auth application-default login");
    run.never_says("may have taken the lock");
    cloud.project.set_env("GCE_METADATA_HOST", metadata.host());
    cloud
        .project
        .set_env("GOOGLE_CREDENTIALS", r#"{"type": "s3cret"}"#);
    cloud
        .project
        .reconcile("state list")
        .fails_with("No usable credentials")
        .never_says("s3cret");
    assert!(metadata.requests().is_empty());
    cloud.project.remove_env("GOOGLE_CREDENTIALS");
    cloud.project.reconcile("state list").success();
}

#[test]
fn azure_looks_the_key_up_with_a_client_secret() {
    let cloud = cloud(
        AZURERM,
        &format!("{APPLICATION}client_secret = \"s3cret\"\nresource_group_name = \"rg\""),
    );
    cloud
        .project
        .reconcile("state list")
        .fails_with("needs `subscription_id`");
    cloud.project.edit(
        "backend.tf",
        "client_secret",
        "subscription_id = \"sub\"\nclient_secret",
    );
    cloud.assert_token_request_has("management.core.windows.net");
    assert!(
        cloud
            .asked("/listKeys")
            .path
            .starts_with("/subscriptions/sub/resourceGroups/rg/")
    );
    assert!(
        cloud
            .asked(".tfstate")
            .header("authorization")
            .unwrap()
            .starts_with("SharedKey acc:")
    );
}

#[test]
fn azure_exchanges_a_pipelines_oidc_token() {
    let mut cloud = cloud(
        AZURERM,
        &format!("{APPLICATION}use_oidc = true\nuse_azuread_auth = true"),
    );
    cloud
        .project
        .reconcile("state list")
        .fails_with("Invalid `use_oidc`");
    cloud.project.set_env(
        "ACTIONS_ID_TOKEN_REQUEST_URL",
        format!("{}/oidc?v=2", cloud.server.url()),
    );
    cloud
        .project
        .set_env("ACTIONS_ID_TOKEN_REQUEST_TOKEN", "runner");
    cloud.assert_token_request_has("client_assertion=federated");
    assert_eq!(
        cloud.asked("/oidc").query,
        "v=2&audience=api%3A%2F%2FAzureADTokenExchange"
    );
}

#[test]
fn azure_takes_the_identity_that_kubernetes_gives_a_pod() {
    let mut cloud = cloud(
        AZURERM,
        "use_aks_workload_identity = true\nuse_azuread_auth = true",
    );
    cloud.project.write("token", "federated\n");
    for (name, value) in [
        ("AZURE_FEDERATED_TOKEN_FILE", "token"),
        ("AZURE_CLIENT_ID", "pod"),
        ("AZURE_TENANT_ID", "t"),
    ] {
        cloud.project.set_env(name, value);
    }
    cloud.assert_token_request_has("client_assertion=federated&");
}

#[test]
fn azure_takes_a_managed_identity() {
    let mut cloud = cloud(
        AZURERM,
        "use_msi = true\nclient_id = \"assigned\"\nuse_azuread_auth = true",
    );
    // With both of these, the machine's metadata address is not asked.
    cloud.project.set_env(
        "IDENTITY_ENDPOINT",
        format!("{}/identity/token", cloud.server.url()),
    );
    cloud.project.set_env("IDENTITY_HEADER", "h");
    assert!(
        cloud
            .asked("/identity/token")
            .query
            .contains("client_id=assigned")
    );
    cloud
        .project
        .set_env("ARM_MSI_ENDPOINT", cloud.server.url());
    cloud
        .project
        .reconcile("state list")
        .fails_with("ARM_MSI_ENDPOINT");
}

#[test]
fn azure_takes_the_login_and_the_subscription_of_its_cli() {
    let mut cloud = cloud(AZURERM, "resource_group_name = \"rg\"");
    cloud.project.set_env("PATH", cloud.project.path("bin"));
    cloud
        .project
        .reconcile("state list")
        .fails_with("not found");
    let answer = json!({ "id": "selected", "accessToken": "issued", "expires_on": 4102444800_u64, "tokenType": "Bearer" });
    cloud
        .project
        .write("bin/az", format!("#!/bin/sh\necho '{answer}'\n"));
    set_permissions(cloud.project.path("bin/az"), Permissions::from_mode(0o755)).unwrap();
    assert!(
        cloud
            .asked("/listKeys")
            .path
            .starts_with("/subscriptions/selected/")
    );
}
