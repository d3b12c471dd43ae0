//! The games and byes as each player saw them.

use serde::{Deserialize, Serialize};

use super::{Competition, PairedOutcome, Seed, score::Score};

/// How a game or a bye went for one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mark {
    Won,
    Drawn,
    Lost,
    WonByForfeit,
    Forfeited,
    Bye,
    Playing,
}

#[derive(Clone, Copy, Debug)]
pub struct Encounter {
    pub round: u32,
    /// `None` for a bye.
    pub opponent: Option<Seed>,
    pub moved_first: bool,
    pub mark: Mark,
}

impl Mark {
    fn of(outcome: Option<PairedOutcome>, seat: usize) -> Self {
        match outcome {
            None => Self::Playing,
            Some(PairedOutcome::Drawn) => Self::Drawn,
            Some(PairedOutcome::Won(winner)) if winner == seat => Self::Won,
            Some(PairedOutcome::Won(_)) => Self::Lost,
            Some(PairedOutcome::WonByForfeit(winner)) if winner == seat => Self::WonByForfeit,
            Some(PairedOutcome::WonByForfeit(_) | PairedOutcome::Void) => Self::Forfeited,
        }
    }

    pub fn score(self) -> Score {
        match self {
            Self::Won | Self::WonByForfeit | Self::Bye => Score::ONE,
            Self::Drawn => Score::HALF,
            Self::Lost | Self::Forfeited | Self::Playing => Score::ZERO,
        }
    }
}

/// Each entrant's encounters, round by round.
pub fn records(competition: &Competition) -> Vec<Vec<Encounter>> {
    let mut records = vec![Vec::new(); competition.entrants.len()];
    for game in &competition.games {
        for (seat, player) in game.players.into_iter().enumerate() {
            let (opponent, mark) = (Some(game.players[1 - seat]), Mark::of(game.outcome, seat));
            records[player].push(Encounter { round: game.round, opponent, moved_first: seat == 0, mark });
        }
    }
    for bye in &competition.byes {
        records[bye.player].push(Encounter { round: bye.round, opponent: None, moved_first: false, mark: Mark::Bye });
    }
    for record in &mut records {
        record.sort_by_key(|encounter| encounter.round);
    }
    records
}

pub fn points(record: &[Encounter]) -> Score {
    record.iter().map(|encounter| encounter.mark.score()).sum()
}
