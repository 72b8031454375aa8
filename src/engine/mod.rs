//! Plans, applies, imports and validates, each as a walk over one graph.

mod applying;
mod dag;
mod discovering;
mod generating;
mod graph;
mod importing;
mod lookup;
mod placeholders;
mod planning;
mod run;
#[cfg(test)]
mod tests;
mod validating;

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use tokio_util::sync::CancellationToken;

use self::graph::Graph;
use crate::address::{DeposedKey, Instance, ProviderAddr, ProviderConfigAddr};
use crate::adopt::Adopter;
use crate::config::Config;
use crate::diagnostic::{Diagnostic, Diagnostics, Result, Span};
use crate::eval;
use crate::plan::{Event, Work};
use crate::provider::{Object, Operations, Plugin, Session};
use crate::state::{State, StoredObject};
use crate::syntax::Body;
use crate::value::Value;
use lookup::{block, blocks, import_target, key_scope, provider_address, qualified, removal};

pub use applying::Tally;
pub use discovering::{Discovery, Omission};
pub use generating::Generated;
pub use importing::{Import, Obstacle};
pub use planning::moves::Move;
pub use planning::{Claim, Extent, Lookup, Request, Wanted};

pub struct Settings {
    pub workspace: String,
    pub working_dir: PathBuf,
    pub home: Option<PathBuf>,
    /// How many provider calls may be in flight.
    pub parallelism: usize,
    /// Once cancelled, no new work starts.
    pub interrupt: CancellationToken,
}

/// One configuration with its providers, ready to be walked any number of times.
pub struct Engine {
    config: Config,
    plugins: BTreeMap<ProviderAddr, Plugin>,
    adopter: Adopter,
    settings: Settings,
    events: Box<dyn Fn(Event)>,
    /// Applying goes on with planning's provider processes, where their configuration is the same.
    sessions: RefCell<HashMap<ProviderConfigAddr, (Value, Session)>>,
    warnings: RefCell<Diagnostics>,
    tally: RefCell<Option<Tally>>,
}

impl Engine {
    pub fn new(
        config: Config,
        plugins: BTreeMap<ProviderAddr, Plugin>,
        adopter: Adopter,
        settings: Settings,
        events: impl Fn(Event) + 'static,
    ) -> Self {
        Self {
            config,
            plugins,
            adopter,
            settings,
            events: Box::new(events),
            sessions: RefCell::default(),
            warnings: RefCell::default(),
            tally: RefCell::default(),
        }
    }

    pub fn take_warnings(&self) -> Diagnostics {
        self.warnings.take()
    }

    /// How far the latest apply came. `None` if it was refused before it began.
    pub fn tally(&self) -> Option<Tally> {
        *self.tally.borrow()
    }

    /// Stops the providers, so that the next walk has none of their caches or short-lived tokens.
    pub fn retire_providers(&self) {
        for (_, session) in self.sessions.take().into_values() {
            session.close();
        }
    }

    fn warn(&self, warnings: impl Into<Diagnostics>) {
        self.warnings.borrow_mut().extend(warnings.into());
    }

    /// The provider under the address that the configuration knows it by.
    fn plugin(&self, address: &ProviderAddr) -> Result<(&ProviderAddr, &Plugin)> {
        let twin = || self.plugins.get_key_value(&address.twin()?);
        let found = self.plugins.get_key_value(address).or_else(twin);
        found.ok_or_else(|| {
            let error = Diagnostic::error(format!("Provider {address} is not available"));
            let help = "Add it to `required_providers`, then run `reconcile init`.";
            error.help(help).into()
        })
    }

    /// The graph for `state`, whose providers get the addresses that the configuration has for them.
    fn graph(&self, state: &mut State, also: &[ProviderConfigAddr]) -> Result<Graph> {
        for entry in state
            .instances
            .values_mut()
            .chain(state.observed.values_mut())
        {
            if let Ok((provider, _)) = self.plugin(&entry.provider.provider) {
                entry.provider.provider = provider.clone();
            }
        }
        let stored = state.instances.values().map(|entry| &entry.provider);
        Graph::build(&self.config, stored.chain(also))
    }

    /// Runs `job` between its two progress events, unless the user has interrupted.
    async fn track<T>(
        &self,
        work: Work,
        address: &Instance,
        deposed: Option<&DeposedKey>,
        job: impl Future<Output = Result<T>>,
    ) -> Result<T> {
        self.check_interrupt()?;
        let (address, deposed) = (address.clone(), deposed.cloned());
        (self.events)(Event::Started {
            address: address.clone(),
            deposed: deposed.clone(),
            work,
        });
        let start = Instant::now();
        let result = job.await;
        let (elapsed, succeeded) = (start.elapsed(), result.is_ok());
        (self.events)(Event::Finished {
            address,
            deposed,
            work,
            elapsed,
            succeeded,
        });
        result
    }

    fn check_interrupt(&self) -> Result<()> {
        if self.settings.interrupt.is_cancelled() {
            let error = Diagnostic::interrupted().help("Run the command again to go on.");
            return Err(error.into());
        }
        Ok(())
    }

    /// Points a provider's complaints about `address` at the user's own lines.
    fn blame(&self, address: &Instance, mut diagnostics: Diagnostics) -> Diagnostics {
        if let Some(block) = block(&self.config, &address.config()) {
            diagnostics = locate(diagnostics, &block.body, &block.span);
        }
        diagnostics.or_about(address)
    }

    /// Passes on the warnings that `ops` gathered while it worked on `address`.
    fn relay_warnings(&self, address: &Instance, ops: &Operations) {
        let warnings = self.adopter.take_warnings(ops);
        if !warnings.is_empty() {
            self.warn(self.blame(address, warnings));
        }
    }
}

/// Gives each diagnostic the place in `body` of the attribute that it names, or else `header`.
fn locate(mut diagnostics: Diagnostics, body: &Body, header: &Span) -> Diagnostics {
    for diagnostic in diagnostics.iter_mut().filter(|d| d.span.is_none()) {
        diagnostic.span = diagnostic
            .path
            .as_ref()
            .and_then(|path| eval::locate(body, path));
    }
    diagnostics.or_at(header)
}

/// `object` in stored form, with what only the state knew about its `earlier` self.
fn restore(
    ops: &Operations,
    object: &Object,
    earlier: &Arc<StoredObject>,
) -> Result<Arc<StoredObject>> {
    let stored = StoredObject {
        tainted: earlier.tainted,
        dependencies: earlier.dependencies.clone(),
        create_before_destroy: earlier.create_before_destroy,
        skip_destroy: earlier.skip_destroy,
        depends_on: earlier.depends_on.clone(),
        ..ops.store(object)?
    };
    Ok(if stored == **earlier {
        earlier.clone()
    } else {
        Arc::new(stored)
    })
}
