//! Importing the new object of a replacement that a crash cut short.

use crate::address::{DeposedKey, Instance};
use crate::adopt::Ids;
use crate::diagnostic::{Diagnostic, Result};
use crate::plan::{Change, Plan};
use crate::state::{Intent, IntentAction, Snapshot};

/// A replacement that creates first was in flight, so the address still holds the old object. That
/// one is set aside to be destroyed, as it would have been had the run gone on.
pub fn depose_old_object(snapshot: &mut Snapshot, address: &Instance) -> Option<DeposedKey> {
    let creates =
        |intent: &Intent| intent.address == *address && intent.action == IntentAction::Create;
    let position = snapshot.in_flight.iter().position(creates)?;
    snapshot.in_flight.remove(position);
    snapshot.state.instances.get_mut(address)?.depose()
}

/// Were the old object imported as its own replacement, the next apply would destroy it.
pub fn refuse_same_object(plan: &Plan, displaced: &DeposedKey) -> Result<()> {
    let Some(old) = plan
        .changes
        .iter()
        .find(|change| change.deposed.as_ref() == Some(displaced))
    else {
        return Ok(());
    };
    let old_ids = Ids::new(&old.before, old.before_identity.as_ref());
    let differs =
        |new: &Change| Ids::new(&new.before, new.before_identity.as_ref()).is_other_than(old_ids);
    if plan
        .changes
        .iter()
        .any(|new| new.address == old.address && new.is_import() && differs(new))
    {
        return Ok(());
    }
    Err(Diagnostic::error(format!(
        "That cannot be told from the object that {} already has",
        old.address
    ))
    .help("Give the ID of its replacement. If none was created, apply again.")
    .into())
}
