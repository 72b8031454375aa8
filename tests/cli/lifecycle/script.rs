//! Plays a script with one tool, in a folder that starts empty.
//!
//! | Line | Meaning |
//! |---|---|
//! | `-- path` | The lines that follow are this file |
//! | `~ old => new` | Edits `main.tf` |
//! | `$ apply FLAGS` | Saves a plan and applies it |
//! | `$ ordered FLAGS` | The same, where the order of the writes is forced and so is compared too |
//! | `$ constrained FLAGS` | The same, gathering which writes must wait for which |
//! | `$ rm path`, `$ taint NAME` | Changes things behind the tool's back |
//! | `$ anything else` | Runs the tool |

use std::iter::Peekable;
use std::str::Lines;

use super::outcome::{self, Ordering, Step};
use crate::support::Project;

/// Gives a [`Step`] for each command that runs the tool.
pub struct Player<'a> {
    tool: &'a str,
    project: Project,
    lines: Peekable<Lines<'a>>,
}

impl<'a> Player<'a> {
    pub fn new(tool: &'a str, script: &'a str) -> Self {
        Self {
            tool,
            project: Project::new(),
            lines: script.lines().peekable(),
        }
    }

    /// Goes on from the state that another player's step left.
    pub fn take_state_of(&self, step: &Step) {
        let file = step.state_file.as_ref().expect("the step left a state");
        self.project.write("terraform.tfstate", file);
    }

    fn apply(&mut self, flags: &str, ordering: Ordering) -> Option<Step> {
        Some(outcome::of_apply(
            &mut self.project,
            self.tool,
            flags,
            ordering,
        ))
    }

    /// Taints the first instance of the resources with this name, if it has any.
    fn taint(&self, name: &str) {
        let mut state = self.project.read_json("terraform.tfstate");
        let resources = state["resources"].as_array_mut().unwrap().iter_mut();
        for resource in resources.filter(|resource| resource["name"] == name) {
            let mut instances = resource["instances"].as_array_mut().unwrap().iter_mut();
            if let Some(current) = instances.find(|it| it.get("deposed").is_none()) {
                current["status"] = "tainted".into();
            }
        }
        self.project.write("terraform.tfstate", state.to_string());
    }
}

fn is_directive(line: &str) -> bool {
    ["-- ", "~ ", "$ "]
        .iter()
        .any(|mark| line.starts_with(mark))
}

impl Iterator for Player<'_> {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        while let Some(line) = self.lines.next() {
            let (project, tool) = (&self.project, self.tool);
            let (mark, rest) = line.split_once(' ').unwrap_or_default();
            match (mark, rest.split_once(' ').unwrap_or((rest, ""))) {
                ("--", _) => {
                    let text =
                        std::iter::from_fn(|| self.lines.next_if(|line| !is_directive(line)));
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
                ("$", ("taint", name)) => self.taint(name),
                ("$", ("apply", flags)) => return self.apply(flags, Ordering::Ignored),
                ("$", ("ordered", flags)) => return self.apply(flags, Ordering::Total),
                ("$", ("constrained", flags)) => return self.apply(flags, Ordering::Partial),
                ("$", _) => return Some(outcome::of_command(project, tool, rest)),
                _ => assert_eq!(line, ""),
            }
        }
        None
    }
}
