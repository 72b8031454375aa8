//! Kubernetes quantities, which the server respells: `8000m` becomes `8`.

use crate::value::Number;

/// Each suffix, and its worth in billionths, the finest unit there is.
const SUFFIXES: [(&str, i128); 15] = [
    ("Ki", 1_000_000_000 << 10),
    ("Mi", 1_000_000_000 << 20),
    ("Gi", 1_000_000_000 << 30),
    ("Ti", 1_000_000_000 << 40),
    ("Pi", 1_000_000_000 << 50),
    ("Ei", 1_000_000_000 << 60),
    ("n", 1),
    ("u", 10_i128.pow(3)),
    ("m", 10_i128.pow(6)),
    ("k", 10_i128.pow(12)),
    ("M", 10_i128.pow(15)),
    ("G", 10_i128.pow(18)),
    ("T", 10_i128.pow(21)),
    ("P", 10_i128.pow(24)),
    ("E", 10_i128.pow(27)),
];

pub fn same(a: &str, b: &str) -> bool {
    billionths(a).is_some_and(|a| Some(a) == billionths(b))
}

pub fn billionths(text: &str) -> Option<i128> {
    let suffixed = |&(suffix, unit): &(&str, i128)| Some((text.strip_suffix(suffix)?, unit));
    let (digits, unit) = SUFFIXES
        .iter()
        .find_map(suffixed)
        .unwrap_or((text, 1_000_000_000));
    let plain = Number::parse(digits)?.to_string();
    let (whole, fraction) = plain.split_once('.').unwrap_or((&plain, ""));
    let scale = 10_i128.checked_pow(fraction.len().try_into().ok()?)?;
    let scaled = format!("{whole}{fraction}")
        .parse::<i128>()
        .ok()?
        .checked_mul(unit)?;
    (scaled % scale == 0).then_some(scaled / scale)
}
