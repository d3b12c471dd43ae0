//! What became of each letter, and what follows from that.

use std::time::Duration;

use anyhow::Result;
use chrono::TimeDelta;
use tokio::{sync::mpsc, time::timeout};
use tokio_util::sync::CancellationToken;

use crate::{
    club::Club,
    daemon::Server,
    domain::{
        board::{BoardId, Version},
        delivery::{Failure, Fate, short_pause},
        time::Heartbeat,
    },
    store::{Db, Queued},
};

/// How long fates are gathered for one commit. A kill repeats the letters of that moment.
const GATHER: Duration = Duration::from_millis(50);
/// A turn mail that waited longer than this for its first try gets the time back.
const LATE: TimeDelta = TimeDelta::seconds(5);

pub enum SendResult {
    Sent {
        text: String,
    },
    Failed(Failure),
    /// The fault is ours, and the relay was not asked.
    Unworded(String),
}

pub struct SendAttempt {
    pub letter: Queued,
    /// The positions in which the letter asks for a move.
    pub turns: Vec<(BoardId, Version)>,
    pub outcome: SendResult,
}

impl Server {
    /// Commits the fates as they come, a few at a time. A failure ends the round.
    pub(super) async fn record_along(
        &self,
        mut reports: mpsc::UnboundedReceiver<SendAttempt>,
        unrecorded: &mut Vec<SendAttempt>,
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

    pub(super) async fn record_all(&self, unrecorded: &mut Vec<SendAttempt>) -> Result<()> {
        if unrecorded.is_empty() {
            return Ok(());
        }
        let mut db = self.store.write().await?;
        let sent = unrecorded.iter().filter_map(|attempt| match &attempt.outcome {
            SendResult::Sent { text } => Some((&attempt.letter, text.as_str())),
            _ => None,
        });
        let heartbeat = db.heartbeat().await?;
        let back_already = db.letters_sent(sent, heartbeat.club_time_now(self.now())).await?;
        for attempt in unrecorded.iter() {
            let is_back = back_already.contains(&attempt.letter.id);
            if let Err(fault) = self.follow_up(&mut db, heartbeat, attempt, is_back).await? {
                let letter = attempt.letter.id;
                tracing::error!(%letter, "its board failed; `turnpost verify` may say why: {fault:#}");
            }
        }
        db.commit().await.map(|()| unrecorded.clear())
    }

    /// The inner fault is with what follows from the outcome, which is recorded all the same.
    async fn follow_up(
        &self,
        db: &mut Db,
        heartbeat: Heartbeat,
        SendAttempt { letter, turns, outcome }: &SendAttempt,
        has_bounced: bool,
    ) -> Result<Result<()>> {
        let (now, reader) = (self.now(), letter.player_id);
        let (club_now, soon) = (heartbeat.club_time_now(now), now + short_pause(letter.attempts));
        let (waited, is_first_try) = (club_now - letter.queued_at, letter.fate == Fate::Queued);
        match outcome {
            SendResult::Unworded(fault) => db.send_last(letter, fault, soon).await.map(Ok),
            SendResult::Sent { .. } => {
                if self.config.quota.per_day.or(self.config.quota.per_minute).is_some() {
                    db.count_send(now, letter.priority).await?;
                }
                let clocks_wait = if is_first_try { waited > LATE } else { !has_bounced };
                if turns.is_empty() || !clocks_wait {
                    return Ok(Ok(()));
                }
                let set_clocks = async |club: &mut Club<'_>| match is_first_try {
                    true => club.give_back_wait(reader, turns, waited).await,
                    false => club.restart_clocks_for(reader, turns).await,
                };
                self.in_part(db, heartbeat, set_clocks).await
            }
            SendResult::Failed(failure) => {
                let plan = async |club: &mut Club<'_>| {
                    if is_first_try {
                        club.give_back_wait(reader, turns, waited).await?;
                    }
                    club.not_delivered(letter, failure, club_now).await
                };
                let planned = self.in_part(db, heartbeat, plan).await?;
                if planned.is_err() {
                    db.letter_failed(letter, failure, Some(soon)).await?;
                }
                Ok(planned)
            }
        }
    }
}
