//! Nine small boards. One that is won is filled with its owner's capital letter.

use super::{
    char_grid::CharGrid,
    signs::{letter, sign},
};
use crate::{
    render::{is_marked, middle_of_small_board, winner_of_small_board},
    rules::{Diagram, Figure, Mark, Piece},
};

pub fn draw(chars: &mut CharGrid, diagram: &Diagram) {
    let (grid, spaced) = (diagram.grid, |index: u8| usize::from(index + index / 3));
    for y in 0..=12 {
        chars.write(2, 1 + y, &if y % 4 == 0 { "+-------".repeat(3) + "+" } else { "|       ".repeat(3) + "|" });
    }
    for cell in grid.cells() {
        let (x, y) = (4 + 2 * spaced(cell.col), 2 + spaced(cell.row));
        [0, 14].into_iter().for_each(|line| chars.write(x, line, &grid.column_label(cell.col)));
        [0, 28].into_iter().for_each(|column| chars.write(column, y, &grid.row_label(cell.row)));
        let is_next = is_marked(diagram, middle_of_small_board(cell), Mark::Next);
        let won = winner_of_small_board(diagram, cell).map(|side| Piece::Of(side, Figure::Crowned));
        let own = || sign(diagram, cell, if is_next { '_' } else { '.' });
        chars.put(x, y, won.map_or_else(own, |piece| letter(diagram, piece)));
        if is_marked(diagram, cell, Mark::Last) {
            chars.bracket(x, y);
        }
    }
}
