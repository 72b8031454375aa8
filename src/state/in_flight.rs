//! When a call that an earlier run left in flight stops being a worry.

use std::sync::Arc;

use super::{Entry, Intent, IntentAction, Snapshot, State, StoredObject};
use crate::address::DeposedKey;

impl Intent {
    /// Whether going from `before` to `after` shows what became of the call.
    ///
    /// Only a new object settles a create: a second attempt that fails, perhaps because the first
    /// one worked, must not make us forget the first.
    fn is_settled(&self, before: Option<&Entry>, after: Option<&Entry>) -> bool {
        let (old, new) = (self.object_in(before), self.object_in(after));
        match self.action {
            IntentAction::Update | IntentAction::Delete => old != new || new.is_none(),
            IntentAction::Create => {
                new.is_some_and(|new| !is_deposed(before, new))
                    && old.is_none_or(|old| is_deposed(after, old))
            }
        }
    }

    /// Like `is_settled`, where `after` is the result of a new call on the object `deposed`.
    pub(super) fn is_answered(
        &self,
        deposed: Option<&DeposedKey>,
        before: Option<&Entry>,
        after: Option<&Entry>,
    ) -> bool {
        (self.action != IntentAction::Create && self.deposed.as_ref() == deposed)
            || self.is_settled(before, after)
    }

    fn object_in<'a>(&self, entry: Option<&'a Entry>) -> Option<&'a Arc<StoredObject>> {
        match &self.deposed {
            Some(key) => entry?.deposed.get(key),
            None => entry?.current.as_ref(),
        }
    }
}

fn is_deposed(entry: Option<&Entry>, object: &StoredObject) -> bool {
    let mut deposed = entry.into_iter().flat_map(|entry| entry.deposed.values());
    deposed.any(|other| other.attributes == object.attributes)
}

impl Snapshot {
    /// The calls that remain in flight once `next` takes the place of this state.
    pub(super) fn still_in_flight(&self, next: &State) -> Vec<Intent> {
        let open = self.in_flight.iter().filter(|intent| {
            let address = &intent.address;
            !intent.is_settled(
                self.state.instances.get(address),
                next.instances.get(address),
            )
        });
        open.cloned().collect()
    }
}
