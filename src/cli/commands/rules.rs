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
}

impl Rules {
    pub fn run(self, context: &Context) -> Result<()> {
        let (type_name, console) = (self.type_name.as_deref(), &context.console);
        let rules = context.root.rules()?.describe(type_name)?;
        console.print(&match type_name {
            Some(type_name) => report::rules_text(type_name, &rules, console.style),
            None => report::rules_overview(&rules, console.style),
        })
    }
}
