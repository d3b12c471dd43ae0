//! What lies beside a board, or in place of one: rows of cards, dice and pieces, and a table of scores.

use serde::{Deserialize, Serialize};

use super::{Figure, Side};
use crate::text::phrase::Phrase;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Row {
    /// A word or two: "Hand", "Stock".
    pub label: Phrase,
    pub owner: Option<Side>,
    pub items: Vec<Item>,
    /// Whether it lies over the board, and not under it.
    pub is_above: bool,
    /// Whether a picture puts it on one line with the row before.
    pub is_beside: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Item {
    pub thing: Thing,
    /// Its name as a [`super::Touch::Thing`].
    pub touch: Option<String>,
    /// Whether it stands out, as what was just played or has been picked does.
    pub is_marked: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Thing {
    Card(Card),
    /// A card with only a number on it.
    Number(u8),
    FaceDown,
    /// So many cards, face down on each other.
    Pile(u8),
    Die(u8),
    /// A die that is only to be looked at, and takes less room.
    SmallDie(u8),
    HiddenDie,
    /// So many pieces of one kind.
    Pieces(Side, Figure, u8),
    Ship {
        length: u8,
        is_sunk: bool,
    },
    /// Room between groups, such as melds.
    Gap,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Card {
    /// From 1 for the ace to 13 for the king.
    pub rank: u8,
    pub suit: Suit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Suit {
    Clubs,
    Diamonds,
    Hearts,
    Spades,
}

/// One line of a table that has a column for each side.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ScoreLine {
    pub label: Phrase,
    /// Its name as a [`super::Touch::Thing`].
    pub touch: Option<String>,
    pub scores: Vec<Score>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Score {
    Blank,
    Points(u16),
    /// What its side scored last.
    Latest(u16),
    /// What its side would score by choosing this line now.
    Offered(u16),
}

/// One side's places on a cribbage board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pegs {
    /// The score before it last rose.
    pub back: u16,
    pub front: u16,
}

impl Pegs {
    /// The hole that wins, just past the end of the track.
    pub const GAME: u16 = 121;
}

impl Row {
    pub fn new(label: Phrase, items: impl IntoIterator<Item = impl Into<Item>>) -> Self {
        let items = items.into_iter().map(Into::into).collect();
        Self { label, owner: None, items, is_above: false, is_beside: false }
    }

    pub fn of(self, owner: Side) -> Self {
        Self { owner: Some(owner), ..self }
    }

    pub fn above(self) -> Self {
        Self { is_above: true, ..self }
    }

    pub fn beside(self) -> Self {
        Self { is_beside: true, ..self }
    }
}

impl Thing {
    pub fn touched_as(self, name: impl Into<String>) -> Item {
        Item { touch: Some(name.into()), ..self.into() }
    }
}

impl Item {
    pub fn marked_if(self, is_marked: bool) -> Self {
        Self { is_marked, ..self }
    }
}

impl From<Thing> for Item {
    fn from(thing: Thing) -> Self {
        Self { thing, touch: None, is_marked: false }
    }
}

impl Card {
    /// As printed in its corner: `A`, `10`, `K`.
    pub fn index(self) -> String {
        match self.rank {
            1 => "A".into(),
            11 => "J".into(),
            12 => "Q".into(),
            13 => "K".into(),
            pips => pips.to_string(),
        }
    }
}

impl Suit {
    pub const ALL: [Self; 4] = [Self::Clubs, Self::Diamonds, Self::Hearts, Self::Spades];

    pub fn letter(self) -> char {
        ['c', 'd', 'h', 's'][self as usize]
    }
}
