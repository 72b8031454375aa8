use super::*;
use crate::value::{Marks, Type};

fn list(items: &[i64]) -> Value {
    Value::list(Type::Number, items.iter().map(|n| Value::from(*n)))
}

fn rule(port: i64, range: &str, note: Option<&str>) -> Value {
    let note = note.map_or(Value::null(Type::String), Value::from);
    Value::object([
        ("port", port.into()),
        ("range", range.into()),
        ("note", note),
    ])
}

fn set(rules: impl IntoIterator<Item = Value>) -> Value {
    Value::set(rule(0, "", None).ty(), rules)
}

fn paths(before: &Value, after: &Value) -> Vec<String> {
    let paths = changed_paths(before, after);
    paths.iter().map(Path::to_string).collect()
}

#[test]
fn reports_the_deepest_changed_paths() {
    let tags = |pairs: &[(&str, &str)]| {
        let pairs = pairs.iter().map(|(k, v)| (*k, Value::from(*v)));
        Value::object([("tags", Value::map(Type::String, pairs))])
    };
    let unknown = Value::tuple([Value::unknown(Type::String)]);
    let cases: Vec<(Value, Value, &[&str])> = vec![
        (1.into(), Value::from(1).marked(Marks::SENSITIVE), &[]),
        (1.into(), 2.into(), &[""]),
        (unknown.clone(), unknown, &["[0]"]),
        (Value::null(Type::list(Type::Number)), list(&[]), &[""]),
        (Value::tuple([1.into()]), list(&[1]), &[""]),
        (list(&[1, 2, 3]), list(&[0, 1, 2, 3]), &["[0]"]),
        (list(&[1, 2, 3]), list(&[1, 5, 3]), &["[1]"]),
        (list(&[1, 2, 3]), list(&[1, 2]), &["[2]"]),
        (
            tags(&[("a", "1"), ("b", "2")]),
            tags(&[("b", "2"), ("c", "3")]),
            &[r#"tags["a"]"#, r#"tags["c"]"#],
        ),
        (
            Value::tuple([rule(80, "a", None), rule(443, "b", None)]),
            Value::tuple([rule(443, "b", Some("tls"))]),
            &["[0]", "[0].note"],
        ),
        (
            set([rule(80, "a", None), rule(443, "a", None)]),
            set([rule(80, "a", Some("x")), rule(443, "b", None)]),
            &["[*].note", "[*].range"],
        ),
        (
            Value::set(Type::String, ["a".into()]),
            Value::set(Type::String, ["b".into()]),
            &["[*]", "[*]"],
        ),
    ];
    for (before, after, expected) in cases {
        assert_eq!(paths(&before, &after), expected, "{before:?} {after:?}");
    }
}

#[test]
fn pairs_thousands_of_elements_that_only_a_combination_tells_apart() {
    let rules = |note| (0..5000).map(move |n| rule(n % 70, &format!("10.{}", n / 70), note));
    let found = paths(&set(rules(None)), &set(rules(Some("new"))));
    assert_eq!(found, vec!["[*].note"; 5000]);
}

#[test]
fn parts_hold_every_element_of_both_sides_once() {
    let mut random = fastrand::Rng::with_seed(7);
    for round in 0..400 {
        let mut side = || {
            let rules = (0..random.usize(0..9)).map(|_| {
                let note = random.bool().then_some("x");
                rule(random.i64(0..4), ["a", "b"][random.usize(0..2)], note)
            });
            if round % 2 == 0 {
                Value::tuple(rules)
            } else {
                set(rules)
            }
        };
        let (before, after) = (side(), side());
        let Diff::Nested { parts, .. } = Diff::new(&before, &after) else {
            assert_eq!(before, after);
            continue;
        };
        let rebuilt = |pick: fn(&Diff) -> Option<&Value>| {
            let items = parts.iter().filter_map(|part| pick(&part.diff).cloned());
            let items: Vec<_> = items.collect();
            assert!(items.len() <= 8);
            if round % 2 == 0 {
                Value::tuple(items)
            } else {
                set(items)
            }
        };
        assert_eq!(rebuilt(Diff::before), before);
        assert_eq!(rebuilt(Diff::after), after);
    }
}
