//! `reconcile show`

use std::path::{Path, PathBuf};

use clap::Args;

use crate::cli::args::{ExplainArg, ProjectArgs};
use crate::cli::context::Context;
use crate::cli::plugins::Schemas;
use crate::diagnostic::{Diagnostic, Result};
use crate::plan::saved::{self, Saved};
use crate::report;
use crate::state::{self, State};

#[derive(Args)]
pub struct Show {
    /// A saved plan or a state file; without it, the project's state
    file: Option<PathBuf>,
    /// Print the format of `terraform show -json`; secrets are not masked
    #[arg(long, conflicts_with = "markdown")]
    json: bool,
    /// Print a saved plan as a pull request comment
    #[arg(long, requires = "file")]
    markdown: bool,
    #[command(flatten)]
    explain: ExplainArg,
    #[command(flatten)]
    project: ProjectArgs,
}

impl Show {
    pub async fn run(self, context: &Context) -> Result<()> {
        let snapshot = match &self.file {
            None => context.store(&self.project).await?.read().await?,
            Some(path) => {
                let (name, bytes) = (path.display().to_string(), read(path)?);
                // An empty file would pass for an empty state, but is more likely a lost plan.
                if self.markdown || bytes.is_empty() || saved::is_plan(&bytes) {
                    return self.show_plan(context, &saved::decode(&name, &bytes)?);
                }
                state::parse_file(&name, &bytes)?
            }
        };
        self.show_state(context, &context.recovered(snapshot)).await
    }

    fn show_plan(&self, context: &Context, saved: &Saved) -> Result<()> {
        let (console, detail) = (&context.console, self.explain.detail());
        if self.json {
            console.write(|out| report::plan_json(out, &saved.plan, &saved.configuration))
        } else if self.markdown {
            context.print_markdown(&saved.plan, detail)
        } else {
            context.print_plan(&saved.plan, detail)
        }
    }

    async fn show_state(&self, context: &Context, state: &State) -> Result<()> {
        let console = &context.console;
        let schemas = Schemas::of_state(context, state).await;
        let schemas: report::Schemas = &|provider, resource| schemas.find(provider, resource);
        if self.json {
            return console.write(|out| report::state_json(out, state, schemas));
        }
        match report::state_text(state, None, schemas, &context.rules()?, console.style).as_str() {
            "" => console.print("The state is empty.\n"),
            text => console.print(text),
        }
    }
}

fn read(path: &Path) -> Result<Vec<u8>> {
    crate::platform::file::read(path, saved::MAX_BYTES).map_err(|error| {
        Diagnostic::error(format!("Cannot read {}", path.display()))
            .detail(error)
            .help("Name a plan saved by `reconcile plan --out FILE`, or a state file.")
            .into()
    })
}
