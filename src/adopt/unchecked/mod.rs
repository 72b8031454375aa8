//! Says what nobody has seen although the plan has no difference there.
//!
//! An argument that the block leaves out is `unchecked` if the live object may have a value that
//! Read does not report. One that the block sets is `assumed` if the provider merely agrees with it.
//! Neither note changes an action. [`arguments`] lists the candidates, [`judge`] asks the rules
//! about each, and a read with decoys decides the rest.

mod arguments;
mod judge;

use self::judge::{Defaults, Judge, Judgement};
use super::defaults::with_defaults;
use super::probe::{Presets, Prober};
use super::repair::{LiveValues, notes};
use super::reply::{Reply, twice};
use super::values::{counterpart, decoy, decoy_of_type, mean_the_same};
use super::{Adoption, Declaration};
use crate::diagnostic::Result;
use crate::provider::unmarked_attributes;
use crate::rules::{Bindings, TypeRules};
use crate::state::Note;
use crate::value::is_blank;

pub async fn notes(
    rules: &TypeRules,
    declared: Declaration<'_>,
    adoption: &Adoption,
    live_values: &LiveValues<'_>,
) -> Result<Vec<Note>> {
    let Declaration { ops, config, .. } = declared;
    let state = unmarked_attributes(adoption.object.clone());
    let bindings = Bindings::new(config, &state.value);
    let legacy = adoption.planned.legacy;
    let mut arguments = arguments::list(&ops.schema().block, &bindings, &adoption.planned);
    arguments.retain(|argument| !declared.ignore.covers(&argument.path));
    // The schema of a newer provider does not tell an argument with a default from a computed one.
    let needs_defaults = !legacy
        && (arguments.iter()).any(|it| it.is_computed && it.is_omitted() && !is_blank(it.stored()));
    let defaults = match needs_defaults {
        true => twice(async || with_defaults(ops, config).await)
            .await
            .map_or(Defaults::NotKnown, Defaults::Planned),
        false => Defaults::NotNeeded,
    };
    let judge = Judge {
        rules,
        bindings: &bindings,
        notes: &adoption.notes,
        live_values,
        defaults: &defaults,
    };
    let (mut found, mut doubtful, mut decoys) = (Vec::new(), Vec::new(), Vec::<Presets>::new());
    for argument in &arguments {
        match judge.judge(argument) {
            Judgement::NoNote => {}
            Judgement::Unseen(finding) => found.push((argument, finding)),
            Judgement::UnseenUnlessRead(finding) => {
                let stored = argument.stored();
                let wrong = match is_blank(stored) {
                    true => decoy_of_type(&stored.ty()),
                    false => Some(decoy(stored)),
                };
                if let Some(wrong) = wrong {
                    decoys.push(vec![(argument.path.clone(), wrong)]);
                    doubtful.push((argument, finding));
                } else {
                    found.push((argument, finding));
                }
            }
        }
    }
    let prober = Prober::new(ops, rules, &[config, &adoption.object.value])?;
    let replies = prober.read_each(&state, &decoys).await;
    for ((argument, finding), reply) in doubtful.into_iter().zip(replies) {
        let is_read = match reply {
            Reply::Given(read) => mean_the_same(
                &counterpart(&state.value, &argument.path, &read),
                argument.stored(),
                legacy,
            ),
            // Read finds the object by it.
            Reply::Gone | Reply::Another => true,
            Reply::Failed(_) => false,
        };
        found.extend((!is_read).then_some((argument, finding)));
    }
    let notes = found.into_iter();
    Ok(notes
        .map(|(it, finding)| notes::named(&it.path, &it.names, finding))
        .collect())
}
