//! The moves, and how they are written.

use crate::{games::family::cards, rules::Card};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Pass,
    Take(Discard),
    Stock,
    /// A draw from the stock, with the discard chosen before the card is seen.
    Unseen(Unseen),
    Discard(Discard),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Discard {
    pub card: Card,
    pub knocks: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unseen {
    Held(Card),
    Drawn,
}

impl Move {
    pub fn write(self) -> String {
        let discard =
            |Discard { card, knocks }| format!("{}{}", if knocks { "knock:" } else { "" }, cards::write(card));
        match self {
            Self::Pass => "pass".into(),
            Self::Take(chosen) => format!("take,{}", discard(chosen)),
            Self::Stock => "stock".into(),
            Self::Unseen(Unseen::Held(card)) => format!("stock,{}", cards::write(card)),
            Self::Unseen(Unseen::Drawn) => "stock,drawn".into(),
            Self::Discard(chosen) => discard(chosen),
        }
    }
}
