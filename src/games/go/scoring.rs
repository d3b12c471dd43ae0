//! After two passes: agreeing on the dead stones.

use std::{collections::BTreeMap, sync::OnceLock};

use super::{
    count::Count,
    estimate::{self, DeadStones},
    first_estimate,
    verdict::{self, Verdict},
};
use crate::{
    games::family::goban,
    rules::{Cell, MoveError, Pieces, Side},
    text::phrase::{Phrase, say},
};

#[derive(Clone)]
pub struct Scoring {
    /// Nobody, once both have accepted.
    pub waiting_for: Option<Side>,
    /// Whether the other side has accepted the stones as they are marked now.
    accepted: bool,
    /// Recalled from the log, or else made by `estimator`, and only when needed: many counts are abandoned.
    proposal: OnceLock<DeadStones>,
    estimator: fn(&Pieces) -> DeadStones,
    /// Whether the players have marked each of these stones as dead or as alive.
    corrections: BTreeMap<Cell, bool>,
}

impl Scoring {
    pub fn open(first: Side) -> Self {
        Self {
            waiting_for: Some(first),
            accepted: false,
            proposal: OnceLock::new(),
            estimator: estimate::propose,
            corrections: BTreeMap::new(),
        }
    }

    /// A final count of the board as it stands.
    pub fn all_alive() -> Self {
        Self { waiting_for: None, accepted: true, proposal: DeadStones::default().into(), ..Self::open(Side::FIRST) }
    }

    /// Whether nobody has answered the proposal yet.
    pub fn is_new(&self) -> bool {
        !self.accepted && self.corrections.is_empty()
    }

    /// The proposal as it is stored: `dead g9 h8, doubtful c3`, or an empty text.
    pub fn note(&self, stones: &Pieces) -> String {
        let DeadStones { dead, doubtful } = self.proposal(stones);
        verdict::write_lists(stones.grid, [("dead", dead), ("doubtful", doubtful)])
    }

    /// Goes back to the proposal that the players were shown. Release 0.1.0 stored none, so that one is made again.
    pub fn recall(&mut self, stones: &Pieces, note: Option<&str>) -> Result<(), MoveError> {
        let Some(note) = note else {
            self.estimator = |stones| DeadStones { dead: first_estimate::dead_stones(stones), doubtful: Vec::new() };
            return Ok(());
        };
        let [dead, doubtful] = verdict::lists(stones.grid, note, ["dead", "doubtful"])?;
        require_stones(stones, dead.iter().chain(&doubtful))?;
        self.proposal = DeadStones { dead, doubtful }.into();
        Ok(())
    }

    fn proposal(&self, stones: &Pieces) -> &DeadStones {
        self.proposal.get_or_init(|| (self.estimator)(stones))
    }

    fn uncorrected(&self, cells: &[Cell]) -> Vec<Cell> {
        cells.iter().copied().filter(|cell| !self.corrections.contains_key(cell)).collect()
    }

    pub fn dead(&self, stones: &Pieces) -> Vec<Cell> {
        let mut dead = self.uncorrected(&self.proposal(stones).dead);
        dead.extend(self.corrections.iter().filter(|&(_, &is_dead)| is_dead).map(|(cell, _)| cell));
        dead
    }

    pub fn read(&self, stones: &Pieces, text: &str) -> Result<Verdict, MoveError> {
        let grid = stones.grid;
        let (dead, alive) = match Verdict::parse(grid, text)? {
            Verdict::Correct { dead, alive } => (dead, alive),
            Verdict::Accept if self.waiting_for.is_none() => return Err(MoveError::Unreadable),
            verdict => return Ok(verdict),
        };
        require_stones(stones, dead.iter().chain(&alive))?;
        let doomed = stones.groups(dead.iter().copied()).concat();
        if let Some(&both) = alive.iter().find(|cell| doomed.contains(cell)) {
            return MoveError::illegal(say!(go_dead_and_alive, point = grid.name(both)));
        }
        Ok(Verdict::Correct { dead, alive })
    }

    /// A correction must be accepted by both, since whoever made it has not yet seen the score that it gives.
    pub fn hear(&mut self, stones: &Pieces, verdict: &Verdict) {
        let accepts = *verdict == Verdict::Accept;
        if let Verdict::Correct { dead, alive } = verdict {
            for (named, is_dead) in [(dead, true), (alive, false)] {
                let strings = stones.groups(named.iter().copied()).concat();
                self.corrections.extend(strings.into_iter().map(|cell| (cell, is_dead)));
            }
        }
        self.waiting_for = self.waiting_for.filter(|_| !(accepts && self.accepted)).map(|side| side.opponent());
        self.accepted = accepts;
    }

    pub fn prompt(&self, stones: &Pieces, count: &Count) -> Phrase {
        let (leader, lead) = count.leader().map(|(side, lead)| (goban::COLOURS[side].name(), lead)).unzip();
        say!(
            go_count,
            accepted = self.accepted,
            corrected = !self.corrections.is_empty(),
            dead = name_strings(stones, self.dead(stones)),
            doubtful = name_strings(stones, self.uncorrected(&self.proposal(stones).doubtful)),
            leader,
            lead,
        )
    }
}

fn require_stones<'a>(stones: &Pieces, mut cells: impl Iterator<Item = &'a Cell>) -> Result<(), MoveError> {
    match cells.find(|&&cell| stones[cell].is_none()) {
        Some(&empty) => MoveError::illegal(say!(go_no_stone, point = stones.grid.name(empty))),
        None => Ok(()),
    }
}

/// "the strings at A3, D4", if there are any.
fn name_strings(stones: &Pieces, cells: Vec<Cell>) -> Option<Phrase> {
    let points: Vec<_> = stones.groups(cells).iter().map(|string| stones.grid.name(string[0]).to_uppercase()).collect();
    (!points.is_empty()).then(|| say!(go_strings, points))
}
