//! What Read itself can be made to show, with no rule.

use serde_json::json;

use super::layout::{Field, Layout, Reads};
use super::support::{adopt, adopter, sensitive, summary};
use super::world::World;
use crate::adopt::Policy;
use crate::schema::Nesting;
use crate::value::Type;

#[tokio::test]
async fn a_spelling_is_accepted_only_if_read_compares_it_with_the_live_value() {
    let cases = [
        (Reads::KeepsSpelling, "WEB", "Unchanged a:Equivalent"),
        (Reads::KeepsSpelling, "DB", "Replace"),
        (Reads::KeepsAnyArn, "arn:db", "Replace"),
        (Reads::PrefersPrior, "WEB", "Replace"),
        (Reads::Always, "WEB", "Replace"),
    ];
    for (reads, configured, expected) in cases {
        let layout = Layout::of([Field::text("a", reads).forcing()]);
        let (live, config) = (json!({"a": "web"}), json!({ "a": configured }));
        let adoption = adopt(&adopter("", Policy::default()), &layout, live, config).await;
        assert_eq!(summary(&adoption), expected, "{reads:?} {configured}");
    }
}

#[tokio::test]
async fn no_replacement_rests_on_a_spelling_that_could_not_be_tried() {
    let layout = Layout::of([Field::text("a", Reads::KeepsSpelling).forcing()]);
    let world = World::new(&layout, layout.object(&json!({"a": "web"}))).await;
    world.fail_reads(1, 2);
    let config = layout.object(&json!({"a": "WEB"}));
    let (adoption, _) = world
        .adopt(&adopter("", Policy::default()), &config, None)
        .await;
    assert_eq!(summary(&adoption), "Replace blocked a:Unverified");
}

#[tokio::test]
async fn a_list_that_read_filters_by_the_state_is_confirmed_element_by_element() {
    let layout = Layout::of([Field::new("a", Type::list(Type::String), Reads::Filters)]);
    for (configured, action) in [(["x", "y"], "Unchanged"), (["x", "z"], "Update")] {
        let (live, config) = (json!({"a": ["x", "y"]}), json!({ "a": configured }));
        let adoption = adopt(&adopter("", Policy::default()), &layout, live, config).await;
        assert_eq!(summary(&adoption), format!("{action} a:Read a:Unchecked"));
    }
}

#[tokio::test]
async fn a_block_that_read_fills_once_it_is_named_is_confirmed_field_by_field() {
    let mut inner = Layout::of([
        Field::text("password", Reads::Never).with(sensitive),
        Field::text("role", Reads::Always),
    ]);
    inner.only_if_named = true;
    let layout = Layout::default().nest("user", Nesting::List, inner);
    let user = |key, role| json!({"user": [{"key": key, "password": "s3cret", "role": role}]});
    let cases = [
        (
            user("a", "reader"),
            "Unchanged user:Read user:Unchecked user[0].password:Assumed",
        ),
        (
            user("a", "admin"),
            "Update user:Read user:Unchecked user[0].password:Assumed",
        ),
        (user("b", "reader"), "Replace"),
    ];
    for (config, expected) in cases {
        let adopter = adopter("", Policy::default());
        let adoption = adopt(&adopter, &layout, user("a", "reader"), config).await;
        assert_eq!(summary(&adoption), expected);
    }
}

#[tokio::test]
async fn an_importers_sentinel_is_not_stored() {
    let password = Field {
        sentinel: Some("ignored-as-imported".into()),
        ..Field::text("password", Reads::Never).with(sensitive)
    };
    let layout = Layout::of([password]).legacy();
    let cases = [
        (json!({"password": "s3cret"}), "Unchanged password:Assumed"),
        (json!({}), "Unchanged password:Unchecked"),
    ];
    for (config, expected) in cases {
        let adopter = adopter("", Policy::default());
        let adoption = adopt(&adopter, &layout, json!({}), config.clone()).await;
        assert_eq!(summary(&adoption), expected);
        assert_eq!(adoption.object.value, layout.object(&config));
    }
}

#[tokio::test]
async fn an_id_that_read_corrects_by_itself_is_not_another_object() {
    let id = Field::text("id", Reads::SettlesLate).with(super::support::computed);
    let layout = Layout::of([id, Field::text("a", Reads::WhenAsked)]);
    let (live, config) = (json!({"id": "thing", "a": "x"}), json!({"a": "x"}));
    let adoption = adopt(&adopter("", Policy::default()), &layout, live, config).await;
    assert_eq!(summary(&adoption), "Unchanged a:Read");
}
