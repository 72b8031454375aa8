//! What the user is willing to assume.

use serde_json::json;

use super::layout::{Field, Layout, Reads};
use super::support::{adopt, adopter, required, summary};
use crate::adopt::Policy;
use crate::adopt::policy::how_to_assume;
use crate::value::Path;

#[tokio::test]
async fn policies() {
    let layout = Layout::of([
        Field::text("inferred", Reads::Never).default("x"),
        Field::text("needed", Reads::Never).with(required),
        Field::text("source", Reads::WhenSetRemotely).forcing(),
    ]);
    let policy = |assume: &[&str], assume_unverified, no_assume| Policy {
        assume: Vec::from_iter(
            assume
                .iter()
                .map(|a| ("test_thing.a".parse().unwrap(), Path::attr(*a))),
        ),
        assume_unverified,
        no_assume,
    };
    let trusted = "Unchanged inferred:Directive needed:Assumed source:Assumed";
    let cases = [
        (
            policy(&[], false, false),
            "Replace blocked inferred:Directive needed:Assumed source:Unverified",
            0,
        ),
        (policy(&["source", "typo"], false, false), trusted, 1),
        (policy(&[], true, false), trusted, 0),
        (
            policy(&["source"], false, true),
            "Update inferred:Unverified needed:Unverified source:Assumed",
            0,
        ),
    ];
    for (policy, expected, unused) in cases {
        let adopter = adopter("", policy);
        let config = json!({"inferred": "y", "needed": "k", "source": "s"});
        let adoption = adopt(&adopter, &layout, json!({}), config).await;
        assert_eq!(summary(&adoption), expected);
        assert_eq!(adopter.unused_assumptions().len(), unused);
    }
}

#[test]
fn the_flag_that_an_error_offers_can_be_pasted_into_a_shell() {
    let address = r#"test_thing.a["it's $HOME"]"#;
    let help = how_to_assume(&address.parse().unwrap(), &Path::attr("size"));
    let flag = &help[help.find("--assume").unwrap()..];
    let expected = ["--assume".to_owned(), format!("{address}.size")];
    assert_eq!(shlex::split(flag).unwrap(), expected);
}
