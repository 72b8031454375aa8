//! Keeps track of the objects that are to be adopted, and of the mistakes among them.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use super::changes::ChangeSet;
use super::prior::PriorState;
use super::scope::Scope;
use super::{ImportRequest, Lookup, Request, RequestedBy};
use crate::address::{ConfigResource, Instance};
use crate::config::Config;
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::engine::run::Run;
use crate::engine::run::imports::{evaluate_imports, fetch_import};
use crate::engine::{block, blocks, import_target, plain_provider};
use crate::find::Fetched;

pub fn check_import_targets(config: &Config) -> Result<()> {
    let mut errors = Diagnostics::default();
    for (path, module) in &config.modules {
        for import in &module.imports {
            let target = import_target(path, import);
            if block(config, &target).is_none() {
                let known = errors.candidates(blocks(config).map(|(address, _)| address));
                errors.push(undeclared(&target, known).at(&import.span));
            }
        }
    }
    errors.or(())
}

fn undeclared(target: &ConfigResource, known: impl Iterator<Item = ConfigResource>) -> Diagnostic {
    let error = Diagnostic::error(format!("{target} has no resource block to import into"));
    let known = known.filter(|other| {
        other.resource.name == target.resource.name
            || other.resource.type_name == target.resource.type_name
    });
    let help =
        "Write a block, or run `reconcile import --generate-config-out=FILE` to have it written.";
    let mut error = error.suggest(
        &target.to_string(),
        known.map(|address| address.to_string()),
    );
    error.help = Some(
        error
            .help
            .map_or(help.to_owned(), |guess| format!("{guess}\n{help}")),
    );
    error
}

/// An object that is to be adopted.
#[derive(Clone)]
pub struct PendingImport {
    pub wanted: ImportRequest,
    /// The result of importing it, if that was done ahead of its turn to be planned.
    pub fetched: Option<Fetched>,
}

#[derive(Default)]
pub struct PendingImports {
    imports: RefCell<HashMap<Instance, PendingImport>>,
    /// The resource blocks whose `import` blocks have been evaluated.
    evaluated: RefCell<HashSet<ConfigResource>>,
    /// The instances whose import is written in a file, so that every later plan finds it too.
    declared_imports: RefCell<HashSet<Instance>>,
}

impl PendingImports {
    /// Those that the command line and the import list ask for.
    pub fn requested(request: &Request, prior: &PriorState) -> Result<Self> {
        let imports = Self::default();
        for wanted in &request.wanted {
            imports.add(wanted.clone(), request, prior)?;
        }
        Ok(imports)
    }

    pub fn get(&self, address: &Instance) -> Option<PendingImport> {
        self.imports.borrow().get(address).cloned()
    }

    /// Frees the fetched object of an instance that has been adopted.
    pub fn adopted(&self, address: &Instance) {
        if let Some(import) = self.imports.borrow_mut().get_mut(address) {
            import.fetched = None;
        }
    }

    pub fn declared_imports(&self) -> HashSet<Instance> {
        self.declared_imports.borrow().clone()
    }

    /// Notes an object to adopt. False if there is nothing left to do for it.
    fn add(&self, wanted: ImportRequest, request: &Request, prior: &PriorState) -> Result<bool> {
        let address = wanted.address.clone();
        let stored = prior.has_had(&address);
        if stored
            && wanted.requested_by == RequestedBy::Command
            && prior.moved().found_at(&address).is_none()
        {
            let help = "To repair its adoption use --again. To adopt another object there, first run `reconcile state rm` on it.";
            return Err(Diagnostic::error(format!("{address} is already in state"))
                .help(help)
                .into());
        }
        if stored && !request.again.contains(&address) {
            return Ok(false);
        }
        if !matches!(
            wanted.requested_by,
            RequestedBy::Command | RequestedBy::Match
        ) {
            self.declared_imports.borrow_mut().insert(address.clone());
        }
        let mut imports = self.imports.borrow_mut();
        match imports.get(&address).map(|first| &first.wanted) {
            // With no ID of its own, the command line means the one that is written down.
            None
            | Some(ImportRequest {
                requested_by: RequestedBy::Command,
                lookup: Lookup::Derive,
                ..
            }) => {
                let fetched = None;
                imports.insert(address, PendingImport { wanted, fetched });
                Ok(true)
            }
            Some(first)
                if first.requested_by == RequestedBy::Command
                    && wanted.requested_by != RequestedBy::Observe =>
            {
                Ok(false)
            }
            Some(first) => {
                let other = first
                    .span
                    .as_ref()
                    .map_or("the command line".to_owned(), ToString::to_string);
                let mut error = Diagnostic::error(format!("{address} is imported twice"));
                error.span = wanted.span;
                Err(error
                    .help(format!("Remove this import or the one at {other}."))
                    .into())
            }
        }
    }

    /// Evaluates the `import` blocks that aim at `block`, once for all passes, and reads their
    /// objects ahead of their turn to be planned.
    pub async fn fetch(
        &self,
        run: &Run<'_>,
        block: &ConfigResource,
        scope: &Scope<'_>,
        prior: &PriorState,
    ) -> Result<()> {
        if self.evaluated.borrow().contains(block) {
            return Ok(());
        }
        let mut pending = Vec::new();
        for wanted in evaluate_imports(&run.expressions, run.graph, block).await? {
            if scope.covers(&wanted.address) && self.add(wanted.clone(), scope.request, prior)? {
                pending.push(wanted);
            }
        }
        self.evaluated.borrow_mut().insert(block.clone());
        let Some(provider) = plain_provider(&run.engine.config, block) else {
            return Ok(());
        };
        let job = async |wanted: ImportRequest| {
            if matches!(wanted.lookup, Lookup::Key(_)) {
                let ops = run.sessions.operations(&provider, &wanted.address).await;
                let ops = ops.map_err(|errors| run.engine.blame(&wanted.address, errors))?;
                let fetched = Some(fetch_import(run.engine, &wanted, &ops).await?);
                let address = wanted.address.clone();
                self.imports
                    .borrow_mut()
                    .insert(address, PendingImport { wanted, fetched });
            }
            Ok(())
        };
        run.walker.each(pending, job).await.map(drop)
    }

    /// An import that no instance took is an error, unless it is an entry of the import list, which
    /// other projects share. Gives the addresses of those entries.
    pub fn unclaimed(
        &self,
        config: &Config,
        scope: &Scope,
        changes: &ChangeSet,
    ) -> Result<Vec<Instance>> {
        let imports = self.imports.borrow();
        let mut left: Vec<&ImportRequest> = imports.values().map(|import| &import.wanted).collect();
        left.retain(|wanted| scope.covers(&wanted.address) && !changes.contains(&wanted.address));
        left.sort_by_key(|wanted| &wanted.address);
        let (mut skipped, mut errors) = (Vec::new(), Diagnostics::default());
        for ImportRequest {
            address,
            requested_by,
            span,
            ..
        } in left
        {
            let error = match (requested_by, block(config, &address.config())) {
                (RequestedBy::Listed | RequestedBy::Observe, _) => {
                    skipped.push(address.clone());
                    continue;
                }
                (RequestedBy::Match, _) => continue,
                (_, None) => undeclared(
                    &address.config(),
                    errors.candidates(blocks(config).map(|(address, _)| address)),
                ),
                (_, Some(_)) => Diagnostic::error(format!(
                    "{address} is not an instance of its block"
                ))
                .help(
                    "Check the key against the `count` or `for_each` of the block and its modules.",
                ),
            };
            errors.push(Diagnostic {
                span: span.clone(),
                ..error
            });
        }
        errors.or(skipped)
    }
}
