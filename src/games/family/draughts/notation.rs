//! Moves as players write them, and why one is refused.

use super::board::{Board, Move, Square};
use crate::{
    games::family::bits,
    rules::{MoveError, labels},
    text::phrase::{Phrase, say},
};

impl Board {
    /// A capture is written by its ends, where the game allows that and they tell it from all others.
    pub fn write(&self, mv: &Move) -> String {
        let shares_ends = || self.moves().iter().any(|other| other.ends() == mv.ends() && !self.is_same(other, mv));
        let is_whole = mv.route.len() == 2 || self.variant.routes_differ || shares_ends();
        let ends: [Square; 2] = mv.ends().into();
        let names: Vec<_> =
            (if is_whole { &mv.route[..] } else { &ends[..] }).iter().map(|&on| self.name(on)).collect();
        names.join(if mv.taken == 0 { "-" } else { "x" })
    }

    pub fn read(&self, text: &str) -> Result<Move, MoveError> {
        let typed = self.read_squares(text)?;
        if !bits::has(self.pieces[self.turn], typed[0]) {
            return MoveError::illegal(say!(no_piece_there, cell = self.name(typed[0])));
        }
        let (moves, captures) = (self.moves(), self.allowed(self.captures()));
        let routes = if captures.is_empty() { &moves } else { &captures };
        let mut meant: Vec<_> = routes.iter().filter(|mv| mv.route == typed).collect();
        if meant.is_empty() {
            meant = routes.iter().filter(|mv| fits(&typed, mv)).collect();
            let is_written_so = typed.len() == 2 && !self.variant.routes_differ && !meant.is_empty();
            if let Some(whole) = routes.iter().find(|mv| !is_written_so && mv.route.starts_with(&typed)) {
                return MoveError::illegal(say!(checkers_unfinished, whole = self.write(whole)));
            }
        }
        let meant: Vec<_> = moves.iter().filter(|mv| meant.iter().any(|route| self.is_same(mv, route))).collect();
        match meant[..] {
            [] => MoveError::illegal(self.fault(&typed, &moves)),
            [only] => Ok(only.clone()),
            _ => Err(MoveError::Ambiguous(meant.iter().map(|mv| self.write(mv)).collect())),
        }
    }

    fn name(&self, square: Square) -> String {
        self.variant.grid.name(self.cell(square))
    }

    /// Two or more.
    fn read_squares(&self, text: &str) -> Result<Vec<Square>, MoveError> {
        // Between numbers, a colon tells the time.
        let text = if labels::is_square(text) { text.replace(':', "x") } else { text.into() };
        let only_numbers = text.chars().all(|each| each.is_ascii_digit() || each == ' ');
        let cells = match self.variant.grid.read_cells(&text) {
            Ok(cells) if cells.len() > 1 => cells,
            // An age or a telephone number.
            _ if only_numbers => return Err(MoveError::Unreadable),
            Ok(_) => return MoveError::illegal(say!(checkers_name_squares, example = self.variant.example)),
            Err(error) => return Err(error),
        };
        let squares: Option<_> = cells.into_iter().map(|cell| self.square(cell)).collect();
        squares.ok_or_else(|| MoveError::Illegal(say!(checkers_light_square)))
    }

    /// Why squares that match none of the legal moves are refused.
    fn fault(&self, typed: &[Square], moves: &[Move]) -> Phrase {
        let all_captures = self.captures();
        if !all_captures.is_empty() {
            let captures: Vec<_> = moves.iter().map(|mv| self.write(mv)).collect();
            let is_too_short = all_captures.iter().any(|mv| fits(typed, mv) || mv.route.starts_with(typed));
            return if is_too_short {
                say!(draughts_take_most, captures)
            } else {
                say!(checkers_must_capture, captures)
            };
        }
        let (from, to, is_king) = (typed[0], typed[1], self.is_king(typed[0]));
        let diagonal = self.cell(from).line_to(self.cell(to)).filter(|&((across, down), _)| across != 0 && down != 0);
        let flies = is_king && self.variant.kings_fly;
        match diagonal {
            Some(_) if !is_king && self.advance(self.turn, to) < self.advance(self.turn, from) => {
                if self.variant.men_capture_backwards { say!(draughts_backwards) } else { say!(checkers_backwards) }
            }
            Some((_, steps)) if (steps == 1 || flies) && bits::has(self.pieces[0] | self.pieces[1], to) => {
                say!(cell_taken, cell = self.name(to))
            }
            _ if flies => say!(draughts_king_moves),
            _ if self.variant.kings_fly => say!(draughts_one_step),
            _ => say!(checkers_one_step),
        }
    }
}

/// Whether these squares are a move's route, with any of those on the way left out.
fn fits(typed: &[Square], mv: &Move) -> bool {
    let mut route = mv.route.iter();
    mv.ends() == (typed[0], typed[typed.len() - 1]) && typed.iter().all(|square| route.any(|on| on == square))
}
