//! Who we are to Microsoft Entra ID. `azure_identity` gets the tokens, through the backend's own HTTP client.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use async_trait::async_trait;
use azure_core::cloud::CustomConfiguration;
use azure_core::credentials::TokenCredential;
use azure_core::error::ErrorKind;
use azure_core::http::headers::Headers;
use azure_core::http::{
    AsyncRawResponse, ClientMethodOptions, ClientOptions, HttpClient, Request, RetryOptions,
    Transport,
};
use azure_identity::{
    AzureCliCredential, AzureCliCredentialOptions, AzurePipelinesCredential,
    AzurePipelinesCredentialOptions, ClientAssertion, ClientAssertionCredential,
    ClientAssertionCredentialOptions, ClientSecretCredential, ClientSecretCredentialOptions,
    ManagedIdentityCredential, ManagedIdentityCredentialOptions, UserAssignedId,
};
use reqwest::{Method, Url};

use super::cloud::Cloud;
use crate::state::backend::signing::{self, Surroundings, bare_request};
use crate::state::backend::{Arguments, Peer};

pub struct Identity {
    tenant: Option<String>,
    client: Option<String>,
    pub subscription: Option<String>,
    /// `None` if every way to log in is switched off.
    pub proof: Option<Proof>,
}

pub enum Proof {
    ClientSecret(String),
    Oidc(OidcToken),
    AzurePipelines { connection: String, token: String },
    ManagedIdentity,
    Cli,
}

#[derive(Clone)]
pub enum OidcToken {
    Text(String),
    /// Read at each use, since whoever issues the token renews it.
    File(PathBuf),
    /// Asked for at each use, as in GitHub Actions.
    Request {
        url: Url,
        bearer: String,
    },
}

impl Identity {
    pub fn new(arguments: &mut Arguments) -> Self {
        for name in [
            "client_certificate",
            "client_certificate_path",
            "client_certificate_password",
            "msi_endpoint",
        ] {
            arguments.unsupported(name, &Peer::advice());
        }
        let in_kubernetes = arguments.flag(
            "use_aks_workload_identity",
            &["ARM_USE_AKS_WORKLOAD_IDENTITY"],
        );
        let injected =
            |arguments: &Arguments, name| arguments.variable(&[name]).filter(|_| in_kubernetes);
        let client = text_or_file(
            arguments,
            ("client_id", "ARM_CLIENT_ID"),
            ("client_id_file_path", "ARM_CLIENT_ID_FILE_PATH"),
        );
        Self {
            client: client.or(injected(arguments, "AZURE_CLIENT_ID")),
            tenant: arguments
                .string("tenant_id", &["ARM_TENANT_ID"])
                .or(injected(arguments, "AZURE_TENANT_ID")),
            subscription: arguments.string("subscription_id", &["ARM_SUBSCRIPTION_ID"]),
            proof: Proof::new(arguments, in_kubernetes),
        }
    }

    pub fn is_managed(&self) -> bool {
        matches!(self.proof, Some(Proof::ManagedIdentity))
    }

    pub fn credential(
        &self,
        cloud: &Cloud,
        surroundings: &Surroundings,
    ) -> Result<Arc<dyn TokenCredential>, String> {
        let mut authority = CustomConfiguration::default();
        authority.authority_host = cloud.authority.clone();
        let client_options = ClientOptions {
            transport: Some(Transport::new(Arc::new(surroundings.clone()))),
            retry: RetryOptions::none(),
            cloud: Some(Arc::new(authority.into())),
            ..ClientOptions::default()
        };
        let application = || {
            let both = self.tenant.clone().zip(self.client.clone());
            both.ok_or("Logging in as an application needs `tenant_id` and `client_id`")
        };
        let proof = self
            .proof
            .as_ref()
            .ok_or("No credentials are given, and `use_cli` is false")?;
        let credential: azure_core::Result<Arc<dyn TokenCredential>> = match proof {
            Proof::ClientSecret(secret) => {
                let ((tenant, client), options) = (
                    application()?,
                    ClientSecretCredentialOptions { client_options },
                );
                ClientSecretCredential::new(&tenant, client, secret.clone().into(), Some(options))
                    .map(|it| it as _)
            }
            Proof::Oidc(token) => {
                let ((tenant, client), options) = (
                    application()?,
                    ClientAssertionCredentialOptions { client_options },
                );
                let assertion = Assertion {
                    token: token.clone(),
                    audience: cloud.exchange_audience,
                    surroundings: surroundings.clone(),
                };
                ClientAssertionCredential::new(tenant, client, assertion, Some(options))
                    .map(|it| it as _)
            }
            Proof::AzurePipelines { connection, token } => {
                let (tenant, client) = application()?;
                let credential_options = ClientAssertionCredentialOptions { client_options };
                let options = Some(AzurePipelinesCredentialOptions { credential_options });
                AzurePipelinesCredential::new(tenant, client, connection, token.clone(), options)
                    .map(|it| it as _)
            }
            Proof::ManagedIdentity => {
                let user_assigned_id = self.client.clone().map(UserAssignedId::ClientId);
                let options = ManagedIdentityCredentialOptions {
                    user_assigned_id,
                    client_options,
                };
                ManagedIdentityCredential::new(Some(options)).map(|it| it as _)
            }
            Proof::Cli => {
                // The CLI takes one of the two, and a subscription implies its tenant.
                let tenant_id = self.tenant.clone().filter(|_| self.subscription.is_none());
                let options = AzureCliCredentialOptions {
                    subscription: self.subscription.clone(),
                    tenant_id,
                    executor: None,
                };
                AzureCliCredential::new(Some(options)).map(|it| it as _)
            }
        };
        credential.map_err(|error| format!("No usable credentials: {error}"))
    }
}

impl Proof {
    /// The first that is set up, in the order of the other tools.
    fn new(arguments: &mut Arguments, in_kubernetes: bool) -> Option<Self> {
        let secret = text_or_file(
            arguments,
            ("client_secret", "ARM_CLIENT_SECRET"),
            ("client_secret_file_path", "ARM_CLIENT_SECRET_FILE_PATH"),
        );
        let use_oidc = arguments.flag("use_oidc", &["ARM_USE_OIDC"]) || in_kubernetes;
        let federated = Self::federated(arguments).filter(|_| use_oidc);
        if use_oidc && federated.is_none() && secret.is_none() {
            let why = "It needs `oidc_token`, `oidc_token_file_path`, or `oidc_request_url` and `oidc_request_token`.";
            arguments.invalid("use_oidc", why);
        }
        let managed = arguments
            .flag("use_msi", &["ARM_USE_MSI"])
            .then_some(Self::ManagedIdentity);
        let cli = (arguments.optional_flag("use_cli", &["ARM_USE_CLI"]) != Some(false))
            .then_some(Self::Cli);
        secret
            .map(Self::ClientSecret)
            .or(federated)
            .or(managed)
            .or(cli)
    }

    fn federated(arguments: &mut Arguments) -> Option<Self> {
        let text = arguments.string("oidc_token", &["ARM_OIDC_TOKEN"]);
        let file = arguments.path(
            "oidc_token_file_path",
            &["ARM_OIDC_TOKEN_FILE_PATH", "AZURE_FEDERATED_TOKEN_FILE"],
        );
        let url = arguments.string(
            "oidc_request_url",
            &["ARM_OIDC_REQUEST_URL", "ACTIONS_ID_TOKEN_REQUEST_URL"],
        );
        let url = url.and_then(|url| arguments.url("oidc_request_url", &url));
        let bearer = arguments.string(
            "oidc_request_token",
            &[
                "ARM_OIDC_REQUEST_TOKEN",
                "ACTIONS_ID_TOKEN_REQUEST_TOKEN",
                "SYSTEM_ACCESSTOKEN",
            ],
        );
        let variables = [
            "ARM_ADO_PIPELINE_SERVICE_CONNECTION_ID",
            "ARM_OIDC_AZURE_SERVICE_CONNECTION_ID",
            "AZURESUBSCRIPTION_SERVICE_CONNECTION_ID",
        ];
        // OpenTofu and Terraform each have their own name for it.
        let connection = arguments.string("ado_service_connection_id", &[]);
        let connection =
            connection.or(arguments.string("ado_pipeline_service_connection_id", &variables));
        if let (Some(connection), Some(token)) = (connection, bearer.clone()) {
            return Some(Self::AzurePipelines { connection, token });
        }
        let request = url
            .zip(bearer)
            .map(|(url, bearer)| OidcToken::Request { url, bearer });
        text.map(OidcToken::Text)
            .or(file.map(OidcToken::File))
            .or(request)
            .map(Self::Oidc)
    }
}

/// Each pair is the name of an argument and of its environment variable.
fn text_or_file(
    arguments: &mut Arguments,
    text: (&'static str, &str),
    file: (&'static str, &str),
) -> Option<String> {
    let (given, path) = (
        arguments.string(text.0, &[text.1]),
        arguments.path(file.0, &[file.1]),
    );
    given.or_else(|| match std::fs::read_to_string(path?) {
        Ok(text) => Some(text.trim().into()),
        Err(error) => {
            arguments.invalid(file.0, &format!("The file cannot be read: {error}."));
            None
        }
    })
}

struct Assertion {
    token: OidcToken,
    audience: &'static str,
    surroundings: Surroundings,
}

impl Assertion {
    async fn text(&self) -> Result<String, String> {
        let (mut url, bearer) = match &self.token {
            OidcToken::Text(text) => return Ok(text.clone()),
            OidcToken::File(path) => {
                return std::fs::read_to_string(path)
                    .map_err(|error| format!("cannot read {}: {error}", path.display()));
            }
            OidcToken::Request { url, bearer } => (url.clone(), bearer),
        };
        if !url.query_pairs().any(|(name, _)| name == "audience") {
            url.query_pairs_mut().append_pair("audience", self.audience);
        }
        let request = bare_request(
            Method::GET,
            &url,
            vec![("authorization", format!("Bearer {bearer}"))],
        )?;
        let reply = self.surroundings.send(request).await?;
        let json: serde_json::Value = serde_json::from_slice(&reply.body).unwrap_or_default();
        let token = json["value"].as_str().map(str::to_owned);
        token.ok_or_else(|| {
            format!(
                "`oidc_request_url` answered {} and gave no token",
                reply.status
            )
        })
    }
}

#[async_trait]
impl ClientAssertion for Assertion {
    async fn secret(&self, _: Option<ClientMethodOptions<'_>>) -> azure_core::Result<String> {
        self.text()
            .await
            .map(|text| text.trim().into())
            .map_err(failure)
    }
}

impl fmt::Debug for Assertion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Assertion").finish_non_exhaustive()
    }
}

fn failure(why: String) -> azure_core::Error {
    azure_core::Error::with_message(ErrorKind::Credential, why)
}

#[async_trait]
impl HttpClient for Surroundings {
    async fn execute_request(&self, request: &Request) -> azure_core::Result<AsyncRawResponse> {
        let method = request.method().as_str().parse().unwrap_or_default();
        let headers = request
            .headers()
            .iter()
            .filter(|(name, _)| name.as_str() != "content-length");
        let headers = headers.map(|(name, value)| (name.as_str(), value.as_str().to_owned()));
        let request = signing::request(method, request.url(), headers, request.body().into());
        let reply = self
            .send(request.map_err(failure)?)
            .await
            .map_err(failure)?;
        Ok(AsyncRawResponse::from_bytes(
            reply.status.as_u16().into(),
            Headers::new(),
            reply.body,
        ))
    }
}
