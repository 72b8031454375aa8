//! `discover`: list the live objects that are not in the state, or those that the blocks describe.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashSet};
use std::path::PathBuf;
use std::rc::Rc;

use super::backend::warn_of_calls_in_flight;
use super::matching::check_resolved;
use super::planning::planning_phase;
use super::{AdoptionOptions, Notice, Project, ProjectOptions, Root, SearchOptions, new_file};
use crate::adopt::Policy;
use crate::diagnostic::{Diagnostic, Result};
use crate::engine::{Discovery, Engine, Extent, Request};
use crate::find::Calls;
use crate::find::discover::{Search, Tag, import_blocks, matched_import_blocks};
use crate::plan::Match;
use crate::provider::Connection;
use crate::state::State;
use crate::value::Name;

pub struct Discover {
    /// Patterns of the types to list. With none, every type is listed.
    pub types: Vec<String>,
    /// If there are any, only the objects that have them all are listed, and their parts.
    pub tags: Vec<Tag>,
    /// A new file, which gets an `import` block for each object.
    pub out: Option<PathBuf>,
    pub search: SearchOptions,
    pub project: ProjectOptions,
}

/// `show` gets the result even if every type failed or the user interrupted, since the reasons are
/// part of it.
pub async fn discover(
    root: &Root,
    command: &Discover,
    show: &dyn Fn(&Discovery) -> Result<()>,
) -> Result<()> {
    let excluded = command.search.excluded(root).await?;
    let discovery = search(root, command, &excluded, &RefCell::default()).await?;
    if discovery.types == 0 && discovery.omissions.is_empty() {
        return Err(Diagnostic::error("No provider can list such a type")
            .help("Check --type, and that the configuration has a `provider` block.")
            .into());
    }
    show(&discovery)?;
    if let Some(file) = command
        .out
        .as_ref()
        .filter(|_| !discovery.objects.is_empty())
    {
        new_file::write(&root.dir.resolve(file), &import_blocks(&discovery.objects))?;
        root.observer().notice(Notice::ImportBlocksWritten(file));
    }
    if discovery.is_interrupted {
        let help = "The result has what was found until then. Narrow the search with --type.";
        return Err(Diagnostic::interrupted().help(help).into());
    }
    let failed = discovery.omissions.iter().filter(|o| o.type_name.is_some());
    if discovery.objects.is_empty() && failed.count() >= discovery.types {
        let error = Diagnostic::error("Nothing could be listed");
        return Err(error.help("See the reasons above.").into());
    }
    Ok(())
}

/// The live objects that neither the root's state nor an `excluded` one has. It passes over the providers
/// that have been `searched`, and adds its own to them.
pub(super) async fn search(
    root: &Root,
    command: &Discover,
    excluded: &[(String, State)],
    searched: &RefCell<Vec<Connection>>,
) -> Result<Discovery> {
    let (engine, state, request) = prepare(root, command, AdoptionOptions::default()).await?;
    let environment = &root.environment;
    let interrupt = environment.cancellation.interrupt.clone();
    let search = Search {
        patterns: &command.types,
        tags: &command.tags,
        calls: Rc::new(Calls::new(
            command.search.timeout,
            environment.parallelism,
            interrupt,
        )),
        searched,
        progress: &|waiting: &BTreeSet<Name>, types| {
            root.observer().notice(Notice::Listing { waiting, types })
        },
    };
    planning_phase(
        root,
        &engine,
        engine.discover((state, excluded), &request, &search),
    )
    .await
}

/// `discover --match`. It plans the import as `import --match` does, and stores nothing.
pub async fn discover_matches(
    root: &Root,
    command: &Discover,
    show: &dyn Fn(&[Match]) -> Result<()>,
) -> Result<()> {
    let options = AdoptionOptions {
        matching: Some(command.search.clone()),
        ..AdoptionOptions::default()
    };
    let (engine, state, mut request) = prepare(root, command, options).await?;
    request.extent = Extent::Imports;
    let import = planning_phase(
        root,
        &engine,
        engine.import(state, &request, &HashSet::new()),
    )
    .await?;
    let matches = &import.plan.matches;
    show(matches)?;
    if let Some(file) = command
        .out
        .as_ref()
        .filter(|_| matches.iter().any(|it| it.key().is_some()))
    {
        new_file::write(&root.dir.resolve(file), &matched_import_blocks(matches))?;
        root.observer().notice(Notice::MatchesWritten(file));
    }
    check_resolved(matches)
}

async fn prepare(
    root: &Root,
    command: &Discover,
    options: AdoptionOptions,
) -> Result<(Engine, State, Request)> {
    if let Some(file) = &command.out {
        new_file::check(&root.dir.resolve(file))?;
    }
    let mut project = Project::load(root, &command.project, &[]).await?;
    let state = warn_of_calls_in_flight(root, project.open_store().await?.read().await?);
    let engine = project.engine(&state, Policy::default())?;
    let request = project.request(&options, &state).await?;
    Ok((engine, state, request))
}
