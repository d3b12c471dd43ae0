//! One face for an IMAP mailbox and a Maildir.

use std::time::Duration;

use chrono::{DateTime, Utc};
use tokio::sync::Notify;

use super::{Batch, Cursor, Fault, Fetched, Locator, imap, maildir, pause};
use crate::config::Inbound;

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
