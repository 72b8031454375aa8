//! `try`, `can` and `convert`, which take expressions rather than values.

use crate::diagnostic::Diagnostic;
use crate::eval::TypeConstraint;
use crate::eval::expr::Frame;
use crate::eval::failure::{Evaluated, Failure, catch};
use crate::syntax::Call;
use crate::value::{Type, Value};

/// The outcome of each argument, evaluated on demand. `None` if their number is unknown.
fn outcomes<'a>(
    frame: Frame<'a>,
    call: &'a Call,
) -> Evaluated<Option<impl Iterator<Item = Evaluated> + 'a>> {
    let (written, expanded) = match call.arguments.split_last() {
        Some((last, written)) if call.expand_last => {
            (written, super::expand(&frame.eval(last)?, &last.span)?)
        }
        _ => (call.arguments.as_slice(), Some(Vec::new())),
    };
    let written = written.iter().map(move |argument| frame.eval(argument));
    Ok(expanded.map(|values| written.chain(values.into_iter().map(Ok))))
}

pub(super) fn first_success(frame: Frame, call: &Call) -> Evaluated {
    let undecided = || Value::unknown(Type::Dynamic);
    let Some(outcomes) = outcomes(frame, call)? else {
        return Ok(undecided());
    };
    let mut failures = Vec::new();
    for outcome in outcomes {
        match catch(outcome)? {
            Ok(value) if value.is_wholly_known() => return Ok(value),
            // It may yet fail, once its unknowns have values.
            Ok(_) => return Ok(undecided()),
            Err(failure) => failures.extend(failure.errors),
        }
    }
    let reason = |error: &Diagnostic| format!("\n- {}: {}", error.summary, error.detail);
    let reasons: String = failures.iter().map(reason).collect();
    let error = Diagnostic::error("Error in function call")
        .detail(format!("No argument of `try` has a value.{reasons}"))
        .help("End with an argument that cannot fail, such as `null`.");
    Err(error.into())
}

pub(super) fn succeeds(frame: Frame, call: &Call) -> Evaluated {
    let Some(mut outcomes) = outcomes(frame, call)? else {
        return Ok(Value::unknown(Type::Dynamic));
    };
    let (Some(outcome), None) = (outcomes.next(), outcomes.next()) else {
        let error = Diagnostic::error("Error in function call");
        return Err(error.detail("`can` takes exactly one argument.").into());
    };
    Ok(match catch(outcome)? {
        Ok(value) if !value.is_wholly_known() => Value::unknown(Type::Bool),
        outcome => outcome.is_ok().into(),
    })
}

pub(super) fn convert(frame: Frame, call: &Call) -> Evaluated {
    let ([source, ty], false) = (call.arguments.as_slice(), call.expand_last) else {
        let error = Diagnostic::error("Error in function call");
        return Err(error.detail("`convert` takes a value and a type.").into());
    };
    let constraint = TypeConstraint::parse(ty)?;
    let value = frame
        .eval(source)
        .map_err(|failure| failure.of_type(Type::Dynamic))?;
    constraint.convert(&value).map_err(|fault| {
        let detail = format!("The value cannot be converted: {}.", frame.describe(fault));
        Failure::new("Invalid function argument", detail, &source.span)
    })
}
