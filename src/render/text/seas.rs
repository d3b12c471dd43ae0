//! Sea Battle: both sides' waters, next to each other.

use super::char_grid::CharGrid;
use crate::{
    render::Captions,
    rules::{Cell, Diagram, Sea, Shot},
};

/// From one sea to the next.
const PITCH: usize = 30;

pub fn draw(chars: &mut CharGrid, diagram: &Diagram, captions: &Captions, names: &[String]) {
    let grid = diagram.grid;
    let (width, bottom) = (2 * usize::from(grid.width) + 1, 3 + usize::from(grid.height));
    for (place, (sea, label)) in diagram.seas.iter().zip(&captions.seas).enumerate() {
        let left = 3 + place * PITCH;
        // The board is 7-bit in every language, as a handle is.
        chars.write(left + 2, 0, if label.is_ascii() { label } else { &names[sea.owner] });
        [2, bottom].into_iter().for_each(|y| chars.write(left, y, &format!("+{}+", "-".repeat(width))));
        for cell in grid.cells() {
            let (x, y) = (left + 2 + 2 * usize::from(cell.col), 3 + usize::from(cell.row));
            if cell.row == 0 {
                chars.write(x, 1, &grid.column_label(cell.col));
            }
            if cell.col == 0 {
                chars.write_ending(left, y, &format!("{} |", grid.row_label(cell.row)));
                chars.put(left + width + 1, y, '|');
            }
            chars.put(x, y, sign(sea, cell));
            if sea.marked.contains(&cell) {
                chars.bracket(x, y);
            }
        }
    }
}

fn sign(sea: &Sea, cell: Cell) -> char {
    match sea.shot_at(cell) {
        Some(Shot::Miss) => 'o',
        Some(Shot::Hit) => 'X',
        Some(Shot::Sunk(length)) => char::from(b'0' + length),
        None if sea.has_ship_on(cell) => '#',
        None => '.',
    }
}
