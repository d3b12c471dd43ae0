//! `turnpost serve`: a loop for each concern, woken by signals that carry no data. All state is in the database.

use std::{net::TcpListener, sync::atomic::Ordering::Relaxed, time::Duration};

use anyhow::{Context, Result, anyhow};
use chrono::TimeDelta;
use tokio::{
    sync::Notify,
    time::{Instant, sleep, timeout},
};
use tokio_util::sync::CancellationToken;

use super::{
    ClubIsElsewhere, Mailer, Round, Server,
    faults::{Activity, Backoff, CurrentFaults},
    fetch::require_all_fetchable,
};
use crate::{
    config::Config,
    domain::time::{ClubTime, Heartbeat, WallTime},
    mail::transport::Source,
    search::review::USUAL_NODES,
    store::{Agenda, Duty, Undelivered},
};

/// The longest sleep of any loop. It must stay well under [`Heartbeat::LONGEST_GAP`].
const REST: Duration = Duration::from_secs(60);
const GLANCE: Duration = Duration::from_millis(750);
const WARM_UP: Duration = Duration::from_secs(1);
const PRUNE_EVERY: Duration = Duration::from_secs(3_600);
/// How long a step in progress may take to finish at shutdown. Cutting one short loses nothing.
const GRACE: Duration = Duration::from_secs(8);
const AFTER_A_REFUSAL: &str = "once that is mended, `turnpost queue retry letter` sends them at once";
const OVER_QUOTA: &str = "the day's quota is spent; letters leave as it frees up, or raise `outbound.per_day`";

/// Runs until `shutdown` is cancelled.
pub async fn serve(config: Config, shutdown: CancellationToken) -> Result<()> {
    serve_with(&Server::open(config).await?.until(shutdown), None).await
}

/// For a caller who has more for the server to do, or has bound the website's address already.
pub async fn serve_with(server: &Server, website: Option<TcpListener>) -> Result<()> {
    let alone = server.store.lock(Duty::Serve, Duration::from_secs(2)).await?;
    let alone = alone.with_context(|| {
        format!("another `turnpost serve` is already using {}; stop it first", server.config.database.display())
    })?;
    let faults = CurrentFaults::new(alone);
    server.stop_clocks().await?;
    server.notice_new_address().await?;
    if let Some(address) = server.config.monitor {
        super::monitor::start(address, server.store.clone(), server.config.quota).await?;
    }
    let website = server.start_website(website)?;
    tracing::info!("serving {}", server.config.address);
    server.engine_failures().iter().for_each(|failure| tracing::warn!("{failure}"));
    if server.store.read().await?.heartbeat().await?.paused {
        tracing::warn!("all clocks are paused; `turnpost resume` starts them");
    }

    let shutdown = &server.signals.shutdown;
    let mut refusal = Ok(());
    let fetching = async {
        refusal = Err(server.fetch_loop(&faults).await);
        shutdown.cancel();
    };
    let listening = async {
        tokio::join!(fetching, server.watch_timers(), server.watch_other_processes(), server.bot_loop(&faults))
    };
    let loops = async {
        tokio::join!(
            shutdown.run_until_cancelled(listening),
            server.work_loop(&faults),
            server.send_loop(&faults),
            website
        )
    };
    tokio::select! {
        _ = loops => {}
        () = async { shutdown.cancelled().await; sleep(GRACE).await } => {}
    }
    // The next start does this anyway, so it is no reason to fail.
    timeout(GRACE / 2, async { (server.stop_clocks().await.ok(), server.store.close().await) }).await.ok();
    tracing::info!("stopped");
    refusal
}

impl Server {
    pub fn until(mut self, shutdown: CancellationToken) -> Self {
        self.signals.shutdown = shutdown;
        self
    }

    /// Waits for a signal or for so long, and says whether to go on.
    async fn rest(&self, signal: &Notify, at_most: Duration) -> bool {
        self.signals.shutdown.run_until_cancelled(timeout(at_most, signal.notified())).await.is_some()
    }

    /// Ends only if the mailbox turns out to be another club's.
    async fn fetch_loop(&self, faults: &CurrentFaults) -> anyhow::Error {
        let mut source =
            self.config.inbound.as_ref().map(|inbound| Source::new(inbound, self.config.limits.message_bytes));
        let (mut backoff, mut last_beat) = (faults.backoff(Activity::Fetch), None);
        let (mut erasing, mut next_erase) = (faults.backoff(Activity::Delete), Instant::now());
        let (mut unfetchable, mut is_surveyed) = (faults.backoff(Activity::Download), false);
        loop {
            let waited = async {
                if !is_surveyed {
                    Box::pin(self.survey_mailbox()).await?;
                    is_surveyed = true;
                }
                let pause = self.fetch_and_beat(source.as_mut(), &mut last_beat).await?;
                backoff.clear();
                let Some(source) = &mut source else {
                    self.rest(&self.signals.fetch, pause).await;
                    return Ok(());
                };
                let agenda = self.agenda().await?;
                match require_all_fetchable(source, &agenda.server.cursor()?) {
                    Ok(()) => unfetchable.clear(),
                    Err(fault) => _ = unfetchable.note(&fault),
                }
                if Instant::now() >= next_erase {
                    match self.erase_from_mailbox(source, &agenda).await {
                        Ok(true) => return Ok(()),
                        Ok(false) => erasing.clear(),
                        Err(fault) => next_erase = Instant::now() + erasing.note(&fault),
                    }
                }
                anyhow::Ok(source.wait(pause, &self.signals.fetch).await?)
            };
            if let Err(fault) = waited.await {
                if fault.is::<ClubIsElsewhere>() {
                    return fault;
                }
                last_beat = None;
                self.stop_clocks().await.ok();
                sleep(backoff.note(&fault)).await;
            }
        }
    }

    /// Returns how long to wait for mail before a timer needs another heartbeat.
    async fn fetch_and_beat(&self, source: Option<&mut Source>, last_beat: &mut Option<Instant>) -> Result<Duration> {
        let (began, wall) = (Instant::now(), self.now());
        let beat = |heartbeat: Heartbeat| {
            let has_failed = self.signals.has_failed.swap(false, Relaxed);
            if self.signals.cannot_answer() {
                return heartbeat.stopped();
            }
            let healthy = last_beat.replace(began).filter(|_| !has_failed);
            heartbeat.next(wall, healthy.and_then(|last| TimeDelta::from_std(began - last).ok()))
        };
        if let Some(source) = source {
            if !self.fetch(source, beat).await? {
                return Ok(Duration::from_secs(5));
            }
        } else {
            self.change_heartbeat(beat).await?;
            self.signals.work.notify_one();
        }
        if self.signals.cannot_answer() {
            return Ok(REST);
        }

        // Until it is known, any timer that is set may be the nearest.
        self.signals.next_beat.store(i64::MAX, Relaxed);
        let agenda = self.agenda().await?;
        let Heartbeat { club, paused, .. } = agenda.server.heartbeat();
        if paused {
            self.signals.next_beat.store(i64::MIN, Relaxed);
            return Ok(REST);
        }
        let pause =
            agenda.next_timer().and_then(|due| (due - club).to_std().ok()).map_or(REST, |pause| pause.min(REST));
        self.signals.next_beat.store((club + TimeDelta::from_std(pause)?).0, Relaxed);
        Ok((pause + Duration::from_millis(2)).saturating_sub(began.elapsed()))
    }

    /// Wakes the fetch loop when a timer is set for sooner than it meant to wake, or the clocks are to start again.
    async fn watch_timers(&self) {
        let is_sooner = async || {
            let agenda = self.agenda().await?;
            let is_sooner = |due: ClubTime| due.0 < self.signals.next_beat.load(Relaxed);
            anyhow::Ok(
                !agenda.server.heartbeat().running && !self.signals.cannot_answer()
                    || agenda.next_timer().is_some_and(is_sooner),
            )
        };
        loop {
            self.signals.timers_changed.notified().await;
            if is_sooner().await.unwrap_or(true) {
                self.signals.fetch.notify_one();
            }
        }
    }

    /// Notices what `deliver` or an operator's command has left.
    async fn watch_other_processes(&self) {
        let mut seen = None;
        loop {
            let changes = self.store.outside_changes().await.ok();
            if std::mem::replace(&mut seen, changes) != changes {
                self.signals.work.notify_one();
                self.signals.after_work(false);
            }
            sleep(GLANCE).await;
        }
    }

    async fn work_loop(&self, faults: &CurrentFaults) {
        let (mut backoff, mut next_prune) = (faults.backoff(Activity::Handle), Instant::now());
        let mut step = async || {
            if self.process().await? || self.run_timers().await? {
                return Ok(true);
            }
            if Instant::now() >= next_prune {
                if self.prune().await? {
                    return Ok(true);
                }
                next_prune = Instant::now() + PRUNE_EVERY;
            }
            self.store.scrub().await.map(|()| false)
        };
        loop {
            let step = step().await;
            self.signals.note(&self.signals.cannot_handle, step.is_ok());
            if !self.repeat(step, &mut backoff, &self.signals.work).await {
                return;
            }
        }
    }

    async fn bot_loop(&self, faults: &CurrentFaults) {
        let mut backoff = faults.backoff(Activity::Think);
        let step = async || {
            let Agenda { has_bot_to_move, has_review, .. } = self.agenda().await?;
            Ok(has_bot_to_move && self.think().await? || has_review && self.review(USUAL_NODES).await?)
        };
        loop {
            let step = step().await;
            self.engines.tidy();
            faults.show(Activity::Engine, &self.engine_failures());
            if !self.repeat(step, &mut backoff, &self.signals.bots).await {
                return;
            }
        }
    }

    /// After a step: goes on at once if it found work, rests if not, and backs off if it failed.
    async fn repeat(&self, step: Result<bool>, backoff: &mut Backoff<'_>, signal: &Notify) -> bool {
        match step {
            Ok(busy) => {
                backoff.clear();
                if busy { !self.signals.shutdown.is_cancelled() } else { self.rest(signal, REST).await }
            }
            Err(fault) => self.rest(&Notify::new(), backoff.note(&fault)).await,
        }
    }

    async fn send_loop(&self, faults: &CurrentFaults) {
        let (mut mailer, mut backoff) = (Mailer::new(&self.config.outbound), faults.backoff(Activity::Send));
        let (mut last_sent, mut is_held_up, signals) = (Instant::now(), false, &self.signals);
        let time_to = |until: WallTime| (until - self.now()).to_std().unwrap_or_default().min(REST);
        signals.shutdown.run_until_cancelled(timeout(WARM_UP, mailer.warm_up())).await;
        loop {
            let round = self.send(&mut mailer).await;
            signals.note(&signals.cannot_send, matches!(round, Ok(Round::Sent | Round::Idle(_))));
            // These two let a letter be tried now and then, which is no recovery until the queue is clear.
            is_held_up = matches!(round, Ok(Round::OverQuota | Round::Refused(..)))
                || is_held_up && matches!(round, Ok(Round::Sent));
            let go_on = match round {
                Ok(Round::Idle(until)) => {
                    backoff.clear();
                    if last_sent.elapsed() >= REST {
                        mailer.close().await;
                    }
                    self.rest(&signals.send, until.map_or(REST, time_to)).await
                }
                Ok(Round::Sent) => {
                    last_sent = Instant::now();
                    if !is_held_up {
                        backoff.clear();
                    }
                    !signals.shutdown.is_cancelled()
                }
                Ok(Round::Refused(retry, Undelivered { id, failure, .. })) => {
                    backoff
                        .note(&anyhow!("the relay refuses every letter (letter {id}: {failure}); {AFTER_A_REFUSAL}"));
                    mailer.close().await;
                    self.rest(&signals.send, time_to(retry)).await
                }
                Ok(Round::OverQuota) => self.repeat(Err(anyhow!(OVER_QUOTA)), &mut backoff, &signals.send).await,
                Ok(Round::Paused(fault)) => self.repeat(Err(fault.into()), &mut backoff, &signals.send).await,
                Err(fault) => self.repeat(Err(fault), &mut backoff, &signals.send).await,
            };
            if !go_on {
                return mailer.close().await;
            }
        }
    }
}
