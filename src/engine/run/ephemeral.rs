//! Ephemeral resources, which are open for the length of one walk.

use std::cell::RefCell;

use super::{ResourceInstance, Run};
use crate::address::Instance;
use crate::diagnostic::Result;
use crate::engine::Engine;
use crate::plan::Work;
use crate::provider::Ephemeral;
use crate::value::{Marks, Value};

#[derive(Default)]
pub struct Ephemerals {
    /// In the order in which they were opened.
    open: RefCell<Vec<(Instance, Ephemeral)>>,
}

impl Ephemerals {
    /// The value of an instance, which is unknown if it cannot be opened yet.
    pub async fn open(&self, run: &Run<'_>, instance: &ResourceInstance<'_>) -> Result<Value> {
        let (engine, address) = (run.engine, &instance.address);
        let provider = run.sessions.provider_of(instance).await?;
        let (config, ops) = instance.prepare(run, &provider).await?;
        if !config.is_wholly_known() || run.pending.must_wait(instance) {
            return Ok(instance.unknown().marked(Marks::EPHEMERAL));
        }
        let resource = engine
            .progress
            .track(Work::Read, address, None, ops.open(&config))
            .await?;
        engine.relay_warnings(address, &ops);
        let value = resource.value().clone();
        self.open.borrow_mut().push((address.clone(), resource));
        run.checks.postconditions(instance, value).await
    }

    /// Closes them in reverse, since a later one may rely on an earlier. The work that needed them
    /// is done by now, so a failure is only a warning.
    pub async fn close(&self, engine: &Engine) {
        for (address, resource) in self.open.take().into_iter().rev() {
            if let Err(errors) = resource.close().await {
                engine.warnings.add_errors(engine.blame(&address, errors));
            }
        }
    }
}
