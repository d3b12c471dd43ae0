//! A sheet of paper with dots, the lines between them and the boxes that they close.

use super::art::Art;
use super::canvas::{Canvas, Rect};
use super::paint::Paint;
use super::size::WIDTH;
use super::theme::{Theme, art_of, paint_of};
use crate::render::is_marked;
use crate::rules::{Cell, Diagram, DotsPart, Mark, Piece};

pub const HEIGHT: i32 = WIDTH;
const PAPER: Rect = Rect { x: 38, y: 38, width: WIDTH - 76, height: WIDTH - 76 };
const INSET: i32 = 24;

pub fn draw(canvas: &mut Canvas, diagram: &Diagram, theme: &Theme) {
    let grid = diagram.grid;
    let last = i32::from(grid.width.max(2)) - 1;
    // From a dot to the middle of a line.
    let half = (PAPER.width - 2 * INSET) / last;
    let along = |index: u8| (WIDTH - last * half) / 2 + i32::from(index) * half;
    let centre = |cell: Cell| (along(cell.col), along(cell.row));
    let bar = |line: Cell, length, width| match line.row % 2 {
        0 => Rect::around(centre(line), length, width),
        _ => Rect::around(centre(line), width, length),
    };
    let of = |part| grid.cells().filter(move |&cell| DotsPart::of(cell) == part);
    let owned = |part| {
        let pieces = diagram.pieces.iter().filter(move |&&(cell, _)| DotsPart::of(cell) == part);
        pieces.filter_map(|&(cell, piece)| if let Piece::Of(side, _) = piece { Some((cell, side)) } else { None })
    };
    let stroke = (half / 10).clamp(3, 6) * 2;

    canvas.fill_rounded(PAPER, 14, theme.light);
    for line in of(DotsPart::Line) {
        canvas.fill(bar(line, 2 * half, 2), theme.light.mix(theme.dark, 10));
        canvas.cell_spot(line, bar(line, half * 6 / 5, (half * 4 / 5).min(2 * PAPER.x)));
    }
    for (square, side) in owned(DotsPart::Box) {
        canvas.fill(Rect::around(centre(square), 2 * half, 2 * half), theme.light.mix(paint_of(diagram, side), 28));
        canvas.stamp(art_of(diagram, side.into()), Rect::around(centre(square), half, half));
    }
    for line in of(DotsPart::Line).filter(|&line| is_marked(diagram, line, Mark::Last)) {
        canvas.fill(bar(line, 2 * half, stroke + 12), Paint::AMBER);
    }
    for (line, side) in owned(DotsPart::Line) {
        canvas.fill(bar(line, 2 * half, stroke), paint_of(diagram, side));
    }
    for dot in of(DotsPart::Dot) {
        canvas.stamp(Art::Dot(theme.dark), Rect::around(centre(dot), stroke + 12, stroke + 12));
    }
    for index in (0..grid.width).step_by(2) {
        for edge in [PAPER.x / 2, WIDTH - PAPER.x / 2] {
            theme.lettering(22).write_centred(canvas, (along(index), edge), &grid.column_label(index));
            theme.lettering(22).write_centred(canvas, (edge, along(index)), &grid.row_label(index));
        }
    }
}
