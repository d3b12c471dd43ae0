//! How the server is doing: for `turnpost status`, and on loopback for a health check and Prometheus.

use std::net::SocketAddr;

use anyhow::{Context, Result};
use axum::{Router, extract::State, http::StatusCode, routing::get};
use chrono::{DateTime, TimeDelta, Utc};
use serde::Serialize;
use tokio::net::TcpListener;

use super::faults::{Activity, CurrentFaults, OngoingFault};
use crate::{
    config::Quota,
    domain::{
        delivery::Fate,
        ids::LetterId,
        time::{ClubTime, Heartbeat, WallTime},
    },
    store::{Counts, Db, MailContent, Store, Undelivered},
};

/// A letter that has been out for this long is taken as a sign that letters arrive.
const BOUNCES_COME_WITHIN: TimeDelta = TimeDelta::minutes(5);

#[derive(Default, Serialize)]
pub struct ServerStatus {
    pub serving: bool,
    /// Mail is being fetched and handled, can be sent, and does not all come back.
    pub healthy: bool,
    /// The operator holds all clocks.
    pub paused: bool,
    pub last_heartbeat: Option<DateTime<Utc>>,
    #[serde(rename = "troubles")]
    pub faults: Vec<OngoingFault>,
    pub quota: Option<DailyQuota>,
    /// Mails of the last 24 hours that a limit left unanswered: those with a command in them, and the others.
    pub commands_over_limit: u32,
    pub chatter_over_limit: u32,
    #[serde(flatten)]
    pub counts: Counts,
}

#[derive(Clone, Copy, Serialize)]
pub struct DailyQuota {
    pub per_day: u32,
    /// In the last 24 hours.
    pub sent: u32,
}

impl ServerStatus {
    pub async fn of(store: &Store, quota: Quota) -> Result<Self> {
        let (mut db, current) = (store.read().await?, CurrentFaults::read(store.path())?);
        let heartbeat = db.heartbeat().await?;
        let has_beaten = heartbeat.wall != db.server().await?.created_at;
        let is_recent = Utc::now() - heartbeat.wall.utc() <= Heartbeat::LONGEST_GAP * 2;
        let (serving, mut faults) = (current.is_some(), current.unwrap_or_default());
        let is_working = heartbeat.running && is_recent && !faults.iter().any(|each| each.task.is_vital());
        let healthy = serving && is_working && !is_all_mail_bouncing(&mut db, heartbeat.club).await?;
        faults.extend(
            db.undelivered(LetterId::default(), &[Fate::Deferred, Fate::Refused, Fate::Bounced])
                .await?
                .map(delivery_fault),
        );
        let now = WallTime::from(Utc::now());
        let (sent, _) = db.sends_since(now - TimeDelta::days(1), now).await?;
        Ok(Self {
            serving,
            healthy,
            paused: heartbeat.paused,
            last_heartbeat: has_beaten.then(|| heartbeat.wall.utc()),
            faults,
            quota: quota.per_day.map(|per_day| DailyQuota { per_day, sent }),
            commands_over_limit: db.mails_over_limit(MailContent::Command, now - TimeDelta::days(1)).await?,
            chatter_over_limit: db.mails_over_limit(MailContent::Chatter, now - TimeDelta::days(1)).await?,
            counts: db.counts().await?,
        })
    }

    /// In Prometheus's text format.
    fn metrics(&self) -> String {
        let Self { healthy, paused, last_heartbeat, quota, counts, .. } = self;
        let metrics = [
            ("healthy", "Whether mail is being fetched and can be sent", i64::from(*healthy)),
            ("paused", "Whether the operator holds all clocks", i64::from(*paused)),
            (
                "last_heartbeat_seconds",
                "When the mailbox was last read to its end",
                last_heartbeat.map_or(0, |time| time.timestamp()),
            ),
            ("players", "People who have answered", counts.players),
            ("boards_total", "Boards ever made", counts.boards),
            ("boards_in_play", "Games under way", counts.boards_in_play),
            ("mails_received_total", "Mails ever received", counts.mails_received),
            ("mails_pending", "Mails stored and not yet handled", counts.mails_pending),
            ("mails_quarantined", "Mails that made the server fail", counts.mails_quarantined),
            (
                "commands_over_limit",
                "Commands of the last day that a limit left unanswered",
                self.commands_over_limit.into(),
            ),
            ("letters_written_total", "Letters ever queued", counts.letters_written),
            ("letters_waiting", "Letters not yet sent", counts.letters_waiting),
            (
                "letters_undelivered",
                "Letters that wait after being deferred, refused or bounced",
                counts.letters_undelivered,
            ),
            ("letters_failed", "Letters given up on", counts.letters_failed),
        ];
        let quota_left = quota.map(|DailyQuota { per_day, sent }| {
            ("quota_left", "Letters that the day's quota still allows", i64::from(per_day.saturating_sub(sent)))
        });
        let lines = metrics.into_iter().chain(quota_left).map(|(name, help, value)| {
            let kind = if name.ends_with("_total") { "counter" } else { "gauge" };
            format!("# HELP turnpost_{name} {help}.\n# TYPE turnpost_{name} {kind}\nturnpost_{name} {value}\n")
        });
        lines.collect()
    }
}

/// Bounces can be forged, so this alerts the operator and stops no clock.
async fn is_all_mail_bouncing(db: &mut Db, club: ClubTime) -> Result<bool> {
    let arrived = db.newest_letter_out_since(club - BOUNCES_COME_WITHIN).await?;
    Ok(db.undelivered(arrived, &[Fate::Bounced]).await?.is_some_and(|bounced| bounced.players > 1))
}

fn delivery_fault(Undelivered { letters, players, id, created_at, failure }: Undelivered) -> OngoingFault {
    let reason = format!(
        "letter {id} did not arrive ({failure}); letters waiting for another try: {letters}, players affected: {players}; \
         `turnpost queue` lists them, and `turnpost queue retry letter` sends them at once"
    );
    OngoingFault { task: Activity::Deliver, since: created_at.utc(), reason }
}

/// Binds the address at once, so that a clash stops start-up, and answers until the runtime ends.
pub(super) async fn start(address: SocketAddr, store: Store, quota: Quota) -> Result<()> {
    let listener = TcpListener::bind(address)
        .await
        .with_context(|| format!("cannot listen on {address}; change `monitor.listen`"))?;
    let routes = Router::new().route("/health", get(health)).route("/metrics", get(metrics)).with_state((store, quota));
    tokio::spawn(axum::serve(listener, routes).into_future());
    Ok(())
}

async fn health(State((store, quota)): State<(Store, Quota)>) -> (StatusCode, String) {
    let listed = |faults: &[OngoingFault]| faults.iter().map(|each| format!("{each}\n")).collect::<String>();
    let why = match ServerStatus::of(&store, quota).await {
        Ok(ServerStatus { healthy: true, faults, .. }) => return (StatusCode::OK, format!("ok\n{}", listed(&faults))),
        Ok(ServerStatus { faults, .. }) if faults.is_empty() => "The mailbox has not been read to its end.\n".into(),
        Ok(ServerStatus { faults, .. }) => listed(&faults),
        Err(fault) => format!("The database cannot be read: {fault:#}\n"),
    };
    (StatusCode::SERVICE_UNAVAILABLE, why)
}

async fn metrics(State((store, quota)): State<(Store, Quota)>) -> Result<String, StatusCode> {
    ServerStatus::of(&store, quota).await.map(|status| status.metrics()).map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)
}
