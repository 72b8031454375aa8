//! `reconcile init`

use clap::{ArgAction, Args, ValueEnum};

use crate::cli::args::ProjectArgs;
use crate::cli::context::Context;
use crate::diagnostic::Result;
use crate::install::{Installed, LockMode, Provenance};
use crate::report::printable;
use crate::state::OnChange;
use crate::workflow;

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
    /// Use the backend as it is configured now, whatever was used before
    #[arg(long, conflicts_with = "migrate_state")]
    reconfigure: bool,
    /// Copy every workspace's state from the backend that was used before
    #[arg(long)]
    migrate_state: bool,
    #[command(flatten)]
    project: ProjectArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Lockfile {
    Readonly,
}

impl Init {
    pub async fn run(self, context: &Context) -> Result<()> {
        let command = workflow::Init {
            lock_mode: match (self.lockfile, self.upgrade) {
                (Some(Lockfile::Readonly), _) => LockMode::ReadOnly,
                (None, true) => LockMode::Upgrade,
                (None, false) => LockMode::Extend,
            },
            backend: self
                .backend
                .then_some(match (self.reconfigure, self.migrate_state) {
                    (true, _) => OnChange::Reconfigure,
                    (_, true) => OnChange::Migrate,
                    _ => OnChange::Check,
                }),
            project: self.project.options(),
        };
        let installation = workflow::init(&context.root, &command).await?;
        let mut lines: Vec<_> = installation.providers.iter().map(describe).collect();
        if installation.lock_changed {
            lines.push("Wrote .terraform.lock.hcl. Commit it to keep these versions.".into());
        }
        lines.push("Ready.\n".into());
        context.console.print(&lines.join("\n"))
    }
}

fn describe(
    Installed {
        package,
        provenance,
    }: &Installed,
) -> String {
    match provenance {
        Provenance::Overridden => format!("{}, {}", package.address, origin(provenance)),
        _ => format!(
            "{} {}, {}",
            package.address,
            package.version,
            origin(provenance)
        ),
    }
}

pub(super) fn origin(provenance: &Provenance) -> String {
    match provenance {
        Provenance::Overridden => "overridden".to_owned(),
        Provenance::Reused => "already installed".to_owned(),
        Provenance::Mirror(place) => format!("from {}", printable(place)),
        Provenance::Signed { key_id } => format!("signed by key {key_id}"),
        Provenance::Unsigned => "unsigned".to_owned(),
    }
}
