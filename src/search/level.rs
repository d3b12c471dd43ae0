//! The five levels, and how hard each tries.

use super::Budget;

/// Enough to drive a king out of a double corner in checkers, or to mate with a rook.
const NODES_TO_FINISH: u64 = 150_000;

/// From `bot1`, the gentlest, to `bot5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level(u8);

/// The limits and the failings of one search.
#[derive(Clone, Debug)]
pub struct Effort {
    /// A node is about a tenth of a microsecond of work in a release build.
    pub budget: Budget,
    /// Plies to look ahead, at most.
    pub depth: i32,
    /// How far it may misjudge a move, in hundredths of a pawn or the like.
    pub error: i32,
    /// The chance that it fails to notice a move, unless that move wins at once.
    pub oversight: f64,
    /// Whether it knows what a beginner does not, such as ladders.
    pub schooled: bool,
}

impl Level {
    pub const BEST: Self = Self(5);

    pub fn new(number: u8) -> Option<Self> {
        (1..=5).contains(&number).then_some(Self(number))
    }

    pub fn number(self) -> u8 {
        self.0
    }

    pub fn effort(self) -> Effort {
        let (nodes, depth, error) = match self.0 {
            1 => (10_000, 1, 100),
            2 => (30_000, 2, 50),
            3 => (100_000, 3, 15),
            4 => (600_000, 8, 5),
            _ => (10_000_000, 100, 2),
        };
        let oversight = if self.0 == 1 { 0.25 } else { 0.0 };
        Effort { budget: Budget::nodes(nodes), depth, error, oversight, schooled: self.0 >= 3 }
    }
}

impl Effort {
    /// The best play that a budget allows.
    pub fn full(budget: Budget) -> Self {
        Self { budget, ..Level::BEST.effort() }
    }

    /// A won ending takes foresight, and without it pieces wander until the game is drawn. So every level plays one well.
    pub fn take_care(&mut self) {
        *self = Self { error: 0, ..Self::full(self.budget.at_least(NODES_TO_FINISH)) };
    }
}
