//! The magnitude of a number in decimal, rounded and laid out as `format`'s verbs ask.

use crate::value::Number;

/// `0.digits × 10^point`. Zero has no digits.
pub(super) struct Decimal {
    digits: Vec<u8>,
    point: isize,
}

impl Decimal {
    pub fn shortest(number: &Number) -> Self {
        Self::parse(&number.to_string())
    }

    /// A literal such as 2.675 lies a little to one side in binary, which decides how it rounds.
    pub fn exact(number: &Number) -> Self {
        Self::parse(&number.exact_text())
    }

    fn parse(text: &str) -> Self {
        let text = text.trim_start_matches('-');
        let whole = text.find('.').unwrap_or(text.len());
        let digits = text.replace('.', "");
        let significant = digits.trim_start_matches('0');
        let point = match significant {
            "" => 1,
            _ => whole as isize - (digits.len() - significant.len()) as isize,
        };
        let digits = significant.trim_end_matches('0').into();
        Self { digits, point }
    }

    /// Keeps `count` digits. A tie goes to the even one.
    fn round(&mut self, count: isize) {
        let Ok(count) = usize::try_from(count) else {
            return self.digits.clear();
        };
        let up = match self.digits.get(count..) {
            None | Some([]) => return,
            Some([b'5']) => self.digits[..count]
                .last()
                .is_some_and(|digit| digit % 2 == 1),
            Some([first, ..]) => *first >= b'5',
        };
        self.digits.truncate(count);
        let spent = if up { b'9' } else { b'0' };
        while self.digits.pop_if(|digit| *digit == spent).is_some() {}
        match self.digits.last_mut() {
            Some(last) => *last += u8::from(up),
            None if up => (self.digits, self.point) = (vec![b'1'], self.point + 1),
            None => {}
        }
    }

    fn span(&self, range: std::ops::Range<isize>) -> String {
        let digit = |index| usize::try_from(index).ok().and_then(|i| self.digits.get(i));
        range
            .map(|index| digit(index).map_or('0', |d| char::from(*d)))
            .collect()
    }

    fn split_at(&self, point: isize, places: usize) -> String {
        let whole = self.span(point.min(1) - 1..point);
        match self.span(point..point + places as isize) {
            fraction if fraction.is_empty() => whole,
            fraction => format!("{whole}.{fraction}"),
        }
    }

    pub fn fixed(mut self, places: usize) -> String {
        self.round(self.point + places as isize);
        self.split_at(self.point, places)
    }

    pub fn scientific(mut self, places: usize) -> String {
        self.round(1 + places as isize);
        format!("{}e{:+03}", self.split_at(1, places), self.point - 1)
    }

    /// Scientific for large and small exponents, and without trailing zeros.
    pub fn general(mut self, precision: Option<usize>) -> String {
        let precision = precision.map(|precision| precision.max(1) as isize);
        if let Some(precision) = precision {
            self.round(precision);
        }
        let (count, exponent) = (self.digits.len() as isize, self.point - 1);
        if exponent < -4 || exponent >= precision.unwrap_or(6) {
            self.scientific((count - 1).max(0) as usize)
        } else {
            let places = (count - self.point).max(0) as usize;
            self.fixed(places)
        }
    }
}
