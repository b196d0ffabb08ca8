//! A semaphore that also limits how many of its slots one visitor may hold.

use std::collections::HashMap;
use std::time::Duration;

use tokio::sync::watch;
use tokio::time::{Instant, timeout_at};

use super::quota::{Quota, QuotaExceeded};
use super::visitor::Visitor;

/// Clones share the same slots.
#[derive(Clone)]
pub(super) struct Slots {
    quota: Quota,
    taken: watch::Sender<Taken>,
}

#[derive(Default)]
struct Taken {
    all: usize,
    by_visitor: HashMap<Visitor, usize>,
}

/// Dropping it frees it.
pub(super) struct Slot {
    slots: Slots,
    visitor: Visitor,
}

impl Slots {
    pub fn new(quota: Quota) -> Self {
        let taken = watch::Sender::default();
        Self { quota, taken }
    }

    pub fn take(&self, visitor: Visitor) -> Result<Slot, QuotaExceeded> {
        let mut result = Ok(());
        self.taken.send_if_modified(|taken| {
            let own = taken.by_visitor.get(&visitor).copied().unwrap_or(0);
            result = self.quota.admit(taken.all, own);
            if result.is_ok() {
                taken.all += 1;
                taken.by_visitor.insert(visitor, own + 1);
            }
            // Waiters are woken only when a slot is freed.
            false
        });
        result.map(|()| Slot {
            slots: self.clone(),
            visitor,
        })
    }

    pub async fn take_within(
        &self,
        wait: Duration,
        visitor: Visitor,
    ) -> Result<Slot, QuotaExceeded> {
        let deadline = Instant::now() + wait;
        let mut releases = self.taken.subscribe();
        loop {
            let slot = self.take(visitor);
            if slot.is_ok() || timeout_at(deadline, releases.changed()).await.is_err() {
                return slot;
            }
        }
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        self.slots.taken.send_modify(|taken| {
            taken.all -= 1;
            if let Some(own @ 2..) = taken.by_visitor.remove(&self.visitor) {
                taken.by_visitor.insert(self.visitor, own - 1);
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_visitor_leaves_slots_for_others_and_is_forgotten_with_the_last_one() {
        let slots = Slots::new(Quota::new(4));
        let take = |last: u8| slots.take(Visitor::at([192, 0, 2, last].into()));
        let mut held = Vec::from([1, 1, 1].map(|last| take(last).unwrap()));
        assert_eq!(
            take(1).err(),
            Some(QuotaExceeded::Share(slots.quota.share_refusal))
        );
        held.push(take(2).unwrap());
        assert_eq!(take(3).err(), Some(QuotaExceeded::Total));
        held.remove(0);
        assert!(take(1).is_ok());
        drop(held);
        assert!(slots.taken.borrow().by_visitor.is_empty());
    }
}
