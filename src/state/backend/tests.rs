use super::*;
use crate::value::json;

async fn opened(kind: &str, config: &str, workspace: &str) -> Result<Arc<dyn Backend>> {
    let settings = BackendSettings {
        kind: kind.into(),
        config: json::decode_implied(config).unwrap(),
        span: None,
    };
    let env = [("AWS_REGION".into(), "eu-west-1".into())].into();
    open(Path::new(""), &settings, workspace, &env).await
}

#[tokio::test]
async fn states_are_where_terraform_keeps_them() {
    for (kind, config, workspace, location) in [
        ("local", r#"{"path":"a/b"}"#, "default", "a/b"),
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
        ("gcs", "{}", &[r#"The "gcs" backend is not supported"#][..]),
        ("local", r#"{"pth":"s3cret"}"#, &["no argument `pth`"]),
        (
            "s3",
            r#"{"encrypt":"s3cret"}"#,
            &["needs `bucket`", "needs `key`", "Invalid `encrypt`"],
        ),
        (
            "s3",
            r#"{"key":"a/../s3cret","secret_key":"s3cret"}"#,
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
