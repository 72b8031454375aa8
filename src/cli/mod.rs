//! Arguments, environment, prompts, progress, signals and exit codes.

mod args;
mod commands;
mod console;
mod context;
mod inert;
mod progress;
mod prompt;
mod reporter;
mod signals;
mod stopwatch;

use std::process::ExitCode;

use anyhow::Context as _;
use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::prelude::*;

use crate::diagnostic::Diagnostic;
use crate::report::Message;
use args::{Cli, Global};
use console::Console;
use context::Context;

/// Parsing and evaluation recurse, to a depth that is limited but generous.
const STACK_BYTES: usize = 64 << 20;

/// How a command ended, unless it gave errors.
#[derive(Clone, Copy)]
enum Success {
    Done,
    /// There is drift, or there are changes and `--detailed-exitcode` asks to hear of it.
    Changes,
    /// `fmt --check` found a file that is not formatted.
    Unformatted,
    /// `validate --json` found errors, and has printed them.
    Invalid,
}

/// Runs the command that this process was started with.
pub fn main() -> ExitCode {
    let cli = match Cli::from_process() {
        Ok(cli) => cli,
        Err(usage) => {
            // A closed pipe leaves nobody to tell.
            let _ = usage.print();
            return ExitCode::from(u8::from(usage.use_stderr()));
        }
    };
    let console = Console::new(cli.global.no_color, cli.command.streams_events());
    if console.streams_events
        && let Err(errors) = console.message(Message::Version)
    {
        console.diagnostics(&errors);
        return ExitCode::FAILURE;
    }
    run_on_own_stack(cli, console.clone()).unwrap_or_else(|error| {
        console.diagnostics(&[Diagnostic::error(format!("{error:#}"))]);
        ExitCode::FAILURE
    })
}

fn run_on_own_stack(cli: Cli, console: Console) -> anyhow::Result<ExitCode> {
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
    let thread = thread
        .spawn(|| run(cli, console))
        .context("Cannot start a thread")?;
    thread
        .join()
        .map_err(|_| anyhow::anyhow!("reconcile has a bug; please report the lines above"))?
}

fn run(cli: Cli, console: Console) -> anyhow::Result<ExitCode> {
    if let Some(dir) = &cli.global.chdir {
        std::env::set_current_dir(dir)
            .with_context(|| format!("Cannot change to the folder {}", dir.display()))?;
    }
    let verbose = start_logging(&cli.global)?;
    // The engine runs on this thread. The worker only carries providers' traffic.
    let mut runtime = tokio::runtime::Builder::new_multi_thread();
    let runtime = runtime
        .worker_threads(1)
        .enable_all()
        .build()
        .context("Cannot start the runtime")?;
    let code = runtime.block_on(async {
        let context = Context::new(&cli, console, verbose)?;
        let result = Box::pin(cli.command.run(&context)).await;
        context.close().await;
        anyhow::Ok(match result {
            Ok(Success::Done) => ExitCode::SUCCESS,
            Ok(Success::Changes) => ExitCode::from(2),
            Ok(Success::Unformatted) => ExitCode::from(3),
            Ok(Success::Invalid) => ExitCode::FAILURE,
            Err(errors) => {
                context.console.diagnostics(&errors);
                ExitCode::FAILURE
            }
        })
    });
    // A prompt that was interrupted is still waiting for its line.
    runtime.shutdown_background();
    code
}

/// Tells whether debug messages are wanted. Only our own are ever shown, because those of
/// libraries may hold credentials.
fn start_logging(global: &Global) -> anyhow::Result<bool> {
    let level = match (global.verbose, std::env::var("RECONCILE_LOG")) {
        (0, Ok(level)) if !level.is_empty() => level.parse().map_err(|_| {
            anyhow::anyhow!("RECONCILE_LOG must be off, error, warn, info, debug or trace")
        })?,
        (0, _) => LevelFilter::WARN,
        (1, _) => LevelFilter::DEBUG,
        _ => LevelFilter::TRACE,
    };
    let ours = Targets::new().with_target(env!("CARGO_CRATE_NAME"), level);
    let lines = tracing_subscriber::fmt::layer()
        .with_writer(std::io::stderr)
        .with_target(false);
    tracing_subscriber::registry()
        .with(lines)
        .with(ours)
        .try_init()?;
    Ok(level >= LevelFilter::DEBUG)
}
