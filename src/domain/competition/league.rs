//! Divisions, and who moves between them when a season ends.

use serde::{Deserialize, Serialize};

use super::{Competition, Seed, standings::Standing};

const LARGEST_DIVISION: usize = 8;
/// How many go up from a division, and how many down.
const EXCHANGED: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Movement {
    Up,
    Down,
}

/// The division of each of so many players, who are in order of rank. Sizes differ by one at most.
pub fn divisions(entrants: usize) -> Vec<u32> {
    let count = entrants.div_ceil(LARGEST_DIVISION);
    let size = |division| entrants / count + usize::from(division < entrants % count);
    (0..count).flat_map(|division| std::iter::repeat_n(division as u32, size(division))).collect()
}

/// Where each entrant would go if the season ended now. Whoever has withdrawn counts as last, and so spares someone
/// the drop. Between players who share a place, the higher seed comes first.
pub fn movements(competition: &Competition, standings: &[Standing]) -> Vec<Option<Movement>> {
    let mut movements = vec![None; competition.entrants.len()];
    let tables: Vec<_> = standings.chunk_by(|one, other| one.division == other.division).collect();
    for (index, table) in tables.iter().enumerate() {
        let remaining = table.iter().filter(|standing| !competition.entrants[standing.player].withdrawn);
        for (rank, standing) in remaining.enumerate() {
            if index > 0 && rank < EXCHANGED {
                movements[standing.player] = Some(Movement::Up);
            } else if index + 1 < tables.len() && rank + EXCHANGED >= table.len() {
                movements[standing.player] = Some(Movement::Down);
            }
        }
    }
    movements
}

impl Competition {
    /// Those who have not withdrawn, in next season's order of rank.
    pub fn next_season(&self) -> Vec<Seed> {
        let standings = self.standings();
        let movements = movements(self, &standings);
        let mut players: Vec<_> = standings.iter().map(|standing| standing.player).collect();
        players.retain(|&player| !self.entrants[player].withdrawn);
        players.sort_by_key(|&player| match (self.entrants[player].division, movements[player]) {
            (division, Some(Movement::Up)) => division - 1,
            (division, Some(Movement::Down)) => division + 1,
            (division, None) => division,
        });
        players
    }
}
