//! `reconcile import`

mod displaced;

use std::path::{Path, PathBuf};

use clap::Args;

use super::generate;
use super::planning::make_plan;
use crate::address::{Instance, Target};
use crate::cli::args::{AdoptionArgs, ExplainArg, ProjectArgs, address};
use crate::cli::context::Context;
use crate::cli::project::Project;
use crate::diagnostic::{Diagnostic, Result};
use crate::engine::{Claim, Extent, Lookup, Request, Wanted};
use crate::plan::{Action, Change, Origin, Plan};
use crate::provider::ImportKey;
use crate::report;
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
        if let Some(file) = &self.generate_config_out {
            self.generate(context, file).await?;
        }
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
            let mut plan = make_plan(
                context,
                &engine,
                state.clone(),
                &self.request(&project, &state).await?,
            )
            .await?;
            if let Some(key) = displaced {
                displaced::refuse_same_object(&plan, &key)?;
            }
            // They were ours to choose, so the report need not tell of them.
            plan.targets.clear();
            let adopted: Vec<&Change> = plan
                .changes
                .iter()
                .filter(|change| self.takes(change))
                .collect();
            let differs = adopted
                .iter()
                .filter(|change| change.action != Action::Unchanged)
                .count();
            if !(self.strict && differs > 0) {
                locked
                    .write(engine.store_imports(state, &plan, |change| self.takes(change))?)
                    .await?;
            }
            self.conclude(context, &plan, &adopted, differs)
        };
        context.locking(&store, "import", &self.project, job).await
    }

    async fn generate(&self, context: &Context, file: &Path) -> Result<()> {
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

    fn takes(&self, change: &Change) -> bool {
        let is_meant =
            self.named().next().is_none() || self.named().any(|named| *named == change.address);
        is_meant && !matches!(change.origin, Origin::Stored)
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

    fn conclude(
        &self,
        context: &Context,
        plan: &Plan,
        adopted: &[&Change],
        differs: usize,
    ) -> Result<()> {
        let console = &context.console;
        if adopted.is_empty() {
            return console.print("Nothing to import: no import is pending.\n");
        }
        context.print_plan(plan, self.explain.detail())?;
        if self.strict && differs > 0 {
            return Err(
                Diagnostic::error("Nothing was imported, because of --strict")
                    .detail(format!(
                        "Not every object is Unchanged: {differs} of {} would change.",
                        adopted.len()
                    ))
                    .help("Correct the configuration, or settle unverified values with --assume.")
                    .into(),
            );
        }
        let (blocked, stored): (Vec<&Change>, Vec<&Change>) =
            adopted.iter().partition(|change| change.blocked);
        let left = match differs - blocked.len() {
            0 => String::new(),
            differs => format!(" The next apply would change {differs} of them, as shown."),
        };
        let objects = report::count(stored.len(), "object");
        let text = format!("Adopted {objects}; nothing remote was changed.{left}");
        console.print(&format!("\n{}", report::prose(&text, console.style)))?;
        if blocked.is_empty() {
            return Ok(());
        }
        console.tell("\n");
        Err(blocked.into_iter().map(left_pending).collect())
    }
}

fn left_pending(change: &Change) -> Diagnostic {
    Diagnostic::error("Not imported, because the replacement is blocked")
        .about(&change.address)
        .detail(
            "Stored as it is, any tool would destroy the object on the next apply. So would \
             Terraform or OpenTofu if they carried out its import.",
        )
        .help("Run `reconcile import` again with --assume or --replace, as shown above.")
}
