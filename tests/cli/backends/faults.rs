//! Servers that fail, throttle or answer late.

use std::io::{BufRead, BufReader};
use std::sync::{Arc, Mutex, mpsc};

use super::place::Place;
use super::{Running, SIMPLE};
use crate::support::{FILES, Project, Request, Response, Server};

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
    remote.lock().unwrap().writes_left = Some(1);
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
    remote.lock().unwrap().writes_left = None;
    project.reconcile("state push errored.tfstate").success();
    place
        .project("")
        .reconcile("state list")
        .success()
        .says("terraform_data.one");
}

#[test]
fn nothing_is_changed_if_the_state_cannot_be_written_to_begin_with() {
    let (place, remote) = Place::http();
    remote.lock().unwrap().writes_left = Some(0);
    let project = place.project(&format!(
        r#"{FILES}resource "files_file" "a" {{ path = "a" }}"#
    ));
    project
        .reconcile("apply --auto-approve")
        .fails_with("No change is started")
        .says("503");
    assert!(!project.exists("a") && !project.exists("errored.tfstate"));
    assert_eq!(project.reconcile("state list").success().stderr, "");
    assert_eq!(remote.lock().unwrap().lock, None);
}

#[test]
fn the_ids_of_what_could_not_be_stored_are_printed_and_secret_ones_masked() {
    let (place, remote) = Place::http();
    remote.lock().unwrap().writes_left = Some(1);
    let config = r#"
resource "files_file" "plain" {
  count = 70
  path  = "live/file ${count.index}"
}
resource "files_file" "secret" { path = sensitive("live/hunter22") }
"#;
    let failed = place
        .project(&format!("{FILES}{config}"))
        .reconcile("apply --auto-approve")
        .fails_with("files_file.secret  (sensitive")
        .never_says("hunter22");
    for index in 0..70 {
        let line = format!("  files_file.plain[{index}]  'live/file {index}'\n");
        assert!(failed.stderr.contains(&line), "{failed}");
    }
}

#[test]
fn a_state_that_went_back_is_warned_of_until_it_is_restored() {
    const WARNING: &str = "older than the one that this machine last wrote";
    let (place, remote) = Place::http();
    let project = place.project(SIMPLE);
    project.reconcile("apply --auto-approve").success();
    let earlier = remote.lock().unwrap().state.clone();
    project
        .edit("main.tf", "s3cret", "other")
        .reconcile("apply --auto-approve")
        .success()
        .never_says(WARNING);
    remote.lock().unwrap().state.clear();
    project
        .reconcile("state list")
        .success()
        .says("there is none now");
    remote.lock().unwrap().state = earlier;
    place
        .project(SIMPLE)
        .reconcile("plan")
        .success()
        .never_says(WARNING);

    let warned = project.reconcile("plan").success();
    assert_eq!(warned.stderr.matches(WARNING).count(), 1, "{warned}");
    let mut lines = warned.stderr.lines();
    let advice = lines.find_map(|line| line.trim().strip_prefix("reconcile "));
    project.reconcile(advice.unwrap()).success();
    project
        .reconcile("plan --detailed-exitcode")
        .success()
        .never_says(WARNING);
}

#[test]
fn a_write_on_a_state_that_went_back_spares_the_copy_of_the_later_one() {
    let (place, remote) = Place::http();
    let project = place.project(r#"resource "terraform_data" "a" { count = 2 }"#);
    project.reconcile("apply --auto-approve").success();
    let earlier = remote.lock().unwrap().state.clone();
    project.reconcile("state rm terraform_data.a[0]").success();
    let serial = || project.reconcile("state pull").success().json()["serial"].as_u64();
    let later = serial();
    remote.lock().unwrap().state = earlier;
    project.reconcile("state rm terraform_data.a[1]").success();
    assert!(serial() > later);
}

fn asks_for_lock(request: &Request) -> bool {
    String::from_utf8_lossy(&request.body).contains("Operation")
}

#[test]
fn a_lock_whose_every_answer_is_lost_is_named_with_the_way_to_release_it() {
    let projects: [fn(&Server) -> Project; 3] = [
        locked_by,
        |server| on_amazon(server, "use_lockfile = true\nmax_retries = 1"),
        |server| on_amazon(server, "dynamodb_table = \"locks\"\nmax_retries = 1"),
    ];
    let id = regex::Regex::new("[0-9a-f-]{36}").unwrap();
    for project in projects {
        let run = |answer: Response| {
            let server = Server::http(move |request| {
                if asks_for_lock(request) {
                    answer.clone()
                } else if request.method == "GET" {
                    no_such_key()
                } else {
                    Response::ok("{}")
                }
            });
            let mut project = project(&server);
            project.set_env("TF_HTTP_RETRY_MAX", "1");
            let failed = project.reconcile("plan").fails_with("Cannot lock");
            let sent = server.requests().into_iter().find(asks_for_lock);
            (failed, sent.unwrap().body)
        };
        for answer in [Response::hang_up(), Response::status(504)] {
            let (failed, sent) = run(answer);
            let id = id.find(str::from_utf8(&sent).unwrap()).unwrap().as_str();
            failed
                .says("may have taken the lock")
                .says(&format!("reconcile force-unlock {id}"));
        }
        run(Response::status(403)).0.never_says("force-unlock");
    }
}

#[test]
fn a_holder_that_is_not_named_may_be_our_own_lost_request() {
    let taken = Mutex::new(false);
    let server = Server::http(move |request| {
        if !asks_for_lock(request) {
            Response::status(404)
        } else if std::mem::replace(&mut *taken.lock().unwrap(), true) {
            Response::status(423)
        } else {
            Response::hang_up()
        }
    });
    locked_by(&server)
        .reconcile("plan")
        .fails_with("may have taken the lock")
        .says("reconcile force-unlock");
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
    running.send(libc::SIGINT);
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
