//! What the engine tells about its progress.

use std::time::Duration;

use crate::address::{DeposedKey, Instance};

#[derive(Clone, Debug)]
pub enum Event {
    /// Applying begins, and is to create, update or delete this many times.
    Applying { calls: usize },
    Started {
        address: Instance,
        deposed: Option<DeposedKey>,
        work: Work,
    },
    Finished {
        address: Instance,
        deposed: Option<DeposedKey>,
        work: Work,
        elapsed: Duration,
        succeeded: bool,
    },
    /// News of a `local-exec` provisioner, between the start and the end of its object's work.
    Provisioning {
        address: Instance,
        step: ProvisionStep,
    },
}

#[derive(Clone, Debug)]
pub enum ProvisionStep {
    Started,
    /// One line, without secrets.
    Printed(String),
    Completed,
    Failed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Work {
    Refresh,
    Import,
    Plan,
    /// Reading a data source, or opening an ephemeral resource.
    Read,
    Create,
    Update,
    Delete,
}
