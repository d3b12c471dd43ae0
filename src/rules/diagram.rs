//! A position as data. Games describe boards and never draw them; `render/` draws and knows no game.

use serde::{Deserialize, Serialize};

use super::{Cell, Figure, Grid, Labels, Pegs, Row, ScoreLine, Sea, Side, Surface};
use crate::text::phrase::{Phrase, say};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagram {
    pub grid: Grid,
    /// Draw it turned half round, for the player at the top.
    pub turned: bool,
    pub pieces: Vec<(Cell, Piece)>,
    pub marks: Vec<(Cell, Mark)>,
    /// One for each side, in order.
    pub panels: Vec<Panel>,
    /// Dice to show, if any.
    pub dice: Vec<u8>,
    /// Short 7-bit lines for under the board: "Komi 7.5", "Cube: 2".
    pub notes: Vec<Phrase>,
    /// Cards, dice and pieces that are not on the board.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rows: Vec<Row>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub scores: Vec<ScoreLine>,
    /// One for each side, if there is a cribbage board.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pegs: Vec<Pegs>,
    /// See [`Surface::Sea`].
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub seas: Vec<Sea>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Piece {
    Of(Side, Figure),
    /// A blocked square, a hole or a burnt square.
    Block,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mark {
    /// Where the last move landed.
    Last,
    /// Where it came from, or passed through.
    From,
    /// A piece that it turned.
    Flipped,
    /// Where it took a piece, or a stone that is counted as dead.
    Captured,
    /// Part of the winning line or group.
    Winning,
    /// A king in check.
    Threatened,
    Territory(Side),
    /// On the middle cell of a small board that a side has won.
    Won(Side),
    /// On the middle cell of the small board where the next move must be made.
    Next,
    /// The viewer cannot see what stands there.
    Fog,
}

/// What is shown beside the board for one side.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Panel {
    pub colour: Colour,
    /// The side's letter on a text board: `x`, `O`. Chess figures use their own, upper case for White.
    pub symbol: char,
    /// Short and 7-bit: "12 pieces", "3 captured".
    pub score: Option<Phrase>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Colour {
    Black,
    White,
    Red,
    Blue,
    Green,
    Yellow,
    /// The first and second players of shogi, whose pieces have no colour.
    Sente,
    Gote,
}

impl Colour {
    /// What a side of this colour is called.
    pub fn name(self) -> Phrase {
        say!(colour_name, colour = self)
    }
}

impl Diagram {
    pub fn new(grid: Grid, panels: Vec<Panel>) -> Self {
        let (pieces, marks, dice, notes, rows, scores, pegs, seas) = Default::default();
        Self { grid, turned: false, pieces, marks, panels, dice, notes, rows, scores, pegs, seas }
    }

    /// A bare table, for cards and dice.
    pub fn without_board(panels: Vec<Panel>) -> Self {
        Self::new(Grid::square(0, Surface::Baize, Labels::Reading), panels)
    }

    pub fn sides(&self) -> impl Iterator<Item = Side> + use<> {
        Side::all(self.panels.len())
    }

    pub fn has_board(&self) -> bool {
        self.grid.width > 0
    }
}

impl Panel {
    pub fn new(colour: Colour, symbol: char, score: impl Into<Option<Phrase>>) -> Self {
        Self { colour, symbol, score: score.into() }
    }
}
