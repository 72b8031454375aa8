//! `reconcile validate`

use clap::Args;

use crate::cli::Success;
use crate::cli::args::Variables;
use crate::cli::context::Context;
use crate::diagnostic::Result;
use crate::{report, workflow};

#[derive(Args)]
pub struct Validate {
    /// Print the format of `terraform validate -json`
    #[arg(long)]
    pub(super) json: bool,
    #[command(flatten)]
    variables: Variables,
}

impl Validate {
    pub async fn run(self, context: &Context) -> Result<Success> {
        let result = workflow::validate(&context.root, self.variables.0).await;
        if !self.json {
            result?;
            return context
                .console
                .print("The configuration is valid.\n")
                .map(|()| Success::Done);
        }
        let mut diagnostics = context.take_held_warnings();
        let is_valid = diagnostics.absorb(result).is_some();
        context
            .console
            .print(&report::validation_json(&diagnostics))?;
        Ok(if is_valid {
            Success::Done
        } else {
            Success::Invalid
        })
    }
}
