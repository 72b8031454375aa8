//! Witnesses that run where the provider plans no change, on import and afterwards.

use serde_json::json;

use super::layout::{Field, Layout, Reads};
use super::support::{adopt, adopter, clause, summary};
use super::world::World;
use crate::adopt::{Declaration, ImportedObject, Policy};
use crate::diff::Verdict;
use crate::schema::{IgnoreChanges, Nesting};
use crate::value::Type;

const WITNESS: &str = "witness \"test_live\" {}\n";

fn flag() -> Field {
    Field::new("a", Type::Bool, Reads::ReportsFalse).default(true)
}

fn correction() -> String {
    clause(
        "implied",
        "a",
        &format!("{WITNESS}equals = witness.a\noverwritten = true"),
    )
}

#[tokio::test]
async fn a_witness_corrects_a_read_that_agrees_with_the_block() {
    let cases = [
        (true, json!({"a": false}), "Update a:Read"),
        (true, json!({}), "Unchanged a:Read"),
        (false, json!({"a": false}), "Unchanged"),
        (false, json!({}), "Update"),
    ];
    for (live, config, expected) in cases {
        let adopter = adopter(&correction(), Policy::default());
        let adoption = adopt(
            &adopter,
            &Layout::of([flag()]),
            json!({ "a": live }),
            config,
        )
        .await;
        assert_eq!(summary(&adoption), expected);
    }
}

#[tokio::test]
async fn a_correction_lasts_only_while_its_witness_agrees() {
    let (layout, adopter) = (
        Layout::of([flag()]),
        adopter(&correction(), Policy::default()),
    );
    let stored = layout.object(&json!({"a": true}));
    for live in [true, false] {
        let live = layout.object(&json!({ "a": live }));
        let world = World::new(&layout, live.clone()).await;
        let object = stored.clone().into();
        let refresh = || adopter.refresh(&world.ops, &object);
        assert_eq!(refresh().await.unwrap().unwrap().value, live);
        world.fail_reads(1, 2);
        assert!(refresh().await.is_err());

        let result = layout.object(&json!({"a": false}));
        assert_eq!(
            adopter
                .after_apply(&world.ops, &stored, &stored, &result)
                .unwrap(),
            stored
        );
    }
}

#[tokio::test]
async fn a_spelling_that_read_overwrites_is_kept_while_it_is_one() {
    let layout = Layout::of([Field::text("a", Reads::Always).forcing()]);
    let rule = clause(
        "equivalent",
        "a",
        "when = lower(value) == live\noverwritten = true",
    );
    let (adopter, config) = (
        adopter(&rule, Policy::default()),
        layout.object(&json!({"a": "X"})),
    );
    for (live, expected, refreshed) in [("x", "Unchanged a:Equivalent", "X"), ("y", "Replace", "y")]
    {
        let world = World::new(&layout, layout.object(&json!({ "a": live }))).await;
        assert_eq!(
            summary(&world.adopt(&adopter, &config, None).await.0),
            expected
        );
        let read = adopter.refresh(&world.ops, &config.clone().into()).await;
        assert_eq!(
            read.unwrap().unwrap().value,
            layout.object(&json!({ "a": refreshed }))
        );
    }
}

#[tokio::test]
async fn a_named_witness_is_read_once_for_all_elements_and_only_if_it_is_needed() {
    let inner = Layout::of([Field::text("a", Reads::Never)]);
    let layout = Layout::default().nest("b", Nesting::List, inner);
    let arguments = "witnesses = [\"live\", \"unused\"]\nequals = witness.live.b[indexes[0]].a";
    let rule =
        "witness \"test_live\" \"live\" {}\n".to_owned() + &clause("implied", "b.a", arguments);
    let object = layout.object(&json!({"b": [{"key": "k", "a": "x"}, {"key": "l", "a": "y"}]}));
    let world = World::new(&layout, object.clone()).await;
    let (adoption, _) = world
        .adopt(&adopter(&rule, Policy::default()), &object, None)
        .await;
    assert_eq!(summary(&adoption), "Unchanged b[0].a:Read b[1].a:Read");
    // The import, the witness, the read that stores its values, and the test's own refresh.
    assert_eq!(
        world
            .provider
            .reads
            .load(std::sync::atomic::Ordering::Relaxed),
        4
    );

    let misspelt = adopter(&rule.replace("[\"live\",", "[\"lvie\","), Policy::default());
    let errors = world
        .try_adopt(&misspelt, &object, None)
        .await
        .err()
        .unwrap();
    assert!(errors[1].summary.ends_with("named \"lvie\""));
}

#[tokio::test]
async fn a_recorded_value_is_checked_against_its_witness() {
    let layout = Layout::of([Field::text("a", Reads::Never)]);
    let stored = layout.object(&json!({"a": "recorded"}));
    let cases = [
        (
            clause(
                "read",
                "a",
                &format!("{WITNESS}confirm = witness.a == value"),
            ),
            None,
        ),
        (
            clause("implied", "a", &format!("{WITNESS}equals = witness.a")),
            Some("changed"),
        ),
    ];
    for (rule, if_changed) in cases {
        let adopter = adopter(&rule, Policy::default());
        for (live, expected) in [("recorded", Some("recorded")), ("changed", if_changed)] {
            let world = World::new(&layout, layout.object(&json!({ "a": live }))).await;
            let (object, bare) = (stored.clone().into(), world.import().await);
            let recheck = || adopter.recheck(&world.ops, &stored, &object, &[], &bare);
            assert_eq!(
                recheck().await.unwrap().value,
                layout.object(&json!({ "a": expected }))
            );
            world.fail_reads(0, 2);
            assert!(recheck().await.is_err());
        }
    }
}

#[tokio::test]
async fn a_replacement_that_only_the_other_tools_would_plan_gets_a_warning() {
    let rule = clause(
        "equivalent",
        "a",
        "when = lower(value) == live\noverwritten = true",
    );
    let no_probe = format!("{rule}no_probe {{\nreason = \"It writes.\"\n}}");
    let field = Field::text("a", Reads::Always);
    let cases = [
        (&rule, field.clone().forcing(), Some("would")),
        (&rule, field.clone(), None),
        (&no_probe, field.forcing(), Some("may")),
    ];
    for (rule, field, certainty) in cases {
        let (adopter, layout) = (adopter(rule, Policy::default()), Layout::of([field]));
        let world = World::new(&layout, layout.object(&json!({"a": "x"}))).await;
        let declared = Declaration {
            ops: &world.ops,
            address: &"test_thing.a".parse().unwrap(),
            config: &layout.object(&json!({"a": "X"})),
            ignore: &IgnoreChanges::None,
        };
        let imported = ImportedObject {
            declared,
            bare: world.import().await,
            recorded: None,
        };
        let adoption = adopter.adopt(imported).await.unwrap();
        assert_eq!(adoption.planned.verdict, Verdict::Unchanged);
        let warning = adopter
            .warn_if_terraform_would_replace(declared, &adoption)
            .await
            .unwrap();
        assert_eq!(
            warning.map(|it| it.summary.clone()),
            certainty.map(|it| format!("Terraform and OpenTofu {it} replace this object"))
        );
    }
}
