//! The entries of a game's log. The options and the log are the whole game.

use super::Seat;

/// In a game with dice, the move that asks for them and does nothing else.
pub const ROLL: &str = "roll";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// In canonical notation. A run is played as one move, and enters the log step by step.
    Move(String),
    /// The move of one of several seats that move at once.
    Sealed(Seat, String),
    Skip,
    /// A roll or a deal, as the game wrote it. It is empty in an observation that may not show it.
    Chance(String),
    Swap,
    /// A resignation or a forfeit.
    Leave(Seat),
    /// In an observation, a move that the viewer may not know. It is never played or stored.
    Unseen,
}

impl Action {
    pub fn is_ply(&self) -> bool {
        !matches!(self, Self::Chance(_) | Self::Leave(_))
    }

    /// What a player types for it, if players do.
    pub fn notation(&self) -> Option<&str> {
        match self {
            Self::Move(text) | Self::Sealed(_, text) => Some(text),
            Self::Swap => Some("swap"),
            _ => None,
        }
    }
}
