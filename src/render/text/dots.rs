//! Dots, the lines between them, and each box with its owner's letter.

use super::{char_grid::CharGrid, signs::letter};
use crate::{
    render::is_marked,
    rules::{Cell, Diagram, DotsPart, Mark},
};

pub fn draw(chars: &mut CharGrid, diagram: &Diagram) {
    let grid = diagram.grid;
    let place = |cell: Cell| (4 + 2 * usize::from(cell.col), 1 + usize::from(cell.row));
    let (right, bottom) = place(Cell { col: grid.width, row: grid.height });
    for dot in grid.cells().filter(|&cell| DotsPart::of(cell) == DotsPart::Dot) {
        let ((x, y), row) = (place(dot), grid.row_label(dot.row));
        chars.put(x, y, '+');
        [0, bottom].into_iter().for_each(|line| chars.write(x, line, &grid.column_label(dot.col)));
        chars.write_ending(1, y, &row);
        chars.write(right + 1, y, &row);
    }
    // A line of text with nothing on it would be dropped, and squash its row of boxes.
    for y in (2..bottom).step_by(2) {
        [1, right + 1].into_iter().for_each(|x| chars.put(x, y, ':'));
    }
    for &(cell, piece) in &diagram.pieces {
        let (x, y) = place(cell);
        match DotsPart::of(cell) {
            DotsPart::Line if cell.row % 2 == 0 => chars.write(x - 1, y, "---"),
            DotsPart::Line => chars.put(x, y, '|'),
            _ => chars.put(x, y, letter(diagram, piece)),
        }
        if is_marked(diagram, cell, Mark::Last) {
            chars.bracket(x, y);
        }
    }
}
