//! A dependency graph and its one walker. It knows nothing of what a node stands for.

use std::collections::HashMap;
use std::hash::Hash;

use futures::StreamExt;
use futures::stream::FuturesUnordered;

pub type Id = usize;

#[derive(Clone)]
pub struct Dag<N> {
    nodes: Vec<N>,
    ids: HashMap<N, Id>,
    needs: Vec<Vec<Id>>,
}

impl<N> Default for Dag<N> {
    fn default() -> Self {
        Self {
            nodes: Vec::new(),
            ids: HashMap::new(),
            needs: Vec::new(),
        }
    }
}

impl<N: Clone + Eq + Hash> Dag<N> {
    /// Adds the node unless it is there.
    pub fn add(&mut self, node: N) -> Id {
        *self.ids.entry(node).or_insert_with_key(|node| {
            self.nodes.push(node.clone());
            self.needs.push(Vec::new());
            self.nodes.len() - 1
        })
    }

    pub fn id(&self, node: &N) -> Option<Id> {
        self.ids.get(node).copied()
    }

    pub fn node(&self, id: Id) -> &N {
        &self.nodes[id]
    }

    pub fn nodes(&self) -> impl Iterator<Item = (Id, &N)> {
        self.nodes.iter().enumerate()
    }

    pub fn needs(&self, id: Id) -> &[Id] {
        &self.needs[id]
    }

    /// Makes `waiter` wait for `needed`.
    pub fn link(&mut self, waiter: Id, needed: Id) {
        self.needs[waiter].push(needed);
    }

    pub fn unlink(&mut self, waiter: Id, needed: Id) {
        self.needs[waiter].retain(|id| *id != needed);
    }

    /// For each node, whether it is a root or something that a root needs.
    pub fn closure(&self, roots: impl IntoIterator<Item = Id>) -> Vec<bool> {
        let mut reached = vec![false; self.nodes.len()];
        let mut stack: Vec<Id> = roots.into_iter().collect();
        while let Some(id) = stack.pop() {
            if !std::mem::replace(&mut reached[id], true) {
                stack.extend(&self.needs[id]);
            }
        }
        reached
    }

    /// The nodes with each after all that it needs, or a cycle in which each needs the next.
    pub fn order(&self) -> Result<Vec<Id>, Vec<Id>> {
        #[derive(Clone, Copy)]
        enum Visit {
            New,
            /// At this position of the trail.
            Open(usize),
            Done,
        }
        let mut visits = vec![Visit::New; self.nodes.len()];
        let mut order = Vec::with_capacity(self.nodes.len());
        let mut roots = 0..self.nodes.len();
        let mut trail: Vec<(Id, std::slice::Iter<Id>)> = Vec::new();
        loop {
            let next = match trail.last_mut() {
                Some((_, needs)) => needs.next().copied(),
                None => roots.next(),
            };
            match next.map(|id| (id, visits[id])) {
                Some((id, Visit::New)) => {
                    visits[id] = Visit::Open(trail.len());
                    trail.push((id, self.needs[id].iter()));
                }
                Some((_, Visit::Open(start))) => {
                    return Err(trail[start..].iter().map(|(id, _)| *id).collect());
                }
                Some((_, Visit::Done)) => {}
                None => {
                    let Some((id, _)) = trail.pop() else {
                        return Ok(order);
                    };
                    visits[id] = Visit::Done;
                    order.push(id);
                }
            }
        }
    }

    /// Runs `job` on each selected node once all that it needs have succeeded, at most `width` at
    /// a time. A failure holds back only what depends on it.
    ///
    /// The node that became ready last goes first. That finishes one line of work before it opens
    /// another, which keeps few providers and little memory in use.
    pub async fn walk<'a>(
        &'a self,
        selected: &[bool],
        width: usize,
        job: impl AsyncFn(&'a N) -> bool,
    ) {
        let mut waiting = vec![0; self.nodes.len()];
        let mut waiters = vec![Vec::new(); self.nodes.len()];
        let mut ready = Vec::new();
        for id in (0..self.nodes.len()).rev().filter(|id| selected[*id]) {
            for &needed in self.needs[id].iter().filter(|needed| selected[**needed]) {
                waiting[id] += 1;
                waiters[needed].push(id);
            }
            if waiting[id] == 0 {
                ready.push(id);
            }
        }
        let job = &job;
        let mut running = FuturesUnordered::new();
        loop {
            while running.len() < width
                && let Some(id) = ready.pop()
            {
                running.push(async move { (id, job(&self.nodes[id]).await) });
            }
            let Some((id, succeeded)) = running.next().await else {
                return;
            };
            for &waiter in waiters[id].iter().filter(|_| succeeded) {
                waiting[waiter] -= 1;
                if waiting[waiter] == 0 {
                    ready.push(waiter);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::{Cell, RefCell};

    use super::Dag;

    fn dag(edges: &[(&'static str, &'static str)]) -> Dag<&'static str> {
        let mut dag = Dag::default();
        for (waiter, needed) in edges {
            let (waiter, needed) = (dag.add(*waiter), dag.add(*needed));
            dag.link(waiter, needed);
        }
        dag
    }

    #[tokio::test]
    async fn a_failure_holds_back_only_its_dependants() {
        let dag = dag(&[("b", "a"), ("c", "b"), ("e", "d"), ("e", "a")]);
        let seen = RefCell::new(Vec::new());
        let job = async |node: &&'static str| {
            seen.borrow_mut().push(*node);
            *node != "b"
        };
        dag.walk(&[true; 5], 1, job).await;
        assert_eq!(seen.into_inner(), ["a", "b", "d", "e"]);
    }

    #[tokio::test]
    async fn jobs_overlap_up_to_the_width() {
        let dag = dag(&[("z", "a"), ("z", "b"), ("z", "c"), ("z", "d")]);
        let (running, most) = (Cell::new(0), Cell::new(0));
        let job = async |_: &&str| {
            running.set(running.get() + 1);
            most.set(most.get().max(running.get()));
            tokio::task::yield_now().await;
            running.set(running.get() - 1);
            true
        };
        dag.walk(&[true; 5], 3, job).await;
        assert_eq!(most.get(), 3);
    }

    #[test]
    fn a_cycle_is_named_without_what_leads_to_it() {
        let dag = dag(&[("a", "b"), ("b", "c"), ("c", "d"), ("d", "b")]);
        let cycle = dag.order().unwrap_err();
        let names: Vec<_> = cycle.iter().map(|id| *dag.node(*id)).collect();
        assert_eq!(names, ["b", "c", "d"]);
    }
}
