use std::sync::Arc;

use crate::address::Key;
use crate::diagnostic::{Result, Source};
use crate::schema::{Attribute, Block, NestedBlock, Nesting};
use crate::syntax::{Body, Expr, parse_body, parse_expression, parse_json_body};
use crate::value::{Data, Path, Step, Type, Value};

use super::recorded::{Inputs, evaluate, show};
use super::*;

fn expr(text: &str) -> Expr {
    parse_expression(&Source::new("main.tf", text)).unwrap()
}

fn body(text: &str) -> Body {
    let parse = if text.starts_with('{') {
        parse_json_body
    } else {
        parse_body
    };
    parse(&Source::new("main.tf", text)).unwrap()
}

fn value(text: &str) -> Result<Value> {
    evaluate(text, Environment::default())
}

/// `expected` is a part of the value's notation or of the errors' text.
fn check(input: &str, result: Result<Value>, expected: &str) {
    let actual = result.as_ref().map_or_else(ToString::to_string, show);
    assert!(
        actual.contains(expected),
        "{input}\n  want {expected}\n  got  {actual}"
    );
}

fn schema() -> Block {
    let port = || Block::new([("port", Attribute::required(Type::Number))], []);
    let settings = Block::new(
        [
            ("a", Attribute::optional(Type::String)),
            ("b", Attribute::required(Type::Bool)),
        ],
        [],
    );
    let settings = NestedBlock::new(Nesting::List, settings);
    let route = Type::object([("to", Type::String), ("via", Type::String)]);
    let nested = Attribute {
        nested: Some(settings.clone()),
        ..Attribute::optional(settings.attribute_ty())
    };
    let attributes = [
        ("name", Attribute::optional(Type::String)),
        ("arn", Attribute::computed(Type::String)),
        ("route", Attribute::optional(Type::set(route))),
        ("settings", nested),
    ];
    let rule = NestedBlock {
        max_items: 2,
        ..NestedBlock::new(Nesting::List, port())
    };
    let blocks = [
        ("rule", rule),
        ("named", NestedBlock::new(Nesting::Map, port())),
        ("only", NestedBlock::new(Nesting::Single, port())),
    ];
    Block::new(attributes, blocks)
}

#[test]
fn bodies_decode_to_their_schema() {
    let dynamic = |kind: &str, arguments: &str, content: &str| {
        format!("dynamic \"{kind}\" {{\n{arguments}\ncontent {{ {content} }}\n}}")
    };
    let rules = |for_each| {
        dynamic(
            "rule",
            &format!("for_each = {for_each}"),
            "port = rule.value",
        )
    };
    let cases = [
        ("name = 1".to_owned(), r#""name": "1""#),
        ("nme = 1".into(), "`nme` is not expected"),
        ("name = []\narn = 1".into(), "string required, but have tuple.\nmain.tf:2: Read-only"),
        ("rule = []".into(), "Unsupported argument"),
        ("name {}".into(), "Unsupported block type"),
        ("rule {}".into(), "`port` is required"),
        ("rule \"x\" { port = 1 }".into(), "takes no label"),
        ("only { port = 1 }\nonly { port = 2 }".into(), "main.tf:2: Too many blocks"),
        ("named \"a\" { port = 1 }".into(), r#"{"a": {"port": 1}}"#),
        ("named \"a\" { port = 1 }\nnamed \"a\" { port = 1 }".into(), "Duplicate block"),
        ("route { to = 1 }".into(), r#"[{"to": "1", "via": null(string)}]"#),
        ("route = []\nroute {}".into(), "Unsupported block type"),
        (dynamic("route", "for_each = []", ""), r#""route": null("#),
        ("settings = [{ b = \"true\" }]".into(), r#"[{"a": null(string), "b": true}]"#),
        ("settings = [{ a = 1 }]".into(), r#"at [0]: attribute "b" is required"#),
        (format!("rule {{ port = 1 }}\n{}", rules("[2]")), r#"[{"port": 1}, {"port": 2}]"#),
        (rules("[1, 2, 3]"), "at most 2 `rule`"),
        (rules("local.unknown.list"), r#""rule": unknown(list("#),
        (rules("sensitive([1])"), r#"[{"port": sensitive(1)}]"#),
        (rules("null"), "Cannot iterate"),
        (dynamic("rule", "for_each = local.any", "prot = 1"), "`prot` is not expected"),
        (dynamic("rule", "", ""), "needs `for_each`"),
        (
            dynamic("named", "for_each = { a = 1 }\niterator = it\nlabels = [it.key]", "port = it.value"),
            r#"{"a": {"port": 1}}"#,
        ),
        (
            r#"{"dynamic": {"rule": {"for_each": [7], "iterator": "it", "content": {"port": "${it.value}"}}}}"#.into(),
            r#"[{"port": 7}]"#,
        ),
    ];
    let (schema, inputs) = (schema(), Inputs(Environment::default()));
    for (text, expected) in cases {
        let result = Evaluator::new(&inputs).body(&body(&text), &schema);
        assert!(
            result.iter().all(|value| value.ty() == schema.ty()),
            "{text}"
        );
        check(&text, result, expected);
    }
    let lenient = Evaluator::new(&Constant).provider_body(&body("rule {}"), &schema);
    check("provider", lenient, r#"[{"port": null(number)}]"#);
}

#[test]
fn references_skip_what_is_bound() {
    let texts = |found: Vec<(Reference, Span)>| {
        let texts: Vec<_> = found.iter().map(|(_, span)| span.text()).collect();
        texts.join(" ")
    };
    let cases = [
        (
            "a = [for var in var.x : var.y if data.t.n[count.index].id]",
            "var.x data.t.n",
        ),
        (
            "a = \"%{ for v in local.l }${v.id}${t.n[each.key][path.root]}%{ endfor }\"",
            "local.l t.n path.root",
        ),
        (
            "dynamic \"r\" {\nfor_each = r.outer\ncontent {\na = r.value\nb { c = var.x }\n}\n}",
            "r.outer var.x",
        ),
        (
            r#"{"b": [{"dynamic": {"r": {"for_each": "${var.x}", "content": {"a": "${r.value}${var.y}"}}}}]}"#,
            "var.x var.y",
        ),
        (
            r#"{"b": {"a": "${var.x}"}, "b": {"//": "${", "c": {}, "c": {"a": "${var.y}"}}}"#,
            "var.x var.y",
        ),
        (r#"{"dynamic": "${var.x}"}"#, "var.x"),
        ("a = convert(var.x, list(a.b))", "var.x"),
    ];
    for (text, expected) in cases {
        assert_eq!(texts(body_references(&body(text))), expected);
    }
    let (call, accessors) = ("m".into(), [None, Some("id".into())]);
    assert_eq!(
        references(&expr("module.m[0].id"))[0].0,
        Reference::Module { call, accessors }
    );
}

#[test]
fn paths_lead_to_the_closest_written_place() {
    let written = body("tags = { a = 1 }\nrule { port = 2 }\nrule {\nport = 3\n}");
    let attr = |name: &str| Step::Attr(name.into());
    let cases = [
        (vec![attr("tags"), attr("a")], Some("1")),
        (vec![attr("tags"), attr("b")], Some("{ a = 1 }")),
        (vec![attr("rule"), Step::Index(1), attr("port")], Some("3")),
        (
            vec![attr("rule"), Step::Index(1), attr("other")],
            Some("rule"),
        ),
        (vec![attr("absent")], None),
    ];
    for (steps, expected) in cases {
        let span = locate(&written, &Path::from_iter(steps));
        assert_eq!(span.as_ref().map(Span::text), expected);
    }
}

#[test]
fn repetition_gives_keys_or_says_why_not() {
    let inputs = Inputs(Environment::default());
    let evaluator = Evaluator::new(&inputs);
    let count = |text| evaluator.count(&expr(text));
    let for_each = |text| evaluator.for_each(&expr(text));
    let enabled = |text| evaluator.enabled(&expr(text));
    let cases = [
        (count("sensitive(\"2\")"), "<[0][1]>"),
        (count("local.any"), "unknown"),
        (count("-1"), "not negative"),
        (count("1.5"), "whole number"),
        (count("null"), "is null"),
        (count("1e12"), "at most 1000000 instances"),
        (count("length(var.ephemeral)"), "ephemeral"),
        (
            for_each("{ a = local.any, b = sensitive(1) }"),
            r#"<["a"]["b"]>"#,
        ),
        (for_each("toset([])"), "<>"),
        (for_each("toset([local.unknown.string])"), "unknown"),
        (for_each("toset([1])"), "set of number"),
        (for_each("toset([\"a\", null])"), "holds a null"),
        (for_each("[\"a\"]"), "is a tuple"),
        (for_each("sensitive({})"), "sensitive"),
        (evaluator.import_for_each(&expr("[{}]")), "<[0]>"),
        (enabled("local.unknown.bool"), "unknown"),
        (enabled("sensitive(true)"), "sensitive"),
    ];
    for (result, expected) in cases {
        let keys = |all: Vec<(Key, Value)>| String::from_iter(all.iter().map(|i| i.0.to_string()));
        let actual = match result {
            Ok(instances) => instances.map_or("unknown".into(), |all| format!("<{}>", keys(all))),
            Err(errors) => errors.to_string(),
        };
        assert!(actual.contains(expected), "want {expected}, got {actual}");
    }
    assert_eq!(enabled("true").unwrap().unwrap().len(), 1);
    assert_eq!(enabled("false").unwrap().unwrap().len(), 0);
}

#[test]
fn errors_never_quote_a_marked_value() {
    let secret = Value::from("hunter2").marked(crate::value::Marks::SENSITIVE);
    let evaluator = Evaluator::new(&Constant).with("secret", secret);
    let arguments = ["secret", "[secret]", "{ (secret) = [] }", "\"%s\"", "1"];
    let mut cases: Vec<String> = [
        "{}[secret]",
        "{ for v in [1, 2] : secret => v }",
        "{ for v in split(\",\", \"${secret},${secret}\") : v => 1 }",
        "[for v in split(\",\", secret) : {}[v]]",
        "[for v in split(\",\", secret) : tonumber(v)]",
        "{ (secret) = 1 }.hunter",
        "templatestring(\"$${${secret}}\", {})",
        "yamldecode(\"a: *${secret}\")",
        "try(file(secret))",
    ]
    .map(String::from)
    .into();
    for name in functions::names() {
        for a in arguments {
            cases.push(format!("{name}({a})"));
            cases.extend(arguments.map(|b| format!("{name}({a}, {b})")));
            cases.extend(arguments.map(|b| format!("{name}({a}, {b}, {b})")));
        }
    }
    for case in cases {
        let errors = evaluator.expr(&expr(&case)).err();
        assert!(
            !format!("{errors:?}").contains("hunter2"),
            "{case}: {errors:?}"
        );
    }
}

#[test]
fn limits_refuse_and_try_does_not_hide_them() {
    let doubled = (0..40).fold("[1]".to_owned(), |inner, _| {
        format!("[for v in {inner} : [v, v]]")
    });
    for text in [
        "setproduct(range(1000), range(1000), range(1000))",
        "format(\"%99999999999d\", 1)",
        "indent(1e12, \"\\n\")",
        "replace(format(\"%100000s\", \"\"), \" \", format(\"%100000s\", \"\"))",
        "[for t in [\"$${templatestring(t, { t = t })}$${templatestring(t, { t = t })}\"] : \
         templatestring(t, { t = t })]",
        "yamldecode(join(\"\", [for i in range(1000) : \"- \"]))",
        "yamldecode(join(\"\\n\", [for i in range(300) : \"a${i}: &a${i} [${i > 0 ? \"*a${i - 1}\" : \"\"}]\"]))",
        "csvdecode(replace(format(\"%3000s\", \"\"), \" \", replace(format(\"%1000s\", \"\"), \" \", \",\")))",
        "jsondecode(replace(format(\"%6000s\", \"\"), \" \", replace(format(\"%1000s\", \"\"), \" \", \",\")))",
        &doubled,
    ] {
        check(text, value(&format!("try({text}, 1)")), "Limit exceeded");
    }
}

#[test]
fn work_on_a_large_object_is_shared_between_instances() {
    let row = |index: i64| {
        (
            format!("k{index}"),
            Value::object([("id", Value::from(index))]),
        )
    };
    let evaluator = Evaluator::new(&Constant).with("all", Value::object((0..1000).map(row)));
    for text in [
        "all.k7",
        "lookup(all, \"k7\", null)",
        "try(all.missing, all)",
        "true ? all : {}",
        "(false ? {} : all)[\"k7\"]",
        "toset(keys(all))",
        "merge(all, { extra = 1 })",
        "values(all)[*].id",
    ] {
        let [first, second] = [(); 2].map(|()| evaluator.expr(&expr(text)).unwrap());
        let shared = match (first.data(), second.data()) {
            (Data::Object(a) | Data::Map(a), Data::Object(b) | Data::Map(b)) => Arc::ptr_eq(a, b),
            (Data::Set(a) | Data::Tuple(a), Data::Set(b) | Data::Tuple(b)) => Arc::ptr_eq(a, b),
            _ => false,
        };
        assert!(shared, "{text}");
    }
    for (text, expected) in [
        ("merge(all, { extra = 2 }).extra", "2"),
        ("merge(all, { extra = sensitive(2) }).extra", "sensitive(2)"),
        ("keys(sensitive(all))[0]", "sensitive("),
        ("values(all)[*].other", "no attribute or key `other`"),
        ("element(sensitive(values(all))[*].id, 0)", "sensitive(0)"),
        ("(true ? all : { a = { id = \"\" } }).k7.id", "\"7\""),
    ] {
        check(text, evaluator.expr(&expr(text)), expected);
    }
}

#[test]
fn impure_functions_give_values_during_apply() {
    let phase = Phase::Apply;
    for (call, pattern) in [
        ("uuid()", "^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$"),
        ("timestamp()", "^20..-..-..T..:..:..Z$"),
        ("bcrypt(\"a\", 4)", "^[$]2a[$]04[$].{53}$"),
    ] {
        let text = format!("can(regex(\"{pattern}\", {call}))");
        let result = evaluate(
            &text,
            Environment {
                phase,
                ..Environment::default()
            },
        );
        assert_eq!(result.unwrap(), true.into(), "{call}");
    }
}

/// OpenTofu lacks `convert`, so these results are those of Terraform 1.15.
#[test]
fn type_constraints_convert_and_fill_defaults() {
    for (text, expected) in [
        (
            "{ a = 1 }, object({ a = string, b = optional(number, 2) })",
            r#"{"a": "1", "b": 2}"#,
        ),
        (
            "{ a = null, z = 1 }, object({ a = optional(string, \"x\") })",
            r#"{"a": "x"}"#,
        ),
        (
            "[{}, null], list(object({ a = optional(bool) }))",
            r#"[{"a": null(bool)}, null({"a": bool})]"#,
        ),
        (
            "{}, object({ a = optional(object({ b = optional(number, 1) }), {}) })",
            r#"{"a": {"b": 1}}"#,
        ),
        ("[1, \"a\"], set(any)", r#"set(string)["1", "a"]"#),
        ("[\"1\", 2], tuple([number, string])", r#"[1, "2"]"#),
        ("{}, object({ a = string })", "\"a\" is required"),
        ("1, optional(string)", "Invalid type constraint"),
        ("1, \"string\"", "Invalid type constraint"),
        (
            "{}, object({ a = optional(number, \"x\") })",
            "Invalid default",
        ),
    ] {
        check(text, value(&format!("convert({text})")), expected);
    }
    let constraint = expr("list(object({ a = string, c = optional(bool, true) }))");
    let constraint = TypeConstraint::parse(&constraint).unwrap();
    let unknown = constraint.convert(&value("local.unknown.rows").unwrap());
    assert_eq!(unknown.unwrap().ty(), *constraint.ty());
}
