//! Lets an evaluation be repeated without `uuid`, `timestamp` and `bcrypt` giving new results.

use std::cell::RefCell;
use std::collections::HashMap;

use crate::value::Value;

/// The results of impure functions. After [`Self::rewind`], the nth call with the same arguments
/// gives what the nth call gave before, so separate calls in one expression still differ.
#[derive(Default)]
pub struct Replay {
    calls: RefCell<HashMap<(&'static str, Vec<Value>), Results>>,
}

#[derive(Default)]
struct Results {
    values: Vec<Value>,
    used: usize,
}

impl Replay {
    pub fn rewind(&mut self) {
        for results in self.calls.get_mut().values_mut() {
            results.used = 0;
        }
    }

    /// The next recorded result of this call, or else that of `compute`, which is then recorded.
    pub(super) fn next<E>(
        &self,
        function: &'static str,
        arguments: &[Value],
        compute: impl FnOnce() -> Result<Value, E>,
    ) -> Result<Value, E> {
        let mut calls = self.calls.borrow_mut();
        let results = calls.entry((function, arguments.to_vec())).or_default();
        let value = match results.values.get(results.used) {
            Some(value) => value.clone(),
            None => {
                let value = compute()?;
                results.values.push(value.clone());
                value
            }
        };
        results.used += 1;
        Ok(value)
    }
}
