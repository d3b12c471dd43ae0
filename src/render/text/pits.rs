//! Two rows of pits between two stores. The letters stand in the frame, since a bare row of them would be a run.

use super::char_grid::CharGrid;
use crate::{
    render::{holes, is_marked},
    rules::{Diagram, Mark},
};

const PITCH: usize = 6;

pub fn draw(chars: &mut CharGrid, diagram: &Diagram) {
    let (edge, walls) = ("+-----".repeat(8) + "+", "|     ".repeat(8) + "|");
    let between = format!("|     {}+     |", "+-----".repeat(6));
    for (y, line) in [&edge, &walls, &between, &walls, &edge].into_iter().enumerate() {
        chars.write(0, y, line);
    }
    for hole in holes(diagram) {
        let (x, row) = (PITCH * usize::from(hole.seen.col) + PITCH / 2, usize::from(hole.seen.row));
        let marked = |mark| is_marked(diagram, hole.cell, mark);
        let count = match hole.seeds {
            0 if marked(Mark::Captured) => "~".into(),
            0 if marked(Mark::From) => "*".into(),
            0 if !hole.is_store => ".".into(),
            seeds => seeds.to_string(),
        };
        let count = if marked(Mark::Last) { format!("({count})") } else { format!("{count} ") };
        chars.write_ending(x + 1, if hole.is_store { 2 } else { 1 + 2 * row }, &count);
        if hole.is_store {
            chars.put(x, 1 + 2 * row, diagram.panels.get(hole.side.0).map_or(' ', |panel| panel.symbol));
        } else {
            chars.write(x - 1, 4 * row, &format!(" {} ", diagram.grid.name(hole.cell)));
        }
    }
}
