//! What the rules and the notation both ask of cozy-chess.

use cozy_chess::{BitBoard, Board, File, Move, Piece as Man, Rank, Square};

use crate::rules::{Cell, Figure};

pub const FIGURES: [Figure; Man::NUM] =
    [Figure::Pawn, Figure::Knight, Figure::Bishop, Figure::Rook, Figure::Queen, Figure::King];

pub fn square(cell: Cell) -> Square {
    Square::new(File::index(cell.col.into()), Rank::index(cell.row.into()).flip())
}

pub fn legal_moves(board: &Board, from: BitBoard, to: BitBoard) -> Vec<Move> {
    let mut moves = Vec::new();
    board.generate_moves_for(from, |mut some| {
        some.to &= to;
        moves.extend(some);
        false
    });
    moves
}

/// The square that a pawn has just passed over.
pub fn passed_square(board: &Board) -> Option<Square> {
    board.en_passant().map(|file| Square::new(file, Rank::Sixth.relative_to(board.side_to_move())))
}

/// Where the piece stands that a legal move takes.
pub fn captured(board: &Board, mv: Move) -> Option<Square> {
    if board.pieces(Man::Pawn).has(mv.from) && passed_square(board) == Some(mv.to) {
        return Some(Square::new(mv.to.file(), mv.from.rank()));
    }
    board.colors(!board.side_to_move()).has(mv.to).then_some(mv.to)
}
