//! What the search leaves out. The numbers come from self-play.

/// Where a node stands in the search.
#[derive(Clone, Copy)]
pub struct NodeContext {
    pub depth: i32,
    pub ply: usize,
    /// Whether its exact score matters, as on the principal variation.
    pub open: bool,
}

impl NodeContext {
    /// Whether a static estimate is so far above `beta`, or below it, that no search is needed.
    #[inline(always)]
    pub fn is_foregone(self, estimate: i32, beta: i32) -> bool {
        let Self { depth, open, .. } = self;
        !open && (depth <= 8 && estimate - 62 * depth >= beta || depth <= 3 && estimate + 150 * depth < beta)
    }

    /// Whether moves are ranked by the network, which is worth its cost far from the leaves.
    #[inline(always)]
    pub fn appraises(self) -> bool {
        self.depth >= 8
    }

    /// Jumps that turn nothing are most of the moves, and are rarely best until nobody wants to fill the last holes.
    #[inline(always)]
    pub fn wants_idle_jumps(self, empty: u32) -> bool {
        self.depth >= 3 || empty <= 4 || self.ply == 0
    }

    /// Whether to stop, after `tried` moves, at one that promises `gap` less than the best.
    #[inline(always)]
    pub fn has_seen_enough(self, tried: i32, gap: i32) -> bool {
        let Self { depth, open, .. } = self;
        let widest = if self.appraises() { 62 * depth } else { 105 + 47 * depth };
        tried >= 4 + depth * depth + 4 * i32::from(open) || !open && gap > widest
    }

    /// How many plies less such a move is searched at first.
    #[inline(always)]
    pub fn reduction(self, tried: i32, gap: i32) -> i32 {
        let lateness = (self.depth.ilog2() * (tried + 1).ilog2()).cast_signed();
        let hundredths = 50 + 66 * lateness + gap * if self.appraises() { 46 } else { 66 } / 100;
        (hundredths / 100 - i32::from(self.open)).clamp(0, self.depth - 1)
    }
}
