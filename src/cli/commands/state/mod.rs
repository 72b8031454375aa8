//! `reconcile state`

mod edit;
mod history;
mod inspect;

use clap::Subcommand;

use crate::cli::context::Context;
use crate::diagnostic::Result;

#[derive(Subcommand)]
pub enum Command {
    /// List the instances in the state
    #[command(
        after_help = "Examples:\n  reconcile state list\n  reconcile state list module.network"
    )]
    List(inspect::List),

    /// Show what is stored for an instance, with secrets masked
    #[command(after_help = "Example:\n  reconcile state show 'aws_subnet.private[\"a\"]'")]
    Show(inspect::Show),

    /// Give an instance, a resource or a module a new address
    #[command(
        after_help = "Example:\n  reconcile state mv aws_vpc.main module.network.aws_vpc.main"
    )]
    Mv(edit::Move),

    /// Forget objects without destroying them
    #[command(
        after_help = "Examples:\n  reconcile state rm module.legacy\n  reconcile state rm --in-flight aws_instance.web"
    )]
    Rm(edit::Remove),

    /// Print the state file; secrets are not masked
    #[command(after_help = "Example:\n  reconcile state pull > copy.tfstate")]
    Pull(inspect::Pull),

    /// Replace the state with a file
    #[command(after_help = "Example:\n  reconcile state push errored.tfstate")]
    Push(edit::Push),

    /// List the earlier serials that are kept on this machine
    #[command(after_help = "Example:\n  reconcile state history")]
    History(history::History),

    /// Store an earlier state as a new serial, changing nothing remote
    #[command(after_help = "Example:\n  reconcile state rollback 12")]
    Rollback(history::Rollback),
}

impl Command {
    pub async fn run(self, context: &Context) -> Result<()> {
        match self {
            Self::List(command) => command.run(context).await,
            Self::Show(command) => command.run(context).await,
            Self::Mv(command) => command.run(context).await,
            Self::Rm(command) => command.run(context).await,
            Self::Pull(command) => command.run(context).await,
            Self::Push(command) => command.run(context).await,
            Self::History(command) => command.run(context).await,
            Self::Rollback(command) => command.run(context).await,
        }
    }
}
