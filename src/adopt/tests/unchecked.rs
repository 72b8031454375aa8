//! Notes on values that nobody has seen although the plan has no difference there.

use serde_json::json;

use super::layout::{Field, Layout, Reads};
use super::support::{adopt, adopter, clause, summary};
use crate::adopt::Policy;
use crate::schema::Nesting;
use crate::value::Type;

#[tokio::test]
async fn an_argument_that_the_block_leaves_out_is_noted_unless_somebody_can_see_it() {
    use Reads::*;
    let a = |reads| Field::text("a", reads);
    let examined = |kind, arguments| format!("examined = true\n{}", clause(kind, "a", arguments));
    let (noted, silent) = ("Unchanged a:Unchecked", "Unchanged");
    let cases = [
        (a(Never), String::new(), noted),
        (a(Fails), String::new(), noted),
        (a(Always), String::new(), silent),
        (a(WhenAsked), String::new(), silent),
        (a(Never).with(|a| a.computed = true), String::new(), silent),
        (a(Never), clause("directive", "a", ""), silent),
        (
            a(WhenSetRemotely),
            clause("read", "a", "confirm = false"),
            silent,
        ),
        (a(Never), "examined = true".to_owned(), silent),
        (a(Never), examined("assumed", ""), noted),
        (
            a(Never),
            examined("assumed", "when = length(value) > 3"),
            noted,
        ),
        (a(Never), examined("assumed", "when = false"), silent),
        (a(Never), examined("unverified", ""), noted),
        (a(Never), examined("unchecked", ""), noted),
        (
            a(Never),
            examined("unchecked", "when = false") + &clause("assumed", "a", ""),
            silent,
        ),
        (
            a(Never),
            examined("implied", "equals = \"\"") + &clause("assumed", "a", ""),
            silent,
        ),
    ];
    for (field, rule, expected) in cases {
        let (adopter, layout) = (adopter(&rule, Policy::default()), Layout::of([field]));
        let adoption = adopt(&adopter, &layout, json!({}), json!({})).await;
        assert_eq!(summary(&adoption), expected, "{layout:?} {rule}");
    }
}

#[tokio::test]
async fn a_live_value_that_read_reports_only_when_asked_is_noted() {
    let layout = Layout::of([Field::text("a", Reads::WhenAsked)]);
    let adopter = adopter("", Policy::default());
    let adoption = adopt(&adopter, &layout, json!({"a": "x"}), json!({})).await;
    assert_eq!(summary(&adoption), "Unchanged a:Unchecked");
}

#[tokio::test]
async fn a_rule_can_note_an_argument_that_the_block_sets() {
    let layout = Layout::of([Field::text("a", Reads::Always)]);
    for (arguments, expected) in [
        ("even_if_set = true", "Unchanged a:Unchecked"),
        ("", "Unchanged"),
    ] {
        let adopter = adopter(&clause("unchecked", "a", arguments), Policy::default());
        let adoption = adopt(&adopter, &layout, json!({"a": "x"}), json!({"a": "x"})).await;
        assert_eq!(summary(&adoption), expected);
    }
}

#[tokio::test]
async fn a_write_only_argument_that_is_left_out_has_no_note_on_its_counter() {
    let layout = Layout::of([
        Field::text("data", Reads::Always),
        Field::text("data_wo", Reads::Never).with(|a| a.write_only = true),
        Field::new("data_wo_version", Type::Number, Reads::Never).default(0),
    ]);
    let (adopter, object) = (adopter("", Policy::default()), json!({"data": "x"}));
    let adoption = adopt(&adopter, &layout, object.clone(), object).await;
    assert_eq!(summary(&adoption), "Unchanged");
}

#[tokio::test]
async fn a_value_whose_difference_the_provider_suppresses_is_assumed_wherever_it_is() {
    let suppressed = |ty| Field {
        suppressed: true,
        ..Field::new("a", ty, Reads::Never)
    };
    let adopter = adopter("", Policy::default());
    for (ty, value) in [
        (Type::Bool, json!(false)),
        (Type::Number, json!(0)),
        (Type::String, json!("x")),
    ] {
        let layout = Layout::of([suppressed(ty.clone())]).legacy();
        let adoption = adopt(&adopter, &layout, json!({}), json!({ "a": value })).await;
        assert_eq!(summary(&adoption), "Unchanged a:Assumed");

        let layout = Layout::default().nest("b", Nesting::Set, Layout::of([suppressed(ty)]));
        let (live, config) = (
            json!({"b": [{"key": "k"}]}),
            json!({"b": [{"key": "k", "a": value}]}),
        );
        let adoption = adopt(&adopter, &layout.legacy(), live, config).await;
        assert_eq!(summary(&adoption), "Unchanged b:Assumed");
    }
}

#[tokio::test]
async fn a_value_that_only_agrees_with_the_importers_guess_is_assumed() {
    let rule = clause("assumed", "a", "guessed = true");
    for (reads, expected) in [
        (Reads::PrefersPrior, "Unchanged a:Assumed"),
        (Reads::Always, "Unchanged"),
    ] {
        let (adopter, layout) = (
            adopter(&rule, Policy::default()),
            Layout::of([Field::text("a", reads)]),
        );
        let adoption = adopt(&adopter, &layout, json!({"a": "x"}), json!({"a": "x"})).await;
        assert_eq!(summary(&adoption), expected);
    }
}

#[tokio::test]
async fn a_collection_that_read_reports_only_when_asked_may_have_more_elements() {
    let (map, list) = (Type::map(Type::String), Type::list(Type::String));
    let cases = [
        (map, Reads::WhenAsked, json!({"k": "x"}), json!({"k": "x"})),
        (list, Reads::Filters, json!(["x", "y"]), json!(["x"])),
    ];
    for (ty, reads, live, config) in cases {
        let (adopter, layout) = (
            adopter("", Policy::default()),
            Layout::of([Field::new("a", ty, reads)]),
        );
        let adoption = adopt(&adopter, &layout, json!({"a": live}), json!({"a": config})).await;
        assert_eq!(summary(&adoption), "Unchanged a:Read a:Unchecked");
    }
}
