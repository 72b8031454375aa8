//! `reconcile state mv`, `rm` and `push`

use std::path::PathBuf;

use clap::Args;

use crate::address::Target;
use crate::cli::args::{ProjectArgs, address};
use crate::cli::context::Context;
use crate::diagnostic::Result;
use crate::workflow::state::{self, Pushed};

#[derive(Args)]
struct Editing {
    /// Only say what would be done
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    project: ProjectArgs,
}

impl Editing {
    fn options(&self) -> state::Editing {
        state::Editing {
            dry_run: self.dry_run,
            project: self.project.options(),
        }
    }

    /// One of `verbs` goes before each thing that was done: the first for real, the second in a dry run.
    fn print(&self, context: &Context, verbs: [&str; 2], done: Vec<String>) -> Result<()> {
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
        let moves =
            state::rename(&context.root, &self.editing.options(), &self.from, &self.to).await?;
        let done = moves.iter().map(|(old, new)| format!("{old} to {new}"));
        self.editing
            .print(context, ["Moved", "Would move"], done.collect())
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
        let (root, editing) = (&context.root, self.editing.options());
        let (what, addresses) = if self.in_flight {
            let dismissed = state::dismiss_in_flight(root, &editing, &self.addresses).await?;
            ("the call in flight for ", dismissed)
        } else {
            ("", state::remove(root, &editing, &self.addresses).await?)
        };
        let done = addresses.iter().map(|address| format!("{what}{address}"));
        self.editing
            .print(context, ["Forgot", "Would forget"], done.collect())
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
        let pushed = match self.file.to_str() {
            Some("-") => Pushed::Stdin(&mut std::io::stdin()),
            _ => Pushed::File(&self.file),
        };
        let options = self.project.options();
        let serial = state::push(&context.root, &options, pushed, self.force.into()).await?;
        context
            .console
            .print(&format!("The state is now serial {serial}.\n"))
    }
}
