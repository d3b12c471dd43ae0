//! Chinese Checkers: the steps that are left to go, with those of stragglers counting more.

use std::cmp::Reverse;

use super::{
    ChineseCheckers, Move,
    board::{self, GRID},
};
use crate::{
    rules::{Rules, Side},
    search::alphabeta::Judged,
};

const CANDIDATES: usize = 14;
/// With so few holes left to fill, pieces make for those and not for the tip.
const LAST_HOLES: usize = 3;

impl Judged for ChineseCheckers {
    const COST: u64 = 12;
    const BEAM: usize = 6;

    fn score(&self, side: Side) -> i32 {
        let rivals = self.sides().filter(|&other| other != side && !self.is_out(other));
        let (count, burdens) = rivals.fold((0, 0), |(count, sum), rival| (count + 1, sum + self.burden(rival)));
        burdens / count.max(1) - self.burden(side)
    }

    /// The moves that gain most, by the hindmost pieces first.
    fn candidates(&self) -> Vec<Move> {
        let (mut moves, steps) = (self.moves(), |hole| self.steps_to_tip(self.turn, hole));
        moves.sort_by_cached_key(|mv| (steps(mv.to) - steps(mv.from), Reverse(steps(mv.from))));
        let onward = moves.partition_point(|mv| steps(mv.to) <= steps(mv.from));
        if !self.is_ending(self.turn) {
            moves.truncate(onward.clamp(1, CANDIDATES));
        } else {
            moves.truncate(onward.max(CANDIDATES));
        }
        moves
    }
}

impl ChineseCheckers {
    /// How far a side is from winning.
    fn burden(&self, side: Side) -> i32 {
        let (goal, is_ending) = (board::point(self.goal(side)), self.is_ending(side));
        let mut burden = 0;
        for &piece in self.board.pieces(side) {
            let steps = self.steps_to_tip(side, piece);
            burden += 25 * steps + steps * steps;
            if is_ending && !goal.contains(&piece) {
                let distances =
                    self.holes_to_fill(side).map(|hole| GRID.distance(board::cell(piece), board::cell(hole)));
                burden += 10 * distances.min().map_or(0, i32::from);
            }
        }
        burden
    }

    fn is_ending(&self, side: Side) -> bool {
        self.holes_to_fill(side).count() <= LAST_HOLES && self.arrived(side) > LAST_HOLES
    }

    fn holes_to_fill(&self, side: Side) -> impl Iterator<Item = board::Hole> {
        board::point(self.goal(side)).iter().copied().filter(|&hole| self.board.owner(hole).is_none())
    }
}
