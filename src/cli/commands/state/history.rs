//! `reconcile state history` and `rollback`

use clap::Args;

use crate::address::Mode;
use crate::cli::args::ProjectArgs;
use crate::cli::context::Context;
use crate::diagnostic::Result;
use crate::state::{Revision, State};
use crate::workflow::state::{self, Copies, RollbackStep};

#[derive(Args)]
pub struct History {
    #[command(flatten)]
    project: ProjectArgs,
}

impl History {
    pub async fn run(self, context: &Context) -> Result<()> {
        let Copies {
            folder,
            revisions,
            current,
        } = state::history(&context.root, &self.project.options()).await?;
        let known = current
            .as_ref()
            .ok()
            .filter(|state| !state.lineage.is_empty());
        if revisions.is_empty() {
            let dir = folder.display();
            context.console.tell(&format!(
                "This machine has no copies of the state. Each write keeps one in {dir}.\n"
            ));
            return current.map(drop);
        }
        let mut table = format!("Serial  {:20}  Objects  File\n", "Saved");
        for revision in &revisions {
            table += &row(revision, known);
        }
        context.console.print(&table)?;
        current.map(drop)
    }
}

fn row(revision: &Revision, current: Option<&State>) -> String {
    let objects = revision.read().map_or("unreadable".to_owned(), |state| {
        let managed = state
            .instances
            .keys()
            .filter(|it| it.resource.mode == Mode::Managed);
        managed.count().to_string()
    });
    let seconds = revision
        .saved
        .duration_since(std::time::UNIX_EPOCH)
        .unwrap_or_default();
    let saved = jiff::Timestamp::from_second(seconds.as_secs() as i64).unwrap_or_default();
    let mark = match current {
        Some(state) if !revision.is_of(&state.lineage) => "  (another lineage)",
        Some(state) if revision.serial == state.serial => "  (current)",
        _ => "",
    };
    format!(
        "{:6}  {saved}  {objects:>7}  {}{mark}\n",
        revision.serial,
        revision.path.display()
    )
}

#[derive(Args)]
pub struct Rollback {
    /// As `state history` lists it; 0 is the empty state
    serial: u64,
    /// Do not ask first
    #[arg(long)]
    auto_approve: bool,
    #[command(flatten)]
    project: ProjectArgs,
}

impl Rollback {
    pub async fn run(self, context: &Context) -> Result<()> {
        let serial = self.serial;
        let show = |step: RollbackStep| {
            context.console.print(&match step {
                RollbackStep::NothingToDo => {
                    format!("The state is already as it was at serial {serial}.\n")
                }
                RollbackStep::WouldForget("") => {
                    format!("Serial {serial} tracks every object that is tracked now.\n")
                }
                RollbackStep::WouldForget(lost) => {
                    format!("These objects would go on existing, but no longer be tracked:\n{lost}")
                }
                RollbackStep::Restored(new) => {
                    format!("Serial {serial} is restored as serial {new}.\n")
                }
            })
        };
        let (options, prompt) = (self.project.options(), context.prompt("--auto-approve"));
        let approval = prompt.unless(self.auto_approve);
        state::rollback(&context.root, &options, serial, approval, &show).await
    }
}
