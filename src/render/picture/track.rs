//! The backgammon board.

use super::art::Art;
use super::canvas::{Canvas, Rect};
use super::lettering::Lettering;
use super::paint::Paint;
use super::size::WIDTH;
use super::theme::{Theme, art_of, paint_of};
use crate::render::is_marked;
use crate::rules::{Cell, Diagram, Mark, Piece};

pub const HEIGHT: i32 = FIELD + 2 * TOP;
const PITCH: i32 = 43;
const LEFT: i32 = (WIDTH - 14 * PITCH - GAP) / 2;
const TOP: i32 = 40;
/// Between the board and the tray.
const GAP: i32 = 8;
const STACK: i32 = 5;
const STEP: i32 = PITCH - 2;
const FIELD: i32 = 2 * STACK * STEP + 60;
const BAR: u8 = 6;
const TRAY: u8 = 13;
const POINTS: [Paint; 2] = [Paint::hex(0xa9503c), Paint::hex(0x7c9a86)];

pub fn draw(canvas: &mut Canvas, diagram: &Diagram, theme: &Theme) {
    for col in [0, BAR + 1] {
        canvas.fill(Rect::new(left_of(col), TOP, 6 * PITCH, FIELD), theme.light);
    }
    for cell in diagram.grid.cells() {
        let stack: Vec<_> = diagram.pieces.iter().filter(|&&(at, _)| at == cell).map(|&(_, piece)| piece).collect();
        canvas.cell_spot(cell, strip(cell, 0, FIELD / 2));
        match cell.col {
            TRAY => tray(canvas, diagram, theme, cell, &stack),
            BAR => checkers(canvas, diagram, cell, &stack),
            _ => {
                point(canvas, diagram, theme, cell);
                checkers(canvas, diagram, cell, &stack);
            }
        }
    }
}

fn left_of(col: u8) -> i32 {
    LEFT + PITCH * i32::from(col) + if col == TRAY { GAP } else { 0 }
}

/// A strip of a cell's column, `depth` in from its edge of the board.
fn strip(cell: Cell, depth: i32, height: i32) -> Rect {
    let y = if cell.row == 0 { TOP + depth } else { TOP + FIELD - depth - height };
    Rect::new(left_of(cell.col), y, PITCH, height)
}

fn write_in(canvas: &mut Canvas, lettering: Lettering, rect: Rect, text: &str) {
    lettering.write_centred(canvas, (rect.x + rect.width / 2, rect.y + rect.height / 2), text);
}

fn point(canvas: &mut Canvas, diagram: &Diagram, theme: &Theme, cell: Cell) {
    let paint = POINTS[usize::from(cell.col + cell.row + u8::from(cell.col > BAR)) % 2];
    canvas.stamp(Art::Spike { paint, hanging: cell.row == 0 }, strip(cell, 0, STACK * STEP - 8));
    write_in(canvas, theme.lettering(20), strip(cell, -TOP + 2, TOP), &diagram.grid.name(cell));
}

fn checkers(canvas: &mut Canvas, diagram: &Diagram, cell: Cell, stack: &[Piece]) {
    let slot = |depth: i32| strip(cell, depth * STEP, PITCH);
    if cell.col == BAR {
        // A dark checker needs a pale edge on the dark bar.
        (0..STACK).zip(stack).for_each(|(depth, _)| canvas.stamp(Art::Dot(Paint::hex(0xc9b08c)), slot(depth)));
    }
    for (depth, &piece) in (0..STACK).zip(stack) {
        canvas.stamp(art_of(diagram, piece), slot(depth));
    }
    let shown = STACK.min(stack.len() as i32);
    if let Some(&Piece::Of(side, _)) = stack.get(STACK as usize) {
        let paint = paint_of(diagram, side);
        canvas.stamp(Art::Dot(paint), slot(STACK - 1).grown(-6));
        write_in(canvas, Lettering { size: 22, paint: paint.contrast() }, slot(STACK - 1), &stack.len().to_string());
    }
    if is_marked(diagram, cell, Mark::From) {
        canvas.stamp(Art::Dot(Paint::AMBER), slot(shown).grown(-15));
        canvas.stamp(Art::Ring(Paint::INK, 10), slot(shown).grown(-14));
    }
    if is_marked(diagram, cell, Mark::Last) {
        canvas.stamp(Art::Ring(Paint::hex(0xf5a80f), 13), slot((shown - 1).max(0)));
    }
    if is_marked(diagram, cell, Mark::Captured) {
        canvas.stamp(Art::Cross(Paint::SCARLET), slot((shown - 1).max(0)).grown(-13));
    }
}

/// Checkers that are borne off lie on edge.
fn tray(canvas: &mut Canvas, diagram: &Diagram, theme: &Theme, cell: Cell, stack: &[Piece]) {
    const THICKNESS: i32 = 13;
    canvas.fill(strip(cell, 0, FIELD / 2 - GAP / 2), theme.frame.mix(theme.light, 32));
    for (depth, &piece) in (0..15).zip(stack) {
        let Piece::Of(side, _) = piece else { continue };
        let place = strip(cell, 1 + depth * THICKNESS, THICKNESS + 2).grown(-2);
        canvas.fill_rounded(place, 3, paint_of(diagram, side));
    }
    if !stack.is_empty() {
        write_in(canvas, theme.lettering(20), strip(cell, FIELD / 2 - TOP, TOP - GAP), &stack.len().to_string());
    }
    write_in(canvas, theme.lettering(20), strip(cell, -TOP + 2, TOP), &diagram.grid.name(cell));
}
