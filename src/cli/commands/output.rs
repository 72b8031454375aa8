//! `reconcile output`

use clap::Args;

use crate::cli::args::ProjectArgs;
use crate::cli::context::Context;
use crate::diagnostic::{Diagnostic, Result};
use crate::{report, workflow};

#[derive(Args)]
pub struct Output {
    /// Print only this one
    name: Option<String>,
    /// Print JSON; secrets are not masked
    #[arg(long)]
    json: bool,
    /// Print a string, number or bool as it is, for scripts; a secret is not masked
    #[arg(long, requires = "name", conflicts_with = "json")]
    raw: bool,
    #[command(flatten)]
    project: ProjectArgs,
}

impl Output {
    pub async fn run(self, context: &Context) -> Result<()> {
        let state = workflow::state::read(&context.root, &self.project.options()).await?;
        let outputs = state.outputs;
        let style = context.console.style;
        let text = match &self.name {
            None if self.json => report::outputs_json(&outputs),
            None => report::outputs_text(&outputs, style),
            Some(name) => {
                let value = outputs.get(name.as_str()).ok_or_else(|| {
                    Diagnostic::error(format!("The state has no output `{name}`"))
                        .help("An output is stored by `apply`, unless it is null.")
                        .suggest(name, outputs.keys())
                })?;
                match (self.json, self.raw) {
                    (true, _) => report::output_json(value),
                    (_, true) => return context.console.print_raw(&report::output_raw(value)?),
                    _ => report::output_text(value, style),
                }
            }
        };
        context.console.print(&text)
    }
}
