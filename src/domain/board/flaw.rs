//! Whether a stored board makes sense, for `turnpost verify`.

use super::{Board, Cause, Ending};

impl Board {
    /// Where the table's state disagrees with the log, if anywhere.
    pub fn flaw(&self) -> Option<&'static str> {
        match (self.ending(), self.game.outcome()) {
            (None, Some(_)) => Some("its moves end the game, but it is still open"),
            (None, None) if self.is_playing() && self.to_move().is_none() => Some("it waits for nobody"),
            (None, None) if self.table.seats.iter().any(|state| state.told > self.game.log().len()) => {
                Some("its players know of moves that it lacks")
            }
            (Some(ending), _) if !self.leads_to(ending) => Some("its moves do not lead to its result"),
            _ => None,
        }
    }

    fn leads_to(&self, ending: &Ending) -> bool {
        match (self.game.outcome(), &ending.cause) {
            _ if ending.is_cancelled() => true,
            (Some(outcome), _) => outcome.places == ending.places,
            (None, Cause::Rules { .. }) => false,
            (None, &Cause::Time { seat }) if !self.game.has_left(seat) => {
                self.is_unbeatable(seat) && ending.winners().is_empty()
            }
            (None, &Cause::Resigned { seat }) => self.game.has_left(seat),
            (None, _) => true,
        }
    }
}
