//! One side's waters in Sea Battle, as a diagram shows them.

use serde::{Deserialize, Serialize};

use super::{Cell, Side};
use crate::text::phrase::Phrase;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sea {
    /// "Red waters".
    pub label: Phrase,
    pub owner: Side,
    /// Those that the viewer may see.
    pub ships: Vec<Ship>,
    /// Oldest first.
    pub shots: Vec<(Cell, Shot)>,
    /// The squares that stand out: the last shots, or those picked for the next move.
    pub marked: Vec<Cell>,
}

/// It lies along a row or a column, and `bow` is its top or left end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ship {
    pub bow: Cell,
    pub stern: Cell,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shot {
    Miss,
    Hit,
    /// The last hit on a ship of this length.
    Sunk(u8),
}

impl Ship {
    /// `None` unless the ends share a row or a column.
    pub fn between(one: Cell, other: Cell) -> Option<Self> {
        (one.col == other.col || one.row == other.row).then_some(Self { bow: one.min(other), stern: one.max(other) })
    }

    pub fn length(self) -> u8 {
        self.stern.col - self.bow.col + self.stern.row - self.bow.row + 1
    }

    pub fn is_upright(self) -> bool {
        self.bow.col == self.stern.col
    }

    pub fn covers(self, cell: Cell) -> bool {
        (self.bow.col..=self.stern.col).contains(&cell.col) && (self.bow.row..=self.stern.row).contains(&cell.row)
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let Self { bow, stern } = self;
        (bow.col..=stern.col).flat_map(move |col| (bow.row..=stern.row).map(move |row| Cell { col, row }))
    }
}

impl Sea {
    pub fn shot_at(&self, cell: Cell) -> Option<Shot> {
        self.shots.iter().find(|&&(at, _)| at == cell).map(|&(_, shot)| shot)
    }

    pub fn has_ship_on(&self, cell: Cell) -> bool {
        self.ships.iter().any(|ship| ship.covers(cell))
    }
}
