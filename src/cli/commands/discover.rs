//! `reconcile discover`

use std::path::PathBuf;

use clap::Args;

use crate::cli::args::{ProjectArgs, SearchArgs};
use crate::cli::context::Context;
use crate::diagnostic::Result;
use crate::engine::Discovery;
use crate::find::discover::Tag;
use crate::plan::Match;
use crate::report::Detail;
use crate::{report, workflow};

#[derive(Args)]
pub struct Discover {
    /// List only this type; `*` stands for any text (repeatable)
    #[arg(long = "type", value_name = "PATTERN")]
    types: Vec<String>,
    /// List only the objects that have this tag or label, and their parts (repeatable)
    #[arg(long = "tag", value_name = "KEY=VALUE")]
    tags: Vec<Tag>,
    /// Find the live object of each instance that is not in state, in place of listing all
    #[arg(long = "match", conflicts_with_all = ["types", "tags"])]
    matching: bool,
    /// Name every type that could not be listed, with the reason
    #[arg(long)]
    explain: bool,
    /// Print one JSON document in place of the table
    #[arg(long)]
    json: bool,
    /// Write an `import` block for each object to this new file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    project: ProjectArgs,
}

impl Discover {
    pub async fn run(self, context: &Context) -> Result<()> {
        let console = &context.console;
        let command = workflow::Discover {
            types: self.types,
            tags: self.tags,
            out: self.out,
            search: self.search.options(),
            project: self.project.options(),
        };
        if self.matching {
            let show = |matches: &[Match]| {
                console.print(&match matches {
                    _ if self.json => report::matches_json(matches),
                    [] => "Every instance is in state, or has an import.\n".to_owned(),
                    _ => report::matches_text(matches, console.style, Detail::Explain),
                })
            };
            return workflow::discover_matches(&context.root, &command, &show).await;
        }
        let show = |discovery: &Discovery| {
            console.print(&if self.json {
                report::discovery_json(discovery)
            } else {
                report::discovery_text(
                    discovery,
                    console.style,
                    if self.explain {
                        Detail::Explain
                    } else {
                        Detail::Normal
                    },
                )
            })
        };
        workflow::discover(&context.root, &command, &show).await
    }
}
