//! A fresh place for a state on each backend, and projects that use it.

use std::sync::{Arc, Mutex};

use serde_json::Value;
use tempfile::TempDir;

use crate::support::{PEERS, Project, Request, Response, Server, Service};

pub struct Place {
    /// The `backend` block.
    pub block: String,
    /// Those that can reach it in the lab.
    pub peers: &'static [&'static str],
    service: Option<Service>,
    _folder: Option<TempDir>,
    _server: Option<Server>,
}

impl Place {
    fn new(kind: &str, arguments: &[&str]) -> Self {
        Self {
            block: format!("backend \"{kind}\" {{\n{}\n}}", arguments.join("\n")),
            peers: &PEERS,
            service: None,
            _folder: None,
            _server: None,
        }
    }

    pub fn local() -> Self {
        let folder = TempDir::new().unwrap();
        let path = format!("path = {:?}", folder.path().join("shared.tfstate"));
        let workspaces = format!("workspace_dir = {:?}", folder.path().join("workspaces"));
        Self {
            _folder: Some(folder),
            ..Self::new("local", &[&path, &workspaces])
        }
    }

    pub fn pg() -> Self {
        Self {
            service: Some(Service::start("postgres")),
            ..Self::new("pg", &[])
        }
    }

    pub fn gcs() -> Self {
        let service = Service::start("google");
        let create = format!(
            r#"-sSf -d '{{"name": "state"}}' {}/storage/v1/b"#,
            service.var("LAB_GOOGLE_URL")
        );
        Project::new().run("curl", &create).success();
        Self {
            service: Some(service),
            ..Self::new("gcs", &[r#"bucket = "state""#, r#"prefix = "app/a b+c""#])
        }
    }

    pub fn azurerm() -> Self {
        let arguments = [
            r#"storage_account_name = "labstate""#,
            r#"container_name = "state""#,
            r#"key = "app/a b+c.tfstate""#,
            "snapshot = true",
        ];
        Self {
            service: Some(Service::start("azurite")),
            peers: &["tofu"],
            ..Self::new("azurerm", &arguments)
        }
    }

    pub fn kubernetes() -> Self {
        Self {
            service: Some(Service::start("kubernetes")),
            ..Self::new("kubernetes", &[r#"secret_suffix = "app""#])
        }
    }

    /// On moto, with a bucket `states` and a table `locks`.
    pub fn s3(arguments: &[&str]) -> Self {
        let common = [
            r#"bucket = "states""#,
            r#"key = "app/a b+c.tfstate""#,
            "use_path_style = true",
        ];
        let place = Self {
            service: Some(Service::start("aws")),
            ..Self::new("s3", &[&common, arguments].concat())
        };
        place.aws("s3", "-X PUT", "states");
        place.dynamodb(
            "CreateTable",
            r#""BillingMode":"PAY_PER_REQUEST","KeySchema":[{"AttributeName":"LockID","KeyType":"HASH"}],
               "AttributeDefinitions":[{"AttributeName":"LockID","AttributeType":"S"}]"#,
        );
        place
    }

    pub fn aws(&self, service: &str, options: &str, path: &str) -> String {
        let url = self.service.as_ref().unwrap().var("AWS_ENDPOINT_URL");
        let signed = format!("-sSf --aws-sigv4 aws:amz:us-east-1:{service} -u lab:lab");
        Project::new()
            .run("curl", &format!("{signed} {options} {url}/{path}"))
            .success()
            .stdout
    }

    pub fn dynamodb(&self, action: &str, fields: &str) -> String {
        let headers = format!(
            "-H content-type:application/x-amz-json-1.0 -H x-amz-target:DynamoDB_20120810.{action}"
        );
        self.aws(
            "dynamodb",
            &format!(r#"{headers} -d '{{"TableName":"locks",{fields}}}'"#),
            "",
        )
    }

    pub fn http() -> (Self, Arc<Mutex<Remote>>) {
        let remote = Arc::new(Mutex::new(Remote::default()));
        let shared = remote.clone();
        let server = Server::http(move |request| shared.lock().unwrap().answer(request));
        let url = server.url();
        let arguments = [
            &format!(r#"address = "{url}/state?token=s3cret""#),
            &format!(r#"lock_address = "{url}/lock""#),
            &format!(r#"unlock_address = "{url}/lock""#),
            r#"username = "ci""#,
            r#"password = "s3cret""#,
            "retry_wait_min = 0",
        ];
        (
            Self {
                _server: Some(server),
                ..Self::new("http", &arguments)
            },
            remote,
        )
    }

    /// A new checkout, as on another machine.
    pub fn project(&self, config: &str) -> Project {
        let project = Project::with_config(config);
        project.write("backend.tf", format!("terraform {{\n{}\n}}\n", self.block));

        match &self.service {
            Some(service) => project.using(service),
            None => project,
        }
    }
}

/// A server for the http backend. It takes any write, so that only the client protects the state.
#[derive(Default)]
pub struct Remote {
    pub state: Vec<u8>,
    pub lock: Option<Value>,
    /// Every other request is carried out, and then answered with this.
    pub flaky: Option<Response>,
    /// With `Some`, only this many more writes are taken.
    pub writes_left: Option<usize>,
    pub writes_without_lock: usize,
    requests: usize,
}

impl Remote {
    fn answer(&mut self, request: &Request) -> Response {
        let response = self.carry_out(request);
        self.requests += 1;
        self.flaky
            .clone()
            .filter(|_| self.requests % 2 == 1)
            .unwrap_or(response)
    }

    fn carry_out(&mut self, request: &Request) -> Response {
        let sent = || serde_json::from_slice::<Value>(&request.body).unwrap();
        match (&*request.method, &self.lock) {
            _ if request.header("authorization") != Some("Basic Y2k6czNjcmV0") => {
                return Response::status(401);
            }
            ("GET", _) if self.state.is_empty() => return Response::status(404),
            ("GET", _) => return Response::ok(&self.state),
            ("POST", _) if self.writes_left == Some(0) => return Response::new(503, &request.body),
            ("POST", holder) => {
                let id = holder.as_ref().and_then(|holder| holder["ID"].as_str());
                self.writes_without_lock +=
                    usize::from(id.is_none_or(|id| !request.query.contains(id)));
                self.state = request.body.clone();
                self.writes_left = self.writes_left.map(|left| left - 1);
            }
            ("LOCK", None) => self.lock = Some(sent()),
            ("UNLOCK", holder) if holder.as_ref().is_none_or(|it| it["ID"] == sent()["ID"]) => {
                self.lock = None
            }
            (_, holder) => {
                return Response::new(423, holder.clone().unwrap_or_default().to_string());
            }
        }
        Response::ok("")
    }
}
