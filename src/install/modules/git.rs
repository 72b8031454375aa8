//! Clones a module with the user's own `git`, and so with their credentials.

use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use tokio::process::Command;
use url::Url;

use crate::diagnostic::{Diagnostic, Result};
use crate::install::Settings;
use crate::install::http::Shown;

/// Others, such as `ext`, make git run a program that the URL names.
const NETWORK_PROTOCOLS: &str = "git:http:https:ssh";
const TIMEOUT: Duration = Duration::from_secs(30 * 60);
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
    let git = |arguments: &[&str]| repository.command(settings, arguments);

    let mut clone = git(&["clone", "--quiet"]);
    let mut checkout = repository.reference.as_deref();
    if let Some(depth) = repository.depth {
        clone.arg(format!("--depth={depth}"));
        clone.args(checkout.take().map(|name| format!("--branch={name}")));
    }
    clone.arg("--").arg(repository.url.as_str()).arg(to);
    repository.run(&mut clone).await?;
    if let Some(reference) = checkout {
        let mut checkout = git(&["checkout", "--quiet", reference, "--"]);
        repository.run(checkout.current_dir(to)).await?;
    }
    if to.join(".gitmodules").exists() {
        let mut update = git(&["submodule", "--quiet", "update", "--init", "--recursive"]);
        repository.run(update.current_dir(to)).await?;
    }
    Ok(())
}

impl Repository {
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

    async fn run(&self, command: &mut Command) -> Result<()> {
        let mut reason = match tokio::time::timeout(TIMEOUT, command.output()).await {
            Ok(Ok(output)) if output.status.success() => return Ok(()),
            Ok(Ok(output)) => String::from_utf8_lossy(&output.stderr).trim().to_owned(),
            Ok(Err(error)) => format!("`git` cannot be run: {error}."),
            Err(_) => format!("`git` took over {} minutes.", TIMEOUT.as_secs() / 60),
        };
        // Over HTTP, a token may stand in the place of the user.
        let user = Some(self.url.username()).filter(|_| self.url.scheme().starts_with("http"));
        let secret = self.url.password().or(user);
        if let Some(secret) = secret.filter(|secret| !secret.is_empty()) {
            reason = reason.replace(secret, "***");
        }
        let error = Diagnostic::error(format!("Cannot clone {}", Shown(&self.url)));
        Err(error.detail(reason).into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
