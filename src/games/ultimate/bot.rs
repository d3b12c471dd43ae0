//! A line of small boards is worth the product of a side's prospects on each.

use super::{LINES, Ultimate, places};
use crate::{
    rules::Side,
    search::{alphabeta::Judged, lead},
};

const WON: i32 = 24;
/// The most that a small board counts for before it is won.
const ALL_BUT_WON: i32 = 15;
/// What an open line adds with so many of a side's cells in it.
const OPEN_LINE: [i32; 4] = [1, 2, 8, 0];
const FREE_CHOICE: i32 = 40;

impl Ultimate {
    fn prospects(&self, side: Side, board: usize) -> i32 {
        if self.closed >> board & 1 == 1 {
            return WON * i32::from(self.won[side] >> board & 1);
        }
        let (own, theirs) = (self.cells[side][board], self.cells[side.opponent()][board]);
        let open = LINES.into_iter().filter(|line| line & theirs == 0);
        let sum: i32 = open.map(|line| OPEN_LINE[(line & own).count_ones() as usize]).sum();
        ((sum * 2 + 2) / 3).min(ALL_BUT_WON)
    }
}

impl Judged for Ultimate {
    const COST: u64 = 6;

    fn score(&self, side: Side) -> i32 {
        lead(side, |side| {
            let prospects: [i32; 9] = std::array::from_fn(|board| self.prospects(side, board));
            let lines = LINES.into_iter().map(|line| places(line).map(|board| prospects[board]).product::<i32>());
            let is_free = side == self.side && self.sent_to().is_none();
            lines.sum::<i32>() / 20 + if is_free { FREE_CHOICE } else { 0 }
        })
    }
}
