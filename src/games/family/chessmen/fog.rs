//! A chessboard of which a viewer sees only some squares.

use super::{
    Board, Cells,
    western::{GRID, Western},
};
use crate::rules::{Diagram, Mark, Side};

impl Western {
    /// What a side, or else the public, knows from seeing some squares. It is built up from nothing, so that whatever
    /// a position comes to hold is secret until it is added here.
    pub fn within(&self, sight: Cells, viewer: Option<Side>) -> Self {
        let (whole, mut board) = (&self.board, Board::empty(self.board.army));
        for (cell, man) in whole.men(Side::FIRST).chain(whole.men(Side::SECOND)).filter(|&(cell, _)| sight.has(cell)) {
            board.put(cell, man);
        }
        (board.mover, board.plies) = (whole.mover, whole.plies);
        board.last = whole.last.filter(|_| viewer == Some(whole.mover.opponent()));
        board.captured = viewer.map_or(Cells::NONE, |_| whole.captured);
        let castling = viewer.map_or(Cells::NONE, |side| self.castling & whole.cells_of(side));
        Self { board, castling, passed: None, idle_plies: 0, promotions: self.promotions }
    }
}

/// Covers all that is out of sight.
pub fn cover(diagram: &mut Diagram, sight: Cells) {
    diagram.marks.extend((Cells::all(GRID) - sight).iter().map(|cell| (cell, Mark::Fog)));
}
