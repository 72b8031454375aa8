//! The calls that the s3 backend makes to STS.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::json;

use super::faults::{no_such_key, on_amazon};
use crate::support::registry::sha256;
use crate::support::{Request, Response, Server};

const ROLE: &str = r#"assume_role = { role_arn = "arn:role" }"#;
/// How often `state list` calls a backend that fails. Each call asks for credentials.
const BACKEND_CALLS: usize = 2;

/// The answer to `action` that issues credentials with this access key.
pub fn issued(action: &str, access_key: &str) -> Response {
    issued_until(action, access_key, "2100-01-01T00:00:00Z")
}

fn issued_until(action: &str, access_key: &str, expiry: &str) -> Response {
    Response::ok(format!(
        "<{action}Response><{action}Result><Credentials><AccessKeyId>{access_key}</AccessKeyId>\
        <SecretAccessKey>s3cret</SecretAccessKey><SessionToken>t</SessionToken>\
        <Expiration>{expiry}</Expiration></Credentials></{action}Result></{action}Response>"
    ))
}

/// Answers as an STS that issues any role, and as an empty bucket.
fn amazon(request: &Request) -> Response {
    match parameters(request).get("Action") {
        Some(action) => issued(action, action),
        None => no_such_key(),
    }
}

fn parameters(request: &Request) -> BTreeMap<String, String> {
    let pairs = url::form_urlencoded::parse(&request.body);
    pairs.into_owned().collect()
}

fn parameter_lines(request: &Request) -> Vec<String> {
    let pairs = parameters(request).into_iter();
    pairs.map(|(name, it)| format!("{name}={it}")).collect()
}

fn signature(request: &Request) -> &str {
    request.header("authorization").unwrap_or_default()
}

#[test]
fn every_argument_of_a_role_reaches_the_endpoint_as_given() {
    let server = Server::http(amazon);
    let arguments = format!(
        r#"endpoints  = {{ sts = "{}/gateway/sts?tenant=a" }}
        sts_region = "us-west-2"
        assume_role_with_web_identity = {{ role_arn = "arn:first", web_identity_token = " jwt\n" }}
        assume_role = {{
          role_arn = "arn:second", session_name = "ci", duration = "1h30m", external_id = "x&y"
          policy = "{{}}", policy_arns = ["arn:policy"], source_identity = "me"
          tags = {{ team = "web" }}, transitive_tag_keys = ["team"]
        }}"#,
        server.url()
    );
    let project = on_amazon(&server, &arguments);
    project.reconcile("state list").success();
    let requests = server.requests();
    let [first, second, read, ..] = &requests[..] else {
        panic!("{requests:?}");
    };
    assert_eq!(
        parameter_lines(first),
        [
            "Action=AssumeRoleWithWebIdentity",
            "RoleArn=arn:first",
            "RoleSessionName=reconcile",
            "Version=2011-06-15",
            "WebIdentityToken=jwt",
        ]
    );
    assert_eq!(
        parameter_lines(second),
        [
            "Action=AssumeRole",
            "DurationSeconds=5400",
            "ExternalId=x&y",
            "Policy={}",
            "PolicyArns.member.1.arn=arn:policy",
            "RoleArn=arn:second",
            "RoleSessionName=ci",
            "SourceIdentity=me",
            "Tags.member.1.Key=team",
            "Tags.member.1.Value=web",
            "TransitiveTagKeys.member.1=team",
            "Version=2011-06-15",
        ]
    );
    assert_eq!(
        (&*second.path, &*second.query),
        ("/gateway/sts", "tenant=a")
    );
    assert_eq!(second.header("user-agent"), read.header("user-agent"));
    assert_eq!(signature(first), "");
    assert!(signature(second).contains("Credential=AssumeRoleWithWebIdentity/"));
    assert!(signature(second).contains("/us-west-2/sts/"));
    assert!(signature(read).contains("Credential=AssumeRole/"));
}

#[test]
fn sts_is_reached_through_the_backends_proxy() {
    let (proxy, endpoint) = (Server::http(amazon), Server::http(amazon));
    let arguments = format!("role_arn = \"arn:role\"\nhttp_proxy = \"{}\"", proxy.url());
    let mut project = on_amazon(&endpoint, &arguments);
    // No loopback address is ever proxied, and this name leads nowhere without the proxy.
    project.set_env("AWS_ENDPOINT_URL", "http://amazon.invalid");
    project.remove_env("NO_PROXY");
    project.remove_env("no_proxy");
    project.reconcile("state list").success();
    assert_eq!(parameters(&proxy.requests()[0])["RoleArn"], "arn:role");
    assert!(endpoint.requests().is_empty());
}

#[test]
fn the_certificate_of_sts_is_checked_against_the_backends_bundle() {
    let server = Server::https(amazon);
    let mut project = on_amazon(&server, &format!("{ROLE}\nmax_retries = 0")).trusting_servers();
    project.remove_env("SSL_CERT_FILE");
    project.reconcile("state list").fails_with("certificate");
    assert!(server.requests().is_empty());
    project.set_env("AWS_CA_BUNDLE", project.home().join("servers.pem"));
    project.reconcile("state list").success();
}

#[test]
fn sts_is_asked_again_after_throttling_or_a_dropped_connection() {
    let attempts = AtomicUsize::new(0);
    let server = Server::http(
        move |request| match attempts.fetch_add(1, Ordering::SeqCst) {
            0 => Response::new(400, "<Error><Code>Throttling</Code></Error>"),
            1 => Response::hang_up(),
            2 => Response::new(400, "<Error><Code>InvalidIdentityToken</Code></Error>"),
            3 => Response::new(400, "<Error><Code>IDPCommunicationError</Code></Error>"),
            _ => amazon(request),
        },
    );
    on_amazon(&server, ROLE).reconcile("state list").success();

    let server = Server::http(|_| Response::status(503));
    on_amazon(&server, &format!("{ROLE}\nmax_retries = 1"))
        .reconcile("state list")
        .fails_with("AssumeRole failed: sts answered 503");
    assert_eq!(server.requests().len(), 2 * BACKEND_CALLS);
}

#[test]
fn a_failure_of_sts_is_reported_without_secrets() {
    let error = |code, message| {
        format!(
            "<ErrorResponse><Error><Code>{code}</Code><Message>{message}</Message></Error></ErrorResponse>"
        )
    };
    for (answer, expected) in [
        (
            Response::new(403, error("AccessDenied", "Not trusted")),
            "AssumeRole failed: sts answered 403 AccessDenied: Not trusted",
        ),
        (
            Response::new(403, error("SignatureDoesNotMatch", "s3cret")),
            "AssumeRole failed: sts answered 403 SignatureDoesNotMatch",
        ),
        (
            Response::new(
                400,
                error("ValidationError", "The duration is too long for s3cret"),
            ),
            "ValidationError: The duration is too long for (sensitive)",
        ),
        (Response::ok("<s3cret/>"), "answer of sts cannot be read"),
        (issued("AssumeRole", ""), "answer of sts cannot be read"),
    ] {
        let server = Server::http(move |_| answer.clone());
        let mut project = on_amazon(&server, ROLE);
        project.set_env("AWS_SESSION_TOKEN", "s3cret");
        project
            .reconcile("-vvv state list")
            .fails_with(expected)
            .never_says("s3cret");
        assert_eq!(server.requests().len(), BACKEND_CALLS);
    }
}

#[test]
fn credentials_that_are_still_good_outlast_a_failed_renewal() {
    let attempts = AtomicUsize::new(0);
    let soon = jiff::Timestamp::now() + jiff::SignedDuration::from_mins(4);
    let server = Server::http(move |request| match &*request.method {
        "POST" if attempts.fetch_add(1, Ordering::SeqCst) > 0 => Response::status(403),
        "POST" => issued_until("AssumeRole", "short", &format!("{soon:.0}")),
        _ => no_such_key(),
    });
    on_amazon(&server, ROLE).reconcile("state list").success();
    let methods: Vec<_> = server.requests().into_iter().map(|it| it.method).collect();
    assert!(
        methods.iter().filter(|it| *it == "POST").count() > 1,
        "{methods:?}"
    );
}

#[test]
fn a_profile_without_keys_leaves_them_to_the_machine() {
    let server = Server::http(|request| match &*request.path {
        "/role" => Response::json(json!({
            "AccessKeyId": "machine", "SecretAccessKey": "s", "Token": "t", "Expiration": "2100-01-01T00:00:00Z",
        })),
        _ => no_such_key(),
    });
    let mut project = on_amazon(&server, r#"profile = "ci""#);
    project.write("../home/.aws/config", "[profile ci]\nregion = eu-west-1\n");
    project.set_env(
        "AWS_CONTAINER_CREDENTIALS_FULL_URI",
        format!("{}/role", server.url()),
    );
    project.reconcile("state list").success();
    assert!(signature(server.requests().last().unwrap()).contains("Credential=machine/"));
}

#[test]
fn the_session_of_aws_login_is_used() {
    let (server, session) = (Server::http(amazon), "arn:aws:iam::123456789012:user/me");
    let cached = json!({
        "accessToken": {
            "accessKeyId": "console", "secretAccessKey": "s", "sessionToken": "t",
            "accountId": "123456789012", "expiresAt": "2100-01-01T00:00:00Z",
        },
        "tokenType": "aws_sigv4", "refreshToken": "r", "idToken": "i", "clientId": "c", "dpopKey": "k",
    });
    let project = on_amazon(&server, r#"profile = "me""#);
    project.write(
        "../home/.aws/config",
        format!("[profile me]\nlogin_session = {session}\n"),
    );
    project.write(
        format!(
            "../home/.aws/login/cache/{}.json",
            sha256(session.as_bytes())
        ),
        cached.to_string(),
    );
    project.reconcile("state list").success();
    assert!(signature(&server.requests()[0]).contains("Credential=console/"));
}
