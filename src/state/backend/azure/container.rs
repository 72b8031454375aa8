//! Requests to one container of Azure Blob Storage. Each error is a sentence without its full stop.

use bytes::Bytes;
use reqsign_azure_storage::Credential;
use reqsign_core::Signer;
use reqwest::{Method, Url};
use serde::Deserialize;
use tokio::sync::OnceCell;

use super::access::Access;
use super::cloud::CloudChoice;
use crate::state::backend::signing::{self, Surroundings};
use crate::state::backend::transport::{MAX_PAGES, Reply, endless_listing, escape, query};

const API_VERSION: &str = "2021-12-02";

pub struct Container {
    pub account: String,
    pub name: String,
    pub cloud: CloudChoice,
    pub access: Access,
    pub surroundings: Surroundings,
    /// Made on first use, since finding the cloud and the key takes requests.
    pub connection: OnceCell<Connection>,
}

pub struct Connection {
    /// Of the container, without a final slash.
    url: String,
    signer: Signer<Credential>,
}

pub struct Call<'a> {
    pub method: Method,
    /// `None` for the container itself.
    pub blob: Option<&'a str>,
    pub parameters: &'a [(&'a str, &'a str)],
    pub headers: Vec<(&'a str, String)>,
    pub body: Bytes,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Page {
    blobs: Blobs,
    #[serde(default)]
    next_marker: String,
}

#[derive(Deserialize)]
struct Blobs {
    #[serde(default, rename = "Blob")]
    items: Vec<Listed>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Listed {
    name: String,
}

impl Container {
    async fn connection(&self) -> Result<&Connection, String> {
        let connect = || async {
            let cloud = self.cloud.resolve(&self.surroundings).await?;
            Ok(Connection {
                url: format!(
                    "https://{}.blob.{}/{}",
                    self.account,
                    cloud.storage_suffix,
                    escape(&self.name)
                ),
                signer: self
                    .access
                    .signer(&self.account, &cloud, &self.surroundings)
                    .await?,
            })
        };
        self.connection.get_or_try_init(connect).await
    }

    /// Any status is an answer.
    pub async fn send(&self, mut call: Call<'_>) -> Result<Reply, String> {
        let connection = Box::pin(self.connection()).await?;
        // Its slashes are escaped too, so that a name such as `./state` is not taken for a path.
        let blob = call
            .blob
            .map_or(String::new(), |name| format!("/{}", escape(name)));
        let mut url = Url::parse(&(connection.url.clone() + &blob))
            .map_err(|_| "The account's address is not a URL")?;
        url.set_query(Some(&*query(call.parameters)).filter(|it| !it.is_empty()));
        call.headers.push(("x-ms-version", API_VERSION.into()));
        let request = signing::request(call.method, &url, call.headers, call.body)?;
        self.surroundings
            .send_signed(&connection.signer, request)
            .await
    }

    pub async fn list(&self, prefix: &str) -> Result<Vec<String>, String> {
        let (mut names, mut marker) = (Vec::new(), String::new());
        for _ in 0..MAX_PAGES {
            let mut parameters = vec![
                ("restype", "container"),
                ("comp", "list"),
                ("prefix", prefix),
            ];
            parameters.extend((!marker.is_empty()).then_some(("marker", &*marker)));
            let call = Call {
                method: Method::GET,
                blob: None,
                parameters: &parameters,
                headers: Vec::new(),
                body: Bytes::new(),
            };
            let reply = succeeded(self.send(call).await?)?;
            let page: Page = quick_xml::de::from_reader(&*reply.body)
                .map_err(|_| "The container's listing cannot be read")?;
            names.extend(page.blobs.items.into_iter().map(|it| it.name));
            marker = page.next_marker;
            if marker.is_empty() {
                return Ok(names);
            }
        }
        Err(endless_listing())
    }
}

pub fn error_code(reply: &Reply) -> &str {
    reply.header("x-ms-error-code").unwrap_or_default()
}

/// Leaves out the server's message, which may repeat the request.
pub fn refusal(reply: &Reply) -> String {
    let (status, code) = (reply.status.as_u16(), error_code(reply));
    let text = format!("Azure Storage answered {status} {code}")
        .trim_end()
        .to_owned();
    match status {
        401 | 403 => text + ". The credentials are wrong, have expired, or do not allow this",
        _ => text,
    }
}

pub fn succeeded(reply: Reply) -> Result<Reply, String> {
    match reply.status.is_success() {
        true => Ok(reply),
        false => Err(refusal(&reply)),
    }
}
