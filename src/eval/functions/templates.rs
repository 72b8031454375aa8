//! `templatefile` and `templatestring`.

use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Source};
use crate::eval::failure::{Evaluated, Failure};
use crate::eval::{Traversal, Uses};
use crate::syntax::{is_identifier, parse_template};
use crate::value::{Name, Value};

use super::files;
use super::signature::*;

pub(super) const FUNCTIONS: &[Function] = &[
    Function::new("templatefile", &[STRING, ANY], ANY, |call| {
        let source = Source::new(call.text(0), files::read_text(call)?);
        let result = render(call, &source, &variables(call, Value::unmarked_deep)?);
        // Errors point into the file, unless even its name is secret.
        let public = call[0].marks().is_empty();
        result.map_err(|failure| {
            if public {
                failure.into()
            } else {
                summarise(failure)
            }
        })
    })
    .nullable(),
    Function::new(
        "templatestring",
        &[STRING, ANY.keeping_inner_marks()],
        ANY,
        |call| {
            let source = Source::new("template", call.text(0));
            render(call, &source, &variables(call, Value::clone)?).map_err(summarise)
        },
    )
    .nullable(),
];

fn variables(call: &Call, prepare: fn(&Value) -> Value) -> Outcome<Vec<(Name, Value)>> {
    let fields = call[1]
        .as_fields()
        .ok_or_else(|| call.expected(1, "a map or object"))?;
    if let Some(name) = fields.keys().find(|name| !is_identifier(name)) {
        let fault = Fault::argument(1, "every key must be a valid variable name");
        return Err(fault.quoting(format!("{name:?}")));
    }
    Ok(fields
        .iter()
        .map(|(name, value)| (name.clone(), prepare(value)))
        .collect())
}

fn render(call: &Call, source: &Arc<Source>, variables: &[(Name, Value)]) -> Evaluated {
    let mut frame = call.frame.enter_template(variables)?;
    frame.secrecy |= call[1].deep_marks();
    let template = parse_template(source)?;
    let undefined = |it: &&Traversal| call[1].get(&it.root).is_none();
    if let Some(traversal) = Uses::of(&template).traversals.iter().find(undefined) {
        let name = &traversal.root;
        let error = Diagnostic::error("Unknown template variable")
            .detail(format!("The template is given no variable named `{name}`."))
            .help("Pass it in the second argument, or write `$${` for a literal `${`.");
        return Err(error.at(&traversal.root_span).into());
    }
    frame.eval(&template)
}

/// Reports a failure at the call, without showing the template's lines.
fn summarise(mut failure: Failure) -> Fault {
    if failure.fatal {
        failure
            .errors
            .iter_mut()
            .for_each(|error| error.span = None);
        return failure.into();
    }
    let reason = failure.errors.first().map(ToString::to_string);
    Fault::argument(0, "the template cannot be rendered").quoting(reason.unwrap_or_default())
}
