//! Chess: material, simple placing, and enough technique to mate a bare king.

use std::cmp::Reverse;

use cozy_chess::{Board, Color, Move, Piece, Square};

use super::Chess;
use crate::{
    rules::{Rules, Side},
    search::{alphabeta::Judged, lead},
};

const WORTH: [i32; Piece::NUM] = [100, 310, 325, 500, 950, 0];
/// With no more than this against it, a king comes out.
const ENDGAME: i32 = 1500;

fn material(board: &Board, colour: Color) -> i32 {
    Piece::ALL.into_iter().map(|piece| WORTH[piece as usize] * board.colored_pieces(colour, piece).len() as i32).sum()
}

/// From 0 in a corner to 6 in the middle.
fn centrality(square: Square) -> i32 {
    [square.file() as i32, square.rank() as i32].into_iter().map(|line| line.min(7 - line)).sum()
}

fn placing(board: &Board, colour: Color, endgame: bool) -> i32 {
    let place = |piece, square: Square| {
        let (centre, rank) = (centrality(square), square.rank().relative_to(colour) as i32);
        match piece {
            Piece::Pawn if endgame => 3 * rank * rank,
            Piece::Pawn => centre * centre / 2 + rank * centre,
            Piece::Knight => 8 * centre - 25,
            Piece::Bishop => 4 * centre - if rank == 0 { 20 } else { 5 },
            Piece::Rook => 2 * centre + if rank == 6 { 15 } else { 0 },
            Piece::Queen => centre,
            Piece::King if endgame => 10 * centre,
            Piece::King => -12 * centre.max(1) - 20 * rank,
        }
    };
    let of_kind =
        |piece| board.colored_pieces(colour, piece).into_iter().map(|square| place(piece, square)).sum::<i32>();
    Piece::ALL.into_iter().map(of_kind).sum()
}

impl Judged for Chess {
    const COST: u64 = 6;

    fn score(&self, side: Side) -> i32 {
        let board = self.board();
        let material = Color::ALL.map(|colour| material(board, colour));
        let ahead = lead(side, |side| material[side]);
        let mut score = ahead + lead(side, |side| placing(board, Color::index(side), material[1 - side] <= ENDGAME));
        if ahead.abs() > 300 && material[0].min(material[1]) < ENDGAME / 2 {
            // Drive the losing king to the edge, and bring up the winning one.
            let [own, other] = Color::ALL.map(|colour| board.king(colour));
            let apart =
                (own.file() as i32 - other.file() as i32).abs() + (own.rank() as i32 - other.rank() as i32).abs();
            let loser = board.king(Color::index(if ahead > 0 { 1 - side } else { side }));
            score += ahead.signum() * (400 - 20 * apart - 30 * centrality(loser));
        }
        score * (200 - i32::from(board.halfmove_clock())) / 200
    }

    fn candidates(&self) -> Vec<Move> {
        let mut moves = self.moves();
        moves.sort_by_cached_key(|&mv| Reverse(gain(self.board(), mv)));
        moves
    }

    fn captures(&self) -> Vec<Move> {
        let mut moves = self.moves();
        moves.retain(|&mv| gain(self.board(), mv) > 0);
        moves.sort_by_key(|&mv| Reverse(gain(self.board(), mv)));
        moves
    }

    fn must_answer(&self) -> bool {
        !self.board().checkers().is_empty()
    }
}

/// Positive for a capture or a queening: the richest victim first, by the cheapest attacker.
fn gain(board: &Board, mv: Move) -> i32 {
    let worth = |square| board.piece_on(square).map_or(0, |piece| WORTH[piece as usize]);
    let taken = if board.colors(!board.side_to_move()).has(mv.to) { 16 * worth(mv.to) - worth(mv.from) } else { 0 };
    taken + if mv.promotion == Some(Piece::Queen) { 16 * WORTH[Piece::Queen as usize] } else { 0 }
}
