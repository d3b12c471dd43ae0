//! The provider's limits on sending, and how they are shared out.

/// How much the provider lets us send.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Quota {
    pub per_minute: Option<u32>,
    pub per_day: Option<u32>,
}

impl Quota {
    /// However much else is asked for, the last quarter of a day's quota is for letters that a game waits for.
    pub fn unreserved(per_day: u32) -> u32 {
        per_day - per_day / 4
    }

    /// Answers to unproved mail get a fifth of a quota.
    pub fn for_unproved(quota: u32) -> u32 {
        (quota / 5).max(1)
    }

    /// The last quarter of that fifth is kept for members.
    pub fn for_strangers(quota: u32) -> u32 {
        Self::unreserved(Self::for_unproved(quota))
    }
}
