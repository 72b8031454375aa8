//! Each target reads its input, checks that what it read survives a round trip, and shows it.

use std::fmt::{Debug, Display};
use std::io::{self, Write};
use std::str::FromStr;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::address::{ConfigResource, Instance, ModuleInstance, ProviderConfigAddr, Target};
use crate::diagnostic::{Diagnostic, Result, Source, Span};
use crate::eval::{Environment, Evaluator, Reference, Scope};
use crate::plan::saved;
use crate::report::{self, Detail, Style};
use crate::state::State;
use crate::syntax::print::{self, Item};
use crate::syntax::{self, Body, Expr};
use crate::value::{Marks, Type, Value, json, msgpack};

pub(super) const PLAN_HEADER: &[u8] = b"reconcile plan 2\n";

#[track_caller]
fn assert_inert(text: &str) {
    let drives_terminal = |c: char| c.is_control() && c != '\n';
    assert!(!text.contains(drives_terminal), "{text:?}");
}

/// Any error must be fit to show.
fn accepted<T>(result: Result<T>) -> Option<T> {
    let show = |errors: &[Diagnostic]| assert_inert(&report::diagnostics(errors, Style::PLAIN));
    result.map_err(|errors| show(&errors)).ok()
}

/// Gives references values of each awkward kind.
struct Anything(Environment);

impl Scope for Anything {
    fn lookup(&self, reference: &Reference, _: &Span) -> Result<Value> {
        let strings = Type::list(Type::String);
        Ok(match reference {
            Reference::Variable(name) => Value::from(&**name).marked(Marks::SENSITIVE),
            Reference::Local(name) if **name == *"unknown" => Value::unknown(Type::object([
                ("string", Type::String),
                ("number", Type::Number),
                ("bool", Type::Bool),
                ("list", strings),
                ("set", Type::set(Type::String)),
                ("map", Type::map(Type::String)),
            ])),
            _ => Value::unknown(Type::Dynamic),
        })
    }

    fn environment(&self) -> &Environment {
        &self.0
    }
}

fn evaluate(expr: &Expr) {
    // These functions read the machine's files, or are slow by design.
    let text = expr.span.text();
    if text.contains("file") || text.contains("bcrypt") {
        return;
    }
    crate::eval::references(expr);
    let scope = Anything(Environment::default());
    let Some(value) = accepted(Evaluator::new(&scope).expr(expr)) else {
        return;
    };
    if value.size() < 1000 && value.as_str().is_none_or(|text| text.len() < 10_000) {
        let text = print::document(&[Item::attribute("a", &value)]);
        let parsed = syntax::parse_body(&Source::new("printed.tf", &*text));
        assert!(parsed.is_ok() || value.depth() > 100, "{text}");
    }
}

fn evaluate_all(body: &Body) {
    let labels = |kind: &str| match kind {
        "resource" | "data" => Some(2),
        "variable" | "output" | "dynamic" => Some(1),
        "locals" | "content" => Some(0),
        _ => None,
    };
    if let Some(content) = accepted(body.content(&labels)) {
        content.attributes.iter().for_each(|it| evaluate(&it.expr));
        content.blocks.iter().for_each(|it| evaluate_all(&it.body));
    }
}

/// A file in either syntax, taken as far as a module and the values of its arguments.
pub(super) fn hcl(bytes: &[u8]) -> bool {
    let Some(text) = accepted(syntax::decode_text("main.tf", bytes.to_vec())) else {
        return false;
    };
    let source = Source::new("main.tf", text);
    let body = match source.text.starts_with(['{', '[']) {
        true => syntax::parse_json_body(&source),
        false => syntax::parse_body(&source),
    };
    let Some(body) = accepted(body) else {
        syntax::parse_template(&source).iter().for_each(evaluate);
        return false;
    };
    evaluate_all(&body);
    if !source.text.contains("file") {
        accepted(crate::config::decode_body(body));
    }
    true
}

fn reprints<T: FromStr<Err = Diagnostic> + Display + Debug + PartialEq>(text: &str) -> bool {
    let Ok(address) = text.parse::<T>() else {
        return false;
    };
    let printed = address.to_string();
    assert_inert(&printed);
    assert_eq!(printed.parse::<T>().ok(), Some(address), "{printed}");
    true
}

pub(super) fn address(bytes: &[u8]) -> bool {
    let text = &String::from_utf8_lossy(bytes);
    reprints::<Target>(text)
        | reprints::<Instance>(text)
        | reprints::<ConfigResource>(text)
        | reprints::<ModuleInstance>(text)
        | reprints::<crate::address::ProviderAddr>(text)
        | reprints::<ProviderConfigAddr>(text)
}

/// A line with the type in JSON, then the value.
pub(super) fn msgpack(bytes: &[u8]) -> bool {
    let mut parts = bytes.splitn(2, |&byte| byte == b'\n');
    let ty = parts.next().and_then(|it| json::type_from_json(it).ok());
    let (ty, data) = match (ty, parts.next()) {
        (Some(ty), Some(data)) => (ty, data),
        _ => (Type::Dynamic, bytes),
    };
    let Ok(value) = msgpack::decode(data, &ty) else {
        return false;
    };
    let again = msgpack::encode(&value, &ty).unwrap();
    assert_eq!(msgpack::decode(&again, &ty).unwrap(), value);
    if let Ok(text) = json::encode(&value, &ty) {
        json::decode(&text, &ty).unwrap();
    }
    assert_inert(&report::output_text(&value, Style::PLAIN));
    true
}

fn show_state(state: &State) {
    let rules = crate::rules::Rules::load(&Default::default()).unwrap();
    assert_inert(&report::state_text(
        state,
        None,
        &|_, _| None,
        &rules,
        Style::PLAIN,
    ));
    report::state_json(&mut io::sink(), state, &|_, _| None).unwrap();
}

pub(super) fn state(bytes: &[u8]) -> bool {
    let Some(snapshot) = accepted(crate::state::parse_file("state", bytes)) else {
        return false;
    };
    let printed = crate::state::print_snapshot(&snapshot);
    let again = crate::state::parse_file("printed", printed.as_bytes());
    assert_eq!(again.unwrap(), snapshot);
    show_state(&snapshot.state);
    true
}

pub(super) fn journal(bytes: &[u8]) -> bool {
    let Some(snapshot) = accepted(crate::state::tests::replayed(bytes)) else {
        return false;
    };
    let printed = crate::state::print_snapshot(&snapshot);
    let again = crate::state::parse_file("printed", printed.as_bytes()).unwrap();
    assert_eq!(again.state.instances, snapshot.state.instances);
    assert_eq!(again.in_flight, snapshot.in_flight);
    true
}

/// The JSON inside a saved plan. It is packed here, since no mutation would get past the checksum.
pub(super) fn plan(bytes: &[u8]) -> bool {
    let _ = saved::decode("raw", &[PLAN_HEADER, bytes].concat());
    let mut packer = GzEncoder::new(PLAN_HEADER.to_vec(), Compression::none());
    packer.write_all(bytes).unwrap();
    let Some(read) = accepted(saved::decode("plan", &packer.finish().unwrap())) else {
        return false;
    };
    let (plan, configuration) = (&read.plan, &read.configuration);
    let again = saved::decode("again", &saved::encode(plan, configuration).unwrap()).unwrap();
    assert_eq!(format!("{:?}", again.plan), format!("{plan:?}"));
    assert_inert(&report::plan_text(plan, Style::PLAIN, Detail::Explain));
    assert_inert(&report::plan_markdown(plan, Detail::Explain));
    report::plan_json(&mut io::sink(), plan, configuration).unwrap();
    true
}
