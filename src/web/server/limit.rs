//! How much of something the server has, and how much of that one visitor may hold.

use std::num::NonZeroUsize;

#[derive(Clone, Copy)]
pub(crate) struct Limit {
    pub total: usize,
    pub share: usize,
}

/// Which part of a limit was reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shortage {
    Total,
    Share,
}

impl Limit {
    /// With a share of three quarters, so that something is left for the next visitor.
    pub fn new(total: usize) -> Self {
        let share = (total - total.div_ceil(4)).max(1);
        Self { total, share }
    }

    /// With the share that the host chose, or else the usual one, up to `ceiling`.
    pub fn with_share(self, chosen: Option<NonZeroUsize>, ceiling: usize) -> Self {
        let share = chosen.map_or(self.share.min(ceiling), NonZeroUsize::get);
        Self { share, ..self }
    }

    /// Whether a visitor who holds `own` may have one more, when all together hold `all`.
    pub(super) fn admit(self, all: usize, own: usize) -> Result<(), Shortage> {
        if all >= self.total {
            Err(Shortage::Total)
        } else if own >= self.share {
            Err(Shortage::Share)
        } else {
            Ok(())
        }
    }
}

/// The cause of a refusal, for a host to act on. `--visitor-THINGS` sets the share.
pub(super) fn share_is_used(things: &str) -> String {
    format!(
        "this address has used its share of {things} \
         (--visitor-{things} sets it, and --visitor-header tells a proxy's visitors apart)"
    )
}
