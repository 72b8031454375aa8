//! A probe or a witness that fails is never an answer.

use serde_json::json;

use super::layout::{Field, Layout, Reads};
use super::support::{adopter, clause, sensitive, summary};
use super::world::World;
use crate::adopt::Policy;
use crate::value::Path;

const WITNESS: &str = "witness \"test_live\" {}\n";

/// What comes of an object whose live `a` is not the configured one, when `count` reads in a row fail.
/// There is one result for each read that may be the first of them.
async fn results(reads: Reads, clauses: &str, count: usize) -> Vec<String> {
    let layout = Layout::of([Field::text("a", reads).with(sensitive)]);
    let (live, config) = (json!({"a": "live"}), layout.object(&json!({"a": "other"})));
    let mut results = Vec::new();
    for skipped in 1..6 {
        let world = World::new(&layout, layout.object(&live)).await;
        world.fail_reads(skipped, count);
        let adopter = adopter(clauses, Policy::default());
        results.push(match world.try_adopt(&adopter, &config, None).await {
            Ok((adoption, _)) => summary(&adoption),
            Err(errors) => errors[0].summary.clone(),
        });
    }
    results.dedup();
    results
}

#[tokio::test]
async fn a_call_that_fails_once_is_made_again_and_one_that_fails_twice_is_not_replaced_by_trust() {
    let assumed = clause("assumed", "a", "");
    let by_witness = clause(
        "read",
        "a",
        &format!("{WITNESS}confirm = witness.a == value"),
    ) + &assumed;
    let by_probe = clause("read", "a", "decoy = \"x\"\nconfirm = probed.a == value");
    let implied = clause("implied", "a", &format!("{WITNESS}equals = witness.a")) + &assumed;
    let unverified = "Update a:Unverified";
    let cases = [
        (Reads::Never, by_witness.as_str(), "Update", unverified),
        (Reads::WhenAsked, "", "Update a:Read", unverified),
        (
            Reads::Never,
            &implied,
            "Update a:Read",
            "The live value of `a` could not be checked",
        ),
    ];
    for (reads, clauses, answered, unanswered) in cases {
        assert_eq!(results(reads, clauses, 1).await, [answered], "{clauses}");
        assert_eq!(
            results(reads, clauses, 2).await,
            [unanswered, answered],
            "{clauses}"
        );
    }
    let results = results(Reads::Fails, &(by_probe + &assumed), 0).await;
    assert_eq!(results, [unverified]);
}

#[tokio::test]
async fn a_secret_is_not_inferred_to_be_unreadable_from_a_decoy_that_failed() {
    let expected = ["Update a:Unverified", "Unchanged a:Assumed"];
    assert_eq!(results(Reads::Never, "", 2).await, expected);
}

#[tokio::test]
async fn the_user_can_do_without_a_witness_that_fails() {
    let layout = Layout::of([Field::text("a", Reads::Never)]);
    let rule = clause("implied", "a", &format!("{WITNESS}equals = witness.a"));
    let policy = Policy {
        assume: vec![("test_thing.a".parse().unwrap(), Path::attr("a"))],
        ..Policy::default()
    };
    let world = World::new(&layout, layout.object(&json!({"a": "x"}))).await;
    let config = layout.object(&json!({}));

    world.fail_reads(1, 2);
    let refused = world
        .try_adopt(&adopter(&rule, Policy::default()), &config, None)
        .await;
    let errors = refused.err().unwrap();
    assert!(
        errors[0]
            .help
            .as_ref()
            .unwrap()
            .ends_with("--assume test_thing.a.a")
    );
    assert_eq!(errors[1].summary, "Rate exceeded");

    world.fail_reads(1, 2);
    let (adoption, _) = world.adopt(&adopter(&rule, policy), &config, None).await;
    assert_eq!(summary(&adoption), "Unchanged a:Assumed");
}

#[tokio::test]
async fn a_type_that_must_not_be_probed_is_read_once() {
    let layout = Layout::of([
        Field::text("omitted", Reads::Never),
        Field::text("secret", Reads::Never).with(sensitive),
        Field::text("steers", Reads::Never),
    ]);
    let rule = "no_probe { reason = \"Read renews it.\" }\n".to_owned()
        + &clause("directive", "steers", "");
    let world = World::new(&layout, layout.object(&json!({}))).await;
    world.fail_reads(1, 100);
    let config = layout.object(&json!({"secret": "x", "steers": "y"}));
    let (adoption, _) = world
        .adopt(&adopter(&rule, Policy::default()), &config, None)
        .await;
    assert_eq!(
        summary(&adoption),
        "Update omitted:Unchecked secret:Unverified steers:Directive"
    );
    assert_eq!(adoption.notes[1].reason, "Read renews it.");
    assert_eq!(
        world
            .provider
            .reads
            .load(std::sync::atomic::Ordering::Relaxed),
        1
    );
}

#[tokio::test]
async fn a_plan_that_fails_leaves_no_value_without_a_note() {
    let sentinel = Field {
        sentinel: Some("ignored-as-imported".into()),
        ..Field::text("a", Reads::Never).with(sensitive)
    };
    let filled_in_by_importer = Field {
        sentinel: Some("default".into()),
        ..Field::text("a", Reads::Never).default("default")
    };
    let cases = [
        (sentinel, json!({"a": "s3cret"}), "Unchanged a:Assumed"),
        (filled_in_by_importer, json!({}), "Unchanged a:Unchecked"),
    ];
    for (field, config, expected) in cases {
        let (adopter, layout) = (adopter("", Policy::default()), Layout::of([field]));
        for failing in [0..0, 1..2, 1..100] {
            let world = World::new(&layout, layout.object(&json!({}))).await;
            *world.provider.failing_plans.lock().unwrap() = failing.clone();
            let (adoption, _) = world.adopt(&adopter, &layout.object(&config), None).await;
            assert_eq!(summary(&adoption), expected, "{failing:?}");
        }
    }
}
