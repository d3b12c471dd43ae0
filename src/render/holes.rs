//! The pits and stores of a board for sowing, which text, pictures and speech all count.

use super::cells::as_seen;
use crate::rules::{Cell, Diagram, Side};

pub struct Hole {
    pub cell: Cell,
    /// Where it is drawn.
    pub seen: Cell,
    pub side: Side,
    pub is_store: bool,
    pub seeds: usize,
}

impl Hole {
    pub fn at(diagram: &Diagram, cell: Cell) -> Self {
        Self {
            cell,
            seen: as_seen(diagram, cell),
            side: Side::second_if(cell.row == 0),
            is_store: cell.col == 0 || cell.col + 1 == diagram.grid.width,
            seeds: diagram.pieces.iter().filter(|&&(at, _)| at == cell).count(),
        }
    }
}

/// In the order of sowing, from the first side's first pit.
pub fn holes(diagram: &Diagram) -> impl Iterator<Item = Hole> {
    let width = diagram.grid.width;
    let (bottom, top) =
        ((1..width).map(|col| Cell { col, row: 1 }), (1..width).map(|col| Cell { col: col - 1, row: 0 }));
    bottom.chain(top.rev()).map(|cell| Hole::at(diagram, cell))
}
