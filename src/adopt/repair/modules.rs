//! Has the built-in modules compare their attributes. They run on a clean plan too, since they see
//! live values that the provider's plan does not.

use std::collections::BTreeSet;

use super::{Repair, notes};
use crate::adopt::evidence::{Conclusion, Finding};
use crate::adopt::probe::Presets;
use crate::diagnostic::Result;
use crate::provider::SavedMarks;
use crate::rules::Kind;
use crate::rules::modules::{Comparison, Subject, UnverifiedAttribute};
use crate::state::Evidence;
use crate::value::{Marks, Name, Path, Value};

/// What the modules found.
#[derive(Default)]
pub(super) struct Compared {
    /// The top-level attributes that they have had the last word on.
    pub names: BTreeSet<Name>,
    /// Each unverified attribute, its value if it were assumed, and the reason.
    pub unverified: Vec<(Path, Value, String)>,
    /// The live values that they put in the state and that may be secrets.
    secrets: SavedMarks,
}

impl Compared {
    /// Where the plan keeps such a value it gets the mark too, or the mark alone would be a change.
    pub fn mark(&self, state: &mut Value, planned: &mut Value) {
        *planned = self.secrets.put_on_kept(state, planned);
        *state = self.secrets.put_on(state);
    }
}

impl Repair<'_, '_> {
    pub(super) async fn run_modules(&mut self) -> Result<()> {
        let context = self.context;
        for clause in context.rules.clauses() {
            if let Kind::Module { module, witnesses } = &clause.kind
                && clause.applies(&context.bindings)
            {
                let wanted = context.wanted(&self.current);
                let subject = Subject {
                    config: &context.bindings.config,
                    wanted: &wanted,
                    object: &context.bindings.object,
                    witnesses: &context
                        .prober
                        .witnesses
                        .ask_each(witnesses, &context.bindings)
                        .await,
                };
                if let Some(comparison) = (module.compare)(&subject) {
                    self.accept(comparison, &wanted, &clause.reason).await?;
                }
            }
        }
        Ok(())
    }

    async fn accept(&mut self, comparison: Comparison, wanted: &Value, reason: &str) -> Result<()> {
        let mut base = self.current.object.clone();
        if comparison.forget_private {
            base.private.clear();
        }
        let mut values = comparison.values;
        let assumption = comparison
            .unverified
            .and_then(|unverified| self.weigh(unverified));
        if let Some((name, assumed, _)) = &assumption {
            values.retain(|(other, _)| other != name);
            values.push((name, assumed.clone()));
        }
        let differing = values.iter().filter(|(n, v)| base.value.get(n) != Some(v));
        let presets: Presets = differing
            .map(|(n, v)| (Path::attr(*n), v.unmarked_deep()))
            .collect();
        if !presets.is_empty() {
            self.read_and_replan(&base, &presets).await?;
        }
        for (name, value) in &values {
            let path = Path::attr(*name);
            self.compared.names.insert(Name::from(*name));
            if wanted.get(name) != Some(value) {
                self.conceal(name, value);
            }
            let confirmed = wanted.get(name) == Some(value) && base.value.get(name) != Some(value);
            let finding = match &assumption {
                Some((assumed, _, finding)) if assumed == name => Some(finding.clone()),
                _ => confirmed.then(|| Finding::stated(Evidence::Read, reason)),
            };
            self.notes
                .extend(finding.map(|finding| notes::note(&path, finding)));
        }
        Ok(())
    }

    /// The assumed value, if the user accepts it. Otherwise the attribute stays unverified.
    fn weigh(&mut self, unverified: UnverifiedAttribute) -> Option<(&'static str, Value, Finding)> {
        let (context, path) = (self.context, Path::attr(unverified.name));
        let conclusion =
            Conclusion::Unverified(Some(unverified.assumed.clone()), unverified.reason.clone());
        let (address, names) = (context.imported.declared.address, [unverified.name.into()]);
        match context
            .assumptions
            .apply(address, &path, &names, conclusion)
        {
            Conclusion::Keep(value, finding) => Some((unverified.name, value, finding)),
            _ => {
                self.compared
                    .unverified
                    .push((path, unverified.assumed, unverified.reason));
                None
            }
        }
    }

    /// A corrected list need not line up with the configured one, whose marks would then miss their
    /// secrets. So it is marked whole.
    fn conceal(&mut self, name: &str, corrected: &Value) {
        let configured = self.context.imported.declared.config.get(name);
        let has_secret = configured.is_some_and(|value| !value.deep_marks().is_empty());
        let corrected = if has_secret && corrected.as_items().is_some() {
            corrected.clone().marked(Marks::SENSITIVE)
        } else {
            corrected.clone()
        };
        self.compared
            .secrets
            .add(&Value::object([(name, corrected)]));
    }
}
