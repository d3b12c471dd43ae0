//! The reasons for refusing a move that all the relatives of chess share.

use super::{Board, Cells, Move, Path};
use crate::{
    rules::{Cell, Figure, MoveError},
    text::phrase::{Phrase, say},
};

impl Board {
    pub fn noun(&self, figure: Figure) -> Phrase {
        figure.name(self.army.grid, 1)
    }

    /// Why none of the mover's men on some cells, which are all one figure, can step to `to`.
    pub fn fault(&self, figure: Figure, movers: Cells, to: Cell) -> Phrase {
        let (name, piece) = (|cell| self.army.grid.name(cell), self.noun(figure));
        let is_blocked = |from| self.path(from, to, self.at(to).is_some()) == Path::Blocked;
        match (self.at(to), movers.iter().next()) {
            (Some(own), _) if own.side() == self.mover => {
                say!(chess_own_piece, piece = self.noun(own.figure), to = name(to))
            }
            _ if movers.iter().any(is_blocked) => say!(chess_way_blocked, piece, to = name(to)),
            (_, Some(from)) if movers.len() == 1 => {
                say!(chessmen_cannot_move, piece, start = name(from), to = name(to))
            }
            _ => say!(chess_none_can_reach, to = name(to), pieces = figure.name(self.army.grid, 2)),
        }
    }

    /// Why a move that is not safe is refused.
    pub fn exposure(&self, mv: Move) -> Phrase {
        match mv.figure == self.army.king {
            true => say!(chess_into_check, to = self.army.grid.name(mv.to)),
            false => say!(chess_leaves_check),
        }
    }

    /// A drop needs its figure in hand, and an empty cell.
    pub fn check_drop(&self, mv: Move) -> Result<(), MoveError> {
        match self.at(mv.to) {
            _ if !self.holds(self.mover, mv.figure) => {
                MoveError::illegal(say!(chessmen_not_in_hand, piece = self.noun(mv.figure)))
            }
            Some(_) => MoveError::illegal(say!(chessmen_drop_on_piece, to = self.army.grid.name(mv.to))),
            None => Ok(()),
        }
    }
}
