//! What a letter asked. It is stored with the letter, and a reply of `yes` carries it out, once.

use serde::{Deserialize, Serialize};

use crate::{
    domain::{
        address::Address,
        board::{BoardId, OfferKind, Version},
        ids::LetterId,
        player::PlayerId,
    },
    rules::Seat,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "about", rename_all = "snake_case")]
pub enum Question {
    Held(Held),
    Offer {
        by: Seat,
        #[serde(rename = "wish")]
        kind: OfferKind,
    },
    /// Which of several things was meant. `yes` answers neither that, nor the `offer` that was open beside it.
    Which {
        offer: Option<(Seat, OfferKind)>,
    },
    /// Which game to play against these opponents. A welcome names none.
    Game {
        opponents: Vec<String>,
    },
    Password(NewPassword),
    /// Asked at an address that would join a player. If `keep` is given, the player's other addresses go.
    Join {
        player: PlayerId,
        keep: Option<Vec<Address>>,
    },
    Signoff,
    Stop,
    /// The letter is about a tournament, which `show` and `export` then mean. To an invitation, `accept` joins it.
    Tournament {
        name: String,
        season: Option<u32>,
        is_invitation: bool,
    },
    /// The letter shows this game's ladder, which `join` and `challenge` then mean.
    Ladder {
        game: String,
    },
}

impl Question {
    /// Whether `yes` and `no` are the answers to offer.
    pub fn takes_yes(&self) -> bool {
        self.holds_something() && !matches!(self, Self::Password(NewPassword { must_repeat: true, .. }))
    }

    /// Whether something waits on the answer. A letter can ask only one such question.
    pub fn holds_something(&self) -> bool {
        !matches!(
            self,
            Self::Offer { .. } | Self::Which { .. } | Self::Game { .. } | Self::Tournament { .. } | Self::Ladder { .. }
        )
    }

    pub fn is_tournament_invitation(&self) -> bool {
        matches!(self, Self::Tournament { is_invitation: true, .. })
    }
}

/// Commands that lacked proof, or a move that was not quite clear.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Held {
    /// Kept as text, since the mail commands are the format that never changes. None holds a password.
    pub lines: Vec<HeldLine>,
    pub comment: Option<String>,
    /// The unknown address that they came from.
    pub alias: Option<Address>,
    /// The letter that they answered, whose own question a held `yes` refers to.
    pub answering: Option<LetterId>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HeldLine {
    pub text: String,
    pub position: Option<(BoardId, Version)>,
    /// The offer that was open then, which is the only one that the line can answer.
    pub offer: Option<(Seat, OfferKind)>,
}

/// A `signup` or a `reset password`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NewPassword {
    pub hash: String,
    pub handle: Option<String>,
    pub addresses: Vec<Address>,
    pub revoke_keys: bool,
    /// The player exists, and a forger may have chosen the password, so `yes` is not enough.
    pub must_repeat: bool,
}
