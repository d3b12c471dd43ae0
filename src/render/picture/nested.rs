//! Nine small boards of noughts and crosses.

use super::canvas::{Canvas, Rect};
use super::paint::Paint;
use super::size::WIDTH;
use super::theme::{Theme, art_of, paint_of};
use crate::render::{is_marked, winner_of_small_board};
use crate::rules::{Cell, Diagram, Mark};

pub const HEIGHT: i32 = WIDTH;
const CELL: i32 = 60;
const SMALL_BOARD: i32 = 3 * CELL;
const GAP: i32 = 14;
const MARGIN: i32 = (WIDTH - 3 * SMALL_BOARD - 2 * GAP) / 2;

pub fn draw(canvas: &mut Canvas, diagram: &Diagram, theme: &Theme) {
    let grid = diagram.grid;
    let middles = || grid.cells().filter(|cell| cell.col % 3 == 1 && cell.row % 3 == 1);
    for middle in middles() {
        small_board(canvas, diagram, theme, middle);
    }
    for cell in grid.cells() {
        canvas.cell_spot(cell, square(cell, CELL));
        if is_marked(diagram, cell, Mark::Last) {
            canvas.fill_rounded(square(cell, CELL - 6), 8, Paint::AMBER);
        }
    }
    for &(cell, piece) in diagram.pieces.iter().filter(|&&(cell, _)| winner_of_small_board(diagram, cell).is_none()) {
        canvas.stamp(art_of(diagram, piece), square(cell, CELL - 20));
    }
    for middle in middles() {
        let Some(side) = winner_of_small_board(diagram, middle) else { continue };
        canvas.stamp(art_of(diagram, side.into()), square(middle, SMALL_BOARD - 36));
    }
    for index in 0..grid.width {
        for edge in [MARGIN / 2 - 2, WIDTH - MARGIN / 2 + 2] {
            theme.lettering(21).write_centred(canvas, (along(index), edge), &grid.column_label(index));
            theme.lettering(21).write_centred(canvas, (edge, along(index)), &grid.row_label(index));
        }
    }
}

fn small_board(canvas: &mut Canvas, diagram: &Diagram, theme: &Theme, middle: Cell) {
    let (board, marked) = (square(middle, SMALL_BOARD), |mark| is_marked(diagram, middle, mark));
    let rim =
        if marked(Mark::Winning) { Some(Paint::hex(0x7dff9b)) } else { marked(Mark::Next).then_some(Paint::AMBER) };
    if let Some(rim) = rim {
        canvas.fill_rounded(board.grown(6), 16, rim);
    }
    if let Some(side) = winner_of_small_board(diagram, middle) {
        return canvas.fill_rounded(board, 10, Paint::WHITE.mix(paint_of(diagram, side), 22));
    }
    canvas.fill_rounded(board, 10, if marked(Mark::Next) { Paint::hex(0xfff8dc) } else { theme.light });
    for offset in [CELL - 1, 2 * CELL - 1] {
        canvas.fill(Rect::new(board.x + offset, board.y + 8, 2, SMALL_BOARD - 16), theme.dark);
        canvas.fill(Rect::new(board.x + 8, board.y + offset, SMALL_BOARD - 16, 2), theme.dark);
    }
}

/// The middle of a column or a row.
fn along(index: u8) -> i32 {
    MARGIN + i32::from(index) * CELL + i32::from(index / 3) * GAP + CELL / 2
}

fn square(cell: Cell, size: i32) -> Rect {
    Rect::around((along(cell.col), along(cell.row)), size, size)
}
