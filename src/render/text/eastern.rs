//! The boards of xiangqi and shogi in characters. Their cells are wide enough for the `+` of a promoted piece.

use super::{
    char_grid::CharGrid,
    signs::{piece_at, sign},
};
use crate::{
    render::{as_seen, files_at, is_marked, labels_at},
    rules::{Diagram, Mark, Piece, Surface},
};

const LEFT: usize = 2;
const STEP: usize = 3;

pub fn draw(chars: &mut CharGrid, diagram: &Diagram) {
    let grid = diagram.grid;
    let has_river = grid.surface == Surface::Xiangqi;
    let line = |row: u8| 2 + usize::from(row) + usize::from(has_river && row >= grid.height / 2);
    let (inside, bottom) = (STEP * usize::from(grid.width) + 2, line(grid.height));
    for y in [1, bottom] {
        chars.write(LEFT, y, &format!("+{}+", "-".repeat(inside)));
    }
    if has_river {
        chars.write(LEFT, line(grid.height / 2) - 1, &format!("|{}|", "~".repeat(inside)));
    }
    for seen in grid.cells() {
        let (cell, (column, row)) = (as_seen(diagram, seen), labels_at(diagram, seen));
        let (x, y) = (LEFT + STEP * (1 + usize::from(seen.col)), line(seen.row));
        if seen.row == 0 {
            let (far, near) = if has_river { files_at(diagram, seen) } else { (column.clone(), column.clone()) };
            chars.write(x, 0, &far);
            chars.write(x, bottom + 1, &near);
            chars.write(x, bottom + 2, if has_river { &column } else { "" });
        }
        if seen.col == 0 {
            chars.write(0, y, &format!("{row} |{:inside$}| {row}", ""));
        }
        chars.put(x, y, sign(diagram, cell, if grid.is_in_palace(cell) { '+' } else { '.' }));
        let is_promoted = matches!(piece_at(diagram, cell), Some(Piece::Of(_, figure)) if figure.is_promoted());
        if is_promoted {
            chars.put(x - 1, y, '+');
        }
        if is_marked(diagram, cell, Mark::Last) {
            chars.put(x - 1 - usize::from(is_promoted), y, '(');
            chars.put(x + 1, y, ')');
        }
    }
}
