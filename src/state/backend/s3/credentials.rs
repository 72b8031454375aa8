//! Credentials for the s3 backend: given keys or the usual chain, and then any roles to assume.

// The types that these aliases stand for are in a crate that `aws-config` does not re-export.
#![allow(deprecated)]

use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use aws_config::Region;
use aws_config::ecs::EcsCredentialsProvider;
use aws_config::imds::credentials::ImdsCredentialsProvider;
use aws_config::meta::credentials::CredentialsProviderChain;
use aws_config::profile::ProfileFileCredentialsProvider;
use aws_config::profile::profile_file::{ProfileFileKind, ProfileFiles};
use aws_config::provider_config::ProviderConfig;
use aws_config::web_identity_token::WebIdentityTokenCredentialsProvider;
use aws_credential_types::Credentials;
use aws_credential_types::provider::ProvideCredentials;
use tokio::sync::Mutex;

use super::aws::Called;
use super::sts::{Role, Sts, WebIdentity};
use crate::state::backend::Arguments;
use crate::state::backend::transport::with_causes;

/// Credentials are renewed this long before they expire.
const EXPIRY_MARGIN: Duration = Duration::from_secs(300);

pub struct Login {
    source: Source,
    role: Option<Role>,
    allowed_accounts: Vec<String>,
    forbidden_accounts: Vec<String>,
    cached: Mutex<Option<Credentials>>,
}

enum Source {
    Keys(Credentials),
    WebIdentity(WebIdentity),
    Chain(Chain),
}

struct Chain {
    /// A profile that the block names is the only place to look.
    profile: Option<String>,
    files: [(ProfileFileKind, Vec<PathBuf>); 2],
    ask_instance: bool,
}

impl Login {
    pub fn new(arguments: &mut Arguments) -> Self {
        let keys = |id: Option<String>, secret: Option<String>, token| {
            Some(Credentials::new(id?, secret?, token, None, "backend"))
        };
        let [id, secret, token] =
            ["access_key", "secret_key", "token"].map(|name| arguments.string(name, &[]));
        if id.is_some() != secret.is_some() {
            arguments.invalid("access_key", "It and `secret_key` go together.");
        }
        let given = keys(id, secret, token);
        let [id, secret, token] = [
            "AWS_ACCESS_KEY_ID",
            "AWS_SECRET_ACCESS_KEY",
            "AWS_SESSION_TOKEN",
        ]
        .map(|name| arguments.variable(&[name]));
        let chain = Chain::new(arguments);
        let ambient = keys(id, secret, token).filter(|_| chain.profile.is_none());
        let source = match (WebIdentity::new(arguments), given.or(ambient)) {
            (Some(identity), _) => Source::WebIdentity(identity),
            (None, Some(keys)) => Source::Keys(keys),
            (None, None) => Source::Chain(chain),
        };
        Self {
            source,
            role: Role::new(arguments),
            allowed_accounts: arguments.strings("allowed_account_ids"),
            forbidden_accounts: arguments.strings("forbidden_account_ids"),
            cached: Mutex::new(None),
        }
    }

    pub async fn credentials(&self, sts: Sts<'_>) -> Called<Credentials> {
        let mut cached = self.cached.lock().await;
        let is_fresh = |it: &&Credentials| {
            it.expiry()
                .is_none_or(|end| end > SystemTime::now() + EXPIRY_MARGIN)
        };
        if let Some(credentials) = cached.as_ref().filter(is_fresh) {
            return Ok(credentials.clone());
        }

        let mut credentials = match &self.source {
            Source::Keys(keys) => keys.clone(),
            Source::WebIdentity(identity) => sts.assume_web_identity(identity).await?,
            Source::Chain(chain) => chain.credentials(&sts.service.region).await?,
        };
        if let Some(role) = &self.role {
            credentials = sts.assume(role, &credentials).await?;
        }
        let (allowed, forbidden) = (&self.allowed_accounts, &self.forbidden_accounts);
        if !(allowed.is_empty() && forbidden.is_empty()) {
            let account = sts.account(&credentials).await?;
            if forbidden.contains(&account) || !(allowed.is_empty() || allowed.contains(&account)) {
                return Err(format!(
                    "The backend's settings do not allow the account {account:?}"
                ));
            }
        }
        Ok(cached.insert(credentials).clone())
    }
}

impl Chain {
    fn new(arguments: &mut Arguments) -> Self {
        let mut credentials = arguments.paths("shared_credentials_files");
        credentials.extend(arguments.path("shared_credentials_file", &[]));
        let config = arguments.paths("shared_config_files");
        let help = "Set AWS_EC2_METADATA_SERVICE_ENDPOINT or AWS_EC2_METADATA_SERVICE_ENDPOINT_MODE instead.";
        arguments.unsupported("ec2_metadata_service_endpoint", help);
        arguments.unsupported("ec2_metadata_service_endpoint_mode", help);
        Self {
            profile: arguments.string("profile", &[]),
            files: [
                (ProfileFileKind::Config, config),
                (ProfileFileKind::Credentials, credentials),
            ],
            ask_instance: !arguments
                .flag("skip_metadata_api_check", &["AWS_EC2_METADATA_DISABLED"]),
        }
    }

    async fn credentials(&self, region: &str) -> Called<Credentials> {
        let config =
            ProviderConfig::without_region().with_region(Some(Region::new(region.to_owned())));
        let mut files = ProfileFiles::builder()
            .include_default_config_file(self.files[0].1.is_empty())
            .include_default_credentials_file(self.files[1].1.is_empty());
        for (kind, paths) in &self.files {
            files = paths
                .iter()
                .fold(files, |files, path| files.with_file(*kind, path));
        }
        let profiles = ProfileFileCredentialsProvider::builder()
            .configure(&config)
            .profile_files(files.build());
        let found = if let Some(name) = &self.profile {
            profiles
                .profile_name(name)
                .build()
                .provide_credentials()
                .await
        } else {
            let web = WebIdentityTokenCredentialsProvider::builder().configure(&config);
            let mut chain = CredentialsProviderChain::first_try("Profile", profiles.build())
                .or_else("WebIdentityToken", web.build())
                .or_else(
                    "Container",
                    EcsCredentialsProvider::builder().configure(&config).build(),
                );
            if self.ask_instance {
                chain = chain.or_else(
                    "Instance",
                    ImdsCredentialsProvider::builder()
                        .configure(&config)
                        .build(),
                );
            }
            chain.provide_credentials().await
        };
        found.map_err(|error| format!("No AWS credentials were found: {}", with_causes(&error)))
    }
}
