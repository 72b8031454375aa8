//! Objects that are adopted from their blocks.

use serde_json::json;

use super::layout::{Field, Layout, Reads};
use super::support::{adopter, computed, required};
use super::world::World;
use crate::adopt::{Declaration, Policy};
use crate::provider::ImportKey;
use crate::schema::IgnoreChanges;
use crate::value::Path;

/// The block has `name = "web"` and `size = "big"`.
async fn adopt(reads: [Reads; 2], live: [&str; 2], assume: Option<&str>) -> String {
    let mut layout = Layout::of([
        Field::text("id", Reads::Never).with(computed),
        Field::text("name", reads[0]).with(required).forcing(),
        Field::text("size", reads[1]),
    ]);
    // Only the legacy SDK may plan another value than the configured one.
    layout.legacy = reads[1] == Reads::Normalises;
    let world = World::new(
        &layout,
        layout.object(&json!({"name": live[0], "size": live[1]})),
    )
    .await;
    let address = "test_thing.a".parse().unwrap();
    let assumed = |name| ("test_thing.a".parse().unwrap(), Path::attr(name));
    let policy = Policy {
        assume: assume.map(assumed).into_iter().collect(),
        ..Policy::default()
    };
    let config = layout.object(&json!({"name": "web", "size": "big"}));
    let declared = Declaration {
        ops: &world.ops,
        address: &address,
        config: &config,
        ignore: &IgnoreChanges::None,
    };
    match adopter("", policy)
        .adopt_from_block(declared, &ImportKey::Id("thing".into()))
        .await
    {
        Err(errors) => errors[0].help.clone().unwrap(),
        Ok(None) => "Absent".to_owned(),
        Ok(Some(adoption)) => {
            assert_eq!(adoption.object.value.get("id"), Some(&"thing".into()));
            let notes = adoption
                .notes
                .iter()
                .map(|it| format!(" {}:{:?}", it.path, it.evidence));
            format!(
                "{:?}{}",
                adoption.planned.verdict,
                notes.collect::<String>()
            )
        }
    }
}

#[tokio::test]
async fn a_decoy_that_is_gone_shows_that_read_looks() {
    let cases = [
        (Reads::Always, ["web", "big"], "Unchanged name:Read"),
        (Reads::Always, ["web", "small"], "Update name:Read"),
        (Reads::Always, ["db", "big"], "Absent"),
        (
            Reads::Never,
            ["web", "small"],
            "Update name:Read size:Unverified",
        ),
        (
            Reads::Normalises,
            ["web", "small"],
            "Update name:Read size:Unverified",
        ),
    ];
    for (size, live, expected) in cases {
        assert_eq!(
            adopt([Reads::FindsObject, size], live, None).await,
            expected
        );
    }
}

#[tokio::test]
async fn so_does_a_required_value_that_read_reports() {
    let reads = [Reads::Always, Reads::Always];
    assert_eq!(adopt(reads, ["web", "big"], None).await, "Unchanged");
    assert_eq!(adopt(reads, ["db", "big"], None).await, "Replace");
}

#[tokio::test]
async fn without_proof_the_object_needs_the_users_word() {
    let (reads, live) = ([Reads::Never, Reads::Never], ["db", "small"]);
    assert!(
        adopt(reads, live, None)
            .await
            .ends_with("--assume test_thing.a.id")
    );
    let assumed = "id:Assumed name:Assumed size";
    assert_eq!(
        adopt(reads, live, Some("id")).await,
        format!("Update {assumed}:Unverified")
    );
    assert_eq!(
        adopt(reads, live, Some("size")).await,
        format!("Unchanged {assumed}:Assumed")
    );
}

#[tokio::test]
async fn a_read_that_alternates_does_not_hide_what_it_first_reported() {
    let help = adopt(
        [Reads::FindsObject, Reads::Alternates],
        ["web", "small"],
        None,
    )
    .await;
    assert!(help.starts_with("Make the live object agree"), "{help}");
}
