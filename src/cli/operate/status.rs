//! `turnpost status`.

use anyhow::{Result, anyhow};

use super::{Output, fields, has_database};
use crate::{
    config::{Config, Quota},
    daemon::{CurrentFaults, DailyQuota, Server, ServerStatus},
    domain::time::stamp,
    store::explain,
};

pub async fn run(config: Config) -> Result<Output> {
    let (address, database) = (config.address.to_string(), config.database.display().to_string());
    if !has_database(&config) {
        return Output::new(
            format!("There is no database at {database} yet; `turnpost serve` makes it."),
            ServerStatus::default(),
        );
    }
    let path = config.database.clone();
    let server = Server::open(config).await.map_err(|fault| {
        let faults = CurrentFaults::read(&path).ok().flatten().unwrap_or_default();
        let faults = faults.iter().map(|each| format!("\nThe server is running. {each}"));
        anyhow!("{}{}", explain(&fault), faults.collect::<String>())
    })?;
    let status = ServerStatus::of(&server.store, server.config.quota).await?;
    server.store.close().await;

    let counts = &status.counts;
    let state = match (status.serving, status.healthy) {
        (false, _) => "not running, so the clocks are stopped",
        (true, false) if status.faults.is_empty() => {
            "running, but the clocks wait for the mailbox to be read; if this lasts, run `turnpost check`"
        }
        (true, false) => "running, but the games are held up",
        (true, true) => "running",
    };
    let paused = if status.paused { "; all clocks are paused until `turnpost resume`" } else { "" };
    let see_queue = |count| if count > 0 { "; see `turnpost queue`" } else { "" };
    let text = fields([
        ("Address", address),
        ("Database", database),
        ("Server", format!("{state}{paused}")),
        ("Heartbeat", status.last_heartbeat.map_or("never".into(), stamp)),
        ("Players", counts.players.to_string()),
        ("Boards", format!("{} in play, {} in all", counts.boards_in_play, counts.boards)),
        (
            "Mail in",
            format!(
                "{} received, {} pending, {} quarantined{}",
                counts.mails_received,
                counts.mails_pending,
                counts.mails_quarantined,
                see_queue(counts.mails_quarantined)
            ),
        ),
        (
            "Mail out",
            format!(
                "{} written, {} waiting, {} failed{}",
                counts.letters_written,
                counts.letters_waiting,
                counts.letters_failed,
                see_queue(counts.letters_failed + counts.letters_undelivered)
            ),
        ),
        ("Limits", over_limit(&status)),
        ("Quota", status.quota.map_or("none for the day".into(), quota_left)),
    ]);
    let faults = status.faults.iter().map(|each| format!("\n{each}\n"));
    Output::new(text + &faults.collect::<String>(), &status)
}

fn over_limit(status: &ServerStatus) -> String {
    let (commands, chatter) = (status.commands_over_limit, status.chatter_over_limit);
    if commands + chatter == 0 {
        return "no mail dropped in the last 24 hours".into();
    }
    let cure =
        if commands > 0 { "; see `turnpost queue`, and answer them with `turnpost queue retry mail`" } else { "" };
    format!("dropped in the last 24 hours: {commands} with a command, {chatter} without{cure}")
}

fn quota_left(DailyQuota { per_day, sent }: DailyQuota) -> String {
    let is_reserved = (Quota::unreserved(per_day)..per_day).contains(&sent);
    let rest = if is_reserved { "; the rest is kept for mail that a game waits for" } else { "" };
    format!("{sent} of {per_day} sent in the last 24 hours{rest}")
}
