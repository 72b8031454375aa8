//! `reconcile discover`

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use crate::adopt::Policy;
use crate::cli::args::{AdoptionArgs, ProjectArgs, duration};
use crate::cli::context::Context;
use crate::cli::new_file;
use crate::cli::project::Project;
use crate::diagnostic::{Diagnostic, Result};
use crate::engine::Discovery;
use crate::find::discover::{Search, import_blocks};
use crate::report;

#[derive(Args)]
pub struct Discover {
    /// List only this type; `*` stands for any text (repeatable)
    #[arg(long = "type", value_name = "PATTERN")]
    types: Vec<String>,
    /// Print one JSON document in place of the table
    #[arg(long)]
    json: bool,
    /// Write an `import` block for each object to this new file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Give up on a call to a provider after this long
    #[arg(long, value_name = "DURATION", default_value = "5m", value_parser = duration)]
    timeout: Duration,
    #[command(flatten)]
    project: ProjectArgs,
}

impl Discover {
    pub async fn run(self, context: &Context) -> Result<()> {
        self.out.as_deref().map_or(Ok(()), new_file::check)?;
        let mut project = Project::load(context, &self.project, &[]).await?;
        project.warm_up();
        let state = context.recovered(project.store(&self.project).await?.read().await?);
        let engine = project.engine(&state, Policy::default())?;
        let request = project.request(&AdoptionArgs::default(), &state).await?;
        let search = Search {
            patterns: self.types.clone(),
            patience: self.timeout,
            parallelism: context.global.parallelism.into(),
        };
        let discovery = engine.discover(state, &request, &search).await;
        context.console.diagnostics(&engine.take_warnings());
        self.conclude(context, &discovery?)
    }

    fn conclude(&self, context: &Context, discovery: &Discovery) -> Result<()> {
        let console = &context.console;
        if discovery.types == 0 && discovery.omissions.is_empty() {
            return Err(Diagnostic::error("No provider can list such a type")
                .help("Check --type, and that the configuration has a `provider` block.")
                .into());
        }
        console.print(&if self.json {
            report::discovery_json(discovery)
        } else {
            report::discovery_text(discovery, console.style)
        })?;
        let failed = discovery.omissions.iter().filter(|o| o.type_name.is_some());
        if discovery.objects.is_empty() && failed.count() >= discovery.types {
            let error = Diagnostic::error("Nothing could be listed");
            return Err(error.help("See the reasons above.").into());
        }
        if let Some(file) = self.out.as_ref().filter(|_| !discovery.objects.is_empty()) {
            new_file::write(file, &import_blocks(&discovery.objects))?;
            console.tell(&format!(
                "Wrote {}. Review it, then run: reconcile import --generate-config-out=FILE\n",
                report::printable(&file.display().to_string())
            ));
        }
        Ok(())
    }
}
