//! Mail that has come in: stored first, then claimed, then disposed of.

use anyhow::Result;
use sqlx::types::Json;

use super::{Db, Store};
use crate::domain::{address::Address, ids::MailId, mailbox::Locator, time::WallTime};

/// Mail is handled in batches to share the cost of a commit. These bound one.
const BATCH_MAILS: u32 = 32;
const BATCH_BYTES: u64 = 1 << 20;
/// Ignored mail is kept for the operator only up to this size and number, so that strangers cannot fill the disk.
/// Each kind has its own number, so that spam pushes out no newcomer's mail.
const LARGEST_KEPT: u32 = 100_000;
const MOST_KEPT: u32 = 200;

const HAS_PENDING_MAIL: &str = "SELECT EXISTS (SELECT 1 FROM inbox WHERE state = 'pending')";

#[derive(sqlx::FromRow)]
pub struct Claimed {
    pub id: MailId,
    pub arrived_at: WallTime,
    #[sqlx(try_from = "i64")]
    pub size: usize,
    /// Including this one.
    pub attempts: u32,
    /// The operator has put it back in the queue.
    pub retried: bool,
    /// A limit dropped it the first time.
    pub was_over_limit: bool,
    pub raw: Vec<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MailState {
    Handled,
    Ignored,
    /// Ignored for being one too many. The operator can still have it answered.
    OverLimit(MailContent),
    Quarantined,
}

/// Whether a mail asked for anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq, sqlx::Type)]
#[sqlx(rename_all = "snake_case")]
pub enum MailContent {
    /// A command, or a clear attempt at one.
    Command,
    /// Neither, as in spam.
    Chatter,
}

/// What became of a mail.
#[derive(Debug)]
pub struct Disposal {
    pub state: MailState,
    /// For the operator. It holds none of the sender's words.
    pub reason: String,
    pub sender: Option<Address>,
    /// It may hold a password, so no copy may stay.
    pub secret: bool,
}

impl Store {
    /// With no transaction. Unlike the agenda it reads no other table, so damage there holds up no mail.
    pub async fn has_pending_mail(&self) -> Result<bool> {
        Ok(sqlx::query_scalar(HAS_PENDING_MAIL).fetch_one(&self.readers).await?)
    }
}

impl Db {
    pub async fn add_mail(
        &mut self,
        raw: &[u8],
        size: usize,
        arrived_at: WallTime,
        locator: Option<&Locator>,
    ) -> Result<MailId> {
        let sql = "INSERT INTO inbox (arrived_at, size, locator) VALUES ($1, $2, $3);
                   INSERT INTO raw_mail VALUES (last_insert_rowid(), $4)";
        Ok(MailId(insert!(self, sql, arrived_at, i64::try_from(size)?, locator.map(Json), raw)))
    }

    pub async fn has_pending_mail(&mut self) -> Result<bool> {
        Ok(values!(fetch_one, self, HAS_PENDING_MAIL))
    }

    /// Takes the oldest pending mails, counting the attempt before it is made. One that has been tried before comes
    /// alone, so that a mail which brings us down takes no other into quarantine.
    pub async fn claim_mail(&mut self) -> Result<Vec<Claimed>> {
        let sql = "SELECT id, size, attempts FROM inbox WHERE state = 'pending' ORDER BY id LIMIT $1 + 0";
        let pending: Vec<(MailId, u64, u32)> = rows!(fetch_all, self, sql, BATCH_MAILS);
        let Some(&(first, mut bytes, attempts)) = pending.first() else { return Ok(Vec::new()) };
        let companions = pending.iter().skip(1).take_while(|&&(_, size, its_attempts)| {
            bytes += size;
            attempts + its_attempts == 0 && bytes <= BATCH_BYTES
        });
        let last = companions.last().map_or(first, |&(id, ..)| id);
        let sql = "UPDATE inbox SET attempts = attempts + 1 WHERE state = 'pending' AND id BETWEEN $1 AND $2";
        run!(self, sql, first, last);
        let sql = "SELECT id, arrived_at, size, attempts, retried, over_limit IS NOT NULL AS was_over_limit,
                   coalesce(bytes, x'') AS raw
                   FROM inbox LEFT JOIN raw_mail ON inbox_id = id
                   WHERE state = 'pending' AND id BETWEEN $1 AND $2 ORDER BY id";
        Ok(rows!(fetch_all, self, sql, first, last))
    }

    /// Takes back an attempt that failed through no fault of the mail.
    pub async fn unclaim_mail(&mut self, id: MailId) -> Result<()> {
        run!(self, "UPDATE inbox SET attempts = max(attempts - 1, 0) WHERE id = $1 AND state = 'pending'", id);
        Ok(())
    }

    pub async fn dispose_of_mail(&mut self, id: MailId, disposal: &Disposal) -> Result<()> {
        let Disposal { state, reason, sender, secret } = disposal;
        let (state_name, over_limit) = match *state {
            MailState::Handled => ("handled", None),
            MailState::Ignored => ("ignored", None),
            MailState::OverLimit(content) => ("ignored", Some(content)),
            MailState::Quarantined => ("quarantined", None),
        };
        let is_ignored = matches!(state, MailState::Ignored | MailState::OverLimit(_));
        let dropped_from = match state {
            MailState::Quarantined => None,
            _ if is_ignored && !secret => Some(LARGEST_KEPT + 1),
            _ => Some(0),
        };
        // A mail that was over a limit and then fails is still owed its answer.
        let sql = "UPDATE inbox SET state = $2, reason = $3, sender = $4, erase = $5 AND locator IS NOT NULL,
                   over_limit = CASE $2 WHEN 'quarantined' THEN over_limit ELSE $7 END WHERE id = $1;
                   DELETE FROM raw_mail WHERE inbox_id = $1 AND length(bytes) >= $6";
        run!(self, sql, id, state_name, reason, sender, secret, dropped_from, over_limit);
        if is_ignored {
            let sql = "DELETE FROM raw_mail WHERE inbox_id = (SELECT id FROM inbox INDEXED BY inbox_ignored
                       WHERE state = 'ignored' AND over_limit IS $2 ORDER BY id DESC LIMIT 1 OFFSET $1)";
            run!(self, sql, MOST_KEPT, over_limit);
        }
        if *secret {
            self.request_scrub().await?;
        }
        Ok(())
    }

    /// Puts back in the queue one mail that is in quarantine or that a limit dropped; or else all of them, apart from
    /// dropped mail with no command in it. Returns how many.
    pub async fn retry_mail(&mut self, id: Option<MailId>) -> Result<u64> {
        let sql = "UPDATE inbox SET state = 'pending', attempts = 0, retried = 1
                   WHERE state = 'quarantined' AND id = coalesce($1, id);
                   UPDATE inbox SET state = 'pending', attempts = 0, retried = 1
                   WHERE state = 'ignored' AND over_limit IS NOT NULL AND coalesce(id = $1, over_limit = 'command')
                   AND id IN (SELECT inbox_id FROM raw_mail)";
        Ok(run!(self, sql, id))
    }

    /// How many mails that arrived after `since` are unanswered because of a limit.
    pub async fn mails_over_limit(&mut self, content: MailContent, since: WallTime) -> Result<u32> {
        let sql = "SELECT count(*) FROM inbox WHERE state = 'ignored' AND over_limit = $1 AND arrived_at > $2";
        Ok(values!(fetch_one, self, sql, content, since))
    }

    /// The mails whose copy in the mailbox must go.
    pub async fn mail_to_erase(&mut self) -> Result<Vec<(MailId, Locator)>> {
        let rows: Vec<(MailId, Json<Locator>)> =
            rows!(fetch_all, self, "SELECT id, locator FROM inbox WHERE erase = 1 LIMIT 200");
        Ok(rows.into_iter().map(|(id, Json(locator))| (id, locator)).collect())
    }

    pub async fn mail_erased(&mut self, id: MailId) -> Result<()> {
        run!(self, "UPDATE inbox SET erase = 0, locator = NULL WHERE id = $1", id);
        Ok(())
    }

    /// Forgets some of the mail that arrived before `cutoff`, once the mailbox has, and says whether there is more.
    /// What was not for us to handle stays in the mailbox, and quarantine waits for the operator.
    pub async fn prune_mail(&mut self, cutoff: WallTime) -> Result<bool> {
        let sql = "UPDATE inbox SET erase = 1 WHERE id IN (SELECT id FROM inbox INDEXED BY inbox_age
                   WHERE arrived_at < $1 AND state IN ('handled', 'ignored') AND locator IS NOT NULL AND erase = 0 LIMIT 1000)";
        let marked = run!(self, sql, cutoff);
        let sql = "DELETE FROM inbox WHERE id IN (SELECT id FROM inbox INDEXED BY inbox_age
                   WHERE arrived_at < $1 AND state IN ('handled', 'ignored') AND locator IS NULL LIMIT 1000)";
        Ok(marked + run!(self, sql, cutoff) > 0)
    }
}
