//! Plans for the tests of each form of report.

use serde_json::{Value as Json, json};

use crate::plan::{
    Action, Blocking, BlockingKind, Change, Order, Origin, OutputChange, Plan, Reason, Standing,
};
use crate::state::{CheckKind, CheckResult, CheckStatus, Evidence, Note};
use crate::value::{Marks, Path, Step, Type, Value};

/// `"?"` is unknown, a string after `secret:` is marked, and an array after `"set"` is a set.
pub fn value(json: Json) -> Value {
    match json {
        Json::String(text) if text == "?" => Value::unknown(Type::String),
        Json::String(text) => match text.strip_prefix("secret:") {
            Some(secret) => Value::from(secret).marked(Marks::SENSITIVE),
            None => text.into(),
        },
        Json::Array(items) if items.first() == Some(&json!("set")) => {
            Value::set(Type::Dynamic, items.into_iter().skip(1).map(value))
        }
        Json::Array(items) => Value::list(Type::Dynamic, items.into_iter().map(value)),
        Json::Object(members) => Value::object(members.into_iter().map(|(k, v)| (k, value(v)))),
        other => crate::value::json::decode_implied(&other.to_string()).unwrap(),
    }
}

pub fn change(address: &str, action: Action, before: Json, after: Json) -> Change {
    Change {
        address: address.parse().unwrap(),
        deposed: None,
        moved_from: None,
        provider: r#"provider["example.com/acme/cloud"]"#.parse().unwrap(),
        schema_version: 0,
        action,
        reason: None,
        origin: Origin::Stored,
        before: value(before),
        after: value(after),
        before_identity: None,
        after_identity: None,
        replace_paths: Vec::new(),
        destroy_private: Vec::new(),
        notes: Vec::new(),
        unassumable: Vec::new(),
        blocking: None,
    }
}

pub fn unchanged(address: &str, object: Json) -> Change {
    change(address, Action::Unchanged, object.clone(), object)
}

pub fn note(name: &str, evidence: Evidence) -> Note {
    Note {
        path: name
            .split('.')
            .map(|name| Step::Attr(name.into()))
            .collect(),
        evidence,
        reason: format!("The reason for {evidence} evidence."),
        inferred: true,
    }
}

pub fn imported(id: &str, notes: &[(&str, Evidence)], change: Change) -> Change {
    Change {
        origin: Origin::ImportedById(value(id.into())),
        notes: notes.iter().map(|(name, kind)| note(name, *kind)).collect(),
        ..change
    }
}

pub fn plan(mut changes: Vec<Change>) -> Plan {
    changes.sort_by(|a, b| a.address.cmp(&b.address));
    Plan {
        changes,
        timestamp: "2030-01-01T00:00:00Z".into(),
        ..Plan::default()
    }
}

pub fn adoption() -> Plan {
    use Evidence::{Assumed, Default, Directive, Unverified};
    let permission = change(
        r#"cloud_grant.sns["a"]"#,
        Action::Replace(Order::DeleteFirst),
        json!({"id": "g", "source": null, "prefix": "", "tags": []}),
        json!({"id": "?", "source": "arn:sns", "prefix": null, "tags": null}),
    );
    let queue = change(
        "cloud_queue.jobs",
        Action::Update,
        json!({"timeout": 30}),
        json!({"timeout": 60}),
    );
    let long = "arn:cloud:balancing:us-east-1:123456789012:balancer/app/public/50dc6c495c0c9188";
    plan(vec![
        imported(
            "web",
            &[("a", Default), ("b", Default)],
            unchanged("cloud_group.web", json!({})),
        ),
        imported(
            "orders",
            &[("password", Assumed)],
            unchanged("cloud_db.orders", json!({})),
        ),
        imported(
            long,
            &[("force", Directive)],
            unchanged("cloud_lb.public", json!({})),
        ),
        imported("jobs", &[], queue),
        Change {
            replace_paths: vec![Path::attr("source")],
            reason: Some(Reason::ReplaceCannotUpdate),
            blocking: Some(Box::new(Blocking::new(BlockingKind::Blocked))),
            ..imported("g", &[("source", Unverified)], permission)
        },
    ])
}

/// One of everything that a plan on stored objects can hold.
pub fn maintenance() -> Plan {
    let remembered = |index| Change {
        notes: vec![note("password", Evidence::Assumed)],
        ..unchanged(&format!("cloud_user.team[{index}]"), json!({}))
    };
    let observed = Origin::Observed {
        described: value(json!({"size": 1})),
        standing: Standing::Known,
    };
    let created =
        json!({"id": "?", "name": "new", "unset": null, "key": "secret:k", "ports": [80, "?"]});
    let output = |name: &str, action, before, after| OutputChange {
        name: name.into(),
        action,
        before: value(before),
        after: value(after),
    };
    let failure = (
        "check.up".into(),
        CheckStatus::Fail,
        vec!["It is down.".into()],
    );
    Plan {
        drift: vec![change(
            "cloud_vm.a",
            Action::Update,
            json!({"size": 1}),
            json!({"size": 2}),
        )],
        outputs: vec![
            output("ip", Action::Update, json!("10.0.0.1"), json!("?")),
            output("key", Action::Create, json!(null), json!("secret:k")),
            output("same", Action::Unchanged, json!(1), json!(1)),
        ],
        checks: vec![CheckResult {
            kind: CheckKind::Check,
            address: "check.up".into(),
            objects: vec![failure],
        }],
        ..plan(vec![
            remembered(0),
            remembered(1),
            unchanged("data.cloud_zone.here", json!({})),
            change(
                "cloud_vm.a",
                Action::Update,
                json!({"size": 2}),
                json!({"size": 1}),
            ),
            change(
                "module.m[0].module.n.cloud_vm.new",
                Action::Create,
                json!(null),
                created,
            ),
            Change {
                reason: Some(Reason::DeleteNoBlock),
                ..change(
                    "cloud_vm.old",
                    Action::Delete,
                    json!({"id": "i-1", "size": 1}),
                    json!(null),
                )
            },
            Change {
                moved_from: Some("cloud_vm.was".parse().unwrap()),
                ..unchanged("cloud_vm.is", json!({}))
            },
            Change {
                origin: observed,
                ..unchanged("cloud_db.shared", json!({"size": 8}))
            },
        ])
    }
}
