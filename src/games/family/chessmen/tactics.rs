//! What the computer players of these games have in common. Worth is in hundredths of a pawn.

use std::cmp::Reverse;

use super::{Board, Move};
use crate::rules::{Cell, Figure, Side};

pub type Worth = fn(Figure) -> i32;

/// In ordinary chess. The king outweighs all the rest, for games in which it can be taken.
pub fn western_worth(figure: Figure) -> i32 {
    match figure {
        Figure::Knight | Figure::Bishop => 320,
        Figure::Rook => 500,
        Figure::Queen => 950,
        Figure::King => 10_000,
        _ => 100,
    }
}

/// The moves of a king from one cell to another.
pub fn distance(one: Cell, other: Cell) -> i32 {
    one.col.abs_diff(other.col).max(one.row.abs_diff(other.row)).into()
}

impl Board {
    /// From 0 in a corner, one more for each step inwards along a rank or file.
    pub fn centrality(&self, Cell { col, row }: Cell) -> i32 {
        (col.min(self.army.grid.width - 1 - col) + row.min(self.army.grid.height - 1 - row)).into()
    }

    pub fn worth_in_hand(&self, side: Side, worth: Worth) -> i32 {
        self.hand(side).map(|(figure, count)| worth(figure) * i32::from(count)).sum()
    }

    /// The richest victim or promotion first, by the cheapest man.
    pub fn greediest_first(&self, moves: impl Iterator<Item = Move>, worth: Worth) -> Vec<Move> {
        let mut moves: Vec<_> = moves.collect();
        moves.sort_by_key(|mv| {
            let taken = self.at(mv.to).map_or(0, |victim| 16 * worth(victim.figure) - worth(mv.figure));
            Reverse(taken + mv.promotion.map_or(0, |figure| 8 * (worth(figure) - worth(mv.figure))))
        });
        moves
    }

    /// Those of some captures that do not give a dearer man for a guarded one, the best first.
    pub fn sound_captures(&self, captures: impl Iterator<Item = Move>, worth: Worth) -> Vec<Move> {
        let is_sound = |mv: &Move| {
            self.at(mv.to).is_none_or(|victim| worth(victim.figure) >= worth(mv.figure))
                || !self.is_attacked(mv.to, self.mover.opponent())
        };
        self.greediest_first(captures.filter(is_sound), worth)
    }

    /// How closely a side's men stand round a king, from 0 to 3 for each.
    pub fn crowding(&self, side: Side, kings_side: Side) -> i32 {
        let Some(king) = self.king(kings_side) else { return 0 };
        self.cells_of(side).iter().filter(|&cell| cell != king).map(|cell| (4 - distance(cell, king)).max(0)).sum()
    }
}
