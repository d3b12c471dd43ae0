//! How much thinking a search may do.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

/// Work is counted in nodes, so that a search repeats exactly; the deadline and the flag cut it short.
#[derive(Clone, Debug)]
pub struct Budget {
    nodes: u64,
    deadline: Option<Instant>,
    stop: Option<Arc<AtomicBool>>,
    spent: u64,
    next_check: u64,
    exhausted: bool,
}

/// Nodes between looks at the clock.
const CHECK_EVERY: u64 = 512;

impl Budget {
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes, deadline: None, stop: None, spent: 0, next_check: 0, exhausted: false }
    }

    pub fn unlimited() -> Self {
        Self::nodes(u64::MAX)
    }

    pub fn within(self, time: Duration) -> Self {
        Self { deadline: Instant::now().checked_add(time), ..self }
    }

    pub fn until(self, stop: Arc<AtomicBool>) -> Self {
        Self { stop: Some(stop), ..self }
    }

    #[inline]
    pub fn spend(&mut self, nodes: u64) {
        self.spent += nodes;
        if self.spent >= self.next_check {
            self.check();
        }
    }

    /// One of several equal shares of the nodes, with the same deadline.
    pub fn part(&self, parts: u64) -> Self {
        Self { nodes: self.left() / parts, spent: 0, next_check: 0, ..self.clone() }
    }

    /// With the same deadline.
    pub fn at_least(&self, nodes: u64) -> Self {
        Self { nodes: self.left().max(nodes), ..self.part(1) }
    }

    pub fn left(&self) -> u64 {
        self.nodes.saturating_sub(self.spent)
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    #[inline]
    pub fn is_exhausted(&self) -> bool {
        self.exhausted
    }

    #[cold]
    fn check(&mut self) {
        self.next_check = self.nodes.min(self.spent + CHECK_EVERY);
        self.exhausted |= self.spent >= self.nodes
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
            || self.stop.as_ref().is_some_and(|stop| stop.load(Ordering::Relaxed));
    }
}
