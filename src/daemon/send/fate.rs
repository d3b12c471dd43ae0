//! What became of each letter, and what follows from that.

use std::time::Duration;

use anyhow::Result;
use chrono::TimeDelta;
use tokio::{sync::mpsc, time::timeout};
use tokio_util::sync::CancellationToken;

use crate::{
    board::{BoardId, Version},
    daemon::Server,
    store::{Db, Queued},
    time::Heartbeat,
};

/// How long fates are gathered for one commit. A kill repeats the letters of that moment.
const GATHER: Duration = Duration::from_millis(50);
const FIRST_RETRY: TimeDelta = TimeDelta::seconds(5);
const LONGEST_RETRY: TimeDelta = TimeDelta::hours(4);
/// RFC 5321 §4.5.4.1.
const GIVE_UP: TimeDelta = TimeDelta::days(5);
/// A turn mail that waited longer than this gets the time back.
const LATE: TimeDelta = TimeDelta::seconds(5);

pub enum Fate {
    /// `turn` is the position, if the letter tells of a turn.
    Sent {
        text: String,
        turn: Option<(BoardId, Version)>,
    },
    Deferred(String),
    /// As deferred, but later letters to the address do not wait for it.
    Unworded(String),
    Rejected {
        reason: String,
        no_such_mailbox: bool,
    },
}

impl Server {
    /// Commits the fates as they come, a few at a time. A failure ends the round.
    pub(super) async fn record_along(
        &self,
        mut reports: mpsc::UnboundedReceiver<(Queued, Fate)>,
        unrecorded: &mut Vec<(Queued, Fate)>,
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

    pub(super) async fn record_all(&self, unrecorded: &mut Vec<(Queued, Fate)>) -> Result<()> {
        if unrecorded.is_empty() {
            return Ok(());
        }
        let mut db = self.store.write().await?;
        let sent = unrecorded.iter().filter_map(|(letter, fate)| match fate {
            Fate::Sent { text, .. } => Some((letter, text.as_str())),
            _ => None,
        });
        db.letters_sent(sent).await?;
        let heartbeat = db.heartbeat().await?;
        for (letter, fate) in unrecorded.iter() {
            if let Err(fault) = self.follow_up(&mut db, heartbeat, letter, fate).await? {
                tracing::error!(letter = letter.id, "its board failed; `turnpost verify` may say why: {fault:#}");
            }
        }
        db.commit().await.map(|()| unrecorded.clear())
    }

    /// The inner fault is with what follows from the fate, which is recorded all the same.
    async fn follow_up(&self, db: &mut Db, heartbeat: Heartbeat, letter: &Queued, fate: &Fate) -> Result<Result<()>> {
        let now = self.now();
        // In club time, so that an outage of ours does not use up a letter's days.
        let waited = heartbeat.club_time_now(now) - letter.queued_at;
        match fate {
            Fate::Sent { turn, .. } => {
                if self.config.quota.per_day.or(self.config.quota.per_minute).is_some() {
                    db.count_send(now, letter.priority).await?;
                }
                if let Some((board, version)) = turn.filter(|_| waited > LATE) {
                    return self
                        .in_part(db, heartbeat, async |desk| desk.sent_late(board, version, waited).await)
                        .await;
                }
            }
            Fate::Deferred(reason) if waited >= GIVE_UP => {
                tracing::warn!(letter = letter.id, "given up after {} days", GIVE_UP.num_days());
                db.letter_failed(letter, reason, None).await?;
            }
            Fate::Deferred(reason) | Fate::Unworded(reason) => {
                if matches!(fate, Fate::Unworded(_)) {
                    db.send_last(letter).await?;
                }
                let pause = (FIRST_RETRY * 3_i32.pow(letter.attempts.min(10))).min(LONGEST_RETRY);
                db.letter_failed(letter, reason, Some(now + pause)).await?;
            }
            Fate::Rejected { reason, no_such_mailbox } => {
                db.letter_failed(letter, reason, None).await?;
                if *no_such_mailbox && !letter.farewell {
                    return self.in_part(db, heartbeat, async |desk| desk.suspend(&letter.address).await).await;
                }
            }
        }
        Ok(Ok(()))
    }
}
