use super::*;
use crate::value::Type;

fn secret(value: impl Into<Value>) -> Value {
    value.into().marked(Marks::SENSITIVE)
}

fn scrubbed(matching: Matching, values: &[&str], text: &str) -> String {
    let beside_public = |value: &&str| Value::tuple([secret(*value), "bad".into()]);
    let values: Vec<_> = values.iter().map(beside_public).collect();
    Secrets::of(matching, &values).scrub(text, "#")
}

#[test]
fn secrets_are_masked_however_they_are_spelt() {
    let cases: [(&[&str], &str, &str); 8] = [
        (&["hunter2"], "bad xhunter2y", "bad x#y"),
        (
            &["a\"b<c>"],
            r#"got "a\"b<c>" and "a\"b\u003cc\u003e""#,
            r##"got "#" and "#""##,
        ),
        (&["p@ss word"], "?q=p%40ss+word&r=p%40ss%20word", "?q=#&r=#"),
        (&["hunter2"], "body aHVudGVyMg==", "body #=="),
        (&["first line\nsecond line"], "saw second line", "saw #"),
        (&["ab"], "about ab, cab", "about #, cab"),
        (&["abcdef", "defghi"], "<abcdefghi>", "<#>"),
        (&["", " ", "é"], "café é x", "café # x"),
    ];
    for (values, text, expected) in cases {
        assert_eq!(scrubbed(Matching::Eager, values, text), expected);
    }
}

#[test]
fn the_matching_decides_how_short_a_secret_may_be() {
    // The secret, the text, and the result of eager, balanced and cautious matching.
    let cases = [
        ("abc", "abc", ["#", "#", "abc"]),
        ("abc", "an abc", ["an #", "an abc", "an abc"]),
        ("abcde", "xabcde", ["x#", "xabcde", "xabcde"]),
        ("abcdef", "xabcdef", ["x#", "x#", "xabcdef"]),
        ("abcdefghijk", "abcdefghijk", ["#", "#", "abcdefghijk"]),
        ("abcdefghijkl", "xabcdefghijkl", ["x#", "x#", "x#"]),
        ("abcdefghijkl", "YWJjZGVmZ2hpamts", ["#", "#", "#"]),
    ];
    for (value, text, expected) in cases {
        let all = [Matching::Eager, Matching::Balanced, Matching::Cautious];
        assert_eq!(all.map(|m| scrubbed(m, &[value], text)), expected);
    }
}

#[test]
fn only_eager_matching_looks_for_numbers_and_keys() {
    let map = secret(Value::map(Type::Number, [("the-key", 1234567.into())]));
    let scrub = |matching| Secrets::of(matching, [&map]).scrub("the-key=1234567", "#");
    assert_eq!(scrub(Matching::Eager), "#=#");
    assert_eq!(scrub(Matching::Balanced), "the-key=1234567");
}

#[test]
fn a_compound_secret_is_masked_wherever_it_is_cut() {
    let mut secrets = Secrets::new(Matching::Eager);
    secrets.collect_with_parts(&secret("db_pw,a$!,longpässword"));
    secrets.collect_with_parts(&"public,id".into());
    let text = r#"no "pw", "a$!" or "ngpässw…" in public"#;
    let expected = r##"no "#", "#" or "#…" in public"##;
    assert_eq!(secrets.scrub(text, "#"), expected);
}

#[test]
fn several_sets_neither_split_a_secret_nor_match_in_a_mask() {
    let first = Secrets::of(Matching::Eager, [&secret("ter2")]);
    let second = Secrets::of(Matching::Eager, [&secret("hunter2"), &secret("mask")]);
    let scrubbed = scrub_all(&[&first, &second], "a hunter2", "(mask)");
    assert_eq!(scrubbed, "a (mask)");
}

#[test]
fn copies_are_marked_in_strings_and_in_the_keys_of_maps() {
    let object = Value::object([
        ("id", "user:hunter2".into()),
        ("name", "user".into()),
        ("tags", Value::map(Type::String, [("hunter2", "x".into())])),
    ]);
    let marked = Secrets::of(Matching::Balanced, [&secret("hunter2")]).mark_copies(&object);
    let marks = marked.path_marks();
    let paths: Vec<_> = marks.iter().map(|(path, _)| path.to_string()).collect();
    assert_eq!(paths, ["id", "tags"]);
}

#[test]
fn the_fields_of_a_compound_secret_are_copies_of_it() {
    let compound = CompoundSecret::new(&secret("db,42,admin_hunter2"));
    for copy in ["db", "arn/admin_hunter2", "hunter2"] {
        assert!(compound.is_copied_to(&copy.into()), "{copy}");
    }
    for other in ["", "a db", "in", "administrator"] {
        assert!(!compound.is_copied_to(&other.into()), "{other}");
    }
    assert!(compound.is_copied_to(&42.into()));
    assert!(!compound.is_copied_to(&4.into()));
    assert!(CompoundSecret::new(&"db,42".into()).is_empty());
    assert!(!CompoundSecret::new(&"pg://user:pw@host".into()).is_empty());
}
