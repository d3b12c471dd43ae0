//! The dead stones as release 0.1.0 estimated them. Its logs hold only the players' answers to this estimate, so it may
//! never change, and a test pins it.

use super::{playout::Playout, random::StableRng};
use crate::rules::{Cell, Pieces, Side};

const PLAYOUTS: usize = 128;
const LOCAL_PERCENT: usize = 50;
/// The most stones that a playout puts in atari itself. Too few, and no big eye is killed; too many, and no seki lasts.
const SACRIFICE: usize = 3;

pub fn dead_stones(stones: &Pieces) -> Vec<Cell> {
    let (start, strings) = (Playout::of(stones), stones.groups(stones.iter().map(|(cell, _)| cell)));
    let mut rng = StableRng(1);
    let mut losses = vec![0; strings.len()];
    for round in 0..PLAYOUTS {
        let board = start.played_out(Side::after_turns(round), |board, side, last| choose(board, side, last, &mut rng));
        for (string, lost) in strings.iter().zip(&mut losses) {
            *lost +=
                string.iter().filter(|&&cell| board.owner(cell) == stones[cell].map(|side| side.opponent())).count();
        }
    }
    let dead = strings.into_iter().zip(losses).filter(|(string, lost)| lost * 2 > string.len() * PLAYOUTS);
    dead.flat_map(|(string, _)| string).collect()
}

/// Answers an atari, or else tends to answer nearby, as players do: left alone, any invasion would live.
fn choose(board: &Playout, side: Side, last: Option<usize>, rng: &mut StableRng) -> Option<usize> {
    let sensible = |&point: &usize| board.is_sensible(side, point, SACRIFICE);
    let answer = last.and_then(|last| {
        let in_atari = [last].into_iter().chain(board.beside(last)).filter_map(|stone| board.last_liberty(stone));
        in_atari.into_iter().find(sensible).or_else(|| {
            let around = [board.beside(last), board.corners(last)];
            (rng.below(100) < LOCAL_PERCENT).then(|| rng.rotated(around.as_flattened()).find(sensible))?
        })
    });
    answer.or_else(|| rng.rotated(board.vacant()).find(sensible))
}
