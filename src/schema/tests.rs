use super::*;
use crate::diagnostic::Source;
use crate::eval::{Constant, Evaluator};
use crate::syntax::parse_expression;
use crate::value::convert;

/// `name` is configured, `id` is computed and `zone` is either.
fn leaf() -> Vec<(&'static str, Attribute)> {
    vec![
        ("name", Attribute::optional(Type::String)),
        ("id", Attribute::computed(Type::String)),
        ("zone", Attribute::optional_computed(Type::String)),
    ]
}

fn schema() -> Block {
    let nested = |nesting| NestedBlock::new(nesting, Block::new(leaf(), []));
    let object = nested(Nesting::Single);
    let members = nested(Nesting::Set);
    let own = [
        ("tags", Attribute::optional(Type::map(Type::String))),
        (
            "object",
            Attribute {
                nested: Some(object.clone()),
                ..Attribute::optional_computed(object.attribute_ty())
            },
        ),
        (
            "members",
            Attribute {
                nested: Some(members.clone()),
                ..Attribute::optional(members.attribute_ty())
            },
        ),
        (
            "secret",
            Attribute {
                sensitive: true,
                write_only: true,
                ..Attribute::optional(Type::String)
            },
        ),
    ];
    Block::new(
        leaf().into_iter().chain(own),
        [
            ("list", nested(Nesting::List)),
            ("set", nested(Nesting::Set)),
        ],
    )
}

/// An object of [`schema`] from the inside of its braces. What is left out is null or empty, and
/// `"?"` is unknown.
fn value(text: &str) -> Value {
    let parsed = parse_expression(&Source::new("test", format!("{{ {text} }}"))).unwrap();
    filled(&schema(), &Evaluator::new(&Constant).expr(&parsed).unwrap())
}

fn filled(block: &Block, given: &Value) -> Value {
    let object = block.empty_value().map_children(|step, empty| {
        match (given.child(step), block.nested(step.name().unwrap())) {
            (None, _) => empty.clone(),
            (Some(field), _) if field.as_str() == Some("?") => Value::unknown(empty.ty()),
            (Some(field), Some(nested)) => {
                nested.map_objects(field, |object| filled(&nested.block, object))
            }
            (Some(field), None) => field.clone(),
        }
    });
    convert(&object, &block.ty()).unwrap()
}

fn paths(violations: Vec<Violation>) -> String {
    let paths: Vec<_> = violations
        .iter()
        .map(|violation| violation.path.to_string())
        .collect();
    paths.join(" ")
}

#[test]
fn proposals() {
    for (prior, config, expected) in [
        ("name = 1, id = 2, zone = 3", "", "id = 2, zone = 3"),
        ("zone = 3", "zone = \"?\"", "zone = \"?\""),
        ("object = { id = 1 }", "", "object = { id = 1 }"),
        ("object = { id = 1, name = 2 }", "", ""),
        (
            "object = { id = 1 }",
            "object = { name = 2 }",
            "object = { id = 1, name = 2 }",
        ),
        (
            "list = [{ id = 1 }]",
            "list = [{ name = 2 }, {}]",
            "list = [{ id = 1, name = 2 }, {}]",
        ),
        ("list = [{ id = 1 }]", "list = \"?\"", "list = \"?\""),
        (
            "set = [{ name = 1, id = 7 }, { name = 2, id = 8 }]",
            "set = [{ name = 2 }, { name = 3 }]",
            "set = [{ name = 2, id = 8 }, { name = 3 }]",
        ),
        (
            "set = [{ id = 7, zone = 1 }]",
            "set = [{ zone = 2 }]",
            "set = [{ zone = 2 }]",
        ),
        (
            "set = [{ id = 7, zone = 1 }]",
            "set = [{ zone = 1 }, {}]",
            "set = [{ id = 7, zone = 1 }, {}]",
        ),
    ] {
        assert_eq!(
            propose(&schema(), &value(prior), &value(config)),
            value(expected),
            "{prior} / {config}"
        );
    }
}

#[test]
fn plans() {
    for (prior, config, planned, expected) in [
        ("", "name = 1", "name = 1, id = \"?\", zone = 2", ""),
        ("name = 1", "name = 2", "name = 1", ""),
        ("name = 1", "", "name = 1", "name"),
        (
            "",
            "name = 1, zone = 1",
            "name = 2, zone = \"?\"",
            "name zone",
        ),
        ("", "name = \"?\"", "name = 1", "name"),
        ("", "secret = 1", "", ""),
        ("", "secret = 1", "secret = 1", "secret"),
        (
            "",
            "object = { name = 1 }",
            "object = { name = 1, id = 2 }",
            "",
        ),
        (
            "",
            "object = { name = 1 }",
            "object = { name = 2 }",
            "object.name",
        ),
        ("", "list = [{}]", "", "list"),
        ("", "list = [{}]", "list = [{ name = 1 }]", "list[0].name"),
        ("", "set = [{}]", "set = \"?\"", "set"),
        ("", "members = [{}]", "members = []", "members"),
        ("", "members = [{}]", "members = [{ id = 1 }]", ""),
        (
            "",
            "members = [{}]",
            "members = [{}, { id = 1 }]",
            "members",
        ),
        ("", "members = [{}]", "members = [{}, { id = \"?\" }]", ""),
        ("", "set = \"?\"", "set = \"?\"", ""),
    ] {
        let violations = check_plan(&schema(), &value(prior), &value(config), &value(planned));
        assert_eq!(
            paths(violations),
            expected,
            "{prior} / {config} / {planned}"
        );
    }
}

#[test]
fn results() {
    for (planned, actual, expected) in [
        ("id = \"?\", name = 1", "id = 2, name = 1", ""),
        ("id = 1, name = 1", "id = \"?\", zone = 1", "id name zone"),
        ("tags = { a = 1 }", "tags = { b = 1 }", "tags[\"a\"]"),
        ("tags = {}", "", "tags"),
        (
            "list = [{ name = 1 }]",
            "list = [{ name = 2 }]",
            "list[0].name",
        ),
        (
            "set = [{ name = 1, id = \"?\" }]",
            "set = [{ name = 1, id = 2 }]",
            "",
        ),
        (
            "set = [{ name = 1, id = \"?\" }]",
            "set = [{ name = 2, id = 2 }]",
            "set",
        ),
        (
            "set = [{ id = \"?\" }, { id = \"?\" }]",
            "set = [{ id = 1 }]",
            "",
        ),
        (
            "set = [{ id = \"?\" }]",
            "set = [{ id = 1 }, { id = 2 }]",
            "set",
        ),
        (
            "set = [{ id = \"?\" }, { id = \"?\" }]",
            "set = [{ id = 1 }, { name = 2 }]",
            "set",
        ),
    ] {
        assert_eq!(
            paths(check_result(&value(planned), &value(actual))),
            expected,
            "{planned} / {actual}"
        );
    }
}

#[test]
fn an_apply_may_fill_an_untyped_null_and_give_null_for_no_blocks() {
    let planned = value("");
    let with = |name, field| planned.replace_at(&Path::attr(name), field).unwrap();
    let no_list = with("list", Value::null(schema().blocks["list"].ty()));
    let (untyped, named) = (with("name", Value::null(Type::Dynamic)), value("name = 1"));
    for (planned, actual, expected) in [
        (&planned, &no_list, ""),
        (&untyped, &named, ""),
        (&planned, &named, "name"),
    ] {
        assert_eq!(paths(check_applied(&schema(), planned, actual)), expected);
    }
}

#[test]
fn a_violation_does_not_name_a_secret_key() {
    let planned =
        value("tags = { a = 1 }").with_path_marks(&[(Path::attr("tags"), Marks::SENSITIVE)]);
    let violations = check_result(&planned, &value("tags = { a = 2 }"));
    assert_eq!(violations[0].visible_path(&planned), Path::attr("tags"));
}

#[test]
fn thousands_of_blocks_are_paired() {
    let set = |fields: &str| {
        value(&format!(
            "set = [for n in flatten([for a in range(50) : range(a * 100, a * 100 + 100)]) : {{ {fields} }}]"
        ))
    };
    let (config, prior) = (set("zone = n"), set("zone = n, id = -n"));
    assert_eq!(propose(&schema(), &prior, &config), prior);
    assert_eq!(check_result(&set("zone = n, id = \"?\""), &prior), []);
    assert_eq!(check_result(&set("zone = \"?\", id = \"?\""), &prior), []);
}

#[test]
fn ignored_changes() {
    let key = |name: &str| Path::attr("tags").join(Step::Key(name.into()));
    let in_list = Path::from_iter([
        Step::Attr("list".into()),
        Step::Index(0),
        Step::Attr("name".into()),
    ]);
    for (path, prior, config, expected) in [
        (
            None,
            "name = 1, id = 2, zone = 3",
            "name = 4",
            "name = 1, zone = 3",
        ),
        (
            Some(Path::attr("name")),
            "name = 1",
            "name = \"?\", zone = 2",
            "name = 1, zone = 2",
        ),
        (Some(Path::attr("id")), "id = 1", "", ""),
        (
            Some(key("a")),
            "tags = { a = 1, b = 1 }",
            "tags = { b = 2 }",
            "tags = { a = 1, b = 2 }",
        ),
        (
            Some(key("a")),
            "tags = { b = 1 }",
            "tags = { a = 2, b = 2 }",
            "tags = { b = 2 }",
        ),
        (Some(key("a")), "tags = { a = 1 }", "", "tags = { a = 1 }"),
        (Some(key("a")), "", "tags = { a = 1 }", ""),
        (
            Some(key("a")),
            "tags = { a = 1 }",
            "tags = \"?\"",
            "tags = \"?\"",
        ),
        (
            Some(in_list.clone()),
            "list = [{ name = 1 }]",
            "list = [{ name = 2 }]",
            "list = [{ name = 1 }]",
        ),
        (
            Some(in_list),
            "",
            "list = [{ name = 2 }]",
            "list = [{ name = 2 }]",
        ),
    ] {
        let ignore = path.map_or(IgnoreChanges::All, |path| IgnoreChanges::Paths(vec![path]));
        assert_eq!(
            ignore.apply(&schema(), &value(prior), &value(config)),
            value(expected),
            "{ignore:?}: {prior} / {config}"
        );
    }
}
