//! Which leads cannot win, and how to mate a king that has nothing left.

use cozy_chess::{BitBoard, Board, Color, Piece, Square};

use super::exchange::WORTH;

/// From 0 in a corner to 6 in the middle.
pub fn centrality(square: Square) -> i32 {
    [square.file() as i32, square.rank() as i32].into_iter().map(|line| line.min(7 - line)).sum()
}

/// In a king's moves.
pub fn distance(one: Square, other: Square) -> i32 {
    (one.file() as i32 - other.file() as i32).abs().max((one.rank() as i32 - other.rank() as i32).abs())
}

/// What the leader's `lead` is really worth.
#[inline(always)]
pub fn corrected(board: &Board, leader: Color, lead: i32) -> i32 {
    let count = |colour, piece| board.colored_pieces(colour, piece).len() as i32;
    let officers =
        |colour| Piece::ALL[1..].iter().map(|&piece| WORTH[piece as usize] * count(colour, piece)).sum::<i32>();
    let (own, other, bishops) = (officers(leader), officers(!leader), board.pieces(Piece::Bishop));
    let only_knights = own == WORTH[Piece::Knight as usize] * count(leader, Piece::Knight).min(2);
    let opposite_bishops =
        [own, other] == [WORTH[Piece::Bishop as usize]; 2] && (bishops & BitBoard::DARK_SQUARES).len() == 1;
    if count(leader, Piece::Pawn) == 0 && (own - other < 400 || only_knights) {
        lead / 8
    } else if opposite_bishops {
        lead / 2
    } else if own - other >= 400 && other <= WORTH[Piece::Rook as usize] && count(!leader, Piece::Pawn) == 0 {
        lead + mating_net(board, leader, own == WORTH[Piece::Knight as usize] + WORTH[Piece::Bishop as usize])
    } else {
        lead
    }
}

/// Drives the losing king to the edge, and brings up the winning one.
fn mating_net(board: &Board, leader: Color, bishop_and_knight: bool) -> i32 {
    let (king, loser) = (board.king(leader), board.king(!leader));
    let apart = (king.file() as i32 - loser.file() as i32).abs() + (king.rank() as i32 - loser.rank() as i32).abs();
    let mut net = 450 - 20 * apart - 25 * centrality(loser);
    if bishop_and_knight {
        // They mate only in a corner of the bishop's colour, which is far from the other colour's long diagonal.
        let is_dark = !board.colored_pieces(leader, Piece::Bishop).is_disjoint(BitBoard::DARK_SQUARES);
        let loser = if is_dark { loser.flip_file() } else { loser };
        net += 60 * (loser.file() as i32 - loser.rank() as i32).abs();
    }
    net
}
