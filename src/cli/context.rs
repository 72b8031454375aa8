//! What every command has at hand.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;
use std::rc::Rc;
use std::sync::{Arc, Mutex};

use tokio_util::sync::CancellationToken;

use super::args::Global;
use super::console::Console;
use super::signals::Signals;
use super::stopwatch::Stopwatch;
use crate::config::Settings;
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::plan::Plan;
use crate::provider::{self, Pool};
use crate::report::Detail;
use crate::rules::Rules;
use crate::{install, report};

pub struct Context {
    pub global: Global,
    pub console: Console,
    /// The variables whose names and values are text.
    pub env: BTreeMap<String, String>,
    pub pool: Pool,
    /// Cancelled by the first interrupt.
    pub interrupt: CancellationToken,
    pub signals: Signals,
    /// The warnings about states that were shown. One command may read a state several times.
    pub state_warnings: Arc<Mutex<HashSet<String>>>,
    /// Only under `--timings`.
    pub stopwatch: Option<Rc<Stopwatch>>,
    install: Result<install::Settings>,
}

impl Context {
    pub fn new(global: Global, console: Console, verbose: bool) -> std::io::Result<Self> {
        let stopwatch = global.timings.then(|| Rc::new(Stopwatch::start()));
        let env = std::env::vars_os();
        let env = env
            .filter_map(|(name, value)| Some((name.into_string().ok()?, value.into_string().ok()?)))
            .collect();
        let install = install::Settings::from_environment(&env, global.plugin_dir.clone());
        let install = install.inspect(|settings| console.diagnostics(&settings.warnings));
        let pool = Pool::new(provider::Settings {
            cache_dir: install
                .as_ref()
                .ok()
                .and_then(|settings| settings.cache_dir.clone()),
            parallelism: global.parallelism.into(),
            verbose,
        });
        let progress = console.progress.clone();
        pool.on_slow_call(move |call| progress.slow_call(&call));
        let signals = Signals::watch(console.clone(), pool.clone())?;
        Ok(Self {
            global,
            console,
            env,
            pool,
            interrupt: signals.first.clone(),
            signals,
            state_warnings: Arc::default(),
            stopwatch,
            install,
        })
    }

    /// A fault in the CLI configuration fails only the commands that need it.
    pub fn install(&self) -> Result<&install::Settings> {
        self.install.as_ref().map_err(Clone::clone)
    }

    /// The packs and the project's own rules, for commands that need no more of the project.
    pub fn rules(&self) -> Result<Rules> {
        Rules::load(&Settings::load(Path::new("."), &[])?)
    }

    pub fn print_plan(&self, plan: &Plan, detail: Detail) -> Result<()> {
        let plan = report::concealed(plan, &self.rules()?);
        self.console
            .print(&report::plan_text(&plan, self.console.style, detail))
    }

    pub fn print_markdown(&self, plan: &Plan, detail: Detail) -> Result<()> {
        let plan = report::concealed(plan, &self.rules()?);
        self.console.print(&report::plan_markdown(&plan, detail))
    }

    /// Runs `job` with somewhere to put warnings, and shows them.
    pub async fn showing_warnings<T>(
        &self,
        job: impl AsyncFnOnce(&mut Diagnostics) -> Result<T>,
    ) -> Result<T> {
        let mut warnings = Diagnostics::default();
        let result = job(&mut warnings).await;
        self.console.diagnostics(&warnings);
        result
    }

    /// Gives up on `job` at an interrupt, so it must be one that is safe to drop.
    pub async fn unless_interrupted<T>(&self, job: impl Future<Output = Result<T>>) -> Result<T> {
        let result = self.interrupt.run_until_cancelled(job).await;
        result.unwrap_or_else(|| Err(Diagnostic::interrupted().into()))
    }

    /// Fails unless the user says yes. `flag` is what says it in advance.
    pub async fn confirm(&self, question: &str, flag: &str) -> Result<()> {
        let is_off = |value: &String| value == "0" || value.eq_ignore_ascii_case("false");
        let may_ask = self.global.input && !self.env.get("TF_INPUT").is_some_and(is_off);
        if !may_ask || !self.console.is_interactive() {
            let error = Diagnostic::error("This needs approval, and cannot ask for it here");
            return Err(error
                .help(format!("Pass {flag} to go on without asking."))
                .into());
        }
        match self
            .unless_interrupted(async { Ok(self.console.ask(question).await) })
            .await?
        {
            true => Ok(()),
            false => Err(Diagnostic::error("Cancelled; nothing was changed").into()),
        }
    }

    /// Ends a phase of the run, for `--timings`.
    pub fn lap(&self, phase: &'static str) {
        self.stopwatch
            .iter()
            .for_each(|stopwatch| stopwatch.lap(phase));
    }

    pub async fn close(&self) {
        self.console.progress.finish();
        self.pool.shutdown().await;
        if let Some(stopwatch) = &self.stopwatch {
            self.console.tell(&report::timings_text(
                &stopwatch.stop(),
                &self.pool.timings(),
                report::Style::PLAIN,
            ));
        }
    }
}
