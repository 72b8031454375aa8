//! One blob with its lease and its metadata. Each error is a sentence without its full stop.

use bytes::Bytes;
use reqwest::Method;

use super::container::{Call, Container, error_code, refusal, succeeded};
use crate::state::backend::transport::{Headers, Reply, content_md5, content_sha256};
use crate::state::backend::{Arguments, Condition};

const METADATA_PREFIX: &str = "x-ms-meta-";

/// Each entry as its header. An upload replaces all of them, so it has to repeat those that are to stay.
pub type Metadata = Vec<(String, String)>;

pub struct Blob {
    pub container: Container,
    pub name: String,
    pub encryption: Encryption,
}

/// The headers that say how a blob is encrypted, if not with the account's own key.
pub struct Encryption {
    reads: Headers,
    writes: Headers,
}

impl Encryption {
    pub fn new(arguments: &mut Arguments) -> Self {
        // OpenTofu reads the second spelling.
        let scope = arguments.string(
            "encryption_scope",
            &["ARM_ENCRYPTION_SCOPE", "ARM_ENCYRPTION_SCOPE"],
        );
        let Some(key) = arguments.string("customer_provided_key", &["ARM_CUSTOMER_PROVIDED_KEY"])
        else {
            return Self {
                reads: Vec::new(),
                writes: Vec::from_iter(scope.map(|it| ("x-ms-encryption-scope", it))),
            };
        };
        if scope.is_some() {
            arguments.invalid(
                "customer_provided_key",
                "It cannot be combined with `encryption_scope`.",
            );
        }
        let headers = vec![
            ("x-ms-encryption-algorithm", "AES256".into()),
            (
                "x-ms-encryption-key-sha256",
                content_sha256(&arguments.aes_key("customer_provided_key", &key)),
            ),
            ("x-ms-encryption-key", key),
        ];
        Self {
            reads: headers.clone(),
            writes: headers,
        }
    }
}

pub fn is_missing(reply: &Reply) -> bool {
    error_code(reply) == "BlobNotFound"
}

/// Whether a request failed because the lease that it names is not, or is no longer, the blob's.
pub fn lacks_lease(reply: &Reply) -> bool {
    error_code(reply).starts_with("Lease") || is_missing(reply)
}

pub fn metadata(reply: &Reply) -> Metadata {
    let headers = reply
        .headers
        .iter()
        .filter(|(name, _)| name.as_str().starts_with(METADATA_PREFIX));
    headers
        .filter_map(|(name, value)| Some((name.to_string(), value.to_str().ok()?.into())))
        .collect()
}

impl Blob {
    async fn send(
        &self,
        (method, operation): (Method, Option<&str>),
        lease: Option<&str>,
        mut headers: Vec<(&str, String)>,
        body: Bytes,
    ) -> Result<Reply, String> {
        headers.extend(lease.map(|id| ("x-ms-lease-id", id.into())));
        let parameter = operation.map(|it| ("comp", it));
        let call = Call {
            method,
            blob: Some(&self.name),
            parameters: parameter.as_slice(),
            headers,
            body,
        };
        self.container.send(call).await
    }

    fn write_headers<'a>(&self, metadata: &'a [(String, String)]) -> Vec<(&'a str, String)> {
        let metadata = metadata
            .iter()
            .map(|(name, value)| (&**name, value.clone()));
        metadata.chain(self.encryption.writes.clone()).collect()
    }

    pub async fn get(&self) -> Result<Reply, String> {
        self.send(
            (Method::GET, None),
            None,
            self.encryption.reads.clone(),
            Bytes::new(),
        )
        .await
    }

    /// With a `lease`, it fails unless the blob has that one.
    pub async fn properties(&self, lease: Option<&str>) -> Result<Reply, String> {
        self.send(
            (Method::HEAD, None),
            lease,
            self.encryption.reads.clone(),
            Bytes::new(),
        )
        .await
    }

    pub async fn put(
        &self,
        body: Bytes,
        lease: Option<&str>,
        condition: &Condition,
        metadata: &[(String, String)],
    ) -> Result<Reply, String> {
        let mut headers = self.write_headers(metadata);
        headers.push(("x-ms-blob-type", "BlockBlob".into()));
        headers.push(("content-type", "application/json".into()));
        headers.push(("content-md5", content_md5(&body)));
        headers.extend(condition.header());
        self.send((Method::PUT, None), lease, headers, body).await
    }

    /// Only a blob can be leased, so a state that does not exist yet is an empty one.
    pub async fn create_if_missing(&self) -> Result<(), String> {
        let found = self.properties(None).await?;
        if !is_missing(&found) {
            return succeeded(found).map(drop);
        }
        match self
            .put(Bytes::new(), None, &Condition::Absent, &[])
            .await?
        {
            // Another run has just created it.
            reply if matches!(reply.status.as_u16(), 409 | 412) => Ok(()),
            reply => succeeded(reply).map(drop),
        }
    }

    pub async fn set_metadata(
        &self,
        lease: &str,
        metadata: &[(String, String)],
    ) -> Result<Reply, String> {
        self.send(
            (Method::PUT, Some("metadata")),
            Some(lease),
            self.write_headers(metadata),
            Bytes::new(),
        )
        .await
    }

    pub async fn snapshot(&self, lease: &str) -> Result<(), String> {
        let reply = self.send(
            (Method::PUT, Some("snapshot")),
            Some(lease),
            self.write_headers(&[]),
            Bytes::new(),
        );
        succeeded(reply.await?).map(drop)
    }

    pub async fn delete(&self, lease: &str) -> Result<(), String> {
        let headers = vec![("x-ms-delete-snapshots", "include".into())];
        match self
            .send((Method::DELETE, None), Some(lease), headers, Bytes::new())
            .await?
        {
            reply if reply.status.is_success() || is_missing(&reply) => Ok(()),
            reply => Err(refusal(&reply)),
        }
    }

    /// The lease does not expire. Asking again with the same `id` succeeds, so the request is safe to repeat.
    pub async fn acquire_lease(&self, id: &str) -> Result<Reply, String> {
        let headers = vec![
            ("x-ms-lease-action", "acquire".into()),
            ("x-ms-lease-duration", "-1".into()),
            ("x-ms-proposed-lease-id", id.into()),
        ];
        self.send((Method::PUT, Some("lease")), None, headers, Bytes::new())
            .await
    }

    pub async fn release_lease(&self, id: &str) -> Result<Reply, String> {
        let headers = vec![("x-ms-lease-action", "release".into())];
        self.send(
            (Method::PUT, Some("lease")),
            Some(id),
            headers,
            Bytes::new(),
        )
        .await
    }
}
