//! The club as one transaction sees it.

use anyhow::Result;
use rand::rngs::StdRng;

use super::drafts::Drafts;
use crate::{
    config::Config,
    domain::{
        address::Address,
        player::Player,
        time::{ClubTime, Heartbeat, WallTime},
    },
    store::Db,
};

pub struct Club<'a> {
    pub db: &'a mut Db,
    pub config: &'a Config,
    pub rng: &'a mut StdRng,
    pub now: WallTime,
    /// When what is being done was asked for: now, or when its mail reached the mailbox.
    pub asked_at: WallTime,
    pub heartbeat: Heartbeat,
    /// What is being done will be rolled back, and is only to see whether it would be refused.
    pub is_trial: bool,
    /// The letters so far. [`Self::queue_letters`] stores them at the end.
    pub drafts: Drafts,
}

/// Who asks for an operation. Proving that is the caller's job.
#[derive(Clone)]
pub struct Actor {
    pub player: Player,
    /// Daily allowances are counted by mailbox, so that they outlast a player who signs off.
    pub address: Address,
}

/// A point that the database and the letters can both return to.
#[must_use]
pub struct Savepoint(Drafts);

impl<'a> Club<'a> {
    pub fn new(db: &'a mut Db, config: &'a Config, rng: &'a mut StdRng, now: WallTime, heartbeat: Heartbeat) -> Self {
        Self { db, config, rng, now, asked_at: now, heartbeat, is_trial: false, drafts: Drafts::default() }
    }

    /// Does some work, and queues the letters that it gives rise to.
    pub async fn run<T>(mut self, work: impl AsyncFnOnce(&mut Club) -> Result<T>) -> Result<T> {
        let done = work(&mut self).await?;
        self.queue_letters().await?;
        Ok(done)
    }

    pub fn club_now(&self) -> ClubTime {
        self.heartbeat.club_time_now(self.now)
    }

    pub fn savepoint(&mut self) -> Savepoint {
        self.db.savepoint();
        Savepoint(self.drafts.clone())
    }

    /// Keeps what was done since the savepoint.
    pub fn release(&mut self, _: Savepoint) {
        self.db.release();
    }

    pub async fn roll_back(&mut self, Savepoint(drafts): Savepoint) -> Result<()> {
        self.drafts = drafts;
        self.db.roll_back().await
    }
}

impl Actor {
    pub fn mailbox(&self) -> Address {
        self.address.untagged()
    }
}
