//! Write-only arguments that Read hands back.

use serde_json::{Value as Json, json};

use super::layout::{Field, Layout, Reads};
use super::support::{adopt, adopter, clause, sensitive, summary};
use crate::adopt::Policy;
use crate::schema::Attribute;

#[tokio::test]
async fn a_write_only_value_is_withheld_under_any_name() {
    let computed = |a: &mut Attribute| a.computed = true;
    let layout = Layout::of([
        Field::text("token_wo", Reads::Never).with(|a| a.write_only = true),
        Field::text("token", Reads::Always),
        Field::text("copy", Reads::Always)
            .with(sensitive)
            .with(computed),
        Field::text("named", Reads::Always).with(computed),
        Field::text("other", Reads::Always)
            .with(sensitive)
            .with(computed),
    ]);
    let live = json!({"token": "earlier", "copy": "s3cret", "named": "<s3cret>", "other": "kept"});
    let adopter = adopter(&clause("withheld", "named", ""), Policy::default());
    let adoption = adopt(&adopter, &layout, live, json!({"token_wo": "s3cret"})).await;
    assert_eq!(summary(&adoption), "Unchanged");
    assert_eq!(
        adoption.object.value,
        layout.object(&json!({"other": "kept"}))
    );
}

#[tokio::test]
async fn a_write_only_value_is_not_assumed_against_what_read_reports() {
    let layout = Layout::of([
        Field::text("token_wo", Reads::Never).with(|a| a.write_only = true),
        Field::text("token_wo_version", Reads::Never),
        Field::text("token", Reads::Always),
    ]);
    let cases = [
        (Json::Null, "Unchanged token_wo_version:Assumed"),
        (json!("new"), "Unchanged token_wo_version:Assumed"),
        (json!("old"), "Update token_wo_version:Unverified"),
    ];
    for (live, expected) in cases {
        let config = json!({"token_wo": "new", "token_wo_version": "1"});
        let adopter = adopter("", Policy::default());
        let adoption = adopt(&adopter, &layout, json!({"token": live}), config).await;
        assert_eq!(summary(&adoption), expected, "{live}");
    }
}
