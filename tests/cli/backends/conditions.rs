//! Writes that arrive late, twice or after another run's, and stores that lack conditional writes.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use super::faults::{no_such_key, on_amazon};
use super::{SIMPLE, assert_results_are_kept};
use crate::support::{Project, Request, Response, Server};

/// One object, as S3 or an HTTP server keeps it, and the items of a DynamoDB table.
#[derive(Default)]
struct Storage {
    state: Vec<u8>,
    /// How many writes have taken effect. It is also the ETag.
    version: usize,
    items: BTreeMap<String, Value>,
}

impl Storage {
    fn answer(&mut self, request: &Request) -> Response {
        let tag = format!("\"{}\"", self.version);
        if let Some(target) = request.header("x-amz-target") {
            let body = serde_json::from_slice(&request.body).unwrap();
            return self.answer_for_table(target.split_once('.').unwrap().1, &body);
        }
        if request.method == "GET" && self.state.is_empty() {
            return no_such_key();
        } else if request.method == "GET" {
            return Response::ok(&self.state).header("etag", tag);
        }
        if request
            .header("if-match")
            .is_some_and(|wanted| wanted != tag)
            || (request.header("if-none-match").is_some() && !self.state.is_empty())
        {
            return Response::status(412);
        }
        self.store(request.body.clone());
        Response::ok("")
    }

    fn answer_for_table(&mut self, action: &str, request: &Value) -> Response {
        let id = request.get("Item").unwrap_or(&request["Key"])["LockID"].to_string();
        let item = self.items.get(&id).cloned().unwrap_or_default();
        let holds = match request["ConditionExpression"].as_str() {
            None => true,
            Some("attribute_not_exists(LockID)") => item.is_null(),
            Some(equality) => {
                let (field, value) = equality.split_once(" = ").unwrap();
                item[field] == request["ExpressionAttributeValues"][value]
            }
        };
        match action {
            "GetItem" => return Response::json(json!({ "Item": item })),
            "PutItem" if holds => self.items.insert(id, request["Item"].clone()),
            "DeleteItem" => self.items.remove(&id),
            _ => return Response::new(400, r#"{"__type":"ConditionalCheckFailedException"}"#),
        };
        Response::ok("{}")
    }

    fn store(&mut self, state: Vec<u8>) {
        self.state = state;
        self.version += 1;
    }
}

/// A project whose writes of the state pass through a gateway.
struct Setup {
    project: Project,
    storage: Arc<Mutex<Storage>>,
    server: Server,
}

type Backend = fn(&Server) -> Project;

const BACKENDS: [Backend; 2] = [
    |server| on_amazon(server, ""),
    |server| {
        let mut project = Project::with_config("terraform {\n  backend \"http\" {}\n}\n");
        project.set_env("TF_HTTP_ADDRESS", server.url());
        project
    },
];

fn is_write(request: &Request) -> bool {
    request.method != "GET" && request.header("x-amz-target").is_none()
}

impl Setup {
    /// `gateway` is given each write, and all the writes before it.
    fn new(
        backend: Backend,
        gateway: impl Fn(&mut Storage, &Request, &[Request]) -> Response + Send + Sync + 'static,
    ) -> Self {
        let storage = Arc::new(Mutex::new(Storage::default()));
        let (shared, earlier) = (storage.clone(), Mutex::new(Vec::new()));
        let server = Server::http(move |request| {
            let (storage, earlier) = (&mut *shared.lock().unwrap(), &mut *earlier.lock().unwrap());
            if !is_write(request) {
                return storage.answer(request);
            }
            let response = gateway(storage, request, earlier);
            earlier.push(request.clone());
            response
        });
        let mut project = backend(&server);
        project.write("one.tf", SIMPLE);
        // An apply then writes twice: before its first call, and at its end.
        project.set_env("TF_STATE_PERSIST_INTERVAL", "3600");
        Self {
            project,
            storage,
            server,
        }
    }

    /// Applies twice, so that a state is created and another is replaced.
    #[track_caller]
    fn apply_twice(&self) {
        self.project.reconcile("apply --auto-approve").success();
        self.project
            .edit("one.tf", "s3cret", "other")
            .reconcile("apply --auto-approve")
            .success();
        self.assert_up_to_date();
    }

    #[track_caller]
    fn assert_up_to_date(&self) {
        let plan = self.project.reconcile("plan --detailed-exitcode").success();
        assert_eq!(plan.stderr, "");
    }
}

#[test]
fn a_write_that_arrives_after_the_run_overwrites_nothing() {
    let with_table: Backend = |server| on_amazon(server, r#"dynamodb_table = "locks""#);
    for backend in BACKENDS.into_iter().chain([with_table]) {
        let setup = Setup::new(backend, |storage, request, earlier| {
            if earlier.is_empty() {
                return Response::status(504);
            }
            storage.answer(request)
        });
        setup.apply_twice();
        for late in setup.server.requests() {
            if is_write(&late) || str::from_utf8(&late.body).unwrap().contains(r#""Digest""#) {
                setup.storage.lock().unwrap().answer(&late);
                setup.assert_up_to_date();
            }
        }
    }
}

#[test]
fn a_write_whose_answer_is_lost_fails_neither_itself_nor_the_next() {
    for backend in BACKENDS {
        let setup = Setup::new(backend, |storage, request, earlier| {
            let response = storage.answer(request);
            if earlier.iter().all(|earlier| earlier.body != request.body) {
                return Response::hang_up();
            }
            response
        });
        setup.apply_twice();
        assert_eq!(setup.storage.lock().unwrap().version, 4);
    }
}

#[test]
fn a_checkpoint_that_arrives_just_before_the_final_write_does_not_fail_it() {
    for backend in BACKENDS {
        let setup = Setup::new(backend, |storage, request, earlier| {
            if let [checkpoint] = earlier {
                storage.store([&checkpoint.body[..], b"\n"].concat());
            }
            storage.answer(request)
        });
        setup.apply_twice();
    }
}

#[test]
fn what_another_run_writes_between_our_read_and_our_write_stays() {
    let theirs = br#"{"version":4,"serial":9,"lineage":"theirs"}"#;
    for backend in BACKENDS {
        let setup = Setup::new(backend, |storage, request, earlier| {
            if earlier.len() == 1 {
                storage.store(theirs.to_vec());
            }
            storage.answer(request)
        });
        setup
            .project
            .reconcile("apply --auto-approve")
            .fails_with("The state was changed by another run");
        assert_eq!(setup.storage.lock().unwrap().state, theirs);
        assert_results_are_kept(&setup.project);
    }
}

#[test]
fn a_store_that_refuses_conditions_is_written_without_them() {
    for backend in BACKENDS {
        for status in [400, 412, 501] {
            let setup = Setup::new(backend, move |storage, request, _| {
                if request.headers.keys().any(|name| name.starts_with("if-")) {
                    return Response::status(status);
                }
                storage.answer(request)
            });
            setup.apply_twice();
            // Each run tries a condition once.
            assert_eq!(
                setup.server.requests().into_iter().filter(is_write).count(),
                6
            );
        }
    }
}
