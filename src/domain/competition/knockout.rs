//! A knock-out: the draw, and who goes on from each match.

use std::cmp::Ordering;

use super::{
    Competition, PairedGame, Seed,
    format::{Format, usual_rounds},
    record::{self, Encounter, Mark},
    score::Score,
};

/// After so many games, a level match goes to the higher seed.
const MOST_GAMES: usize = 4;

/// Who stands on a line of the bracket.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Player(Seed),
    /// The field is too small to fill it, or everyone who could have has withdrawn.
    Empty,
    Undecided,
}

/// One match.
#[derive(Clone, Copy, Debug)]
pub struct Meeting {
    pub slots: [Slot; 2],
    /// `None` until it has a game.
    pub scores: Option<[Score; 2]>,
    pub winner: Slot,
    /// Whether its next two games should start.
    is_due: bool,
}

impl Slot {
    pub fn player(self) -> Option<Seed> {
        match self {
            Self::Player(player) => Some(player),
            Self::Empty | Self::Undecided => None,
        }
    }
}

/// The matches of each round, from the top of the bracket down.
pub fn rounds(competition: &Competition) -> Vec<Vec<Meeting>> {
    let records = record::records(competition);
    let mut slots = draw(competition.entrants.len());
    let mut rounds = Vec::new();
    for round in 1..=usual_rounds(competition.entrants.len()) {
        let pairs = slots.as_chunks().0.iter();
        let meetings: Vec<_> = pairs.map(|&slots| meeting(competition, &records, round, slots)).collect();
        slots = meetings.iter().map(|meeting| meeting.winner).collect();
        rounds.push(meetings);
    }
    rounds
}

pub fn due_games(competition: &Competition) -> Vec<PairedGame> {
    let mut games = Vec::new();
    for (round, meetings) in (1..).zip(rounds(competition)) {
        for meeting in meetings.iter().filter(|meeting| meeting.is_due) {
            if let [Slot::Player(one), Slot::Player(other)] = meeting.slots {
                games.extend([[one, other], [other, one]].map(|players| PairedGame::new(round, players)));
            }
        }
    }
    games
}

/// For each entrant, a number that grows with how far they came. Being still in a round beats going out in it.
pub fn progress(competition: &Competition) -> Vec<u32> {
    let mut progress = vec![0; competition.entrants.len()];
    for (round, meetings) in (1..).zip(rounds(competition)) {
        for meeting in meetings {
            for player in meeting.slots.into_iter().filter_map(Slot::player) {
                let is_in = [Slot::Undecided, Slot::Player(player)].contains(&meeting.winner);
                progress[player] = 2 * round + u32::from(is_in);
            }
        }
    }
    progress
}

/// The first round's lines. In every round the best seed left would meet the worst, so the top seeds get the byes.
fn draw(entrants: usize) -> Vec<Slot> {
    let mut seeds = vec![0];
    for _ in 0..usual_rounds(entrants) {
        let last = 2 * seeds.len() - 1;
        seeds = seeds.into_iter().flat_map(|seed| [seed, last - seed]).collect();
    }
    seeds.into_iter().map(|seed| if seed < entrants { Slot::Player(seed) } else { Slot::Empty }).collect()
}

fn meeting(competition: &Competition, records: &[Vec<Encounter>], round: u32, slots: [Slot; 2]) -> Meeting {
    let without_play = |winner| Meeting { slots, scores: None, winner, is_due: false };
    let players @ [one, other] = match slots {
        [Slot::Player(one), Slot::Player(other)] => [one, other],
        [Slot::Empty, slot] | [slot, Slot::Empty] => return without_play(slot),
        _ => return without_play(Slot::Undecided),
    };
    let games =
        players.map(|player| Vec::from_iter(records[player].iter().copied().filter(|game| game.round == round)));
    let scores = games.each_ref().map(|games| record::points(games));
    // What the next round was built on stands, though a player withdraws or a board is reopened afterwards.
    let went_on = players.into_iter().find(|&player| records[player].iter().any(|game| game.round > round));
    let is_playing = games[0].iter().any(|game| game.mark == Mark::Playing);
    let winner = match (went_on, scores[0].cmp(&scores[1])) {
        (Some(player), _) => Slot::Player(player),
        _ if is_playing => Slot::Undecided,
        (_, Ordering::Greater) => Slot::Player(one),
        (_, Ordering::Less) => Slot::Player(other),
        _ if games[0].len() >= MOST_GAMES => Slot::Player(one.min(other)),
        _ => match players.map(|player| competition.entrants[player].withdrawn) {
            [true, true] => Slot::Empty,
            [true, false] => Slot::Player(other),
            [false, true] => Slot::Player(one),
            [false, false] => Slot::Undecided,
        },
    };
    let is_due = winner == Slot::Undecided && !is_playing;
    Meeting { slots, scores: (!games[0].is_empty()).then_some(scores), winner, is_due }
}

impl Competition {
    /// Those who have lost a match. The other formats have none.
    pub fn knocked_out(&self) -> Vec<Seed> {
        let rounds = if self.format == Format::Knockout { rounds(self) } else { Vec::new() };
        let decided = rounds.into_iter().flatten().filter(|meeting| meeting.winner != Slot::Undecided);
        let losers = decided.flat_map(|meeting| meeting.slots.into_iter().filter(move |&slot| slot != meeting.winner));
        losers.filter_map(Slot::player).collect()
    }
}
