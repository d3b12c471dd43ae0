//! What is known and done so far about the mail in hand.

use anyhow::{Context, Result};

use super::{passwords::Hashes, sender::Sender};
use crate::{
    club::{Actor, Club, Seen},
    domain::{
        board::{Board, BoardId, Version},
        time::WallTime,
    },
    rules::Seat,
};

pub struct Handler<'a, 'club> {
    pub club: &'a mut Club<'club>,
    pub hashes: &'a Hashes,
    /// When the mail arrived, if it has been set aside since: in quarantine, over a limit, or by a restore.
    pub set_aside_since: Option<WallTime>,
    /// The board that the mail is about, kept from reading the mail for its first command.
    pub loaded: Option<Board>,
    pub state: State,
}

/// All that a command can change outside the club. A refused command leaves it as it was.
#[derive(Clone)]
pub struct State {
    pub sender: Sender,
    /// Until a command relays it.
    pub comment: Option<String>,
    pub effect: Effect,
    /// The mail asked for something by name, which a robot's reply does not.
    pub deliberate: bool,
    /// The mail may hold a password.
    pub secret: bool,
    /// The move of this mail, which a plan or an offer can follow.
    pub own_move: Option<OwnMove>,
    /// The sender has signed off.
    pub erased: bool,
    /// The orders are held ones, whose moves have been put into English already.
    pub is_releasing: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OwnMove {
    pub board: BoardId,
    pub from: Version,
    /// `None` if a plan answered it at once.
    pub to: Option<Version>,
}

/// How much a command changed, which decides the limit that its mail counts against.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    Idle,
    /// The sender's own settings or plans.
    Housekeeping,
    /// A game, or something that happens only once. No limit applies.
    Advanced,
}

/// The board that an order is about, and what its sender saw of it.
#[derive(Clone, Copy)]
pub struct Target {
    pub board: Option<BoardId>,
    pub seen: Seen,
}

impl State {
    pub fn new(sender: Sender) -> Self {
        Self {
            sender,
            comment: None,
            effect: Effect::Idle,
            deliberate: false,
            secret: false,
            own_move: None,
            erased: false,
            is_releasing: false,
        }
    }

    /// Puts words that were waiting before those of this mail.
    pub fn add_to_comment(&mut self, earlier: Option<String>) {
        self.comment =
            earlier.into_iter().chain(self.comment.take()).reduce(|first, second| format!("{first}\n\n{second}"));
    }
}

impl Handler<'_, '_> {
    pub async fn load(&mut self, id: BoardId) -> Result<Board> {
        match self.loaded.take().filter(|board| board.id == id) {
            Some(board) => Ok(board),
            None => self.club.db.board(id).await,
        }
    }

    pub fn seat_at(&self, board: &Board) -> Option<Seat> {
        board.seat_of(self.state.sender.player.as_ref()?.id)
    }

    /// The sender as a player, who is made if need be.
    pub async fn actor(&mut self) -> Result<Actor> {
        if self.state.sender.player.is_none() {
            self.state.sender.player = Some(self.club.player_for(&self.state.sender.address).await?);
            self.welcome().await?;
        }
        self.state.sender.actor().context("the sender was just made a player")
    }

    /// From here on, whatever the sender's player is told goes into the answer. Proved mail makes them a member.
    pub async fn welcome(&mut self) -> Result<()> {
        let sender = &mut self.state.sender;
        self.club.drafts.answering = sender.player.as_ref().map(|player| player.id);
        let is_proved = sender.is_proved();
        match &mut sender.player {
            Some(player) if is_proved => {
                if !player.proved && player.settings.language.is_none() {
                    player.settings.language = sender.language.map(|language| language.code().into());
                }
                self.club.welcome(player, &sender.address).await
            }
            _ => Ok(()),
        }
    }
}
