//! Asks for approval on the terminal.

use async_trait::async_trait;

use super::console::Console;
use crate::diagnostic::{Diagnostic, Result};
use crate::workflow::{Approval, Cancellation, Confirmation};

pub struct Prompt<'a> {
    /// `None` if nobody can answer, or if the user does not want to be asked.
    pub console: Option<&'a Console>,
    pub cancellation: &'a Cancellation,
    /// The flag that says yes in advance.
    pub flag: &'static str,
}

impl Prompt<'_> {
    pub fn unless(&self, flag_is_given: bool) -> Approval<'_> {
        if flag_is_given {
            Approval::Given
        } else {
            Approval::Ask(self)
        }
    }
}

#[async_trait(?Send)]
impl Confirmation for Prompt<'_> {
    async fn confirm(&self, question: &str) -> Result<()> {
        let Some(console) = self.console else {
            let error = Diagnostic::error("This needs approval, and cannot ask for it here");
            let help = format!("Pass {} to go on without asking.", self.flag);
            return Err(error.help(help).into());
        };
        let answer = async { Ok(console.ask(question).await) };
        if self.cancellation.unless_interrupted(answer).await? {
            Ok(())
        } else {
            Err(Diagnostic::error("Cancelled; nothing was changed").into())
        }
    }
}
