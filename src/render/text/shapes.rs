//! The morris board and the star in characters. Each function draws all but the cells, and says where those go.

use super::char_grid::CharGrid;
use crate::{
    render::{as_seen, labels_at, row_ends},
    rules::{Cell, Diagram, shapes::MILLS},
};

pub fn mills(chars: &mut CharGrid, diagram: &Diagram) -> impl Fn(Cell) -> (usize, usize) + use<> {
    let place = |seen: Cell| (4 + 4 * usize::from(seen.col), 2 * usize::from(seen.row));
    for [first, _, last] in MILLS {
        let ((left, top), (right, bottom)) = (place(first), place(last));
        (left..right).for_each(|x| chars.put(x, top, '-'));
        (top..bottom).for_each(|y| chars.put(left, y, '|'));
    }
    let below = 2 * usize::from(diagram.grid.height);
    for seen in (0..diagram.grid.width).map(|index| Cell { col: index, row: index }) {
        let ((x, y), (column, row)) = (place(seen), labels_at(diagram, seen));
        chars.write(x, below, &column);
        chars.write(1, y, &row);
    }
    place
}

/// Each row lies between the names of its first and last holes.
pub fn star(chars: &mut CharGrid, diagram: &Diagram) -> impl Fn(Cell) -> (usize, usize) + use<> {
    let grid = diagram.grid;
    let place =
        move |Cell { col, row }: Cell| (2 * usize::from(col) + usize::from(grid.height - row), usize::from(row));
    for [first, last] in row_ends(grid) {
        let ((left, y), (right, _)) = (place(first), place(last));
        chars.write_ending(left - 3, y, &grid.name(as_seen(diagram, first)));
        chars.write(right + 3, y, &grid.name(as_seen(diagram, last)));
    }
    place
}
