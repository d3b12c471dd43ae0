//! A board that is part of a tournament or a ladder.

use super::{Board, Cause, Competition, Ending};
use crate::rules::Seat;

impl Board {
    pub fn tournament(&self) -> Option<&str> {
        if let Some(Competition::Tournament { name }) = &self.table.competition { Some(name) } else { None }
    }

    /// The moves of a set opening are nobody's own.
    pub fn has_moved(&self, seat: Seat) -> bool {
        let moves = self.game.log().iter().filter(|(_, action)| action.notation().is_some());
        moves.skip(self.table.terms.opening.len()).any(|(by, _)| *by == Some(seat))
    }

    /// Who lost a competition's game by resigning or on time, without having made a move.
    pub fn forfeited_by(&self) -> Option<Seat> {
        self.forfeiter(self.ending()?)
    }

    /// Whether the ratings follow from this ending, which may have been taken back since.
    pub fn is_rated_by(&self, ending: &Ending) -> bool {
        self.is_rated() && !ending.is_cancelled() && self.forfeiter(ending).is_none()
    }

    fn forfeiter(&self, ending: &Ending) -> Option<Seat> {
        let (Cause::Resigned { seat } | Cause::Time { seat }) = ending.cause else { return None };
        (self.table.competition.is_some() && !self.has_moved(seat)).then_some(seat)
    }
}
