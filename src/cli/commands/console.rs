//! `reconcile console`

use clap::Args;

use crate::cli::args::ProjectArgs;
use crate::cli::context::Context;
use crate::diagnostic::{Result, Source};
use crate::report;
use crate::syntax::{self, Expr};
use crate::workflow::Calculator;

#[derive(Args)]
pub struct Console {
    #[command(flatten)]
    project: ProjectArgs,
}

impl Console {
    /// On a terminal an error is shown and the next line is read. In a pipe it ends the command.
    pub async fn run(self, context: &Context) -> Result<()> {
        let (console, cancellation) = (&context.console, &context.root.environment.cancellation);
        let calculator = Calculator::open(&context.root, &self.project.options()).await?;
        while let Some(parsed) = cancellation
            .unless_interrupted(async { Ok(read_expression(context).await) })
            .await?
        {
            match async { calculator.evaluate(&parsed?).await }.await {
                Ok(value) => console.print_raw(&report::console_text(&value))?,
                Err(errors) if console.is_interactive() => console.diagnostics(&errors),
                Err(errors) => return Err(errors),
            }
        }
        Ok(())
    }
}

/// `None` at the end of the input, or at `exit`. An expression goes on over several lines while a bracket is open.
async fn read_expression(context: &Context) -> Option<Result<Expr>> {
    let (mut text, mut unfinished) = (String::new(), None);
    loop {
        if context.console.is_interactive() {
            context
                .console
                .tell(if unfinished.is_none() { "> " } else { "  " });
        }
        let Some(line) = context.console.read_line().await else {
            return unfinished;
        };
        text += &line;
        match text.trim() {
            "" => continue,
            "exit" => return None,
            _ => {}
        }
        let parsed = syntax::parse_expression(&Source::new("console", text.trim()));
        if parsed.is_ok()
            || text.matches(['(', '[', '{']).count() <= text.matches([')', ']', '}']).count()
        {
            return Some(parsed);
        }
        text.push('\n');
        unfinished = Some(parsed);
    }
}
