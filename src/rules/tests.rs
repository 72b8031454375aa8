use super::Provenance::{BuiltIn, Own};
use super::{Bindings, Rules, helpers, pattern};
use crate::address::{Mode, ProviderAddr};
use crate::config::Settings;
use crate::diagnostic::{Diagnostics, Result, Source, Span};
use crate::provider::{Definition, ProviderSchema};
use crate::schema::{Attribute, Block, NestedBlock, Nesting, Schema};
use crate::syntax::{parse_body, parse_expression};
use crate::value::{Marks, Type, Value};

/// The embedded packs, and `text` as the user's rules.
pub fn rules(text: &str) -> Result<Rules> {
    let body = parse_body(&Source::new("reconcile.hcl", text))?;
    Rules::load(&Settings {
        rules: body.content(&|_| None)?.blocks,
        ..Settings::default()
    })
}

#[test]
fn patterns() {
    let cases = [
        ("aws_vpc", "aws_vpc", true),
        ("aws_vpc", "aws_vpc_endpoint", false),
        ("*", "aws_vpc", true),
        ("aws_*", "google_aws_x", false),
        ("*_wo_version", "password_wo_version", true),
        ("a*b*c", "a_b_c", true),
        ("a*b*c", "a_c", false),
        ("ab*ba", "aba", false),
    ];
    for (pattern, name, expected) in cases {
        assert_eq!(
            pattern::matches(pattern, name),
            expected,
            "{pattern} {name}"
        );
    }
}

#[test]
fn every_pack_parses_and_the_users_rules_come_first() {
    let rules = rules("rule \"random_id | time_*\" {}").unwrap();
    assert!(rules.describe(None).unwrap().len() > 20);
    let described = rules.describe(Some("random_id")).unwrap();
    let mut packs: Vec<_> = described.iter().map(|rule| rule.provenance).collect();
    packs.dedup();
    assert_eq!(packs, [Own, BuiltIn("random"), BuiltIn("conventions")]);
}

#[test]
fn a_pack_can_be_switched_off() {
    let without = |name: &str| {
        Rules::load(&Settings {
            disabled_packs: vec![(name.to_owned(), Span::new(&Source::new("f", ""), 0..0))],
            ..Settings::default()
        })
    };
    let rules = without("random").unwrap();
    let described = rules.describe(Some("random_id")).unwrap();
    assert!(
        described
            .iter()
            .all(|rule| rule.provenance == BuiltIn("conventions"))
    );
    let error = without("randum").err().unwrap();
    assert_eq!(error[0].summary, "There is no rule pack named \"randum\"");
}

fn errors(pattern: &str, body: &str) -> String {
    mistakes(pattern, body).to_string()
}

/// The errors and warnings for a rule for `test_thing`, from reading it or from checking it.
fn mistakes(pattern: &str, body: &str) -> Diagnostics {
    let text = || Attribute::optional(Type::String);
    let inner = NestedBlock::new(Nesting::Set, Block::new([("secret", text())], []));
    let schema = Schema {
        block: Block::new([("name", text())], [("user", inner)]),
        ..Schema::default()
    };
    let types = [Mode::Managed, Mode::Data].map(|mode| (mode, "test_thing", schema.clone()));
    let definition = Definition {
        types: types.into(),
        ..Definition::default()
    };
    let provider = ProviderSchema::define(definition).unwrap();
    let body = body.replace(';', "\n").replace("WHY", "reason = \"r\"");
    match rules(&format!("rule \"{pattern}\" {{\n{body}\n}}")) {
        Ok(rules) => rules.check(&ProviderAddr::public("x", "test"), &provider),
        Err(errors) => errors,
    }
}

#[test]
fn a_type_that_may_be_another_providers_is_only_a_warning() {
    for clause in [
        "omit {; attributes = [\"name\"]; WHY; beside = [\"test_beta\"]; }",
        "managed_by {; attributes = [\"name\"]; WHY; types = [\"test_beta\"]; through = \"name\"; }",
        "list {; WHY; parent = \"test_beta\"; arguments = { a = object.other }; }",
    ] {
        let found = mistakes("test_thing", clause);
        assert!(found.len() == 1 && !found.has_errors(), "{found}");
    }
}

#[test]
fn mistakes_are_reported() {
    let name = "attributes = [\"name\"]; WHY";
    let cases = [
        ("directives {}".to_owned(), "no `directives` clause"),
        ("ids = 1".to_owned(), "no argument `ids`"),
        ("id = config.nmae".to_owned(), "nmae"),
        ("id = var.x".to_owned(), "cannot refer"),
        ("directive {; WHY; }".to_owned(), "needs `attributes`"),
        (
            "directive {; attributes = [\"name\"]; }".to_owned(),
            "needs `reason`",
        ),
        (
            "assumed {; attributes = [\"user[0]\"]; WHY; }".to_owned(),
            "no indexes",
        ),
        (
            "assumed {; attributes = [\"user.secrte\"]; WHY; }".to_owned(),
            "no attribute `user.secrte`",
        ),
        (
            format!("assumed {{; {name}; guessed = 1; }}"),
            "true or false",
        ),
        (
            format!("directive {{; {name}; guessed = true; }}"),
            "no argument `guessed`",
        ),
        (format!("implied {{; {name}; }}"), "needs `equals`"),
        (
            format!("implied {{; {name}; witness \"test_thing\" {{}}; equals = witness.x; }}"),
            "x",
        ),
        (format!("reimport {{; {name}; }}"), "needs `id`"),
        (format!("reimport {{; {name}; id = object.nmae; }}"), "nmae"),
        (
            format!("no_probe {{; {name}; }}"),
            "no argument `attributes`",
        ),
        ("examined = 1".to_owned(), "true or false"),
        (format!("equivalent {{; {name}; }}"), "needs `when`"),
        (
            format!("read {{; {name}; confirm = nonesuch(value); }}"),
            "nonesuch",
        ),
        (
            format!("read {{; {name}; witness \"test_thing\" {{}}; }}"),
            "Nothing uses",
        ),
        (
            format!("read {{; {name}; witness \"test_thin\" {{}}; confirm = true; }}"),
            "test_thin",
        ),
        (
            format!("read {{; {name}; witness \"test_thing\" {{}}; confirm = witness.x; }}"),
            "x",
        ),
        (format!("module \"other\" {{; {name}; }}"), "no module"),
        (
            format!("omit {{; {name}; beside = [\"test_thin\"]; }}"),
            "No resource type matches \"test_thin\"",
        ),
        (
            format!("managed_by {{; {name}; types = [\"test_thin\"]; through = \"name\"; }}"),
            "No resource type matches \"test_thin\"",
        ),
        (
            format!("managed_by {{; {name}; types = [\"test_*\"]; through = \"nmae\"; }}"),
            "test_* has no attribute `nmae`",
        ),
        (
            "list {; WHY; parent = \"test_thin\"; }".to_owned(),
            "test_thin",
        ),
        (
            "list {; WHY; parent = \"test_thing\"; arguments = { a = object.nmae }; }".to_owned(),
            "nmae",
        ),
        (
            "skip {; WHY; listed_with = absent(1); }".to_owned(),
            "absent",
        ),
    ];
    for (body, expected) in cases {
        let errors = errors("test_thing", &body);
        assert!(errors.contains(expected), "{body}: {errors}");
        assert!(errors.starts_with("reconcile.hcl:"), "{body}: {errors}");
    }
    assert!(
        errors("test_thing | test_thin", "").contains("No resource type matches \"test_thin\"")
    );
    assert_eq!(
        errors("test_*", "assumed {; attributes = [\"user.sec*\"]; WHY; }"),
        ""
    );
    let managers = format!(
        "managed_by {{; {name}; types = [\"test_*\", \"other_thing\"]; through = \"name\"; }}"
    );
    assert_eq!(errors("test_thing", &managers), "");
    assert_eq!(
        errors("other_thing", "assumed {; attributes = [\"x\"]; WHY; }"),
        ""
    );
}

#[test]
fn an_id_is_derived_only_from_known_values_and_keeps_their_marks() {
    let rules = rules("rule \"test_thing\" { id = \"x/${config.name}\" }").unwrap();
    let rules = rules.for_type("test_thing").unwrap();
    let id = |name| rules.derive_id(&Value::object([("name", name)]));
    assert_eq!(id(Value::null(Type::String)), None);
    assert_eq!(id(Value::unknown(Type::String)), None);
    let secret = id(Value::from("a").marked(Marks::SENSITIVE)).unwrap();
    assert_eq!(
        (secret.as_str(), secret.marks()),
        (Some("x/a"), Marks::SENSITIVE)
    );
}

#[test]
fn a_witness_that_failed_settles_nothing() {
    let bindings = Bindings::new(&true.into(), &true.into());
    for text in ["can(witness.x)", "try(probed.x, 1) == 2", "witness == null"] {
        let expr = super::bindings::RuleExpr {
            syntax: parse_expression(&Source::new("f", text)).unwrap(),
            working_dir: Default::default(),
        };
        assert_eq!(bindings.test(&expr), None, "{text}");
    }
}

#[test]
fn helper_functions() {
    // The verifier of "pencil" in the example of RFC 7677.
    let scram = "SCRAM-SHA-256$4096:W22ZaJ0SNY7soEsUEjb6gQ==$WG5d8oPm3OtcPnkdi4Uo7BkeZkBFzpcXkuLmtbsT4qY=:\
                 wfPLwcE6nTWhTAmQ7tl2KeoiWGPlZqQxSrmfPwDl2dU=";
    let md5 = "md5900150983cd24fb0d6963f7d28e17f72";
    let bcrypt = &bcrypt::hash("pencil", 4).unwrap();
    let cases = [
        ("pencil", scram, Some(true)),
        ("pen", scram, Some(false)),
        ("p\u{e9}n", scram, None),
        (scram, scram, Some(true)),
        ("ab", md5, Some(true)),
        ("a", md5, Some(false)),
        ("pencil", bcrypt, Some(true)),
        ("pen", bcrypt, Some(false)),
        ("md5-decoy", "md5-decoy", None),
        ("pencil", "SCRAM-SHA-256$4000000000:AA==$AA==:AA==", None),
    ];
    let call = |name, arguments: &[&str]| {
        let arguments: Vec<Value> = arguments.iter().map(|text| (*text).into()).collect();
        helpers::call(name, &arguments).unwrap().ok()
    };
    for (password, verifier, expected) in cases {
        let result = call("password_matches", &[password, verifier, "c"]);
        assert_eq!(result, expected.map(Value::from), "{password} {verifier}");
    }
    assert_eq!(
        call("base64_digest", &["md5", "YWJj"]),
        Some(md5[3..].into())
    );
    assert_eq!(call("base64_digest", &["md4", "YWJj"]), None);
    let quantity = |text| call("kubernetes_quantity", &[text]);
    assert_eq!(quantity("8000m"), quantity("8"));
    assert_ne!(quantity("1G"), quantity("1Gi"));
    assert_eq!(quantity("many"), None);
    for day in ["86400", "24h", "1d", "23h60m0s"] {
        assert_eq!(
            call("duration_seconds", &[day]),
            Some(86400.into()),
            "{day}"
        );
    }
    for other in ["", "a day", "1.5", "500ms"] {
        assert_eq!(call("duration_seconds", &[other]), None, "{other}");
    }
}

/// A clause with no condition, in the same pack, either comes first and makes a guard useless, or
/// comes later and shows that its author expects the guard to fall through.
#[test]
fn no_guard_in_a_pack_is_defeated_by_another_clause() {
    assert_eq!(defeated_guards(&rules("").unwrap()), Vec::<String>::new());

    let clause = |when| format!("assumed {{\nattributes = [\"a\"]\nreason = \"r\"\n{when}\n}}\n");
    let (guarded, plain) = (clause("when = false"), clause(""));
    let planted = rules(&format!(
        "rule \"x_y\" {{\n{guarded}}}\nrule \"x_*\" {{\n{plain}}}"
    ))
    .unwrap();
    assert_eq!(defeated_guards(&planted), ["x_y.a"]);
}

fn defeated_guards(rules: &Rules) -> Vec<String> {
    let mut defeated = Vec::new();
    for (provenance, rule) in rules.matching(None).unwrap() {
        let trusting = rule.clauses.iter().filter(|it| it.kind.takes_on_trust());
        let guarded = trusting.filter(|it| it.when.is_some());
        for names in guarded.flat_map(|clause| &clause.attributes) {
            for type_name in rule.alternatives() {
                let others = rules.matching(Some(type_name)).unwrap().into_iter();
                let others = others.filter(|(from, _)| *from == provenance);
                let mut clauses = others.flat_map(|(_, other)| &other.clauses);
                if clauses.any(|it| {
                    it.kind.takes_on_trust() && it.when.is_none() && it.depth_in(names).is_some()
                }) {
                    defeated.push(format!("{type_name}.{}", names.join(".")));
                }
            }
        }
    }
    defeated
}
