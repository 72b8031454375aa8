//! As much of Cloud Storage and of Azure Blob Storage as a state needs, with conditions and leases.

use std::collections::BTreeMap;

use serde_json::json;

use crate::support::{Request, Response};

#[derive(Default)]
pub struct Storage {
    pub objects: BTreeMap<String, Object>,
    writes: u64,
}

#[derive(Default)]
pub struct Object {
    pub bytes: Vec<u8>,
    /// It is also the ETag.
    generation: u64,
    pub lease: Option<String>,
    pub metadata: BTreeMap<String, String>,
}

pub const STATE: &str = "default.tfstate";

pub fn parameter(request: &Request, name: &str) -> Option<String> {
    let mut pairs = url::form_urlencoded::parse(request.query.as_bytes());
    pairs
        .find(|(key, _)| key == name)
        .map(|(_, value)| value.into())
}

pub fn writes_state(request: &Request) -> bool {
    request.body.starts_with(b"{") && String::from_utf8_lossy(&request.body).contains("lineage")
}

impl Storage {
    pub fn answer(&mut self, request: &Request) -> Response {
        match request.header("x-ms-version") {
            Some(_) => self.as_azure(request),
            None => self.as_google(request),
        }
    }

    pub fn store(&mut self, name: &str, bytes: &[u8]) -> &mut Object {
        self.writes += 1;
        let object = self.objects.entry(name.into()).or_default();
        (object.bytes, object.generation) = (bytes.into(), self.writes);
        object
    }

    pub fn is_locked(&self) -> bool {
        self.objects
            .iter()
            .any(|(name, it)| name.ends_with(".tflock") || it.lease.is_some())
    }

    /// Gives the lock to another run, on either cloud.
    pub fn steal_lock(&mut self) {
        match self.objects.get_mut(STATE).and_then(|it| it.lease.as_mut()) {
            Some(lease) => *lease = "thief".into(),
            None => drop(self.store("default.tflock", br#"{"ID":"thief"}"#)),
        }
    }

    fn as_google(&mut self, request: &Request) -> Response {
        let name = parameter(request, "name")
            .or(request.path.split_once("/o/").map(|(_, name)| name.into()));
        let Some(name) = name else {
            return Response::json(json!({}));
        };
        let generation = self.objects.get(&name).map_or(0, |it| it.generation);
        match &*request.method {
            "GET" | "DELETE" if generation == 0 => return Response::status(404),
            _ if parameter(request, "ifGenerationMatch")
                .is_some_and(|it| it != generation.to_string()) =>
            {
                return Response::status(412);
            }
            "GET" => {
                return Response::ok(&self.objects[&name].bytes)
                    .header("x-goog-generation", generation);
            }
            "DELETE" => drop(self.objects.remove(&name)),
            _ => drop(self.store(&name, &request.body)),
        }
        Response::ok("")
    }

    fn as_azure(&mut self, request: &Request) -> Response {
        let refusal = |status, code| Response::status(status).header("x-ms-error-code", code);
        let (operation, lease) = (parameter(request, "comp"), request.header("x-ms-lease-id"));
        if operation.as_deref() == Some("list") {
            return Response::ok("<EnumerationResults><Blobs/><NextMarker/></EnumerationResults>");
        }
        let is_upload = request.method == "PUT" && operation.is_none();
        let Some(blob) = self.objects.get_mut(STATE) else {
            if !is_upload {
                return refusal(404, "BlobNotFound");
            }
            self.store(STATE, &request.body);
            return Response::status(201);
        };
        if let Some(id) = request.header("x-ms-proposed-lease-id") {
            return match blob.lease.get_or_insert(id.into()) == id {
                true => Response::status(201),
                false => refusal(409, "LeaseAlreadyPresent"),
            };
        }
        if (lease.is_some() || request.method == "PUT") && lease != blob.lease.as_deref() {
            return refusal(412, "LeaseIdMismatchWithBlobOperation");
        }
        let tag = blob.generation.to_string();
        if request.header("if-none-match").is_some()
            || request.header("if-match").is_some_and(|it| it != tag)
        {
            return refusal(412, "ConditionNotMet");
        }
        let mut metadata = request.headers.clone();
        metadata.retain(|name, _| name.starts_with("x-ms-meta-"));
        match (&*request.method, operation.as_deref()) {
            (_, Some("lease")) => blob.lease = None,
            (_, Some("metadata")) => blob.metadata = metadata,
            ("PUT", _) => self.store(STATE, &request.body).metadata = metadata,
            (method, _) => {
                let response = Response::ok(if method == "GET" {
                    &blob.bytes[..]
                } else {
                    &[]
                })
                .header("etag", tag);
                return blob
                    .metadata
                    .iter()
                    .fold(response, |response, (name, value)| {
                        response.header(name, value)
                    });
            }
        }
        Response::ok("")
    }
}
