//! What a tournament should do now.

use super::{Bye, Competition, PairedGame, format::Format, knockout, round_robin, swiss};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Next {
    /// Once these are added, the answer is `Wait`.
    Start {
        games: Vec<PairedGame>,
        byes: Vec<Bye>,
    },
    Wait,
    Over,
}

impl Competition {
    pub fn next(&self) -> Next {
        let is_playing = self.games.iter().any(|game| game.outcome.is_none());
        let (games, byes) = match self.format {
            Format::Knockout => (knockout::due_games(self), Vec::new()),
            Format::Swiss { rounds } if !is_playing => swiss::next_round(self, rounds),
            Format::RoundRobin { double } if self.games.is_empty() => (round_robin::games(self, double), Vec::new()),
            Format::League if self.games.is_empty() => (round_robin::games(self, false), Vec::new()),
            _ => Default::default(),
        };
        match (games.is_empty(), is_playing) {
            (false, _) => Next::Start { games, byes },
            (true, true) => Next::Wait,
            (true, false) => Next::Over,
        }
    }
}
