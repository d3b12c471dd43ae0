//! A move on a screen: the piece, its square, and for a promotion the new piece.

use cozy_chess::{Board, Move, Piece as Man, Square};

use super::notation;
use crate::{
    rules::{Cell, Touch},
    text::phrase::say,
};

pub fn cell(square: Square) -> Cell {
    Cell { col: square.file() as u8, row: square.rank().flip() as u8 }
}

/// To castle, the king goes onto its rook, or to its own new square if that is too far for an ordinary move.
pub fn touches(board: &Board, mv: Move) -> Vec<Vec<Touch>> {
    let is_far = |to: &Square| (to.file() as u8).abs_diff(mv.from.file() as u8) > 1 && *to != mv.to;
    let castled = notation::castled_squares(board, mv).map(|[king, _]| king).filter(is_far);
    let choice =
        mv.promotion.map(|man: Man| Touch::labelled(man.to_string(), say!(chess_promote_to, letter = man.to_string())));
    let way = |to| [cell(mv.from).into(), cell(to).into()].into_iter().chain(choice.clone()).collect();
    [mv.to].into_iter().chain(castled).map(way).collect()
}
