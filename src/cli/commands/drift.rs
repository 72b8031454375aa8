//! `reconcile drift`

use std::path::PathBuf;

use clap::{ArgGroup, Args};

use crate::cli::Success;
use crate::cli::args::{ExplainArg, ProjectArgs, RecursiveArg, SearchArgs};
use crate::cli::context::Context;
use crate::diagnostic::{Diagnostics, Result};
use crate::find::discover::Tag;
use crate::{report, workflow};

#[derive(Args)]
#[command(group = ArgGroup::new("search").args(["types", "tags", "exclude_state", "timeout"]).multiple(true).requires("unmanaged"))]
pub struct Drift {
    /// The folders of root modules
    #[arg(value_name = "DIR", default_value = ".")]
    folders: Vec<PathBuf>,
    #[command(flatten)]
    recursive: RecursiveArg,
    /// Print one JSON document, with secrets masked
    #[arg(long, conflicts_with = "markdown")]
    json: bool,
    /// Print the report for an issue or a chat message
    #[arg(long)]
    markdown: bool,
    #[command(flatten)]
    explain: ExplainArg,
    /// Only read each object, without a fresh import and witnesses
    #[arg(long)]
    no_verify: bool,
    /// Leave out the changes to what `ignore_changes` names
    #[arg(long)]
    skip_ignored: bool,
    /// Read `adopt` blocks from this file as well as from reconcile.hcl (repeatable)
    #[arg(long, value_name = "FILE")]
    imports: Vec<PathBuf>,
    /// Also report the live objects that none of the roots has
    #[arg(long)]
    unmanaged: bool,
    /// Look only for unmanaged objects of this type; `*` stands for any text (repeatable)
    #[arg(long = "type", value_name = "PATTERN")]
    types: Vec<String>,
    /// Look only for unmanaged objects that have this tag or label, and their parts (repeatable)
    #[arg(long = "tag", value_name = "KEY=VALUE")]
    tags: Vec<Tag>,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    project: ProjectArgs,
}

impl Drift {
    pub async fn run(self, context: &Context) -> Result<Success> {
        let (console, detail) = (&context.console, self.explain.detail());
        let command = workflow::CheckDrift {
            folders: self.folders,
            depth: self.recursive.depth(),
            verify: !self.no_verify,
            skip_ignored: self.skip_ignored,
            unmanaged: self.unmanaged.then(|| workflow::Discover {
                types: self.types,
                tags: self.tags,
                out: None,
                search: self.search.options(),
                project: self.project.options(),
            }),
            import_lists: self.imports,
            project: self.project.options(),
        };
        let report = workflow::drift(&context.root, &command).await?;
        console.print(&match (self.json, self.markdown) {
            (true, _) => report::drift_json(&report),
            (_, true) => report::drift_markdown(&report, detail),
            _ => report::drift_text(&report, console.style, detail),
        })?;
        let errors = report.failed().flat_map(|root| match report.roots.len() {
            1 => root.errors.clone(),
            _ => workflow::labelled(&root.name, &root.errors),
        });
        errors
            .collect::<Diagnostics>()
            .or(match report.has_drift() {
                true => Success::Changes,
                false => Success::Done,
            })
    }
}
