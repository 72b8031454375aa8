//! Turns the adoption options and the import list into a request for a plan.

use super::Project;
use crate::config::{self, AdoptEntry, AdoptMode, AdoptSource};
use crate::diagnostic::{Diagnostic, Result};
use crate::engine::{ImportRequest, Lookup, Request, RequestedBy};
use crate::provider::ImportKey;
use crate::state::{BackendSettings, Evidence, State, Store};
use crate::value::Value;
use crate::workflow::AdoptionOptions;

/// The state of another project, which entries of the import list take objects from.
struct OwnerState {
    /// The kind of backend, its arguments and the workspace.
    source: (String, Value, String),
    location: String,
    state: State,
}

impl Project<'_> {
    pub(in crate::workflow) async fn request(
        &self,
        options: &AdoptionOptions,
        state: &State,
    ) -> Result<Request> {
        let (mut wanted, mut owners) = (Vec::new(), Vec::new());
        for entry in &self.config.settings.adoptions {
            let requested_by = if entry.mode == AdoptMode::Observe {
                RequestedBy::Observe
            } else {
                RequestedBy::Listed
            };
            let module = self.config.modules.get(&entry.address.module.path());
            let declared =
                module.is_some_and(|module| module.resources.contains_key(&entry.address.resource));
            let done =
                requested_by == RequestedBy::Listed && state.current(&entry.address).is_some();
            // An entry that will not be looked up must not fail over another project's state.
            let lookup = if declared && !done {
                self.lookup(entry, &mut owners).await?
            } else {
                Lookup::Derive
            };
            wanted.push(ImportRequest {
                address: entry.address.clone(),
                lookup,
                requested_by,
                span: Some(entry.span.clone()),
            });
        }
        let unverified = state.instances.iter().filter(|(address, entry)| {
            entry
                .notes
                .iter()
                .any(|note| note.evidence == Evidence::Unverified)
                && (options.policy.assume_unverified
                    || options
                        .policy
                        .assume
                        .iter()
                        .any(|(assumed, _)| assumed == *address))
        });
        let matching = match &options.matching {
            Some(search) => Some(search.matching(self.root).await?),
            None => None,
        };
        Ok(Request {
            matching,
            inputs: self.variables.clone(),
            replace: options.replace.iter().cloned().collect(),
            wanted,
            reconsider: unverified.map(|(address, _)| address.clone()).collect(),
            adopt_existing: options.adopt_existing,
            ..Request::default()
        })
    }

    /// `owners` are the states that earlier entries have read, so that each is read once.
    async fn lookup(&self, entry: &AdoptEntry, owners: &mut Vec<OwnerState>) -> Result<Lookup> {
        let (backend, workspace, address) = match &entry.source {
            AdoptSource::Id(id) => return Ok(Lookup::Key(ImportKey::Id(id.as_str().into()))),
            AdoptSource::State {
                backend,
                workspace,
                address,
            } => (backend, workspace, address),
        };
        let arguments = config::backend_arguments(
            Some(&backend.body),
            &[],
            self.config.root(),
            &self.inputs,
            &self.workspace,
        )?;
        let source = (backend.kind.clone(), arguments.clone(), workspace.clone());
        let position = match owners.iter().position(|owner| owner.source == source) {
            Some(position) => position,
            None => {
                let settings = BackendSettings {
                    kind: backend.kind.clone(),
                    config: arguments,
                    span: Some(backend.span.clone()),
                };
                let variables = &self.root.environment.variables;
                let store = Store::open(&self.root.dir, settings, workspace, variables).await?;
                let read = store.read().await;
                owners.push(OwnerState {
                    source,
                    location: store.location().to_string(),
                    state: read.map_err(|errors| errors.or_at(&entry.span))?.state,
                });
                owners.len() - 1
            }
        };
        let OwnerState {
            location, state, ..
        } = &owners[position];
        let object = state.current(address).ok_or_else(|| {
            Diagnostic::error(format!("The state at {location} has no {address}"))
                .help("Apply the project that owns it first, or correct the entry.")
                .at(&entry.span)
        })?;
        Ok(Lookup::Copy(object.clone()))
    }
}
