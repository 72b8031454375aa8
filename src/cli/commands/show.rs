//! `reconcile show`

use std::path::PathBuf;

use clap::Args;

use crate::cli::args::{ExplainArg, ProjectArgs};
use crate::cli::context::Context;
use crate::diagnostic::Result;
use crate::plan::saved::Saved;
use crate::report;
use crate::state::State;
use crate::workflow::{self, Expected, Schemas, Shown};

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
        let root = &context.root;
        let expected = if self.markdown {
            Expected::Plan
        } else {
            Expected::PlanOrState
        };
        let state = match &self.file {
            None => workflow::state::read(root, &self.project.options()).await?,
            Some(path) => match workflow::show_file(root, path, expected)? {
                Shown::Plan(saved) => return self.show_plan(context, &saved),
                Shown::State(state) => *state,
            },
        };
        self.show_state(context, &state).await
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
        let schemas = Schemas::of_state(&context.root, state).await;
        let schemas: report::Schemas = &|provider, resource| schemas.find(provider, resource);
        if self.json {
            return console.write(|out| report::state_json(out, state, schemas));
        }
        match report::state_text(state, None, schemas, &*context.root.rules()?, console.style)
            .as_str()
        {
            "" => console.print("The state is empty.\n"),
            text => console.print(text),
        }
    }
}
