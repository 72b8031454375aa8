//! Replays the expressions in `tests/fixtures/expressions`, whose results `tests/record-expressions`
//! took from OpenTofu.

use std::collections::BTreeMap;
use std::fs;

use crate::diagnostic::{Diagnostic, Result, Source, Span};
use crate::syntax::parse_expression;
use crate::value::{Data, Marks, Name, Type, Value};

use super::{Environment, Evaluator, PathKind, Reference, Scope, functions};

const FIXTURES: &str = "tests/fixtures/expressions";

/// What `inputs.tf` declares.
pub(super) struct Inputs(pub Environment);

impl Scope for Inputs {
    fn lookup(&self, reference: &Reference, _: &Span) -> Result<Value> {
        let strings = |of: fn(Type) -> Type| of(Type::String);
        Ok(match reference {
            Reference::Local(name) if **name == *"unknown" => Value::unknown(Type::object([
                ("string", Type::String),
                ("number", Type::Number),
                ("bool", Type::Bool),
                ("list", strings(Type::list)),
                ("set", strings(Type::set)),
                ("map", strings(Type::map)),
                ("tuple", Type::tuple([Type::String, Type::Number])),
                (
                    "object",
                    Type::object([("a", Type::String), ("b", Type::Number)]),
                ),
                ("rows", Type::list(Type::object([("a", Type::String)]))),
            ])),
            Reference::Local(name) if **name == *"any" => Value::unknown(Type::Dynamic),
            Reference::Local(name) if **name == *"files" => format!("{FIXTURES}/files").into(),
            Reference::Variable(name) if **name == *"ephemeral" => {
                Value::from("fleeting").marked(Marks::EPHEMERAL)
            }
            Reference::Path(PathKind::Module | PathKind::Root) => ".".into(),
            Reference::Workspace => "default".into(),
            _ => return Err(Diagnostic::error("Not declared").into()),
        })
    }

    fn environment(&self) -> &Environment {
        &self.0
    }
}

pub(super) fn evaluate(text: &str, environment: Environment) -> Result<Value> {
    let expr = parse_expression(&Source::new("case", text)).expect(text);
    Evaluator::new(&Inputs(environment)).expr(&expr)
}

fn quote(text: &str) -> String {
    serde_json::to_string(text).unwrap()
}

fn joined(parts: impl Iterator<Item = String>) -> String {
    parts.collect::<Vec<_>>().join(", ")
}

fn braced<T>(entries: &BTreeMap<Name, T>, show: fn(&T) -> String) -> String {
    let entries = entries
        .iter()
        .map(|(k, v)| format!("{}: {}", quote(k), show(v)));
    format!("{{{}}}", joined(entries))
}

fn show_type(ty: &Type) -> String {
    match ty {
        Type::Dynamic => "dynamic".into(),
        Type::List(element) => format!("list({})", show_type(element)),
        Type::Set(element) => format!("set({})", show_type(element)),
        Type::Map(element) => format!("map({})", show_type(element)),
        Type::Tuple(types) => format!("[{}]", joined(types.iter().map(show_type))),
        Type::Object(types) => braced(types, show_type),
        primitive => primitive.to_string(),
    }
}

/// The notation of the recorded results. Marks inside a marked value are not shown.
pub(super) fn show(value: &Value) -> String {
    if !value.marks().is_empty() {
        return format!("{:?}({})", value.marks(), show(&value.unmarked_deep()));
    }
    let ty = show_type(&value.ty());
    let items = || joined(value.children().map(show));
    match value.data() {
        Data::Null(_) => format!("null({ty})"),
        Data::Unknown(_, known) => {
            let not_null = known.not_null.then(|| "not null".to_owned());
            let facts = [Some(ty), not_null, known.prefix.as_deref().map(quote)];
            format!("unknown({})", joined(facts.into_iter().flatten()))
        }
        Data::Bool(_) | Data::Number(_) => format!("{value:?}"),
        Data::String(text) => quote(text),
        Data::List(_) | Data::Set(_) => format!("{ty}[{}]", items()),
        Data::Tuple(_) => format!("[{}]", items()),
        Data::Map(fields) => ty + &braced(fields, show),
        Data::Object(fields) => braced(fields, show),
    }
}

struct Case {
    expression: String,
    recorded: String,
    /// A `# Deviation:` comment gives the reason, and a `# Ours:` comment then gives the result.
    ours: Option<String>,
}

fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    for path in fs::read_dir(FIXTURES)
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        if path.extension().is_none_or(|extension| extension != "txt") {
            continue;
        }
        let (text, mut ours) = (fs::read_to_string(path).unwrap(), None);
        let mut lines = text.lines().filter(|line| !line.is_empty());
        while let Some(line) = lines.next() {
            if line.starts_with('#') {
                ours = line.strip_prefix("# Ours: ").map(str::to_owned);
                continue;
            }
            let recorded = lines.next().and_then(|next| next.strip_prefix("  => "));
            cases.push(Case {
                expression: line.to_owned(),
                recorded: recorded
                    .unwrap_or_else(|| panic!("not recorded: {line}"))
                    .to_owned(),
                ours: ours.take(),
            });
        }
    }
    cases
}

#[test]
fn every_expression_gives_what_opentofu_gave() {
    let environment = Environment {
        home: Some("/home/user".into()),
        plan_time: Some("2025-01-01T00:00:00Z".into()),
        ..Environment::default()
    };
    let mut differences = Vec::new();
    for case in cases() {
        assert_ne!(
            case.ours.as_ref(),
            Some(&case.recorded),
            "no longer a deviation"
        );
        let result = evaluate(&case.expression, environment.clone());
        let actual = result.as_ref().map_or("error".into(), show);
        let expected = case.ours.unwrap_or(case.recorded);
        if actual != expected {
            let reason = result.err().unwrap_or_default();
            let expression = case.expression;
            differences.push(format!(
                "{expression}\n  want {expected}\n  got  {actual} {reason}"
            ));
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
fn every_function_has_a_case_that_gives_a_value() {
    let cases = cases();
    let succeeds = |case: &&Case| case.ours.as_ref().unwrap_or(&case.recorded) != "error";
    let words = cases.iter().filter(succeeds).flat_map(|case| {
        let pieces = case
            .expression
            .split_inclusive(|c: char| !c.is_ascii_alphanumeric());
        pieces.filter_map(|piece| piece.strip_suffix('('))
    });
    let called: Vec<&str> = words.collect();
    let missing: Vec<_> = functions::names()
        .filter(|name| !called.contains(name))
        .collect();
    assert!(missing.is_empty(), "no case for {missing:?}");
}
