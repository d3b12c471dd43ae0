//! Which moves to try first.

use cozy_chess::{Board, Move, Piece, Rank, Square};

use super::exchange::{gain, loses_material};
use crate::games::chess::moves::passed_square;

pub const MAX_PLY: usize = 100;
const HISTORY_LIMIT: i32 = 8192;
/// A move that ranks above this is a sound capture or a queening, or has refuted a line here before.
pub const PROMISING: i32 = 2 * HISTORY_LIMIT;

/// The quiet moves that have refuted lines lately.
pub struct Order {
    /// For each colour and each pair of squares.
    history: Vec<[[i16; Square::NUM]; Square::NUM]>,
    /// The last one at each ply.
    killers: [Option<Move>; MAX_PLY],
}

impl Order {
    pub fn new() -> Self {
        Self { history: vec![[[0; _]; _]; 2], killers: [None; _] }
    }

    /// All the legal moves with their ranks, the most promising last.
    pub fn moves(&self, board: &Board, ply: usize, hint: Option<Move>) -> Vec<(i32, Move)> {
        let history = &self.history[board.side_to_move() as usize];
        let rank = |mv: Move| match gain(board, mv) {
            _ if Some(mv) == hint => i32::MAX,
            0 if Some(mv) == self.killers[ply] => PROMISING + 1,
            0 => history[mv.from as usize][mv.to as usize].into(),
            gain if loses_material(board, mv) => gain / 16,
            gain => PROMISING + 1 + gain,
        };
        let mut moves = Vec::with_capacity(48);
        board.generate_moves(|some| {
            moves.extend(some.into_iter().map(|mv| (rank(mv), mv)));
            false
        });
        moves.sort_unstable_by_key(|&(rank, _)| rank);
        moves
    }

    /// Favours a quiet move that refuted a line, over those tried before it.
    pub fn learn(&mut self, board: &Board, ply: usize, depth: i32, refutation: Move, failures: &[Move]) {
        self.killers[ply] = Some(refutation);
        let bonus = (120 * depth).min(1200);
        for (mv, bonus) in failures.iter().map(|&mv| (mv, -bonus)).chain([(refutation, bonus)]) {
            let count = &mut self.history[board.side_to_move() as usize][mv.from as usize][mv.to as usize];
            *count += (bonus - i32::from(*count) * bonus.abs() / HISTORY_LIMIT) as i16;
        }
    }
}

/// The captures and queenings that lose nothing, the most promising last.
pub fn sound_captures(board: &Board) -> Vec<(i32, Move)> {
    let (mover, mut moves) = (board.side_to_move(), Vec::new());
    let last_rank = Rank::Eighth.relative_to(mover).bitboard();
    let for_pawns = passed_square(board).map_or(last_rank, |square| last_rank | square.bitboard());
    board.generate_moves(|mut some| {
        some.to &= if some.piece == Piece::Pawn { board.colors(!mover) | for_pawns } else { board.colors(!mover) };
        let is_sound =
            |&mv: &Move| mv.promotion.is_none_or(|piece| piece == Piece::Queen) && !loses_material(board, mv);
        moves.extend(some.into_iter().filter(is_sound).map(|mv| (gain(board, mv), mv)));
        false
    });
    moves.sort_unstable_by_key(|&(gain, _)| gain);
    moves
}
