//! The kinds of piece that a diagram can show.

use serde::{Deserialize, Serialize};

use super::grid::Grid;
use crate::text::phrase::{Phrase, say};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Figure {
    /// A stone, disc, man or checker.
    Plain,
    /// A king in draughts.
    Crowned,
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
    // Xiangqi has these, a king and pawns.
    Adviser,
    Elephant,
    Horse,
    Chariot,
    Cannon,
    // Shogi has these, and all those of chess but the queen.
    Gold,
    Silver,
    Lance,
    /// A promoted rook.
    Dragon,
    /// A promoted bishop.
    DragonHorse,
    PromotedSilver,
    PromotedKnight,
    PromotedLance,
    /// A promoted pawn.
    Tokin,
}

impl Figure {
    /// What so many of them are called on this board.
    pub fn name(self, grid: Grid, count: usize) -> Phrase {
        say!(spoken_figure, figure = self, count, family = grid.chess_family())
    }

    /// Whether it is the reverse of a shogi piece.
    pub fn is_promoted(self) -> bool {
        use Figure::{Dragon, DragonHorse, PromotedKnight, PromotedLance, PromotedSilver, Tokin};
        matches!(self, Dragon | DragonHorse | PromotedSilver | PromotedKnight | PromotedLance | Tokin)
    }
}
