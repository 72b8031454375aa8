//! Terraform's numbers: binary floats with a 512-bit significand, and a fast path for integers.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use dashu_float::FBig;
use dashu_float::round::mode::HalfEven;
use dashu_int::ops::UnsignedAbs;
use dashu_int::{IBig, UBig};

type Float = FBig<HalfEven, 2>;

const PRECISION: usize = 512;
/// Any decimal of this many digits survives a round trip through 512 bits.
const SAFE_DIGITS: usize = 150;
/// This many digits tell any two 512-bit floats apart.
const ENOUGH_DIGITS: usize = 157;
/// Numbers print without an exponent, so their magnitude is bounded to bound their text.
const MAX_DECIMAL_EXPONENT: usize = 10_000;

#[derive(Clone, Debug)]
pub struct Number(Repr);

/// Each number has exactly one representation: whatever fits `Int` is stored there.
#[derive(Clone, Debug)]
enum Repr {
    Int(i64),
    Big(Arc<Big>),
    Infinite { negative: bool },
}

#[derive(Debug)]
struct Big {
    float: Float,
    /// The shortest decimal that reads back as `float`. It decides equality, as in Terraform.
    text: String,
}

impl Number {
    /// Reads a decimal with an optional sign, fraction and exponent.
    pub fn parse(text: &str) -> Option<Self> {
        if let Ok(int) = text.parse::<i64>() {
            return Some(int.into());
        }
        let negative = text.starts_with('-');
        let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
        if matches!(unsigned, "Inf" | "inf") {
            return Some(Self(Repr::Infinite { negative }));
        }
        let (mantissa, exponent) = match unsigned.split_once(['e', 'E']) {
            Some((mantissa, exponent)) => (mantissa, exponent.parse::<i32>().ok()? as isize),
            None => (unsigned, 0),
        };
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let digits = format!("{whole}{fraction}");
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let trimmed = digits.trim_end_matches('0');
        let exponent = exponent - fraction.len() as isize + (digits.len() - trimmed.len()) as isize;
        let digits = trimmed.trim_start_matches('0');
        if digits.is_empty() {
            return Some(0.into());
        }
        if exponent.unsigned_abs().max(digits.len()) > MAX_DECIMAL_EXPONENT {
            return None;
        }
        let magnitude = decimal_to_float(digits.parse().ok()?, exponent);
        let float = if negative { -magnitude } else { magnitude };
        if digits.len() > SAFE_DIGITS {
            return Self::from_float(float);
        }
        Some(Self::new(float, layout(negative, digits, exponent)))
    }

    /// The number that the float's shortest decimal text names. `None` for NaN.
    pub fn from_f64(float: f64) -> Option<Self> {
        Self::parse(&format!("{float:e}"))
    }

    pub fn as_i64(&self) -> Option<i64> {
        match self.0 {
            Repr::Int(int) => Some(int),
            _ => None,
        }
    }

    /// The nearest float.
    pub fn to_f64(&self) -> f64 {
        match &self.0 {
            Repr::Int(int) => *int as f64,
            Repr::Big(big) => big.float.to_f64().value(),
            Repr::Infinite { negative: true } => f64::NEG_INFINITY,
            Repr::Infinite { negative: false } => f64::INFINITY,
        }
    }

    /// The float that equals this number exactly, if there is one.
    pub fn as_exact_f64(&self) -> Option<f64> {
        let nearest = self.to_f64();
        match self.float() {
            Some(float) => {
                (nearest.is_finite() && Float::try_from(nearest).ok()? == float).then_some(nearest)
            }
            None => Some(nearest),
        }
    }

    /// The exact value of a whole number.
    pub fn as_integer(&self) -> Option<IBig> {
        let float = self.float()?;
        float.repr().is_int().then(|| float.to_int().value())
    }

    pub fn from_integer(integer: IBig) -> Option<Self> {
        Self::from_float(Float::from(integer))
    }

    /// Every digit of the value, where `Display` gives the fewest that identify it.
    pub fn exact_text(&self) -> String {
        let Repr::Big(big) = &self.0 else {
            return self.to_string();
        };
        let (significand, exponent) = big.float.repr().clone().into_parts();
        let (digits, scale) = exact_decimal(significand.unsigned_abs(), exponent);
        layout(self.is_negative(), &digits.to_string(), scale)
    }

    pub fn is_infinite(&self) -> bool {
        matches!(self.0, Repr::Infinite { .. })
    }

    pub fn is_negative(&self) -> bool {
        *self < Self::from(0)
    }

    pub fn is_zero(&self) -> bool {
        self.as_i64() == Some(0)
    }

    /// `None` where the result is undefined or beyond the supported magnitude, here and below.
    pub fn checked_add(&self, other: &Self) -> Option<Self> {
        self.combine(other, i64::checked_add, |a, b| a + b, |a, b| a + b)
    }

    pub fn checked_sub(&self, other: &Self) -> Option<Self> {
        self.combine(other, i64::checked_sub, |a, b| a - b, |a, b| a - b)
    }

    pub fn checked_mul(&self, other: &Self) -> Option<Self> {
        self.combine(other, i64::checked_mul, |a, b| a * b, |a, b| a * b)
    }

    /// Dividing by zero gives an infinity, as in Terraform.
    pub fn checked_div(&self, other: &Self) -> Option<Self> {
        if other.is_zero() {
            let negative = self.is_negative();
            return (!self.is_zero()).then_some(Self(Repr::Infinite { negative }));
        }
        let exact = |a: i64, b: i64| (a.checked_rem(b)? == 0).then(|| a / b);
        self.combine(other, exact, |a, b| rounded(a) / rounded(b), |a, b| a / b)
    }

    /// The remainder of truncating division. A zero divisor gives the dividend, as in Terraform.
    pub fn checked_rem(&self, other: &Self) -> Option<Self> {
        if self.is_infinite() || other.is_infinite() {
            return self.checked_mul(other);
        }
        if other.is_zero() {
            return Some(self.clone());
        }
        if let (Repr::Int(a), Repr::Int(b)) = (&self.0, &other.0) {
            return Some(a.wrapping_rem(*b).into());
        }
        self.checked_sub(&other.checked_mul(&self.checked_div(other)?.trunc())?)
    }

    pub fn negate(&self) -> Self {
        Self::from(0).checked_sub(self).unwrap_or(self.clone())
    }

    pub fn trunc(&self) -> Self {
        self.map_fraction(Float::trunc)
    }

    pub fn floor(&self) -> Self {
        self.map_fraction(Float::floor)
    }

    pub fn ceil(&self) -> Self {
        self.map_fraction(Float::ceil)
    }

    fn map_fraction(&self, round: fn(&Float) -> Float) -> Self {
        match &self.0 {
            Repr::Big(big) => Self::from_float(round(&big.float)).unwrap_or(self.clone()),
            _ => self.clone(),
        }
    }

    fn combine(
        &self,
        other: &Self,
        small: fn(i64, i64) -> Option<i64>,
        big: fn(Float, Float) -> Float,
        infinite: fn(f64, f64) -> f64,
    ) -> Option<Self> {
        if let (Repr::Int(a), Repr::Int(b)) = (&self.0, &other.0)
            && let Some(result) = small(*a, *b)
        {
            return Some(result.into());
        }
        match (self.float(), other.float()) {
            (Some(a), Some(b)) => Self::from_float(big(a, b)),
            _ => Self::from_f64(infinite(self.to_f64(), other.to_f64())),
        }
    }

    /// The value at unlimited precision, so that an operation rounds only once. `None` if infinite.
    fn float(&self) -> Option<Float> {
        let float = match &self.0 {
            Repr::Int(int) => Float::from(*int),
            Repr::Big(big) => big.float.clone(),
            Repr::Infinite { .. } => return None,
        };
        Some(float.with_precision(0).value())
    }

    fn from_float(float: Float) -> Option<Self> {
        let float = rounded(float);
        let (significand, exponent) = float.repr().clone().into_parts();
        if significand == IBig::ZERO {
            return Some(0.into());
        }
        if exponent.unsigned_abs() > 4 * MAX_DECIMAL_EXPONENT {
            return None;
        }
        let negative = significand < IBig::ZERO;
        let (digits, exponent) = shortest(significand.unsigned_abs(), exponent);
        // What `parse` would refuse must not come about, or a state that held it could not be read.
        (exponent.unsigned_abs() <= MAX_DECIMAL_EXPONENT)
            .then(|| Self::new(float, layout(negative, &digits, exponent)))
    }

    fn new(float: Float, text: String) -> Self {
        match text.parse::<i64>() {
            Ok(int) => int.into(),
            Err(_) => Self(Repr::Big(Arc::new(Big { float, text }))),
        }
    }
}

fn rounded(float: Float) -> Float {
    // Unlimited precision is not rounded down directly, so pass through a wide finite one.
    let digits = float.digits().max(PRECISION + 1);
    let wide = float.with_precision(digits).value();
    wide.with_precision(PRECISION).value()
}

fn decimal_to_float(digits: UBig, exponent: isize) -> Float {
    let scale = UBig::from(10u8).pow(exponent.unsigned_abs());
    if exponent >= 0 {
        return rounded(Float::from(digits * scale));
    }
    // Far more quotient bits than are kept, and a last bit that records any remainder.
    let shift = 2 * PRECISION + 4 * exponent.unsigned_abs();
    let dividend = digits << shift;
    let inexact = &dividend % &scale != UBig::ZERO;
    let quotient = ((dividend / scale) << 1) + UBig::from(inexact);
    rounded(Float::from_parts(quotient.into(), -(shift as isize) - 1))
}

/// `significand × 2^exponent` as digits and a power of ten.
fn exact_decimal(significand: UBig, exponent: isize) -> (UBig, isize) {
    match usize::try_from(exponent) {
        Ok(shift) => (significand << shift, 0),
        Err(_) => (
            significand * UBig::from(5u8).pow(exponent.unsigned_abs()),
            exponent,
        ),
    }
}

/// The fewest decimal digits, and their power of ten, that read back as `significand × 2^exponent`.
fn shortest(significand: UBig, exponent: isize) -> (String, isize) {
    let target = Float::from_parts(significand.clone().into(), exponent);
    let (exact, scale) = exact_decimal(significand, exponent);
    let length = exact.to_string().len();
    let cut_to = |digits: usize| {
        let unit = UBig::from(10u8).pow(length - digits);
        let kept = (&exact + &unit / 2u8) / unit;
        (kept, scale + (length - digits) as isize)
    };
    let lengths: Vec<usize> = (1..length.min(ENOUGH_DIGITS)).collect();
    let too_short = lengths.partition_point(|&digits| {
        let (kept, scale) = cut_to(digits);
        decimal_to_float(kept, scale) != target
    });
    let (kept, scale) = cut_to(too_short + 1);
    let text = kept.to_string();
    let digits = text.trim_end_matches('0');
    (
        digits.to_owned(),
        scale + (text.len() - digits.len()) as isize,
    )
}

/// `digits × 10^exponent` in plain notation.
fn layout(negative: bool, digits: &str, exponent: isize) -> String {
    let sign = if negative { "-" } else { "" };
    let places = exponent.unsigned_abs();
    if exponent >= 0 {
        format!("{sign}{digits}{}", "0".repeat(places))
    } else if places < digits.len() {
        let (whole, fraction) = digits.split_at(digits.len() - places);
        format!("{sign}{whole}.{fraction}")
    } else {
        format!("{sign}0.{}{digits}", "0".repeat(places - digits.len()))
    }
}

impl From<i64> for Number {
    fn from(int: i64) -> Self {
        Self(Repr::Int(int))
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Repr::Int(int) => int.fmt(f),
            Repr::Big(big) => f.write_str(&big.text),
            Repr::Infinite { negative } => f.write_str(if *negative { "-Inf" } else { "+Inf" }),
        }
    }
}

impl Ord for Number {
    fn cmp(&self, other: &Self) -> Ordering {
        let side = |number: &Self| match number.0 {
            Repr::Infinite { negative: true } => -1,
            Repr::Infinite { negative: false } => 1,
            _ => 0,
        };
        match (&self.0, &other.0) {
            (Repr::Int(a), Repr::Int(b)) => a.cmp(b),
            (Repr::Big(a), Repr::Big(b)) if a.text == b.text => Ordering::Equal,
            _ => (side(self), self.float()).cmp(&(side(other), other.float())),
        }
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Number {}

impl Hash for Number {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match &self.0 {
            Repr::Int(int) => int.hash(state),
            Repr::Big(big) => big.text.hash(state),
            Repr::Infinite { negative } => negative.hash(state),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Number;

    fn n(text: &str) -> Number {
        Number::parse(text).unwrap()
    }

    #[test]
    fn prints_the_shortest_plain_decimal() {
        for (text, printed) in [
            ("1.50", "1.5"),
            ("1e3", "1000"),
            ("-0.0", "0"),
            ("12e-5", "0.00012"),
            ("18446744073709551616", "18446744073709551616"),
        ] {
            assert_eq!(n(text).to_string(), printed);
        }
        assert_eq!(n("1e400").to_string().len(), 401);
        for bad in ["", "-", "1e", "0x10", " 1", "1e999999", "NaN"] {
            assert!(Number::parse(bad).is_none(), "{bad}");
        }
    }

    #[test]
    fn arithmetic_rounds_as_terraform_does() {
        assert_eq!(n("0.1").checked_add(&n("0.2")).unwrap(), n("0.3"));
        assert_ne!(n("0.3").checked_sub(&n("0.1")).unwrap(), n("0.2"));
        let third = n("1").checked_div(&n("3")).unwrap().to_string();
        assert!(third.starts_with("0.33333333333") && third.len() > 150);
        assert_eq!(n(&third).to_string(), third);
        assert_eq!(n("-7").checked_rem(&n("2")).unwrap(), n("-1"));
        let max = Number::from(i64::MAX);
        assert_eq!(max.checked_add(&n("1")).unwrap(), n("9223372036854775808"));
        assert!(n("0").checked_div(&n("0")).is_none());
        assert!(n("1e9000").checked_mul(&n("1e2000")).is_none());
    }

    #[test]
    fn only_dyadic_fractions_are_exact_floats() {
        assert_eq!(n("0.25").as_exact_f64(), Some(0.25));
        assert_eq!(n("0.1").as_exact_f64(), None);
        assert_eq!(Number::from_f64(0.1).unwrap(), n("0.1"));
    }
}
