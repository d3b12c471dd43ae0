//! Brings mail from the mailbox into the database, and keeps the heartbeat.

use anyhow::{Result, bail};

use super::{Server, mailbox::our_time};
use crate::{
    domain::{
        mailbox::Cursor,
        time::{Heartbeat, WallTime},
    },
    mail::{inbound::Glance, letter::is_own_letter, transport::Source},
    store::{Agenda, MailId},
};

impl Server {
    /// Stores one batch with the cursor, and only then marks it in the mailbox. Says whether nothing that had arrived
    /// when it began is left there. If so, the heartbeat changes in the same commit, so that no move is timed against
    /// a beat from before a jump of the system clock.
    pub async fn fetch(&self, source: &mut Source, beat: impl FnOnce(Heartbeat) -> Heartbeat) -> Result<bool> {
        let server = self.store.server().await?;
        let cursor = server.cursor()?;
        let batch = source.fetch(&cursor, our_time(&server).utc()).await?;
        let mut db = self.store.write().await?;
        let (mut stored, mut taken, mut left) = (Vec::new(), Vec::new(), Vec::new());
        for mail in batch.old {
            db.first_sight(&Glance::at(&mail.raw).identity()).await?;
            left.push(mail.locator);
        }
        let identities: Vec<_> = batch.mails.iter().map(|mail| Glance::at(&mail.raw).identity()).collect();
        for (mail, was_seen) in batch.mails.into_iter().zip(db.have_seen(&identities).await?) {
            // A copy of old mail has a new date.
            if was_seen {
                left.push(mail.locator);
                continue;
            }
            let arrived_at = WallTime::from(mail.arrived_at).min(self.now());
            stored.push((db.add_mail(&mail.raw, mail.size, arrived_at, Some(&mail.locator)).await?, mail.size));
            taken.push(mail.locator);
        }
        if batch.cursor != cursor {
            db.set_cursor(&batch.cursor).await?;
        }
        if batch.drained {
            db.change_heartbeat(beat).await?;
        }
        db.commit().await?;
        stored.into_iter().for_each(|(id, bytes)| log_arrival(id, bytes));
        self.signals.work.notify_one();

        source.leave_alone(&left);
        if !taken.is_empty() {
            source.acknowledge(&taken).await?;
        }
        Ok(batch.drained)
    }

    /// Stores a mail that was handed to us. `size` exceeds its length if it was cut at the limit.
    pub async fn receive(&self, raw: &[u8], size: usize) -> Result<()> {
        let mut db = self.store.write().await?;
        let id = db.add_mail(raw, size, self.now(), None).await?;
        db.commit().await?;
        log_arrival(id, size);
        Ok(())
    }

    /// Deletes from the mailbox what held a password or has grown old, our own letters included, and says whether
    /// there may be more.
    pub async fn erase_from_mailbox(&self, source: &mut Source, agenda: &Agenda) -> Result<bool> {
        if !agenda.has_mail_to_erase {
            let before = (self.now() - self.config.keep_mail.delta()).utc();
            return Ok(source.prune_sent(before, |header| is_own_letter(header, &self.config.address)).await?);
        }
        let (ids, locators): (Vec<_>, Vec<_>) = self.store.read().await?.mail_to_erase().await?.into_iter().unzip();
        source.erase(&locators).await?;
        let mut db = self.store.write().await?;
        for id in ids {
            db.mail_erased(id).await?;
        }
        db.commit().await.map(|()| true)
    }
}

/// Fails for as long as the mailbox holds mail that it will not hand over.
pub(super) fn require_all_fetchable(source: &Source, cursor: &Cursor) -> Result<()> {
    match &source.unfetchable(cursor)[..] {
        [] => Ok(()),
        [first, rest @ ..] => {
            let more = if rest.is_empty() { String::new() } else { format!(", and {} more,", rest.len()) };
            bail!(
                "{first}{more} cannot be read and may be a move; the clocks wait for it only some minutes, so repair or delete it"
            )
        }
    }
}

fn log_arrival(id: MailId, bytes: usize) {
    tracing::info_span!("mail", %id).in_scope(|| tracing::info!(bytes, "arrived"));
}
