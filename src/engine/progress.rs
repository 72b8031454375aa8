//! Tells the user what is being worked on, and stops new work once they have interrupted.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Instant;

use tokio_util::sync::CancellationToken;

use super::Tally;
use crate::address::{DeposedKey, Instance};
use crate::diagnostic::{Diagnostic, Result};
use crate::plan::{Event, Plan, ProvisionStep, Work};

pub struct Progress {
    events: Rc<dyn Fn(Event)>,
    interrupt: CancellationToken,
    /// How far the latest apply came.
    tally: Cell<Option<Tally>>,
}

impl Progress {
    pub fn new(events: Box<dyn Fn(Event)>, interrupt: CancellationToken) -> Self {
        Self {
            events: events.into(),
            interrupt,
            tally: Cell::default(),
        }
    }

    pub fn for_another_engine(&self) -> Self {
        Self {
            events: self.events.clone(),
            interrupt: self.interrupt.clone(),
            tally: Cell::default(),
        }
    }

    pub fn check_interrupt(&self) -> Result<()> {
        if self.interrupt.is_cancelled() {
            let error = Diagnostic::interrupted().help("Run the command again to go on.");
            return Err(error.into());
        }
        Ok(())
    }

    /// Runs `job` between its two progress events, unless the user has interrupted.
    pub async fn track<T>(
        &self,
        work: Work,
        address: &Instance,
        deposed: Option<&DeposedKey>,
        job: impl Future<Output = Result<T>>,
    ) -> Result<T> {
        let start = self.start(work, address, deposed)?;
        let result = job.await;
        self.finish(work, address, deposed, start, result.is_ok());
        result
    }

    fn start(
        &self,
        work: Work,
        address: &Instance,
        deposed: Option<&DeposedKey>,
    ) -> Result<Instant> {
        self.check_interrupt()?;
        (self.events)(Event::Started {
            address: address.clone(),
            deposed: deposed.cloned(),
            work,
        });
        Ok(Instant::now())
    }

    fn finish(
        &self,
        work: Work,
        address: &Instance,
        deposed: Option<&DeposedKey>,
        start: Instant,
        succeeded: bool,
    ) {
        (self.events)(Event::Finished {
            address: address.clone(),
            deposed: deposed.cloned(),
            work,
            elapsed: start.elapsed(),
            succeeded,
        });
    }

    pub fn provisioning(&self, address: &Instance, step: ProvisionStep) {
        (self.events)(Event::Provisioning {
            address: address.clone(),
            step,
        });
    }

    pub fn tally(&self) -> Option<Tally> {
        self.tally.get()
    }

    pub fn clear_tally(&self) {
        self.tally.set(None);
    }

    /// Announces that `plan` is about to be applied, and starts its tally.
    pub fn begin_apply(&self, plan: &Plan) {
        let tally = Tally::before(plan);
        self.tally.set(Some(tally));
        (self.events)(Event::Applying {
            calls: tally.not_started,
        });
    }

    /// Adds the outcome of one creation, update or deletion to the tally.
    pub fn count<T>(&self, work: Work, result: &Result<T>) {
        if let Some(mut tally) = self.tally.get() {
            tally.count(work, result);
            self.tally.set(Some(tally));
        }
    }
}
