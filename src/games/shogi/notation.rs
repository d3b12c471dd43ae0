//! Finds the move that was typed, or the rule against it, and writes moves in Hodges notation.

use super::{
    Foul, Shogi, japanese,
    pattern::{Hint, Pattern, Source, Square},
};
use crate::{
    games::family::chessmen::{Cells, Move, eastern::compact},
    rules::{Cell, Colour, Figure, MoveError, Side},
    text::phrase::{Phrase, say},
};

impl<const SIZE: u8> Shogi<SIZE> {
    pub(super) fn hodges(&self, mv: Move) -> String {
        let (grid, letter) = (Self::ARMY.grid, Self::ARMY.letter(mv.figure));
        let Some(from) = mv.from else { return format!("{letter}*{}", grid.name(mv.to)) };
        let is_rival = |other: Move| other.figure == mv.figure && other.from != mv.from && self.0.is_safe(other);
        let origin = if self.0.board.steps(Cells::of(mv.to)).any(is_rival) { grid.name(from) } else { String::new() };
        let link = if self.0.board.at(mv.to).is_some() { 'x' } else { '-' };
        let choice = self.promotion(mv).map_or("", |_| if mv.promotion.is_some() { "+" } else { "=" });
        format!("{letter}{origin}{link}{}{choice}", grid.name(mv.to))
    }

    pub(super) fn read_move(&self, typed: &str) -> Result<Move, MoveError> {
        let (board, text) = (&self.0.board, compact(typed)?);
        let pattern = Pattern::western(Self::ARMY, &text).or_else(|| japanese::parse(&text));
        let pattern = pattern.or_else(|| Pattern::in_words(Self::ARMY, typed)).ok_or(MoveError::Unreadable)?;
        if let Some(side) = pattern.side.filter(|&side| side != board.mover) {
            return MoveError::illegal(say!(shogi_other_side, side = [Colour::Sente, Colour::Gote][side].name()));
        }
        let to = match (pattern.to, board.last) {
            (Some(square), _) => Self::cell(square)?,
            (None, Some(last)) => last.to,
            (None, None) => return MoveError::illegal(say!(shogi_no_last_move)),
        };
        let tries = self.tries(&pattern, to)?.into_iter().flat_map(|mv| self.with_promotion(mv));
        let tries: Vec<_> = tries.filter(|mv| pattern.promotes.is_none_or(|is| is == mv.promotion.is_some())).collect();
        let legal: Vec<_> = tries.iter().copied().filter(|&mv| self.foul(mv).is_none()).collect();
        match legal[..] {
            [only] => Ok(only),
            [_, _, ..] => Err(MoveError::Ambiguous(legal.iter().map(|&mv| self.hodges(mv)).collect())),
            [] => {
                let objection = tries.first().and_then(|&mv| self.objection(mv));
                MoveError::illegal(objection.unwrap_or_else(|| say!(shogi_cannot_promote, ranks = Self::ZONE)))
            }
        }
    }

    fn cell((file, rank): Square) -> Result<Cell, MoveError> {
        if file > SIZE || rank > SIZE {
            return MoveError::illegal(say!(off_the_board, cell = format!("{file}{}", char::from(b'a' + rank - 1))));
        }
        Ok(Cell { col: SIZE - file, row: rank - 1 })
    }

    /// The steps or the drop that fit, before promotion and fouls are thought of. There is at least one.
    fn tries(&self, pattern: &Pattern, to: Cell) -> Result<Vec<Move>, MoveError> {
        let (board, name) = (&self.0.board, |cell| Self::ARMY.grid.name(cell));
        let from = pattern.from.map(Self::cell).transpose()?;
        let standing = from.and_then(|from| board.at(from)).filter(|man| man.side() == board.mover);
        let Some(figure) = pattern.figure.or(standing.map(|man| man.figure)) else {
            return MoveError::illegal(say!(chessmen_no_piece, start = from.map(name)));
        };
        let movers = board.find(board.mover, figure) & from.map_or(board.occupied(), Cells::of);
        let is_by_mover = |mv: &Move| mv.from.is_some_and(|from| movers.has(from));
        let mut steps: Vec<_> = board.steps(Cells::of(to)).filter(is_by_mover).collect();
        let may_drop = pattern.source == Source::Either && steps.is_empty() && board.holds(board.mover, figure);
        let drop = Move::drop(figure, to);
        if pattern.source == Source::Hand || may_drop {
            return board.check_drop(drop).map(|()| vec![drop]);
        }
        let (piece, can_reach) = (figure.name(Self::ARMY.grid, 1), !steps.is_empty());
        steps.retain(|&mv| pattern.hints.iter().all(|&hint| self.fits(hint, mv)));
        MoveError::illegal(match from {
            Some(from) if movers.is_empty() => say!(shogi_not_there, piece, start = name(from)),
            None if !can_reach && board.check_drop(drop).is_ok() && self.foul(drop).is_none() => {
                say!(shogi_drop_instead, piece, to = name(to), drop = self.hodges(drop))
            }
            _ if movers.is_empty() => say!(shogi_not_on_board, piece),
            _ if !can_reach => board.fault(figure, movers, to),
            _ if steps.is_empty() => say!(shogi_other_direction, piece, to = name(to)),
            _ if pattern.captures && board.at(to).is_none() => say!(chess_nothing_to_capture, to = name(to)),
            _ => return Ok(steps),
        })
    }

    fn fits(&self, hint: Hint, mv: Move) -> bool {
        let (board, from) = (&self.0.board, mv.from.unwrap_or(mv.to));
        let rightwards =
            |cell: Cell| (cell.col as i8 - from.col as i8) * if board.mover == Side::FIRST { 1 } else { -1 };
        let advance = self.ranks_ahead(from) as i8 - self.ranks_ahead(mv.to) as i8;
        // Dragons and horses are left and right of each other, and other men of where they go.
        let twin = (board.find(board.mover, mv.figure) - Cells::of(from)).iter().next();
        let landmark = twin.filter(|_| matches!(mv.figure, Figure::Dragon | Figure::DragonHorse)).unwrap_or(mv.to);
        match hint {
            Hint::FromLeft => rightwards(landmark) > 0,
            Hint::FromRight => rightwards(landmark) < 0,
            Hint::StraightOn => advance > 0 && from.col == mv.to.col,
            Hint::Forward => advance > 0,
            Hint::Sideways => advance == 0,
            Hint::Back => advance < 0,
        }
    }

    fn objection(&self, mv: Move) -> Option<Phrase> {
        let (grid, piece) = (Self::ARMY.grid, mv.figure.name(Self::ARMY.grid, 1));
        Some(match self.foul(mv)? {
            Foul::DeadMan if mv.from.is_some() => say!(shogi_must_promote, piece, to = grid.name(mv.to)),
            Foul::DeadMan => say!(shogi_dead_drop, piece, to = grid.name(mv.to)),
            Foul::SecondPawn => say!(shogi_second_pawn, file = grid.column_label(mv.to.col)),
            Foul::Check => self.0.board.exposure(mv),
            Foul::MateByPawnDrop => say!(shogi_pawn_mate),
        })
    }
}
