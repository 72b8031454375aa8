//! With the random and time providers, whose Read echoes everything.

use super::{STATE, assert_all_plan, assert_noted, import_block, notes, stored};
use crate::support::Project;

const LETTERS: &str = "onlyLettersInHere";

fn password(value: &str, arguments: &str) -> Project {
    let length = value.chars().count();
    let block =
        format!("resource \"random_password\" \"a\" {{\n  length = {length}\n  {arguments}\n}}\n");
    Project::with_config(&(block + &import_block("random_password.a", value)))
}

/// With the pack off, nothing speaks for `keepers`, which forces replacement.
fn unverified_keepers() -> Project {
    let project = password(LETTERS, "keepers = { host = \"db1\" }");
    project.write("reconcile.hcl", "disable_packs = [\"random\"]\n");
    project
}

#[test]
#[ignore = "needs the lab"]
fn a_password_is_unchanged_in_each_state_and_never_printed() {
    let hashes = [(); 2].map(|()| {
        let project = password(LETTERS, "");
        project
            .reconcile("plan --explain")
            .success()
            .never_says(LETTERS);
        project
            .reconcile("import")
            .success()
            .says("Unchanged")
            .never_says(LETTERS);
        let hash = stored(&project, "random_password.a")["bcrypt_hash"].clone();
        project.plan("reconcile").changes(&[]);
        project
            .reconcile("import --again random_password.a")
            .success();
        assert_eq!(stored(&project, "random_password.a")["bcrypt_hash"], hash);
        hash
    });
    assert_ne!(hashes[0], hashes[1]);
}

#[test]
#[ignore = "needs the lab"]
fn the_result_is_the_witness_for_a_passwords_settings() {
    let cases = [
        (LETTERS, "special = false", "no-op"),
        ("lettersAndOne!", "special = false", "replace"),
        (LETTERS, "numeric = false", "no-op"),
        (LETTERS, "upper = false", "replace"),
        ("two_digits_42", "min_numeric = 2", "no-op"),
        ("two_digits_42", "min_numeric = 3", "replace"),
        ("two_digits_42", "override_special = \"_-\"", "no-op"),
        ("two_digits_42", "override_special = \"-\"", "replace"),
        ("two_digits_42", "min_special = 2", "no-op"),
        ("caf\u{e9}", "override_special = \"\u{e9}\"", "no-op"),
    ];
    for (value, arguments, action) in cases {
        let project = password(value, arguments);
        let plan = project.plan("reconcile");
        assert_eq!(
            plan.actions()["random_password.a"],
            action,
            "{value} {arguments}"
        );
        project.reconcile("plan").success().never_says("blocked");
    }
}

#[test]
#[ignore = "needs the lab"]
fn a_sensitive_mark_alone_is_no_change() {
    let project = password(LETTERS, "keepers = { host = sensitive(\"db1\") }");
    project.edit("main.tf", "length = 17", "length = sensitive(17)");
    project
        .reconcile("import --strict")
        .success()
        .never_says("db1");
    assert_all_plan(&project, &[]);
}

#[test]
#[ignore = "needs the lab"]
fn a_replacement_over_an_unverified_value_is_blocked() {
    let project = unverified_keepers();
    let plan = project.reconcile("plan").success().says("Replace, blocked");
    plan.says("--assume random_password.a.keepers")
        .says("--replace random_password.a");
    let (unchecked, others): (Vec<_>, Vec<_>) =
        notes(&project.plan("reconcile"), "random_password.a")
            .into_iter()
            .partition(|note| note.ends_with(":unchecked"));
    assert_eq!(others, ["keepers:unverified"]);
    assert!(unchecked.contains(&"override_special:unchecked".to_owned()));
    project
        .reconcile("apply --auto-approve")
        .fails_with("blocked");
    project.reconcile("import").fails_with("blocked");
    project
        .reconcile("state list")
        .success()
        .never_says("random_password.a");

    project
        .reconcile("apply --auto-approve --replace random_password.a")
        .success();
    assert_ne!(stored(&project, "random_password.a")["result"], LETTERS);
}

#[test]
#[ignore = "needs the lab"]
fn an_unverified_value_can_be_assumed() {
    for flag in ["--assume random_password.a.keepers", "--assume-unverified"] {
        let project = unverified_keepers();
        project
            .reconcile(&format!("import {flag}"))
            .success()
            .says("1 assumed: keepers");
        project
            .reconcile("state show random_password.a")
            .success()
            .says("assumed");
        project.plan("reconcile").changes(&[]);
        assert_eq!(stored(&project, "random_password.a")["result"], LETTERS);
    }
}

#[test]
#[ignore = "needs the lab"]
fn an_assumption_cannot_overrule_the_provider() {
    let project = password(LETTERS, "");
    project.edit("main.tf", "length = 17", "length = 20");
    let plan =
        project.reconcile("plan --json --assume random_password.a.length --assume-unverified");
    plan.success()
        .says("had no effect")
        .changes(&[("random_password.a", "replace")]);
}

#[test]
#[ignore = "needs the lab"]
fn no_assume_and_strict_store_nothing_on_trust() {
    let project = password(LETTERS, "keepers = { host = \"db1\" }");
    assert_noted(
        &project.plan("reconcile"),
        "random_password.a",
        "keepers:assumed",
    );
    let plan = project.reconcile("plan --json --no-assume").success();
    assert_noted(&plan, "random_password.a", "keepers:unverified");

    let clean = "resource \"random_id\" \"clean\" { byte_length = 3 }\n".to_owned();
    project.write("clean.tf", clean + &import_block("random_id.clean", "AAAA"));
    project
        .reconcile("import --strict --no-assume")
        .fails_with("--strict");
    project
        .reconcile("state list")
        .success()
        .never_says("random_id.clean");
    project.reconcile("import --strict").success();
    project
        .reconcile("state list")
        .success()
        .says("random_id.clean")
        .says("random_password.a");
}

#[test]
#[ignore = "needs the lab"]
fn importing_again_repairs_what_a_peer_imported() {
    let project = password(LETTERS, "special = false\n  keepers = { host = \"db1\" }");
    project.tofu("init").success();
    project
        .tofu(&format!("import random_password.a {LETTERS}"))
        .success();
    project.remove(".terraform.lock.hcl");
    project
        .plan("reconcile")
        .changes(&[("random_password.a", "replace")]);
    let hash = stored(&project, "random_password.a")["bcrypt_hash"].clone();

    project
        .reconcile("import --again random_password.a")
        .success();
    project.plan("reconcile").changes(&[]);
    assert_eq!(stored(&project, "random_password.a")["bcrypt_hash"], hash);

    project
        .edit("main.tf", "db1", "db2")
        .edit("main.tf", "special = false", "");
    project
        .reconcile("import --again random_password.a")
        .success();
    let kept = stored(&project, "random_password.a");
    assert_eq!(
        (&kept["keepers"]["host"], &kept["special"]),
        (&"db1".into(), &false.into())
    );
    project
        .plan("tofu")
        .changes(&[("random_password.a", "replace")]);
}

#[test]
#[ignore = "needs the lab"]
fn erasing_our_key_from_the_state_loses_only_the_notes() {
    let project = unverified_keepers();
    let block = "resource \"random_id\" \"b\" {\n  byte_length = 3\n  keepers = { k = \"v\" }\n}\n";
    project.write(
        "b.tf",
        block.to_owned() + &import_block("random_id.b", "AAAA"),
    );
    project
        .reconcile("import --assume random_id.b.keepers")
        .exits(1);
    let mut state = project.read_json(STATE);
    assert!(state.as_object_mut().unwrap().remove("reconcile").is_some());
    project.write(STATE, state.to_string());

    project
        .plan("reconcile")
        .changes(&[("random_password.a", "replace")]);
    project
        .reconcile("apply --auto-approve")
        .fails_with("blocked");
    assert_eq!(stored(&project, "random_id.b")["keepers"]["k"], "v");
}

#[test]
#[ignore = "needs the lab"]
fn two_addresses_for_one_object_are_refused() {
    let block = |name| {
        let block = format!("resource \"random_id\" \"{name}\" {{ byte_length = 3 }}\n");
        block + &import_block(&format!("random_id.{name}"), "AAAA")
    };
    let project = Project::with_config(&(block("a") + &block("b")));
    project
        .reconcile("plan")
        .fails_with("random_id.a and random_id.b are the same object");
}

#[test]
#[ignore = "needs the lab"]
fn a_rotation_period_is_checked_against_the_timestamps() {
    for (days, action) in [(30, "no-op"), (31, "update")] {
        let block = format!("resource \"time_rotating\" \"a\" {{ rotation_days = {days} }}\n");
        let id = "2090-01-01T00:00:00Z,2090-01-31T00:00:00Z";
        let project = Project::with_config(&(block + &import_block("time_rotating.a", id)));
        assert_eq!(
            project.plan("reconcile").actions()["time_rotating.a"],
            action
        );
    }
}
