//! Who plays whom in a tournament, and who leads it. Every answer follows from the entrants and the games so far.

mod bracket;
mod crosstable;
mod format;
mod knockout;
mod league;
mod matching;
mod next;
mod record;
mod report;
mod round_robin;
mod score;
mod seats;
mod spreadsheet;
mod standings;
mod swiss;
#[cfg(test)]
mod tests;

pub use self::{
    bracket::{Contender, Match, Stage},
    crosstable::{Columns, Crosstable, Entry, Row},
    format::{FEWEST_ENTRANTS, Format, MOST_ROUNDS, usual_rounds},
    league::{Movement, divisions},
    next::Next,
    record::Mark,
    report::Report,
    score::Score,
    standings::{Standing, Tie},
};
use serde::{Deserialize, Serialize};

/// An index into the entrants. The top seed is 0.
pub type Seed = usize;

#[derive(Clone, Debug)]
pub struct Competition {
    pub format: Format,
    /// In seeding order, which is fixed at the start.
    pub entrants: Vec<Entrant>,
    /// In the order in which they were started.
    pub games: Vec<PairedGame>,
    pub byes: Vec<Bye>,
}

#[derive(Clone, Debug, Default)]
pub struct Entrant {
    pub name: String,
    /// Gets no more games, but stays in the table.
    pub withdrawn: bool,
    /// The top division of a league is 0, and so is everyone's in the other formats.
    pub division: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PairedGame {
    /// From 1. A round robin is all one round, and a double one is two that are played at once.
    pub round: u32,
    /// By seat: the first moves first.
    pub players: [Seed; 2],
    /// `None` while it is under way.
    pub outcome: Option<PairedOutcome>,
}

/// A winner is named by seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PairedOutcome {
    Won(usize),
    Drawn,
    /// The loser never played.
    WonByForfeit(usize),
    /// Both forfeited, or the board was cancelled. Nobody scores.
    Void,
}

/// A round of a Swiss without an opponent, which scores 1. A knock-out's byes follow from its bracket.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bye {
    pub round: u32,
    pub player: Seed,
}

impl Competition {
    /// Those who have not withdrawn.
    fn remaining(&self) -> impl Iterator<Item = Seed> {
        (0..self.entrants.len()).filter(|&player| !self.entrants[player].withdrawn)
    }
}

impl PairedGame {
    fn new(round: u32, players: [Seed; 2]) -> Self {
        Self { round, players, outcome: None }
    }
}
