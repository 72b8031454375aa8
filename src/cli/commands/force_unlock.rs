//! `reconcile force-unlock`

use clap::Args;

use crate::cli::args::ProjectArgs;
use crate::cli::context::Context;
use crate::diagnostic::Result;
use crate::workflow::state::force_unlock;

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
        let (options, prompt) = (self.project.options(), context.prompt("--force"));
        let approval = prompt.unless(self.force);
        let location = force_unlock(&context.root, &options, &self.id, approval).await?;
        context.console.print(&format!("Unlocked {location}.\n"))
    }
}
