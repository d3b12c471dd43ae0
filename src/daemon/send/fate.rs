//! What became of each letter, and what follows from that.

use std::time::Duration;

use anyhow::Result;
use chrono::TimeDelta;
use tokio::{sync::mpsc, time::timeout};
use tokio_util::sync::CancellationToken;

use crate::{
    board::{BoardId, Version},
    daemon::Server,
    store::{Db, Priority, Queued},
    time::{Heartbeat, Time},
};

/// How long fates are gathered for one commit. A kill repeats the letters of that moment.
const GATHER: Duration = Duration::from_millis(50);
const FIRST_RETRY: TimeDelta = TimeDelta::seconds(5);
const LONGEST_RETRY: TimeDelta = TimeDelta::hours(4);
/// RFC 5321 §4.5.4.1.
const GIVE_UP: TimeDelta = TimeDelta::days(5);
/// A turn mail that waited longer than this gets the time back, whether it then leaves or is given up.
const LATE: TimeDelta = TimeDelta::seconds(5);

pub enum Fate {
    Sent {
        text: String,
    },
    Deferred(String),
    /// As deferred, but later letters to the address do not wait for it.
    Unworded(String),
    Rejected(String),
    NoSuchMailbox(String),
}

pub struct Attempt {
    pub letter: Queued,
    /// The position, if the letter tells of a turn.
    pub turn: Option<(BoardId, Version)>,
    pub fate: Fate,
}

impl Server {
    /// Commits the fates as they come, a few at a time. A failure ends the round.
    pub(super) async fn record_along(
        &self,
        mut reports: mpsc::UnboundedReceiver<Attempt>,
        unrecorded: &mut Vec<Attempt>,
        round: &CancellationToken,
    ) -> Result<()> {
        let mut recorded = Ok(());
        while reports.recv_many(unrecorded, usize::MAX).await > 0 {
            timeout(GATHER, async { while reports.recv_many(unrecorded, usize::MAX).await > 0 {} }).await.ok();
            if recorded.is_ok() {
                recorded = self.record_all(unrecorded).await.inspect_err(|_| round.cancel());
            }
        }
        recorded
    }

    pub(super) async fn record_all(&self, unrecorded: &mut Vec<Attempt>) -> Result<()> {
        if unrecorded.is_empty() {
            return Ok(());
        }
        let mut db = self.store.write().await?;
        let sent = unrecorded.iter().filter_map(|attempt| match &attempt.fate {
            Fate::Sent { text } => Some((&attempt.letter, text.as_str())),
            _ => None,
        });
        db.letters_sent(sent).await?;
        let heartbeat = db.heartbeat().await?;
        for attempt in unrecorded.iter() {
            if let Err(fault) = self.follow_up(&mut db, heartbeat, attempt).await? {
                let letter = attempt.letter.id;
                tracing::error!(letter, "its board failed; `turnpost verify` may say why: {fault:#}");
            }
        }
        db.commit().await.map(|()| unrecorded.clear())
    }

    /// The inner fault is with what follows from the fate, which is recorded all the same.
    async fn follow_up(
        &self,
        db: &mut Db,
        heartbeat: Heartbeat,
        Attempt { letter, turn, fate }: &Attempt,
    ) -> Result<Result<()>> {
        let now = self.now();
        // In club time, so that an outage of ours does not use up a letter's days.
        let waited = heartbeat.club_time_now(now) - letter.queued_at;
        match fate {
            Fate::Sent { .. } => {
                if self.config.quota.per_day.or(self.config.quota.per_minute).is_some() {
                    db.count_send(now, letter.priority).await?;
                }
            }
            Fate::Unworded(reason) => {
                db.send_last(letter).await?;
                return put_off(db, letter, reason, now).await.map(Ok);
            }
            Fate::Deferred(reason) | Fate::Rejected(reason) => {
                let has_hope = matches!(fate, Fate::Deferred(_)) || may_be_the_relays_fault(db, letter).await?;
                if has_hope && waited < GIVE_UP {
                    return put_off(db, letter, reason, now).await.map(Ok);
                }
                tracing::warn!(letter = letter.id, "given up; see `turnpost queue`");
                db.letter_failed(letter, reason, None).await?;
            }
            Fate::NoSuchMailbox(reason) => {
                db.letter_failed(letter, reason, None).await?;
                if !letter.farewell {
                    return self.in_part(db, heartbeat, async |desk| desk.suspend(&letter.address).await).await;
                }
            }
        }
        let Some((board, version)) = turn.filter(|_| waited > LATE) else { return Ok(Ok(())) };
        self.in_part(db, heartbeat, async |desk| desk.sent_late(board, version, waited).await).await
    }
}

async fn put_off(db: &mut Db, letter: &Queued, reason: &str, now: Time) -> Result<()> {
    let pause = (FIRST_RETRY * 3_i32.pow(letter.attempts.min(10))).min(LONGEST_RETRY);
    db.letter_failed(letter, reason, Some(now + pause)).await
}

/// A relay refuses one letter and all letters in the same words, so only a later letter that it takes settles which.
/// A stranger can name any address, so this doubt is kept for those that have worked.
async fn may_be_the_relays_fault(db: &mut Db, letter: &Queued) -> Result<bool> {
    Ok(letter.priority != Priority::Unproved
        && letter.id > db.newest_letter_sent().await?
        && db.player_at(&letter.address).await?.is_some_and(|player| player.proved))
}
