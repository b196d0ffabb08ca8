//! Places, such as those of searches, that visitors take and give back within a limit.

use std::collections::HashMap;
use std::time::Duration;

use tokio::sync::watch;
use tokio::time::{Instant, timeout_at};

use super::limit::{Limit, Shortage};
use super::visitor::Visitor;

/// Its clones share the places.
#[derive(Clone)]
pub(super) struct Pool {
    limit: Limit,
    taken: watch::Sender<Taken>,
}

#[derive(Default)]
struct Taken {
    all: usize,
    by_visitor: HashMap<Visitor, usize>,
}

/// Dropping it gives it back.
pub(super) struct Place {
    pool: Pool,
    visitor: Visitor,
}

impl Pool {
    pub fn new(limit: Limit) -> Self {
        let taken = watch::Sender::default();
        Self { limit, taken }
    }

    pub fn take(&self, visitor: Visitor) -> Result<Place, Shortage> {
        let mut admission = Ok(());
        self.taken.send_if_modified(|taken| {
            let own = taken.by_visitor.get(&visitor).copied().unwrap_or(0);
            admission = self.limit.admit(taken.all, own);
            if admission.is_ok() {
                taken.all += 1;
                taken.by_visitor.insert(visitor, own + 1);
            }
            // Those who wait need to hear only of a place that is given back.
            false
        });
        admission.map(|()| Place {
            pool: self.clone(),
            visitor,
        })
    }

    pub async fn take_within(
        &self,
        patience: Duration,
        visitor: Visitor,
    ) -> Result<Place, Shortage> {
        let deadline = Instant::now() + patience;
        let mut returns = self.taken.subscribe();
        loop {
            let place = self.take(visitor);
            if place.is_ok() || timeout_at(deadline, returns.changed()).await.is_err() {
                return place;
            }
        }
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        self.pool.taken.send_modify(|taken| {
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
    fn a_visitor_leaves_places_for_others_and_is_forgotten_with_the_last_one() {
        let pool = Pool::new(Limit::new(4));
        let take = |last: u8| pool.take(Visitor::at([192, 0, 2, last].into()));
        let mut places = Vec::from([1, 1, 1].map(|last| take(last).unwrap()));
        assert_eq!(take(1).err(), Some(Shortage::Share));
        places.push(take(2).unwrap());
        assert_eq!(take(3).err(), Some(Shortage::Total));
        places.remove(0);
        assert!(take(1).is_ok());
        drop(places);
        assert!(pool.taken.borrow().by_visitor.is_empty());
    }
}
