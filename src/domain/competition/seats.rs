//! Who moves first in a Swiss.

use std::cmp::Ordering;

use super::record::{Encounter, Mark};

/// How strongly a player is owed a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    None,
    /// They have had each seat equally often, and it is this one's turn.
    Alternate,
    /// They have had the other seat once more than this one.
    Even,
    /// They have had the other seat twice running.
    EndRun,
    /// They have had the other seat at least twice more than this one.
    CatchUp,
}

#[derive(Clone, Copy, Debug)]
pub struct Claim {
    need: Need,
    to_move_first: bool,
}

impl Claim {
    /// Only games that were played count.
    pub fn after(record: &[Encounter]) -> Self {
        let played = record.iter().filter(|game| matches!(game.mark, Mark::Won | Mark::Drawn | Mark::Lost));
        let firsts: Vec<_> = played.map(|game| game.moved_first).collect();
        let lead: i32 = firsts.iter().map(|&first| if first { 1 } else { -1 }).sum();
        let (need, to_move_first) = match firsts[..] {
            [] => (Need::None, false),
            _ if lead.abs() > 1 => (Need::CatchUp, lead < 0),
            [.., before, last] if before == last => (Need::EndRun, !last),
            _ if lead != 0 => (Need::Even, lead < 0),
            [.., last] => (Need::Alternate, !last),
        };
        Self { need, to_move_first }
    }

    /// The need that goes unmet if the two are paired.
    pub fn clash(self, other: Self) -> Need {
        if self.to_move_first == other.to_move_first { self.need.min(other.need) } else { Need::None }
    }

    /// Whether this player moves first against one who is ranked lower. `None` if neither has played.
    pub fn moves_first(self, lower: Self) -> Option<bool> {
        match self.need.cmp(&lower.need) {
            Ordering::Less => Some(!lower.to_move_first),
            _ => (self.need != Need::None).then_some(self.to_move_first),
        }
    }
}
