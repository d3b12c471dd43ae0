//! Any game at all, known by its rules alone. Seats stand for sides here.

use rand::rngs::SmallRng;

use super::{
    Budget, Shares, Tree,
    montecarlo::{Claims, Sampled},
    shares,
};
use crate::rules::{Action, Game, Side, Status};

/// A playout that is still going after this many turns counts as a draw.
const MAX_TURNS: usize = 600;

impl Tree for Game {
    type Move = String;

    fn status(&self) -> Status {
        self.status().map(|seat| Side(seat.0))
    }

    fn moves(&self) -> Vec<String> {
        self.legal_moves()
    }

    fn play(&mut self, mv: &String) {
        let played = self.apply(Action::Move(mv.clone()));
        debug_assert!(played.is_ok(), "a listed move is legal");
    }

    fn skip(&mut self) {
        self.advance();
    }
}

impl Sampled for Game {
    const EXPLORATION: f32 = 0.6;
    const TRUST: f32 = 0.1;
    const RIPE: f32 = 2.0;

    fn play_out(self, _: &mut Claims, budget: &mut Budget, rng: &mut SmallRng) -> Shares {
        let (outcome, moves_listed) = self.random_ending(MAX_TURNS, rng);
        budget.spend(20 + moves_listed as u64 / 2);
        outcome.map_or([0.5; _], |outcome| shares(&outcome))
    }
}
