//! Paths to the parts of a value.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

use super::{Data, Name, Value};

/// An attribute and a map key of the same name compare equal, because providers and state files
/// mix the two up.
#[derive(Clone, Debug)]
pub enum Step {
    Attr(Name),
    Key(Name),
    Index(usize),
    /// A set's element, which has no name but its value.
    Element(Value),
}

impl Step {
    /// The attribute name or map key.
    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Attr(name) | Self::Key(name) => Some(name),
            _ => None,
        }
    }

    fn identity(&self) -> (Option<&str>, Option<usize>, Option<&Value>) {
        match self {
            Self::Attr(name) | Self::Key(name) => (Some(name), None, None),
            Self::Index(index) => (None, Some(*index), None),
            Self::Element(value) => (None, None, Some(value)),
        }
    }
}

impl Ord for Step {
    fn cmp(&self, other: &Self) -> Ordering {
        self.identity().cmp(&other.identity())
    }
}

impl PartialOrd for Step {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Step {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Step {}

impl Hash for Step {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Path(Vec<Step>);

impl Path {
    /// The path to a top-level attribute.
    pub fn attr(name: impl Into<Name>) -> Self {
        Self(vec![Step::Attr(name.into())])
    }

    pub fn steps(&self) -> &[Step] {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn join(&self, step: Step) -> Self {
        self.0.iter().cloned().chain([step]).collect()
    }

    pub fn starts_with(&self, prefix: &Self) -> bool {
        self.0.starts_with(&prefix.0)
    }
}

impl FromIterator<Step> for Path {
    fn from_iter<I: IntoIterator<Item = Step>>(steps: I) -> Self {
        Self(steps.into_iter().collect())
    }
}

/// As in an expression: `rule[0].tags["Name"]`. A set element, which may be secret, is `[*]`.
impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (position, step) in self.0.iter().enumerate() {
            match step {
                Step::Attr(name) if position == 0 => write!(f, "{}", name.escape_debug())?,
                Step::Attr(name) => write!(f, ".{}", name.escape_debug())?,
                Step::Key(key) => write!(f, "[{key:?}]")?,
                Step::Index(index) => write!(f, "[{index}]")?,
                Step::Element(_) => f.write_str("[*]")?,
            }
        }
        Ok(())
    }
}

impl Value {
    /// Each child of a container, with the step that leads to it.
    pub fn steps(&self) -> impl Iterator<Item = (Step, &Value)> {
        let items = self.as_items().into_iter().flatten().enumerate();
        let items = items.map(|(index, item)| match self.data {
            Data::Set(_) => (Step::Element(item.clone()), item),
            _ => (Step::Index(index), item),
        });
        let fields = self.as_fields().into_iter().flatten();
        items.chain(fields.map(|(name, field)| match self.data {
            Data::Map(_) => (Step::Key(name.clone()), field),
            _ => (Step::Attr(name.clone()), field),
        }))
    }

    pub fn child(&self, step: &Step) -> Option<&Value> {
        match (step, &self.data) {
            (Step::Attr(name) | Step::Key(name), _) => self.get(name),
            (Step::Index(index), Data::List(items) | Data::Tuple(items)) => items.get(*index),
            (Step::Element(element), Data::Set(items)) => items.iter().find(|e| *e == element),
            _ => None,
        }
    }

    /// The part at `path`, without the marks of the containers around it.
    pub fn at(&self, path: &Path) -> Option<&Value> {
        path.0.iter().try_fold(self, Self::child)
    }

    /// A copy with the part at `path` replaced. `None` if there is no such part.
    pub fn replace_at(&self, path: &Path, part: Value) -> Option<Value> {
        self.replace_below(&path.0, part)
    }

    fn replace_below(&self, steps: &[Step], part: Value) -> Option<Value> {
        let Some((first, rest)) = steps.split_first() else {
            return Some(part);
        };
        let replaced = self.child(first)?.replace_below(rest, part)?;
        Some(self.map_children(|step, child| if step == first { &replaced } else { child }.clone()))
    }

    /// Visits the value and its parts, parents first. `visit` says whether to go inside.
    pub fn walk(&self, visit: &mut impl FnMut(&Path, &Value) -> bool) {
        self.walk_from(&mut Path::default(), visit);
    }

    fn walk_from(&self, path: &mut Path, visit: &mut impl FnMut(&Path, &Value) -> bool) {
        if visit(path, self) {
            for (step, child) in self.steps() {
                path.0.push(step);
                child.walk_from(path, visit);
                path.0.pop();
            }
        }
    }
}
