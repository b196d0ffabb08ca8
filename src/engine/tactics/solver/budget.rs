//! When the solver must stop.

/// Nodes between two questions to the caller: about a millisecond.
const POLL_INTERVAL: u64 = 2048;

/// One budget can serve several searches in turn.
pub(crate) struct Budget<'a> {
    pub node_limit: u64,
    spent: u64,
    /// Is told the nodes so far, and answers whether to stop.
    must_stop: &'a mut dyn FnMut(u64) -> bool,
    next_poll: u64,
    was_stopped: bool,
}

impl<'a> Budget<'a> {
    pub fn new(node_limit: u64, must_stop: &'a mut dyn FnMut(u64) -> bool) -> Self {
        Self {
            node_limit,
            spent: 0,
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
        self.was_stopped || nodes >= self.node_limit
    }
}
