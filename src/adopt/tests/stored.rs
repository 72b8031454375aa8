//! Objects that are in the state already.

use serde_json::json;

use super::layout::{Field, Layout, Reads};
use super::support::{adopter, clause, sensitive, summary};
use super::world::World;
use crate::adopt::Policy;
use crate::value::{Path, Value};

#[tokio::test]
async fn adopting_again_keeps_what_was_applied() {
    let secret = |name| Field::text(name, Reads::Never).with(sensitive);
    let layout = Layout::of([secret("applied"), secret("missing")]);
    let world = World::new(&layout, layout.object(&json!({}))).await;
    let mut recorded = world.import().await;
    recorded.value = layout.object(&json!({"applied": "old"}));
    let config = layout.object(&json!({"applied": "new", "missing": "x"}));
    let adopter = adopter(
        &clause("assumed", "applied", "guessed = true"),
        Policy::default(),
    );
    let (adoption, _) = world.adopt(&adopter, &config, Some(&recorded)).await;
    assert_eq!(summary(&adoption), "Update missing:Assumed");
    assert_eq!(adoption.object.value.get("applied"), Some(&"old".into()));
}

#[tokio::test]
async fn volatile_values_are_no_drift() {
    let ticking =
        |name| Field::text(name, Reads::Ticks).with(|a| (a.optional, a.computed) = (false, true));
    let layout = Layout::of([
        Field::text("a", Reads::Never).default("x"),
        ticking("first"),
        ticking("seen"),
        Field::text("size", Reads::Always),
    ]);
    let world = World::new(&layout, layout.object(&json!({}))).await;
    let adopter = adopter(
        &clause("volatile", "first", "keep_first = true"),
        Policy::default(),
    );
    let (adoption, _) = world
        .adopt(&adopter, &layout.object(&json!({})), None)
        .await;
    assert_eq!(
        summary(&adoption),
        "Unchanged a:Default a:Unchecked first:Volatile seen:Volatile"
    );

    let stored = &adoption.object;
    let read = adopter
        .refresh(&world.ops, stored)
        .await
        .unwrap()
        .unwrap()
        .value;
    assert_eq!(read.get("first"), stored.value.get("first"));
    assert_ne!(read.get("seen"), stored.value.get("seen"));
    let drift = |after| adopter.drifted(&world.ops, &stored.value, after, &adoption.notes);
    assert_eq!(drift(&read), None);
    let resize = |value: &Value| value.replace_at(&Path::attr("size"), "big".into()).unwrap();
    assert_eq!(drift(&resize(&read)), Some(resize(&stored.value)));
}
