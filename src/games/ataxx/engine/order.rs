//! Which moves to try first.

use super::pruning::NodeContext;
use crate::games::ataxx::position::{FAR, Move, NEAR, Position, squares};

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

    /// Lists steps onto `steps` and jumps onto `landings`. Pieces won count most; then filling a hole among one's own
    /// pieces is good, and opening one is bad.
    #[inline(always)]
    pub fn rank(&self, position: &Position, ply: usize, steps: u64, landings: u64, moves: &mut Vec<Ranked>) {
        let around = |square: u8, set: u64| (NEAR[usize::from(square)] & set).count_ones() as i32;
        for to in squares(steps | landings) {
            let history = &self.0[ply % 2][usize::from(to) % 64];
            let history = |from: u8| i32::from(history[usize::from(from) % 64]) >> 6;
            let gain = 100 * around(to, position.waiter()) + 20 * around(to, position.mover());
            if steps >> to & 1 == 1 {
                moves.push(Ranked::new(Move { from: to, to }, gain + 80 + history(to)));
            }
            if landings >> to & 1 == 1 {
                for from in squares(FAR[usize::from(to)] & position.mover()) {
                    let hole = 35 * around(from, position.mover());
                    moves.push(Ranked::new(Move { from, to }, gain - hole + history(from)));
                }
            }
        }
    }
}
