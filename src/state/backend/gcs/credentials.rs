//! Credentials for the gcs backend, looked for in the order of the other tools.

use std::fmt;
use std::time::Duration;

use reqsign_core::{Context, Error, ProvideCredential, Signer};
use reqsign_google::{
    Credential, RequestSigner, ServiceAccountImpersonationCredentialProvider,
    ServiceAccountImpersonationGrant, ServiceAccountTokenCredentialProvider,
    StaticCredentialProvider, TokenCredentialProvider, VmMetadataCredentialProvider,
};

use crate::state::backend::Arguments;

pub const METADATA_HOST: &str = "metadata.google.internal";
const STORAGE_SCOPE: &str = "https://www.googleapis.com/auth/devstorage.read_write";
/// Where `gcloud auth application-default login` leaves its result.
const GCLOUD_FILE: &str = "~/.config/gcloud/application_default_credentials.json";

/// Impersonation refuses a token without an expiry. Google still turns down one that has really expired.
const ASSUMED_LIFETIME: Duration = Duration::from_hours(1);

pub struct Login {
    source: Source,
    impersonation: Option<ServiceAccountImpersonationGrant>,
}

/// Exactly one is used. The crate's own chain goes on after a failure, and could end with another identity.
enum Source {
    AccessToken(String),
    /// A service account's key, a user's login, or the settings of workload identity federation.
    Json(String),
    /// The service account of this machine, or of this Kubernetes pod.
    Metadata,
}

impl Login {
    pub fn new(arguments: &mut Arguments) -> Self {
        let delegates = arguments.strings("impersonate_service_account_delegates");
        let account = arguments.string(
            "impersonate_service_account",
            &[
                "GOOGLE_BACKEND_IMPERSONATE_SERVICE_ACCOUNT",
                "GOOGLE_IMPERSONATE_SERVICE_ACCOUNT",
            ],
        );
        let grant = |account| {
            ServiceAccountImpersonationGrant::new(account, [STORAGE_SCOPE])
                .with_delegates(delegates)
        };
        Self {
            source: Source::new(arguments),
            impersonation: account.map(grant),
        }
    }

    pub fn signer(self, context: Context) -> Signer<Credential> {
        let requests = RequestSigner::new("storage");
        match self.impersonation {
            Some(grant) => {
                let tokens = ServiceAccountImpersonationCredentialProvider::new(self.source, grant);
                Signer::new(context, tokens, requests)
            }
            None => Signer::new(context, self.source, requests),
        }
    }
}

impl Source {
    fn new(arguments: &mut Arguments) -> Self {
        let token = arguments.string("access_token", &["GOOGLE_OAUTH_ACCESS_TOKEN"]);
        let variables = [
            "GOOGLE_BACKEND_CREDENTIALS",
            "GOOGLE_CREDENTIALS",
            "GOOGLE_APPLICATION_CREDENTIALS",
        ];
        let given = arguments.string("credentials", &variables);
        let of_gcloud = arguments
            .resolve_path(GCLOUD_FILE.into())
            .exists()
            .then(|| GCLOUD_FILE.into());
        match (token, given.or(of_gcloud)) {
            (Some(token), _) => Self::AccessToken(token),
            (None, None) => Self::Metadata,
            (None, Some(given)) => {
                let json = super::contents(arguments, given);
                if serde_json::from_str::<serde_json::Map<_, _>>(&json).is_err() {
                    let why = format!(
                        "It must be JSON, or the path of a JSON file. If it is not given, it is taken from {} or {GCLOUD_FILE}.",
                        variables.join(", ")
                    );
                    arguments.invalid("credentials", &why);
                }
                Self::Json(json)
            }
        }
    }
}

impl ProvideCredential for Source {
    type Credential = Credential;

    /// Always an access token, which is what impersonation starts from.
    async fn provide_credential(&self, context: &Context) -> Result<Option<Credential>, Error> {
        let found = match self {
            Self::AccessToken(token) => {
                TokenCredentialProvider::new(token)
                    .with_expires_in(ASSUMED_LIFETIME)
                    .provide_credential(context)
                    .await?
            }
            Self::Json(json) => {
                StaticCredentialProvider::new(json)
                    .provide_credential(context)
                    .await?
            }
            Self::Metadata => {
                let found = VmMetadataCredentialProvider::new()
                    .provide_credential(context)
                    .await;
                Some(found.ok().flatten().ok_or_else(|| {
                    Error::credential_invalid(
                        "none are given, and no metadata server has any; run `gcloud auth application-default login`",
                    )
                })?)
            }
        };
        match found {
            Some(Credential {
                service_account: Some(key),
                token: None,
                ..
            }) => {
                ServiceAccountTokenCredentialProvider::new(key)
                    .provide_credential(context)
                    .await
            }
            found => Ok(found),
        }
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Source").finish_non_exhaustive()
    }
}
