//! Clones a module with the user's own `git`, and so with their credentials.

use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use tokio::process::Command;
use url::Url;
use walkdir::WalkDir;

use crate::diagnostic::{Diagnostic, Result};
use crate::install::Settings;
use crate::install::http::Shown;

/// Others, such as `ext`, make git run a program that the URL names.
const NETWORK_PROTOCOLS: &str = "git:http:https:ssh";
const TIMEOUT: Duration = Duration::from_secs(30 * 60);
/// Of the files, their history and their submodules together.
const MAX_CLONE_BYTES: u64 = 4 << 30;
const MEASURING_INTERVAL: Duration = Duration::from_secs(2);
/// Set when we run from a git hook. They would send our commands to the user's own repository.
const REPOSITORY_VARIABLES: [&str; 5] = [
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_COMMON_DIR",
    "GIT_OBJECT_DIRECTORY",
];

#[derive(Debug)]
struct Repository {
    url: Url,
    reference: Option<String>,
    depth: Option<u32>,
}

/// Makes the folder `to`.
pub async fn clone(settings: &Settings, url: &Url, to: &Path) -> Result<()> {
    let repository = Repository::parse(url).map_err(|reason| {
        Diagnostic::error(format!("Invalid git source {}", Shown(url))).detail(reason)
    })?;
    let cloned = tokio::select! {
        cloned = repository.clone_to(settings, to) => cloned,
        reason = limit_passed(to, MAX_CLONE_BYTES) => Err(reason),
    };
    cloned.map_err(|reason| {
        let error = Diagnostic::error(format!("Cannot clone {}", Shown(url)));
        error.detail(repository.without_secret(reason)).into()
    })
}

/// Git has no limits of its own, so the folder is watched while it fills.
async fn limit_passed(folder: &Path, max_bytes: u64) -> String {
    let size = || -> u64 {
        let entries = WalkDir::new(folder).into_iter().flatten();
        entries
            .flat_map(|entry| entry.metadata())
            .map(|file| file.len())
            .sum()
    };
    let outgrown = async {
        while size() <= max_bytes {
            tokio::time::sleep(MEASURING_INTERVAL).await;
        }
    };
    let limit = match tokio::time::timeout(TIMEOUT, outgrown).await {
        Ok(()) => format!("{} MiB", max_bytes >> 20),
        Err(_) => format!("{} minutes", TIMEOUT.as_secs() / 60),
    };
    format!(
        "It passed the limit of {limit}. With `depth=1` in the source, git leaves out the history."
    )
}

async fn run(command: &mut Command) -> std::result::Result<(), String> {
    match command.output().await {
        Ok(output) if output.status.success() => Ok(()),
        Ok(output) => Err(String::from_utf8_lossy(&output.stderr).trim().to_owned()),
        Err(error) => Err(format!("`git` cannot be run: {error}.")),
    }
}

impl Repository {
    async fn clone_to(&self, settings: &Settings, to: &Path) -> std::result::Result<(), String> {
        let git = |arguments: &[&str]| self.command(settings, arguments);
        let mut clone = git(&["clone", "--quiet"]);
        let mut checkout = self.reference.as_deref();
        if let Some(depth) = self.depth {
            clone.arg(format!("--depth={depth}"));
            clone.args(checkout.take().map(|name| format!("--branch={name}")));
        }
        run(clone.arg("--").arg(self.url.as_str()).arg(to)).await?;
        if let Some(reference) = checkout {
            run(git(&["checkout", "--quiet", reference, "--"]).current_dir(to)).await?;
        }
        if to.join(".gitmodules").exists() {
            let mut update = git(&["submodule", "--quiet", "update", "--init", "--recursive"]);
            run(update.current_dir(to)).await?;
        }
        Ok(())
    }

    fn parse(url: &Url) -> std::result::Result<Self, String> {
        let mut repository = Self {
            url: url.clone(),
            reference: None,
            depth: None,
        };
        repository.url.set_query(None);
        if !(repository.protocols().split(':')).any(|known| known == url.scheme()) {
            return Err(format!("The scheme `{}` is not supported.", url.scheme()));
        }
        if url.host_str().unwrap_or_default().starts_with('-') || url.username().starts_with('-') {
            return Err("A host or a user cannot start with a dash.".into());
        }
        for (name, value) in url.query_pairs() {
            match &*name {
                "ref" if value.starts_with('-') => {
                    return Err("`ref` cannot start with a dash.".into());
                }
                "ref" => repository.reference = Some(value.into_owned()).filter(|r| !r.is_empty()),
                "depth" => {
                    let depth = value
                        .parse()
                        .map_err(|_| "`depth` must be a whole number.")?;
                    repository.depth = Some(depth).filter(|depth| *depth > 0);
                }
                _ => return Err(format!("The parameter {name:?} is not supported.")),
            }
        }
        Ok(repository)
    }

    /// Only a repository on this machine may have submodules on this machine.
    fn protocols(&self) -> String {
        match self.url.scheme() {
            "file" => format!("file:{NETWORK_PROTOCOLS}"),
            _ => NETWORK_PROTOCOLS.to_owned(),
        }
    }

    fn command(&self, settings: &Settings, arguments: &[&str]) -> Command {
        let inherited = settings.env.iter();
        let mut command = Command::new("git");
        settings.working_dir.enter(command.as_std_mut());
        command
            .args(arguments)
            .env_clear()
            .envs(inherited.filter(|(name, _)| !REPOSITORY_VARIABLES.contains(&name.as_str())))
            .env("GIT_ALLOW_PROTOCOL", self.protocols())
            .env("GIT_TERMINAL_PROMPT", "0")
            .stdin(Stdio::null())
            .kill_on_drop(true);
        command
    }

    fn without_secret(&self, text: String) -> String {
        // Over HTTP, a token may stand in the place of the user.
        let user = Some(self.url.username()).filter(|_| self.url.scheme().starts_with("http"));
        match self.url.password().or(user) {
            Some(secret) if !secret.is_empty() => text.replace(secret, "***"),
            _ => text,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn a_clone_is_limited_in_size_and_in_time() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("pack"), vec![0; 2 << 20]).unwrap();
        for (max_bytes, limit) in [(1 << 20, "of 1 MiB"), (3 << 20, "of 30 minutes")] {
            let reason = limit_passed(folder.path(), max_bytes).await;
            assert!(reason.contains(limit), "{reason}");
        }
    }

    #[test]
    fn nothing_in_a_source_becomes_an_option_or_a_program() {
        for (url, message) in [
            ("https://h.example/r?ref=--orphan=x", "start with a dash"),
            ("https://h.example/r?ref=%2Db", "start with a dash"),
            ("https://h.example/r?depth=1%20--bare", "whole number"),
            ("ssh://-oOption=x/r", "start with a dash"),
            ("ssh://-oOption@h.example/r", "start with a dash"),
            ("ext://program/r", "scheme `ext`"),
            ("ssh://h.example/r?sshkey=secret", "\"sshkey\" is not"),
        ] {
            let error = Repository::parse(&url.parse().unwrap()).unwrap_err();
            assert!(error.contains(message), "{url}: {error}");
        }
    }
}
