//! Timestamps and durations.

use std::fmt;
use std::sync::LazyLock;

use jiff::civil::DateTime;
use jiff::{SignedDuration, Timestamp};
use regex::Regex;

use super::signature::*;

pub(super) const FUNCTIONS: &[Function] = &[
    Function::new("timestamp", &[], STRING, |_| {
        Ok(Timestamp::now()
            .strftime("%Y-%m-%dT%H:%M:%SZ")
            .to_string()
            .into())
    })
    .impure(),
    Function::new("plantimestamp", &[], STRING, |call| {
        let time = call.frame.scope.environment().plan_time.as_deref();
        time.map_or_else(|| call.unknown(), |time| Ok(time.into()))
    }),
    Function::new("timeadd", &[STRING, STRING], STRING, timeadd).nullable(),
    Function::new("timecmp", &[STRING, STRING], NUMBER, |call| {
        Ok(i64::from(moment(call, 0)?.since(&moment(call, 1)?).signum()).into())
    }),
    Function::new("formatdate", &[STRING, STRING], STRING, formatdate),
];

/// A time on some clock, and how many minutes that clock is ahead of UTC.
pub(super) struct Moment {
    local: DateTime,
    offset: i64,
}

impl Moment {
    /// Reads RFC 3339, or with `lenient` the looser forms of YAML.
    pub fn parse(text: &str, lenient: bool) -> Option<Self> {
        static FORM: LazyLock<Option<Regex>> = LazyLock::new(|| {
            let time = r"(\d\d?):(\d\d?):(\d\d?)(?:[.,](\d+))?(?:(Z)|([-+])(\d\d):(\d\d))?";
            Regex::new(&format!(
                r"(?-u)^(\d{{4}})-(\d\d?)-(\d\d?)(?:([Tt ]){time})?$"
            ))
            .ok()
        });
        let parts = FORM.as_ref()?.captures(text)?;
        let part = |group| parts.get(group).map_or("", |found| found.as_str());
        let small = |group| part(group).parse::<i8>().unwrap_or(0);
        let zoned = !part(9).is_empty() || !part(10).is_empty();
        let strict = part(4) == "T" && [2, 3, 5, 6, 7].iter().all(|&group| part(group).len() == 2);
        if zoned != part(4).eq_ignore_ascii_case("T") || !(strict || lenient) {
            return None;
        }
        let nanoseconds = format!("{:0<9.9}", part(8)).parse().ok()?;
        let (year, [month, day, hour, minute, second]) =
            (part(1).parse().ok()?, [2, 3, 5, 6, 7].map(small));
        let local = DateTime::new(year, month, day, hour, minute, second, nanoseconds).ok()?;
        let minutes = i64::from(small(11)) * 60 + i64::from(small(12));
        let offset = if part(10) == "-" { -minutes } else { minutes };
        (small(11) < 24 && small(12) < 60).then_some(Self { local, offset })
    }

    fn since(&self, other: &Self) -> SignedDuration {
        self.local.duration_since(other.local)
            - SignedDuration::from_mins(self.offset - other.offset)
    }

    fn zone(&self, utc: Option<&str>, separator: &str) -> String {
        let (sign, minutes) = (if self.offset < 0 { '-' } else { '+' }, self.offset.abs());
        match utc {
            Some(name) if minutes == 0 => name.into(),
            _ => format!("{sign}{:02}{separator}{:02}", minutes / 60, minutes % 60),
        }
    }

    fn field(&self, verb: &str) -> Option<String> {
        let directive = match verb {
            "YYYY" => "%Y",
            "YY" => return Some(format!("{:02}", self.local.year() % 100)),
            "MMMM" => "%B",
            "MMM" => "%b",
            "MM" => "%m",
            "M" => "%-m",
            "DD" => "%d",
            "D" => "%-d",
            "EEEE" => "%A",
            "EEE" => "%a",
            "hh" => "%H",
            "h" => "%-H",
            "HH" => "%I",
            "H" => "%-I",
            "AA" => "%p",
            "aa" => "%P",
            "mm" => "%M",
            "m" => "%-M",
            "ss" => "%S",
            "s" => "%-S",
            "ZZZZZ" => return Some(self.zone(None, ":")),
            "ZZZZ" => return Some(self.zone(None, "")),
            "ZZZ" => return Some(self.zone(Some("UTC"), "")),
            "Z" => return Some(self.zone(Some("Z"), ":")),
            _ => return None,
        };
        Some(self.local.strftime(directive).to_string())
    }
}

/// RFC 3339, without fractions of a second.
impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let local = self.local.strftime("%Y-%m-%dT%H:%M:%S");
        write!(f, "{local}{}", self.zone(Some("Z"), ":"))
    }
}

fn moment(call: &Call, position: usize) -> Outcome<Moment> {
    Moment::parse(call.text(position), false).ok_or_else(|| {
        Fault::argument(
            position,
            "it must be a timestamp such as 2030-01-31T12:00:00Z",
        )
        .quoting(format!("got {:?}", call.text(position)))
    })
}

fn timeadd(call: &Call) -> Outcome {
    let mut moment = moment(call, 0)?;
    let malformed =
        || Fault::argument(1, "it must be a duration such as 1h30m, of under 292 years");
    let sum = moment
        .local
        .checked_add(go_duration(call.text(1)).ok_or_else(malformed)?);
    moment.local = sum.map_err(|_| Fault::new("the result is out of range"))?;
    Ok(moment.to_string().into())
}

/// Reads a duration as Go writes it, such as `1h30m`.
pub fn go_duration(text: &str) -> Option<SignedDuration> {
    let mut rest = text.strip_prefix(['-', '+']).unwrap_or(text);
    let (numeric, mut total) = (|c: char| c.is_ascii_digit() || c == '.', 0i64);
    if rest == "0" {
        return Some(SignedDuration::ZERO);
    }
    loop {
        let (amount, after) = rest.split_at(rest.find(|c| !numeric(c))?);
        let (unit, after) = after.split_at(after.find(numeric).unwrap_or(after.len()));
        total = total.checked_add(nanoseconds(amount, unit)?)?;
        rest = after;
        if rest.is_empty() {
            let sign = if text.starts_with('-') { -1 } else { 1 };
            return Some(SignedDuration::from_nanos(sign * total));
        }
    }
}

fn nanoseconds(amount: &str, unit: &str) -> Option<i64> {
    let unit: i128 = match unit {
        "ns" => 1,
        "us" | "\u{b5}s" | "\u{3bc}s" => 1_000,
        "ms" => 1_000_000,
        "s" => 1_000_000_000,
        "m" => 60_000_000_000,
        "h" => 3_600_000_000_000,
        _ => return None,
    };
    let (whole, fraction) = amount.split_once('.').unwrap_or((amount, ""));
    let fraction = fraction.get(..15).unwrap_or(fraction);
    let scaled = format!("{whole}{fraction}")
        .parse::<i128>()
        .ok()?
        .checked_mul(unit)?;
    (scaled / 10i128.pow(fraction.len() as u32)).try_into().ok()
}

fn formatdate(call: &Call) -> Outcome {
    let (moment, mut rest, mut out) = (moment(call, 1)?, call.text(0), String::new());
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '\'' if rest.starts_with("''") => 2,
            '\'' => {
                quoted_length(rest).ok_or_else(|| Fault::argument(0, "a quote is not closed"))?
            }
            _ => rest.len() - rest.trim_start_matches(first).len(),
        };
        let (token, after) = rest.split_at(length);
        match first {
            '\'' if length == 2 => out.push('\''),
            '\'' => out.push_str(&token[1..length - 1].replace("''", "'")),
            'a'..='z' | 'A'..='Z' => out.push_str(&moment.field(token).ok_or_else(|| {
                let reason = "some letters name no part of a date; put text in single quotes";
                Fault::argument(0, reason).quoting(token)
            })?),
            _ => out.push_str(token),
        }
        rest = after;
    }
    Ok(out.into())
}

/// Up to and including the closing quote. A doubled quote does not close.
fn quoted_length(text: &str) -> Option<usize> {
    let mut rest = text;
    while let Some(inside) = rest.strip_prefix('\'') {
        rest = inside.split_once('\'')?.1;
    }
    Some(text.len() - rest.len())
}
