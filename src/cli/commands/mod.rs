//! One module for each command: its arguments, and how its result is printed.

mod accept;
mod apply;
mod completions;
mod console;
mod discover;
mod drift;
mod fmt;
mod force_unlock;
mod import;
mod init;
mod output;
mod plan;
mod planning;
mod providers;
mod rules;
mod show;
mod state;
mod validate;
mod version;
mod workspace;

use clap::Subcommand;

use super::Success;
use super::context::Context;
use crate::builtin;
use crate::diagnostic::Result;

#[derive(Subcommand)]
pub enum Command {
    /// Show what is unchanged and what would change, previewing pending imports
    #[command(
        after_help = "Examples:\n  reconcile plan --explain\n  reconcile plan --out review.plan --deny replace,delete"
    )]
    Plan(plan::Plan),

    /// Adopt existing objects into the state, changing nothing remote
    #[command(
        after_help = "Examples:\n  reconcile import\n  reconcile import aws_s3_bucket.assets shop-assets\n  reconcile import --generate-config-out=generated.tf\n  reconcile import --again aws_db_instance.orders"
    )]
    Import(import::Import),

    /// List the live objects that are not in state, and write import blocks for them
    #[command(
        after_help = "Examples:\n  reconcile discover --type 'aws_iam_*'\n  reconcile discover --out imports.tf"
    )]
    Discover(discover::Discover),

    /// Report what was changed outside, in one root or in many
    #[command(
        after_help = "Exits with 0 if nothing has drifted, 2 if something has, and 1 if a root could not be checked.\n\nExamples:\n  reconcile drift\n  reconcile drift --recursive --markdown envs"
    )]
    Drift(drift::Drift),
    /// Edit the configuration until it describes the live objects
    #[command(
        after_help = "Exits with 1 if a difference is left.\n\nExamples:\n  reconcile accept --diff\n  reconcile accept aws_sqs_queue.jobs module.network"
    )]
    Accept(accept::Accept),
    /// Carry out a saved plan, or plan and ask
    #[command(after_help = "Examples:\n  reconcile apply\n  reconcile apply review.plan")]
    Apply(apply::Apply),

    /// Destroy the objects in the state
    #[command(after_help = "Example:\n  reconcile destroy --target module.preview")]
    Destroy(apply::Destroy),

    /// Bring the state up to date with the live objects, without asking
    #[command(
        after_help = "Example:\n  reconcile refresh\n\nTo review the differences first, use `reconcile apply --refresh-only`."
    )]
    Refresh(apply::Refresh),
    /// Make providers, modules and the backend ready
    #[command(
        after_help = "Examples:\n  reconcile init\n  reconcile init --upgrade\n  reconcile init --lockfile=readonly"
    )]
    Init(init::Init),

    /// Check the configuration, without state or credentials
    #[command(after_help = "Example:\n  reconcile validate")]
    Validate(validate::Validate),

    /// Lay configuration files out as `tofu fmt` does
    #[command(
        after_help = "Examples:\n  reconcile fmt\n  reconcile fmt --check --diff --recursive"
    )]
    Fmt(fmt::Fmt),
    /// Print a saved plan, or the state
    #[command(after_help = "Examples:\n  reconcile show\n  reconcile show --json review.plan")]
    Show(show::Show),

    /// Print the root module's outputs
    #[command(after_help = "Example:\n  reconcile output --raw endpoint")]
    Output(output::Output),

    /// Evaluate expressions with the configuration and the state
    #[command(
        after_help = "Examples:\n  reconcile console\n  echo 'cidrsubnet(var.network, 8, 2)' | reconcile console"
    )]
    Console(console::Console),
    /// List the providers that are needed, lock them, or print their schemas
    #[command(after_help = "Example:\n  reconcile providers")]
    Providers(providers::Providers),
    /// Inspect and edit the state
    #[command(subcommand, after_help = "Example:\n  reconcile state list")]
    State(state::Command),

    /// Keep several states for one configuration
    #[command(subcommand, after_help = "Example:\n  reconcile workspace new staging")]
    Workspace(workspace::Command),

    /// Release the lock that a dead run left on the state
    #[command(
        after_help = "Example:\n  reconcile force-unlock 6f1f0d7f-3f0e-4a43-9b55-0c5cf0a43a11"
    )]
    ForceUnlock(force_unlock::ForceUnlock),

    /// Show the adoption rules in force
    #[command(after_help = "Examples:\n  reconcile rules\n  reconcile rules aws_db_instance")]
    Rules(rules::Rules),

    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  reconcile completions bash > ~/.local/share/bash-completion/completions/reconcile"
    )]
    Completions(completions::Completions),

    /// Print the version, and those of the locked providers
    #[command(after_help = "Example:\n  reconcile version --json")]
    Version(version::Version),
    #[command(name = builtin::SERVE_COMMAND, hide = true)]
    Serve,
}

impl Command {
    /// Whether stdout is to be a stream of JSON events.
    pub fn streams_events(&self) -> bool {
        match self {
            Self::Apply(apply::Apply { approval, .. })
            | Self::Destroy(apply::Destroy { approval, .. }) => approval.json,
            Self::Refresh(command) => command.json,
            _ => false,
        }
    }

    /// Whether warnings go into the command's JSON document, and not to the console.
    pub fn holds_warnings(&self) -> bool {
        matches!(self, Self::Validate(command) if command.json)
    }

    pub async fn run(self, context: &Context) -> Result<Success> {
        match self {
            Self::Plan(command) => return command.run(context).await,
            Self::Drift(command) => return command.run(context).await,
            Self::Validate(command) => return command.run(context).await,
            Self::Fmt(command) => return command.run(context),
            Self::Accept(command) => command.run(context).await,
            Self::Import(command) => command.run(context).await,
            Self::Discover(command) => command.run(context).await,
            Self::Apply(command) => command.run(context).await,
            Self::Destroy(command) => command.run(context).await,
            Self::Init(command) => command.run(context).await,
            Self::Refresh(command) => command.run(context).await,
            Self::Console(command) => command.run(context).await,
            Self::Providers(command) => command.run(context).await,
            Self::Version(command) => command.run(context),
            Self::Show(command) => command.run(context).await,
            Self::Output(command) => command.run(context).await,
            Self::State(command) => command.run(context).await,
            Self::Workspace(command) => command.run(context).await,
            Self::ForceUnlock(command) => command.run(context).await,
            Self::Rules(command) => command.run(context),
            Self::Completions(command) => command.run(context),
            Self::Serve => {
                let environment = &context.root.environment;
                let serving = builtin::serve(&environment.variables, std::io::stdout());
                environment.cancellation.unless_interrupted(serving).await
            }
        }
        .map(|()| Success::Done)
    }
}
