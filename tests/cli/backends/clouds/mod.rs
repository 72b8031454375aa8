//! The gcs and azurerm backends against a server that stands in for every host of both clouds, and can fail.

mod credentials;
mod storage;

use std::sync::{Arc, Mutex};

use super::{SIMPLE, assert_results_are_kept};
use crate::support::{Project, Request, Response, Server};
use storage::{STATE, Storage, writes_state};

const GCS: &str = "backend \"gcs\" {\n bucket = \"b\"\n";
const AZURERM: &str = "backend \"azurerm\" {\n storage_account_name = \"acc\"\n container_name = \"con\"\n key = \"default.tfstate\"\n";
const BOTH: [(&str, &str); 2] = [
    (GCS, "access_token = \"s3cret\""),
    (AZURERM, "sas_token = \"?sig=s3cret\""),
];

struct Cloud {
    project: Project,
    storage: Arc<Mutex<Storage>>,
    server: Server,
}

impl Cloud {
    /// `gateway` is given each request, and how many writes of the state came before it.
    fn new(
        (backend, arguments): (&str, &str),
        gateway: impl Fn(&mut Storage, &Request, usize) -> Response + Send + Sync + 'static,
    ) -> Self {
        let storage = Arc::new(Mutex::new(Storage::default()));
        let (shared, writes) = (storage.clone(), Mutex::new(0));
        let server = Server::https(move |request| {
            let writes = &mut *writes.lock().unwrap();
            let response = gateway(&mut shared.lock().unwrap(), request, *writes);
            *writes += usize::from(writes_state(request));
            response
        });
        let mut project = Project::with_config(SIMPLE).proxied_by(&server);
        project.write(
            "backend.tf",
            format!("terraform {{\n{backend}{arguments}\n}}\n}}\n"),
        );
        // An apply then writes twice: before its first call, and at its end.
        project.set_env("TF_STATE_PERSIST_INTERVAL", "3600");
        Self {
            project,
            storage,
            server,
        }
    }

    #[track_caller]
    fn assert_up_to_date(&self) {
        assert_eq!(
            self.project
                .reconcile("plan --detailed-exitcode")
                .success()
                .stderr,
            ""
        );
        assert!(!self.storage.lock().unwrap().is_locked());
    }
}

#[test]
fn each_request_may_take_effect_and_still_be_answered_with_503() {
    for backend in BOTH {
        let answered = Mutex::new(false);
        let cloud = Cloud::new(backend, move |storage, request, _| {
            let (response, answered) = (storage.answer(request), &mut *answered.lock().unwrap());
            *answered = !*answered || matches!(&*request.method, "GET" | "HEAD");
            if *answered {
                response
            } else {
                Response::new(503, "s3cret")
            }
        });
        cloud.project.reconcile("apply --auto-approve").success();
        cloud.assert_up_to_date();
    }
}

#[test]
fn a_write_that_arrives_after_the_run_overwrites_nothing() {
    for backend in BOTH {
        let cloud = Cloud::new(backend, |storage, request, writes| match writes {
            0 if writes_state(request) => Response::status(504),
            _ => storage.answer(request),
        });
        cloud.project.reconcile("apply --auto-approve").success();
        cloud
            .project
            .edit("main.tf", "s3cret", "other")
            .reconcile("apply --auto-approve")
            .success();
        let late: Vec<_> = cloud
            .server
            .requests()
            .into_iter()
            .filter(writes_state)
            .collect();
        assert_eq!(late.len(), 5);
        for request in late {
            cloud.storage.lock().unwrap().answer(&request);
            cloud.assert_up_to_date();
        }
    }
}

#[test]
fn a_lasting_failure_or_an_expired_token_leaves_a_copy_that_can_be_pushed() {
    for backend in BOTH {
        for (status, message) in [(503, "answered 503"), (401, "expired")] {
            let is_down = Arc::new(Mutex::new(true));
            let shared = is_down.clone();
            let cloud = Cloud::new(backend, move |storage, request, writes| {
                match writes > 0 && writes_state(request) && *shared.lock().unwrap() {
                    true => Response::new(status, &request.body),
                    false => storage.answer(request),
                }
            });
            let run = cloud
                .project
                .reconcile("apply --auto-approve")
                .fails_with(message)
                .says("errored.tfstate");
            assert!(!run.stderr.contains("s3cret"), "{run}");
            *is_down.lock().unwrap() = false;
            cloud
                .project
                .reconcile("state push errored.tfstate")
                .success();
            cloud.assert_up_to_date();
        }
    }
}

#[test]
fn a_lost_lock_stops_the_writes_and_is_left_to_its_new_holder() {
    for backend in BOTH {
        let cloud = Cloud::new(backend, |storage, request, _| {
            let response = storage.answer(request);
            if writes_state(request) {
                storage.steal_lock();
            }
            response
        });
        cloud
            .project
            .reconcile("apply --auto-approve")
            .fails_with("The lock on the state was lost");
        assert_results_are_kept(&cloud.project);
        assert_eq!(
            cloud
                .server
                .requests()
                .into_iter()
                .filter(writes_state)
                .count(),
            1
        );
        assert!(cloud.storage.lock().unwrap().is_locked());
    }
}

#[test]
fn what_another_run_writes_between_our_read_and_our_write_stays() {
    let theirs = br#"{"version":4,"serial":9,"lineage":"theirs"}"#;
    for backend in BOTH {
        let cloud = Cloud::new(backend, |storage, request, writes| {
            if writes == 1 && writes_state(request) {
                storage.store(STATE, theirs);
            }
            storage.answer(request)
        });
        cloud
            .project
            .reconcile("apply --auto-approve")
            .fails_with("The state was changed by another run");
        assert_eq!(cloud.storage.lock().unwrap().objects[STATE].bytes, theirs);
        assert_results_are_kept(&cloud.project);
    }
}

#[test]
fn a_missing_bucket_or_container_is_no_empty_state() {
    for backend in BOTH {
        let cloud = Cloud::new(backend, |_, _, _| {
            Response::status(404).header("x-ms-error-code", "ContainerNotFound")
        });
        cloud
            .project
            .reconcile("plan --lock=false")
            .fails_with("answered 404");
    }
}

#[test]
fn a_blob_keeps_the_metadata_that_others_gave_it() {
    let cloud = Cloud::new(BOTH[1], |storage, request, _| storage.answer(request));
    let theirs = [("x-ms-meta-team".to_owned(), "web".to_owned())].into();
    cloud
        .storage
        .lock()
        .unwrap()
        .store(STATE, b"")
        .metadata
        .clone_from(&theirs);
    cloud.project.reconcile("apply --auto-approve").success();
    assert_eq!(
        cloud.storage.lock().unwrap().objects[STATE].metadata,
        theirs
    );
}

#[test]
fn a_customers_key_goes_with_each_read_and_write_of_the_state() {
    let key = "MDEyMzQ1Njc4OWFiY2RlZjAxMjM0NTY3ODlhYmNkZWY=";
    let names = [
        ("encryption_key", "x-goog-encryption-key"),
        ("customer_provided_key", "x-ms-encryption-key"),
    ];
    for ((backend, login), (argument, header)) in BOTH.into_iter().zip(names) {
        let cloud = Cloud::new(
            (backend, &format!("{login}\n{argument} = {key:?}")),
            move |storage, request, _| {
                let is_about_state = writes_state(request)
                    || (request.method == "GET" && request.path.ends_with(STATE));
                match is_about_state && request.header(header) != Some(key) {
                    true => Response::status(400),
                    false => storage.answer(request),
                }
            },
        );
        cloud.project.reconcile("apply --auto-approve").success();
        cloud.assert_up_to_date();
    }
}
