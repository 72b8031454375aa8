//! Refuses a plan with `--target` or `--exclude` that would leave out part of a pending move.

use std::collections::BTreeSet;

use super::moves::{Move, pending};
use crate::address::{Instance, Key, Target};
use crate::config::Config;
use crate::diagnostic::{Diagnostic, Result};
use crate::engine::graph::TargetIndex;
use crate::state::State;

/// As [`check_targeted`], for the `targets` that `excludes` leave. An object that is excluded at only one of its
/// addresses would also be planned at the other.
pub fn check_excluded(
    config: &Config,
    state: &State,
    excludes: &[Target],
    targets: &[Target],
) -> Result<()> {
    let (excludes, targets) = (TargetIndex::new(excludes), TargetIndex::new(targets));
    let is_left_out = |end: &Instance| excludes.contains(end) || !targets.contains(end);
    let mut pending = pending(config, state)?.into_iter();
    match pending.find(|it| is_left_out(&it.from) || is_left_out(&it.to)) {
        None => Ok(()),
        Some(Move { from, to }) => Err(Diagnostic::error("--exclude leaves out an object that has moved")
            .detail(format!("The state has it as {from}, and the configuration as {to}."))
            .help("Store the new addresses first with `reconcile apply --refresh-only`, and then exclude by those.")
            .into()),
    }
}

/// Applying a plan stores every pending move, so a plan for `targets` has to show them all. As in
/// OpenTofu, the targets must take in both ends of each.
pub fn check_targeted(config: &Config, state: &State, targets: &[Target]) -> Result<()> {
    let targets = TargetIndex::new(targets);
    let ends = pending(config, state)?
        .into_iter()
        .flat_map(|it| [it.from, it.to]);
    let missing: BTreeSet<_> = ends
        .filter(|end| !targets.contains(end))
        .map(|end| Instance {
            key: Key::None,
            ..end
        })
        .collect();
    if missing.is_empty() {
        return Ok(());
    }
    let flag = |address: &Instance| {
        let address = address.to_string();
        format!(
            "--target {}",
            shlex::try_quote(&address).unwrap_or(address.as_str().into())
        )
    };
    let flags: Vec<String> = missing.iter().map(flag).collect();
    Err(
        Diagnostic::error("The targets leave out objects that have moved")
            .detail("Applying this plan would store their new addresses without showing them.")
            .help(format!(
                "Plan without --target, or add {}.",
                flags.join(" ")
            ))
            .into(),
    )
}
