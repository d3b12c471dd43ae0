//! Moves as players write them, and why one is refused.

use std::fmt;

use super::{
    Morris, Move,
    points::{self, GRID, Point},
};
use crate::{
    games::family::bits,
    rules::MoveError,
    text::phrase::{Phrase, say},
};

fn name(point: Point) -> String {
    GRID.name(points::cell(point))
}

impl fmt::Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let from = self.from.map(|from| name(from) + "-").unwrap_or_default();
        let removed = self.removed.map(|man| format!("x{}", name(man))).unwrap_or_default();
        write!(out, "{from}{}{removed}", name(self.to))
    }
}

impl Morris {
    /// Two points are a placing and a removal or else a slide, so what joins them must not say the other.
    pub(super) fn parse(&self, text: &str) -> Result<Move, MoveError> {
        let typed: Vec<_> = GRID.read_cells(text)?.into_iter().map(points::point).collect();
        let text = text.to_ascii_lowercase();
        let (says_slide, says_removal) = (text.contains('-') || text.contains("to"), text.contains('x'));
        match (self.in_hand[self.turn] > 0, typed.as_slice()) {
            (true, &[to]) => Ok(Move { from: None, to, removed: None }),
            (true, &[to, man]) if !says_slide => Ok(Move { from: None, to, removed: Some(man) }),
            (true, _) => MoveError::illegal(say!(morris_place_first)),
            (false, &[from, to]) if !says_removal => Ok(Move { from: Some(from), to, removed: None }),
            (false, &[from, to, man]) => Ok(Move { from: Some(from), to, removed: Some(man) }),
            (false, _) => MoveError::illegal(say!(morris_all_placed)),
        }
    }

    /// The rule that a move breaks, if any.
    pub(super) fn fault(&self, mv: Move) -> Option<Phrase> {
        let removable = self.removable(mv);
        Some(match (mv.from, mv.removed) {
            (Some(from), _) if !bits::has(self.men[self.turn], from) => say!(no_piece_there, cell = name(from)),
            _ if !bits::has(self.empty(), mv.to) => say!(cell_taken, cell = name(mv.to)),
            (Some(from), _) if !bits::has(self.reach(self.turn, from), mv.to) => say!(morris_one_step),
            (_, None) => {
                let example = Move { removed: Some(bits::members(removable).next()?), ..mv }.to_string();
                say!(morris_must_remove, example)
            }
            (_, Some(man)) if bits::has(removable, man) => return None,
            _ if removable == 0 => say!(morris_no_mill),
            (_, Some(man)) if bits::has(self.men[self.turn.opponent()], man) => say!(morris_in_mill, cell = name(man)),
            (_, Some(man)) => say!(morris_no_enemy, cell = name(man)),
        })
    }
}
