//! `reconcile state history` and `rollback`

use clap::Args;

use super::untracked_lines;
use crate::address::Mode;
use crate::cli::args::ProjectArgs;
use crate::cli::context::Context;
use crate::diagnostic::Result;
use crate::state::{Locked, Revision, Snapshot, State, surgery};

#[derive(Args)]
pub struct History {
    #[command(flatten)]
    project: ProjectArgs,
}

impl History {
    pub async fn run(self, context: &Context) -> Result<()> {
        let store = context.store(&self.project).await?;
        // A state that is damaged or gone is when the copies are needed most.
        let current = store
            .read()
            .await
            .map(|snapshot| context.recovered(snapshot));
        let known = current
            .as_ref()
            .ok()
            .filter(|state| !state.lineage.is_empty());
        let history = store.history();
        let revisions = history.revisions()?;
        if revisions.is_empty() {
            let dir = history.dir().display();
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
        let (store, serial) = (context.store(&self.project).await?, self.serial);
        let roll_back = async |locked: &Locked| {
            let snapshot = locked.read().await?;
            // Going back tells nothing of what became of these calls.
            let in_flight = snapshot.in_flight.clone();
            let current = context.recovered(snapshot);
            let earlier = store.history().state_at(&current.lineage, serial)?;
            if earlier.has_same_content(&current) {
                return context.console.print(&format!(
                    "The state is already as it was at serial {serial}.\n"
                ));
            }
            context
                .console
                .print(&match untracked_lines(&current, &earlier).as_str() {
                    "" => format!("Serial {serial} tracks every object that is tracked now.\n"),
                    lost => format!(
                        "These objects would go on existing, but no longer be tracked:\n{lost}"
                    ),
                })?;
            if !self.auto_approve {
                context
                    .confirm(&format!("Roll back to serial {serial}?"), "--auto-approve")
                    .await?;
            }
            let state = surgery::rolled_back(&current, earlier);
            let stored = locked.write_snapshot(Snapshot { state, in_flight }).await?;
            context.console.print(&format!(
                "Serial {serial} is restored as serial {}.\n",
                stored.serial
            ))
        };
        context
            .locking(&store, "state rollback", &self.project, roll_back)
            .await
    }
}
