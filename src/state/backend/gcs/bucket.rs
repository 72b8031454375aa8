//! The objects of one Cloud Storage bucket, through its JSON API. Each error is a sentence without its full stop.

use bytes::Bytes;
use reqsign_core::Signer;
use reqsign_google::Credential;
use reqwest::{Method, Url};
use serde::Deserialize;

use crate::state::backend::signing::{self, Surroundings};
use crate::state::backend::transport::{
    Headers, MAX_PAGES, Reply, content_md5, endless_listing, escape, query,
};

/// The generation that an object has while it does not exist.
pub const NO_GENERATION: &str = "0";

pub struct Bucket {
    pub name: String,
    /// Such as `https://storage.googleapis.com/storage/v1/`.
    pub endpoint: Url,
    pub surroundings: Surroundings,
    pub signer: Signer<Credential>,
}

pub struct Object {
    pub bytes: Vec<u8>,
    /// Changes with each write.
    pub generation: String,
}

/// How an object is encrypted, if not with Google's own key.
#[derive(Default)]
pub struct Encryption {
    /// A customer's key, which goes with reads as well as writes.
    pub headers: Headers,
    pub kms_key: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Page {
    #[serde(default)]
    items: Vec<Listed>,
    next_page_token: Option<String>,
}

#[derive(Deserialize)]
struct Listed {
    name: String,
}

impl Bucket {
    fn url(&self, path: &str, parameters: &[(&str, &str)]) -> Result<Url, String> {
        let url = self.endpoint.join(&format!("{path}?{}", query(parameters)));
        url.map_err(|error| format!("The endpoint cannot be used: {error}"))
    }

    fn object_url(&self, name: &str, parameters: &[(&str, &str)]) -> Result<Url, String> {
        self.url(
            &format!("b/{}/o/{}", escape(&self.name), escape(name)),
            parameters,
        )
    }

    async fn call(
        &self,
        method: Method,
        url: Url,
        headers: Headers,
        body: Bytes,
    ) -> Result<Reply, String> {
        let request = signing::request(method, &url, headers, body)?;
        self.surroundings.send_signed(&self.signer, request).await
    }

    /// Fails if there are no credentials, before any request is sent that could have an effect.
    pub async fn log_in(&self) -> Result<(), String> {
        self.signer
            .credential_for(None)
            .await
            .map(drop)
            .map_err(signing::unauthorised)
    }

    pub async fn get(&self, name: &str, encryption: &Encryption) -> Result<Option<Object>, String> {
        let url = self.object_url(name, &[("alt", "media")])?;
        let reply = self
            .call(Method::GET, url, encryption.headers.clone(), Bytes::new())
            .await?;
        match (
            reply.status.as_u16(),
            reply.header("x-goog-generation").map(str::to_owned),
        ) {
            (200, Some(generation)) => Ok(Some(Object {
                bytes: reply.body,
                generation,
            })),
            (200, None) => Err("The answer does not give the object's generation".into()),
            (404, _) => Ok(None),
            _ => Err(refusal(&reply)),
        }
    }

    /// A missing bucket and a missing object are both answered with 404, and only the second is an empty state.
    pub async fn check_exists(&self, prefix: &str) -> Result<(), String> {
        match self
            .page(&[("prefix", prefix), ("maxResults", "1")])
            .await?
        {
            reply if reply.status == 404 => Err(refusal(&reply)),
            _ => Ok(()),
        }
    }

    /// With a `generation`, only that one is replaced, and the answer is 412 if the object has another.
    pub async fn put(
        &self,
        name: &str,
        body: Bytes,
        generation: Option<&str>,
        encryption: &Encryption,
    ) -> Result<Reply, String> {
        let mut parameters = vec![("uploadType", "media"), ("name", name)];
        parameters.extend(generation.map(|it| ("ifGenerationMatch", it)));
        parameters.extend(encryption.kms_key.as_deref().map(|it| ("kmsKeyName", it)));
        let url = self.url(
            &format!("/upload/storage/v1/b/{}/o", escape(&self.name)),
            &parameters,
        )?;
        let mut headers = encryption.headers.clone();
        headers.push(("content-type", "application/json".into()));
        headers.push(("x-goog-hash", format!("md5={}", content_md5(&body))));
        self.call(Method::POST, url, headers, body).await
    }

    /// It is no error if the object is gone, or has another `generation` than the one given.
    pub async fn delete(&self, name: &str, generation: Option<&str>) -> Result<(), String> {
        let condition = generation.map(|it| ("ifGenerationMatch", it));
        let url = self.object_url(name, condition.as_slice())?;
        match self
            .call(Method::DELETE, url, Vec::new(), Bytes::new())
            .await?
        {
            reply if matches!(reply.status.as_u16(), 200..300 | 404 | 412) => Ok(()),
            reply => Err(refusal(&reply)),
        }
    }

    async fn page(&self, parameters: &[(&str, &str)]) -> Result<Reply, String> {
        let url = self.url(&format!("b/{}/o", escape(&self.name)), parameters)?;
        self.call(Method::GET, url, Vec::new(), Bytes::new()).await
    }

    pub async fn list(&self, prefix: &str) -> Result<Vec<String>, String> {
        let (mut names, mut token) = (Vec::new(), None::<String>);
        for _ in 0..MAX_PAGES {
            let mut parameters = vec![("prefix", prefix), ("delimiter", "/")];
            parameters.extend(token.as_deref().map(|it| ("pageToken", it)));
            let reply = self.page(&parameters).await?;
            if reply.status != 200 {
                return Err(refusal(&reply));
            }
            let page: Page = serde_json::from_slice(&reply.body)
                .map_err(|_| "The bucket's listing cannot be read")?;
            names.extend(page.items.into_iter().map(|it| it.name));
            token = page.next_page_token;
            if token.is_none() {
                return Ok(names);
            }
        }
        Err(endless_listing())
    }
}

/// Only the message of a denial or of something missing is passed on. Others may repeat the request.
pub fn refusal(reply: &Reply) -> String {
    let text = format!("Cloud Storage answered {}", reply.status);
    let json: serde_json::Value = serde_json::from_slice(&reply.body).unwrap_or_default();
    match (reply.status.as_u16(), json["error"]["message"].as_str()) {
        (401, _) => text + ". The credentials are wrong or have expired",
        (403 | 404, Some(message)) => format!("{text}: {}", message.escape_debug()),
        _ => text,
    }
}
