//! Checkers: material, the centre, the back row, and exchanges for whoever is ahead.

use super::{Checkers, GRID};
use crate::{
    rules::Side,
    search::{alphabeta::Judged, lead},
};

impl Judged for Checkers {
    const COST: u64 = 10;

    fn score(&self, side: Side) -> i32 {
        let board = &self.pieces;
        let (mut material, mut placing, mut aloofness) = ([0; 2], [0; 2], [0; 2]);
        for (cell, man) in board.iter() {
            let advance = i32::from([cell.row, 7 - cell.row][man.side]);
            material[man.side] += if man.crowned { 150 } else { 100 };
            placing[man.side] += 3 * GRID.depth(cell);
            if man.crowned {
                let enemies = board.iter().filter(|(_, other)| other.side != man.side);
                aloofness[man.side] +=
                    enemies.map(|(other, _)| board.grid.distance(cell, other)).min().map_or(0, i32::from);
            } else {
                placing[man.side] += if advance == 0 { 10 } else { 2 * advance };
            }
        }
        // Whoever is ahead wants exchanges, and sends the kings to get them.
        let (ahead, all) = (lead(side, |side| material[side]), material[0] + material[1]);
        let chase = 4 * aloofness[if ahead > 0 { side } else { 1 - side }] * ahead.signum();
        ahead + ahead * 400 / all + lead(side, |side| placing[side]) - chase
    }

    fn must_answer(&self) -> bool {
        !Self::captures(self).is_empty()
    }
}
