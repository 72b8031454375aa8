//! What gives access to a storage account: a key, a shared access signature, or a token.

use std::sync::Arc;

use azure_core::credentials::TokenCredential;
use base64::prelude::{BASE64_STANDARD, Engine};
use reqsign_azure_storage::{Credential, RequestSigner, StaticCredentialProvider};
use reqsign_core::time::Timestamp;
use reqsign_core::{Context, Error, ProvideCredential, Signer};
use reqwest::{Method, Url};
use serde_json::Value as Json;

use super::cloud::Cloud;
use super::identity::{Identity, Proof};
use crate::state::backend::Arguments;
use crate::state::backend::signing::{Surroundings, bare_request};
use crate::state::backend::transport::escape;

const STORAGE_SCOPE: &str = "https://storage.azure.com/.default";

pub enum Access {
    Key(String),
    Signature(String),
    /// The identity's own token goes with each request.
    Token(Identity),
    /// The identity asks the resource manager for the account's key.
    KeyLookup {
        identity: Identity,
        resource_group: String,
    },
}

impl Access {
    pub fn new(arguments: &mut Arguments) -> Self {
        let key = arguments.string("access_key", &["ARM_ACCESS_KEY"]);
        if key
            .as_ref()
            .is_some_and(|key| BASE64_STANDARD.decode(key).is_err())
        {
            arguments.invalid("access_key", "It must be in base64.");
        }
        let signature = arguments.string("sas_token", &["ARM_SAS_TOKEN"]);
        let use_token = arguments.flag("use_azuread_auth", &["ARM_USE_AZUREAD"]);
        let identity = Identity::new(arguments);
        if let Some(given) = key.map(Self::Key).or(signature.map(Self::Signature)) {
            arguments.string("resource_group_name", &[]);
            return given;
        }
        // The other tools would log in with these, so another identity must not take its place unnoticed.
        arguments.refuse_variables(
            "client_certificate",
            &["ARM_CLIENT_CERTIFICATE", "ARM_CLIENT_CERTIFICATE_PATH"],
        );
        if identity.is_managed() {
            arguments.refuse_variables("msi_endpoint", &["ARM_MSI_ENDPOINT"]);
        }
        if use_token {
            arguments.string("resource_group_name", &[]);
            return Self::Token(identity);
        }
        Self::KeyLookup {
            identity,
            resource_group: arguments.required("resource_group_name", &[]),
        }
    }

    pub async fn signer(
        &self,
        account: &str,
        cloud: &Cloud,
        surroundings: &Surroundings,
    ) -> Result<Signer<Credential>, String> {
        let (context, requests) = (surroundings.context(), RequestSigner::new());
        let fixed = match self {
            Self::Key(key) => StaticCredentialProvider::new_shared_key(account, key),
            Self::Signature(token) => StaticCredentialProvider::new_sas_token(token),
            Self::Token(identity) => {
                return Ok(Signer::new(
                    context,
                    StorageTokens(identity.credential(cloud, surroundings)?),
                    requests,
                ));
            }
            Self::KeyLookup {
                identity,
                resource_group,
            } => {
                let key =
                    look_up_key(identity, (resource_group, account), cloud, surroundings).await?;
                StaticCredentialProvider::new_shared_key(account, &key)
            }
        };
        Ok(Signer::new(context, fixed, requests))
    }
}

async fn look_up_key(
    identity: &Identity,
    (resource_group, account): (&str, &str),
    cloud: &Cloud,
    surroundings: &Surroundings,
) -> Result<String, String> {
    let scope = format!("{}/.default", cloud.management_audience);
    let token = identity
        .credential(cloud, surroundings)?
        .get_token(&[&scope], None)
        .await;
    let token = token
        .map_err(|error| format!("No usable credentials: {error}"))?
        .token;
    let url = Url::parse(&format!(
        "{}/subscriptions/{}/resourceGroups/{}/providers/Microsoft.Storage/storageAccounts/{account}/listKeys?api-version=2023-05-01",
        cloud.resource_manager.trim_end_matches('/'),
        escape(&subscription(identity, surroundings).await?),
        escape(resource_group),
    ));
    let url = url.map_err(|_| "The address of the resource manager is not a URL")?;
    let headers = vec![("authorization", format!("Bearer {}", token.secret()))];
    let reply = surroundings
        .send(bare_request(Method::POST, &url, headers)?)
        .await?;
    let json: Json = serde_json::from_slice(&reply.body).unwrap_or_default();
    json["keys"][0]["value"].as_str().map(str::to_owned).ok_or_else(|| {
        format!(
            "The account's key cannot be looked up: Azure answered {} {}. With `use_azuread_auth = true`, none is needed",
            reply.status.as_u16(),
            json["error"]["code"].as_str().unwrap_or_default().escape_debug(),
        )
    })
}

/// The one that is given, or else the one that is selected in the Azure CLI.
async fn subscription(identity: &Identity, surroundings: &Surroundings) -> Result<String, String> {
    let mut found = identity.subscription.clone();
    if let (None, Some(Proof::Cli)) = (&found, &identity.proof) {
        let output = surroundings
            .run("az", &["account", "show", "--output", "json"])
            .await?;
        let json: Json = serde_json::from_slice(&output.stdout).unwrap_or_default();
        found = json["id"].as_str().map(str::to_owned);
    }
    found.ok_or_else(|| "Looking up the account's key needs `subscription_id`".into())
}

#[derive(Debug)]
struct StorageTokens(Arc<dyn TokenCredential>);

impl ProvideCredential for StorageTokens {
    type Credential = Credential;

    async fn provide_credential(&self, _: &Context) -> Result<Option<Credential>, Error> {
        let issued = self.0.get_token(&[STORAGE_SCOPE], None).await;
        let issued = issued.map_err(|error| Error::credential_invalid(error.to_string()))?;
        let expiry = Timestamp::from_second(issued.expires_on.unix_timestamp())?;
        Ok(Some(Credential::with_bearer_token(
            issued.token.secret(),
            Some(expiry),
        )))
    }
}
