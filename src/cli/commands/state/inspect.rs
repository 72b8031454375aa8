//! `reconcile state list`, `show` and `pull`

use clap::Args;

use crate::address::Target;
use crate::cli::args::{ProjectArgs, address};
use crate::cli::context::Context;
use crate::diagnostic::Result;
use crate::report;
use crate::state::surgery;
use crate::workflow::{self, Schemas};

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
        let state = workflow::state::read(&context.root, &self.project.options()).await?;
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
        let state = workflow::state::read(&context.root, &self.project.options()).await?;
        surgery::select(&state, std::slice::from_ref(&self.address))?;
        let schemas = Schemas::of_state(&context.root, &state).await;
        let find = |provider: &_, resource: Option<&_>| schemas.find(provider, resource);
        context.console.print(&report::state_text(
            &state,
            Some(&self.address),
            &find,
            &*context.root.rules()?,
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
        let text = workflow::state::pull(&context.root, &self.project.options()).await?;
        context.console.print(&text.unwrap_or_default())
    }
}
