//! How many of something the server allows in all, and how many of them one visitor may hold.

#[derive(Clone, Copy)]
pub(crate) struct Quota {
    pub total: usize,
    pub share: usize,
    /// The cause that a visitor past their share is told.
    pub share_refusal: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum QuotaExceeded {
    Total,
    /// With the quota's `share_refusal`.
    Share(&'static str),
}

impl Quota {
    /// A visitor's share is three quarters, so that some are left for the next visitor.
    pub fn new(total: usize) -> Self {
        Self {
            total,
            share: (total - total.div_ceil(4)).max(1),
            share_refusal: "this address has used its share",
        }
    }

    /// Whether a visitor who holds `own` may have one more, when all visitors together hold `all`.
    pub(super) fn admit(self, all: usize, own: usize) -> Result<(), QuotaExceeded> {
        if all >= self.total {
            Err(QuotaExceeded::Total)
        } else if own >= self.share {
            Err(QuotaExceeded::Share(self.share_refusal))
        } else {
            Ok(())
        }
    }
}
