//! Credentials for the s3 backend: given keys or the usual chain, and then any roles to assume.

use std::time::{Duration, SystemTime};

use aws_config::Region;
use aws_config::ecs::EcsCredentialsProvider;
use aws_config::imds::credentials::ImdsCredentialsProvider;
use aws_config::meta::credentials::CredentialsProviderChain;
use aws_config::profile::ProfileFileCredentialsProvider;
use aws_config::provider_config::ProviderConfig;
use aws_credential_types::Credentials;
use aws_credential_types::provider::ProvideCredentials;
use tokio::sync::Mutex;

use super::aws::AwsResult;
use super::profile::Profile;
use super::sts::{Role, Sts, WebIdentity};
use crate::net::with_causes;
use crate::state::backend::Arguments;

/// Credentials are renewed this long before they expire.
const EXPIRY_MARGIN: Duration = Duration::from_secs(300);

pub struct CredentialSource {
    source: Source,
    role: Option<Role>,
    allowed_accounts: Vec<String>,
    forbidden_accounts: Vec<String>,
    cached: Mutex<Option<Credentials>>,
}

enum Source {
    Keys(Credentials),
    WebIdentity(WebIdentity),
    Chain(Box<Chain>),
}

/// The sources that `aws-config` asks. It reads the variables of the container and of the instance's
/// metadata service, and finds the SSO cache, from the process: it cannot be handed an environment.
struct Chain {
    profile: Profile,
    ask_instance: bool,
}

impl CredentialSource {
    pub fn new(arguments: &mut Arguments, profile: Profile) -> Self {
        Self {
            source: Source::new(arguments, profile),
            role: Role::new(arguments),
            allowed_accounts: arguments.strings("allowed_account_ids"),
            forbidden_accounts: arguments.strings("forbidden_account_ids"),
            cached: Mutex::new(None),
        }
    }

    pub async fn credentials(&self, sts: Sts<'_>) -> AwsResult<Credentials> {
        let mut cached = self.cached.lock().await;
        let lasting = |margin: Duration| {
            let lasts = |it: &&Credentials| {
                it.expiry()
                    .is_none_or(|end| end > SystemTime::now() + margin)
            };
            cached.as_ref().filter(lasts).cloned()
        };
        if let Some(credentials) = lasting(EXPIRY_MARGIN) {
            return Ok(credentials);
        }
        match self.renew(sts).await {
            Ok(credentials) => Ok(cached.insert(credentials).clone()),
            Err(why) => lasting(Duration::ZERO).ok_or(why),
        }
    }

    async fn renew(&self, sts: Sts<'_>) -> AwsResult<Credentials> {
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
        Ok(credentials)
    }
}

impl Source {
    /// In the order of the other tools.
    fn new(arguments: &mut Arguments, profile: Profile) -> Self {
        let keys = |[id, secret, token]: [Option<String>; 3]| {
            Some(Self::Keys(Credentials::new(
                id?, secret?, token, None, "backend",
            )))
        };
        let given = ["access_key", "secret_key", "token"].map(|name| arguments.string(name, &[]));
        if given[0].is_some() != given[1].is_some() {
            arguments.invalid("access_key", "It and `secret_key` go together.");
        }
        let ambient = keys([
            arguments.variable(&["AWS_ACCESS_KEY_ID", "AWS_ACCESS_KEY"]),
            arguments.variable(&["AWS_SECRET_ACCESS_KEY", "AWS_SECRET_KEY"]),
            arguments.variable(&["AWS_SESSION_TOKEN"]),
        ]);
        let ambient = ambient.or_else(|| WebIdentity::ambient(arguments).map(Self::WebIdentity));
        let ambient = ambient.filter(|_| !profile.is_given);
        let chain = Chain::new(arguments, profile);
        let identity = WebIdentity::new(arguments).map(Self::WebIdentity);
        let found = identity.or(keys(given)).or(ambient);
        found.unwrap_or(Self::Chain(Box::new(chain)))
    }
}

impl Chain {
    fn new(arguments: &mut Arguments, profile: Profile) -> Self {
        let help = "Set AWS_EC2_METADATA_SERVICE_ENDPOINT or AWS_EC2_METADATA_SERVICE_ENDPOINT_MODE instead.";
        arguments.unsupported("ec2_metadata_service_endpoint", help);
        arguments.unsupported("ec2_metadata_service_endpoint_mode", help);
        let skip = arguments.flag("skip_metadata_api_check", &["AWS_EC2_METADATA_DISABLED"]);
        Self {
            profile,
            ask_instance: !skip,
        }
    }

    async fn credentials(&self, region: &str) -> AwsResult<Credentials> {
        let Profile { name, files, .. } = &self.profile;
        // The chain would go on to the machine's own role, which may be of another account.
        if self.profile.is_missing() {
            return Err(format!("The shared AWS files have no profile {name:?}"));
        }
        let region = Region::new(region.to_owned());
        let config = ProviderConfig::without_region().with_region(Some(region));
        let profiles = ProfileFileCredentialsProvider::builder()
            .configure(&config)
            .profile_files(files.clone())
            .profile_name(name)
            .build();
        // A profile that holds only settings, such as a region, leaves the credentials to the machine.
        let container = EcsCredentialsProvider::builder().configure(&config);
        let mut chain = CredentialsProviderChain::first_try("Profile", profiles)
            .or_else("Container", container.build());
        if self.ask_instance {
            let instance = ImdsCredentialsProvider::builder().configure(&config);
            chain = chain.or_else("Instance", instance.build());
        }
        let found = chain.provide_credentials().await;
        found.map_err(|error| format!("No AWS credentials were found: {}", with_causes(&error)))
    }
}
