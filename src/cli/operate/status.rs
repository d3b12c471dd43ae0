//! `turnpost status`.

use anyhow::Result;

use super::{Output, fields, stamp};
use crate::{
    config::Config,
    daemon::{Server, Status},
};

pub async fn run(config: Config) -> Result<Output> {
    let (address, database) = (config.address.to_string(), config.database.display().to_string());
    if !config.database.exists() {
        return Output::new(
            format!("There is no database at {database} yet; `turnpost serve` makes it."),
            Status::default(),
        );
    }
    let server = Server::open(config).await?;
    let status = Status::of(&server.store).await?;
    server.store.close().await;

    let counts = &status.counts;
    let state = match (status.serving, status.healthy) {
        (false, _) => "not running, so the clocks are stopped",
        (true, false) if status.troubles.is_empty() => {
            "running, but the clocks wait for the mailbox to be read; if this lasts, run `turnpost check`"
        }
        (true, false) => "running, but the clocks are stopped",
        (true, true) => "running",
    };
    let see_queue = |count| if count > 0 { "; see `turnpost queue`" } else { "" };
    let text = fields([
        ("Address", address),
        ("Database", database),
        ("Server", state.into()),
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
                see_queue(counts.letters_failed)
            ),
        ),
    ]);
    let troubles = status
        .troubles
        .iter()
        .map(|each| format!("\nIt cannot {}, since {}:\n  {}\n", each.task, stamp(each.since), each.reason));
    Output::new(text + &troubles.collect::<String>(), &status)
}
