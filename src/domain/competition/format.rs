//! The kinds of tournament, and their limits.

use serde::{Deserialize, Serialize};

pub const FEWEST_ENTRANTS: usize = 2;
/// Of a Swiss.
pub const MOST_ROUNDS: u32 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Format {
    RoundRobin {
        double: bool,
    },
    /// It ends sooner if nobody is left to pair.
    Swiss {
        rounds: u32,
    },
    Knockout,
    /// One season.
    League,
}

impl Format {
    /// As it is typed after `-format=`.
    pub fn name(self) -> &'static str {
        match self {
            Self::RoundRobin { .. } => "roundrobin",
            Self::Swiss { .. } => "swiss",
            Self::Knockout => "knockout",
            Self::League => "league",
        }
    }

    pub fn most_entrants(self) -> usize {
        match self {
            Self::RoundRobin { .. } => 12,
            Self::Swiss { .. } | Self::Knockout | Self::League => 256,
        }
    }
}

/// The rounds after which at most one player can have won every game.
pub fn usual_rounds(entrants: usize) -> u32 {
    entrants.max(FEWEST_ENTRANTS).next_power_of_two().ilog2()
}
