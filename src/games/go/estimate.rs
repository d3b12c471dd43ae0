//! Which stones are dead: play the position out many times, and see whose each point ends up.
//!
//! Each proposal is stored with the pass that led to it, so this may change without changing any stored game.

use std::ops::Range;

use super::{playout::Playout, random::StableRng, tactics};
use crate::rules::{Cell, Pieces, Side};

const PLAYOUTS: usize = 128;
/// A string is dead if it is lost in this percentage of the playouts.
const DEAD: usize = 50;
const DOUBTFUL: Range<usize> = 25..75;

/// The server's opinion of a position, in whole strings.
#[derive(Clone, Default)]
pub struct DeadStones {
    pub dead: Vec<Cell>,
    /// Dead or alive, but not clearly so.
    pub doubtful: Vec<Cell>,
}

pub fn propose(stones: &Pieces) -> DeadStones {
    let (start, mut rng) = (Playout::of(stones), StableRng(1));
    let mut losses = vec![0; stones.grid.area()];
    for round in 0..PLAYOUTS {
        let end = start
            .played_out(Side::after_turns(round), |board, side, last| tactics::choose(board, side, last, &mut rng));
        for (cell, side) in stones.iter() {
            losses[stones.grid.index(cell)] += usize::from(end.owner(cell) == Some(side.opponent()));
        }
    }
    let mut proposal = DeadStones::default();
    for string in stones.groups(stones.iter().map(|(cell, _)| cell)) {
        let lost: usize = string.iter().map(|&cell| losses[stones.grid.index(cell)]).sum();
        let percent = 100 * lost / (string.len() * PLAYOUTS);
        if percent >= DEAD {
            proposal.dead.extend(&string);
        }
        if DOUBTFUL.contains(&percent) {
            proposal.doubtful.extend(&string);
        }
    }
    // In reading order, as it will come back from the log.
    for cells in [&mut proposal.dead, &mut proposal.doubtful] {
        cells.sort_by_key(|&cell| stones.grid.index(cell));
    }
    proposal
}
