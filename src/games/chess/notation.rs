//! Finds the move that was typed, or the rule that forbids it. cozy-chess reads only strict SAN.

use cozy_chess::{
    BitBoard, Board, File, Move, Piece, Rank, Square, get_between_rays, get_bishop_moves, get_king_moves,
    get_knight_moves, get_pawn_attacks, get_pawn_quiets, get_rook_moves, util::display_san_move,
};

use super::{
    captured, legal_moves,
    moves::{FIGURES, square},
};
use crate::{
    games::family::chessmen::algebraic::{self, Algebraic, Cast, Wing},
    rules::{Cell, Figure, MoveError},
    text::phrase::{Phrase, say},
};

/// An [`algebraic::Pattern`] in the terms of cozy-chess.
#[derive(Clone, Copy)]
struct Pattern {
    /// Unknown only when the starting square is given.
    piece: Option<Piece>,
    file: Option<File>,
    rank: Option<Rank>,
    captures: bool,
    to: Square,
    promotion: Option<Piece>,
}

impl Algebraic for Board {
    type Move = Move;

    fn find(&self, typed: &algebraic::Pattern) -> Result<Move, MoveError> {
        let piece = |figure: Figure| Piece::ALL.into_iter().find(|&piece| FIGURES[piece as usize] == figure);
        let pattern = Pattern {
            piece: typed.figure.and_then(piece),
            file: typed.col.map(|col| File::index(col.into())),
            rank: typed.row.map(|row| Rank::index(row.into()).flip()),
            captures: typed.captures,
            to: square(typed.to),
            promotion: typed.promotion.and_then(piece),
        };
        pattern.find(self)
    }

    fn castle(&self, wing: Wing) -> Result<Move, MoveError> {
        castle(self, wing)
    }

    fn notation(&self, mv: Move) -> String {
        display_san_move(self, mv).to_string()
    }

    fn arrivals(&self, to: Cell) -> Vec<Move> {
        legal_moves(self, BitBoard::FULL, square(to).bitboard() & !self.colors(self.side_to_move()))
    }

    fn cast(&self, mv: Move) -> Cast {
        let pieces = [self.piece_on(mv.from), captured(self, mv).and_then(|at| self.piece_on(at)), mv.promotion];
        let [mover, victim, promotion] = pieces.map(|piece| piece.map(|piece| FIGURES[piece as usize]));
        Cast { mover, victim, promotion }
    }
}

/// The name of a kind of piece, or of several of them.
fn noun(piece: Piece, several: bool) -> Phrase {
    say!(chess_piece, letter = char::from(piece), several)
}

impl Pattern {
    fn origin(&self) -> Option<Square> {
        Some(Square::new(self.file?, self.rank?))
    }

    /// The mover's pieces that fit.
    fn movers(&self, board: &Board) -> BitBoard {
        board.colors(board.side_to_move())
            & self.piece.map_or(BitBoard::FULL, |piece| board.pieces(piece))
            & self.file.map_or(BitBoard::FULL, File::bitboard)
            & self.rank.map_or(BitBoard::FULL, Rank::bitboard)
    }

    fn find(&self, board: &Board) -> Result<Move, MoveError> {
        if let Some(wing) = self.castling(board) {
            return castle(board, wing);
        }
        let own = board.colors(board.side_to_move());
        let mut moves = legal_moves(board, self.movers(board), self.to.bitboard() & !own);
        if moves.is_empty() {
            return MoveError::illegal(self.fault(board));
        }
        if self.captures && self.origin().is_none() {
            moves.retain(|&mv| captured(board, mv).is_some());
            if moves.is_empty() {
                return MoveError::illegal(say!(chess_nothing_to_capture, to = self.to.to_string()));
            }
        }
        moves.retain(|mv| self.promotion.is_none() || mv.promotion == self.promotion);
        if moves.is_empty() {
            return MoveError::illegal(say!(chess_bad_promotion));
        }
        board.choose(&moves)
    }

    /// Castling in squares: the king onto its own rook, or two or more files to where it will stand.
    fn castling(&self, board: &Board) -> Option<Wing> {
        let (side, king) = (board.side_to_move(), self.origin()?);
        let on_home_rank = [king, self.to].iter().all(|square| square.rank() == Rank::First.relative_to(side));
        if !on_home_rank || !self.movers(board).has(board.king(side)) || self.promotion.is_some() {
            return None;
        }
        let wing = if self.to > king { Wing::King } else { Wing::Queen };
        let leaps = !get_king_moves(king).has(self.to) && self.to != king && self.to.file() == files(wing).0;
        (leaps || castling_rook(board, wing) == Some(self.to)).then_some(wing)
    }

    /// Why no piece that fits can go there.
    fn fault(&self, board: &Board) -> Phrase {
        let (to, movers) = (self.to.to_string(), self.movers(board));
        let Some(kind) = movers.next_square().and_then(|square| board.piece_on(square)) else {
            let (file, rank) = (self.file.map(char::from), self.rank.map(char::from));
            return say!(chess_no_such_piece, piece = self.piece.map(|piece| noun(piece, false)), file, rank);
        };
        if let Some(own) = board.piece_on(self.to).filter(|_| board.colors(board.side_to_move()).has(self.to)) {
            return say!(chess_own_piece, piece = noun(own, false), to);
        }
        let reaches = |blockers| movers.into_iter().any(|from| reach(board, kind, from, blockers).has(self.to));
        let diagonal = |from| kind == Piece::Pawn && get_pawn_attacks(from, board.side_to_move()).has(self.to);
        if reaches(board.occupied()) {
            if kind == Piece::King { say!(chess_into_check, to) } else { say!(chess_leaves_check) }
        } else if movers.into_iter().any(diagonal) {
            say!(chess_pawn_diagonal, to)
        } else if reaches(BitBoard::EMPTY) {
            say!(chess_way_blocked, piece = noun(kind, false), to)
        } else if let (1, Some(from)) = (movers.len(), movers.next_square()) {
            say!(chess_cannot_move, piece = noun(kind, false), start = from.to_string(), to)
        } else {
            say!(chess_none_can_reach, pieces = noun(kind, true), to)
        }
    }
}

/// Where a piece could go if check did not matter.
fn reach(board: &Board, piece: Piece, from: Square, blockers: BitBoard) -> BitBoard {
    let side = board.side_to_move();
    match piece {
        Piece::Pawn => {
            let passed = super::passed_square(board).map_or(BitBoard::EMPTY, Square::bitboard);
            get_pawn_quiets(from, side, blockers) | get_pawn_attacks(from, side) & (blockers | passed)
        }
        Piece::Knight => get_knight_moves(from),
        Piece::Bishop => get_bishop_moves(from, blockers),
        Piece::Rook => get_rook_moves(from, blockers),
        Piece::Queen => get_bishop_moves(from, blockers) | get_rook_moves(from, blockers),
        Piece::King => get_king_moves(from),
    }
}

/// Where the king and the rook end up.
fn files(wing: Wing) -> (File, File) {
    let (king, rook) = wing.ends();
    (File::index(king.into()), File::index(rook.into()))
}

/// The rook that may still castle on a wing.
fn castling_rook(board: &Board, wing: Wing) -> Option<Square> {
    let side = board.side_to_move();
    let rights = board.castle_rights(side);
    let file = if wing == Wing::King { rights.short } else { rights.long };
    Some(Square::new(file?, Rank::First.relative_to(side)))
}

/// Where the king and the rook end up, if `mv` castles. cozy-chess writes that as the king taking its own rook.
pub fn castled_squares(board: &Board, mv: Move) -> Option<[Square; 2]> {
    let (king, rook) = files(if mv.to > mv.from { Wing::King } else { Wing::Queen });
    board.colors(board.side_to_move()).has(mv.to).then(|| [king, rook].map(|file| Square::new(file, mv.to.rank())))
}

fn castle(board: &Board, wing: Wing) -> Result<Move, MoveError> {
    let Some(rook) = castling_rook(board, wing) else {
        return MoveError::illegal(say!(chess_castling_lost));
    };
    let king = board.king(board.side_to_move());
    let mv = Move { from: king, to: rook, promotion: None };
    let paths = [king, rook].into_iter().zip(castled_squares(board, mv).into_iter().flatten());
    let crossed = paths.fold(BitBoard::EMPTY, |all, (from, to)| all | get_between_rays(from, to) | to.bitboard());
    if board.is_legal(mv) {
        Ok(mv)
    } else if let Some(square) = (crossed & board.occupied() & !king.bitboard() & !rook.bitboard()).next_square() {
        MoveError::illegal(say!(chess_castling_blocked, square = square.to_string()))
    } else if !board.checkers().is_empty() {
        MoveError::illegal(say!(chess_castling_in_check))
    } else {
        MoveError::illegal(say!(chess_castling_through_check))
    }
}
