//! When a change to a game leaves the mails that are being answered good.

use crate::rules::{Game, Seat};

/// The moves that a game was waiting for at some time: one seat's turn, or several seats' sealed moves.
pub struct Round {
    number: usize,
    movers: Vec<Seat>,
    log_length: usize,
}

impl Round {
    pub fn of(game: &Game) -> Self {
        Self { number: game.round(), movers: game.movers(), log_length: game.log().len() }
    }

    /// Whether all who are to move now still owe the move that they owed then, with nothing dealt since.
    pub fn goes_on_in(&self, game: &Game) -> bool {
        let (movers, since) = (game.movers(), &game.log()[self.log_length..]);
        game.round() == self.number
            && !movers.is_empty()
            && movers.iter().all(|seat| self.movers.contains(seat))
            && since.iter().all(|(by, _)| by.is_some_and(|seat| !movers.contains(&seat)))
    }
}
