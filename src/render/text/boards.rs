//! Lays out each surface in characters.

use super::{
    char_grid::CharGrid,
    dots, eastern, nested, pits, seas, shapes,
    signs::{letter, sign},
};
use crate::{
    render::{Captions, as_seen, is_dark_square, is_marked, is_star_point, labels_at},
    rules::{Cell, Diagram, Labels, Mark, Surface},
};

/// Room at the left for the labels of rows.
const MARGIN: usize = 6;

pub fn draw(diagram: &Diagram, captions: &Captions, names: &[String]) -> CharGrid {
    let mut chars = CharGrid::default();
    match diagram.grid.surface {
        Surface::Xiangqi | Surface::Shogi => eastern::draw(&mut chars, diagram),
        Surface::Pits => pits::draw(&mut chars, diagram),
        Surface::Dots => dots::draw(&mut chars, diagram),
        Surface::Nested => nested::draw(&mut chars, diagram),
        Surface::Sea => seas::draw(&mut chars, diagram, captions, names),
        Surface::Track => track(&mut chars, diagram, captions),
        Surface::Rhombus | Surface::Hexagon | Surface::Triangle => hexes(&mut chars, diagram),
        Surface::Mills => {
            let place = shapes::mills(&mut chars, diagram);
            cells(&mut chars, diagram, place);
        }
        Surface::Star => {
            let place = shapes::star(&mut chars, diagram);
            cells(&mut chars, diagram, place);
        }
        _ => squares(&mut chars, diagram),
    }
    chars
}

fn cells(chars: &mut CharGrid, diagram: &Diagram, place: impl Fn(Cell) -> (usize, usize)) {
    let grid = diagram.grid;
    for cell in grid.cells() {
        let empty = match grid.surface {
            Surface::Points if is_star_point(grid, cell) => '+',
            _ if grid.labels == Labels::Draughts && !is_dark_square(grid, cell) => ' ',
            _ => '.',
        };
        let (x, y) = place(as_seen(diagram, cell));
        chars.put(x, y, sign(diagram, cell, empty));
        if is_marked(diagram, cell, Mark::Last) {
            chars.bracket(x, y);
        }
    }
}

fn squares(chars: &mut CharGrid, diagram: &Diagram) {
    let grid = diagram.grid;
    let place = |seen: Cell| (MARGIN + 2 * usize::from(seen.col), 2 + usize::from(seen.row));
    let (left, right, bottom) = (MARGIN - 2, MARGIN + 2 * usize::from(grid.width), 2 + usize::from(grid.height));
    let edge = format!("+{}+", "-".repeat(right - left - 1));
    chars.write(left, 1, &edge);
    chars.write(left, bottom, &edge);
    // Where a column alone is a move, a line of bare labels would be a list of moves.
    let label_lines = if grid.labels == Labels::Columns { [1, bottom] } else { [0, bottom + 1] };
    for seen in grid.cells() {
        let (x, y) = place(seen);
        if seen.row == 0 {
            let (column, _) = labels_at(diagram, seen);
            label_lines.iter().for_each(|&line| chars.write(x, line, &column));
        }
        if seen.col == 0 {
            let (_, row) = labels_at(diagram, seen);
            chars.write_ending(left, y, &format!("{row} |"));
            chars.write(right, y, &format!("| {row}"));
        }
        if grid.labels == Labels::Draughts {
            chars.write_ending(right + x, y, &grid.name(as_seen(diagram, seen)));
        }
    }
    cells(chars, diagram, place);
}

/// Each label stands where its row or column would have one more cell.
fn hexes(chars: &mut CharGrid, diagram: &Diagram) {
    let grid = diagram.grid;
    let (is_rhombus, leans_right) = (grid.surface == Surface::Rhombus, grid.surface != Surface::Hexagon);
    let place = |Cell { col, row }: Cell| {
        let slant = if leans_right { row } else { grid.height - row };
        (MARGIN + 2 * usize::from(col) + usize::from(slant), 1 + usize::from(row))
    };
    let lacks =
        |col: Option<u8>, row: Option<u8>| !col.zip(row).is_some_and(|(col, row)| grid.contains(Cell { col, row }));
    for seen @ Cell { col, row } in grid.cells() {
        let ((x, y), (column_label, row_label)) = (place(seen), labels_at(diagram, seen));
        if lacks(Some(col), row.checked_sub(1)) {
            chars.write(if leans_right { x - 1 } else { x + 1 + usize::from(row > 0) }, y - 1, &column_label);
        }
        if lacks(col.checked_sub(1), Some(row)) {
            chars.write_ending(x - 3, y, &row_label);
        }
        if is_rhombus && row + 1 == grid.height {
            chars.write(x + 1, y + 1, &column_label);
        }
        if is_rhombus && col + 1 == grid.width {
            chars.write(x + 3, y, &row_label);
        }
    }
    cells(chars, diagram, place);
}

fn track(chars: &mut CharGrid, diagram: &Diagram, captions: &Captions) {
    const STACK: usize = 5;
    const BOTTOM: usize = 2 * STACK + 2;
    let half = "-".repeat(18);
    for y in 0..=BOTTOM {
        let blank = format!("|{0:18}|{1:3.3}|{0:18}|", "", if y == STACK + 1 { captions.bar.as_str() } else { "" });
        chars.write(0, y, &if y % BOTTOM == 0 { format!("+{half}+---+{half}+") } else { blank });
    }
    for cell in diagram.grid.cells() {
        let x = 2 + 3 * usize::from(cell.col) + [6, 7, 13].iter().filter(|&&wall| cell.col >= wall).count();
        let line = |depth: usize| if cell.row == 0 { depth } else { BOTTOM - depth };
        let stack: Vec<_> = diagram.pieces.iter().filter(|&&(at, _)| at == cell).map(|&(_, piece)| piece).collect();
        if cell.col == 13 {
            if let Some(&piece) = stack.first() {
                chars.write(x - 1, line(1), &format!("{} {}: {}", letter(diagram, piece), captions.off, stack.len()));
            }
            continue;
        }
        if cell.col != 6 {
            chars.write_ending(x, line(0), &diagram.grid.name(cell));
        }
        chars.put(x, line(1), sign(diagram, cell, if cell.col == 6 { ' ' } else { '.' }));
        for (depth, &piece) in (1..=STACK).zip(&stack) {
            chars.put(x, line(depth), letter(diagram, piece));
        }
        if stack.len() > STACK {
            chars.write_ending(x, line(STACK), &stack.len().to_string());
        }
        if is_marked(diagram, cell, Mark::Last) {
            // A count of two digits leaves no room for brackets.
            chars.bracket(x, line(stack.len().clamp(1, if stack.len() > 9 { STACK - 1 } else { STACK })));
        }
    }
}
