//! All the SQL. No sqlx type leaves this module.

#[macro_use]
mod sql;

mod agenda;
mod boards;
mod club;
mod competition_checks;
pub mod disk;
mod duties;
mod fault;
mod files;
mod history;
mod inbox;
mod ladder_games;
mod letters;
mod listing;
mod lock;
mod overview;
mod parts;
mod play_links;
mod players;
mod public;
mod readers;
mod receipts;
mod reviews;
mod rungs;
mod schedules;
mod server;
mod server_row;
mod tallies;
mod tournament_lists;
mod tournaments;
mod undelivered;
mod wreck;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use anyhow::{Context, Result, bail, ensure};
use sqlx::{
    Sqlite, SqlitePool, Transaction,
    migrate::{MigrateError, Migrator},
    sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous},
};

pub use agenda::Agenda;
pub use club::Seek;
pub use fault::{explain, is_damage, is_environmental};
pub use files::Vacated;
pub use inbox::{Claimed, Disposal, MailContent, MailState};
pub use letters::{Letter, NewLetter, Priority, Queued};
pub use listing::{BoardFilter, ListedBoard, ListedPlayer};
pub use lock::{Duty, Lock};
pub use overview::{Counts, SetAsideMail, WaitingLetter};
pub use players::Mute;
pub use public::{PublicBoard, PublicSeat, Rating, RatingStep};
pub use readers::Readers;
pub use server_row::ServerRow;
pub use tallies::Tally;
pub use tournament_lists::{ListedTournament, Title, TournamentFilter};
pub use undelivered::Undelivered;

pub use crate::domain::ids::MailId;
use crate::domain::time::WallTime;

const BUSY_TIMEOUT: Duration = Duration::from_secs(20);
static MIGRATOR: Migrator = sqlx::migrate!();

/// The database: one writer, and a few readers that never wait for it.
#[derive(Clone)]
pub struct Store {
    path: PathBuf,
    writer: SqlitePool,
    readers: SqlitePool,
    /// Keeps `restore` from replacing the file under us.
    _in_use: Option<Arc<Lock>>,
}

/// A transaction. Dropping it rolls it back.
pub struct Db {
    transaction: Transaction<'static, Sqlite>,
    /// How many parts are open.
    depth: usize,
    /// The statements that start and end parts, until a write needs them to have run.
    deferred: String,
    /// Once it has been read, and until it changes.
    server: Option<ServerRow>,
}

impl Store {
    /// Opens the database, making it or bringing it up to date if need be.
    pub async fn open(path: &Path, now: WallTime) -> Result<Self> {
        Self::connect(path, now).await.with_context(|| format!("cannot open the database {}", path.display()))
    }

    /// As [`Self::open`], without naming the file in a fault.
    pub async fn connect(path: &Path, now: WallTime) -> Result<Self> {
        lock::create_private(path)
            .context("its folder must exist and be writable; see `database` in the configuration")?;
        let in_use = lock::share(path, Duty::Replace, Duration::from_secs(60)).await?;
        let in_use = in_use.context("`turnpost restore` is replacing it")?;
        let options = SqliteConnectOptions::new().filename(path).busy_timeout(BUSY_TIMEOUT);
        let writing = options
            .clone()
            .journal_mode(SqliteJournalMode::Wal)
            .synchronous(SqliteSynchronous::Full)
            .statement_cache_capacity(200)
            // A long reader, such as a backup, makes the WAL grow. This lets it shrink again.
            .pragma("journal_size_limit", "16777216")
            // Erased passwords and addresses are overwritten, and never spill into a temporary file.
            .pragma("secure_delete", "ON")
            .pragma("temp_store", "MEMORY");
        let pool = |size| {
            SqlitePoolOptions::new()
                .max_connections(size)
                .test_before_acquire(false)
                .idle_timeout(None)
                .max_lifetime(None)
        };
        let store = Self {
            path: path.into(),
            writer: pool(1).acquire_timeout(Duration::from_secs(120)).connect_lazy_with(writing),
            readers: pool(2).connect_lazy_with(options.pragma("query_only", "ON")),
            _in_use: Some(Arc::new(in_use)),
        };
        let _alone =
            store.lock(Duty::Migrate, Duration::from_secs(60)).await?.context("another process is upgrading it")?;
        if store.is_served()? {
            let applied: u32 =
                sqlx::query_scalar("SELECT count(*) FROM _sqlx_migrations").fetch_one(&store.writer).await?;
            let is_behind = MIGRATOR.iter().count() > applied as usize;
            ensure!(!is_behind, "an older `turnpost serve` is using it; stop that first, so that it can be upgraded");
        }
        match MIGRATOR.run(&store.writer).await {
            Err(MigrateError::VersionMissing(_)) => {
                bail!("a newer Turnpost wrote it; install that version, or restore a backup")
            }
            Err(MigrateError::Execute(cause) | MigrateError::ExecuteMigration(cause, _)) => return Err(cause.into()),
            migrated => migrated?,
        }
        store.found(now).await?;
        Ok(store)
    }

    /// Opens no more connections, each of which would read the whole schema again. Only one [`Db`] can then be in use.
    pub fn with_one_connection(self) -> Self {
        Self { readers: self.writer.clone(), ..self }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Begins the one transaction that may write.
    pub async fn write(&self) -> Result<Db> {
        Ok(Db::new(self.writer.begin_with("BEGIN IMMEDIATE").await?))
    }

    /// Takes a snapshot to read from.
    pub async fn read(&self) -> Result<Db> {
        Ok(Db::new(self.readers.begin().await?))
    }

    /// A number that changes whenever another process commits.
    pub async fn outside_changes(&self) -> Result<i64> {
        Ok(sqlx::query_scalar("PRAGMA data_version").fetch_one(&self.writer).await?)
    }

    pub async fn close(&self) {
        self.readers.close().await;
        self.writer.close().await;
    }
}

impl Db {
    fn new(transaction: Transaction<'static, Sqlite>) -> Self {
        Self { transaction, depth: 0, deferred: String::new(), server: None }
    }

    pub async fn commit(self) -> Result<()> {
        Ok(self.transaction.commit().await?)
    }
}
