//! The board's cells, and their numbers in a position.

use crate::rules::{Cell, Grid, Labels, Surface};

pub const GRID: Grid = Grid::square(7, Surface::Squares, Labels::Chess);

pub fn square(Cell { col, row }: Cell) -> u8 {
    (6 - row) * 7 + col
}

pub fn cell(square: u8) -> Cell {
    Cell { col: square % 7, row: 6 - square / 7 }
}
