//! `reconcile state mv`, `rm` and `push`

use std::path::{Path, PathBuf};

use clap::Args;

use super::untracked_lines;
use crate::address::Target;
use crate::cli::args::{ProjectArgs, address};
use crate::cli::context::Context;
use crate::diagnostic::{Diagnostic, Result};
use crate::platform;
use crate::state::{self, Locked, Snapshot, surgery};

#[derive(Args)]
struct Editing {
    /// Only say what would be done
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    project: ProjectArgs,
}

impl Editing {
    /// `edit` describes each thing that it did. `verbs` go before that: for real, and in a dry run.
    async fn run(
        &self,
        context: &Context,
        operation: &str,
        verbs: [&str; 2],
        edit: impl Fn(&mut Snapshot) -> Result<Vec<String>>,
    ) -> Result<()> {
        let store = context.store(&self.project).await?;
        let edited = |mut snapshot: Snapshot| {
            let done = edit(&mut snapshot);
            context.recovered(snapshot.clone());
            done.map(|done| (snapshot, done))
        };
        let write = async |locked: &Locked| {
            let (snapshot, done) = edited(locked.read().await?)?;
            locked.write_snapshot(snapshot).await.map(|_| done)
        };
        let done = if self.dry_run {
            edited(store.read().await?)?.1
        } else {
            context
                .locking(&store, operation, &self.project, write)
                .await?
        };
        let verb = verbs[usize::from(self.dry_run)];
        context.console.write(|out| {
            done.iter()
                .try_for_each(|what| writeln!(out, "{verb} {what}"))
        })
    }
}

#[derive(Args)]
pub struct Move {
    /// The address in the state
    #[arg(value_parser = address::<Target>)]
    from: Target,
    /// The new address
    #[arg(value_parser = address::<Target>)]
    to: Target,
    #[command(flatten)]
    editing: Editing,
}

impl Move {
    pub async fn run(self, context: &Context) -> Result<()> {
        let edit = |snapshot: &mut Snapshot| {
            let moves = surgery::rename(snapshot, &self.from, &self.to)?;
            Ok(moves
                .iter()
                .map(|(old, new)| format!("{old} to {new}"))
                .collect())
        };
        self.editing
            .run(context, "state mv", ["Moved", "Would move"], edit)
            .await
    }
}

#[derive(Args)]
pub struct Remove {
    /// Modules, resources or instances
    #[arg(required = true, value_name = "ADDRESS", value_parser = address::<Target>)]
    addresses: Vec<Target>,
    /// Keep the objects, and forget only that a call was in flight for them
    #[arg(long)]
    in_flight: bool,
    #[command(flatten)]
    editing: Editing,
}

impl Remove {
    pub async fn run(self, context: &Context) -> Result<()> {
        let edit = |snapshot: &mut Snapshot| {
            let (what, addresses) = if self.in_flight {
                (
                    "the call in flight for ",
                    surgery::dismiss(snapshot, &self.addresses)?,
                )
            } else {
                ("", surgery::remove(snapshot, &self.addresses)?)
            };
            Ok(addresses
                .iter()
                .map(|address| format!("{what}{address}"))
                .collect())
        };
        self.editing
            .run(context, "state rm", ["Forgot", "Would forget"], edit)
            .await
    }
}

#[derive(Args)]
pub struct Push {
    /// A state file, or - for stdin
    file: PathBuf,
    /// Replace even a later, unrelated or damaged state
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    project: ProjectArgs,
}

impl Push {
    pub async fn run(self, context: &Context) -> Result<()> {
        let pushed = load(&self.file)?;
        let store = context.store(&self.project).await?;
        let push = async |locked: &Locked| {
            // If the stored state cannot be read, the push says so or, when forced, replaces it.
            let before = locked
                .read()
                .await
                .map(|it| context.recovered(it))
                .unwrap_or_default();
            let stored = locked.push(pushed, self.force).await?;
            Ok((untracked_lines(&before, &stored), stored.serial))
        };
        let (lost, serial) = context
            .locking(&store, "state push", &self.project, push)
            .await?;
        if !lost.is_empty() {
            let warning = Diagnostic::warning("The pushed state does not track these objects");
            let help = "`reconcile state history` lists the state that did.";
            context
                .console
                .diagnostics(&[warning.detail(lost.trim_end()).help(help)]);
        }
        context
            .console
            .print(&format!("The state is now serial {serial}.\n"))
    }
}

fn load(file: &Path) -> Result<Snapshot> {
    let limit = state::MAX_STATE_BYTES;
    let (name, bytes) = match file.to_str() {
        Some("-") => (
            "stdin".into(),
            platform::file::read_stream(std::io::stdin(), limit),
        ),
        _ => (
            file.display().to_string(),
            platform::file::read(file, limit),
        ),
    };
    let unreadable = |error| Diagnostic::error(format!("Cannot read {name}")).detail(error);
    let bytes = bytes.map_err(unreadable)?;
    let snapshot = state::parse_file(&name, &bytes)?;
    if snapshot == Snapshot::default() {
        // Most likely what a command that failed has left.
        let error = Diagnostic::error(format!("There is no state in {name}"));
        return Err(error
            .help("To forget every object, run `reconcile state rollback 0`.")
            .into());
    }
    Ok(snapshot)
}
