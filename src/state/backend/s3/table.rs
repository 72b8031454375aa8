//! The DynamoDB table of locks and digests. Each item is a `LockID` and one more string.

use std::sync::Arc;

use reqwest::Method;
use serde_json::{Value, json};

use super::Account;
use super::aws::{self, Call, Called, Service};

pub struct Table {
    pub account: Arc<Account>,
    pub service: Service,
    pub name: String,
}

impl Table {
    /// `None` if the request's condition did not hold.
    async fn call(&self, action: &str, mut request: Value) -> Called<Option<Value>> {
        request["TableName"] = self.name.as_str().into();
        let call = Call {
            service: &self.service,
            method: Method::POST,
            url: self.service.url.clone(),
            headers: vec![
                ("content-type", "application/x-amz-json-1.0".into()),
                ("x-amz-target", format!("DynamoDB_20120810.{action}")),
            ],
            body: request.to_string().into(),
        };
        match self.account.send(call).await? {
            reply if reply.status == 200 => serde_json::from_slice(&reply.body)
                .map(Some)
                .map_err(|_| "The answer of dynamodb cannot be read".into()),
            reply if aws::error_code(&reply) == "ConditionalCheckFailedException" => Ok(None),
            reply => Err(format!(
                "For the table {}, {}",
                self.name,
                aws::refusal(&self.service, &reply)
            )),
        }
    }

    pub async fn get(&self, id: &str, field: &str) -> Called<Option<String>> {
        let request = json!({ "Key": { "LockID": { "S": id } }, "ConsistentRead": true });
        let answer = self.call("GetItem", request).await?.unwrap_or_default();
        Ok(answer["Item"][field]["S"].as_str().map(String::from))
    }

    /// Says whether it was stored, which with `only_new` it is not if the ID is taken.
    pub async fn put(&self, id: &str, field: &str, value: &str, only_new: bool) -> Called<bool> {
        let mut request = json!({ "Item": { "LockID": { "S": id }, field: { "S": value } } });
        if only_new {
            request["ConditionExpression"] = "attribute_not_exists(LockID)".into();
        }
        Ok(self.call("PutItem", request).await?.is_some())
    }

    pub async fn delete(&self, id: &str) -> Called<()> {
        let request = json!({ "Key": { "LockID": { "S": id } } });
        self.call("DeleteItem", request).await.map(drop)
    }
}
