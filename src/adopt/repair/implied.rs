//! Fills in settings that Read never reports but the rest of the object gives away. Without this, a
//! configuration that leaves such a setting out has a clean plan, and there is no gap to examine.

use super::{Repair, notes};
use crate::adopt::evidence::Finding;
use crate::state::Evidence;

impl Repair<'_> {
    pub(super) async fn fill_implied(&mut self) {
        let context = self.context;
        for clause in context.rules.clauses() {
            let presets = clause.implied(&context.bindings, &self.current.object.value);
            if presets.is_empty()
                || !self
                    .read_and_replan(&self.current.object.clone(), &presets)
                    .await
            {
                continue;
            }
            let stored = &self.current.object.value;
            let kept = presets.iter().filter(|(p, v)| stored.at(p) == Some(v));
            let finding = Finding::stated(Evidence::Read, &clause.reason);
            let noted = kept.map(|(path, _)| notes::note(path, finding.clone()));
            self.notes.extend(noted);
        }
    }
}
