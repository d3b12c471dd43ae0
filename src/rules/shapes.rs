//! Boards that fill only a part of their grid.

use super::{Cell, Grid, Surface};

/// The lines of [`Surface::Mills`], each from its top or left end. Those across come first.
pub const MILLS: [[Cell; 3]; 16] = {
    const ACROSS: [(u8, [u8; 3]); 8] = [
        (0, [0, 3, 6]),
        (1, [1, 3, 5]),
        (2, [2, 3, 4]),
        (3, [0, 1, 2]),
        (3, [4, 5, 6]),
        (4, [2, 3, 4]),
        (5, [1, 3, 5]),
        (6, [0, 3, 6]),
    ];
    let (mut mills, mut line) = ([[at(0, 0); 3]; 16], 0);
    while line < ACROSS.len() {
        let (level, [first, middle, last]) = ACROSS[line];
        mills[line] = [at(first, level), at(middle, level), at(last, level)];
        mills[line + ACROSS.len()] = [at(level, first), at(level, middle), at(level, last)];
        line += 1;
    }
    mills
};

/// The tips of [`Surface::Star`], clockwise from the top.
pub const STAR_TIPS: [Cell; 6] = [at(4, 0), at(12, 4), at(16, 12), at(12, 16), at(4, 12), at(0, 4)];

/// The point of the star on which each of so many sides starts, by its place in [`STAR_TIPS`].
pub fn star_homes(sides: usize) -> &'static [usize] {
    match sides {
        2 => &[0, 3],
        3 => &[0, 2, 4],
        4 => &[0, 1, 3, 4],
        _ => &[0, 1, 2, 3, 4, 5],
    }
}

const fn at(col: u8, row: u8) -> Cell {
    Cell { col, row }
}

impl Grid {
    /// Whether a cell within the grid's width and height is part of its board.
    pub(super) fn is_in_shape(self, Cell { col, row }: Cell) -> bool {
        match self.surface {
            Surface::Hexagon => col.abs_diff(row) <= self.width / 2,
            Surface::Triangle => col + row < self.width,
            // Two triangles, one pointing up and one down.
            Surface::Star => (col >= 4 && row <= 12 && col <= row + 4) || (row >= 4 && col <= 12 && row <= col + 4),
            Surface::Mills => (col == 3) != (row == 3) || (col != 3 && col.abs_diff(3) == row.abs_diff(3)),
            _ => true,
        }
    }
}
