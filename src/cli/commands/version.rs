//! `reconcile version`

use clap::Args;

use crate::cli::context::Context;
use crate::diagnostic::Result;
use crate::platform::packages::target;
use crate::{report, workflow};

#[derive(Args)]
pub struct Version {
    /// Print the format of `terraform version -json`
    #[arg(long)]
    json: bool,
}

impl Version {
    pub fn run(self, context: &Context) -> Result<()> {
        let locked = workflow::providers::locked_versions(&context.root)?;
        if self.json {
            return context.console.print(&report::version_json(&locked));
        }
        let mut text = format!("reconcile {}\non {}\n", env!("CARGO_PKG_VERSION"), target());
        text.extend(
            locked
                .iter()
                .map(|(address, version)| format!("+ provider {address} v{version}\n")),
        );
        context.console.print(&text)
    }
}
