//! After two passes: agreeing on the dead stones, and counting.

use std::{cmp::Ordering, collections::BTreeMap, sync::OnceLock};

use super::{estimate, verdict::Verdict};
use crate::rules::{Cell, Mark, MoveError, Outcome, Pieces, Side};

#[derive(Clone)]
pub struct Scoring {
    /// Nobody, once both have accepted.
    pub waiting_for: Option<Side>,
    /// Whether the other side has accepted the stones as they are marked now.
    accepted: bool,
    /// Made only when needed, so that loading a board does not pay for counts that were abandoned.
    estimate: OnceLock<Vec<Cell>>,
    /// Whether the players have marked each of these stones as dead or as alive.
    corrections: BTreeMap<Cell, bool>,
}

pub struct Count {
    /// Stones and territory, with komi for White.
    points: [f32; 2],
    pub marks: Vec<(Cell, Mark)>,
}

impl Scoring {
    pub fn open(first: Side) -> Self {
        Self { waiting_for: Some(first), accepted: false, estimate: OnceLock::new(), corrections: BTreeMap::new() }
    }

    /// A final count of the board as it stands.
    pub fn all_alive() -> Self {
        Self { waiting_for: None, accepted: true, estimate: Vec::new().into(), corrections: BTreeMap::new() }
    }

    pub fn dead(&self, stones: &Pieces) -> Vec<Cell> {
        let estimate = self.estimate.get_or_init(|| estimate::dead_stones(stones));
        let uncorrected = estimate.iter().filter(|cell| !self.corrections.contains_key(cell));
        uncorrected.chain(self.corrections.iter().filter(|&(_, &dead)| dead).map(|(cell, _)| cell)).copied().collect()
    }

    pub fn read(&self, stones: &Pieces, text: &str) -> Result<Verdict, MoveError> {
        let grid = stones.grid;
        let (dead, alive) = match Verdict::parse(grid, text)? {
            Verdict::Correct { dead, alive } => (dead, alive),
            Verdict::Accept if self.waiting_for.is_none() => return Err(MoveError::Unreadable),
            verdict => return Ok(verdict),
        };
        if let Some(&empty) = dead.iter().chain(&alive).find(|&&cell| stones[cell].is_none()) {
            return MoveError::illegal(format!("there is no stone on {}", grid.name(empty)));
        }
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
        let strings = stones.groups(self.dead(stones));
        let names: Vec<_> = strings.iter().map(|string| stones.grid.name(string[0]).to_uppercase()).collect();
        let dead = match &names[..] {
            [] => "no stones dead".into(),
            [name] => format!("the string at {name} dead"),
            _ => format!("the strings at {} dead", names.join(", ")),
        };
        let result = match count.leader() {
            Some((side, lead)) => format!("{} wins by {lead}", ["Black", "White"][side]),
            None => "it is a draw".into(),
        };
        let opening = if self.accepted { "Your opponent has accepted the count." } else { "It is time to count." };
        format!(
            "{opening} With {dead}, {result}. Reply \"accept\" if that is right. If not, name a stone of each string \
             to correct, as in \"dead D4\" or \"alive D4 C2\", or reply \"resume\" to play on."
        )
    }
}

impl Count {
    pub fn of(stones: &Pieces, dead: &[Cell], komi: f32) -> Self {
        let mut living = stones.clone();
        living.fill(dead, None);
        let mut area = living.clone();
        let mut marks: Vec<_> = Mark::Captured.on(dead.iter().copied()).collect();
        for region in living.groups(living.vacant()) {
            let mut walls =
                region.iter().flat_map(|&cell| living.grid.neighbours(cell)).filter_map(|near| living[near]);
            if let Some(owner) = walls.next().filter(|&first| walls.all(|side| side == first)) {
                area.fill(&region, Some(owner));
                marks.extend(Mark::Territory(owner).on(region));
            }
        }
        Self { points: [area.count(0) as f32, area.count(1) as f32 + komi], marks }
    }

    pub fn black_lead(&self) -> f32 {
        self.points[0] - self.points[1]
    }

    pub fn score(&self, side: Side) -> String {
        format!("{} points", self.points[side])
    }

    pub fn outcome(&self) -> Outcome {
        match self.leader() {
            Some((side, _)) => Outcome::win(side, format!("{} to {}", self.score(side), self.points[1 - side])),
            None => Outcome::draw(format!("{} each", self.score(0))),
        }
    }

    pub fn sgf_result(&self) -> String {
        self.leader().map_or_else(|| "0".into(), |(side, lead)| format!("{}+{lead}", ["B", "W"][side]))
    }

    fn leader(&self) -> Option<(Side, f32)> {
        let [black, white] = self.points;
        match black.total_cmp(&white) {
            Ordering::Greater => Some((0, black - white)),
            Ordering::Less => Some((1, white - black)),
            Ordering::Equal => None,
        }
    }
}
