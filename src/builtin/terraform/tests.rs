use super::Terraform;
use crate::address::{Mode, ProviderAddr};
use crate::diff::Verdict;
use crate::provider::Plugin;
use crate::provider::tests::{
    NOTHING, config, converge, create, expr, in_process, operations, pool,
};
use crate::state::{Attributes, StoredObject};
use crate::value::Marks;

fn terraform() -> Plugin {
    in_process(&pool(1), Terraform::default())
}

#[tokio::test]
async fn data_follows_its_input_and_is_replaced_by_its_triggers() {
    let ops = operations(&terraform(), Mode::Managed, "terraform_data").await;
    let created = create(&ops, &config(&ops, "input = { a = 1 }")).await;
    let created = ops.upgrade(&ops.store(&created).unwrap()).await.unwrap();
    assert_eq!(created.value.get("output"), Some(&expr("{ a = 1 }")));
    for (text, action) in [
        ("input = { a = 1 }", Verdict::Unchanged),
        ("", Verdict::Update),
        ("triggers_replace = 1", Verdict::Replace),
    ] {
        assert_eq!(
            ops.plan(Some(&created), &config(&ops, text), NOTHING)
                .await
                .unwrap()
                .verdict,
            action
        );
    }
    let updated = converge(&ops, Some(&created), &config(&ops, "input = 2"))
        .await
        .object
        .unwrap()
        .value;
    assert_eq!(
        (updated.get("output"), updated.get("id")),
        (Some(&2.into()), created.value.get("id"))
    );
}

#[tokio::test]
async fn a_null_resource_moves_without_a_change() {
    let ops = operations(&terraform(), Mode::Managed, "terraform_data").await;
    let attributes = Attributes::Json(r#"{"id":"7","triggers":{"a":"b"}}"#.into());
    let stored = StoredObject {
        attributes,
        ..Default::default()
    };
    let null = ProviderAddr::public("hashicorp", "null");
    let moved = ops
        .move_from(&null, "null_resource", &stored)
        .await
        .unwrap();
    let planned = ops
        .plan(
            Some(&moved),
            &config(&ops, "triggers_replace = { a = \"b\" }"),
            NOTHING,
        )
        .await;
    assert_eq!(planned.unwrap().verdict, Verdict::Unchanged);
    assert!(ops.move_from(&null, "null_other", &stored).await.is_err());
}

#[tokio::test]
async fn remote_state_gives_outputs_over_defaults() {
    let ops = operations(&terraform(), Mode::Data, "terraform_remote_state").await;
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("other.tfstate");
    let wanted = config(
        &ops,
        &format!(
            "backend = \"local\"\nconfig = {{ path = {path:?} }}\ndefaults = {{ a = 0, b = 0 }}"
        ),
    );
    assert!(
        ops.read_data(&wanted)
            .await
            .unwrap_err()
            .to_string()
            .contains("does not exist")
    );

    let outputs = r#"{"a":{"value":1,"type":"number","sensitive":true}}"#;
    std::fs::write(
        &path,
        format!(r#"{{"version":4,"serial":1,"lineage":"x","outputs":{outputs},"resources":[]}}"#),
    )
    .unwrap();
    let read = ops.read_data(&wanted).await.unwrap();
    let outputs = read.get("outputs").unwrap();
    assert_eq!(
        (outputs, outputs.deep_marks()),
        (&expr("{ a = 1, b = 0 }"), Marks::NONE)
    );
}

/// The texts are those that Terraform 1.15 gives.
#[tokio::test]
async fn functions_agree_with_terraform() {
    let plugin = terraform();
    let variables = r#"{ a = 1, long_name = { b = [1, "x\ny\n"], "c d" = null }, e = [], f = [{ g = 1 }], h = {} }"#;
    let tfvars = "a = 1\ne = []\nf = [{\n  g = 1\n}]\nh = {}\nlong_name = {\n  b     = [1, \"x\\ny\\n\"]\n  \"c d\" = null\n}\n";
    for (name, argument, expected) in [
        ("encode_tfvars", expr(variables), tfvars.into()),
        ("decode_tfvars", tfvars.into(), expr(variables)),
        (
            "encode_expr",
            expr(r#"{ b = [1, "x$${a}"], cc = { d = true }, for = 1 }"#),
            "{\n  b = [1, \"x$${a}\"]\n  cc = {\n    d = true\n  }\n  for = 1\n}".into(),
        ),
    ] {
        assert_eq!(
            plugin.call_function(name, &[argument]).await.unwrap(),
            expected
        );
    }
    for (name, argument) in [
        ("encode_tfvars", "{ \"a b\" = 1 }"),
        ("encode_tfvars", "[]"),
        ("decode_tfvars", "\"a = var.b\""),
        ("decode_tfvars", "\"a {}\""),
    ] {
        assert!(
            plugin.call_function(name, &[expr(argument)]).await.is_err(),
            "{argument}"
        );
    }
}
