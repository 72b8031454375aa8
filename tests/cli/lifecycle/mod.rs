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
use std::path::{Path, PathBuf};

use regex::Regex;
use serde_json::{Value, json};

use outcome::Step;
use script::Player;

/// Where the providers of a scenario come from.
#[derive(Clone, Copy, PartialEq)]
enum Providers {
    /// The built-in provider, which runs in our own process, serves all of it.
    BuiltIn,
    Lab,
}

impl Providers {
    fn of(script: &str) -> Self {
        let block = Regex::new(r#"(?:resource|data|ephemeral|provider) "(\w+)""#).unwrap();
        let mut names = block.captures_iter(script);
        if names.all(|name| name[1].starts_with("terraform")) {
            Self::BuiltIn
        } else {
            Self::Lab
        }
    }
}

/// A test for each named file, of those of its scenarios that have these providers.
macro_rules! files {
    ($providers:ident: $($(#[$attribute:meta])* $name:ident)*) => {
        pub const FILES: &[&str] = &[$(stringify!($name)),*];
        $(
            #[test]
            $(#[$attribute])*
            fn $name() {
                super::replay(stringify!($name), super::Providers::$providers);
            }
        )*
    };
}

mod built_in {
    files!(BuiltIn: basics repetition modules order settings moves data targets providers provisioners exclusions);
}

mod lab {
    files! {
        Lab:
        #[ignore = "needs the lab"] basics
        #[ignore = "needs the lab"] order
        #[ignore = "needs the lab"] data
        #[ignore = "needs the lab"] targets
        #[ignore = "needs the lab"] imports
        #[ignore = "needs the lab"] providers
    }
}

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/lifecycle")
}

/// Each title with its script.
fn scenarios(name: &str) -> Vec<(String, String)> {
    let text = std::fs::read_to_string(folder().join(format!("{name}.txt"))).unwrap();
    let scenarios = text.strip_prefix("== ").unwrap().split("\n== ");
    let scenarios = scenarios.map(|scenario| scenario.split_once('\n').unwrap());
    scenarios
        .map(|(title, script)| (title.into(), script.into()))
        .collect()
}

fn recorded(name: &str) -> BTreeMap<String, Vec<Value>> {
    let json = std::fs::read(folder().join(format!("{name}.json"))).unwrap_or_default();
    serde_json::from_slice(&json).unwrap_or_default()
}

/// Has OpenTofu play a file's scenarios, or with `only_new` those that have no record yet.
fn record(name: &str, only_new: bool) {
    let recorded = recorded(name);
    let entry = |(title, script): (String, String)| {
        let kept = recorded.get(&title).filter(|_| only_new).cloned();
        let play = || {
            Player::new("tofu", &script)
                .map(|step| step.outcome)
                .collect()
        };
        let steps: Vec<Value> = kept.unwrap_or_else(play);
        let steps: Vec<_> = steps.iter().map(|step| format!("  {step}")).collect();
        format!("{}: [\n{}\n]", json!(title), steps.join(",\n"))
    };
    let entries: Vec<_> = scenarios(name).into_iter().map(entry).collect();
    let text = format!("{{\n{}\n}}\n", entries.join(",\n"));
    std::fs::write(folder().join(format!("{name}.json")), text).unwrap();
}

/// With `RECONCILE_RECORD`, the records are written first.
#[test]
fn every_scenario_has_a_record_and_a_test() {
    let files = folder()
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path());
    for file in files.filter(|file| file.extension().unwrap() == "txt") {
        let name = file.file_stem().unwrap().to_str().unwrap();
        if let Some(which) = std::env::var_os("RECONCILE_RECORD") {
            record(name, which == "new");
        }
        for (title, script) in scenarios(name) {
            assert!(recorded(name).contains_key(&title), "record `{title}`");
            let tested = match Providers::of(&script) {
                Providers::BuiltIn => built_in::FILES,
                Providers::Lab => lab::FILES,
            };
            assert!(tested.contains(&name), "no test plays `{title}`");
        }
    }
}

fn replay(name: &str, providers: Providers) {
    let (scenarios, recorded) = (scenarios(name), recorded(name));
    let scenarios = scenarios
        .iter()
        .filter(|(_, script)| Providers::of(script) == providers);
    let scenarios: Vec<_> = scenarios.collect();
    assert!(!scenarios.is_empty(), "{name} has no such scenario");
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
