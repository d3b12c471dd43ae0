//! Whose mail is in the mailbox: ours, someone's from before our time, or another club's.

use anyhow::Result;
use chrono::{DateTime, TimeDelta};

use super::Server;
use crate::{
    club::Club,
    config::Config,
    domain::time::WallTime,
    mail::{
        inbound::Glance,
        transport::{Cursor, Source, is_old},
    },
    store::{Db, ServerRow},
};

/// Mail that arrived this long before the database was made is someone's old mail, and is left alone.
const BEFORE_OUR_TIME: TimeDelta = TimeDelta::hours(1);
/// After a change of address, the mail server's clock may be this far behind ours.
const CLOCKS_DIFFER: TimeDelta = TimeDelta::minutes(1);

#[derive(Debug, thiserror::Error)]
#[error(
    "there is no club in {database}, but {address} gets the mail of one. Correct `database` in the configuration, \
     mount its disk, or use `turnpost restore FILE`. To start an empty club there, run `turnpost serve --new-club` once"
)]
pub struct ClubIsElsewhere {
    database: String,
    address: String,
}

impl ClubIsElsewhere {
    pub fn of(config: &Config) -> Self {
        Self { database: config.database.display().to_string(), address: config.address.to_string() }
    }
}

/// Mail that arrived before this is left alone.
pub(super) fn our_time(server: &ServerRow) -> WallTime {
    server.old_before.unwrap_or(server.created_at - BEFORE_OUR_TIME)
}

impl Server {
    /// If `address` has changed, replies to earlier letters may be lost, so the waiting turns are sent again.
    pub async fn notice_new_address(&self) -> Result<()> {
        if self.store.server().await?.address == Some(self.config.address.to_string()) {
            return Ok(());
        }
        let (mut db, mut rng) = (self.store.write().await?, self.rng());
        if self.adopt_address(&mut db).await? {
            let heartbeat = db.heartbeat().await?;
            let club = Club::new(&mut db, &self.config, &mut rng, self.now(), heartbeat);
            let turns = club.run(async |club| club.send_turns_again().await).await?;
            tracing::warn!(turns, "the address is now {}, so the waiting turns are sent again", self.config.address);
        }
        db.commit().await
    }

    /// Records the address, and says whether there was another before.
    pub async fn adopt_address(&self, db: &mut Db) -> Result<bool> {
        let has_changed =
            db.server().await?.address.as_ref().is_some_and(|former| *former != self.config.address.to_string());
        db.set_own_address(&self.config.address).await?;
        if has_changed {
            let mailbox = self.config.inbound.as_ref().map(|inbound| Source::new(inbound, 0).name());
            // In a mailbox that was ours already, what has come since the last fetch is ours too.
            let is_new = db.server().await?.mailbox.as_ref().is_some_and(|former| Some(former) != mailbox.as_ref());
            let since = if is_new { self.now() } else { db.heartbeat().await?.wall };
            db.set_old_before(since - CLOCKS_DIFFER).await?;
        }
        Ok(has_changed)
    }

    /// Reads the headers in a mailbox that is new to us, before any of its mail is fetched. Old mail is fingerprinted,
    /// so that it stays old if it is ever copied and gets a new date.
    pub(super) async fn survey_mailbox(&self) -> Result<()> {
        // With a limit of no bytes, every mail is cut to its header.
        let Some(mut headers) = self.config.inbound.as_ref().map(|inbound| Source::new(inbound, 0)) else {
            return Ok(());
        };
        let mut db = self.store.read().await?;
        if db.server().await?.mailbox == Some(headers.name()) {
            return Ok(());
        }
        let (our_time, must_be_unused) = (our_time(db.server().await?).utc(), db.is_new_unasked().await?);
        drop(db);

        let (mut cursor, mut is_used) = (Cursor::default(), headers.is_marked_as_used());
        loop {
            let before = cursor.clone();
            let mails = headers.find("", &mut cursor, DateTime::UNIX_EPOCH).await?;
            is_used |= mails.iter().any(|mail| Glance::at(&mail.raw).answers(&self.config.address));
            if is_used && must_be_unused {
                return Err(ClubIsElsewhere::of(&self.config).into());
            }
            let mut db = self.store.write().await?;
            for mail in mails.iter().filter(|mail| is_old(mail.arrived_at, our_time)) {
                db.first_sight(&Glance::at(&mail.raw).identity()).await?;
            }
            if cursor == before {
                db.set_surveyed_mailbox(&headers.name()).await?;
                return db.commit().await;
            }
            db.commit().await?;
        }
    }
}
