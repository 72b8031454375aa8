//! `discover`: list the live objects that are not in the state.

use std::path::PathBuf;
use std::time::Duration;

use super::backend::warn_of_calls_in_flight;
use super::{AdoptionOptions, Notice, Project, ProjectOptions, Root, new_file};
use crate::adopt::Policy;
use crate::diagnostic::{Diagnostic, Result};
use crate::engine::Discovery;
use crate::find::discover::{Search, import_blocks};

pub struct Discover {
    /// Patterns of the types to list. With none, every type is listed.
    pub types: Vec<String>,
    /// A new file, which gets an `import` block for each object.
    pub out: Option<PathBuf>,
    /// For each call to a provider.
    pub timeout: Duration,
    pub project: ProjectOptions,
}

/// `show` gets the result even if every type failed, since the reasons are part of it.
pub async fn discover(
    root: &Root,
    command: &Discover,
    show: &dyn Fn(&Discovery) -> Result<()>,
) -> Result<()> {
    if let Some(file) = &command.out {
        new_file::check(&root.dir.resolve(file))?;
    }
    let discovery = search(root, command).await?;
    if discovery.types == 0 && discovery.omissions.is_empty() {
        return Err(Diagnostic::error("No provider can list such a type")
            .help("Check --type, and that the configuration has a `provider` block.")
            .into());
    }
    show(&discovery)?;
    let failed = discovery.omissions.iter().filter(|o| o.type_name.is_some());
    if discovery.objects.is_empty() && failed.count() >= discovery.types {
        let error = Diagnostic::error("Nothing could be listed");
        return Err(error.help("See the reasons above.").into());
    }
    if let Some(file) = command
        .out
        .as_ref()
        .filter(|_| !discovery.objects.is_empty())
    {
        new_file::write(&root.dir.resolve(file), &import_blocks(&discovery.objects))?;
        root.observer().notice(Notice::ImportBlocksWritten(file));
    }
    Ok(())
}

async fn search(root: &Root, command: &Discover) -> Result<Discovery> {
    let mut project = Project::load(root, &command.project, &[]).await?;
    let state = warn_of_calls_in_flight(root, project.open_store().await?.read().await?);
    let engine = project.engine(&state, Policy::default())?;
    let request = project.request(&AdoptionOptions::default(), &state).await?;
    let search = Search {
        patterns: command.types.clone(),
        patience: command.timeout,
        parallelism: root.environment.parallelism,
    };
    let discovery = engine.discover(state, &request, &search).await;
    root.observer().warnings(&engine.take_warnings());
    discovery
}
