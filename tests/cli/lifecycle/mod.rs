//! Scenarios of several steps, in each of which we must do what OpenTofu was recorded to do.
//!
//! `tests/fixtures/lifecycle/NAME.txt` holds scenarios and `NAME.json` their record. In a scenario:
//!
//! | Line | Meaning |
//! |---|---|
//! | `== title` | Starts a scenario, in an empty folder |
//! | `-- path` | The lines that follow are this file |
//! | `~ old => new` | Edits `main.tf` |
//! | `$ apply FLAGS` | Saves a plan and applies it |
//! | `$ ordered FLAGS` | The same, where the order of the writes is forced and so is compared too |
//! | `$ rm path`, `$ taint NAME` | Changes things behind the tool's back |
//! | `$ anything else` | Runs the tool |

mod outcome;

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::Project;

macro_rules! files {
    ($($name:ident)*) => {$(
        #[test]
        fn $name() {
            require_lab!();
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
                play("tofu", script)
                    .into_iter()
                    .map(|(step, _)| step)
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
        let steps = play("reconcile", script);
        assert_eq!(steps.len(), recorded[title].len(), "record `{title}` again");
        let mut pairs = steps.iter().zip(&recorded[title]).enumerate();
        if let Some((n, ((ours, errors), theirs))) =
            pairs.find(|(_, ((ours, _), theirs))| ours != *theirs)
        {
            let (theirs, ours) = (format!("{theirs:#}"), format!("{ours:#}"));
            let diff = similar::TextDiff::from_lines(&theirs, &ours);
            let diff = diff.unified_diff().header("tofu", "reconcile").to_string();
            differences.push(format!("{title}, step {}:\n{diff}{errors}", n + 1));
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

/// What each command came to, with what it said on stderr.
fn play(tool: &str, script: &str) -> Vec<(Value, String)> {
    let project = Project::new();
    let is_directive = |line: &&str| {
        ["-- ", "~ ", "$ "]
            .iter()
            .any(|mark| line.starts_with(mark))
    };
    let mut lines = script.lines().peekable();
    let mut steps = Vec::new();
    while let Some(line) = lines.next() {
        let (mark, rest) = line.split_once(' ').unwrap_or_default();
        match (mark, rest.split_once(' ').unwrap_or((rest, ""))) {
            ("--", _) => {
                let text = std::iter::from_fn(|| lines.next_if(|line| !is_directive(line)));
                project.write(
                    rest,
                    text.map(|line| format!("{line}\n")).collect::<String>(),
                );
            }
            ("~", _) => {
                let (old, new) = rest.split_once(" =>").unwrap();
                project.edit("main.tf", old, new.trim_start());
            }
            ("$", ("rm", path)) => drop(project.remove(path)),
            ("$", ("taint", name)) => taint(&project, name),
            ("$", (verb @ ("apply" | "ordered"), flags)) => {
                steps.push(outcome::of_apply(&project, tool, flags, verb == "ordered"));
            }
            ("$", _) => steps.push(outcome::of_command(&project, tool, rest)),
            _ => assert_eq!(line, ""),
        }
    }
    steps
}

fn taint(project: &Project, name: &str) {
    let mut state = project.read_json("terraform.tfstate");
    let mut resources = state["resources"].as_array_mut().unwrap().iter_mut();
    resources.find(|resource| resource["name"] == name).unwrap()["instances"][0]["status"] =
        "tainted".into();
    project.write("terraform.tfstate", state.to_string());
}
