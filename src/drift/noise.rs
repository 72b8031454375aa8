//! The differences within one object that nobody has made.

use super::{Fate, mean_the_same};
use crate::adopt::{alike, counterpart};
use crate::schema::Block;
use crate::value::{Path, Value, is_zero};

const SAME: &str = "It means the same as the stored value.";
const FILLED_IN: &str =
    "Only the provider sets it, and it had no value yet when the state was written.";

/// For one attribute of an object.
pub struct NoiseFilter<'a> {
    pub block: &'a Block,
    pub fate: Fate,
}

impl NoiseFilter<'_> {
    /// The live value at `path`, with the stored one in each part that is no outside change.
    pub fn without_noise(
        &self,
        path: &Path,
        (stored, live): (&Value, &Value),
        reasons: &mut Vec<String>,
    ) -> Value {
        let is_computed = || {
            self.block
                .attribute_at(path)
                .is_some_and(|it| !it.is_configurable())
        };
        // A flag that was `false` did have a value.
        let is_first_value = || is_zero(stored) && stored.as_bool().is_none() && is_computed();
        let reason = match () {
            () if stored == live => return live.clone(),
            () if alike(stored, live) => SAME,
            // Where a plan would put the text back, its spelling matters to the provider.
            () if !self.fate.is_undone() && mean_the_same(stored, live) => SAME,
            () if is_first_value() => FILLED_IN,
            () => {
                return live.map_children(|step, part| {
                    let earlier = counterpart(live, &Path::from_iter([step.clone()]), stored);
                    // A part that is new has nothing to be compared with.
                    match earlier.ty() == part.ty() {
                        true => {
                            self.without_noise(&path.join(step.clone()), (&earlier, part), reasons)
                        }
                        false => part.clone(),
                    }
                });
            }
        };
        reasons.push(reason.to_owned());
        stored.clone().marked(live.marks())
    }
}
