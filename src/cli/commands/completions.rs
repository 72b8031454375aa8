//! `reconcile completions`

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::cli::args::Cli;
use crate::cli::context::Context;
use crate::diagnostic::Result;

#[derive(Args)]
pub struct Completions {
    /// The shell to complete for
    shell: Shell,
}

impl Completions {
    pub fn run(self, context: &Context) -> Result<()> {
        // Generating straight to stdout would panic on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "reconcile", &mut script);
        context.console.write(|out| out.write_all(&script))
    }
}
