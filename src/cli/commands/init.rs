//! `reconcile init`

use clap::Args;

use crate::cli::args::ProjectArgs;
use crate::cli::context::Context;
use crate::cli::project::Project;
use crate::diagnostic::Result;

#[derive(Args)]
pub struct Init {
    #[command(flatten)]
    project: ProjectArgs,
}

impl Init {
    pub async fn run(self, context: &Context) -> Result<()> {
        let project = Project::load(context, &self.project, &[]).await?;
        project.store(&self.project).await?;
        let lines = project
            .basis()
            .providers
            .into_iter()
            .map(|(provider, version)| format!("{provider} {version}\n"));
        context
            .console
            .print(&lines.chain(["Ready.\n".to_owned()]).collect::<String>())
    }
}
