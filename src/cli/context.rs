//! What every command has at hand.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use super::args::Cli;
use super::console::Console;
use super::prompt::Prompt;
use super::reporter::Reporter;
use super::signals;
use super::stopwatch::Stopwatch;
use crate::diagnostic::{Diagnostics, Result};
use crate::plan::Plan;
use crate::platform::WorkingDir;
use crate::report::{self, Detail};
use crate::workflow::{Cancellation, Environment, Root};

pub struct Context {
    pub console: Console,
    /// The process's directory, with the process's environment.
    pub root: Root,
    reporter: Arc<Reporter>,
    may_ask: bool,
}

impl Context {
    pub fn new(cli: &Cli, console: Console, verbose: bool) -> std::io::Result<Self> {
        let Cli { global, command } = cli;
        let reporter = Arc::new(Reporter {
            console: console.clone(),
            stopwatch: global.timings.then(Stopwatch::start),
            held: Mutex::new(command.holds_warnings().then(Diagnostics::default)),
        });
        let mut variables = BTreeMap::new();
        variables.extend(std::env::vars_os().filter_map(|(name, value)| {
            Some((name.into_string().ok()?, value.into_string().ok()?))
        }));
        let is_off = |value: &String| value == "0" || value.eq_ignore_ascii_case("false");
        let may_ask = global.input && !variables.get("TF_INPUT").is_some_and(is_off);
        let cancellation = Cancellation::default();
        let environment = Environment {
            variables,
            plugin_dirs: global.plugin_dir.clone(),
            in_process: BTreeMap::new(),
            executable: std::env::current_exe(),
            parallelism: global.parallelism.into(),
            verbose,
            cancellation: cancellation.clone(),
            observer: reporter.clone(),
        };
        let root = Root::open(WorkingDir::OF_PROCESS, environment);
        signals::watch(cancellation, console.clone(), root.pool.clone())?;
        Ok(Self {
            console,
            root,
            reporter,
            may_ask,
        })
    }

    pub fn print_plan(&self, plan: &Plan, detail: Detail) -> Result<()> {
        let plan = report::concealed(plan, &*self.root.rules()?);
        self.console
            .print(&report::plan_text(&plan, self.console.style, detail))
    }

    pub fn print_markdown(&self, plan: &Plan, detail: Detail) -> Result<()> {
        let plan = report::concealed(plan, &*self.root.rules()?);
        self.console.print(&report::plan_markdown(&plan, detail))
    }

    /// The warnings so far, for a command that prints them in a document of its own. Later ones are shown as usual.
    pub fn take_held_warnings(&self) -> Diagnostics {
        self.reporter.held().take().unwrap_or_default()
    }

    /// `flag` is what says yes in advance.
    pub fn prompt(&self, flag: &'static str) -> Prompt<'_> {
        Prompt {
            console: (self.may_ask && self.console.is_interactive()).then_some(&self.console),
            cancellation: &self.root.environment.cancellation,
            flag,
        }
    }

    pub async fn close(&self) {
        self.console.progress.finish();
        self.root.pool.shutdown().await;
        if let Some(stopwatch) = &self.reporter.stopwatch {
            self.console.tell(&report::timings_text(
                &stopwatch.stop(),
                &self.root.pool.timings(),
                report::Style::PLAIN,
            ));
        }
    }
}
