//! `reconcile workspace`

use std::collections::BTreeSet;

use clap::{Args, Subcommand};

use super::state::untracked_lines;
use crate::cli::args::ProjectArgs;
use crate::cli::context::Context;
use crate::diagnostic::{Diagnostic, Result};
use crate::platform::file;
use crate::report::shell_word;
use crate::state::{DEFAULT_WORKSPACE, Locked, Snapshot, State};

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
        let text = match self {
            Self::List(project) => {
                let selected = context.workspace()?;
                let line = |name| format!("{} {name}\n", if name == selected { '*' } else { ' ' });
                names(context, &project)
                    .await?
                    .into_iter()
                    .map(line)
                    .collect()
            }
            Self::Show => context.workspace()? + "\n",
            Self::New(workspace) => workspace.create(context).await?,
            Self::Select {
                or_create,
                workspace,
            } => workspace.select(context, or_create).await?,
            Self::Delete { force, workspace } => workspace.delete(context, force).await?,
        };
        context.console.print(&text)
    }
}

async fn names(context: &Context, project: &ProjectArgs) -> Result<BTreeSet<String>> {
    context
        .store_in(DEFAULT_WORKSPACE, project)
        .await?
        .workspaces()
        .await
}

impl Workspace {
    async fn create(&self, context: &Context) -> Result<String> {
        let name = &self.name;
        self.check_not_overruled(context)?;
        let store = context.store_in(name, &self.project).await?;
        if store.workspaces().await?.contains(name) {
            let error = Diagnostic::error(format!("The workspace {name:?} exists already"));
            return Err(error
                .help("Switch to it with `reconcile workspace select`.")
                .into());
        }
        let create = async |locked: &Locked| locked.push(Snapshot::default(), false).await;
        context
            .locking(&store, "workspace new", &self.project, create)
            .await?;
        self.remember(context)?;
        Ok(format!("Created and selected the workspace {name:?}.\n"))
    }

    async fn select(&self, context: &Context, or_create: bool) -> Result<String> {
        self.check_not_overruled(context)?;
        let names = names(context, &self.project).await?;
        match names.contains(&self.name) {
            true => self.remember(context)?,
            false if or_create => return self.create(context).await,
            false => return Err(self.missing(&names).into()),
        }
        Ok(format!("Selected the workspace {:?}.\n", self.name))
    }

    async fn delete(&self, context: &Context, force: bool) -> Result<String> {
        let (name, names) = (&self.name, names(context, &self.project).await?);
        let refusal = Diagnostic::error(format!("Cannot delete the workspace {name:?}"));
        if !names.contains(name) {
            return Err(self.missing(&names).into());
        } else if name == DEFAULT_WORKSPACE {
            return Err(refusal.detail("It is the default one.").into());
        } else if *name == context.workspace()? {
            return Err(refusal
                .detail("It is selected.")
                .help("Select another one first.")
                .into());
        }
        let delete = async |locked: &Locked| {
            if !force {
                let Snapshot { state, in_flight } = locked.read().await?;
                let open = in_flight
                    .iter()
                    .map(|it| format!("  {} (in flight)\n", it.address));
                let lost = untracked_lines(&state, &State::default()) + &open.collect::<String>();
                if !lost.is_empty() {
                    let refusal =
                        refusal.detail(format!("It tracks these objects:\n{}", lost.trim_end()));
                    return Err(refusal
                        .help("Destroy them first, or pass `--force` to forget them.")
                        .into());
                }
            }
            locked.delete().await
        };
        let store = context.store_in(name, &self.project).await?;
        context
            .locking(&store, "workspace delete", &self.project, delete)
            .await?;
        Ok(format!("Deleted the workspace {name:?}.\n"))
    }

    fn missing(&self, names: &BTreeSet<String>) -> Diagnostic {
        Diagnostic::error(format!("There is no workspace {:?}", self.name))
            .help(format!(
                "Create it with `reconcile workspace new {}`.",
                shell_word(&self.name)
            ))
            .suggest(&self.name, names)
    }

    fn check_not_overruled(&self, context: &Context) -> Result<()> {
        match context.env.get("TF_WORKSPACE") {
            Some(other) if !other.is_empty() && *other != self.name => {
                let error =
                    Diagnostic::error(format!("TF_WORKSPACE selects the workspace {other:?}"));
                Err(error.help("Unset it, or change it.").into())
            }
            _ => Ok(()),
        }
    }

    fn remember(&self, context: &Context) -> Result<()> {
        // Never half written, since an empty file would select the default workspace.
        let path = context.workspace_file()?;
        let written = std::fs::create_dir_all(file::folder_of(&path))
            .and_then(|()| file::replace(&path, self.name.as_bytes()));
        written.map_err(|error| {
            Diagnostic::error(format!("Cannot write {}", path.display()))
                .detail(error)
                .into()
        })
    }
}
