//! `reconcile import`

mod conclusion;
mod displaced;

use std::path::{Path, PathBuf};

use clap::Args;

use super::generate;
use super::planning::timed;
use crate::address::{Instance, Target};
use crate::cli::args::{AdoptionArgs, ExplainArg, ProjectArgs, address};
use crate::cli::context::Context;
use crate::cli::project::Project;
use crate::diagnostic::Result;
use crate::engine::{Claim, Extent, Generated, Lookup, Request, Wanted};

use crate::provider::ImportKey;

use crate::state::{Locked, State};

#[derive(Args)]
pub struct Import {
    /// The instance to adopt; without it, every pending import
    #[arg(value_parser = address::<Instance>, conflicts_with_all = ["again", "adopt_existing"])]
    address: Option<Instance>,
    /// The object's ID; without it, that of its import block, or one derived from its resource block
    #[arg(allow_hyphen_values = true)]
    id: Option<String>,
    /// Repair objects that are already in state, by adopting them again
    #[arg(long, value_name = "ADDRESS", num_args = 1.., value_parser = address::<Instance>, conflicts_with = "adopt_existing")]
    again: Vec<Instance>,
    /// Write a resource block for each import that has none, to this new file
    #[arg(long, value_name = "FILE", conflicts_with = "again")]
    generate_config_out: Option<PathBuf>,
    /// Store nothing unless every object is Unchanged
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    explain: ExplainArg,
    #[command(flatten)]
    adoption: AdoptionArgs,
    #[command(flatten)]
    project: ProjectArgs,
}

impl Import {
    pub async fn run(self, context: &Context) -> Result<()> {
        let generated = match &self.generate_config_out {
            Some(file) => self
                .generate(context, file)
                .await?
                .map(|generated| (file, generated)),
            None => None,
        };
        let generated_blocks = generated
            .iter()
            .flat_map(|(_, it)| it.resources())
            .cloned()
            .collect();
        let mut project = Project::load(context, &self.project, &self.adoption.imports).await?;
        project.warm_up();
        let store = project.store(&self.project).await?;
        let job = async |locked: &Locked| {
            let mut snapshot = locked.read().await?;
            let displaced = self
                .address
                .as_ref()
                .and_then(|address| displaced::make_room(&mut snapshot, address));
            let state = context.recovered(snapshot);
            let engine = project.engine(&state, self.adoption.policy())?;
            let request = self.request(&project, &state).await?;
            let mut import = timed(
                context,
                &engine,
                engine.import(state, &request, &generated_blocks),
            )
            .await?;
            if let Some(key) = displaced {
                displaced::refuse_same_object(&import.plan, &key)?;
            }
            if let Some((file, generated)) = &generated {
                generate::protect(file, generated, &import)?;
            }
            let strictness = if self.strict {
                conclusion::check_strict(&import)
            } else {
                Ok(())
            };
            if strictness.is_ok() {
                locked.write(std::mem::take(&mut import.state)).await?;
            }
            if import.instances.is_empty() {
                return context
                    .console
                    .print("Nothing to import: no import is pending.\n");
            }
            context.print_plan(&import.plan, self.explain.detail())?;
            strictness?;
            conclusion::print(&context.console, &import)
        };
        context.locking(&store, "import", &self.project, job).await
    }

    async fn generate(&self, context: &Context, file: &Path) -> Result<Option<Generated>> {
        generate::check(file)?;
        let mut project = Project::load(context, &self.project, &self.adoption.imports).await?;
        project.warm_up();
        let state = project.store(&self.project).await?.read().await?.state;
        let engine = project.engine(&state, self.adoption.policy())?;
        let request = self.request(&project, &state).await?;
        generate::write(context, &engine, state, &request, file).await
    }

    /// The addresses on the command line. With none, every pending import is meant.
    fn named(&self) -> impl Iterator<Item = &Instance> {
        self.address.iter().chain(&self.again)
    }

    async fn request(&self, project: &Project<'_>, state: &State) -> Result<Request> {
        let mut request = project.request(&self.adoption, state).await?;
        let targets: Vec<Target> = self.named().cloned().map(Target::Resource).collect();
        request.extent = if targets.is_empty() {
            Extent::Imports
        } else {
            Extent::Targets(targets)
        };
        request.again = self.again.iter().cloned().collect();
        if let Some(address) = self.address.clone() {
            let id = self
                .id
                .as_deref()
                .map(|id| Lookup::Key(ImportKey::Id(id.into())));
            let lookup = id.unwrap_or(Lookup::Derive);
            request.wanted.insert(
                0,
                Wanted {
                    address,
                    lookup,
                    claim: Claim::Command,
                    span: None,
                },
            );
        }
        Ok(request)
    }
}
