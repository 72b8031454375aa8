//! The differences from OpenTofu that `docs/compatibility.md` lists.
//!
//! Each function looks for one of them, as narrowly as it can, and edits it out of the two outcomes.
//! Whatever still differs afterwards fails the test.

use std::collections::{BTreeSet, HashSet};

use serde_json::{Value, json};

use crate::lifecycle::outcome::{Step, items, summarise_state, text};

type SetAside = fn(&mut Outcomes);

pub const ALL: &[(&str, SetAside)] = &[
    ("OpenTofu cannot plan", tofu_cannot_plan),
    ("needed instances are created", needed_instances_are_created),
    ("destroy obeys `removed`", destroy_obeys_removed),
    ("plans show moves", plans_show_moves),
    ("a trigger is the last reason", trigger_is_the_last_reason),
    ("a refresh exits with 0", refresh_exits_with_zero),
    ("a partial apply keeps outputs", partial_apply_keeps_outputs),
    (
        "a targeted replacement creates first",
        targeted_replacement_creates_first,
    ),
    (
        "a targeted plan is carried out",
        targeted_plan_is_carried_out,
    ),
    ("a failure holds back more", failure_holds_back_more),
    (
        "a failed precondition deposes nothing",
        failed_precondition_deposes_nothing,
    ),
    (
        "inherited `create_before_destroy` is stored",
        inherited_create_first_is_stored,
    ),
    ("stored dependencies", stored_dependencies),
];

/// The two outcomes of one step, with the circumstances that can explain a difference.
pub struct Outcomes<'a> {
    pub tofu: Value,
    pub ours: Value,
    command: &'a str,
    earlier: &'a Step,
    tofu_step: &'a Step,
    our_step: &'a Step,
    /// The instances that OpenTofu deletes and we forget.
    forgotten: HashSet<String>,
    /// The instances that OpenTofu replaces by deleting first, and we by creating first.
    created_first: HashSet<String>,
}

impl<'a> Outcomes<'a> {
    pub fn new(command: &'a str, earlier: &'a Step, tofu: &'a Step, ours: &'a Step) -> Self {
        Self {
            tofu: tofu.outcome.clone(),
            ours: ours.outcome.clone(),
            command,
            earlier,
            tofu_step: tofu,
            our_step: ours,
            forgotten: HashSet::new(),
            created_first: HashSet::new(),
        }
    }

    /// Whether a listed difference explains why only OpenTofu orders these two operations.
    pub fn excuses_order(&self, first: &str, second: &str) -> bool {
        let deletes = |operation: &str, instances: &HashSet<String>| {
            let address = operation.strip_prefix("delete ");
            address.is_some_and(|it| instances.contains(it.trim_end_matches(" (deposed)")))
        };
        let waits_for_flipped = |operation: &str| {
            let mut flipped = self
                .created_first
                .iter()
                .map(|address| format!("delete {address}"));
            flipped.any(|it| self.tofu_step.constraints.demands(&it, operation))
        };
        [first, second]
            .iter()
            .any(|it| deletes(it, &self.forgotten) || deletes(it, &self.created_first))
            || waits_for_flipped(second)
            || self.follows_moved_dependency(first, second)
    }

    /// Whether we delete `second` first, because the state says that it depends on `first` under the
    /// address that `first` is moving from.
    fn follows_moved_dependency(&self, first: &str, second: &str) -> bool {
        let stored_address = |operation: &str| {
            let address = operation
                .strip_prefix("delete ")?
                .trim_end_matches(" (deposed)");
            let previous = self.our_step.outcome["changes"][address]["previous_address"].as_str();
            Some((previous.unwrap_or(address).to_owned(), previous.is_some()))
        };
        let (Some((needed, true)), Some((dependant, _))) =
            (stored_address(first), stored_address(second))
        else {
            return false;
        };
        let state = summarise_state(self.earlier.state_file.as_deref());
        let mut objects = state["objects"].as_object().into_iter().flatten();
        self.our_step.constraints.demands(second, first)
            && objects.any(|(name, object)| {
                addresses(name).0 == dependant
                    && items(&object["dependencies"]).any(|it| text(it) == block_of(&needed))
            })
    }

    fn has_flag(&self, flag: &str) -> bool {
        self.command.contains(flag)
    }

    /// Whether the step may have left objects that do not match the configuration.
    fn is_partial(&self) -> bool {
        self.has_flag("-target") || self.has_flag("-refresh-only") || self.tofu["applies"] == false
    }

    /// Leaves the objects of the `chosen` instances out of both states.
    fn overlook_objects(&mut self, chosen: impl Fn(&str) -> bool) {
        if self.tofu["state"]["objects"] == self.ours["state"]["objects"] {
            return;
        }
        for outcome in [&mut self.tofu, &mut self.ours] {
            let mut objects = outcome["state"]["objects"]
                .as_object()
                .cloned()
                .unwrap_or_default();
            objects.retain(|name, _| !chosen(&addresses(name).0));
            if outcome["state"]["objects"].is_object() {
                outcome["state"]["objects"] = objects.into();
            }
        }
    }

    /// Calls `visit` with the name and both tools' versions of each entry under `pointer`.
    fn for_each_pair(
        &mut self,
        pointer: &str,
        mut visit: impl FnMut(&str, &mut Value, &mut Value),
    ) {
        let (Some(Value::Object(tofu)), Some(Value::Object(ours))) = (
            self.tofu.pointer_mut(pointer),
            self.ours.pointer_mut(pointer),
        ) else {
            return;
        };
        for (name, tofu) in tofu {
            if let Some(ours) = ours.get_mut(name) {
                visit(name, tofu, ours);
            }
        }
    }
}

fn remove(object: &mut Value, key: &str) {
    if let Some(object) = object.as_object_mut() {
        object.remove(key);
    }
}

/// Gives `ours` the member that `tofu` has under `key`, or none if it has none.
fn overlook(tofu: &Value, ours: &mut Value, key: &str) {
    match tofu.get(key) {
        Some(value) => ours[key] = value.clone(),
        None => remove(ours, key),
    }
}

fn block_of(address: &str) -> String {
    address.split(['[', ']']).step_by(2).collect()
}

/// The address of the instance that an object of an outcome's state belongs to, and of its block.
fn addresses(object: &str) -> (String, String) {
    let (module, rest) = object.split_once("managed ").unwrap();
    let words: Vec<&str> = rest.split(' ').collect();
    let resource = format!("{}{}.{}", module.replace(' ', "."), words[0], words[1]);
    let key = if words[2] == "null" {
        String::new()
    } else {
        format!("[{}]", words[2])
    };
    let block = block_of(&resource);
    (resource + &key, block)
}

/// OpenTofu finds a cycle where we find an order, or refuse before doing anything. It also fails
/// when `replace_triggered_by` names an instance outside the targets.
fn tofu_cannot_plan(it: &mut Outcomes) {
    let said = &it.tofu_step.errors;
    let is_known = said.contains("Error: Cycle: ")
        || (it.has_flag("-target") && said.contains("Error: no change found for "));
    if it.tofu["plan"] == "fails" && is_known {
        it.ours = it.tofu.clone();
    }
}

fn destroy_obeys_removed(it: &mut Outcomes) {
    if !it.has_flag("-destroy") {
        return;
    }
    let mut forgotten = HashSet::new();
    it.for_each_pair("/changes", |address, tofu, ours| {
        if tofu["actions"] == json!(["delete"]) && ours["actions"] == json!(["forget"]) {
            overlook(tofu, ours, "actions");
            forgotten.insert(address.trim_end_matches(" (deposed)").to_owned());
        }
    });
    it.forgotten = forgotten;
}

/// OpenTofu stores moves in these plans too, but does not list them among the changes.
fn plans_show_moves(it: &mut Outcomes) {
    if it.has_flag("-destroy") {
        it.for_each_pair("/changes", |_, tofu, ours| {
            if tofu["previous_address"].is_null() {
                remove(ours, "previous_address");
            }
        });
    }
    let is_move = |change: &Value| {
        change["actions"] == json!(["no-op"]) && change["previous_address"].is_string()
    };
    if it.has_flag("-refresh-only")
        && it.ours["changes"]
            .as_object()
            .is_some_and(|all| all.values().all(is_move))
    {
        remove(&mut it.ours, "changes");
        overlook(&it.tofu, &mut it.ours, "exit");
    }
}

/// OpenTofu names a trigger even for an object that is new, tainted or named by `-replace`.
fn trigger_is_the_last_reason(it: &mut Outcomes) {
    it.for_each_pair("/changes", |_, tofu, ours| {
        let has_other_reason = ours["actions"] == json!(["create"])
            || matches!(
                text(&ours["action_reason"]),
                "replace_because_tainted" | "replace_by_request"
            );
        if has_other_reason && tofu["action_reason"] == "replace_by_triggers" {
            overlook(tofu, ours, "action_reason");
        }
    });
}

/// OpenTofu also counts new dependencies, and outputs that it cannot work out, as changes.
fn refresh_exits_with_zero(it: &mut Outcomes) {
    if it.has_flag("-refresh-only") && it.ours["exit"] == 0 && it.tofu["drift"].is_null() {
        overlook(&it.tofu, &mut it.ours, "exit");
    }
}

/// Where an output depends on what was not applied, OpenTofu may store a value with nulls for it.
fn partial_apply_keeps_outputs(it: &mut Outcomes) {
    if !it.is_partial() || it.ours["state"].is_null() || it.tofu["state"].is_null() {
        return;
    }
    if it.ours["state"]["outputs"] == summarise_state(it.earlier.state_file.as_deref())["outputs"] {
        overlook(&it.tofu["state"], &mut it.ours["state"], "outputs");
        let is_unlisted = it.tofu["outputs"].is_null()
            && it.ours["outputs"]["out"]["actions"] == json!(["no-op"]);
        if it.ours["outputs"].is_null() || is_unlisted {
            overlook(&it.tofu, &mut it.ours, "outputs");
        }
    }
}

/// OpenTofu lets `create_before_destroy` spread only from the blocks that the targets take in.
fn targeted_replacement_creates_first(it: &mut Outcomes) {
    if !it.has_flag("-target") {
        return;
    }
    let mut created_first = HashSet::new();
    it.for_each_pair("/changes", |address, tofu, ours| {
        if tofu["actions"] == json!(["delete", "create"])
            && ours["actions"] == json!(["create", "delete"])
        {
            overlook(tofu, ours, "actions");
            created_first.insert(address.to_owned());
        }
    });
    it.created_first = created_first;
}

/// With targets, OpenTofu's apply skips some of the changes that its plan shows for their dependencies.
fn targeted_plan_is_carried_out(it: &mut Outcomes) {
    if it.has_flag("-target") && it.tofu["changes"] == it.ours["changes"] {
        let (tofu, ours) = (&it.tofu_step.timeline, &it.our_step.timeline);
        it.overlook_objects(|address| tofu.calls_for(address) < ours.calls_for(address));
    }
}

/// We order whole blocks, so a failure can hold back an instance that OpenTofu goes on with.
fn failure_holds_back_more(it: &mut Outcomes) {
    if it.tofu["applies"] == false {
        let (tofu, ours) = (&it.tofu_step.timeline, &it.our_step.timeline);
        it.overlook_objects(|address| ours.calls_for(address) < tofu.calls_for(address));
    }
}

/// OpenTofu deposes the old object before it checks the preconditions of the new one.
fn failed_precondition_deposes_nothing(it: &mut Outcomes) {
    let Some(Value::Object(objects)) = it.tofu.pointer_mut("/state/objects") else {
        return;
    };
    for name in it.ours["state"]["objects"]
        .as_object()
        .into_iter()
        .flat_map(|it| it.keys())
    {
        let is_untouched = it.tofu_step.timeline.calls_for(&addresses(name).0) == 0;
        if is_untouched
            && !objects.contains_key(name)
            && it.tofu_step.errors.contains("precondition failed")
        {
            let deposed = objects.remove(&format!("{name} (deposed)"));
            objects.extend(deposed.map(|object| (name.clone(), object)));
        }
    }
}

/// We create the missing instances of a block that a target needs, although another target names
/// only some of its instances. What reads them may then differ too, so nothing else is compared.
fn needed_instances_are_created(it: &mut Outcomes) {
    let changes = |outcome: &Value| outcome["changes"].as_object().cloned().unwrap_or_default();
    let (tofu, mut extra) = (changes(&it.tofu), changes(&it.ours));
    extra.retain(|address, _| !tofu.contains_key(address));
    let is_created_sibling = |(address, change): (&String, &Value)| {
        change["actions"] == json!(["create"])
            && tofu
                .keys()
                .any(|other| block_of(other) == block_of(address))
    };
    if it.command.matches("-target").count() > 1
        && !extra.is_empty()
        && extra.iter().all(is_created_sibling)
    {
        it.ours = it.tofu.clone();
    }
}

/// OpenTofu stores an inherited setting only if the block that it comes from is part of the same walk.
fn inherited_create_first_is_stored(it: &mut Outcomes) {
    it.for_each_pair("/state/objects", |_, tofu, ours| {
        if tofu["create_before_destroy"].is_null() {
            remove(ours, "create_before_destroy");
        }
    });
}

/// Ours follow moves and may be more after a partial apply. OpenTofu's may name blocks that have no
/// objects, and stay as they were when an update turns out to change nothing. It also stores both
/// directions of a reversed dependency.
fn stored_dependencies(it: &mut Outcomes) {
    let objects = it.tofu["state"]["objects"]
        .as_object()
        .into_iter()
        .flatten();
    let existing: HashSet<String> = objects.map(|(name, _)| addresses(name).1).collect();
    let mut our_pairs = HashSet::new();
    for (name, object) in it.ours["state"]["objects"]
        .as_object()
        .into_iter()
        .flatten()
    {
        let dependencies = items(&object["dependencies"]);
        our_pairs.extend(dependencies.map(|needed| (addresses(name).1, text(needed).to_owned())));
    }
    let (is_partial, step) = (it.is_partial(), it.tofu_step);
    it.for_each_pair("/state/objects", |name, tofu, ours| {
        let of = |object: &Value| -> BTreeSet<String> {
            let names = items(&object["dependencies"]).map(|name| text(name).to_owned());
            names.filter(|name| existing.contains(name)).collect()
        };
        let (address, block) = addresses(name);
        let is_skipped = step.outcome["changes"][&address]["actions"] == json!(["update"])
            && !step
                .timeline
                .started()
                .any(|call| call == format!("update {address}"));
        let is_reversed = |other: &String| our_pairs.contains(&(other.clone(), block.clone()));
        let (theirs, mine) = (of(tofu), of(ours));
        if mine == theirs
            || (is_partial && theirs.difference(&mine).all(is_reversed))
            || (is_skipped && mine.is_subset(&theirs))
        {
            overlook(tofu, ours, "dependencies");
        }
    });
}
