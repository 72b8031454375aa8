//! The order of an apply: what a tool's graph demands, and what happened.
//!
//! Writes run in parallel, so two runs that show the same order may owe it to chance. The graphs
//! leave nothing to chance, and the events show whether a tool kept to its graph.

use std::collections::{BTreeSet, HashMap, HashSet};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::outcome::{items, text};

/// Pairs of operations of which the second cannot start until the first has succeeded. An operation
/// is `write ADDRESS`, `delete ADDRESS` or `delete ADDRESS (deposed)`.
#[derive(Default, Serialize, Deserialize)]
pub struct Constraints(BTreeSet<(String, String)>);

/// A graph, some of whose nodes carry out operations.
#[derive(Default)]
struct Graph<'a> {
    needs: HashMap<&'a str, Vec<&'a str>>,
    operations: HashMap<&'a str, Vec<String>>,
}

impl Graph<'_> {
    fn constraints(&self) -> Constraints {
        let mut pairs = BTreeSet::new();
        for (node, later) in &self.operations {
            let (mut reached, mut stack) = (HashSet::new(), vec![node]);
            while let Some(node) = stack.pop() {
                let needs = self.needs.get(node).into_iter().flatten();
                stack.extend(needs.filter(|needed| reached.insert(*needed)));
            }
            for first in reached
                .into_iter()
                .filter_map(|it| self.operations.get(it))
                .flatten()
            {
                // Several deposed objects of one instance share a name.
                let others = later.iter().filter(|second| *second != first);
                pairs.extend(others.map(|second| (first.clone(), second.clone())));
            }
        }
        Constraints(pairs)
    }
}

impl Constraints {
    /// From the trace log of OpenTofu's apply of `plan`, which prints the graph that it walks.
    pub fn from_tofu_log(log: &str, plan: &Value, timeline: &Timeline) -> Self {
        let Some((building, _)) = log.split_once("Starting graph walk: ") else {
            return Self::default();
        };
        let (_, printed) = building.rsplit_once(" with new graph:\n").unwrap();
        let mut graph = Graph::default();
        let mut waiter = "";
        // Each line is `NAME - TYPE`. What a node waits for follows it, indented further.
        for (name, _) in printed.lines().map_while(|line| line.rsplit_once(" - *")) {
            match name.strip_prefix("    ") {
                Some(needed) => graph.needs.entry(waiter).or_default().push(needed),
                None => waiter = name.trim_start(),
            }
            graph.needs.entry(waiter).or_default();
        }
        let actions = items(&plan["resource_changes"]).flat_map(|change| {
            items(&change["change"]["actions"])
                .map(|action| (text(action), text(&change["address"])))
        });
        let calls: Vec<_> = actions.collect();
        for &node in graph.needs.keys() {
            let operation = if let Some(address) = node.strip_suffix(" (destroy)") {
                format!("delete {address}")
            } else if let Some((address, _)) = node.split_once(" (destroy deposed ") {
                format!("delete {address} (deposed)")
            } else if calls.contains(&("create", node)) || calls.contains(&("update", node)) {
                format!("write {node}")
            } else {
                continue;
            };
            graph.operations.insert(node, vec![operation]);
        }
        for call in timeline.started() {
            let is_known = graph
                .operations
                .values()
                .flatten()
                .any(|operation| carries_out(call, operation));
            assert!(is_known, "`{call}` is not in the graph:\n{printed}");
        }
        graph.constraints()
    }

    /// From what `reconcile apply -vv` logs.
    pub fn from_our_log(log: &str) -> Self {
        let mut graph = Graph::default();
        for line in log.lines() {
            let Some((step, rest)) = line
                .split_once("order: step ")
                .and_then(|(_, it)| it.split_once(' '))
            else {
                continue;
            };
            if let Some(operation) = rest.strip_prefix("does ") {
                graph
                    .operations
                    .entry(step)
                    .or_default()
                    .push(operation.to_owned());
            } else {
                let (needs, _) = rest
                    .strip_prefix("waits for {")
                    .unwrap()
                    .split_once('}')
                    .unwrap();
                graph.needs.insert(step, needs.split(", ").collect());
            }
        }
        graph.constraints()
    }

    pub fn demands(&self, first: &str, second: &str) -> bool {
        self.0.contains(&(first.to_owned(), second.to_owned()))
    }

    /// The same, for calls as a [`Timeline`] names them.
    pub fn orders_calls(&self, first: &str, second: &str) -> bool {
        self.iter()
            .any(|pair| carries_out(first, pair.0) && carries_out(second, pair.1))
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(first, second)| (&**first, &**second))
    }
}

fn carries_out(call: &str, operation: &str) -> bool {
    let call = call
        .replacen("create ", "write ", 1)
        .replacen("update ", "write ", 1);
    call == operation.trim_end_matches(" (deposed)")
}

/// The starts and the successful ends of an apply's calls, such as `create ADDRESS`, as they came.
#[derive(Default, Serialize, Deserialize)]
pub struct Timeline(Vec<(Moment, String)>);

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Moment {
    Start,
    Success,
}

impl Timeline {
    /// From the output of `apply -json`.
    pub fn from_events(events: &str) -> Self {
        let events = events
            .lines()
            .map(|line| serde_json::from_str::<Value>(line).unwrap());
        let moments = events.filter_map(|event| {
            let moment = match text(&event["type"]) {
                "apply_start" => Moment::Start,
                "apply_complete" => Moment::Success,
                _ => return None,
            };
            let (action, address) = (
                text(&event["hook"]["action"]),
                text(&event["hook"]["resource"]["addr"]),
            );
            (action != "read").then(|| (moment, format!("{action} {address}")))
        });
        Self(moments.collect())
    }

    pub fn started(&self) -> impl Iterator<Item = &str> {
        let starts = self.0.iter().filter(|(moment, _)| *moment == Moment::Start);
        starts.map(|(_, call)| &**call)
    }

    /// How many calls were started for the instance.
    pub fn calls_for(&self, address: &str) -> usize {
        self.started()
            .filter(|call| call.split_once(' ').is_some_and(|(_, it)| it == address))
            .count()
    }

    /// Whether the operation `second` started although `first` had not succeeded. Events do not say
    /// which of an instance's objects is deleted, so any of them may stand for either operation.
    pub fn breaks(&self, first: &str, second: &str, constraints: &Constraints) -> bool {
        let is = |(moment, call): &(Moment, String), wanted: Moment, operation: &str| {
            *moment == wanted && carries_out(call, operation)
        };
        let starts = self
            .0
            .iter()
            .filter(|it| is(it, Moment::Start, second))
            .count();
        let namesakes = constraints
            .iter()
            .flat_map(|(first, second)| [first, second]);
        let namesakes = namesakes.filter(|it| {
            it.trim_end_matches(" (deposed)") == second.trim_end_matches(" (deposed)")
        });
        if starts < namesakes.collect::<HashSet<_>>().len() {
            return false;
        }
        let last_start = self.0.iter().rposition(|it| is(it, Moment::Start, second));
        last_start.is_some_and(|start| {
            !self.0[..start]
                .iter()
                .any(|it| is(it, Moment::Success, first))
        })
    }
}
