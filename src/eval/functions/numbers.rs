//! Numeric functions.

use dashu_int::{IBig, UBig};

use crate::eval::expr::is_sequence;
use crate::value::{Number, Type, Value, convert};

use super::signature::*;

/// Terraform's own limit, which configurations can observe through `try`.
const MAX_RANGE: usize = 1024;
/// More digits than any supported number has, in any base.
const MAX_DIGITS: usize = 40_000;

pub(super) const FUNCTIONS: &[Function] = &[
    Function::new("abs", &[NUMBER], NUMBER, |call| {
        Ok(call.number(0).max(call.number(0).negate()).into())
    }),
    Function::new("ceil", &[NUMBER], NUMBER, |call| {
        Ok(call.number(0).ceil().into())
    }),
    Function::new("floor", &[NUMBER], NUMBER, |call| {
        Ok(call.number(0).floor().into())
    }),
    Function::new("signum", &[NUMBER], NUMBER, |call| {
        Ok(call.int(0)?.signum().into())
    }),
    Function::new("log", &[NUMBER, NUMBER], NUMBER, |call| {
        approximate(call, |number, base| libm::log(number) / libm::log(base))
    }),
    Function::new("pow", &[NUMBER, NUMBER], NUMBER, |call| {
        approximate(call, power)
    }),
    Function::new("max", &[NUMBER], NUMBER, |call| {
        Ok(call.iter().fold(&call[0], Ord::max).clone())
    })
    .variadic(NUMBER),
    Function::new("min", &[NUMBER], NUMBER, |call| {
        Ok(call.iter().fold(&call[0], Ord::min).clone())
    })
    .variadic(NUMBER),
    Function::new("parseint", &[ANY, NUMBER], NUMBER, parseint),
    Function::new("sum", &[ANY.wholly_known()], NUMBER, sum),
    Function::new(
        "range",
        &[NUMBER],
        Parameter::of(Kind::List(&Kind::Number)),
        range,
    )
    .optional(NUMBER, 2),
];

fn undefined() -> Fault {
    Fault::new("the result is undefined, or too large to represent")
}

/// These work in 64-bit floats, as in Terraform. `libm` rounds a logarithm as Go does. The system's
/// library may not, and then `floor(log(243, 3))` is 4.
fn approximate(call: &Call, apply: fn(f64, f64) -> f64) -> Outcome {
    let result = apply(call.number(0).to_f64(), call.number(1).to_f64());
    let number = match IBig::try_from(result) {
        Ok(whole) if result.fract() == 0.0 => Number::from_integer(whole),
        _ => Number::from_f64(result),
    };
    Ok(number.ok_or_else(undefined)?.into())
}

/// By repeated squaring, which rounds as Terraform does where `powf` would be more exact.
fn power(base: f64, exponent: f64) -> f64 {
    let reference = base.powf(exponent);
    if !reference.is_normal() || exponent.abs() == 0.5 {
        return reference;
    }
    let whole = (exponent.abs() - 0.5).ceil();
    let fraction = exponent.abs() - whole;
    let mut result = if fraction == 0.0 {
        1.0
    } else {
        (fraction * libm::log(base)).exp()
    };
    let (mut square, mut rest) = (base, whole as u64);
    while rest > 0 {
        result *= if rest % 2 == 1 { square } else { 1.0 };
        (square, rest) = (square * square, rest / 2);
    }
    if exponent < 0.0 {
        result.recip()
    } else {
        result
    }
}

fn parseint(call: &Call) -> Outcome {
    let text = call[0]
        .as_str()
        .ok_or_else(|| call.expected(0, "a string"))?;
    let base = u8::try_from(call.int(1)?)
        .ok()
        .filter(|base| (2..=62).contains(base));
    let base = base.ok_or_else(|| Fault::argument(1, "the base must be from 2 to 62"))?;
    let digit = |byte: u8| {
        let value = match byte {
            b'0'..=b'9' => byte - b'0',
            b'a'..=b'z' => byte - b'a' + 10,
            b'A'..=b'Z' => byte - b'A' + if base > 36 { 36 } else { 10 },
            _ => return None,
        };
        (value < base).then_some(value)
    };
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    let add = |total: UBig, byte| Some(total * base + digit(byte)?);
    let magnitude = (1..=MAX_DIGITS)
        .contains(&digits.len())
        .then(|| digits.bytes().try_fold(UBig::ZERO, add));
    let magnitude = IBig::from(magnitude.flatten().ok_or_else(|| {
        Fault::argument(0, "it is not an integer in that base").quoting(format!("got {text:?}"))
    })?);
    let integer = if text.starts_with('-') {
        -magnitude
    } else {
        magnitude
    };
    Ok(Number::from_integer(integer).ok_or_else(undefined)?.into())
}

fn sum(call: &Call) -> Outcome {
    if !is_sequence(&call[0].ty()) {
        return Err(call.expected(0, "a list, set or tuple"));
    }
    if call.items(0).is_empty() {
        return Err(Fault::argument(0, "it must not be empty"));
    }
    let add = |total: Number, item: &Value| {
        let number = convert(item, &Type::Number).ok();
        let number = number.as_ref().and_then(Value::as_number);
        let number = number.ok_or_else(|| Fault::argument(0, "every element must be a number"))?;
        total.checked_add(number).ok_or_else(undefined)
    };
    Ok(call.items(0).iter().try_fold(Number::from(0), add)?.into())
}

fn range(call: &Call) -> Outcome {
    let (start, end) = match call.len() {
        1 => (0.into(), call.number(0)),
        _ => (call.number(0), call.number(1)),
    };
    let step = match call.len() {
        3 => call.number(2),
        _ => Number::from(if end < start { -1 } else { 1 }),
    };
    let before_end = |a: &Number, b: &Number| if step.is_negative() { a > b } else { a < b };
    if before_end(&end, &start) || (step.is_zero() && start != end) {
        return Err(Fault::argument(2, "the step must lead towards the end"));
    }
    let numbers = std::iter::successors(Some(start), |number| number.checked_add(&step));
    let numbers = numbers.take_while(|number| before_end(number, &end));
    let numbers: Vec<Value> = numbers.take(MAX_RANGE + 1).map(Value::from).collect();
    if numbers.len() > MAX_RANGE {
        return Err(Fault::new(format!(
            "it may give at most {MAX_RANGE} numbers"
        )));
    }
    Ok(Value::list(Type::Number, numbers))
}
