//! `import`: plan the pending imports, and store those that are safe, in one write.

mod displaced;
mod generate;
mod obstacles;

use std::path::{Path, PathBuf};

use super::backend::warn_of_calls_in_flight;
use super::planning::planning_phase;
use super::{AdoptionOptions, Project, ProjectOptions, Root};
use crate::address::{Instance, Target};
use crate::diagnostic::Result;
use crate::engine::{self, Extent, Generated, ImportRequest, Lookup, Request, RequestedBy};
use crate::provider::ImportKey;
use crate::state::{Locked, State};

#[derive(Default)]
pub struct ImportOptions {
    pub scope: ImportScope,
    /// A new file, which gets a resource block for each import that has none.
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
        Some(file) => command.generate(root, file).await?.map(|it| (file, it)),
        None => None,
    };
    let generated_blocks = generated.iter().flat_map(|(_, it)| it.resources());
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
        let request = command.request(&project, &state).await?;
        let importing = engine.import(state, &request, &generated_blocks);
        let mut import = planning_phase(root, &engine, importing).await?;
        if let Some(key) = &displaced {
            displaced::refuse_same_object(&import.plan, key)?;
        }
        if let Some((file, generated)) = &generated {
            generate::protect(&root.dir.resolve(file), generated, &import)?;
        }
        if command.strict
            && let Some(error) = obstacles::strictness_error(&import)
        {
            show(ImportResult::Refused(&import))?;
            return Err(error.into());
        }
        let errors = obstacles::errors(&import);
        // Deposed with nothing in its place, the old object would be destroyed by the next apply.
        if displaced.is_some() && errors.has_errors() {
            show(ImportResult::Refused(&import))?;
            return Err(errors);
        }
        locked.write(std::mem::take(&mut import.state)).await?;
        if import.instances.is_empty() {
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

    /// Writes the file before the import proper, which then loads it as any other configuration.
    async fn generate(&self, root: &Root, file: &Path) -> Result<Option<Generated>> {
        generate::check(root, file)?;
        let mut project = self.load(root).await?;
        let state = project.open_store().await?.read().await?.state;
        let engine = project.engine(&state, self.adoption.policy.clone())?;
        let request = self.request(&project, &state).await?;
        generate::write(root, &engine, state, &request, file).await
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
