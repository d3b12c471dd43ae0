//! Algebraic notation on the shared chessboard, against the moves that a variant allows.

use super::{
    Cells, Move, Path,
    algebraic::{Algebraic, Cast, Pattern, Wing},
    western::{ARMY, GRID, KINGS_FILE, Western, home},
};
use crate::{
    rules::{Cell, Figure, MoveError},
    text::phrase::{Phrase, say},
};

/// What a variant says of its moves. That makes it [`Algebraic`].
pub trait San {
    /// If not, a piece's move may be written as a capture on the chance that it is one.
    const SEES_VICTIMS: bool = true;

    fn position(&self) -> &Western;

    /// The moves to a square that may be played.
    fn allowed(&self, to: Cell) -> Vec<Move>;

    /// Why one of [`Western::moves`] is not allowed.
    fn objection(&self, mv: Move) -> Phrase;

    /// What follows a move, such as `+` or `#`.
    fn suffix(&self, _mv: Move) -> &'static str {
        ""
    }
}

impl<S: San> Algebraic for S {
    type Move = Move;

    fn find(&self, pattern: &Pattern) -> Result<Move, MoveError> {
        let position = self.position();
        if let Some(wing) = castling(position, pattern) {
            return self.castle(wing);
        }
        let movers = movers(position, pattern);
        let fits = |mv: &Move| mv.from.is_some_and(|from| movers.has(from)) && mv.castling().is_none();
        let mut moves: Vec<_> = self.allowed(pattern.to).into_iter().filter(fits).collect();
        if moves.is_empty() {
            let forbidden = position.moves(Cells::of(pattern.to)).find(fits);
            return MoveError::illegal(forbidden.map_or_else(|| fault(position, pattern), |mv| self.objection(mv)));
        }
        if pattern.captures && pattern.origin().is_none() {
            moves.retain(|&mv| takes(position, mv) || !S::SEES_VICTIMS && mv.figure != Figure::Pawn);
            if moves.is_empty() {
                return MoveError::illegal(say!(chess_nothing_to_capture, to = GRID.name(pattern.to)));
            }
        }
        moves.retain(|mv| pattern.promotion.is_none() || mv.promotion == pattern.promotion);
        match moves[..] {
            [] if position.promotions.contains(&Figure::King) => MoveError::illegal(say!(antichess_bad_promotion)),
            [] => MoveError::illegal(say!(chess_bad_promotion)),
            _ => self.choose(&moves),
        }
    }

    fn castle(&self, wing: Wing) -> Result<Move, MoveError> {
        MoveError::illegal(match self.position().castle(wing) {
            Ok(mv) if self.allowed(mv.to).contains(&mv) => return Ok(mv),
            Ok(mv) => self.objection(mv),
            Err(Some(square)) => say!(chess_castling_blocked, square = GRID.name(square)),
            Err(None) if self.position().promotions.contains(&Figure::King) => say!(antichess_no_castling),
            Err(None) => say!(chess_castling_lost),
        })
    }

    fn drop(&self, figure: Figure, to: Cell) -> Result<Move, MoveError> {
        let (position, mv) = (self.position(), Move::drop(figure, to));
        if position.board.army.hand.is_empty() {
            return Err(MoveError::Unreadable);
        }
        position.board.check_drop(mv)?;
        match position.moves(Cells::of(to)).any(|possible| possible == mv) {
            true if self.allowed(to).contains(&mv) => Ok(mv),
            true => MoveError::illegal(self.objection(mv)),
            false => MoveError::illegal(say!(crazyhouse_pawn_on_end_rank)),
        }
    }

    fn notation(&self, mv: Move) -> String {
        let (letter, to, suffix) = (ARMY.letter(mv.figure), GRID.name(mv.to), self.suffix(mv));
        let Some(from) = mv.from else { return format!("{letter}@{to}{suffix}") };
        let (file, rank) = (GRID.column_label(from.col), GRID.row_label(from.row));
        let capture = if takes(self.position(), mv) { "x" } else { "" };
        let promotion = mv.promotion.map(|figure| format!("={}", ARMY.letter(figure))).unwrap_or_default();
        match mv.castling() {
            Some(Wing::King) => format!("O-O{suffix}"),
            Some(Wing::Queen) => format!("O-O-O{suffix}"),
            None if mv.figure == Figure::Pawn && capture.is_empty() => format!("{to}{promotion}{suffix}"),
            None if mv.figure == Figure::Pawn => format!("{file}x{to}{promotion}{suffix}"),
            None => {
                let alike = self.allowed(mv.to).into_iter().filter(|other| other.figure == mv.figure);
                let rivals: Vec<_> = alike.filter_map(|other| other.from).filter(|&other| other != from).collect();
                let origin = match rivals[..] {
                    [] => String::new(),
                    _ if rivals.iter().all(|rival| rival.col != from.col) => file,
                    _ if rivals.iter().all(|rival| rival.row != from.row) => rank,
                    _ => file + &rank,
                };
                format!("{letter}{origin}{capture}{to}{suffix}")
            }
        }
    }

    fn arrivals(&self, to: Cell) -> Vec<Move> {
        self.allowed(to)
    }

    fn cast(&self, mv: Move) -> Cast {
        let victim = self.position().victim(mv).and_then(|cell| self.position().board.at(cell));
        Cast { mover: Some(mv.figure), victim: victim.map(|man| man.figure), promotion: mv.promotion }
    }
}

/// A pawn that leaves its file captures, even where the mover cannot see the victim.
fn takes(position: &Western, mv: Move) -> bool {
    position.victim(mv).is_some() || mv.figure == Figure::Pawn && mv.from.is_some_and(|from| from.col != mv.to.col)
}

/// The mover's men that fit.
fn movers(position: &Western, pattern: &Pattern) -> Cells {
    let fitting = position.board.men(position.board.mover).filter(|(cell, man)| {
        pattern.figure.is_none_or(|figure| figure == man.figure)
            && pattern.col.is_none_or(|col| col == cell.col)
            && pattern.row.is_none_or(|row| row == cell.row)
    });
    fitting.map(|(cell, _)| cell).collect()
}

/// Castling in squares: the king onto its rook, or to where it will stand.
fn castling(position: &Western, pattern: &Pattern) -> Option<Wing> {
    let square = |col| home(position.board.mover, col);
    let king = pattern.origin().filter(|&from| from == square(KINGS_FILE) && pattern.promotion.is_none())?;
    position.board.at(king).filter(|man| man.figure == Figure::King && movers(position, pattern).has(king))?;
    let is_onto_rook = |wing: Wing| pattern.to == square(wing.corner()) && position.castling.has(pattern.to);
    Wing::BOTH.into_iter().find(|&wing| pattern.to == square(wing.ends().0) || is_onto_rook(wing))
}

/// Why no man that fits can go there, even if check does not matter.
fn fault(position: &Western, pattern: &Pattern) -> Phrase {
    let (board, movers, to) = (&position.board, movers(position, pattern), GRID.name(pattern.to));
    let Some(figure) = movers.iter().find_map(|cell| board.at(cell)).map(|man| man.figure) else {
        let (file, rank) = (pattern.col.map(|col| GRID.column_label(col)), pattern.row.map(|row| GRID.row_label(row)));
        return say!(chess_no_such_piece, piece = pattern.figure.map(|figure| board.noun(figure)), file, rank);
    };
    let is_diagonal = |from| figure == Figure::Pawn && board.path(from, pattern.to, true) == Path::Open;
    if board.at(pattern.to).is_none() && movers.iter().any(is_diagonal) {
        return say!(chess_pawn_diagonal, to);
    }
    board.fault(figure, movers, pattern.to)
}
