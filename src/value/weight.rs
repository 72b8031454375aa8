//! Estimates of how many bytes a value takes, for the limits on what an expression may build.

use std::sync::Arc;

use super::{Data, Name, Value};

const PART: usize = size_of::<Value>();
/// The smallest node of a map has room for this many entries.
const NODE_ENTRIES: usize = 11;

impl Value {
    /// The memory that dropping this value would free. What it shares with others is not walked.
    pub fn own_bytes(&self) -> usize {
        let children = || self.children().map(Self::own_bytes).sum::<usize>();
        PART + match &self.data {
            Data::String(text) if is_own(text) => text.len(),
            Data::List(items) | Data::Set(items) | Data::Tuple(items) if is_own(items) => {
                size_of_val(&**items) + children()
            }
            Data::Map(entries) | Data::Object(entries) if is_own(entries) => {
                let keys = entries.keys().filter(|key| is_own(key));
                let node = NODE_ENTRIES * (PART + size_of::<Name>());
                node + keys.map(|key| key.len()).sum::<usize>() + children()
            }
            _ => 0,
        }
    }

    /// The bytes of its strings and keys, counting a shared part each time that it occurs.
    pub fn text_bytes(&self) -> usize {
        let own = match &self.data {
            Data::String(text) => text.len(),
            Data::Map(entries) | Data::Object(entries) => entries.keys().map(|key| key.len()).sum(),
            _ => 0,
        };
        let children = self.children().map(Self::text_bytes);
        children.fold(own, usize::saturating_add)
    }
}

fn is_own<T: ?Sized>(shared: &Arc<T>) -> bool {
    Arc::strong_count(shared) == 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shared_part_costs_no_memory_but_is_written_each_time() {
        let text = Value::from("x".repeat(10_000));
        assert!(text.own_bytes() > 10_000);
        let twice = Value::object([("a", text.clone()), ("b", text)]);
        assert!(twice.own_bytes() < 2_000);
        assert_eq!(twice.text_bytes(), 20_002);
    }
}
