//! When the solver must stop.

/// Nodes between two questions to the caller: about a millisecond.
const POLL_INTERVAL: u64 = 2048;

/// The most bytes that one entry of a hash table takes. A table that has just doubled is 7/16
/// full, and for a moment the old one is there too.
pub(super) const fn entry_bytes<Value>() -> u64 {
    (size_of::<(u64, Value)>() as u64 + 1) * 24 / 7
}

/// One budget can serve several searches in turn.
pub(crate) struct Budget<'a> {
    pub node_limit: u64,
    spent: u64,
    /// In bytes.
    memory_limit: u64,
    /// The bytes that the search in progress holds.
    pub(super) memory: u64,
    is_out_of_memory: bool,
    /// Is told the nodes so far, and answers whether to stop.
    must_stop: &'a mut dyn FnMut(u64) -> bool,
    next_poll: u64,
    was_stopped: bool,
}

impl<'a> Budget<'a> {
    pub fn new(
        node_limit: u64,
        memory_limit: u64,
        must_stop: &'a mut dyn FnMut(u64) -> bool,
    ) -> Self {
        Self {
            node_limit,
            spent: 0,
            memory_limit,
            memory: 0,
            is_out_of_memory: false,
            must_stop,
            next_poll: 0,
            was_stopped: false,
        }
    }

    /// The nodes of the searches that have ended.
    pub fn spent(&self) -> u64 {
        self.spent
    }

    pub fn spend_up_to(&mut self, nodes: u64) {
        self.spent = nodes;
    }

    pub fn is_out_of_memory(&self) -> bool {
        self.is_out_of_memory
    }

    /// For work whose nodes do not count. It must still stop when told, or when memory runs out.
    pub(super) fn without_node_limit<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let (node_limit, next_poll) = (self.node_limit, self.next_poll);
        self.node_limit = u64::MAX;
        let result = work(self);
        (self.node_limit, self.next_poll) = (node_limit, next_poll);
        result
    }

    /// Asks the caller now.
    pub fn was_told_to_stop(&mut self, nodes: u64) -> bool {
        self.was_stopped |= (self.must_stop)(nodes);
        self.was_stopped
    }

    #[inline]
    pub fn is_over(&mut self, nodes: u64) -> bool {
        if nodes >= self.next_poll {
            self.next_poll = nodes + POLL_INTERVAL;
            self.was_told_to_stop(nodes);
        }
        self.is_out_of_memory |= self.memory > self.memory_limit;
        self.was_stopped || self.is_out_of_memory || nodes >= self.node_limit
    }
}
