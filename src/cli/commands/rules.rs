//! `reconcile rules`

use std::path::Path;

use clap::Args;

use crate::cli::context::Context;
use crate::config::Settings;
use crate::diagnostic::Result;
use crate::{adopt, report};

#[derive(Args)]
pub struct Rules {
    /// A resource type; without it, the packs and your own rules
    #[arg(value_name = "TYPE")]
    type_name: Option<String>,
}

impl Rules {
    pub fn run(self, context: &Context) -> Result<()> {
        let rules = adopt::Rules::load(&Settings::load(Path::new("."), &[])?)?;
        let (type_name, console) = (self.type_name.as_deref(), &context.console);
        let rules = rules.describe(type_name)?;
        console.print(&match type_name {
            Some(type_name) => report::rules_text(type_name, &rules, console.style),
            None => report::rules_overview(&rules, console.style),
        })
    }
}
