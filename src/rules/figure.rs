//! The kinds of piece that a diagram can show.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
}
