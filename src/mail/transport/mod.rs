//! Moves bytes: IMAP, SMTP and Maildir.
//!
//! Connections open on first use. A fault or a cancelled call drops them, and the next call reconnects at once, so
//! backing off is the caller's job.

mod fault;
pub mod files;
mod imap;
mod maildir;
pub mod oauth;
mod peer;
#[cfg(test)]
#[cfg(unix)]
mod real_mail;
mod secret;
mod smtp;
#[cfg(test)]
pub mod testing;

use std::{collections::BTreeMap, time::Duration};

use chrono::{DateTime, TimeDelta, Utc};
pub use fault::{Fault, SendError, tidy};
use serde::{Deserialize, Serialize};
use tokio::sync::Notify;

use crate::{
    config::{Inbound, Outbound},
    domain::address::Address,
};

const BATCH_MAILS: usize = 64;
/// A batch is full once it holds this much, so it exceeds this by one mail at most.
const BATCH_BYTES: usize = 2 << 20;
/// How much of an outsized mail's header is kept.
const HEADER_BYTES: usize = 64 << 10;

/// How far each IMAP folder has been read. A Maildir needs none: what is left in `new` is unread.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cursor {
    folders: BTreeMap<String, imap::Place>,
}

/// Where a mail lies in the mailbox.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Locator {
    Imap { account: String, folder: String, validity: u32, uid: u32 },
    Maildir { name: String },
}

#[derive(Debug)]
pub struct Batch {
    pub mails: Vec<Fetched>,
    /// The headers of mail that was passed over as old.
    pub old: Vec<Fetched>,
    pub cursor: Cursor,
    /// Nothing that arrived before the call is still unfetched, apart from mail that has failed for some minutes.
    pub drained: bool,
}

pub struct Fetched {
    /// The header alone if `size` is over the limit.
    pub raw: Vec<u8>,
    pub size: usize,
    pub arrived_at: DateTime<Utc>,
    pub locator: Locator,
}

/// Leaves out the mail, which may hold a password.
impl std::fmt::Debug for Fetched {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.locator.fmt(out)
    }
}

/// Whether a mail arrived before our time. A machine that starts with its clock far back stamps new mail so too, and
/// then only the nearness to its own time tells them apart.
pub fn is_old(arrived_at: DateTime<Utc>, not_before: DateTime<Utc>) -> bool {
    // INTERNALDATE has whole seconds.
    let is_before = |time: DateTime<Utc>| time.timestamp() < not_before.timestamp();
    let now = Utc::now();
    is_before(arrived_at) && !(is_before(now) && (now - arrived_at).abs() < TimeDelta::hours(1))
}

impl Batch {
    fn new(cursor: &Cursor) -> Self {
        Self { mails: Vec::new(), old: Vec::new(), cursor: cursor.clone(), drained: true }
    }

    fn bytes(&self) -> usize {
        self.mails.iter().chain(&self.old).map(|mail| mail.raw.len()).sum()
    }

    fn is_full(&self) -> bool {
        self.mails.len() >= BATCH_MAILS || self.bytes() >= BATCH_BYTES
    }
}

/// The header of a mail, with the blank line that ends it.
fn header_of(raw: &[u8]) -> Vec<u8> {
    let mut header = Vec::new();
    for line in raw.split_inclusive(|&byte| byte == b'\n') {
        if matches!(line, b"\n" | b"\r\n") || header.len() + line.len() > HEADER_BYTES {
            break;
        }
        header.extend(line);
    }
    header.extend(b"\r\n");
    header
}

/// The mailbox that we read.
pub enum Source {
    Imap(Box<imap::Mailbox>),
    Maildir(maildir::Inbox),
}

impl Source {
    pub fn new(inbound: &Inbound, message_bytes: usize) -> Self {
        match inbound {
            Inbound::Imap(settings) => Self::Imap(Box::new(imap::Mailbox::new(settings, message_bytes))),
            Inbound::Maildir(path) => Self::Maildir(maildir::Inbox::new(path, message_bytes)),
        }
    }

    /// Tells one mailbox from another.
    pub fn name(&self) -> String {
        match self {
            Self::Imap(mailbox) => mailbox.name(),
            Self::Maildir(inbox) => inbox.root.display().to_string(),
        }
    }

    /// Whether a club has left its mark there, which it can only in a Maildir.
    pub fn is_marked_as_used(&self) -> bool {
        matches!(self, Self::Maildir(inbox) if inbox.is_marked_as_used())
    }

    /// The mails that keep failing to come.
    pub fn unfetchable(&self, cursor: &Cursor) -> Vec<String> {
        match self {
            Self::Imap(mailbox) => mailbox.unfetchable(cursor),
            Self::Maildir(inbox) => inbox.unfetchable(),
        }
    }

    /// Leaves mails as they are, and keeps them out of later batches. Over IMAP the cursor does that.
    pub fn leave_alone(&mut self, mails: &[Locator]) {
        if let Self::Maildir(inbox) = self {
            inbox.leave_alone(mails);
        }
    }

    /// The next mails after `cursor`. Those that arrived before `not_before` are passed over.
    pub async fn fetch(&mut self, cursor: &Cursor, not_before: DateTime<Utc>) -> Result<Batch, Fault> {
        match self {
            Self::Imap(mailbox) => mailbox.fetch(cursor, not_before).await,
            Self::Maildir(inbox) => inbox.fetch(cursor, not_before).await,
        }
    }

    /// Marks mails as read, once they are safely stored.
    pub async fn acknowledge(&mut self, mails: &[Locator]) -> Result<(), Fault> {
        match self {
            Self::Imap(mailbox) => mailbox.acknowledge(mails).await,
            Self::Maildir(inbox) => inbox.acknowledge(mails).await,
        }
    }

    /// Deletes these mails for good, and no others. One that is gone already is no fault.
    pub async fn erase(&mut self, mails: &[Locator]) -> Result<(), Fault> {
        match self {
            Self::Imap(mailbox) => mailbox.erase(mails).await,
            Self::Maildir(inbox) => inbox.erase(mails).await,
        }
    }

    /// Deletes some mail from the Sent folder that was filed before that time and whose header is ours, and says whether
    /// there is more to look at. It does nothing within an hour of having looked at all of it.
    pub async fn prune_sent(&mut self, before: DateTime<Utc>, is_ours: impl Fn(&[u8]) -> bool) -> Result<bool, Fault> {
        match self {
            Self::Imap(mailbox) => mailbox.prune_sent(before, is_ours).await,
            Self::Maildir(_) => Ok(false),
        }
    }

    /// Returns when another fetch is worth making, which is at once if the last one left mail that can be had now; or
    /// when the time is up, or `wake` is notified. Call it between any two fetches, `drained` or not.
    pub async fn wait(&mut self, at_most: Duration, wake: &Notify) -> Result<(), Fault> {
        match self {
            Self::Imap(mailbox) => mailbox.wait(at_most, wake).await,
            Self::Maildir(inbox) => {
                tokio::select! {
                    () = inbox.changed() => {}
                    () = pause(at_most, wake) => {}
                }
                Ok(())
            }
        }
    }
}

/// For `turnpost check`.
impl Source {
    /// Opens the mailbox, and lists what works less well than it could.
    pub async fn survey(&mut self) -> Result<Vec<String>, Fault> {
        match self {
            Self::Imap(mailbox) => mailbox.survey().await,
            Self::Maildir(inbox) => maildir::make(&inbox.root).await.map(|()| Vec::new()),
        }
    }

    /// The mails after `cursor` that hold `text`, even if a running server has taken them already.
    pub async fn find(&mut self, text: &str, cursor: &mut Cursor, since: DateTime<Utc>) -> Result<Vec<Fetched>, Fault> {
        let text = text.to_owned();
        let is_wanted = move |raw: &[u8]| String::from_utf8_lossy(raw).contains(&text);
        match self {
            Self::Imap(mailbox) => {
                let batch = mailbox.fetch(cursor, since).await?;
                *cursor = batch.cursor;
                Ok(batch.mails.into_iter().filter(|mail| is_wanted(&mail.raw)).collect())
            }
            Self::Maildir(inbox) => inbox.find(is_wanted, since).await,
        }
    }
}

async fn pause(at_most: Duration, wake: &Notify) {
    tokio::time::timeout(at_most, wake.notified()).await.ok();
}

/// Where our mail goes.
pub enum Sink {
    Smtp(Box<smtp::Relay>),
    Maildir(std::path::PathBuf),
}

impl Sink {
    pub fn new(outbound: &Outbound) -> Self {
        match outbound {
            Outbound::Smtp(server) => Self::Smtp(Box::new(smtp::Relay::new(server))),
            Outbound::Maildir(path) => Self::Maildir(path.clone()),
        }
    }

    pub async fn send(&mut self, from: &Address, to: &Address, raw: &[u8]) -> Result<(), SendError> {
        match self {
            Self::Smtp(relay) => relay.send(from, to, raw).await,
            Self::Maildir(path) => Ok(maildir::deliver(path, raw).await?),
        }
    }

    /// Connects and logs in, with nothing to send yet.
    pub async fn open(&mut self) -> Result<(), Fault> {
        match self {
            Self::Smtp(relay) => relay.open().await,
            Self::Maildir(path) => maildir::make(path).await,
        }
    }

    /// Whether it has logged in, if it needs to.
    pub fn is_open(&self) -> bool {
        match self {
            Self::Smtp(relay) => relay.is_open(),
            Self::Maildir(_) => true,
        }
    }

    pub async fn close(&mut self) {
        if let Self::Smtp(relay) = self {
            relay.close().await;
        }
    }
}
