//! Which moves to try first.

use super::{
    policy::{Policy, Surroundings, as_jump},
    pruning::NodeContext,
};
use crate::games::ataxx::position::{FAR, Move, Position, grow, squares};

/// A move and its promise, packed so that the greatest is found with vector instructions.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ranked(i32);

impl Ranked {
    #[inline(always)]
    pub fn new(mv: Move, promise: i32) -> Self {
        Self(promise << 16 | i32::from(mv.from) << 8 | i32::from(mv.to))
    }

    #[inline(always)]
    pub fn mv(self) -> Move {
        Move { from: (self.0 >> 8) as u8, to: self.0 as u8 }
    }

    #[inline(always)]
    pub fn promise(self) -> i32 {
        self.0 >> 16
    }
}

/// Removes and returns the most promising move at or after `start`.
#[inline(always)]
pub fn take_best(moves: &mut Vec<Ranked>, start: usize) -> Option<Ranked> {
    let best = moves[start..].iter().map(|ranked| ranked.0).max()?;
    let place = moves[start..].iter().position(|ranked| ranked.0 == best)?;
    Some(moves.swap_remove(start + place))
}

/// How often each move has refuted a line lately, for the root's side and the other.
pub struct History(Box<[[[i16; 64]; 64]; 2]>);

const HISTORY_LIMIT: i32 = 8192;

impl History {
    pub fn new() -> Self {
        Self(Box::new([[[0; 64]; 64]; 2]))
    }

    /// Favours a move that refuted a line, over those tried before it.
    #[inline(always)]
    pub fn learn(&mut self, place: NodeContext, refutation: Move, failures: &[Option<Move>]) {
        let bonus = (150 * place.depth).min(1500);
        self.reward(place.ply, refutation, bonus);
        failures.iter().flatten().for_each(|&failure| self.reward(place.ply, failure, -bonus));
    }

    #[inline(always)]
    fn reward(&mut self, ply: usize, mv: Move, bonus: i32) {
        let count = &mut self.0[ply % 2][usize::from(mv.to) % 64][usize::from(mv.from) % 64];
        *count += (bonus - i32::from(*count) * bonus.abs() / HISTORY_LIMIT) as i16;
    }

    /// Lists steps onto `steps` and jumps onto `landings`, each with the sum of its policy and its history.
    #[inline(always)]
    pub fn rank(
        &self,
        policy: Policy,
        position: &Position,
        ply: usize,
        (steps, landings): (u64, u64),
        moves: &mut Vec<Ranked>,
    ) {
        let surroundings = Surroundings::of(position);
        let mut origins = [0; 64];
        for from in squares(position.mover() & grow(grow(landings))) {
            origins[usize::from(from) % 64] = policy.sum(surroundings.origin(from));
        }
        for to in squares(steps | landings) {
            let history = &self.0[ply % 2][usize::from(to) % 64];
            let ranked = |from: u8, weight: i32| {
                Ranked::new(Move { from, to }, 5 * weight + i32::from(history[usize::from(from) % 64]) / 45)
            };
            let landing = surroundings.landing(to);
            if steps >> to & 1 == 1 {
                moves.push(ranked(to, policy.sum(landing)));
            }
            if landings >> to & 1 == 1 {
                let landing = policy.sum(as_jump(landing));
                for from in squares(FAR[usize::from(to)] & position.mover()) {
                    moves.push(ranked(
                        from,
                        landing + origins[usize::from(from) % 64] + policy.sum(surroundings.hole(from, to)),
                    ));
                }
            }
        }
    }
}
