//! A set of cells on a board of up to 9 columns and 10 rows.

use std::ops::{BitAnd, BitOr, Sub};

use crate::rules::{Cell, Grid};

const COLUMNS: u8 = 9;
pub(super) const MOST_CELLS: usize = 90;

/// It iterates in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cells(u128);

pub(super) const fn index(cell: Cell) -> usize {
    (cell.row * COLUMNS + cell.col) as usize
}

impl Cells {
    pub const NONE: Self = Self(0);

    pub const fn of(cell: Cell) -> Self {
        Self(1 << index(cell))
    }

    pub fn all(grid: Grid) -> Self {
        Self((0..grid.height).fold(0, |all, _| all << COLUMNS | ((1 << grid.width) - 1)))
    }

    pub fn has(self, cell: Cell) -> bool {
        self.0 >> index(cell) & 1 == 1
    }

    pub fn insert(&mut self, cell: Cell) {
        self.0 |= 1 << index(cell);
    }

    pub fn remove(&mut self, cell: Cell) {
        self.0 &= !(1 << index(cell));
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn iter(mut self) -> impl Iterator<Item = Cell> + Clone {
        std::iter::from_fn(move || {
            let index = self.0.trailing_zeros() as u8;
            self.0 &= self.0.checked_sub(1)?;
            Some(Cell { col: index % COLUMNS, row: index / COLUMNS })
        })
    }
}

impl FromIterator<Cell> for Cells {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells.into_iter().fold(Self::NONE, |all, cell| all | Self::of(cell))
    }
}

impl BitOr for Cells {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Cells {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Cells {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
