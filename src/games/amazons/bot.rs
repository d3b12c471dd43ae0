//! Amazons: a square belongs to whoever can get there in fewer moves.

use super::Amazons;
use crate::{
    rules::{Cell, Piece, Side},
    search::alphabeta::Judged,
};

/// A spare column keeps shifts from wrapping round.
const STRIDE: u32 = 11;
const SQUARE: i32 = 40;

fn bit(cell: Cell) -> u128 {
    1 << (u32::from(cell.row) * STRIDE + u32::from(cell.col))
}

/// Where queens on these squares can go.
fn slides(from: u128, empty: u128) -> u128 {
    let mut reached = 0;
    for shift in [1, STRIDE - 1, STRIDE, STRIDE + 1] {
        let (mut up, mut down) = (from, from);
        while up | down != 0 {
            (up, down) = (up << shift & empty, down >> shift & empty);
            reached |= up | down;
        }
    }
    reached
}

struct Territory {
    /// The squares that each side reaches first.
    owned: [i32; 2],
    /// The squares that each side reaches in one move.
    mobility: [i32; 2],
    /// Whether both can reach any one square.
    contested: bool,
}

fn territory(game: &Amazons) -> Territory {
    let board = &game.pieces;
    let (mut seen, mut empty) = ([0; 2], 0);
    for cell in board.grid.cells() {
        match board[cell] {
            None => empty |= bit(cell),
            Some(Piece::Of(side, _)) => seen[side] |= bit(cell),
            Some(Piece::Block) => {}
        }
    }
    let mut fronts = seen.map(|queens| slides(queens, empty));
    let (mobility, mut owned) = (fronts.map(|front| front.count_ones() as i32), [0; 2]);
    while fronts != [0; 2] {
        seen = [seen[0] | fronts[0], seen[1] | fronts[1]];
        for side in Side::BOTH {
            owned[side] += (fronts[side] & !seen[side.opponent()]).count_ones() as i32;
            fronts[side] = slides(fronts[side], empty) & !seen[side];
        }
    }
    Territory { owned, mobility, contested: seen[0] & seen[1] != 0 }
}

impl Judged for Amazons {
    const COST: u64 = 8;
    const BEAM: usize = 8;

    fn score(&self, side: Side) -> i32 {
        let Territory { owned, mobility, .. } = territory(self);
        SQUARE * (owned[side] - owned[side.opponent()]) + SQUARE / 8 * (mobility[side] - mobility[side.opponent()])
    }

    /// Once the sides are walled apart, all that is left is to use up squares.
    fn is_hopeless(&self, side: Side) -> bool {
        let Territory { owned, contested, .. } = territory(self);
        !contested && owned[side] > 3 && owned[side.opponent()] > owned[side] + 3
    }
}
