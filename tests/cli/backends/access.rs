//! Credentials, and the certificates that a server is checked against.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use super::SIMPLE;
use super::faults::{no_such_key, on_amazon};
use super::roles::issued;
use crate::support::{Project, Server, Service};

#[test]
fn aws_credentials_are_looked_for_in_the_order_of_the_peers() {
    let server = Server::http(|request| match &*request.method {
        "POST" => issued("AssumeRoleWithWebIdentity", "web"),
        _ => no_such_key(),
    });
    let signer = |project: &Project| {
        project.reconcile("state list").success();
        let last = server.requests().pop().unwrap();
        let (_, signed) = last
            .header("authorization")
            .unwrap()
            .split_once('=')
            .unwrap();
        signed.split('/').next().unwrap().to_owned()
    };
    let mut project = on_amazon(&server, "");
    let keys = "[default]\naws_access_key_id = file\naws_secret_access_key = s\n";
    project.write(project.home().join(".aws/credentials"), keys);
    project.write("token", "t");
    project.set_env("AWS_WEB_IDENTITY_TOKEN_FILE", "token");
    project.set_env("AWS_ROLE_ARN", "arn:aws:iam::123456789012:role/ci");
    assert_eq!(signer(&project), "lab");
    project.remove_env("AWS_ACCESS_KEY_ID");
    assert_eq!(signer(&project), "web");
    project.remove_env("AWS_WEB_IDENTITY_TOKEN_FILE");
    assert_eq!(signer(&project), "file");
    project.set_env("AWS_PROFILE", "mistyped");
    project
        .reconcile("state list")
        .fails_with(r#"no profile "mistyped""#);
}

#[test]
#[ignore = "needs the lab"]
fn pg_works_over_tls_and_with_a_password_file() {
    let server = Service::start("postgres");
    let backend = "terraform {\n  backend \"pg\" {}\n}\n";
    let mut project = Project::with_config(&format!("{backend}{SIMPLE}")).using(&server);
    project.remove_env("PGSSLMODE");
    project.remove_env("PGPASSWORD");
    let passwords = project.home().join(".pgpass");
    project.write(
        &passwords,
        format!("*:*:*:postgres:{}\n", server.var("PGPASSWORD")),
    );
    let set_mode = |mode| fs::set_permissions(&passwords, Permissions::from_mode(mode)).unwrap();
    set_mode(0o644);
    project.reconcile("state list").fails_with("mode 0600");
    set_mode(0o600);
    project.reconcile("apply --auto-approve").success();

    let other = rcgen::generate_simple_self_signed(["other".to_owned()]).unwrap();
    project.write("other.crt", other.cert.pem());
    let own = server.var("LAB_POSTGRES_CERTIFICATE");
    for (mode, roots, host, is_accepted) in [
        ("verify-full", own, "127.0.0.1", true),
        ("verify-full", own, "localhost", false),
        ("verify-ca", own, "localhost", true),
        ("require", "other.crt", "127.0.0.1", false),
    ] {
        let settings = format!("sslmode={mode} sslrootcert={roots} host={host}");
        project.set_env("PG_CONN_STR", settings);
        let listed = project.reconcile("state list");
        if is_accepted {
            listed.success().says("terraform_data.one")
        } else {
            listed.fails_with("invalid peer certificate")
        };
    }
}
