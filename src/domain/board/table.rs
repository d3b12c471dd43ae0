//! The state of a board that is stored as JSON. A field that is added needs a default, so that old boards load.

use serde::{Deserialize, Serialize};

use super::{BoardId, Clock, Plans, Terms, Version, older};
use crate::{
    domain::time::ClubTime,
    rules::{Kind, Outcome, Seat},
    text::phrase::Phrase,
};

/// Everything about a board that its log does not say.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Table {
    pub terms: Terms,
    pub stage: Stage,
    /// `None` if the players were paired.
    pub challenger: Option<Seat>,
    pub seats: Vec<SeatState>,
    pub clock: Clock,
    /// A mail that may hold their move is in quarantine, so these seats' clocks stand still.
    #[serde(rename = "clock_held", deserialize_with = "older::seats")]
    pub held: Vec<Seat>,
    /// The turns whose mail has failed to arrive.
    #[serde(rename = "stall", default, deserialize_with = "older::list", skip_serializing_if = "Vec::is_empty")]
    pub stalls: Vec<Stall>,
    pub offer: Option<Offer>,
    /// The offers made at this position. Each can be made once.
    pub offered: Vec<(Seat, OfferKind)>,
    pub rematch: Option<BoardId>,
    /// What the challenger wrote with a challenge that is not yet proved.
    pub greeting: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub competition: Option<Competition>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "name", rename_all = "snake_case")]
pub enum Stage {
    /// Only the challenger knows, and may have been impersonated.
    Unproved {
        expires: ClubTime,
    },
    Invited {
        expires: ClubTime,
    },
    Playing,
    Over {
        ending: Ending,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ending {
    pub cause: Cause,
    /// Each seat's place, 0 being first. Empty when the board was cancelled.
    pub places: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Cause {
    Rules {
        reason: Option<Phrase>,
    },
    Resigned {
        seat: Seat,
    },
    Time {
        seat: Seat,
    },
    /// All who remained owed a sealed move, and ran out of time together.
    TimeForAll,
    Agreed,
    Adjudicated,
    Declined {
        seat: Seat,
    },
    Expired,
    /// Its tournament was cancelled, or both players have left that.
    CalledOff,
    /// The challenge was never proved, so nobody else ever hears of the board.
    Unproved,
}

/// What a board is played for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Competition {
    Tournament {
        name: String,
    },
    /// That of the board's game.
    Ladder,
}

/// What the table knows about one seat.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SeatState {
    pub accepted: bool,
    /// Has had a mail about this board.
    pub introduced: bool,
    /// A newcomer who has had the one `turn` that they get before they answer.
    pub nudged: bool,
    /// Has moved, and their answer waits for a computer player.
    pub owed_answer: bool,
    /// The news that their next letter will carry.
    pub untold: Vec<Phrase>,
    /// How much of the log they have been told.
    pub told: usize,
    pub plans: Plans,
    /// A queued move that was not legal when its turn came.
    pub misfire: Option<String>,
    /// How much time they have been spared because turn mails did not arrive.
    #[serde(default)]
    pub stalled_millis: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OfferKind {
    Draw,
    Undo,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    #[serde(rename = "wish")]
    pub kind: OfferKind,
    pub by: Seat,
    /// The seats that have yet to accept.
    pub waiting: Vec<Seat>,
}

/// The trouble with one turn's mail, over all the times that it is sent.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stall {
    pub(super) seat: Seat,
    pub(super) version: Version,
    /// The seat's `stalled_millis` before this turn.
    pub(super) millis_before: i64,
    /// `None` while the letter is on its way again, and once the allowance is spent.
    pub(super) since: Option<ClubTime>,
    pub(super) opponents_told: bool,
}

impl Competition {
    /// The value of `X-Turnpost-Tournament`. A ladder's has two words, so it is no tournament's name.
    pub fn name(&self, kind: &Kind) -> String {
        match self {
            Self::Tournament { name } => name.clone(),
            Self::Ladder => format!("{} ladder", kind.about.name),
        }
    }
}

impl Ending {
    pub fn is_cancelled(&self) -> bool {
        self.places.is_empty()
    }

    /// Nobody wins a draw that was agreed or ruled, even if someone who was out by then has lost it.
    pub fn winners(&self) -> Vec<Seat> {
        let leaders = self.leaders();
        let is_draw = matches!(self.cause, Cause::Agreed | Cause::Adjudicated | Cause::TimeForAll) && leaders.len() > 1;
        if is_draw { Vec::new() } else { leaders }
    }

    /// Those who drew, if there are others who lost.
    pub fn drawn_between(&self) -> Vec<Seat> {
        if self.winners().is_empty() { self.leaders() } else { Vec::new() }
    }

    /// Those in first place; nobody if all are.
    fn leaders(&self) -> Vec<Seat> {
        Outcome { places: self.places.clone(), reason: None }.winners().into_iter().map(Seat).collect()
    }
}
