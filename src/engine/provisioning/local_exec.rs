//! Runs the command of one `local-exec` provisioner.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use futures::{Stream, StreamExt, stream};
use tokio::io::{AsyncBufReadExt, AsyncRead, BufReader};

use crate::diagnostic::{Diagnostic, Result};
use crate::platform::process::{Child, Orphans};
use crate::redact::{Secrets, scrubbed_lines};
use crate::schema::{Attribute, Block};
use crate::value::{Type, Value};

const SHELL: [&str; 2] = ["/bin/sh", "-c"];
/// How many of its last lines the error of a failed command repeats.
const LINES_IN_ERROR: usize = 20;
const WITHHELD: &str =
    "The command and its output are not shown, because its arguments hold a secret.";

pub static SCHEMA: LazyLock<Block> = LazyLock::new(|| {
    let arguments = [
        ("command", Attribute::required(Type::String)),
        ("interpreter", Attribute::optional(Type::list(Type::String))),
        ("working_dir", Attribute::optional(Type::String)),
        ("environment", Attribute::optional(Type::map(Type::String))),
        ("quiet", Attribute::optional(Type::Bool)),
    ];
    Block::new(arguments, [])
});

pub struct LocalExec {
    program: String,
    /// The rest of the interpreter, and then the command.
    arguments: Vec<String>,
    folder: PathBuf,
    environment: Vec<(String, String)>,
    shown: Shown,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shown {
    CommandAndOutput,
    Output,
    /// A command that is given a secret can print it in any form, so masking would not be enough.
    Nothing,
}

/// Fails if the command is known to be missing.
pub fn check(config: &Value) -> Result<()> {
    match config.get("command") {
        Some(command) if !command.is_null() && command.as_str() != Some("") => Ok(()),
        _ => Err(Diagnostic::error("The `command` of a provisioner is empty")
            .help("Give it a command, such as `true` to do nothing.")
            .into()),
    }
}

impl LocalExec {
    /// `config` fits [`SCHEMA`]. A relative `working_dir` starts from `root`.
    pub fn new(config: &Value, root: &Path) -> Result<Self> {
        check(config)?;
        if !config.is_wholly_known() {
            let error = Diagnostic::error("Some arguments of a provisioner are still unknown");
            return Err(error.help("They depend on something that this plan left out. Plan again without --target.").into());
        }
        let text = |value: &Value| value.as_str().map(str::to_owned);
        let mut words: Vec<String> = config
            .get("interpreter")
            .iter()
            .flat_map(|it| it.children())
            .filter_map(text)
            .collect();
        if words.is_empty() {
            words = SHELL.map(str::to_owned).into();
        }
        words.extend(config.get("command").and_then(text));
        let variables = config
            .get("environment")
            .and_then(Value::as_fields)
            .into_iter()
            .flatten();
        Ok(Self {
            program: words.remove(0),
            arguments: words,
            folder: root.join(config.get("working_dir").and_then(text).unwrap_or_default()),
            environment: variables
                .filter_map(|(name, value)| Some((name.to_string(), text(value)?)))
                .collect(),
            shown: match config.get("quiet").and_then(Value::as_bool) {
                _ if !config.deep_marks().is_empty() => Shown::Nothing,
                Some(true) => Shown::Output,
                _ => Shown::CommandAndOutput,
            },
        })
    }

    /// `print` is given each line for the log, without `secrets`. Dropping the future ends the command and
    /// the rest of its process group.
    pub async fn run(&self, secrets: &Secrets, print: &dyn Fn(&str)) -> Result<()> {
        let scrubbed = |text: &str| scrubbed_lines(text, secrets, "(sensitive)").concat();
        match self.shown {
            Shown::CommandAndOutput => print(&scrubbed(&format!(
                "Executing: {} {:?}",
                self.program, self.arguments
            ))),
            Shown::Output => {}
            Shown::Nothing => print(WITHHELD),
        }
        let mut command = Command::new(&self.program);
        command
            .args(&self.arguments)
            .current_dir(&self.folder)
            .envs(self.environment.iter().cloned());
        let (child, stdout, stderr) =
            Child::spawn_with(command, Orphans::Spared)
                .await
                .map_err(|error| {
                    Diagnostic::error("The provisioner's command cannot be started")
                        .detail(error)
                        .help("Check that its `interpreter` and its `working_dir` exist.")
                })?;
        let mut output = std::pin::pin!(stream::select(lines(stdout), lines(stderr)));
        let mut last = VecDeque::new();
        while let Some(line) = output.next().await {
            if self.shown != Shown::Nothing {
                let line = scrubbed(String::from_utf8_lossy(&line).trim_end_matches('\r'));
                print(&line);
                last.push_back(line);
                last.drain(..last.len().saturating_sub(LINES_IN_ERROR));
            }
        }
        let status = child.wait().await;
        if status.success() {
            return Ok(());
        }
        let ending = match self.shown {
            Shown::Nothing => format!(" {WITHHELD}"),
            _ if last.is_empty() => String::new(),
            _ => format!(" Its last output was:\n{}", Vec::from(last).join("\n")),
        };
        Err(Diagnostic::error("The provisioner's command failed")
            .detail(format!("It ended with {status}.{ending}"))
            .into())
    }
}

fn lines(pipe: impl AsyncRead + Unpin) -> impl Stream<Item = Vec<u8>> {
    stream::unfold(BufReader::new(pipe).split(b'\n'), |mut lines| async {
        Some((lines.next_segment().await.ok()??, lines))
    })
}
