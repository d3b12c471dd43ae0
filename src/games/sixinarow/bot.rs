//! Four stones of six threaten to win, and a turn can block only with the stones that it has.

use super::{SIX, SixInARow};
use crate::{
    games::family::rows_bot,
    rules::{Cell, Rules, Side},
    search::alphabeta::Judged,
};

/// What a stretch of six is worth with so many stones in it, and how urgent its empty points are.
const WORTH: [i32; SIX + 1] = [0, 1, 12, 60, 90, 90, 0];
const URGENCY: [i32; SIX + 1] = [0, 1, 8, 40, 3000, 6000, 0];
const THREAT: usize = 4;
const DECIDED: i32 = 50_000;

/// Whether so many stones can stop all these threats, each given as its empty points.
fn can_block(threats: &[Vec<Cell>], stones: usize) -> bool {
    let Some(first) = threats.first() else { return true };
    let is_enough = |point: &Cell| {
        let unstopped: Vec<_> = threats.iter().filter(|gaps| !gaps.contains(point)).cloned().collect();
        can_block(&unstopped, stones - 1)
    };
    stones > 0 && first.iter().any(is_enough)
}

impl Judged for SixInARow {
    const COST: u64 = 90;
    const BEAM: usize = 6;

    fn score(&self, side: Side) -> i32 {
        let (mut worths, mut threats) = ([0; 2], [Vec::new(), Vec::new()]);
        rows_bot::each_stretch(&self.stones, SIX, |stretch| {
            worths[stretch.side] += WORTH[stretch.filled];
            if stretch.filled >= THREAT {
                threats[stretch.side].push(stretch.gaps(&self.stones, SIX));
            }
        });
        let (mover, in_hand) = (self.turn(), self.stones_in_hand());
        let for_mover = if threats[mover].iter().any(|gaps| gaps.len() <= in_hand) {
            DECIDED
        } else if !can_block(&threats[mover.opponent()], in_hand) {
            -DECIDED
        } else {
            worths[mover] - worths[mover.opponent()]
        };
        if side == mover { for_mover } else { -for_mover }
    }

    fn candidates(&self) -> Vec<Cell> {
        rows_bot::most_urgent(&self.stones, self.moves(), &URGENCY, |_| 0)
    }
}
