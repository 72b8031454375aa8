//! Finds out what the live object has where adoption has only shown that it is not the configured value.

use super::gap::{self, Configured};
use super::implied::written_values;
use super::probe::{Presets, Prober};
use super::values::{counterpart, echoes, overlap};
use super::{Adopter, Declaration};
use crate::diagnostic::Result;
use crate::provider::{Object, unmarked_attributes};
use crate::rules::Bindings;
use crate::value::{Value, is_blank, with_fields};

impl Adopter {
    /// The live value of each part of `object` that its plan changes, as far as a `write` clause gives it or Read
    /// reports it when asked. A question that fails gives none.
    pub async fn reveal(&self, declared: Declaration<'_>, object: &Object) -> Result<Presets> {
        let Declaration {
            ops,
            config,
            ignore,
            ..
        } = declared;
        let rules = self.rules.for_type(ops.type_name())?;
        let planned = ops.plan(Some(object), config, ignore).await?;
        let mut gaps = gap::in_plan(
            &ops.schema().block,
            &rules,
            (&object.value, config),
            &planned,
        );
        gaps.retain(|gap| !gap.is_null_versus_empty() && !gap.is_in_set());
        let (prober, bindings) = (
            Prober::new(ops, &rules, &[config, &object.value])?,
            Bindings::new(config, &object.value),
        );
        let mut revealed = Presets::new();
        for written in written_values(&rules, &bindings, &prober.witnesses).await {
            if let Ok(value) = &written.value
                && gaps
                    .iter()
                    .any(|gap| overlap(&gap.part.path, &written.path))
            {
                let configured = counterpart(&bindings.object, &written.path, &bindings.config);
                revealed.push((
                    written.path,
                    without_other_keys(value, [&written.reported, &configured]),
                ));
            }
        }
        gaps.retain(|gap| {
            gap.configured == Configured::Set
                && is_blank(&gap.part.in_state)
                && revealed.iter().all(|(path, _)| *path != gap.part.path)
        });
        let presets = gaps
            .iter()
            .map(|gap| vec![(gap.part.path.clone(), gap.part.wanted.clone())]);
        let base = unmarked_attributes(object.clone());
        for (gap, reply) in gaps
            .iter()
            .zip(prober.read_each(&base, &Vec::from_iter(presets)).await)
        {
            let answer = reply
                .given()
                .map(|read| counterpart(&base.value, &gap.part.path, read));
            let is_news = |answer: &Value| !is_blank(answer) && !echoes(&gap.part.wanted, answer);
            revealed.extend(
                answer
                    .filter(is_news)
                    .map(|answer| (gap.part.path.clone(), answer)),
            );
        }
        Ok(revealed)
    }
}

/// A live map may have keys that neither the block nor the state does, such as a provider's default labels.
fn without_other_keys(value: &Value, known: [&Value; 2]) -> Value {
    let Some(mut fields) = value.as_fields().cloned() else {
        return value.clone();
    };
    fields.retain(|key, _| known.iter().any(|it| it.get(key).is_some()));
    with_fields(value, fields)
}
