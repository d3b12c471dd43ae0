//! What the server does, one transaction at a time. Nothing here sends mail: it queues notices.
//!
//! A [`Desk`] is the work within one transaction. A `Visit` is a desk with a sender standing at it.

mod account;
mod announce;
mod bots;
mod challenge;
mod circular;
mod club;
mod delivery;
mod mail;
mod operator;
mod orders;
mod passwords;
mod post;
mod queries;
mod questions;
mod receipts;
mod repair;
mod secrecy;
mod sender;
mod settings;
mod stalls;
mod table;
mod throttle;
mod timers;
mod undelivered;
mod view;

use anyhow::Result;
use rand::rngs::StdRng;

pub use mail::Incoming;
pub use operator::Ruling;
pub use passwords::{Hashes, Hashing};
pub use repair::Rerated;

use self::{post::Post, sender::Sender};
use crate::{
    board::{Board, BoardId, Version},
    config::Config,
    phrase::Phrase,
    question::Question,
    store::Db,
    time::{Heartbeat, Time},
};

pub struct Desk<'a> {
    db: &'a mut Db,
    config: &'a Config,
    rng: &'a mut StdRng,
    now: Time,
    /// When what is being done was asked for: now, or when its mail reached the mailbox.
    asked_at: Time,
    heartbeat: Heartbeat,
    post: Post,
}

impl<'a> Desk<'a> {
    pub fn new(db: &'a mut Db, config: &'a Config, rng: &'a mut StdRng, now: Time, heartbeat: Heartbeat) -> Self {
        Self { db, config, rng, now, asked_at: now, heartbeat, post: Post::default() }
    }

    fn club_now(&self) -> Time {
        self.heartbeat.club_time_now(self.now)
    }
}

struct Visit<'a> {
    desk: Desk<'a>,
    hashes: &'a Hashes,
    /// When the mail reached the mailbox, in club time.
    arrived: Time,
    /// When it arrived by the system clock, if it has been set aside since, or a backup has been restored.
    set_aside_since: Option<Time>,
    sender: Sender,
    /// Until a command relays it.
    comment: Option<String>,
    /// The board that a refusal should show.
    focus: Option<BoardId>,
    /// The board that the mail is about, kept from reading the mail for its first command.
    loaded: Option<Board>,
    progress: Progress,
}

/// What a mail has come to so far.
#[derive(Clone, Copy, Debug, Default)]
struct Progress {
    effect: Effect,
    /// It asked for something by name, which a robot's reply does not.
    deliberate: bool,
    /// It may hold a password.
    secret: bool,
    /// The move of this mail, which a plan or an offer can follow.
    own_move: Option<OwnMove>,
    /// The sender has signed off.
    erased: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct OwnMove {
    board: BoardId,
    from: Version,
    /// `None` if a plan answered it at once.
    to: Option<Version>,
}

/// How much a mail changed, which decides the limit that it counts against.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Effect {
    #[default]
    Idle,
    /// The sender's own settings or plans.
    Housekeeping,
    /// A game, or something that happens only once. No limit applies.
    Advanced,
}

impl Progress {
    fn reach(&mut self, effect: Effect) {
        self.effect = self.effect.max(effect);
    }
}

/// Why a command stopped short. A refusal is committed with its explanation; a fault rolls the whole mail back.
enum Halt {
    Refused(Box<Refusal>),
    Fault(anyhow::Error),
}

struct Refusal {
    why: Phrase,
    /// What a `yes` would do instead.
    question: Option<Question>,
}

type Attempt<T = ()> = Result<T, Halt>;

impl From<Phrase> for Halt {
    fn from(why: Phrase) -> Self {
        Refusal { why, question: None }.into()
    }
}

impl From<Refusal> for Halt {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(Box::new(refusal))
    }
}

impl From<anyhow::Error> for Halt {
    fn from(fault: anyhow::Error) -> Self {
        Self::Fault(fault)
    }
}

fn refuse<T>(why: Phrase) -> Attempt<T> {
    Err(why.into())
}
