//! Starting positions: named, random or given as a FEN.

use rand::Rng;

use super::{GRID, Position, square};
use crate::{games::family::spread, rules::Cell};

/// The blocks of each layout's top left quarter. The other three mirror it.
pub const NAMED: &[(&str, &str)] = &[
    ("open", ""),
    ("dot", "d4"),
    ("pillars", "c5"),
    ("dice", "c5 d4"),
    ("diamond", "d5 c4"),
    ("plus", "d5 c4 d4"),
    ("fort", "c5 d5 c4 d4"),
    ("posts", "b6"),
    ("saltire", "b6 c5"),
    ("gates", "d7 a4"),
    ("compass", "d7 d6 a4 b4"),
    ("ring", "c6 b5"),
    ("rhombus", "d7 c6 b5 a4"),
    ("bridge", "a4 b4 c4"),
    ("river", "d7 d6 d5 d4"),
    ("lanes", "c7 c6 c5"),
    ("rails", "b5 c5 d5"),
    ("windows", "b6 c6 b5 c5"),
    ("court", "b6 c6 b5"),
    ("lattice", "b6 d6 b4 d4"),
];

/// The form to store: a name as it is, anything else as the board field of a FEN.
pub fn resolve(typed: &str, rng: &mut dyn Rng) -> Option<String> {
    match typed {
        "random" => Some(blocked(spread::random_blocks(GRID, rng)).board_field()),
        _ if NAMED.iter().any(|&(name, _)| name == typed) => Some(typed.into()),
        _ => typed.parse().ok().as_ref().map(Position::board_field),
    }
}

pub fn position(layout: &str) -> Option<Position> {
    let Some((_, quarter)) = NAMED.iter().find(|&&(name, _)| name == layout) else { return layout.parse().ok() };
    let quarter = GRID.read_cells(quarter).unwrap_or_default();
    Some(blocked(quarter.into_iter().flat_map(|cell| spread::reflections(GRID, cell))))
}

/// The layout that starts as a whole FEN does, by name if it has one.
pub fn of_fen(fen: &str) -> Option<String> {
    let start: Position = fen.parse().ok()?;
    let mut layouts = NAMED.iter().map(|&(name, _)| name.to_owned()).chain([start.board_field()]);
    layouts.find(|layout| position(layout) == Some(start))
}

/// Whether the pieces are in their corners, and a mirror that exchanges the colours leaves the blocks as they are.
pub fn is_fair(start: &Position) -> bool {
    let blocks = || GRID.cells().filter(|&cell| start.blocks >> square(cell) & 1 == 1);
    let left_to_right = blocked(blocks().map(|cell| Cell { col: GRID.width - 1 - cell.col, ..cell }));
    let top_to_bottom = blocked(blocks().map(|cell| Cell { row: GRID.height - 1 - cell.row, ..cell }));
    start.pieces == Position::START.pieces && [left_to_right.blocks, top_to_bottom.blocks].contains(&start.blocks)
}

fn blocked(cells: impl IntoIterator<Item = Cell>) -> Position {
    Position { blocks: cells.into_iter().fold(0, |blocks, cell| blocks | 1 << square(cell)), ..Position::START }
}
