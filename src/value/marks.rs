//! Marks that follow a value through expressions.

use std::fmt;
use std::ops::{BitOr, BitOrAssign};

use super::{Data, Path, Step, Value};

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Marks(u8);

/// The marks of a value, kept aside while it crosses a boundary that knows none.
pub type PathMarks = Vec<(Path, Marks)>;

impl Marks {
    pub const NONE: Self = Self(0);
    /// Never shown.
    pub const SENSITIVE: Self = Self(1);
    /// Never shown and never stored.
    pub const EPHEMERAL: Self = Self(2);

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl BitOr for Marks {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Marks {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl fmt::Debug for Marks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match *self {
            Self::NONE => "unmarked",
            Self::SENSITIVE => "sensitive",
            Self::EPHEMERAL => "ephemeral",
            _ => "sensitive, ephemeral",
        })
    }
}

impl Value {
    /// The marks on the value itself. They cover everything inside it.
    pub fn marks(&self) -> Marks {
        self.marks
    }

    /// The marks on the value and on anything inside it.
    pub fn deep_marks(&self) -> Marks {
        self.marks
            | match &self.data {
                Data::List(items) | Data::Set(items) | Data::Tuple(items) => items.inner_marks,
                Data::Map(entries) | Data::Object(entries) => entries.inner_marks,
                _ => Marks::NONE,
            }
    }

    /// Adds marks.
    pub fn marked(mut self, marks: Marks) -> Self {
        self.marks |= marks;
        self
    }

    /// Drops the marks on the value itself, and keeps those inside it.
    pub fn unmarked(&self) -> Self {
        self.data.clone().into()
    }

    pub fn unmarked_deep(&self) -> Self {
        let outer = self.unmarked();
        if outer.deep_marks().is_empty() {
            return outer;
        }
        outer.map_children(|_, child| child.unmarked_deep())
    }

    /// Where the marks are, outermost first.
    pub fn path_marks(&self) -> PathMarks {
        let mut found = PathMarks::new();
        self.walk(&mut |path, value| {
            if !value.marks.is_empty() {
                found.push((path.clone(), value.marks));
            }
            !value.unmarked().deep_marks().is_empty()
        });
        found
    }

    /// Adds marks at each path that exists. A path into a set marks the whole set.
    pub fn with_path_marks(&self, marks: &[(Path, Marks)]) -> Self {
        let marks = marks.iter().map(|(path, marks)| (path.steps(), *marks));
        self.mark_below(marks.collect())
    }

    fn mark_below(&self, mut marks: Vec<(&[Step], Marks)>) -> Self {
        let whole = matches!(self.data, Data::Set(_) | Data::Unknown(..));
        let mut own = Marks::NONE;
        marks.retain(|&(steps, marks)| {
            let here = whole || steps.is_empty();
            own |= if here { marks } else { Marks::NONE };
            !here
        });
        if marks.is_empty() {
            return self.clone().marked(own);
        }
        marks.sort_by(|a, b| a.0[0].cmp(&b.0[0]));
        let marked = self.map_children(|step, child| {
            let first = marks.partition_point(|(steps, _)| steps[0] < *step);
            let below = marks[first..].iter().take_while(|(s, _)| s[0] == *step);
            child.mark_below(below.map(|&(steps, marks)| (&steps[1..], marks)).collect())
        });
        marked.marked(own)
    }
}

#[cfg(test)]
mod tests {
    use crate::value::{Marks, Type, Value};

    #[test]
    fn marks_come_off_and_go_back_on() {
        let secret = Value::from("s3cret").marked(Marks::SENSITIVE);
        let value = Value::object([
            (
                "list",
                Value::list(Type::String, ["a".into(), secret.clone()]),
            ),
            ("set", Value::set(Type::String, [secret])),
        ]);
        let marks = value.path_marks();
        let paths: Vec<_> = marks.iter().map(|(path, _)| path.to_string()).collect();
        assert_eq!(paths, ["list[1]", "set"]);
        let bare = value.unmarked_deep();
        assert!(bare.deep_marks().is_empty());
        assert_eq!(bare.with_path_marks(&marks).path_marks(), marks);
        assert!(!format!("{value:?}").contains("s3cret"));
    }
}
