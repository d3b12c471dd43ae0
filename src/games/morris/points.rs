//! The board's points and lines, as sets.

use std::sync::LazyLock;

use crate::{
    games::family::bits::{self, Set},
    rules::{Cell, Grid, Labels, Surface, shapes::MILLS},
};

pub const GRID: Grid = Grid::square(7, Surface::Mills, Labels::Chess);

/// A cell's place in reading order.
pub type Point = u8;

pub const LINES: [Set; MILLS.len()] = {
    let (mut lines, mut line) = ([0; MILLS.len()], 0);
    while line < lines.len() {
        let [first, middle, last] = MILLS[line];
        lines[line] = bits::only(point(first)) | bits::only(point(middle)) | bits::only(point(last));
        line += 1;
    }
    lines
};

/// The lines across, which come first, pass through every point.
pub const ALL: Set = LINES[0] | LINES[1] | LINES[2] | LINES[3] | LINES[4] | LINES[5] | LINES[6] | LINES[7];

pub const fn point(cell: Cell) -> Point {
    cell.row * GRID.width + cell.col
}

pub fn cell(point: Point) -> Cell {
    Cell { col: point % GRID.width, row: point / GRID.width }
}

pub fn neighbours(of: Point) -> Set {
    static NEIGHBOURS: LazyLock<Vec<Set>> = LazyLock::new(|| {
        let mut neighbours = vec![0; GRID.area()];
        for [first, middle, last] in MILLS {
            for (from, to) in [(first, middle), (middle, first), (middle, last), (last, middle)] {
                neighbours[GRID.index(from)] |= bits::only(point(to));
            }
        }
        neighbours
    });
    NEIGHBOURS[usize::from(of)]
}

pub fn is_in_mill(man: Point, men: Set) -> bool {
    LINES.iter().any(|&line| line & men == line && bits::has(line, man))
}
