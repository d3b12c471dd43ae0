//! The computer players, as far as they are the same in every game: Monte Carlo search, which needs only the rules,
//! alpha-beta, which needs a score, the five levels, and their manners. Each game's heuristics are in `games/`.

pub mod alphabeta;
mod blur;
mod bot;
mod budget;
pub mod cpu;
mod level;
pub mod montecarlo;
pub mod review;
mod rules_only;
pub mod table;
pub mod window;

pub use blur::Blur;
pub use bot::Bot;
pub use budget::Budget;
pub use level::{Effort, Level};
use rand::rngs::SmallRng;

use crate::rules::{MOST_SIDES, Outcome, Rules, Side, Status};

/// A game's own way of choosing a move, where a score for alpha-beta is not enough.
pub trait Strategy: Rules {
    /// The move for whoever is to move, in canonical notation.
    fn think(game: &Self, effort: &mut Effort, rng: &mut SmallRng) -> Option<Thought<String>>;
}

/// Each side's prospects, from 0 for a loss to 1 for a win.
pub type Shares = [f32; MOST_SIDES];

/// As much of [`Rules`] as a search needs, so that a quicker board can stand in for them.
pub trait Tree: Clone {
    type Move: Clone + PartialEq;

    fn status(&self) -> Status;
    fn moves(&self) -> Vec<Self::Move>;
    fn play(&mut self, mv: &Self::Move);
    fn skip(&mut self) {}

    fn after(&self, mv: &Self::Move) -> Self {
        let mut next = self.clone();
        next.play(mv);
        next
    }
}

impl<R: Rules> Tree for R {
    type Move = R::Move;

    fn status(&self) -> Status {
        Rules::status(self)
    }
    fn moves(&self) -> Vec<R::Move> {
        Rules::moves(self)
    }
    fn play(&mut self, mv: &R::Move) {
        Rules::play(self, mv);
    }
    fn skip(&mut self) {
        Rules::skip(self);
    }
}

/// What a search concludes.
#[derive(Clone, Debug)]
pub struct Thought<Move> {
    pub best: Move,
    /// For the side to move, from 0 for a loss to 1 for a win.
    pub prospects: f32,
    /// The game is lost beyond doubt, and its end is still far off.
    pub hopeless: bool,
}

impl<Move> Thought<Move> {
    pub fn map<Other>(self, convert: impl FnOnce(Move) -> Other) -> Thought<Other> {
        Thought { best: convert(self.best), prospects: self.prospects, hopeless: self.hopeless }
    }
}

/// The part of its rivals that each side beat, a tie counting half.
pub fn shares(outcome: &Outcome) -> Shares {
    let places = &outcome.places;
    let mut shares = [0.0; MOST_SIDES];
    for (share, own) in shares.iter_mut().zip(places) {
        let halves: usize = places.iter().map(|other| usize::from(other > own) + usize::from(other >= own)).sum();
        *share = (halves - 1) as f32 / (2 * (places.len() - 1)) as f32;
    }
    shares
}

/// The shares of a game for two, from the first side's.
pub fn shares_of_two(first: f32) -> Shares {
    let mut shares = [0.0; MOST_SIDES];
    (shares[0], shares[1]) = (first, 1.0 - first);
    shares
}

/// The chance that goes with some log-odds.
pub fn sigmoid(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// One side's worth less the other's.
pub fn lead(side: Side, worth: impl Fn(Side) -> i32) -> i32 {
    worth(side) - worth(side.opponent())
}
