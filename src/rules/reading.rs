//! Reading one typed move, with what all games share: `swap`, `pass` and annotations.

use super::{Action, Game, MoveError, Status};
use crate::text::phrase::say;

impl Game {
    /// Whether `text` is this game's notation, legal or not.
    pub fn is_notation(&self, text: &str) -> bool {
        self.read(text) != Err(MoveError::Unreadable)
    }

    /// Reads a move of whoever is to move, as people type it.
    pub fn read(&self, text: &str) -> Result<Action, MoveError> {
        let text = unannotated(text);
        if text.eq_ignore_ascii_case("swap") {
            return match self.kind().about.swap_after {
                Some(_) if self.may_swap() => Ok(Action::Swap),
                Some(plies) => MoveError::illegal(say!(swap_not_now, plies)),
                None => MoveError::illegal(say!(no_swap_rule, title = self.kind().about.title)),
            };
        }
        let read = match self.canonical(text) {
            Err(MoveError::Unreadable) if text.eq_ignore_ascii_case("pass") => {
                return MoveError::illegal(say!(no_passing, title = self.kind().about.title));
            }
            Err(MoveError::Unreadable) => return Err(MoveError::Unreadable),
            read => read,
        };
        match self.status() {
            Status::Turn(_) => read.map(Action::Move),
            Status::Together(_) => match self.known_mover() {
                Some(seat) => read.map(|text| Action::Sealed(seat, text)),
                None => MoveError::illegal(say!(move_is_sealed)),
            },
            Status::Over(_) => MoveError::illegal(say!(play_has_ended)),
            Status::Chance | Status::Stuck(_) => MoveError::illegal(say!(chance_is_due)),
        }
    }

    /// See [`Rules::other_readings`].
    pub(super) fn other_readings(&self, text: &str) -> Option<Vec<String>> {
        let readings = self.position().other_readings(unannotated(text));
        readings.map(|moves| if self.known_mover().is_some() { moves } else { Vec::new() })
    }

    /// See [`Rules::described`].
    pub fn described(&self, text: &str, before: &[String], after: &[String]) -> Option<Vec<String>> {
        self.known_mover().and_then(|_| self.position().described(unannotated(text), before, after))
    }

    /// The one legal move that several typed lines make together, in canonical notation.
    pub fn combined(&self, lines: &[&str]) -> Option<String> {
        self.known_mover().and_then(|_| self.run_of_lines(lines).or_else(|| self.position().combined(lines)))
    }
}

/// Less the `!`, `?` or two of them by which players judge a move. After a word or a number, a `?` asks something.
fn unannotated(text: &str) -> &str {
    let bare = text.trim_end_matches(['!', '?']);
    let is_notation = super::labels::is_square(bare)
        || bare.contains(['-', '/'])
        || bare.contains('x') && bare.ends_with(char::is_numeric);
    if is_notation && text.len() - bare.len() <= 2 { bare } else { text }
}
