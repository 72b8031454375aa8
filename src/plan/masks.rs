//! The parts of objects that a plan masks although their values carry no mark.

use std::collections::{BTreeMap, BTreeSet};

use crate::address::Instance;
use crate::value::{Marks, Path, Value};

/// For each instance, the paths to mask in every version of its object. They are kept apart from
/// the values because a value's marks reach the state, where other tools would plan an update to
/// remove any that the configuration and the schema do not account for.
#[derive(Clone, Debug, Default)]
pub struct Masks(BTreeMap<Instance, BTreeSet<Path>>);

impl Masks {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn add(&mut self, address: &Instance, paths: impl IntoIterator<Item = Path>) {
        for path in paths {
            self.0.entry(address.clone()).or_default().insert(path);
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Instance, &BTreeSet<Path>)> {
        self.0.iter()
    }

    /// `object` with a mark on each masked part. The result is for display alone.
    pub fn mark(&self, address: &Instance, object: &Value) -> Value {
        let paths = self.0.get(address).into_iter().flatten();
        let marks: Vec<_> = paths.map(|path| (path.clone(), Marks::SENSITIVE)).collect();
        object.with_path_marks(&marks)
    }
}
