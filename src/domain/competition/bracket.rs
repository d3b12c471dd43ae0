//! A knock-out's bracket as data, in parts that are narrow enough for a phone.

use serde::{Deserialize, Serialize};

use super::{
    Competition, Seed,
    knockout::{self, Meeting, Slot},
    score::Score,
};

const ROUNDS_IN_A_STAGE: usize = 3;
/// What a mail has room for in each stage. It is enough for the whole bracket of 32 players.
const MOST_MATCHES: usize = 24;

/// A few rounds in succession. The last stage ends with the final.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stage {
    /// From 1.
    pub first_round: usize,
    /// How many the whole knock-out has.
    pub rounds: usize,
    /// For each match of the stage's last round, the matches that lead to it, by round and from the top down.
    pub branches: Vec<Vec<Vec<Match>>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Match {
    pub sides: [Contender; 2],
    /// An index into `sides`.
    pub winner: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Contender {
    Player {
        name: String,
        /// From 1.
        seed: usize,
        is_reader: bool,
        withdrawn: bool,
        /// `None` until the match has a game.
        score: Option<Score>,
    },
    Bye,
    Undecided,
}

/// The stages, and whether a branch was cut. One that nobody has reached, or that is only a bye, is left out too.
pub fn stages(competition: &Competition, reader: Option<Seed>, must_fit: bool) -> (Vec<Stage>, bool) {
    let rounds = knockout::rounds(competition);
    let (mut stages, mut is_cut, mut first_round) = (Vec::new(), false, 1);
    for stage in rounds.rchunks(ROUNDS_IN_A_STAGE).rev() {
        let count = stage.last().map_or(0, Vec::len);
        let branch =
            |index| Vec::from_iter(stage.iter().filter_map(|round| round.chunks(round.len() / count).nth(index)));
        let mut branches: Vec<_> = (0..count).map(branch).enumerate().collect();
        branches.retain(|(_, branch)| players(branch).next().is_some() && !is_only_a_bye(branch));
        let room = MOST_MATCHES / ((1 << stage.len()) - 1);
        if must_fit && branches.len() > room {
            branches.sort_by_key(|(_, branch)| !players(branch).any(|player| Some(player) == reader));
            branches.truncate(room);
            branches.sort_by_key(|&(index, _)| index);
            is_cut = true;
        }
        let shown = |round: &&[Meeting]| round.iter().map(|meeting| show(competition, meeting, reader)).collect();
        let branches: Vec<_> = branches.iter().map(|(_, branch)| branch.iter().map(shown).collect()).collect();
        if !branches.is_empty() {
            stages.push(Stage { first_round, rounds: rounds.len(), branches });
        }
        first_round += stage.len();
    }
    (stages, is_cut)
}

fn is_only_a_bye(branch: &[&[Meeting]]) -> bool {
    matches!(branch, [[meeting]] if meeting.slots.contains(&Slot::Empty))
}

fn players(branch: &[&[Meeting]]) -> impl Iterator<Item = Seed> {
    branch.iter().copied().flatten().flat_map(|meeting| meeting.slots).filter_map(Slot::player)
}

fn show(competition: &Competition, meeting: &Meeting, reader: Option<Seed>) -> Match {
    let sides = [0, 1].map(|side| match meeting.slots[side] {
        Slot::Player(player) => Contender::Player {
            name: competition.entrants[player].name.clone(),
            seed: player + 1,
            is_reader: Some(player) == reader,
            withdrawn: competition.entrants[player].withdrawn,
            score: meeting.scores.map(|scores| scores[side]),
        },
        Slot::Empty => Contender::Bye,
        Slot::Undecided => Contender::Undecided,
    });
    let winner = meeting.winner.player().and_then(|_| meeting.slots.iter().position(|&slot| slot == meeting.winner));
    Match { sides, winner }
}
