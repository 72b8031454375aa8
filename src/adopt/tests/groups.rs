//! Presets that work only together.

use serde_json::json;

use super::layout::{Field, Layout, Reads};
use super::support::{adopt, adopter, clause, summary};
use super::world::World;
use crate::adopt::Policy;
use crate::value::{Path, Type, Value};

#[tokio::test]
async fn a_group_is_kept_whole_or_not_at_all() {
    let cases = [
        (Reads::WhenAsked, "x", "Unchanged encoded:Read plain:Read"),
        (Reads::WhenAsked, "y", "Update"),
        (
            Reads::Never,
            "x",
            "Update encoded:Unverified plain:Unverified",
        ),
    ];
    for (reads, configured, expected) in cases {
        let plain = Field::text("plain", Reads::PrefersPrior);
        let mut layout = Layout::of([Field::text("encoded", reads), plain]);
        layout.fields[1].default = Some("none".into());
        layout.legacy = true;
        let adopter = adopter(&clause("together", "plain encoded", ""), Policy::default());
        let live = json!({"plain": "text", "encoded": "x"});
        let adoption = adopt(&adopter, &layout, live, json!({"encoded": configured})).await;
        assert_eq!(summary(&adoption), expected);
    }
}

#[tokio::test]
async fn a_member_that_is_not_known_yet_refutes_nothing_in_its_group() {
    let layout = Layout::of([
        Field::text("a", Reads::WhenAsked).forcing(),
        Field::text("b", Reads::Never),
    ]);
    let adopter = adopter(&clause("together", "a b", ""), Policy::default());
    for (configured, is_blocked) in [("x", true), ("other", false)] {
        let world = World::new(&layout, layout.object(&json!({"a": "x", "b": "y"}))).await;
        let config = layout.object(&json!({ "a": configured }));
        let config = config
            .replace_at(&Path::attr("b"), Value::unknown(Type::String))
            .unwrap();
        let (adoption, _) = world.adopt(&adopter, &config, None).await;
        assert!(summary(&adoption).starts_with("Replace"));
        assert_eq!(adoption.blocked, is_blocked, "{}", summary(&adoption));
    }
}

#[tokio::test]
async fn no_assume_is_not_outvoted_by_a_group() {
    let fields = [("a", Reads::WhenAsked), ("b", Reads::Never)];
    let layout = Layout::of(fields.map(|(name, reads)| Field::text(name, reads)));
    let clauses = clause("together", "a b", "") + &clause("assumed", "b", "");
    let policy = Policy {
        no_assume: true,
        ..Policy::default()
    };
    let object = json!({"a": "x", "b": "y"});
    let adoption = adopt(&adopter(&clauses, policy), &layout, object.clone(), object).await;
    assert_eq!(summary(&adoption), "Update a:Unverified b:Unverified");
}

#[tokio::test]
async fn a_group_passes_on_its_weakest_evidence_and_that_it_was_inferred() {
    let layout = Layout::of([
        Field::text("asked", Reads::WhenAsked),
        Field::text("bare", Reads::Never),
        Field::text("steers", Reads::Never).default("other"),
    ]);
    let adopter = adopter(
        &clause("together", "asked bare steers", ""),
        Policy::default(),
    );
    let object = json!({"asked": "x", "bare": "y", "steers": "z"});
    let adoption = adopt(&adopter, &layout, object.clone(), object).await;
    assert_eq!(
        summary(&adoption),
        "Unchanged asked:Read bare:Directive steers:Directive"
    );
    assert!(adoption.notes[1].inferred);
}
