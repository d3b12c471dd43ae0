//! A record as it was written, before it meets any game's rules.

use crate::rules::{RecordedStart, Side};

#[derive(Clone, Debug)]
pub struct Recorded {
    pub(super) syntax: Syntax,
    /// Its stones are still in the record's own coordinates.
    pub(super) start: RecordedStart,
    /// Each with the side that made it, if the record says.
    pub(super) moves: Vec<(Option<Side>, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Syntax {
    Pgn,
    /// Numbered moves alone, which can be of any game.
    Moves,
    Sgf,
}

impl Recorded {
    pub fn plies(&self) -> usize {
        self.moves.len()
    }

    /// Whether it can be nothing but a record. Numbered moves alone may be a turn at some board.
    pub fn is_formal(&self) -> bool {
        self.syntax != Syntax::Moves
    }
}
