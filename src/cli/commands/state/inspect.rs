//! `reconcile state list`, `show` and `pull`

use clap::Args;

use crate::address::Target;
use crate::cli::args::{ProjectArgs, address};
use crate::cli::context::Context;
use crate::cli::plugins::Schemas;
use crate::diagnostic::Result;
use crate::report;
use crate::state::{self, surgery};

#[derive(Args)]
pub struct List {
    /// List only these modules, resources or instances
    #[arg(value_name = "ADDRESS", value_parser = address::<Target>)]
    addresses: Vec<Target>,
    #[command(flatten)]
    project: ProjectArgs,
}

impl List {
    pub async fn run(self, context: &Context) -> Result<()> {
        let state = context.recovered(context.store(&self.project).await?.read().await?);
        let selected = surgery::select(&state, &self.addresses)?;
        context.console.write(|out| {
            selected
                .keys()
                .try_for_each(|address| writeln!(out, "{address}"))
        })
    }
}

#[derive(Args)]
pub struct Show {
    /// An instance, or a resource or module for all of its instances
    #[arg(value_parser = address::<Target>)]
    address: Target,
    #[command(flatten)]
    project: ProjectArgs,
}

impl Show {
    pub async fn run(self, context: &Context) -> Result<()> {
        let state = context.recovered(context.store(&self.project).await?.read().await?);
        surgery::select(&state, std::slice::from_ref(&self.address))?;
        let schemas = Schemas::of_state(context, &state).await;
        let find = |provider: &_, resource: Option<&_>| schemas.find(provider, resource);
        context.console.print(&report::state_text(
            &state,
            Some(&self.address),
            &find,
            &context.rules()?,
            context.console.style,
        ))
    }
}

#[derive(Args)]
pub struct Pull {
    #[command(flatten)]
    project: ProjectArgs,
}

impl Pull {
    pub async fn run(self, context: &Context) -> Result<()> {
        let snapshot = context.store(&self.project).await?.read().await?;
        let text = state::print_snapshot(&snapshot);
        let exists = context.recovered(snapshot) != state::State::default();
        context.console.print(if exists { &text } else { "" })
    }
}
