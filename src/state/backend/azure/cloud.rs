//! The addresses of one of Azure's clouds.

use reqwest::{Method, Url};
use serde_json::Value as Json;

use crate::state::backend::Arguments;
use crate::state::backend::signing::{Surroundings, bare_request};

#[derive(Clone)]
pub struct Cloud {
    /// Where tokens are issued.
    pub authority: String,
    pub resource_manager: String,
    /// What a token for the resource manager is issued for.
    pub management_audience: String,
    /// What follows `ACCOUNT.blob.` in a host name.
    pub storage_suffix: String,
    /// What a pipeline's OIDC token is issued for.
    pub exchange_audience: &'static str,
}

pub enum CloudChoice {
    Known(Cloud),
    /// The host that describes it.
    Described(String),
}

const EXCHANGE_AUDIENCE: &str = "api://AzureADTokenExchange";

impl CloudChoice {
    pub fn new(arguments: &mut Arguments) -> Self {
        let name = arguments
            .string("environment", &["ARM_ENVIRONMENT"])
            .unwrap_or_default();
        if let Some(host) = arguments.string(
            "metadata_host",
            &["ARM_METADATA_HOST", "ARM_METADATA_HOSTNAME"],
        ) {
            return Self::Described(host);
        }
        let (authority, manager, suffix, exchange_audience) = match &*name.to_lowercase() {
            "china" => (
                "chinacloudapi.cn",
                "chinacloudapi.cn",
                "chinacloudapi.cn",
                "api://AzureADTokenExchangeChina",
            ),
            "usgovernment" | "usgovernmentl4" | "usgovernmentl5" | "dod" => (
                "microsoftonline.us",
                "usgovcloudapi.net",
                "usgovcloudapi.net",
                "api://AzureADTokenExchangeUSGov",
            ),
            name => {
                if !matches!(name, "" | "public" | "global" | "canary") {
                    arguments.invalid(
                        "environment",
                        "It must be `public`, `usgovernment` or `china`.",
                    );
                }
                (
                    "microsoftonline.com",
                    "azure.com",
                    "windows.net",
                    EXCHANGE_AUDIENCE,
                )
            }
        };
        Self::Known(Cloud {
            authority: format!("https://login.{authority}"),
            resource_manager: format!("https://management.{manager}"),
            management_audience: format!("https://management.core.{suffix}/"),
            storage_suffix: format!("core.{suffix}"),
            exchange_audience,
        })
    }

    /// What tells it from other clouds, unless it is the public one.
    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Known(cloud) => {
                Some(&*cloud.storage_suffix).filter(|it| *it != "core.windows.net")
            }
            Self::Described(host) => Some(host),
        }
    }

    pub async fn resolve(&self, surroundings: &Surroundings) -> Result<Cloud, String> {
        let host = match self {
            Self::Known(cloud) => return Ok(cloud.clone()),
            Self::Described(host) => host,
        };
        let url = Url::parse(&format!(
            "https://{host}/metadata/endpoints?api-version=2022-09-01"
        ));
        let url = url.map_err(|_| "`metadata_host` is not a host name")?;
        let reply = surroundings
            .send(bare_request(Method::GET, &url, Vec::new())?)
            .await?;
        let json: Json = serde_json::from_slice(&reply.body).unwrap_or_default();
        let text = |pointer| {
            let text = json
                .pointer(pointer)
                .and_then(Json::as_str)
                .map(str::to_owned);
            text.ok_or_else(|| {
                format!(
                    "The `metadata_host` answered {} and did not describe a cloud",
                    reply.status
                )
            })
        };
        Ok(Cloud {
            authority: text("/authentication/loginEndpoint")?,
            resource_manager: text("/resourceManager")?,
            management_audience: text("/authentication/audiences/0")?,
            storage_suffix: text("/suffixes/storage")?,
            exchange_audience: EXCHANGE_AUDIENCE,
        })
    }
}
