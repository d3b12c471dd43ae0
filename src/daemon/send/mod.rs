//! Sends queued letters, each at least once, with no transaction open.

mod attempt;
mod quota;

use std::{
    iter,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Mutex,
    time::Duration,
};

use anyhow::Result;
use chrono::TimeDelta;
use futures_util::future::join_all;
use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;

use self::attempt::{SendAttempt, SendResult};
use super::{Server, locked, panicked};
use crate::{
    config::{Outbound, is_loopback},
    domain::{
        board::{BoardId, Version},
        delivery::Fate,
        notice::{Notice, NoticeKind},
        time::WallTime,
    },
    mail::{
        letter::{Composed, Outgoing},
        transport::{Fault, SendError, Sink},
    },
    store::{Duty, Queued, Undelivered},
    text::phrase::say,
};

/// The most that Microsoft 365 allows.
const CONNECTIONS: usize = 3;
/// A relay on this machine is the operator's own, and is kept busy.
const LOCAL_CONNECTIONS: usize = 4;

/// Letters worded one after another find the processor's caches warm.
const WORDED_TOGETHER: usize = 32;
const WORDED_FIRST: usize = 4;
const PATIENCE: Duration = Duration::from_secs(10);
/// A turn mail that failed and is older than this says that its deadline is out of date.
const HELD_UP: TimeDelta = TimeDelta::minutes(10);

/// The connections to the relay.
pub struct Mailer {
    sinks: Vec<Sink>,
    /// The relay is on this machine.
    is_local: bool,
    /// Until a login has worked, one connection is used, so that a wrong password is tried once.
    proved: bool,
    /// What the database has yet to be told. Nothing is sent meanwhile, or a full disk would repeat letters for ever.
    unrecorded: Vec<SendAttempt>,
}

/// How a round of sending ended.
pub enum Round {
    /// There may be more.
    Sent,
    /// Nothing can go before this time, if there is anything at all.
    Idle(Option<WallTime>),
    /// As idle, but the relay has been refusing or deferring every letter.
    Refused(WallTime, Undelivered),
    /// The day's quota is spent.
    OverQuota,
    /// Something about us, not about any letter, is wrong.
    Paused(Fault),
}

struct Worded {
    raw: Vec<u8>,
    text: String,
    turns: Vec<(BoardId, Version)>,
}

impl Mailer {
    pub fn new(outbound: &Outbound) -> Self {
        let is_local = matches!(outbound, Outbound::Smtp(relay) if is_loopback(&relay.host));
        let lanes = match outbound {
            // It has no connections to overlap, and its reader expects letters in order.
            Outbound::Maildir(_) => 1,
            Outbound::Smtp(_) if is_local => LOCAL_CONNECTIONS,
            Outbound::Smtp(_) => CONNECTIONS,
        };
        Self {
            sinks: (0..lanes).map(|_| Sink::new(outbound)).collect(),
            is_local,
            proved: false,
            unrecorded: Vec::new(),
        }
    }

    /// Logs in to a relay on this machine while the first mail is being fetched. A failure shows with the first letter.
    pub async fn warm_up(&mut self) {
        if self.is_local
            && let [first, others @ ..] = &mut self.sinks[..]
            && first.open().await.is_ok()
        {
            self.proved = true;
            join_all(others.iter_mut().map(Sink::open)).await;
        }
    }

    pub async fn close(&mut self) {
        self.proved = false;
        join_all(self.sinks.iter_mut().map(Sink::close)).await;
    }
}

impl Server {
    /// Sends some of what is due.
    pub async fn send(&self, mailer: &mut Mailer) -> Result<Round> {
        let Some(_alone) = self.store.lock(Duty::Send, PATIENCE).await? else {
            return Ok(Round::Idle(Some(self.now())));
        };
        self.record_all(&mut mailer.unrecorded).await?;
        let letters = match self.letters_to_send(mailer).await? {
            Ok(due) => Mutex::new(self.word_ahead(due)),
            Err(round) => return Ok(round),
        };
        let (round, (report, reports)) = (self.signals.shutdown.child_token(), mpsc::unbounded_channel());
        let lanes: Vec<_> =
            mailer.sinks.iter_mut().map(|sink| self.send_along(sink, &letters, report.clone(), &round)).collect();
        drop(report);
        let (faults, recorded) =
            tokio::join!(join_all(lanes), self.record_along(reports, &mut mailer.unrecorded, &round));
        recorded?;
        self.store.scrub().await?;
        let Some(fault) = faults.into_iter().flatten().next() else {
            mailer.proved |= mailer.sinks.iter().any(Sink::is_open);
            return Ok(Round::Sent);
        };
        // The relay may only have minded the number of connections, so one letter tries alone before all must wait.
        let was_alone = !mailer.proved;
        mailer.close().await;
        Ok(if was_alone { Round::Paused(fault) } else { Round::Sent })
    }

    /// Sends letters over one connection until none is left, or until none can be sent.
    async fn send_along(
        &self,
        sink: &mut Sink,
        letters: &Mutex<impl Iterator<Item = (Queued, Result<Worded>)>>,
        report: mpsc::UnboundedSender<SendAttempt>,
        round: &CancellationToken,
    ) -> Option<Fault> {
        while !round.is_cancelled() {
            let (letter, worded) = locked(letters).next()?;
            let (turns, outcome) = match worded {
                // A faulty template delays a letter, and a later version may yet send it.
                Err(fault) => (Vec::new(), SendResult::Unworded(format!("it could not be worded: {fault:#}"))),
                Ok(Worded { raw, text, turns }) => match sink.send(&self.config.address, &letter.address, &raw).await {
                    Ok(()) => (turns, SendResult::Sent { text }),
                    Err(SendError::Failed(failure)) => (turns, SendResult::Failed(failure)),
                    Err(SendError::Paused(fault)) => return Some(fault),
                },
            };
            match &outcome {
                SendResult::Sent { .. } => tracing::info!(letter = %letter.id, "sent"),
                SendResult::Unworded(reason) => tracing::warn!(letter = %letter.id, "put off: {reason}"),
                SendResult::Failed(failure) if failure.fate == Fate::Deferred => {
                    tracing::warn!(letter = %letter.id, "put off: {}", failure.words)
                }
                SendResult::Failed(failure) => tracing::warn!(letter = %letter.id, "refused: {}", failure.words),
            }
            report.send(SendAttempt { letter, turns, outcome }).ok()?;
        }
        None
    }

    /// Words the letters as they are asked for, in batches that start small, so that the relay soon has work.
    fn word_ahead(&self, due: Vec<Queued>) -> impl Iterator<Item = (Queued, Result<Worded>)> {
        let word = |letter: Queued| {
            let worded = catch_unwind(AssertUnwindSafe(|| self.word(&letter))).unwrap_or_else(panicked);
            (letter, worded)
        };
        let sizes = iter::successors(Some(WORDED_FIRST), |size| Some(WORDED_TOGETHER.min(2 * size)));
        let mut due = due.into_iter();
        let batches = sizes.map(move |size| due.by_ref().take(size).map(word).collect::<Vec<_>>());
        batches.take_while(|batch| !batch.is_empty()).flatten()
    }

    fn word(&self, queued: &Queued) -> Result<Worded> {
        let mut notice: Notice = serde_json::from_str(&queued.notice)?;
        if queued.fate != Fate::Queued
            && self.now() - queued.created_at > HELD_UP
            && let Some(turn) = notice.sections.iter_mut().find(|section| section.event == NoticeKind::Turn)
        {
            turn.next.push(say!(letter_was_held_up));
        }
        let Queued { id, address: to, key, created_at, .. } = queued;
        let Composed { raw, text } =
            Outgoing { config: &self.config, notice: &notice, to, id: *id, key, date: *created_at }.compose()?;
        Ok(Worded { raw, text, turns: notice.turns() })
    }
}
