//! Small errors of judgement, which make games differ from seed to seed and hold the lower levels back.

#[derive(Clone, Copy)]
pub struct Blur {
    seed: u64,
    most: i32,
}

impl Blur {
    pub const NONE: Self = Self::new(0, 0);

    pub const fn new(seed: u64, most: i32) -> Self {
        Self { seed: seed | 1, most }
    }

    /// The same position always gets the same error, or a search would contradict itself.
    #[inline(always)]
    pub fn error(self, hash: u64) -> i32 {
        ((hash.wrapping_mul(self.seed).cast_signed() >> 56) as i32 * self.most) >> 7
    }
}
