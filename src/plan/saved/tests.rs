use fastrand::Rng;

use super::*;
use crate::address::DeposedKey;
use crate::plan::{
    Action, Basis, Blocking, BlockingKind, Change, Goal, Instances, Order, Origin, OutputChange,
    Reason, Standing, UnverifiedValue,
};
use crate::state::{CheckKind, CheckResult, CheckStatus, Entry, Evidence, Note, StoredObject};
use crate::value::{Marks, Number, Path, Step, Type, Value};

fn configuration() -> Box<RawValue> {
    RawValue::from_string(r#"{"root_module":{}}"#.into()).unwrap()
}

/// Has every field of version 1.
fn plan_of_version_1() -> Plan {
    let secret = Value::from("s3cret").marked(Marks::SENSITIVE);
    let object = |id| Value::object([("id", id), ("key", secret.clone())]);
    let path = [
        Step::Attr("a".into()),
        Step::Key("b".into()),
        Step::Index(1),
        Step::Element(2.into()),
    ];
    let change = Change {
        address: r#"module.m["${\n"].a.b[0]"#.replace('$', "$$").parse().unwrap(),
        deposed: Some(DeposedKey("0a1b2c3d".into())),
        moved_from: Some("a.c".parse().unwrap()),
        provider: r#"provider["example.com/acme/a"].west"#.parse().unwrap(),
        schema_version: 3,
        action: Action::Replace(Order::CreateFirst),
        reason: Some(Reason::ReplaceTainted),
        origin: Origin::ImportedById(secret.clone()),
        before: object("1".into()),
        after: object(Value::unknown(Type::String)),
        before_identity: Some(Value::object([("id", "1".into())])),
        after_identity: None,
        replace_paths: vec![Path::from_iter(path)],
        destroy_private: vec![0, 255],
        notes: vec![Note {
            path: Path::attr("key"),
            evidence: Evidence::Unverified,
            reason: "Never read.".into(),
            inferred: true,
        }],
        unassumable: Vec::new(),
        blocking: Some(Box::new(Blocking::new(BlockingKind::Blocked))),
    };
    let mut plan = Plan {
        goal: Goal::Destroy,
        timestamp: "2030-01-01T00:00:00Z".into(),
        basis: Basis {
            workspace: "prod".into(),
            configuration: "c".into(),
            state: "s".into(),
            providers: [(change.provider.provider.clone(), "1.2.3".into())].into(),
        },
        variables: [("v".into(), secret.clone())].into(),
        targets: vec!["module.m".parse().unwrap()],
        drift: vec![Change {
            origin: Origin::Observed {
                described: object("2".into()),
                standing: Standing::Released,
            },
            ..change.clone()
        }],
        outputs: vec![OutputChange {
            name: "o".into(),
            action: Action::Create,
            before: Value::null(Type::Dynamic),
            after: secret.clone(),
        }],
        checks: vec![CheckResult {
            kind: CheckKind::Check,
            address: "check.c".into(),
            objects: vec![("check.c".into(), CheckStatus::Fail, vec!["No.".into()])],
        }],
        skipped: vec!["x.y".parse().unwrap()],
        ..Plan::default()
    };
    let entry = Entry::new(change.provider.clone(), StoredObject::default());
    plan.prior.set(&change.address, Some(entry));
    plan.changes.push(change);
    plan
}

fn plan_of_version_2() -> Plan {
    let mut plan = plan_of_version_1();
    let change = &mut plan.changes[0];
    plan.masks.add(&change.address, [Path::attr("id")]);
    change.unassumable = vec![Path::attr("key")];
    change.blocking = Some(Box::new(Blocking {
        kind: BlockingKind::AlsoForced,
        causes: vec![UnverifiedValue {
            owner: Instances::One(change.address.clone()),
            path: Path::attr("key"),
            assumable: true,
        }],
        also_replaces: vec![Instances::Several("module.m.a.d".parse().unwrap())],
    }));
    plan.drift.push(Change {
        origin: Origin::MovedByImport("a.c".parse().unwrap()),
        ..plan.drift[0].clone()
    });
    plan
}

fn full_plan() -> Plan {
    let mut plan = plan_of_version_2();
    plan.excludes = vec!["module.left_out".parse().unwrap()];
    plan.relevant = vec![("a.b[1]".parse().unwrap(), Path::attr("id"))];
    plan.changes[0].action = Action::Replace(Order::ForgetOld);
    plan
}

#[test]
fn every_field_comes_back_also_from_the_fixture_of_each_version() {
    let fixture =
        |version| std::fs::read(format!("tests/fixtures/formats/plan-v{version}.bin")).unwrap();
    for (plan, bytes) in [
        (plan_of_version_1(), fixture(1)),
        (plan_of_version_2(), fixture(2)),
        (full_plan(), fixture(3)),
        (full_plan(), encode(&full_plan(), &configuration()).unwrap()),
    ] {
        let saved = decode("p", &bytes).unwrap();
        assert_eq!(format!("{:?}", saved.plan), format!("{plan:?}"));
        assert_eq!(saved.plan.changes[0].before, plan.changes[0].before);
        assert_eq!(saved.configuration.get(), configuration().get());
    }
}

fn random_type(random: &mut Rng, depth: usize) -> Type {
    let kind = random.usize(0..if depth == 0 { 3 } else { 8 });
    let count = random.usize(0..4);
    let mut inner = || random_type(random, depth - 1);
    match kind {
        0 => Type::Bool,
        1 => Type::Number,
        2 => Type::String,
        3 => Type::list(inner()),
        4 => Type::set(inner()),
        5 => Type::map(inner()),
        6 => Type::tuple((0..count).map(|_| inner()).chain([Type::Dynamic])),
        _ => Type::object((0..count).map(|n| (format!("a{n}"), inner()))),
    }
}

fn random_value(random: &mut Rng, ty: &Type) -> Value {
    let numbers = [
        "0",
        "-1",
        "0.1",
        "0.5",
        "1e40",
        "18446744073709551616.25",
        "Inf",
    ];
    let (choice, count) = (random.usize(0..numbers.len()), random.usize(0..4));
    let (unknown, null, marked) = (
        random.u8(0..8) == 0,
        random.u8(0..8) == 0,
        random.u8(0..6) == 0,
    );
    let mut of = |ty: &Type| random_value(random, ty);
    let value = match ty {
        _ if unknown => Value::unknown(ty.clone()),
        _ if null => Value::null(ty.clone()),
        Type::Dynamic => Value::null(Type::Dynamic),
        Type::Bool => (count > 1).into(),
        Type::Number => Number::parse(numbers[choice]).unwrap().into(),
        Type::String => ["", "é\0\n", "1", "\"${"][count].into(),
        Type::List(e) => Value::list((**e).clone(), (0..count).map(|_| of(e))),
        Type::Set(e) => Value::set((**e).clone(), (0..count).map(|_| of(e))),
        Type::Map(e) => Value::map((**e).clone(), (0..count).map(|n| (format!("k {n}"), of(e)))),
        Type::Tuple(types) => Value::tuple(types.iter().map(of)),
        Type::Object(types) => Value::object(types.iter().map(|(k, ty)| (k.clone(), of(ty)))),
    };
    value.marked(if marked {
        Marks::SENSITIVE
    } else {
        Marks::NONE
    })
}

#[test]
fn values_keep_their_types_marks_and_unknowns() {
    let mut random = Rng::with_seed(11);
    let mut plan = Plan::default();
    for number in 0..2000 {
        let ty = random_type(&mut random, 3);
        let value = random_value(&mut random, &ty);
        plan.variables.insert(number.to_string().into(), value);
    }
    let saved = decode("p", &encode(&plan, &configuration()).unwrap()).unwrap();
    for (name, value) in &plan.variables {
        let facts = |value: &Value| (value.clone(), value.ty(), value.path_marks());
        assert_eq!(facts(&saved.plan.variables[name]), facts(value));
    }
}

#[test]
fn an_ephemeral_value_is_refused() {
    let mut plan = full_plan();
    plan.changes[0].after = Value::tuple([Value::from("x").marked(Marks::EPHEMERAL)]);
    let error = encode(&plan, &configuration()).unwrap_err().to_string();
    assert!(error.contains("ephemeral"), "{error}");
}

#[test]
fn a_cut_or_altered_file_is_never_read_as_another_plan() {
    let bytes = encode(&full_plan(), &configuration()).unwrap();
    for at in 0..bytes.len() {
        let error = decode("p", &bytes[..at]).unwrap_err().to_string();
        assert!(error.contains("truncated"), "{at}: {error}");
        let mut altered = bytes.clone();
        altered[at] ^= 0x10;
        // The gzip header has a few bytes that mean nothing.
        if let Ok(saved) = decode("p", &altered) {
            assert_eq!(format!("{:?}", saved.plan), format!("{:?}", full_plan()));
        }
    }
}

#[test]
fn other_files_are_named_for_what_they_are() {
    let cases: [(&[u8], &str); 3] = [
        (b"PK\x03\x04...", "Terraform's or OpenTofu's"),
        (
            b"reconcile plan 4\n...",
            "format version 4; this release reads up to 3",
        ),
        (b"{}", "not a saved plan"),
    ];
    for (bytes, expected) in cases {
        let error = decode("p", bytes).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}
