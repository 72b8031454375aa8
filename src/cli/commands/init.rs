//! `reconcile init`

use std::path::Path;

use clap::{ArgAction, Args, ValueEnum};

use crate::builtin;
use crate::cli::args::ProjectArgs;
use crate::cli::binding::RebindArgs;
use crate::cli::context::Context;
use crate::cli::plugins::stored_providers;
use crate::config::{self, Config, Inputs};
use crate::diagnostic::Result;
use crate::install::{self, Installation, Installed, LockMode, Modules, Progress, Provenance};
use crate::report::printable;
use crate::state::State;

#[derive(Args)]
pub struct Init {
    /// Choose the newest allowed provider and module versions again
    #[arg(long, conflicts_with = "lockfile")]
    upgrade: bool,
    /// Install exactly what the lock file says, and never write it
    #[arg(long, value_name = "MODE")]
    lockfile: Option<Lockfile>,
    /// Whether to open the state
    #[arg(long, value_name = "BOOL", default_value_t = true, action = ArgAction::Set)]
    backend: bool,
    #[command(flatten)]
    rebind: RebindArgs,
    #[command(flatten)]
    project: ProjectArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Lockfile {
    Readonly,
}

impl Init {
    pub async fn run(self, context: &Context) -> Result<()> {
        // Downloads are staged and renamed into place, so dropping one leaves nothing behind.
        let installation = context.unless_interrupted(self.install(context)).await?;
        let mut lines: Vec<_> = installation.providers.iter().map(describe).collect();
        if installation.lock_changed {
            lines.push("Wrote .terraform.lock.hcl. Commit it to keep these versions.".into());
        }
        lines.push("Ready.\n".into());
        context.console.print(&lines.join("\n"))
    }

    async fn install(&self, context: &Context) -> Result<Installation> {
        let progress = |name: &str| {
            let line = format!("Downloading {}\n", printable(name));
            context.console.tell(&line);
        };
        let inputs = context.inputs(&self.project)?;
        let config = self.load(context, &inputs, &progress).await?;
        let state = self.state(context, &config, &inputs).await?;
        let mut required = config.required_providers();
        required.extend(stored_providers(&state, required.keys()));
        required.retain(|address, _| !builtin::provides(address));
        let mode = match (self.lockfile, self.upgrade) {
            (Some(Lockfile::Readonly), _) => LockMode::ReadOnly,
            (None, true) => LockMode::Upgrade,
            (None, false) => LockMode::Extend,
        };
        let (settings, with_host) = (context.install()?, config.providers_with_host());
        let install = async |warnings: &mut _| {
            install::install_providers(settings, &required, &with_host, mode, &progress, warnings)
                .await
        };
        context.showing_warnings(install).await
    }

    /// Fetches each module as the loader comes to it.
    async fn load(
        &self,
        context: &Context,
        inputs: &Inputs,
        progress: Progress<'_>,
    ) -> Result<Config> {
        let modules = Modules::fetching(context.install()?, self.upgrade, progress);
        let workspace = context.workspace()?;
        let load = async |warnings: &mut _| {
            config::load(Path::new("."), inputs, &workspace, &[], &modules, warnings).await
        };
        let config = context.showing_warnings(load).await?;
        modules.finish()?;
        Ok(config)
    }

    /// Reading it shows that the backend works, and which providers its objects need.
    async fn state(&self, context: &Context, config: &Config, inputs: &Inputs) -> Result<State> {
        if !self.backend {
            return Ok(State::default());
        }
        context
            .bind(config.root(), inputs, &self.project, &self.rebind)
            .await
    }
}

fn describe(
    Installed {
        package,
        provenance,
    }: &Installed,
) -> String {
    let how = match provenance {
        Provenance::Overridden => return format!("{}, overridden", package.address),
        Provenance::Reused => "already installed".to_owned(),
        Provenance::Mirror(place) => format!("from {}", printable(place)),
        Provenance::Signed { key_id } => format!("signed by key {key_id}"),
        Provenance::Unsigned => "unsigned".to_owned(),
    };
    format!("{} {}, {how}", package.address, package.version)
}
