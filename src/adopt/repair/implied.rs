//! Fills in settings that Read never reports but the rest of the object gives away. Without this, a
//! configuration that leaves such a setting out has a clean plan, and there is no gap to examine.

use super::{Repair, notes};
use crate::adopt::judge::Finding;
use crate::adopt::probe::Presets;
use crate::adopt::rules::Kind;
use crate::adopt::values::is_zero;
use crate::state::Evidence;
use crate::value::convert;

impl Repair<'_> {
    pub(super) async fn fill_implied(&mut self) {
        let context = self.context;
        for clause in context.rules.clauses() {
            let Kind::Implied(implied) = &clause.kind else {
                continue;
            };
            let base = self.stage.object.clone();
            let mut presets = Presets::new();
            clause.rewrite(&base.value, &mut |path, live| {
                let bindings = context.bindings.at(live, live);
                if is_zero(live) && clause.applies(&bindings) {
                    let value = convert(&bindings.evaluate(implied).ok()?, &live.ty()).ok()?;
                    if value.is_wholly_known() && !is_zero(&value) {
                        presets.push((path.clone(), value));
                    }
                }
                None
            });
            if presets.is_empty() || !self.advance(&base, &presets).await {
                continue;
            }
            let stored = &self.stage.object.value;
            let kept = presets.iter().filter(|(p, v)| stored.at(p) == Some(v));
            let finding = Finding::stated(Evidence::Read, &clause.reason);
            let noted = kept.map(|(path, _)| notes::note(path, finding.clone()));
            self.notes.extend(noted);
        }
    }
}
