//! `reconcile rules`

use clap::Args;

use crate::cli::context::Context;
use crate::diagnostic::Result;
use crate::report;

#[derive(Args)]
pub struct Rules {
    /// A resource type; without it, the packs and your own rules
    #[arg(value_name = "TYPE")]
    type_name: Option<String>,
    /// Print every matching rule as JSON
    #[arg(long)]
    json: bool,
}

impl Rules {
    pub fn run(self, context: &Context) -> Result<()> {
        let (type_name, console) = (self.type_name.as_deref(), &context.console);
        let rules = context.root.rules()?.describe(type_name)?;
        console.print(&match type_name {
            _ if self.json => report::rules_json(&rules),
            Some(type_name) => report::rules_text(type_name, &rules, console.style),
            None => report::rules_overview(&rules, console.style),
        })
    }
}
