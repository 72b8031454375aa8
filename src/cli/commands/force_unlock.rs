//! `reconcile force-unlock`

use clap::Args;

use crate::cli::args::ProjectArgs;
use crate::cli::context::Context;
use crate::diagnostic::Result;

#[derive(Args)]
pub struct ForceUnlock {
    /// The lock's ID, as shown by the command that it refused
    id: String,
    /// Do not ask first
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    project: ProjectArgs,
}

impl ForceUnlock {
    pub async fn run(self, context: &Context) -> Result<()> {
        let store = context.store(&self.project).await?;
        let location = store.location();
        if !self.force {
            let question = format!(
                "Unlock {location}? If that run is still alive, two could then change the same objects."
            );
            context.confirm(&question, "--force").await?;
        }
        store.force_unlock(&self.id).await?;
        context.console.print(&format!("Unlocked {location}.\n"))
    }
}
