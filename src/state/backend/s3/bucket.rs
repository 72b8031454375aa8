//! The objects of one bucket.

use std::sync::Arc;

use bytes::Bytes;
use percent_encoding::{AsciiSet, utf8_percent_encode};
use reqwest::{Method, Url};
use serde::Deserialize;

use super::Account;
use super::aws::{self, AwsResult, Call, PutFailure, Service};
use crate::state::backend::transport::{
    Headers, MAX_PAGES, RESERVED, Reply, content_md5, endless_listing, query,
};
use crate::state::backend::{Arguments, Condition, StoredBytes, WriteOutcome};

const RESERVED_IN_KEY: &AsciiSet = &RESERVED.remove(b'/');

pub struct Bucket {
    pub account: Arc<Account>,
    pub service: Service,
    pub settings: Settings,
}

pub struct Settings {
    pub name: String,
    path_style: bool,
    /// A customer's key goes with reads as well as writes.
    read_headers: Headers,
    write_headers: Headers,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Page {
    #[serde(default)]
    contents: Vec<Listed>,
    next_continuation_token: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Listed {
    key: String,
}

impl Settings {
    pub fn new(arguments: &mut Arguments) -> Self {
        let name = arguments.required("bucket", &[]);
        if !name
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "-._".contains(c))
        {
            arguments.invalid(
                "bucket",
                "It must be the name of a bucket, not a URL or an ARN.",
            );
        }
        let (read_headers, mut write_headers) = encryption(arguments);
        write_headers.extend(arguments.string("acl", &[]).map(|acl| ("x-amz-acl", acl)));
        Self {
            name,
            path_style: arguments.flag("use_path_style", &[])
                | arguments.flag("force_path_style", &[]),
            read_headers,
            write_headers,
        }
    }
}

/// The headers for reads and for writes. As in Terraform, a key counts only with `encrypt`.
fn encryption(arguments: &mut Arguments) -> (Headers, Headers) {
    const METHOD: &str = "x-amz-server-side-encryption";
    let encrypt = arguments.flag("encrypt", &[]);
    let kms_key = arguments.string("kms_key_id", &[]);
    let own_key = arguments.string("sse_customer_key", &["AWS_SSE_CUSTOMER_KEY"]);
    let writes = match (kms_key, own_key) {
        (Some(_), Some(_)) => {
            arguments.invalid(
                "kms_key_id",
                "It cannot be combined with `sse_customer_key`.",
            );
            Vec::new()
        }
        _ if !encrypt => Vec::new(),
        (None, None) => vec![(METHOD, "AES256".into())],
        (Some(key), None) => vec![
            (METHOD, "aws:kms".into()),
            ("x-amz-server-side-encryption-aws-kms-key-id", key),
        ],
        (None, Some(key)) => {
            let bytes = arguments.aes_key("sse_customer_key", &key);
            let both = vec![
                (
                    "x-amz-server-side-encryption-customer-algorithm",
                    "AES256".into(),
                ),
                ("x-amz-server-side-encryption-customer-key", key),
                (
                    "x-amz-server-side-encryption-customer-key-md5",
                    content_md5(&bytes),
                ),
            ];
            return (both.clone(), both);
        }
    };
    (Vec::new(), writes)
}

/// What came of asking for an object.
pub enum Fetched {
    Found(StoredBytes),
    Absent,
    /// S3 answers this for a missing object too, to anyone who may not list its key.
    Denied(String),
}

impl Bucket {
    fn url(&self, key: &str) -> Url {
        let (name, mut url) = (&self.settings.name, self.service.url.clone());
        let mut path = url.path().trim_end_matches('/').to_owned();
        // A dot would not match the certificate, and an IP address takes no prefix.
        let fits_host = name
            .chars()
            .all(|c| matches!(c, 'a'..='z' | '0'..='9' | '-'));
        let host = url.domain().map(|domain| format!("{name}.{domain}"));
        if self.settings.path_style
            || !fits_host
            || host.is_none()
            || url.set_host(host.as_deref()).is_err()
        {
            path += &format!("/{name}");
        }
        // A URL would lose a segment `.` or `..`, and name another object. With its slashes escaped, the
        // key is one segment.
        let has_dots = key.split('/').any(|part| matches!(part, "." | ".."));
        let reserved = if has_dots { RESERVED } else { RESERVED_IN_KEY };
        url.set_path(&format!("{path}/{}", utf8_percent_encode(key, reserved)));
        url
    }

    fn request(&self, method: Method, url: Url, headers: Headers, body: Bytes) -> Call<'_> {
        Call {
            service: &self.service,
            method,
            url,
            headers,
            body,
        }
    }

    async fn call(
        &self,
        method: Method,
        url: Url,
        headers: Headers,
        body: Bytes,
    ) -> AwsResult<Reply> {
        let call = self.request(method, url, headers, body);
        self.account.send(call).await
    }

    pub async fn get(&self, key: &str) -> AwsResult<Option<StoredBytes>> {
        match self.fetch(key).await? {
            Fetched::Found(stored) => Ok(Some(stored)),
            Fetched::Absent => Ok(None),
            Fetched::Denied(why) => Err(why),
        }
    }

    pub async fn fetch(&self, key: &str) -> AwsResult<Fetched> {
        let headers = self.settings.read_headers.clone();
        match self
            .call(Method::GET, self.url(key), headers, Bytes::new())
            .await?
        {
            reply if reply.status == 200 => Ok(Fetched::Found(StoredBytes {
                condition: reply.condition(),
                bytes: reply.body,
            })),
            reply if aws::error_code(&reply) == "NoSuchKey" => Ok(Fetched::Absent),
            reply if aws::error_code(&reply) == "AccessDenied" => {
                Ok(Fetched::Denied(aws::refusal(&self.service, &reply)))
            }
            reply => Err(aws::refusal(&self.service, &reply)),
        }
    }

    /// Stores an object unless its key is taken, and says whether it did.
    pub async fn create(&self, key: &str, body: Bytes, tags: &str) -> Result<bool, PutFailure> {
        let reply = self.put(key, body, tags, &Condition::Absent).await;
        match reply.map_err(PutFailure::Unconfirmed)? {
            reply if reply.status.is_success() => Ok(true),
            reply if matches!(reply.status.as_u16(), 409 | 412) => Ok(false),
            reply => Err(PutFailure::of(&reply, aws::refusal(&self.service, &reply))),
        }
    }

    pub async fn replace(
        &self,
        key: &str,
        body: Bytes,
        tags: &str,
        condition: &Condition,
    ) -> AwsResult<WriteOutcome> {
        match self.put(key, body, tags, condition).await? {
            reply if reply.status.is_success() => Ok(WriteOutcome::Done),
            reply if reply.refuses(condition) => Ok(WriteOutcome::ConditionRefused),
            reply => Err(aws::refusal(&self.service, &reply)),
        }
    }

    async fn put(
        &self,
        key: &str,
        body: Bytes,
        tags: &str,
        condition: &Condition,
    ) -> AwsResult<Reply> {
        let mut headers = self.settings.write_headers.clone();
        headers.push(("content-type", "application/json".into()));
        headers.push(("content-md5", content_md5(&body)));
        headers.extend((!tags.is_empty()).then(|| ("x-amz-tagging", tags.into())));
        headers.extend(condition.header());
        self.call(Method::PUT, self.url(key), headers, body).await
    }

    pub async fn delete(&self, key: &str) -> AwsResult<()> {
        self.deleted(self.account.send(self.deletion(key)).await?)
    }

    pub async fn delete_once(&self, key: &str) -> AwsResult<()> {
        self.deleted(self.account.send_once(self.deletion(key)).await?)
    }

    fn deletion(&self, key: &str) -> Call<'_> {
        self.request(Method::DELETE, self.url(key), Vec::new(), Bytes::new())
    }

    fn deleted(&self, reply: Reply) -> AwsResult<()> {
        if reply.status.is_success() {
            Ok(())
        } else {
            Err(aws::refusal(&self.service, &reply))
        }
    }

    /// Gives no keys, with a warning, to one who may not list them: a policy may allow just one state.
    pub async fn list(&self, prefix: &str) -> AwsResult<Vec<String>> {
        let mut keys = Vec::new();
        let mut parameters = vec![("list-type", "2".to_owned()), ("prefix", prefix.to_owned())];
        for _ in 0..MAX_PAGES {
            let mut url = self.url("");
            url.set_query(Some(&query(&parameters)));
            let reply = self
                .call(Method::GET, url, Vec::new(), Bytes::new())
                .await?;
            if aws::error_code(&reply) == "AccessDenied" {
                tracing::warn!(
                    "the bucket may not be listed, so only the default workspace is known"
                );
                return Ok(Vec::new());
            } else if reply.status != 200 {
                return Err(aws::refusal(&self.service, &reply));
            }
            let page = quick_xml::de::from_reader(&*reply.body);
            let page: Page = page.map_err(|_| "The bucket's listing cannot be read")?;
            keys.extend(page.contents.into_iter().map(|listed| listed.key));
            let Some(token) = page.next_continuation_token.filter(|it| !it.is_empty()) else {
                return Ok(keys);
            };
            parameters.truncate(2);
            parameters.push(("continuation-token", token));
        }
        Err(endless_listing())
    }
}
