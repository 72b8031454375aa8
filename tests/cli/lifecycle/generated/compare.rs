//! Judges one of our steps against OpenTofu's.

use super::deviations::{self, Outcomes};
use crate::lifecycle::outcome::{self, Step};

#[derive(Default)]
pub struct Agreement {
    /// How many pairs of operations OpenTofu orders. We order each of them too.
    pub constraints: usize,
    /// The documented differences that the step showed.
    pub deviations: Vec<&'static str>,
}

/// `earlier` is the step whose state both tools started from. `Err` says how they differ.
pub fn compare(
    command: &str,
    earlier: &Step,
    tofu: &Step,
    ours: &Step,
) -> Result<Agreement, String> {
    for (first, second) in ours.constraints.iter() {
        if ours.timeline.breaks(first, second, &ours.constraints) {
            return Err(format!(
                "`{second}` did not wait for `{first}`, against our own graph.\n"
            ));
        }
    }
    let mut outcomes = Outcomes::new(command, earlier, tofu, ours);
    let mut agreement = Agreement::default();
    for (name, set_aside) in deviations::ALL {
        let before = (outcomes.tofu.clone(), outcomes.ours.clone());
        set_aside(&mut outcomes);
        if (&before.0, &before.1) != (&outcomes.tofu, &outcomes.ours) {
            agreement.deviations.push(name);
        }
    }
    if outcomes.tofu != outcomes.ours {
        return Err(format!(
            "The outcomes differ.\n{}",
            outcome::diff(&outcomes.tofu, &outcomes.ours)
        ));
    }
    for (first, second) in tofu.constraints.iter() {
        if ours.constraints.demands(first, second) {
            agreement.constraints += 1;
        } else if !outcomes.excuses_order(first, second) {
            return Err(format!(
                "Only OpenTofu makes `{second}` wait for `{first}`.\n"
            ));
        }
    }
    Ok(agreement)
}
