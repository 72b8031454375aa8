//! `reconcile providers`

use std::path::PathBuf;

use clap::{Args, Subcommand};
use url::Url;

use super::init::origin;
use crate::address::ProviderAddr;
use crate::cli::args::{ProjectArgs, Variables, address};
use crate::cli::context::Context;
use crate::diagnostic::Result;
use crate::install::PackageSource;
use crate::platform::packages::Target;
use crate::report;
use crate::workflow;
use crate::workflow::providers::{self, LockProviders};

#[derive(Args)]
pub struct Providers {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    project: ProjectArgs,
}

#[derive(Subcommand)]
enum Command {
    /// Add the checksums of other platforms' packages to the lock file
    #[command(
        after_help = "Example:\n  reconcile providers lock --platform linux_amd64 --platform darwin_arm64"
    )]
    Lock(Lock),
    /// Print the schemas of the providers that the configuration needs
    #[command(after_help = "Example:\n  reconcile providers schema --json")]
    Schema(Schema),
}

#[derive(Args)]
struct Lock {
    /// Lock only these providers
    #[arg(value_name = "PROVIDER", value_parser = address::<ProviderAddr>)]
    providers: Vec<ProviderAddr>,
    /// A platform such as darwin_arm64; without any, this machine's (repeatable)
    #[arg(long, value_name = "OS_ARCH")]
    platform: Vec<Target>,
    /// Take the packages from this folder, in place of their registries
    #[arg(long, value_name = "DIR")]
    fs_mirror: Option<PathBuf>,
    /// Take the packages from this network mirror, in place of their registries
    #[arg(long, value_name = "URL", conflicts_with = "fs_mirror", value_parser = https_url)]
    net_mirror: Option<Url>,
    #[command(flatten)]
    variables: Variables,
}

#[derive(Args)]
struct Schema {
    /// Print the format of `terraform providers schema -json`, which is the only one
    #[arg(long, required = true)]
    json: bool,
    #[command(flatten)]
    variables: Variables,
}

fn https_url(text: &str) -> std::result::Result<Url, &'static str> {
    Url::parse(text)
        .ok()
        .filter(|url| url.scheme() == "https")
        .ok_or("write a URL that starts with https://")
}

impl Providers {
    pub async fn run(self, context: &Context) -> Result<()> {
        let (root, mut options) = (&context.root, self.project.options());
        let text = match self.command {
            None => {
                let config = providers::configuration(root, &options).await?;
                report::providers_text(&config, &workflow::state::read(root, &options).await?)
            }
            Some(Command::Schema(schema)) => {
                options.variables.extend(schema.variables.0);
                report::schemas_json(providers::schemas(root, &options).await?.iter())?
            }
            Some(Command::Lock(lock)) => {
                options.variables.extend(lock.variables.0);
                let mirror = lock
                    .fs_mirror
                    .map(PackageSource::Folder)
                    .or(lock.net_mirror.map(PackageSource::NetworkMirror));
                let command = LockProviders {
                    platforms: lock.platform,
                    source: mirror.unwrap_or(PackageSource::Registry),
                    providers: lock.providers,
                    project: options,
                };
                let recorded = providers::lock(root, &command).await?;
                let lines = recorded.iter().map(|it| {
                    format!(
                        "{} for {}, {}\n",
                        it.name,
                        it.platform,
                        origin(&it.provenance)
                    )
                });
                lines.collect::<String>()
                    + "The lock file is up to date. Review any change to it, and commit it.\n"
            }
        };
        context.console.print(&text)
    }
}
