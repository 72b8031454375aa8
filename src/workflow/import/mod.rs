//! `import`: plan the pending imports, and store those that are safe, in one write.

mod displaced;
mod generate;
mod obstacles;

use std::path::{Path, PathBuf};

use self::generate::{Destination, Written};
use super::backend::warn_of_calls_in_flight;
use super::matching::check_resolved;
use super::planning::planning_phase;
use super::{AdoptionOptions, Project, ProjectOptions, Root};
use crate::address::{Instance, Target};
use crate::diagnostic::{Diagnostics, Result};
use crate::engine::{self, Extent, ImportRequest, Lookup, Request, RequestedBy};
use crate::provider::ImportKey;
use crate::state::{Locked, State};

#[derive(Default)]
pub struct ImportOptions {
    pub scope: ImportScope,
    /// A new file or the root module's folder, which gets a resource block for each import that has none.
    pub generate_config_out: Option<PathBuf>,
    /// Whether nothing is stored unless every object is Unchanged.
    pub strict: bool,
    pub adoption: AdoptionOptions,
    pub project: ProjectOptions,
}

#[derive(Default)]
pub enum ImportScope {
    #[default]
    AllPending,
    /// Without an ID, that of its `import` block is used, or one derived from its resource block.
    One {
        address: Instance,
        id: Option<String>,
    },
    /// Objects that are in the state, and are to be repaired by adopting them again.
    Again(Vec<Instance>),
}

pub enum ImportResult<'a> {
    NothingPending,
    /// Nothing was stored, and the command's error says why.
    Refused(&'a engine::ImportPlan),
    /// Every object that has no obstacle was stored.
    Stored(&'a engine::ImportPlan),
}

/// `show` gets the result once the state is written. The command then fails if an object was left
/// out, with an error that says why.
pub async fn import(
    root: &Root,
    command: &ImportOptions,
    show: &dyn Fn(ImportResult) -> Result<()>,
) -> Result<()> {
    let generated = match &command.generate_config_out {
        Some(path) => command.generate(root, path).await?,
        None => None,
    };
    let generated_blocks = generated.iter().flat_map(|it| it.generated.resources());
    let generated_blocks = generated_blocks.cloned().collect();
    let mut project = command.load(root).await?;
    let (backend, store) = (project.backend, project.open_store().await?);
    let job = async |locked: &Locked| {
        let mut snapshot = locked.read().await?;
        let displaced = match &command.scope {
            ImportScope::One { address, .. } => {
                displaced::depose_old_object(&mut snapshot, address)
            }
            ImportScope::AllPending | ImportScope::Again(_) => None,
        };
        let state = warn_of_calls_in_flight(root, snapshot);
        let engine = project.engine(&state, command.adoption.policy.clone())?;
        let mut request = command.request(&project, &state).await?;
        // One block that the provider refuses would otherwise keep every object out of the state.
        let refused = generated.iter().flat_map(|it| it.generated.refused());
        request.postponed.extend(refused.cloned());
        let importing = engine.import(state, &request, &generated_blocks);
        let mut import = planning_phase(root, &engine, importing).await?;
        if let Some(key) = &displaced {
            displaced::refuse_same_object(&import.plan, key)?;
        }
        if let Some(generated) = &generated {
            generated.protect(root, &import)?;
        }
        let mut errors: Diagnostics = request
            .postponed
            .iter()
            .map(obstacles::refused_block)
            .collect();
        if command.strict && errors.has_errors() {
            return Err(errors);
        }
        if command.strict
            && let Some(error) = obstacles::strictness_error(&import)
        {
            show(ImportResult::Refused(&import))?;
            return Err(error.into());
        }
        errors.extend(obstacles::errors(&import));
        errors.absorb(check_resolved(&import.plan.matches));
        // Deposed with nothing in its place, the old object would be destroyed by the next apply.
        if displaced.is_some() && errors.has_errors() {
            show(ImportResult::Refused(&import))?;
            return Err(errors);
        }
        locked.write(std::mem::take(&mut import.state)).await?;
        if import.instances.is_empty() && import.plan.matches.is_empty() {
            errors.or(())?;
            return show(ImportResult::NothingPending);
        }
        show(ImportResult::Stored(&import))?;
        errors.or(())
    };
    backend.locking(&store, "import", job).await
}

impl ImportOptions {
    async fn load<'a>(&'a self, root: &'a Root) -> Result<Project<'a>> {
        Project::load(root, &self.project, &self.adoption.import_lists).await
    }

    /// Writes the blocks before the import proper, which then loads them as any other configuration.
    async fn generate(&self, root: &Root, path: &Path) -> Result<Option<Written>> {
        let destination = Destination::check(root, path)?;
        let mut project = self.load(root).await?;
        let state = project.open_store().await?.read().await?.state;
        let engine = project.engine(&state, self.adoption.policy.clone())?;
        let request = self.request(&project, &state).await?;
        generate::write(root, &engine, state, &request, destination).await
    }

    async fn request(&self, project: &Project<'_>, state: &State) -> Result<Request> {
        let mut request = project.request(&self.adoption, state).await?;
        request.extent = match &self.scope {
            ImportScope::AllPending => Extent::Imports,
            ImportScope::One { address, id } => {
                let key = id.as_deref().map(|id| ImportKey::Id(id.into()));
                let wanted = ImportRequest {
                    address: address.clone(),
                    lookup: key.map_or(Lookup::Derive, Lookup::Key),
                    requested_by: RequestedBy::Command,
                    span: None,
                };
                request.wanted.insert(0, wanted);
                Extent::Targets(vec![Target::Resource(address.clone())])
            }
            ImportScope::Again(addresses) => {
                request.again.extend(addresses.iter().cloned());
                Extent::Targets(addresses.iter().cloned().map(Target::Resource).collect())
            }
        };
        Ok(request)
    }
}
