//! Generation against a scripted provider, for schemas that no provider in the lab has.

use std::collections::HashSet;

use serde_json::json;

use super::{Existing, Surroundings, document, draft};
use crate::address::{Key, ModulePath, ProviderAddr, ProviderConfigAddr};
use crate::adopt::tests::scripted::{Field, Layout, Reads, World};
use crate::adopt::{Adopter, Policy};
use crate::rules::tests::rules;
use crate::value::Type;

async fn generated(layout: &Layout, live: &serde_json::Value) -> String {
    let world = World::new(layout, layout.object(live)).await;
    let subject = Existing {
        address: "test_thing.a".parse().unwrap(),
        provider: ProviderConfigAddr {
            module: ModulePath::default(),
            provider: ProviderAddr::public("example", "test"),
            alias: None,
            key: Key::default(),
        },
        schema: world.ops.schema().clone(),
        object: world.import().await,
        import_key: None,
    };
    let adopter = Adopter::new(rules("").unwrap().into(), Policy::default());
    let surroundings = Surroundings::new([&subject]);
    let drafts = [draft(&adopter, &world.ops, &subject, &surroundings)
        .await
        .unwrap()];
    document(&drafts, &[], &HashSet::new(), None).unwrap()
}

#[tokio::test]
async fn only_the_providers_own_word_turns_a_list_of_objects_into_blocks() {
    let ports = Type::list(Type::object([("number", Type::Number)]));
    let layout = Layout::of([
        Field::text("id", Reads::Always).with(|id| id.computed = true),
        Field::new("ports", ports, Reads::Always),
    ]);
    let live = json!({"id": "chosen", "ports": [{"number": 80}]});

    let text = generated(&layout, &live).await;
    assert!(text.contains("ports = ["), "{text}");
    assert!(text.contains("\"chosen\""), "{text}");

    let text = generated(&layout.legacy(), &live).await;
    assert!(text.contains("ports {"), "{text}");
    assert!(!text.contains("\"chosen\""), "{text}");
}
