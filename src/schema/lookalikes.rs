//! Finding a set's elements by example, without comparing every pair.

use std::collections::HashMap;

use crate::value::{Path, Type, Value};

/// Elements grouped by what they look like with some parts left out. The examples in one set tend
/// to leave out the same few parts, so there are few groupings, and each is made once.
pub(super) struct Lookalikes<'a> {
    elements: &'a [Value],
    groupings: HashMap<Vec<Path>, HashMap<Value, Vec<usize>>>,
}

impl<'a> Lookalikes<'a> {
    pub fn new(elements: &'a [Value]) -> Self {
        Self {
            elements,
            groupings: HashMap::new(),
        }
    }

    /// The positions, last first, of the elements that equal `example` except at `open`.
    pub fn of(&mut self, example: &Value, open: Vec<Path>) -> Option<&mut Vec<usize>> {
        let key = blanked(example, &open)?;
        let groups = self.groupings.entry(open).or_insert_with_key(|open| {
            let mut groups = HashMap::<Value, Vec<usize>>::new();
            for (position, element) in self.elements.iter().enumerate().rev() {
                if let Some(key) = blanked(element, open) {
                    groups.entry(key).or_default().push(position);
                }
            }
            groups
        });
        groups.get_mut(&key)
    }
}

fn blanked(value: &Value, open: &[Path]) -> Option<Value> {
    open.iter().try_fold(value.clone(), |value, path| {
        value.replace_at(path, Value::null(Type::Dynamic))
    })
}
