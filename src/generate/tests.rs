//! Generation against a scripted provider, for schemas that no provider in the lab has.

use std::collections::HashSet;
use std::sync::Arc;

use serde_json::json;

use super::references::Index;
use super::{Existing, Surroundings, documents, draft};
use crate::address::{Key, ModulePath, ProviderAddr, ProviderConfigAddr};
use crate::adopt::tests::layout::{Field, Layout, Reads};
use crate::adopt::tests::world::World;
use crate::adopt::{Adopter, Policy};
use crate::provider::Object;
use crate::rules::tests::rules;
use crate::schema::{Attribute, Block, Nesting, Schema};
use crate::value::{Name, Type, Value};

fn existing(address: &str, schema: Arc<Schema>, object: Object) -> Existing {
    Existing {
        address: address.parse().unwrap(),
        provider: ProviderConfigAddr {
            module: ModulePath::default(),
            provider: ProviderAddr::public("example", "test"),
            alias: None,
            key: Key::default(),
        },
        schema,
        object,
        import_key: None,
    }
}

async fn generated(layout: &Layout, live: &serde_json::Value) -> String {
    generated_with(layout, live, "", 0).await
}

async fn generated_with(
    layout: &Layout,
    live: &serde_json::Value,
    rule_text: &str,
    failing_reads: usize,
) -> String {
    let world = World::new(layout, layout.object(live)).await;
    let schema = world.ops.schema().clone();
    let subject = existing("test_thing.a", schema, world.import().await);
    let adopter = Adopter::new(rules(rule_text).unwrap().into(), Policy::default());
    let surroundings = Surroundings::new([&subject]);
    world.fail_reads(0, failing_reads);
    let drafts = [draft(&adopter, &world.ops, &subject, &surroundings)
        .await
        .unwrap()];
    let texts = documents(&drafts, &[], &HashSet::new(), None, &|_| String::new());
    texts.unwrap().into_values().collect()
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

#[tokio::test]
async fn a_write_clause_gives_a_value_and_a_failed_witness_is_said() {
    let layout = Layout::of([
        Field::text("id", Reads::Always).with(|id| id.computed = true),
        Field::text("label", Reads::WhenAsked),
    ]);
    let live = json!({"id": "thing", "label": "blue"});
    let rule = r#"
        rule "test_thing" {
          write {
            attributes = ["label"]
            witness "test_live" {}
            equals = witness.label
            reason = "Read reports it only when asked."
          }
        }"#;
    assert!(!generated(&layout, &live).await.contains("label"));

    let text = generated_with(&layout, &live, rule, 0).await;
    assert!(text.contains("label = \"blue\""), "{text}");
    assert!(!text.contains("To be corrected"), "{text}");

    let text = generated_with(&layout, &live, rule, 2).await;
    let failure = "To be corrected: The live value of `label` could not be checked";
    assert!(text.contains(failure), "{text}");
}

#[tokio::test]
async fn a_block_that_lacks_a_required_value_is_written_if_the_plan_needs_it() {
    let target = Field::text("target", Reads::Always).with(|it| {
        (it.required, it.optional) = (true, false);
    });
    let layout = Layout::of([Field::text("id", Reads::Always).with(|id| id.computed = true)]).nest(
        "logs",
        Nesting::List,
        Layout::of([target]),
    );
    let text = generated(&layout, &json!({"id": "thing", "logs": [{"target": ""}]})).await;
    assert!(text.contains("logs {"), "{text}");
    assert!(!text.contains("To be corrected"), "{text}");
}

/// An object whose arguments are all required, beside its computed attributes.
fn object(address: &str, arguments: &[(&str, &str)], computed: &[(&str, &str)]) -> Existing {
    let attribute = |name: &str, required: bool| {
        let attribute = Attribute {
            required,
            optional: false,
            computed: !required,
            ..Attribute::optional(Type::String)
        };
        (Name::from(name), attribute)
    };
    let attributes = (arguments.iter().map(|(name, _)| attribute(name, true)))
        .chain(computed.iter().map(|(name, _)| attribute(name, false)));
    let schema = Schema {
        deprecated: false,
        version: 0,
        block: Block::new(attributes, []),
        identity: None,
    };
    let values = arguments.iter().chain(computed);
    let value = Value::object(values.map(|(name, text)| (*name, Value::from(*text))));
    existing(address, schema.into(), value.into())
}

fn reference(owners: &[Existing], user: &Existing, argument: &str, text: &str) -> Option<String> {
    let index = Index::new(owners);
    let (handle, _) = index.find(user, &[argument.into()], text)?;
    Some(format!("{}.{}", handle.owner.address, handle.path))
}

#[test]
fn a_name_leads_only_to_the_object_under_the_same_parent() {
    let network = |address, group| object(address, &[("name", "main"), ("group_name", group)], &[]);
    let networks = [
        network("test_network.staging", "staging"),
        network("test_network.production", "production"),
    ];
    let found = |group, argument| {
        let subnet = object("test_subnet.a", &[("group_name", group)], &[]);
        reference(&networks, &subnet, argument, "main")
    };
    let expected = "test_network.production.name";
    assert_eq!(found("Production", "network_name").unwrap(), expected);
    assert_eq!(found("another", "network_name"), None);
    assert_eq!(found("production", "branch"), None);
}

#[test]
fn an_address_leads_to_the_one_object_that_was_given_it() {
    let host = "web-1.example.com";
    let user = object("test_record.a", &[], &[]);
    let found = |owners: &[Existing]| reference(owners, &user, "target", host);
    let balancer = |address| object(address, &[], &[("dns_name", host)]);
    assert_eq!(
        found(&[balancer("test_lb.a")]).unwrap(),
        "test_lb.a.dns_name"
    );
    assert_eq!(found(&[balancer("test_lb.a"), balancer("test_lb.b")]), None);
    // This one repeats what somebody chose, and the next says nothing of where the object is reached.
    let chosen = object("test_site.a", &[("host", host)], &[("fqdn", host)]);
    assert_eq!(found(&[chosen]), None);
    assert_eq!(found(&[object("test_lb.a", &[], &[("owner", host)])]), None);
}
