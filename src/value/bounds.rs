//! Limits on an unknown length or count, which can decide a comparison before apply.

use std::cmp::Ordering;

use super::{Data, Type, Value};

/// An inclusive range of whole numbers. Its ends are narrow so that values stay small; a range that
/// does not fit is widened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    least: u16,
    /// `u16::MAX` stands for no limit.
    most: u16,
}

impl Bounds {
    pub fn between(least: usize, most: usize) -> Self {
        let [least, most] = [least, most].map(|end| end.try_into().unwrap_or(u16::MAX));
        Self { least, most }
    }

    pub fn at_least(least: usize) -> Self {
        Self::between(least, usize::MAX)
    }

    pub fn exactly(count: usize) -> Self {
        Self::between(count, count)
    }

    /// The smallest range that holds both.
    pub fn or(self, other: Self) -> Self {
        Self {
            least: self.least.min(other.least),
            most: self.most.max(other.most),
        }
    }

    /// The length once equal elements have become one.
    pub fn deduplicated(self) -> Self {
        let least = self.least.min(1);
        Self { least, ..self }
    }

    /// How every number in the range compares with every one in `other`, if the two are apart.
    pub fn compare(self, other: Self) -> Option<Ordering> {
        if self.most < other.least {
            Some(Ordering::Less)
        } else {
            (other.most < self.least).then_some(Ordering::Greater)
        }
    }

    fn only(self) -> Option<u16> {
        (self.least == self.most && self.most != u16::MAX).then_some(self.least)
    }
}

impl Value {
    /// How many elements a collection will have.
    pub fn length_bounds(&self) -> Bounds {
        let bounds = match self.data() {
            Data::Set(items) if !items.wholly_known => {
                Some(Bounds::exactly(items.len()).deduplicated())
            }
            Data::List(items) | Data::Set(items) | Data::Tuple(items) => {
                Some(Bounds::exactly(items.len()))
            }
            Data::Map(fields) | Data::Object(fields) => Some(Bounds::exactly(fields.len())),
            Data::Unknown(Type::Tuple(types), _) => Some(Bounds::exactly(types.len())),
            Data::Unknown(Type::Object(types), _) => Some(Bounds::exactly(types.len())),
            Data::Unknown(ty, known) if ty.element().is_some() => known.bounds,
            _ => None,
        };
        bounds.unwrap_or(Bounds::at_least(0))
    }

    /// Where a number lies, if it is sure to be whole and not negative.
    pub fn number_bounds(&self) -> Option<Bounds> {
        match self.data() {
            Data::Unknown(Type::Number, known) => known.bounds,
            _ => Some(Bounds::exactly(self.as_i64()?.try_into().ok()?)),
        }
    }

    /// Limits an unknown number, or the length of an unknown collection. That may make it known.
    pub fn bounded(self, bounds: Bounds) -> Self {
        let Data::Unknown(ty, known) = self.data() else {
            return self;
        };
        let unknowns = |element: &Type, count| vec![Self::unknown(element.clone()); count];
        let only = bounds.only().filter(|_| known.not_null).map(usize::from);
        let narrowed = match (ty, only) {
            (Type::Number, Some(_)) => i64::from(bounds.least).into(),
            (Type::List(element), Some(count)) => {
                Self::list((**element).clone(), unknowns(element, count))
            }
            (Type::Set(element), Some(count @ (0 | 1))) => {
                Self::set((**element).clone(), unknowns(element, count))
            }
            (Type::Map(element), Some(0)) => Self::map((**element).clone(), super::Fields::new()),
            (Type::Number | Type::List(_) | Type::Set(_) | Type::Map(_), _) => {
                let mut known = known.clone();
                known.bounds = Some(bounds);
                Data::Unknown(ty.clone(), known).into()
            }
            _ => return self,
        };
        narrowed.marked(self.marks())
    }
}
