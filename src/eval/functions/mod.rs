//! The built-in functions. Each family is a table of signatures with small bodies; conversion,
//! nulls, unknowns and marks are handled here, once.

mod charsets;
mod conversion;
mod crypto;
mod csv;
mod decimal;
mod encoding;
mod files;
mod fileset;
mod format;
mod forms;
mod gzip;
mod hashes;
mod json;
mod lists;
mod maps;
mod network;
mod numbers;
mod paths;
mod pattern;
mod re2;
mod search;
mod sets;
mod signature;
mod strings;
mod templates;
mod time;
mod yaml;

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::diagnostic::{Diagnostic, Span};
use crate::syntax;
use crate::value::{Data, Marks, Type, Value, convert};

use super::expr::{Frame, is_sequence};
use super::failure::{Evaluated, Failure, Failures};
use super::{Phase, memo};
use signature::{Call, Fault, Function, Marking, Needs, Outcome, Parameter, Purity};
pub use time::go_duration;

const FAMILIES: &[&[Function]] = &[
    charsets::FUNCTIONS,
    conversion::FUNCTIONS,
    crypto::FUNCTIONS,
    csv::FUNCTIONS,
    encoding::FUNCTIONS,
    files::FUNCTIONS,
    fileset::FUNCTIONS,
    format::FUNCTIONS,
    hashes::FUNCTIONS,
    json::FUNCTIONS,
    lists::FUNCTIONS,
    maps::FUNCTIONS,
    network::FUNCTIONS,
    numbers::FUNCTIONS,
    paths::FUNCTIONS,
    pattern::FUNCTIONS,
    search::FUNCTIONS,
    sets::FUNCTIONS,
    strings::FUNCTIONS,
    templates::FUNCTIONS,
    time::FUNCTIONS,
    yaml::FUNCTIONS,
];

static TABLE: LazyLock<HashMap<&str, &Function>> = LazyLock::new(|| {
    let functions = FAMILIES.iter().copied().flatten();
    functions
        .map(|function| (function.name, function))
        .collect()
});

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    let functions = FAMILIES.iter().copied().flatten();
    functions
        .map(|function| function.name)
        .chain(["can", "convert", "try"])
}

pub(super) fn unqualified(name: &str) -> &str {
    name.strip_prefix("core::").unwrap_or(name)
}

pub(super) fn call(frame: Frame, call: &syntax::Call) -> Evaluated {
    match unqualified(&call.name) {
        "try" => return forms::first_success(frame, call),
        "can" => return forms::succeeds(frame, call),
        "convert" => return forms::convert(frame, call),
        _ => {}
    }
    let mut failures = Failures::default();
    let evaluated = call
        .arguments
        .iter()
        .map(|a| failures.absorb(frame.eval(a)));
    let mut arguments: Vec<Value> = evaluated.collect();
    failures.finish(|| Type::Dynamic)?;
    if let Some(expr) = call.arguments.last()
        && let Some(last) = arguments.pop_if(|_| call.expand_last)
    {
        match expand(&last, &expr.span)? {
            Some(elements) => arguments.extend(elements),
            None => return Ok(Value::unknown(Type::Dynamic)),
        }
    }
    let span_of = |position: Option<usize>| {
        let argument = call.arguments.get(position?).or(call.arguments.last());
        argument.map(|argument| &argument.span)
    };
    dispatch(frame, &call.name, &arguments, &span_of)
}

pub(super) fn call_named(frame: Frame, name: &str, arguments: &[Value]) -> Evaluated {
    dispatch(frame, name, arguments, &|_| None)
}

/// The arguments that `value...` stands for. `None` while their number is unknown.
fn expand(value: &Value, span: &Span) -> Evaluated<Option<Vec<Value>>> {
    if value.is_null() || !(is_sequence(&value.ty()) || value.ty() == Type::Dynamic) {
        let detail = "Only a list, set or tuple can be followed by `...`.";
        return Err(Failure::new("Invalid expanding argument", detail, span));
    }
    let marked = |item: &Value| item.clone().marked(value.marks());
    Ok((value.as_items()).map(|items| items.iter().map(marked).collect()))
}

fn dispatch<'s>(
    frame: Frame,
    name: &str,
    arguments: &[Value],
    span_of: &dyn Fn(Option<usize>) -> Option<&'s Span>,
) -> Evaluated {
    let Some(function) = TABLE.get(unqualified(name)).copied() else {
        return match frame.scope.call(name, arguments) {
            Some(result) => Ok(result?),
            None => Err(no_such_function(name).into()),
        };
    };
    let run = || invoke(frame, function, arguments);
    let outcome = match function.purity {
        Purity::Remembered => memo::remember(function.name, arguments, run),
        _ => run(),
    };
    outcome.map_err(|fault| match fault {
        Fault::Failed(failure) => failure.of_type(Type::Dynamic),
        Fault::Refused {
            argument,
            reason,
            specifics,
        } => {
            let marks = arguments.iter().map(Value::deep_marks);
            let public = marks.chain([frame.secrecy]).all(Marks::is_empty);
            let specifics = specifics
                .filter(|_| public)
                .map(|text| format!(" ({text})"));
            let specifics = specifics.unwrap_or_default();
            let mut error = match argument.map(|position| position + 1) {
                Some(nth) => Diagnostic::error("Invalid function argument")
                    .detail(format!("Argument {nth} of `{name}`: {reason}{specifics}.")),
                None => Diagnostic::error("Error in function call")
                    .detail(format!("`{name}` failed: {reason}{specifics}.")),
            };
            error.span = span_of(argument).cloned();
            error.into()
        }
    })
}

fn no_such_function(name: &str) -> Diagnostic {
    let error = Diagnostic::error("Call to unknown function")
        .detail(format!("There is no function named `{name}`."));
    match unqualified(name) {
        "list" => error.help("Write `tolist([…])`."),
        "map" => error.help("Write `tomap({…})`."),
        name => error.suggest(name, names()),
    }
}

fn parameters(function: &Function, given: usize) -> Outcome<impl Iterator<Item = Parameter>> {
    let least = function.parameters.len();
    let most = least.saturating_add(function.rest.map_or(0, |(_, count)| count));
    if given < least || given > most {
        let wanted = match most {
            _ if most == least => least.to_string(),
            usize::MAX => format!("at least {least}"),
            _ => format!("{least} to {most}"),
        };
        let reason = format!("the number of arguments must be {wanted}, not {given}");
        return Err(Fault::new(reason));
    }
    let rest = function.rest.map(|(parameter, _)| parameter);
    let fixed = function.parameters.iter().copied();
    Ok(fixed.chain(rest.into_iter().cycle()))
}

fn invoke(mut frame: Frame, function: &'static Function, given: &[Value]) -> Outcome {
    let mut arguments = Vec::with_capacity(given.len());
    let (mut marks, mut untyped, mut known) = (Marks::NONE, false, true);
    let pairs = given.iter().zip(parameters(function, given.len())?);
    for (position, (argument, parameter)) in pairs.enumerate() {
        if argument.is_null() && !parameter.nullable {
            return Err(Fault::argument(position, "it must not be null"));
        }
        let argument = convert(argument, &parameter.kind.ty())
            .map_err(|error| Fault::unconvertible(position, error))?;
        untyped |= !parameter.untyped && matches!(argument.data(), Data::Unknown(Type::Dynamic, _));
        known &= match parameter.needs {
            Needs::Nothing => true,
            Needs::Outside => argument.is_known(),
            Needs::Everything => argument.is_wholly_known(),
        };
        frame = frame.within(&argument);
        // Marks inside an argument are left there, since removing them would copy it.
        let (carried, argument) = match parameter.marks {
            Marking::All => (argument.deep_marks(), argument),
            Marking::Outer => (argument.marks(), argument.unmarked()),
            Marking::None => (Marks::NONE, argument),
        };
        marks |= carried;
        arguments.push(argument);
    }
    let call = Call {
        frame,
        function,
        arguments: &arguments,
    };
    let applying = frame.scope.environment().phase == Phase::Apply;
    let result = if untyped {
        Value::unknown(Type::Dynamic)
    } else if !known || (function.purity == Purity::Impure && !applying) {
        call.unknown()?
    } else if function.purity == Purity::Impure
        && let Some(replay) = frame.scope.replay()
    {
        replay.next(function.name, &arguments, || (function.body)(&call))?
    } else {
        (function.body)(&call)?
    };
    Ok(finish(function, result).marked(marks))
}

fn finish(function: &Function, result: Value) -> Value {
    let mut parameters = (function.parameters.iter()).chain(function.rest.iter().map(|(p, _)| p));
    match result.data() {
        Data::Unknown(ty, known) if !function.nullable && *ty != Type::Dynamic => {
            let refined = Data::Unknown(ty.clone(), known.never_null());
            Value::from(refined).marked(result.marks())
        }
        _ if parameters.all(|p| matches!(p.marks, Marking::All)) => result.unmarked_deep(),
        _ => result,
    }
}
