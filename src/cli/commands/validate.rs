//! `reconcile validate`

use clap::Args;

use crate::cli::args::Variables;
use crate::cli::context::Context;
use crate::diagnostic::Result;
use crate::workflow;

#[derive(Args)]
pub struct Validate {
    #[command(flatten)]
    variables: Variables,
}

impl Validate {
    pub async fn run(self, context: &Context) -> Result<()> {
        workflow::validate(&context.root, self.variables.0).await?;
        context.console.print("The configuration is valid.\n")
    }
}
