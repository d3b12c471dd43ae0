//! How a move is made on a screen: as a sequence of touches.

use super::{Cell, Diagram};
use crate::text::phrase::{Phrase, say};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Touch {
    Cell(Cell),
    /// Something else in the picture, such as a card or a piece in hand, by the name under which it is drawn.
    Thing(String),
    /// A choice that is not in the picture. `word` tells it from the others that are on offer with it.
    Button {
        word: String,
        label: Phrase,
    },
}

/// How far some touches have come towards a move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Progress<Move = String> {
    /// What can be touched now.
    pub next: Vec<Touch>,
    /// The move that they make as they stand, though more touches may make another.
    pub made: Option<Move>,
    /// The mover's board part way through the move, if it looks different.
    pub diagram: Option<Diagram>,
    /// A sentence that says what to touch, where that is not plain.
    pub hint: Option<Phrase>,
}

impl Touch {
    pub fn thing(name: impl Into<String>) -> Self {
        Self::Thing(name.into())
    }

    /// A button that bears a word of the game's notation.
    pub fn button(word: impl Into<String>) -> Self {
        let word = word.into();
        Self::Button { label: say!(touch_button, word), word }
    }

    pub fn labelled(word: impl Into<String>, label: Phrase) -> Self {
        Self::Button { word: word.into(), label }
    }

    pub fn cell(&self) -> Option<Cell> {
        if let Self::Cell(cell) = *self { Some(cell) } else { None }
    }

    /// A short text that differs for touches that differ, by which a page names them.
    pub fn id(&self) -> String {
        match self {
            Self::Cell(Cell { col, row }) => format!("{col}.{row}"),
            Self::Thing(name) => format!("thing:{name}"),
            Self::Button { word, .. } => format!("button:{word}"),
        }
    }
}

impl From<Cell> for Touch {
    fn from(cell: Cell) -> Self {
        Self::Cell(cell)
    }
}

impl<Move> Progress<Move> {
    pub fn new(next: Vec<Touch>, made: Option<Move>) -> Self {
        Self { next, made, diagram: None, hint: None }
    }

    pub fn map<Other>(self, convert: impl FnOnce(Move) -> Other) -> Progress<Other> {
        Progress { next: self.next, made: self.made.map(convert), diagram: self.diagram, hint: self.hint }
    }
}
