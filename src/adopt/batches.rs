//! Asks a provider about many things in one call, and about fewer at a time where that call fails.

/// Which half of a failed batch is tried next. It matters only when the calls run out.
#[derive(Clone, Copy)]
pub enum Half {
    First,
    Second,
}

/// The batches that are yet to be tried. None is empty.
pub struct Batches<T> {
    /// The last is tried next.
    pending: Vec<Vec<T>>,
    preferred: Half,
}

impl<T> Batches<T> {
    pub fn new(all: Vec<T>, preferred: Half) -> Self {
        let mut batches = Self {
            pending: Vec::new(),
            preferred,
        };
        batches.push(all);
        batches
    }

    pub fn pop(&mut self) -> Option<Vec<T>> {
        self.pending.pop()
    }

    /// Has a failed batch tried again in halves. A single item is given up.
    pub fn split(&mut self, mut batch: Vec<T>) {
        if batch.len() > 1 {
            let second = batch.split_off(batch.len() / 2);
            self.pending.extend(match self.preferred {
                Half::First => [second, batch],
                Half::Second => [batch, second],
            });
        }
    }

    /// Has a failed batch tried again without the items that are to blame, or in halves if none is.
    pub fn retry_without(&mut self, mut batch: Vec<T>, is_blamed: impl Fn(&T) -> bool) {
        let size = batch.len();
        batch.retain(|item| !is_blamed(item));
        if batch.len() < size {
            self.push(batch);
        } else {
            self.split(batch);
        }
    }

    fn push(&mut self, batch: Vec<T>) {
        if !batch.is_empty() {
            self.pending.push(batch);
        }
    }
}
