//! After two passes: agreeing on the dead stones.

use std::{collections::BTreeMap, sync::OnceLock};

use super::{
    count::Count,
    estimate::{self, Proposal},
    first_estimate,
    verdict::{self, Verdict},
};
use crate::rules::{Cell, MoveError, Pieces, Side};

#[derive(Clone)]
pub struct Scoring {
    /// Nobody, once both have accepted.
    pub waiting_for: Option<Side>,
    /// Whether the other side has accepted the stones as they are marked now.
    accepted: bool,
    /// Recalled from the log, or else made by `estimator`, and only when needed: many counts are abandoned.
    proposal: OnceLock<Proposal>,
    estimator: fn(&Pieces) -> Proposal,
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
        Self { waiting_for: None, accepted: true, proposal: Proposal::default().into(), ..Self::open(0) }
    }

    /// Whether nobody has answered the proposal yet.
    pub fn is_new(&self) -> bool {
        !self.accepted && self.corrections.is_empty()
    }

    /// The proposal as it is stored: `dead g9 h8, doubtful c3`, or an empty text.
    pub fn note(&self, stones: &Pieces) -> String {
        let Proposal { dead, doubtful } = self.proposal(stones);
        verdict::write_lists(stones.grid, [("dead", dead), ("doubtful", doubtful)])
    }

    /// Goes back to the proposal that the players were shown. Release 0.1.0 stored none, so that one is made again.
    pub fn recall(&mut self, stones: &Pieces, note: Option<&str>) -> Result<(), MoveError> {
        let Some(note) = note else {
            self.estimator = |stones| Proposal { dead: first_estimate::dead_stones(stones), doubtful: Vec::new() };
            return Ok(());
        };
        let [dead, doubtful] = verdict::lists(stones.grid, note, ["dead", "doubtful"])?;
        require_stones(stones, dead.iter().chain(&doubtful))?;
        self.proposal = Proposal { dead, doubtful }.into();
        Ok(())
    }

    fn proposal(&self, stones: &Pieces) -> &Proposal {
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
            return MoveError::illegal(format!("the string at {} cannot be both dead and alive", grid.name(both)));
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
        self.waiting_for = self.waiting_for.filter(|_| !(accepts && self.accepted)).map(|side| 1 - side);
        self.accepted = accepts;
    }

    pub fn prompt(&self, stones: &Pieces, count: &Count) -> String {
        let opening = match (self.accepted, self.corrections.is_empty()) {
            (true, _) => "Your opponent has accepted the count, but it is only a proposal until you do.",
            (false, true) => "It is time to count. This is only a proposal: the server can misjudge what is dead.",
            (false, false) => "Your opponent has corrected the count. It is only a proposal until you both accept.",
        };
        let dead = name_strings(stones, self.dead(stones)).unwrap_or_else(|| "no stones".into());
        let result = match count.leader() {
            Some((side, lead)) => format!("{} wins by {lead}", ["Black", "White"][side]),
            None => "it is a draw".into(),
        };
        let doubtful = name_strings(stones, self.uncorrected(&self.proposal(stones).doubtful));
        let doubt = doubtful.map(|strings| format!(" The server is unsure about {strings}, so look closely."));
        format!(
            "{opening} With {dead} dead, {result}.{} Reply \"accept\" if the count is right. If not, name a stone of \
             each string to correct, as in \"dead D4\" or \"dead D4 C2, alive E5\", or reply \"resume\" to play on.",
            doubt.unwrap_or_default()
        )
    }
}

fn require_stones<'a>(stones: &Pieces, mut cells: impl Iterator<Item = &'a Cell>) -> Result<(), MoveError> {
    match cells.find(|&&cell| stones[cell].is_none()) {
        Some(&empty) => MoveError::illegal(format!("there is no stone on {}", stones.grid.name(empty))),
        None => Ok(()),
    }
}

/// "the strings at A3, D4", if there are any.
fn name_strings(stones: &Pieces, cells: Vec<Cell>) -> Option<String> {
    let names: Vec<_> = stones.groups(cells).iter().map(|string| stones.grid.name(string[0]).to_uppercase()).collect();
    match &names[..] {
        [] => None,
        [name] => Some(format!("the string at {name}")),
        _ => Some(format!("the strings at {}", names.join(", "))),
    }
}
