//! The DynamoDB table of locks and digests. Each item is a `LockID` and one more string.

use std::sync::Arc;

use reqwest::Method;
use serde_json::{Value, json};

use super::Account;
use super::aws::{self, AwsResult, Call, PutFailure, Service};
use crate::state::backend::transport::Reply;

pub struct Table {
    pub account: Arc<Account>,
    pub service: Service,
    pub name: String,
}

impl Table {
    async fn call(&self, action: &str, request: Value) -> AwsResult<Option<Value>> {
        self.answer(&self.account.send(self.request(action, request)).await?)
    }

    fn request(&self, action: &str, mut request: Value) -> Call<'_> {
        request["TableName"] = self.name.as_str().into();
        Call {
            service: &self.service,
            method: Method::POST,
            url: self.service.url.clone(),
            headers: vec![
                ("content-type", "application/x-amz-json-1.0".into()),
                ("x-amz-target", format!("DynamoDB_20120810.{action}")),
            ],
            body: request.to_string().into(),
        }
    }

    /// `None` if the request's condition did not hold.
    fn answer(&self, reply: &Reply) -> AwsResult<Option<Value>> {
        match reply {
            reply if reply.status == 200 => serde_json::from_slice(&reply.body)
                .map(Some)
                .map_err(|_| "The answer of dynamodb cannot be read".into()),
            reply if aws::error_code(reply) == "ConditionalCheckFailedException" => Ok(None),
            reply => Err(format!(
                "For the table {}, {}",
                self.name,
                aws::refusal(&self.service, reply)
            )),
        }
    }

    pub async fn get(&self, id: &str, field: &str) -> AwsResult<Option<String>> {
        let request = json!({ "Key": { "LockID": { "S": id } }, "ConsistentRead": true });
        let answer = self.call("GetItem", request).await?.unwrap_or_default();
        Ok(answer["Item"][field]["S"].as_str().map(String::from))
    }

    /// Stores an item unless its ID is taken, and says whether it did.
    pub async fn create(&self, id: &str, field: &str, value: &str) -> Result<bool, PutFailure> {
        let mut request = item(id, field, value);
        request["ConditionExpression"] = "attribute_not_exists(LockID)".into();
        let reply = self.account.send(self.request("PutItem", request)).await;
        let reply = reply.map_err(PutFailure::Unconfirmed)?;
        match self.answer(&reply) {
            Ok(answer) => Ok(answer.is_some()),
            Err(why) => Err(PutFailure::of(&reply, why)),
        }
    }

    /// Replaces a digest by a note of the one that is to come. Every tool takes that for no digest.
    pub async fn announce_digest(&self, id: &str, digest: &str) -> AwsResult<()> {
        let request = item(id, "NextDigest", digest);
        self.call("PutItem", request).await.map(drop)
    }

    /// Sets the digest that was announced. If the request arrives after a later write has begun,
    /// it does nothing.
    pub async fn confirm_digest(&self, id: &str, digest: &str) -> AwsResult<()> {
        let mut request = item(id, "Digest", digest);
        request["ConditionExpression"] = "NextDigest = :digest".into();
        request["ExpressionAttributeValues"] = json!({ ":digest": { "S": digest } });
        self.call("PutItem", request).await.map(drop)
    }

    pub async fn delete(&self, id: &str) -> AwsResult<()> {
        let request = json!({ "Key": { "LockID": { "S": id } } });
        self.call("DeleteItem", request).await.map(drop)
    }

    pub async fn delete_once(&self, id: &str) -> AwsResult<()> {
        let call = self.request("DeleteItem", json!({ "Key": { "LockID": { "S": id } } }));
        self.answer(&self.account.send_once(call).await?).map(drop)
    }
}

fn item(id: &str, field: &str, value: &str) -> Value {
    json!({ "Item": { "LockID": { "S": id }, field: { "S": value } } })
}
