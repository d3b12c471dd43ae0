//! The moves of the estimate's playouts. They are random, but know enough of life and death that a dead group dies and
//! a living one defends itself.

use super::{playout::Playout, random::StableRng};
use crate::rules::Side;

/// How often a move answers the last one at a cutting point, and failing that anywhere beside it.
const SHAPE_PERCENT: usize = 90;
const LOCAL_PERCENT: usize = 50;
/// The largest space whose life depends on who takes its vital point.
const EYE_SPACE: usize = 7;
/// The most stones that a move puts in atari itself. Too few, and no big eye is killed; too many, and no seki lasts.
pub const SACRIFICE: usize = 3;

/// A move for `side` after the `last` stone played; `None` passes.
pub fn choose(board: &Playout, side: Side, last: Option<usize>, rng: &mut StableRng) -> Option<usize> {
    let policy = Policy { board, side };
    let answer = last.and_then(|last| {
        policy.answer_atari(last).or_else(|| policy.contest_eye(last)).or_else(|| policy.answer_nearby(last, rng))
    });
    answer.or_else(|| policy.anywhere(rng))
}

struct Policy<'a> {
    board: &'a Playout,
    side: Side,
}

impl Policy<'_> {
    /// Takes the last stone if it can be taken, or runs from its atari.
    fn answer_atari(&self, last: usize) -> Option<usize> {
        let touched = [last].into_iter().chain(self.board.beside(last));
        touched.filter_map(|stone| self.board.last_liberty(stone)).find(|&point| self.is_playable(point))
    }

    /// Takes the vital point of an eye that the last stone has entered, or of one that it has made.
    fn contest_eye(&self, last: usize) -> Option<usize> {
        let own = vital_point(self.board, self.side, last);
        let theirs =
            self.board.beside(last).into_iter().filter_map(|near| vital_point(self.board, self.side.opponent(), near));
        own.into_iter().chain(theirs).find(|&point| self.is_playable(point))
    }

    /// Left alone, any invasion would live.
    fn answer_nearby(&self, last: usize, rng: &mut StableRng) -> Option<usize> {
        let around = [self.board.beside(last), self.board.corners(last)];
        let around = around.as_flattened();
        if rng.below(100) < SHAPE_PERCENT
            && let Some(point) = rng.rotated(around).find(|&point| self.is_safe(point) && self.is_cut_or_hane(point))
        {
            return Some(point);
        }
        if rng.below(100) >= LOCAL_PERCENT {
            return None;
        }
        rng.rotated(around).find(|&point| self.is_safe(point)).map(|point| self.best_in_eye(point))
    }

    fn anywhere(&self, rng: &mut StableRng) -> Option<usize> {
        let point = rng.rotated(self.board.vacant()).find(|&point| self.is_playable(point))?;
        Some(self.best_in_eye(point))
    }

    /// Moves a quiet move within either side's eye space to its vital point.
    fn best_in_eye(&self, point: usize) -> usize {
        if self.board.beside(point).into_iter().any(|near| self.board.last_liberty(near).is_some()) {
            return point;
        }
        let mut vital =
            [self.side, self.side.opponent()].into_iter().filter_map(|owner| vital_point(self.board, owner, point));
        vital.find(|&vital| self.is_playable(vital)).unwrap_or(point)
    }

    /// Whether a stone on a corner of the point touches an enemy beside the point, and has no friend on its other side.
    fn is_cut_or_hane(&self, point: usize) -> bool {
        let [up, left, right, down] = self.board.beside(point).map(|near| self.board.side_at(near));
        let flanks = [[up, left], [up, right], [down, left], [down, right]];
        self.board.corners(point).into_iter().zip(flanks).any(|(corner, flank)| {
            self.board
                .side_at(corner)
                .is_some_and(|side| flank.contains(&Some(side.opponent())) && !flank.contains(&Some(side)))
        })
    }

    fn is_safe(&self, point: usize) -> bool {
        self.board.is_sensible(self.side, point, 0)
    }

    fn is_playable(&self, point: usize) -> bool {
        self.board.is_sensible(self.side, point, SACRIFICE)
    }
}

/// If a point lies in a small space that `owner` encloses, the empty point that best divides that space.
pub fn vital_point(board: &Playout, owner: Side, point: usize) -> Option<usize> {
    let is_inside = |near| board.is_on_board(near) && board.side_at(near) != Some(owner);
    if !is_inside(point) {
        return None;
    }
    // An array, since every move of a playout comes here several times.
    let (mut space, mut size, mut visited) = ([point; EYE_SPACE], 1, 0);
    while visited < size {
        for near in board.beside(space[visited]) {
            if is_inside(near) && !space[..size].contains(&near) {
                *space.get_mut(size)? = near;
                size += 1;
            }
        }
        visited += 1;
    }
    let space = &space[..size];
    let inside = |points: [usize; 4]| points.iter().filter(|point| space.contains(point)).count();
    let dividing =
        space.iter().copied().filter(|&each| board.side_at(each).is_none() && inside(board.beside(each)) >= 2);
    dividing.max_by_key(|&each| (inside(board.beside(each)), inside(board.corners(each))))
}
