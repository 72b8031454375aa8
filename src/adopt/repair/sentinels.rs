//! Takes an importer's sentinels out of the state.
//!
//! A sentinel is a string such as `ignored-as-imported` that stands in for a value which cannot be
//! read, and for which the provider plans no change whatever is configured. Left in the state, it
//! would hide every later edit. Once it is blank, the argument is examined like any other unread one.

use super::{Repair, notes};
use crate::adopt::batches::{Batches, Half};
use crate::adopt::evidence::Finding;
use crate::adopt::probe::Presets;
use crate::adopt::values::{counterpart, decoy, emptied, nameable};
use crate::state::Evidence;
use crate::value::{Path, Value, overlay};

const STAYS: &str = "The provider plans no change for it, whatever is configured.";
const UNTESTED: &str = "The provider plans no change for it although the block differs, and the \
                        call that was to show why failed.";

impl Repair<'_, '_> {
    /// Returns whether the state has changed.
    pub(super) async fn blank_sentinels(&mut self) -> bool {
        let context = self.context;
        let base = self.current.object.clone();
        let config =
            (context.imported.declared.ignore).restore(&base.value, &context.bindings.config);
        let mut blanks = Presets::new();
        let mut batches = Batches::new(self.suppressed_strings(&config), Half::First);
        while let Some(batch) = batches.pop() {
            let decoys = batch.iter().map(|(path, it)| (path.clone(), decoy(it)));
            let other = overlay(&config, &decoys.collect::<Presets>());
            let Some(planned) = context.prober.plan_under(&base, &other).await else {
                // A provider that refuses a decoy, and plans without it, looks at what is configured.
                if let [(path, _)] = &batch[..]
                    && context.prober.plan_under(&base, &config).await.is_none()
                {
                    let finding = Finding::inferred(Evidence::Assumed, UNTESTED);
                    self.notes.push(notes::note(path, finding));
                }
                batches.split(batch);
                continue;
            };
            let ignored = batch.iter().filter(|(at, it)| planned.at(at) == Some(it));
            blanks.extend(ignored.map(|(path, it)| (path.clone(), emptied(it))));
        }
        if blanks.is_empty() {
            return false;
        }
        if self.read_and_replan(&base, &blanks).await.is_err() {
            let finding = Finding::inferred(Evidence::Assumed, STAYS);
            let noted = blanks
                .iter()
                .map(|(at, _)| notes::note(at, finding.clone()));
            self.notes.extend(noted);
            return false;
        }
        let is_blanked = |path: &Path| blanks.iter().any(|(blanked, _)| blanked == path);
        self.probed.retain(|((path, ..), _)| !is_blanked(path));
        true
    }

    /// The imported strings that the plan keeps although the block has another. One that the block
    /// leaves out is usually a default, so of those only secrets are tried.
    fn suppressed_strings(&self, config: &Value) -> Presets {
        let (context, state) = (self.context, &self.current.object.value);
        let Ok(planned) = &self.current.planned else {
            return Presets::new();
        };
        let (planned, bare) = (&planned.object.value, &context.imported.bare.value);
        let mut found = Presets::new();
        state.walk(&mut |path, stored| {
            let attribute = context.block.attribute_at(path);
            let Some(attribute) = attribute.filter(|it| it.nested.is_none()) else {
                return nameable(path) == *path;
            };
            let differs = config
                .at(path)
                .is_some_and(|configured| match configured.as_str() {
                    Some(_) => configured != stored,
                    None => configured.is_null() && attribute.sensitive && !attribute.computed,
                });
            let has_it = |side: &Value| counterpart(state, path, side).as_str() == stored.as_str();
            let is_text = stored.as_str().is_some_and(|text| !text.is_empty());
            if is_text && differs && has_it(planned) && has_it(bare) {
                found.push((path.clone(), stored.clone()));
            }
            false
        });
        found
    }
}
