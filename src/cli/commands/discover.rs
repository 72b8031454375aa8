//! `reconcile discover`

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use crate::cli::args::{ProjectArgs, duration};
use crate::cli::context::Context;
use crate::diagnostic::Result;
use crate::engine::Discovery;
use crate::{report, workflow};

#[derive(Args)]
pub struct Discover {
    /// List only this type; `*` stands for any text (repeatable)
    #[arg(long = "type", value_name = "PATTERN")]
    types: Vec<String>,
    /// Print one JSON document in place of the table
    #[arg(long)]
    json: bool,
    /// Write an `import` block for each object to this new file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Give up on a call to a provider after this long
    #[arg(long, value_name = "DURATION", default_value = "5m", value_parser = duration)]
    timeout: Duration,
    #[command(flatten)]
    project: ProjectArgs,
}

impl Discover {
    pub async fn run(self, context: &Context) -> Result<()> {
        let console = &context.console;
        let show = |discovery: &Discovery| {
            console.print(&if self.json {
                report::discovery_json(discovery)
            } else {
                report::discovery_text(discovery, console.style)
            })
        };
        let command = workflow::Discover {
            types: self.types,
            out: self.out,
            timeout: self.timeout,
            project: self.project.options(),
        };
        workflow::discover(&context.root, &command, &show).await
    }
}
