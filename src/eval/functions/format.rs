//! `format` and `formatlist`.

use dashu_int::ops::UnsignedAbs;
use unicode_segmentation::UnicodeSegmentation;

use crate::eval::expr::is_sequence;
use crate::eval::limits::{FORMAT_WIDTH, STRING_BYTES};
use crate::eval::template::unknown_starting_with;
use crate::value::{Data, Number, Type, Value, convert};

use super::decimal::Decimal;
use super::json;
use super::lists::has_known_length;
use super::signature::*;

pub(super) const FUNCTIONS: &[Function] = &[
    Function::new("format", &[STRING], STRING, |call| {
        if call.iter().all(Value::is_wholly_known) {
            return format(call.text(0), &call.arguments[1..]);
        }
        let prefix = call.text(0).split_once('%').unwrap_or_default().0;
        Ok(unknown_starting_with(prefix))
    })
    .variadic(ANYTHING),
    Function::new("formatlist", &[STRING], STRINGS, formatlist).variadic(ANYTHING),
];

fn formatlist(call: &Call) -> Outcome {
    let arguments = &call.arguments[1..];
    let mut lengths = (arguments.iter().filter(|a| has_known_length(a)))
        .filter_map(|argument| Some(argument.as_items()?.len()));
    let length = lengths.next().unwrap_or(1);
    if lengths.any(|other| other != length) {
        return Err(Fault::new("all lists must have the same length"));
    }
    let may_repeat = |ty: Type| is_sequence(&ty) || ty == Type::Dynamic;
    if arguments
        .iter()
        .any(|a| !has_known_length(a) && may_repeat(a.ty()))
    {
        return call.unknown();
    }
    let (mut lines, mut bytes) = (Vec::new(), 0);
    for position in 0..length {
        let pick = |a: &Value| {
            a.as_items()
                .and_then(|all| all.get(position))
                .unwrap_or(a)
                .clone()
        };
        let row: Vec<Value> = arguments.iter().map(pick).collect();
        let line = if row.iter().all(Value::is_wholly_known) {
            format(call.text(0), &row)?
        } else {
            Value::unknown_not_null(Type::String)
        };
        bytes += line.as_str().map_or(0, str::len);
        STRING_BYTES.check(bytes)?;
        lines.push(line);
    }
    Ok(Value::list(Type::String, lines))
}

fn format(mut rest: &str, arguments: &[Value]) -> Outcome {
    let (mut out, mut next, mut used) = (String::new(), 0, 0);
    while let Some((text, after)) = rest.split_once('%') {
        out.push_str(text);
        if let Some(after) = after.strip_prefix('%') {
            out.push('%');
            rest = after;
            continue;
        }
        rest = after;
        let verb = Verb::parse(&mut rest)?;
        let position = verb.position.unwrap_or(next);
        let missing = || Fault::new("the format uses more arguments than are given");
        out.push_str(&verb.apply(arguments.get(position).ok_or_else(missing)?, position + 1)?);
        STRING_BYTES.check(out.len())?;
        next = position + 1;
        used = used.max(next);
    }
    if used < arguments.len() {
        return Err(Fault::argument(used + 1, "the format does not use it"));
    }
    Ok((out + rest).into())
}

/// `%[flags][width][.precision][[position]]letter`
struct Verb<'a> {
    flags: &'a str,
    width: usize,
    precision: Option<usize>,
    position: Option<usize>,
    letter: char,
}

fn take<'a>(rest: &mut &'a str, wanted: impl Fn(char) -> bool) -> &'a str {
    let (taken, after) = rest.split_at(rest.find(|c| !wanted(c)).unwrap_or(rest.len()));
    *rest = after;
    taken
}

fn skip(rest: &mut &str, wanted: char) -> bool {
    rest.strip_prefix(wanted)
        .map(|after| *rest = after)
        .is_some()
}

fn take_count(rest: &mut &str) -> Outcome<usize> {
    let count = match take(rest, |c| c.is_ascii_digit()) {
        "" => 0,
        digits => digits.parse().unwrap_or(usize::MAX),
    };
    FORMAT_WIDTH.check(count)?;
    Ok(count)
}

impl<'a> Verb<'a> {
    fn parse(rest: &mut &'a str) -> Outcome<Self> {
        let malformed =
            || Fault::argument(0, "a `%` starts no valid verb; `%%` gives a percent sign");
        let flags = take(rest, |c| "0#-+ ".contains(c));
        let width = take_count(rest)?;
        let precision = skip(rest, '.').then(|| take_count(rest)).transpose()?;
        let mut position = None;
        if skip(rest, '[') {
            position = take_count(rest)?.checked_sub(1).filter(|_| skip(rest, ']'));
            position.ok_or_else(malformed)?;
        }
        let letter = "vtsqbdoxXeEfgG".chars().find(|letter| skip(rest, *letter));
        Ok(Self {
            flags,
            width,
            precision,
            position,
            letter: letter.ok_or_else(malformed)?,
        })
    }

    fn has(&self, flag: char) -> bool {
        self.flags.contains(flag)
    }

    fn apply(&self, value: &Value, position: usize) -> Outcome<String> {
        let ty = match self.letter {
            'v' => return Ok(self.pad(self.natural(value)?)),
            't' => Type::Bool,
            's' | 'q' => Type::String,
            _ => Type::Number,
        };
        let value = convert(value, &ty).map_err(|e| Fault::unconvertible(position, e))?;
        match value.data() {
            Data::Bool(flag) => Ok(flag.to_string()),
            Data::String(text) => self.text(text),
            Data::Number(number) if "eEfgG".contains(self.letter) => Ok(self.float(number)),
            Data::Number(number) => self
                .integer(number)
                .ok_or_else(|| Fault::argument(position, "it must be a whole number")),
            _ => Err(Fault::argument(position, "only `%v` can format a null")),
        }
    }

    fn natural(&self, value: &Value) -> Outcome<String> {
        match value.data() {
            Data::String(text) if !self.has('#') => Ok(text.to_string()),
            Data::Number(number) if !self.has('#') && number.is_infinite() => {
                Ok(number.to_string())
            }
            Data::Number(number) if !self.has('#') => {
                let sign = if number.is_negative() { "-" } else { "" };
                Ok(format!("{sign}{}", Decimal::shortest(number).general(None)))
            }
            _ => json::encode(value),
        }
    }

    fn text(&self, text: &str) -> Outcome<String> {
        let limit = self.precision.filter(|precision| *precision > 0);
        let text: String = text
            .graphemes(true)
            .take(limit.unwrap_or(usize::MAX))
            .collect();
        Ok(self.pad(match self.letter {
            'q' => json::encode(&text.into())?,
            _ => text,
        }))
    }

    fn pad(&self, text: String) -> String {
        if self.width == 0 {
            return text;
        }
        let filler = if self.has('0') { "0" } else { " " };
        let padding = filler.repeat(self.width.saturating_sub(text.graphemes(true).count()));
        if self.has('-') {
            text + &padding
        } else {
            padding + &text
        }
    }

    fn integer(&self, number: &Number) -> Option<String> {
        let magnitude = number.as_integer()?.unsigned_abs();
        let (prefix, digits) = match self.letter {
            _ if self.precision == Some(0) && number.is_zero() => return Some(String::new()),
            'b' => ("0b", format!("{magnitude:b}")),
            'o' => ("0", format!("{magnitude:o}")),
            'x' => ("0x", format!("{magnitude:x}")),
            'X' => ("0X", format!("{magnitude:X}")),
            _ => ("", magnitude.to_string()),
        };
        let prefix = if self.has('#') { prefix } else { "" };
        let zeros = "0".repeat(self.precision.unwrap_or(0).saturating_sub(digits.len()));
        let fill = self.precision.is_none() && !self.has('-');
        Some(self.signed(number, prefix, &(zeros + &digits), fill))
    }

    fn float(&self, number: &Number) -> String {
        if number.is_infinite() {
            let text = number.to_string();
            return format!(
                "{}{text}",
                " ".repeat(self.width.saturating_sub(text.len()))
            );
        }
        let digits = match (self.letter, self.precision) {
            ('f', places) => Decimal::exact(number).fixed(places.unwrap_or(6)),
            ('e' | 'E', places) => Decimal::exact(number).scientific(places.unwrap_or(6)),
            (_, None) => Decimal::shortest(number).general(None),
            (_, precision) => Decimal::exact(number).general(precision),
        };
        let digits = if self.letter.is_uppercase() {
            digits.to_uppercase()
        } else {
            digits
        };
        self.signed(number, "", &digits, true)
    }

    /// Zeros that fill the width go between the sign and the digits.
    fn signed(&self, number: &Number, prefix: &str, digits: &str, may_fill: bool) -> String {
        let sign = match () {
            _ if number.is_negative() => "-",
            _ if self.has('+') => "+",
            _ if self.has(' ') => " ",
            _ => "",
        };
        let gap = self
            .width
            .saturating_sub(sign.len() + prefix.len() + digits.len());
        if self.has('0') && may_fill {
            format!("{sign}{prefix}{}{digits}", "0".repeat(gap))
        } else if self.has('-') {
            format!("{sign}{prefix}{digits}{}", " ".repeat(gap))
        } else {
            format!("{}{sign}{prefix}{digits}", " ".repeat(gap))
        }
    }
}
