//! Scenarios of several steps, in each of which we must do what OpenTofu does.
//!
//! `tests/fixtures/lifecycle/NAME.txt` holds scenarios, each a line `== title` and a [`script`].
//! `NAME.json` is the record of what OpenTofu did in them. [`generated`] makes more scenarios by
//! machine, and runs OpenTofu on those itself.

mod dependencies;
mod generated;
mod order;
mod outcome;
mod script;

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Value, json};

use outcome::Step;
use script::Player;

macro_rules! files {
    ($($name:ident)*) => {$(
        #[test]
#[ignore = "needs the lab"]
        fn $name() {
            replay(stringify!($name));
        }
    )*};
}

files!(basics repetition modules order settings moves data targets imports providers);

fn replay(name: &str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/lifecycle");
    let text = std::fs::read_to_string(folder.join(format!("{name}.txt"))).unwrap();
    let scenarios = text
        .strip_prefix("== ")
        .unwrap()
        .split("\n== ")
        .map(|s| s.split_once('\n').unwrap());
    let record = folder.join(format!("{name}.json"));
    let json = std::fs::read(&record).unwrap_or_default();
    let recorded: BTreeMap<String, Vec<Value>> = serde_json::from_slice(&json).unwrap_or_default();
    if let Some(which) = std::env::var_os("RECONCILE_RECORD") {
        let scenarios = scenarios.map(|(title, script)| {
            let kept = recorded.get(title).filter(|_| which == "new").cloned();
            let steps = kept.unwrap_or_else(|| {
                Player::new("tofu", script)
                    .map(|step| step.outcome)
                    .collect()
            });
            let steps: Vec<_> = steps.iter().map(|step| format!("  {step}")).collect();
            format!("{}: [\n{}\n]", json!(title), steps.join(",\n"))
        });
        let scenarios: Vec<_> = scenarios.collect();
        return std::fs::write(record, format!("{{\n{}\n}}\n", scenarios.join(",\n"))).unwrap();
    }
    let mut differences = Vec::new();
    for (title, script) in scenarios {
        let steps: Vec<Step> = Player::new("reconcile", script).collect();
        assert_eq!(steps.len(), recorded[title].len(), "record `{title}` again");
        for step in &steps {
            let calls: Vec<_> = outcome::items(&step.outcome["calls"])
                .map(outcome::text)
                .collect();
            if let Some(pair) = calls
                .windows(2)
                .find(|pair| !step.constraints.orders_calls(pair[0], pair[1]))
            {
                differences.push(format!(
                    "{title}: only chance put `{}` before `{}`",
                    pair[0], pair[1]
                ));
            }
        }
        let mut pairs = steps.iter().zip(&recorded[title]).enumerate();
        if let Some((n, (ours, theirs))) =
            pairs.find(|(_, (ours, theirs))| ours.outcome != **theirs)
        {
            let diff = outcome::diff(theirs, &ours.outcome);
            differences.push(format!("{title}, step {}:\n{diff}{}", n + 1, ours.errors));
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}
