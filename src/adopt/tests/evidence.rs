//! What inference and each kind of clause make of a difference.

use serde_json::{Value as Json, json};

use super::layout::{Field, Layout, Reads};
use super::support::{adopt, adopter, clause, required, sensitive, summary};
use super::world::World;
use crate::adopt::Policy;
use crate::schema::Nesting;
use crate::value::{Marks, Type, Value};

#[tokio::test]
async fn inference() {
    use Reads::*;
    let a = |reads| Field::text("a", reads);
    let map = |reads| Field::new("a", Type::map(Type::String), reads);
    let (null, x, y) = (Json::Null, json!("x"), json!("y"));
    let cases = [
        (a(Always), &x, &y, "Update"),
        (a(Always).forcing(), &null, &y, "Replace"),
        (
            a(Never).default("x"),
            &x,
            &null,
            "Unchanged a:Default a:Unchecked",
        ),
        (a(Never).default("x"), &y, &y, "Unchanged a:Directive"),
        (
            a(PrefersPrior).default("x"),
            &x,
            &y,
            "Unchanged a:Directive",
        ),
        (a(PrefersPrior).default("z"), &x, &y, "Update"),
        (a(Always).default("x"), &x, &y, "Update"),
        (
            a(Never).default("x").forcing(),
            &y,
            &y,
            "Replace blocked a:Unverified",
        ),
        (a(WhenAsked), &x, &x, "Unchanged a:Read"),
        (a(WhenAsked), &x, &y, "Update a:Read"),
        (a(WhenAsked), &null, &y, "Update"),
        (a(WhenSetRemotely), &null, &y, "Update a:Unverified"),
        (a(Never).with(required), &x, &x, "Unchanged a:Assumed"),
        (a(Never).with(sensitive), &x, &x, "Unchanged a:Assumed"),
        (
            Field {
                suppressed: true,
                ..a(Never)
            },
            &x,
            &y,
            "Unchanged a:Assumed",
        ),
        (
            Field {
                suppressed: true,
                ..a(Never)
            },
            &x,
            &null,
            "Unchanged a:Unchecked",
        ),
        (a(WhenAsked).with(sensitive), &x, &x, "Unchanged a:Read"),
        (map(Never), &null, &json!({}), "Unchanged a:Equivalent"),
        (
            map(PrefersPrior),
            &json!({"k": "x"}),
            &json!({"k": "y"}),
            "Update",
        ),
    ];
    for (field, live, config, expected) in cases {
        let (adopter, layout) = (adopter("", Policy::default()), Layout::of([field]).legacy());
        let adoption = adopt(&adopter, &layout, json!({"a": live}), json!({"a": config})).await;
        assert_eq!(summary(&adoption), expected, "{layout:?} {live} {config}");
    }
}

#[tokio::test]
async fn rules_nominate_and_the_provider_decides() {
    use Reads::*;
    let on_a = |kind, arguments| clause(kind, "a", arguments);
    let witness = on_a("read", "confirm = upper(value) == object.b");
    let unverified = on_a("read", "confirm = null");
    let cases = [
        (
            on_a("directive", ""),
            PrefersPrior,
            "y",
            "Unchanged a:Directive",
        ),
        (on_a("directive", ""), Always, "y", "Replace"),
        (
            on_a("directive", "when = false"),
            Never,
            "y",
            "Replace blocked a:Unverified",
        ),
        (on_a("assumed", ""), Never, "y", "Unchanged a:Assumed"),
        (on_a("assumed", ""), PrefersPrior, "y", "Replace"),
        (
            on_a("assumed", "guessed = true"),
            PrefersPrior,
            "y",
            "Unchanged a:Assumed",
        ),
        (
            on_a("equivalent", "when = lower(value) == live"),
            PrefersPrior,
            "X",
            "Unchanged a:Equivalent",
        ),
        (
            on_a("equivalent", "when = lower(value) == live"),
            PrefersPrior,
            "Y",
            "Replace",
        ),
        (on_a("read", "confirm = false"), Never, "y", "Replace"),
        (witness.clone(), Never, "x", "Unchanged a:Read"),
        (witness + &on_a("assumed", ""), Never, "y", "Replace"),
        (
            unverified + &on_a("assumed", ""),
            Never,
            "y",
            "Unchanged a:Assumed",
        ),
        (
            on_a("read", "decoy = \"d\""),
            WhenAsked,
            "x",
            "Unchanged a:Read",
        ),
        (
            on_a("read", "decoy = value"),
            Never,
            "y",
            "Replace blocked a:Unverified",
        ),
        (
            on_a("unverified", "") + &on_a("assumed", ""),
            Never,
            "y",
            "Replace blocked a:Unverified",
        ),
    ];
    for (clauses, reads, configured, expected) in cases {
        let layout = Layout::of([Field::text("a", reads).forcing(), Field::text("b", Always)]);
        let (live, config) = (
            json!({"a": "x", "b": "X"}),
            json!({"a": configured, "b": "X"}),
        );
        let adoption = adopt(&adopter(&clauses, Policy::default()), &layout, live, config).await;
        assert_eq!(
            summary(&adoption),
            expected,
            "{clauses} {reads:?} {configured}"
        );
    }
}

#[tokio::test]
async fn a_nested_zero_forces_a_replacement_only_if_it_was_read() {
    // A Read that prefers the prior value looks like one that skips it and leaves the zero.
    for (reads, is_blocked) in [(Reads::PrefersPrior, true), (Reads::Always, false)] {
        for nesting in [Nesting::List, Nesting::Set] {
            let inner = Layout::of([Field::new("encrypted", Type::Bool, reads).forcing()]);
            let layout = Layout::default().legacy().nest("disk", nesting, inner);
            let disk = |encrypted| json!({"disk": [{"key": "a", "encrypted": encrypted}]});
            let adoption = adopt(
                &adopter("", Policy::default()),
                &layout,
                disk(false),
                disk(true),
            )
            .await;
            assert!(summary(&adoption).starts_with("Replace"));
            assert_eq!(adoption.blocked, is_blocked, "{}", summary(&adoption));
        }
    }
}

#[tokio::test]
async fn a_preset_secret_does_not_excuse_its_siblings() {
    for (nesting, path) in [(Nesting::List, "user[0].password"), (Nesting::Set, "user")] {
        let password = Field::text("password", Reads::Never).with(sensitive);
        let inner = Layout::of([password, Field::text("role", Reads::Always)]);
        let layout = Layout::default().nest("user", nesting, inner);
        let user = |role| json!({"user": [{"key": "a", "password": "s3cret", "role": role}]});
        let adopter = adopter("", Policy::default());
        for (role, action) in [("reader", "Unchanged"), ("admin", "Update")] {
            let adoption = adopt(&adopter, &layout, user("reader"), user(role)).await;
            assert_eq!(summary(&adoption), format!("{action} {path}:Assumed"));
            assert_eq!(adoption.object.value, layout.object(&user("reader")));
            assert!(!format!("{:?}", adoption.notes).contains("s3cret"));
        }
    }
}

#[tokio::test]
async fn a_preset_reaches_into_a_dynamic_value() {
    let layout = Layout::of([Field::new("body", Type::Dynamic, Reads::PrefersPrior)]);
    let adopter = adopter(&clause("assumed", "body.auth.token", ""), Policy::default());
    let live = json!({"body": {"auth": {"user": "a"}, "size": 1}});
    for (size, action) in [(1, "Unchanged"), (2, "Update")] {
        let config = json!({"body": {"auth": {"user": "a", "token": "t"}, "size": size}});
        let adoption = adopt(&adopter, &layout, live.clone(), config).await;
        assert_eq!(
            summary(&adoption),
            format!("{action} body.auth.token:Assumed")
        );
    }
}

#[tokio::test]
async fn a_failed_probe_costs_only_its_own_inference() {
    for fault in [
        Reads::Fails,
        Reads::Crashes,
        Reads::LosesObject,
        Reads::FindsAnother,
    ] {
        let layout = Layout::of([
            Field::text("a", Reads::Never).default("x"),
            Field::text("bad", fault).with(required).forcing(),
            Field::text("c", Reads::WhenAsked),
            Field::text("id", Reads::Always).with(|a| (a.optional, a.computed) = (false, true)),
        ]);
        let (live, config) = (
            json!({"id": "thing", "c": "x"}),
            json!({"bad": "x", "c": "x"}),
        );
        let adoption = adopt(&adopter("", Policy::default()), &layout, live, config).await;
        let expected = "Replace blocked a:Default a:Unchecked bad:Unverified c:Read";
        assert_eq!(summary(&adoption), expected, "{fault:?}");
    }
}

#[tokio::test]
async fn a_replacement_with_a_real_cause_is_not_blocked() {
    let fields = [("a", Reads::Never), ("b", Reads::Always)];
    let layout = Layout::of(fields.map(|(name, reads)| Field::text(name, reads).forcing()));
    let (live, config) = (json!({"b": "old"}), json!({"a": "x", "b": "new"}));
    let adoption = adopt(&adopter("", Policy::default()), &layout, live, config).await;
    assert_eq!(summary(&adoption), "Replace a:Unverified");
}

#[tokio::test]
async fn null_against_empty_forces_no_replacement_unless_a_read_shows_it() {
    let cases = [
        (Reads::Never, "Unchanged a:Equivalent"),
        (Reads::Fails, "Replace blocked a:Unverified"),
    ];
    for (reads, expected) in cases {
        let layout = Layout::of([Field::new("a", Type::list(Type::String), reads).forcing()]);
        let adoption = adopt(
            &adopter("", Policy::default()),
            &layout,
            json!({}),
            json!({"a": []}),
        )
        .await;
        assert_eq!(summary(&adoption), expected);
    }
}

#[tokio::test]
async fn an_unknown_value_is_never_preset() {
    let layout = Layout::of([Field::text("a", Reads::Never).with(required).forcing()]);
    let world = World::new(&layout, layout.object(&json!({}))).await;
    let policy = Policy {
        assume_unverified: true,
        ..Policy::default()
    };
    let config = Value::object([("a", Value::unknown(Type::String))]);
    let (adoption, calls) = world.adopt(&adopter("", policy), &config, None).await;
    assert_eq!(
        (&*summary(&adoption), calls),
        ("Replace blocked a:Unverified", 1)
    );
}

#[tokio::test]
async fn a_clean_object_takes_one_call() {
    let layout = Layout::of([Field::text("a", Reads::PrefersPrior).default("x")]);
    let world = World::new(&layout, layout.object(&json!({"a": "x"}))).await;
    let adopter = adopter("", Policy::default());
    let secret = Value::object([("a", Value::from("x").marked(Marks::SENSITIVE))]);
    let (adoption, calls) = world.adopt(&adopter, &secret, None).await;
    assert_eq!((&*summary(&adoption), calls), ("Unchanged", 1));
    assert_eq!(adoption.object.value.path_marks(), secret.path_marks());
}

#[tokio::test]
async fn one_objects_default_is_not_taken_for_anothers() {
    let adopter = adopter("", Policy::default());
    // As under two configurations of a provider, of which only the first gives it a default.
    let plain = Field::text("a", Reads::Never);
    let cases = [
        (plain.clone().default("x"), "Unchanged a:Directive"),
        (plain, "Update a:Unverified"),
    ];
    for (field, expected) in cases {
        let adoption = adopt(&adopter, &Layout::of([field]), json!({}), json!({"a": "y"})).await;
        assert_eq!(summary(&adoption), expected);
    }
}

#[tokio::test]
async fn only_the_providers_own_word_makes_false_stand_for_null() {
    let id = Field::text("id", Reads::Always).with(|id| id.computed = true);
    let layout = Layout::of([id, Field::new("a", Type::Bool, Reads::PrefersPrior)]);
    let (adopter, live) = (adopter("", Policy::default()), json!({"a": false}));
    let newer = adopt(&adopter, &layout, live.clone(), json!({})).await;
    assert_eq!(summary(&newer), "Update");
}

#[tokio::test]
async fn on_an_examined_type_only_a_clause_names_a_directive() {
    let layout = Layout::of([Field::new("a", Type::Bool, Reads::WhenSetRemotely).default(false)]);
    let cases = [
        (String::new(), "Unchanged a:Directive"),
        ("examined = true".to_owned(), "Update a:Unverified"),
        (
            format!("examined = true\n{}", clause("directive", "a", "")),
            "Unchanged a:Directive",
        ),
    ];
    for (rule, expected) in cases {
        let adopter = adopter(&rule, Policy::default());
        let adoption = adopt(&adopter, &layout, json!({}), json!({"a": true})).await;
        assert_eq!(summary(&adoption), expected, "{rule}");
    }
}

#[tokio::test]
async fn a_guard_that_fails_forbids_later_clauses_and_inference() {
    let layout = Layout::of([
        Field::text("key_wo_version", Reads::Never).with(required),
        Field::text("mode", Reads::Always),
    ]);
    let guarded = |mode| {
        clause(
            "assumed",
            "key_wo_version",
            &format!("when = object.mode == \"{mode}\""),
        )
    };
    let (refused, accepted) = (
        "Update key_wo_version:Unverified",
        "Unchanged key_wo_version:Assumed",
    );
    let cases = [
        // The conventions have a clause for this name too.
        (guarded("key"), refused),
        (
            guarded("key") + &clause("directive", "key_wo_version", ""),
            refused,
        ),
        (
            guarded("key") + "}\nrule \"test_*\" {\n" + &guarded("none"),
            refused,
        ),
        (guarded("key") + &guarded("none"), accepted),
    ];
    for (clauses, expected) in cases {
        let (live, config) = (
            json!({"mode": "none"}),
            json!({"mode": "none", "key_wo_version": "1"}),
        );
        let adoption = adopt(&adopter(&clauses, Policy::default()), &layout, live, config).await;
        assert_eq!(summary(&adoption), expected, "{clauses}");
    }
}

#[tokio::test]
async fn an_implied_value_is_compared_even_when_it_is_not_configured() {
    let rule = clause("implied", "a", "equals = lower(object.b)");
    let (null, x, y) = (Json::Null, json!("x"), json!("y"));
    let cases = [
        (Reads::Never, &x, &null, "Update a:Read"),
        (Reads::Never, &x, &y, "Update a:Read"),
        (Reads::Never, &x, &x, "Unchanged a:Read"),
        (Reads::Always, &y, &y, "Unchanged"),
        (Reads::Always, &null, &null, "Unchanged"),
    ];
    for (reads, live, config, expected) in cases {
        let adopter = adopter(&rule, Policy::default());
        let layout = Layout::of([Field::text("a", reads), Field::text("b", Reads::Always)]);
        let [live, config] = [live, config].map(|a| json!({"a": a, "b": "X"}));
        let adoption = adopt(&adopter, &layout, live, config).await;
        assert_eq!(summary(&adoption), expected, "{reads:?}");
    }
}
