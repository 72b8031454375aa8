//! Servers that fail, throttle or answer late.

use std::io::{BufRead, BufReader};
use std::sync::{Arc, Mutex, mpsc};

use super::place::Place;
use super::{Running, SIMPLE};
use crate::support::{Project, Response, Server};

fn locked_by(server: &Server) -> Project {
    let mut project = Project::with_config("terraform {\n  backend \"http\" {}\n}\n");
    for name in ["ADDRESS", "LOCK_ADDRESS", "UNLOCK_ADDRESS"] {
        project.set_env(&format!("TF_HTTP_{name}"), server.url());
    }
    project
}

/// `server` stands in for both S3 and DynamoDB.
pub fn on_amazon(server: &Server, arguments: &str) -> Project {
    let mut project = Project::with_config(&format!(
        "terraform {{\n  backend \"s3\" {{\n    bucket = \"b\"\n    key = \"k\"\n    {arguments}\n  }}\n}}\n"
    ));
    project.set_env("AWS_ENDPOINT_URL", server.url());
    project.set_env("AWS_REGION", "eu-west-1");
    project.set_env("AWS_ACCESS_KEY_ID", "lab");
    project.set_env("AWS_SECRET_ACCESS_KEY", "lab");
    project
}

pub fn no_such_key() -> Response {
    Response::new(404, "<Error><Code>NoSuchKey</Code></Error>")
}

#[test]
fn server_errors_and_dropped_connections_are_ridden_out() {
    for fault in [Response::status(502), Response::hang_up()] {
        let (place, remote) = Place::http();
        remote.lock().unwrap().flaky = Some(fault);
        place
            .project(SIMPLE)
            .reconcile("apply --auto-approve")
            .success();
        place
            .project(SIMPLE)
            .reconcile("plan --detailed-exitcode")
            .success();
        assert_eq!(remote.lock().unwrap().lock, None);
    }
}

#[test]
fn a_write_that_keeps_failing_leaves_a_copy_to_push() {
    let (place, remote) = Place::http();
    remote.lock().unwrap().refuses_writes = true;
    let project = place
        .project(r#"resource "terraform_data" "one" { triggers_replace = sensitive("s3cret") }"#);
    let failed = project.reconcile("apply --auto-approve").fails_with("503");
    failed
        .says("reconcile state push errored.tfstate")
        .never_says("s3cret");
    project
        .reconcile("state list")
        .success()
        .says("terraform_data.one");
    remote.lock().unwrap().refuses_writes = false;
    project.reconcile("state push errored.tfstate").success();
    place
        .project("")
        .reconcile("state list")
        .success()
        .says("terraform_data.one");
}

#[test]
fn a_refusal_that_repeats_the_request_is_no_lock() {
    let server = Server::http(|request| match &*request.method {
        "LOCK" => Response::new(423, &request.body),
        _ => Response::status(404),
    });
    locked_by(&server)
        .reconcile("plan")
        .fails_with("The state is locked");
}

#[test]
fn an_interrupt_while_the_lock_is_being_taken_leaves_no_lock() {
    let (asked, hears) = mpsc::channel();
    let (answer, waits) = mpsc::channel();
    let waits = Mutex::new(waits);
    let server = Server::http(move |request| {
        if request.method == "LOCK" {
            asked.send(()).unwrap();
            waits.lock().unwrap().recv().unwrap()
        }
        Response::ok("")
    });
    let project = locked_by(&server);
    let mut running = Running::start(&project, "reconcile", "plan");
    hears.recv().unwrap();
    running.send_interrupt();
    let mut said = BufReader::new(running.0.stderr.take().unwrap()).lines();
    assert!(said.any(|line| line.unwrap().contains("nterrupt")));
    answer.send(()).unwrap();
    assert_eq!(running.0.wait().unwrap().code(), Some(1));
    assert_eq!(server.requests().last().unwrap().method, "UNLOCK");
}

#[test]
fn a_table_that_throttles_is_asked_again() {
    let throttle =
        r#"{"__type":"com.amazonaws.dynamodb.v20120810#ProvisionedThroughputExceededException"}"#;
    let throttled = Mutex::new(false);
    let server = Server::http(move |request| match &*request.method {
        "GET" => no_such_key(),
        _ if std::mem::replace(&mut *throttled.lock().unwrap(), true) => Response::ok("{}"),
        _ => Response::new(400, throttle),
    });
    let project = on_amazon(&server, r#"dynamodb_table = "locks""#);
    project.reconcile("state list").success();
}

#[test]
fn an_unlock_whose_answer_is_lost_spares_the_next_holder() {
    let (lock, next) = (Arc::new(Mutex::new(Vec::new())), br#"{"ID":"next"}"#);
    let shared = lock.clone();
    let server = Server::http(move |request| {
        let mut lock = shared.lock().unwrap();
        match &*request.method {
            _ if !request.path.ends_with(".tflock") => return no_such_key(),
            "PUT" => *lock = request.body.clone(),
            "DELETE" if *lock == next => lock.clear(),
            "DELETE" => {
                *lock = next.to_vec();
                return Response::hang_up();
            }
            _ => {}
        }
        Response::ok(&*lock)
    });
    on_amazon(&server, "use_lockfile = true")
        .reconcile("plan")
        .success();
    assert_eq!(*lock.lock().unwrap(), next);
}
