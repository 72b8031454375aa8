//! The s3 backend under an IAM policy that allows little more than one state.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::faults::{no_such_key, on_amazon};
use crate::support::{Response, Server};

fn denied() -> Response {
    Response::new(403, "<Error><Code>AccessDenied</Code></Error>")
}

#[test]
fn a_digest_that_cannot_be_read_is_only_a_warning() {
    let server = Server::http(|request| {
        if request.method == "POST" {
            denied()
        } else {
            no_such_key()
        }
    });
    on_amazon(&server, r#"dynamodb_table = "locks""#)
        .reconcile("state list")
        .success()
        .says("without checking its digest");
}

#[test]
fn a_bucket_that_may_not_be_listed_has_the_default_workspace() {
    let server = Server::http(|request| {
        if request.query.contains("list-type") {
            denied()
        } else {
            no_such_key()
        }
    });
    let run = on_amazon(&server, "")
        .reconcile("workspace list")
        .success()
        .says("may not be listed");
    assert_eq!(run.stdout, "* default\n");
}

#[test]
fn a_lock_file_that_was_just_released_is_waited_for() {
    let attempts = AtomicUsize::new(0);
    let server =
        Server::http(
            move |request| match (&*request.method, request.path.ends_with(".tflock")) {
                ("PUT", _) if attempts.fetch_add(1, Ordering::SeqCst) == 0 => Response::status(412),
                ("PUT", _) => Response::ok(""),
                ("GET", true) if attempts.load(Ordering::SeqCst) == 1 => denied(),
                _ => no_such_key(),
            },
        );
    on_amazon(&server, "use_lockfile = true")
        .reconcile("plan --lock-timeout 1m")
        .success();
    assert_eq!(
        server
            .requests()
            .iter()
            .filter(|it| it.method == "PUT")
            .count(),
        2
    );
}
