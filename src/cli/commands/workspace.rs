//! `reconcile workspace`

use clap::{Args, Subcommand};

use crate::cli::args::ProjectArgs;
use crate::cli::context::Context;
use crate::diagnostic::Result;
use crate::workflow::workspace::{self, IfMissing, Selection};

#[derive(Subcommand)]
pub enum Command {
    /// List the workspaces, with a star at the selected one
    #[command(after_help = "Example:\n  reconcile workspace list")]
    List(ProjectArgs),

    /// Print the name of the selected workspace
    #[command(after_help = "Example:\n  reconcile workspace show")]
    Show,

    /// Create a workspace with an empty state, and select it
    #[command(after_help = "Example:\n  reconcile workspace new staging")]
    New(Workspace),

    /// Select the workspace that later commands work in
    #[command(after_help = "Example:\n  reconcile workspace select --or-create staging")]
    Select {
        /// Create it if it does not exist
        #[arg(long)]
        or_create: bool,
        #[command(flatten)]
        workspace: Workspace,
    },

    /// Delete a workspace and its state, destroying nothing
    #[command(after_help = "Example:\n  reconcile workspace delete staging")]
    Delete {
        /// Delete it even if it tracks objects
        #[arg(long)]
        force: bool,
        #[command(flatten)]
        workspace: Workspace,
    },
}

#[derive(Args)]
pub struct Workspace {
    /// The workspace's name
    name: String,
    #[command(flatten)]
    project: ProjectArgs,
}

impl Command {
    pub async fn run(self, context: &Context) -> Result<()> {
        let root = &context.root;
        let created = |name: &str| format!("Created and selected the workspace {name:?}.\n");
        let text = match self {
            Self::List(project) => {
                let selected = workspace::selected(root)?;
                let line = |name| format!("{} {name}\n", if name == selected { '*' } else { ' ' });
                let names = workspace::list(root, &project.options()).await?;
                names.into_iter().map(line).collect()
            }
            Self::Show => workspace::selected(root)? + "\n",
            Self::New(Workspace { name, project }) => {
                workspace::create(root, &project.options(), &name).await?;
                created(&name)
            }
            Self::Select {
                or_create,
                workspace: Workspace { name, project },
            } => {
                let if_missing = if or_create {
                    IfMissing::Create
                } else {
                    IfMissing::Fail
                };
                match workspace::select(root, &project.options(), &name, if_missing).await? {
                    Selection::Created => created(&name),
                    Selection::Existing => format!("Selected the workspace {name:?}.\n"),
                }
            }
            Self::Delete {
                force,
                workspace: Workspace { name, project },
            } => {
                workspace::delete(root, &project.options(), &name, force.into()).await?;
                format!("Deleted the workspace {name:?}.\n")
            }
        };
        context.console.print(&text)
    }
}
