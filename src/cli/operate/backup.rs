//! `turnpost backup` and `turnpost restore`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use chrono::Utc;
use serde_json::json;

use super::{Output, require_database, verify};
use crate::{
    config::Config,
    daemon::Server,
    domain::time::{WallTime, stamp},
    store::{Store, Vacated},
};

#[derive(clap::Args)]
pub struct Backup {
    /// The file to make
    #[arg(value_name = "FILE")]
    to: PathBuf,
}

#[derive(clap::Args)]
pub struct Restore {
    /// A file that `turnpost backup` made; it is left as it is
    #[arg(value_name = "FILE")]
    from: PathBuf,
    /// Take it even if some of its boards are damaged
    #[arg(long)]
    with_damaged_boards: bool,
}

pub async fn backup(config: &Config, Backup { to }: &Backup) -> Result<Output> {
    require_database(config)?;
    ensure!(!to.is_dir(), "{} is a folder; name a new file, such as {}", to.display(), to.join("backup.db").display());
    let folder = to.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    ensure!(folder.is_dir(), "the folder {} does not exist; make it first", folder.display());
    ensure!(!to.exists(), "{} exists already; name a new file, so that no backup is ever overwritten", to.display());
    copy(&config.database, to).await?;
    let bytes = to.metadata()?.len();
    Output::new(format!("Backed up to {} ({bytes} bytes).", to.display()), json!({ "file": to, "bytes": bytes }))
}

async fn copy(from: &Path, to: &Path) -> Result<()> {
    let store = Store::inspect(from).await.with_context(|| format!("cannot read {}", from.display()))?;
    let copied = store.backup(to).await.with_context(|| format!("cannot write {}", to.display()));
    store.close().await;
    copied
}

/// All the work is done on a copy, which takes the database's place in one step.
pub async fn restore(config: Config, Restore { from, with_damaged_boards }: &Restore) -> Result<Output> {
    let findings = verify::examine(from).await?;
    let problems = findings.problems.join("\n");
    ensure!(
        findings.is_file_sound,
        "{problems}\n{} cannot be used, so nothing was changed; try an earlier backup",
        from.display()
    );
    ensure!(
        problems.is_empty() || *with_damaged_boards,
        "{problems}\nNothing was changed. Try an earlier backup, or add --with-damaged-boards to take this one"
    );
    ensure!(
        config.database.canonicalize().ok() != Some(from.canonicalize()?),
        "{} is the database itself; name a backup of it",
        from.display()
    );

    let into = config.database.display().to_string();
    let place = Vacated::take(&config.database).await?;
    let workshop = tempfile::Builder::new().prefix(".turnpost-restore-").tempdir_in(place.folder())?;
    let database = workshop.path().join("turnpost.db");
    copy(from, &database).await?;
    let server = Server::open(Config { database: database.clone(), ..config }).await?;
    let prepared = prepare(&server).await;
    server.store.close().await;
    let (as_of, letters) = prepared?;
    let kept = place.fill(&database, &Utc::now().format(".replaced-%Y%m%d-%H%M%S%.3f").to_string())?;

    let former = kept
        .as_ref()
        .map(|kept| format!("The former database is kept as {}; delete it when you are sure.\n", kept.display()));
    let text = format!(
        "Restored {into} as it stood at {}. Boards: {}. Letters queued to tell the players: {letters}.\n{}\
         The clocks are paused. Start `turnpost serve`, repeat any bans, erasures and rulings made since,\n\
         and run `turnpost resume` once the letters have left.",
        stamp(as_of.utc()),
        findings.boards,
        former.unwrap_or_default()
    );
    let json =
        json!({ "as_of": as_of.utc(), "boards": findings.boards, "letters": letters, "former": kept, "paused": true });
    Output::new(text, json)
}

/// Returns the time of the backup, and the number of letters about it.
async fn prepare(server: &Server) -> Result<(WallTime, usize)> {
    let mut db = server.store.write().await?;
    let as_of = db.last_activity().await?;
    server.adopt_address(&mut db).await?;
    db.change_heartbeat(|heartbeat| heartbeat.stopped().with_pause(true)).await?;
    db.mark_restored(server.now()).await?;
    db.commit().await?;
    let letters = server.transact(async |club| club.tell_of_restore(as_of).await).await?;
    server.store.empty_wal().await?;
    Ok((as_of, letters))
}
