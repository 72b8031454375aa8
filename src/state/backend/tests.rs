use super::*;
use crate::value::json;

async fn opened(kind: &str, config: &str, workspace: &str) -> Result<Arc<dyn Backend>> {
    opened_with(kind, config, workspace, &[]).await
}

async fn opened_with(
    kind: &str,
    config: &str,
    workspace: &str,
    env: &[(&str, &str)],
) -> Result<Arc<dyn Backend>> {
    let settings = BackendSettings {
        kind: kind.into(),
        config: json::decode_implied(config).unwrap(),
        span: None,
    };
    let always = [
        ("AWS_REGION", "eu-west-1"),
        ("AWS_EC2_METADATA_DISABLED", "True"),
    ];
    let env = always
        .iter()
        .chain(env)
        .map(|&(name, value)| (name.into(), value.into()));
    open(
        &WorkingDir::OF_PROCESS,
        &settings,
        workspace,
        &env.collect(),
    )
    .await
}

#[tokio::test]
async fn a_profile_can_say_where_the_bucket_is() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let profiles = "[default]\nendpoint_url = http://all\n[profile p]\nservices = s\n\
        endpoint_url = http://all\n[services s]\ns3 =\n  endpoint_url = http://own\n";
    std::fs::write(&file, profiles).unwrap();
    let config = r#"{"bucket":"b","key":"k","shared_credentials_files":["absent"]}"#;
    for (variable, location) in [
        (("AWS_PROFILE", ""), "s3://b/k on http://all"),
        (("AWS_PROFILE", "p"), "s3://b/k on http://own"),
        (("AWS_ENDPOINT_URL", "http://set"), "s3://b/k on http://set"),
        (("AWS_IGNORE_CONFIGURED_ENDPOINT_URLS", "true"), "s3://b/k"),
    ] {
        let env = [variable, ("AWS_CONFIG_FILE", file.path().to_str().unwrap())];
        let backend = opened_with("s3", config, "default", &env).await.unwrap();
        assert_eq!(backend.location(), location);
    }
}

#[tokio::test]
async fn states_are_where_terraform_keeps_them() {
    for (kind, config, workspace, location) in [
        ("local", r#"{"path":"a/b"}"#, "default", "a/b"),
        (
            "gcs",
            r#"{"bucket":"b"}"#,
            "default",
            "gs://b/default.tfstate",
        ),
        (
            "gcs",
            r#"{"bucket":"b","prefix":"/./p/q/../r/"}"#,
            "w",
            "gs://b/p/r/w.tfstate",
        ),
        (
            "azurerm",
            r#"{"storage_account_name":"acc","container_name":"con","key":"k/s","sas_token":"s"}"#,
            "w",
            "azurerm://acc/con/k/senv:w",
        ),
        (
            "local",
            r#"{"path":"a/b"}"#,
            "w",
            "terraform.tfstate.d/w/terraform.tfstate",
        ),
        (
            "s3",
            r#"{"bucket":"b","key":"k/s","encrypt":"true"}"#,
            "default",
            "s3://b/k/s",
        ),
        (
            "s3",
            r#"{"bucket":"b","key":"k/s"}"#,
            "w",
            "s3://b/env:/w/k/s",
        ),
        (
            "s3",
            r#"{"bucket":"b","key":"k","workspace_key_prefix":""}"#,
            "w",
            "s3://b/w/k",
        ),
        (
            "s3",
            r#"{"bucket":"b","key":"k","endpoints":{"s3":"http://u:s3cret@minio:9000"}}"#,
            "default",
            "s3://b/k on http://minio:9000",
        ),
        (
            "http",
            r#"{"address":"http://u:s3cret@h/s?t=s3cret"}"#,
            "default",
            "http://h/s",
        ),
        (
            "pg",
            r#"{"conn_str":"postgres://u:s3cret@h/d"}"#,
            "w",
            "postgres://h:5432/d (terraform_remote_state.states, w)",
        ),
    ] {
        assert_eq!(
            opened(kind, config, workspace).await.unwrap().location(),
            location
        );
    }
}

#[tokio::test]
async fn bad_settings_are_all_named_and_never_quoted() {
    for (kind, config, messages) in [
        (
            "consul",
            "{}",
            &[r#"The "consul" backend is not supported"#][..],
        ),
        (
            "gcs",
            r#"{"encryption_key":"s3cret","credentials":"s3cret"}"#,
            &["needs `bucket`", "256 bits", "Invalid `credentials`"],
        ),
        (
            "azurerm",
            r#"{"access_key":"s3cret!","environment":"s3cret","client_certificate":"s3cret"}"#,
            &[
                "needs `key`",
                "Invalid `access_key`",
                "Invalid `environment`",
                "`client_certificate` is not supported",
            ],
        ),
        ("local", r#"{"pth":"s3cret"}"#, &["no argument `pth`"]),
        (
            "s3",
            r#"{"encrypt":"s3cret"}"#,
            &["needs `bucket`", "needs `key`", "Invalid `encrypt`"],
        ),
        (
            "s3",
            r#"{"key":"a//s3cret","secret_key":"s3cret"}"#,
            &["Invalid `key`", "go together"],
        ),
        (
            "s3",
            r#"{"assume_role":{"arn":"s3cret"}}"#,
            &["`assume_role.arn`", "`assume_role.role_arn`"],
        ),
        (
            "s3",
            r#"{"encrypt":true,"sse_customer_key":"s3cret"}"#,
            &["256 bits"],
        ),
        (
            "s3",
            r#"{"assume_role_policy":"s3cret"}"#,
            &["`assume_role_policy` is not supported"],
        ),
        (
            "http",
            r#"{"address":"s3cret","retry_max":-1}"#,
            &["Invalid `address`", "`retry_max`"],
        ),
        (
            "http",
            r#"{"client_private_key_pem":"s3cret"}"#,
            &["needs `address`", "must both be PEM"],
        ),
        (
            "http",
            r#"{"username":"u","headers":{"Authorization":"s3cret"}}"#,
            &["cannot be combined with `username`"],
        ),
        (
            "pg",
            r#"{"conn_str":"u:s3cret@h"}"#,
            &["Invalid `conn_str`"],
        ),
    ] {
        let errors = opened(kind, config, "default")
            .await
            .err()
            .unwrap()
            .to_string();
        assert!(
            messages.iter().all(|message| errors.contains(message)),
            "{errors}"
        );
        assert!(!errors.contains("s3cret"), "{errors}");
    }
}
