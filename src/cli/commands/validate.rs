//! `reconcile validate`

use clap::Args;

use crate::adopt::Policy;
use crate::cli::args::{ProjectArgs, Variables};
use crate::cli::context::Context;
use crate::cli::project::Project;
use crate::diagnostic::Result;
use crate::state::State;

#[derive(Args)]
pub struct Validate {
    #[command(flatten)]
    variables: Variables,
}

impl Validate {
    pub async fn run(self, context: &Context) -> Result<()> {
        let args = ProjectArgs {
            variables: self.variables,
            ..ProjectArgs::default()
        };
        let mut project = Project::load(context, &args, &[]).await?;
        let engine = project.engine(&State::default(), Policy::default())?;
        let result = engine.validate().await;
        context.console.diagnostics(&engine.take_warnings());
        result?;
        context.console.print("The configuration is valid.\n")
    }
}
