//! Takes marks off values, and puts them back on what is made from those values.
//!
//! Providers know nothing of marks, and adoption compares values without them. Code that needs the
//! marks again afterwards keeps them as [`SavedMarks`].

use crate::provider::Object;
use crate::state::StoredObject;
use crate::value::{Marks, Path, PathMarks, Value};

/// Which parts of an object are marked, and how.
#[derive(Default)]
pub struct SavedMarks(PathMarks);

impl SavedMarks {
    pub fn of(sources: &[&Value]) -> Self {
        let mut saved = Self::default();
        for source in sources {
            saved.add(source);
        }
        saved
    }

    /// The parts that the state records as sensitive.
    pub fn of_stored(stored: &StoredObject) -> Self {
        let mark = |path: &Path| (path.clone(), Marks::SENSITIVE);
        Self(stored.sensitive.iter().map(mark).collect())
    }

    pub fn add(&mut self, source: &Value) {
        self.0.extend(source.path_marks());
    }

    /// Makes every marked part sensitive and nothing else, which keeps it out of logs.
    pub fn into_sensitive(mut self) -> Self {
        for (_, marks) in &mut self.0 {
            *marks = Marks::SENSITIVE;
        }
        self
    }

    /// The marks that a stored object can have.
    pub fn without_ephemeral(mut self) -> Self {
        for (_, marks) in &mut self.0 {
            *marks = marks.without(Marks::EPHEMERAL);
        }
        self
    }

    pub fn put_on(&self, value: &Value) -> Value {
        value.with_path_marks(&self.0)
    }

    /// Marks only the parts that `planned` keeps from `prior`. Were such a part marked in `prior`
    /// alone, the mark would be a change.
    pub fn put_on_kept(&self, prior: &Value, planned: &Value) -> Value {
        let mut kept = self.0.clone();
        kept.retain(|(path, _)| prior.at(path) == planned.at(path));
        planned.with_path_marks(&kept)
    }
}

/// `object` with no marks on its attributes.
pub fn unmarked_attributes(object: Object) -> Object {
    Object {
        value: object.value.unmarked_deep(),
        ..object
    }
}

/// `object` as a provider gets it, with no marks on its identity either.
pub(super) fn unmarked(object: &Object) -> Object {
    Object {
        value: object.value.unmarked_deep(),
        private: object.private.clone(),
        identity: object.identity.as_ref().map(Value::unmarked_deep),
    }
}
