//! A state that only Terraform or OpenTofu can reach, read with its `state pull` and written with its `state push`.
//!
//! No lock can be held from one command to the next. `state push` takes the lock itself, and refuses a state that does
//! not follow the stored one. The state travels through pipes, so that an encrypted one never reaches the disk.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

use async_trait::async_trait;
use bytes::Bytes;
use tokio::io::AsyncWriteExt;
use tokio::process::Command;

use super::{
    Backend, Condition, Environment, HeldLock, LockInfo, LockOutcome, StoredBytes, WriteOutcome,
    variable,
};
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::platform::WorkingDir;
use crate::redact::without_likely_secrets;

/// The environment variable that names the program.
pub const STATE_VIA: &str = "RECONCILE_STATE_VIA";

#[derive(Clone)]
pub struct Peer {
    program: PathBuf,
    dir: WorkingDir,
    env: Environment,
    /// The `-var` and `-var-file` flags, which a backend or an encryption key may need.
    variables: Vec<OsString>,
    lock_timeout: Duration,
}

impl Peer {
    pub fn is_chosen(env: &Environment) -> bool {
        variable(env, &[STATE_VIA]).is_some()
    }

    /// `None` unless the environment names a program.
    pub fn new(
        dir: &WorkingDir,
        env: &Environment,
        mut variables: Vec<OsString>,
        lock_timeout: Duration,
    ) -> Option<Self> {
        let name = variable(env, &[STATE_VIA])?;
        // The program runs in the root's folder, and a relative path was written for this process's.
        let program = match name.contains('/') {
            true => std::path::absolute(name).unwrap_or(name.into()),
            false => name.into(),
        };
        // Terraform's backends cannot refer to variables, and its `state pull` has no flags for them.
        if Path::new(name)
            .file_name()
            .is_some_and(|it| it.as_encoded_bytes().starts_with(b"terraform"))
        {
            variables.clear();
        }
        Some(Self {
            program,
            dir: dir.clone(),
            env: env.clone(),
            variables,
            lock_timeout,
        })
    }

    /// The next step for a backend, or a setting of one, that is not supported.
    pub fn advice() -> String {
        format!(
            "Set {STATE_VIA}=tofu or {STATE_VIA}=terraform to reach the state through that program. `plan`, `import`, `drift`, `accept` and `discover` work that way, and `apply` does not."
        )
    }

    fn failure(&self, action: &str, why: impl ToString, help: String) -> Diagnostics {
        let summary = format!(
            "Cannot {action} the state through {}",
            self.program.display()
        );
        Diagnostic::error(summary).detail(why).help(help).into()
    }

    fn use_it_directly(&self, action: &str, command: &str) -> Diagnostics {
        let why = format!(
            "{STATE_VIA} is set, and only reads and writes the state of the selected workspace."
        );
        self.failure(
            action,
            why,
            format!("Use `{} {command}`.", self.program.display()),
        )
    }

    /// Runs `state SUBCOMMAND`. Gives what it printed, or else what it complained of.
    async fn run(
        &self,
        subcommand: &str,
        arguments: &[&str],
        input: &[u8],
    ) -> std::result::Result<Vec<u8>, Failure> {
        let mut command = Command::new(&self.program);
        self.dir.enter(command.as_std_mut());
        command
            .args(["state", subcommand, "-no-color"])
            .args(&self.variables)
            .args(arguments);
        // The flags in TF_CLI_ARGS were meant for our own command, and a log may hold the state.
        command.envs(&self.env);
        for name in [
            STATE_VIA,
            "TF_CLI_ARGS",
            "TF_LOG",
            "TF_LOG_CORE",
            "TF_LOG_PATH",
        ] {
            command.env_remove(name);
        }
        // In a group of its own, a Ctrl-C does not end it while it holds the lock.
        command
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = command.spawn().map_err(Failure::NotStarted)?;
        let stdin = child.stdin.take();
        // A program that stops reading says why, and fails.
        let feed = async move { stdin?.write_all(input).await.ok() };
        let output = tokio::join!(feed, child.wait_with_output())
            .1
            .map_err(Failure::NotStarted)?;
        if output.status.success() {
            return Ok(output.stdout);
        }
        let said = String::from_utf8_lossy(&output.stderr).replace(['│', '╷', '╵'], "");
        // It quotes the lines at fault, which may set a passphrase.
        let said = said
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty() && !is_quotation(line));
        let said = said.collect::<Vec<_>>().join("\n");
        let said = without_likely_secrets(&said, "(sensitive)").unwrap_or(said);
        Err(Failure::Refused(format!(
            "`state {subcommand}` ended with {}.\n{said}",
            output.status
        )))
    }

    fn explain(&self, action: &str, failure: Failure, help: String) -> Diagnostics {
        match failure {
            Failure::NotStarted(error) => self.failure(
                action,
                format!("It cannot be run: {error}."),
                format!("Install it, or give its path in {STATE_VIA}."),
            ),
            Failure::Refused(why) => self.failure(action, why, help),
        }
    }
}

enum Failure {
    NotStarted(std::io::Error),
    Refused(String),
}

/// Such as `12:   passphrase = "…"`.
fn is_quotation(line: &str) -> bool {
    line.split_once(": ")
        .is_some_and(|(number, _)| number.parse::<u32>().is_ok())
}

#[async_trait]
impl Backend for Peer {
    fn location(&self) -> String {
        format!("the backend of {}", self.program.display())
    }

    fn allows_copies(&self) -> bool {
        false
    }

    async fn read(&self) -> Result<StoredBytes> {
        let help = format!(
            "Check that `{} init` has been run in this folder, and its credentials.",
            self.program.display()
        );
        let output = self.run("pull", &[], &[]).await;
        let mut bytes = output.map_err(|failure| self.explain("read", failure, help))?;
        // Warnings are printed to the same stream, before the state.
        let lines = bytes.split_inclusive(|byte| *byte == b'\n');
        let warnings: usize = lines
            .take_while(|line| !line.starts_with(b"{"))
            .map(<[u8]>::len)
            .sum();
        if warnings < bytes.len() || bytes.trim_ascii().is_empty() {
            bytes.drain(..warnings);
        }
        Ok(StoredBytes {
            bytes,
            condition: Condition::Always,
        })
    }

    async fn lock(&self, _: &LockInfo) -> Result<LockOutcome> {
        Ok(LockOutcome::Acquired(Box::new(self.clone())))
    }

    async fn force_unlock(&self, _: &str) -> Result<()> {
        Err(self.use_it_directly("unlock", "force-unlock"))
    }

    async fn workspaces(&self) -> Result<Vec<String>> {
        Err(self.use_it_directly("list the workspaces of", "workspace"))
    }
}

#[async_trait]
impl HeldLock for Peer {
    async fn write(&self, state: Bytes, _: &StoredBytes) -> Result<WriteOutcome> {
        let timeout = format!("-lock-timeout={}ms", self.lock_timeout.as_millis());
        let pushed = self.run("push", &[&timeout, "-"], &state).await;
        let help = "No live object was changed. If another run has written the state or holds its lock, run again once it has ended.";
        pushed
            .map(|_| WriteOutcome::Done)
            .map_err(|failure| self.explain("write", failure, help.into()))
    }

    async fn delete(&self) -> Result<()> {
        Err(self.use_it_directly("delete", "workspace delete"))
    }

    async fn release(&self) -> Result<()> {
        Ok(())
    }
}
