//! Remembers the results of asynchronous work.

use std::cell::RefCell;
use std::collections::HashMap;
use std::hash::Hash;
use std::rc::Rc;

use futures::future::LocalBoxFuture;
use tokio::sync::OnceCell;

pub struct Memo<K, V>(RefCell<HashMap<K, Rc<OnceCell<V>>>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<K: Hash + Eq, V: Clone> Memo<K, V> {
    /// Only the first caller's `work` is done. Those who ask meanwhile wait for its result.
    pub async fn get(&self, key: K, work: LocalBoxFuture<'_, V>) -> V {
        let cell = self.0.borrow_mut().entry(key).or_default().clone();
        cell.get_or_init(|| work).await.clone()
    }
}
