//! What a capture wins, at once and when both sides have finished taking on its square.

use cozy_chess::{
    BitBoard, Board, Color, Move, Piece, Square, get_bishop_moves, get_king_moves, get_knight_moves, get_pawn_attacks,
    get_rook_moves,
};

use crate::games::chess::moves::captured;

/// In hundredths of a pawn.
pub const WORTH: [i32; Piece::NUM] = [100, 320, 330, 500, 950, 0];

fn worth_on(board: &Board, square: Square) -> i32 {
    board.piece_on(square).map_or(0, |piece| WORTH[piece as usize])
}

/// The material that a move takes, or gets by queening.
pub fn winnings(board: &Board, mv: Move) -> i32 {
    let queening = if mv.promotion == Some(Piece::Queen) { WORTH[Piece::Queen as usize] - WORTH[0] } else { 0 };
    captured(board, mv).map_or(0, |square| worth_on(board, square)) + queening
}

/// Positive for a capture or a queening: the richest victim first, by the cheapest attacker.
pub fn gain(board: &Board, mv: Move) -> i32 {
    match winnings(board, mv) {
        0 => 0,
        winnings => 16 * winnings - worth_on(board, mv.from),
    }
}

/// Whether the mover is behind once each side has taken on the square for as long as it pays. Pins are not seen.
pub fn loses_material(board: &Board, mv: Move) -> bool {
    let (won, at_stake) = (winnings(board, mv), worth_on(board, mv.from));
    let occupied = board.occupied() ^ mv.from.bitboard();
    won < at_stake && won < profit(board, mv.to, !board.side_to_move(), occupied, at_stake)
}

/// What a colour can make by taking the piece on a square, which is worth `at_stake`.
fn profit(board: &Board, square: Square, colour: Color, occupied: BitBoard, at_stake: i32) -> i32 {
    let taker = Piece::ALL.into_iter().find_map(|piece| {
        let takers = board.colored_pieces(colour, piece) & occupied & attacks(piece, !colour, square, occupied);
        Some((piece, takers.next_square()?))
    });
    taker.map_or(0, |(piece, from)| {
        // A king may take only what nothing guards.
        let risked = if piece == Piece::King { 10_000 } else { WORTH[piece as usize] };
        (at_stake - profit(board, square, !colour, occupied ^ from.bitboard(), risked)).max(0)
    })
}

#[inline]
pub fn attacks(piece: Piece, colour: Color, square: Square, occupied: BitBoard) -> BitBoard {
    match piece {
        Piece::Pawn => get_pawn_attacks(square, colour),
        Piece::Knight => get_knight_moves(square),
        Piece::Bishop => get_bishop_moves(square, occupied),
        Piece::Rook => get_rook_moves(square, occupied),
        Piece::Queen => get_bishop_moves(square, occupied) | get_rook_moves(square, occupied),
        Piece::King => get_king_moves(square),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_exchange_is_counted_to_its_end() {
        for (fen, mv, loses) in [
            ("4k3/8/2p5/3p4/8/8/8/3RK3 w - - 0 1", "d1d5", true),
            ("4k3/8/8/3p4/8/8/8/3RK3 w - - 0 1", "d1d5", false),
            // The second rook stands behind the first.
            ("3rk3/8/8/3p4/8/8/3R4/3RK3 w - - 0 1", "d2d5", false),
            ("3rk3/3r4/8/3p4/8/8/3R4/3RK3 w - - 0 1", "d2d5", true),
            // The king cannot take back while the bishop guards the queen.
            ("4k3/5p2/8/7Q/2B5/8/8/4K3 w - - 0 1", "h5f7", false),
            ("4k3/5p2/8/7Q/8/8/8/4K3 w - - 0 1", "h5f7", true),
        ] {
            assert_eq!(loses_material(&fen.parse().unwrap(), mv.parse().unwrap()), loses, "{fen}");
        }
    }
}
