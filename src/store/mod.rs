//! All the SQL. No sqlx type leaves this module.

#[macro_use]
mod sql;

mod boards;
mod club;
mod inbox;
mod letters;
mod lock;
mod overview;
mod parts;
mod players;
mod server;
mod tallies;
mod undelivered;

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result, bail, ensure};
use sqlx::{
    Sqlite, SqlitePool, Transaction,
    migrate::MigrateError,
    sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous},
};

pub use club::Seek;
pub use inbox::{Claimed, Disposal, Fate, MailId};
pub use letters::{Letter, NewLetter, Priority, Queued};
pub use lock::{Duty, Lock};
pub use overview::{Counts, SetAsideMail, WaitingLetter};
pub use players::Mute;
pub use tallies::Tally;
pub use undelivered::Undelivered;

use crate::time::Time;

/// The database: one writer, and a few readers that never wait for it.
#[derive(Clone)]
pub struct Store {
    path: PathBuf,
    writer: SqlitePool,
    readers: SqlitePool,
}

/// A transaction. Dropping it rolls it back.
pub struct Db {
    transaction: Transaction<'static, Sqlite>,
    /// How many parts are open.
    depth: usize,
    /// The key of the fingerprints, once it has been read.
    secret: Option<Vec<u8>>,
}

impl Store {
    /// Opens the database, making it or bringing it up to date if need be.
    pub async fn open(path: &Path, now: Time) -> Result<Self> {
        Self::connect(path, now).await.with_context(|| format!("cannot open the database {}", path.display()))
    }

    async fn connect(path: &Path, now: Time) -> Result<Self> {
        lock::create_private(path)
            .context("its folder must exist and be writable; see `database` in the configuration")?;
        let options = SqliteConnectOptions::new().filename(path).busy_timeout(Duration::from_secs(20));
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
        };
        let _alone =
            store.lock(Duty::Migrate, Duration::from_secs(60)).await?.context("another process is upgrading it")?;
        let migrator = sqlx::migrate!();
        if store.is_served()? {
            let applied: u32 =
                sqlx::query_scalar("SELECT count(*) FROM _sqlx_migrations").fetch_one(&store.writer).await?;
            let is_behind = migrator.iter().count() > applied as usize;
            ensure!(!is_behind, "an older `turnpost serve` is using it; stop that first, so that it can be upgraded");
        }
        match migrator.run(&store.writer).await {
            Err(MigrateError::VersionMissing(_)) => {
                bail!("a newer Turnpost wrote it; install that version, or restore a backup")
            }
            // Each of these errors repeats its cause, so only the innermost is kept.
            Err(error) => match anyhow::Error::from(error).root_cause().to_string() {
                cause if cause.contains("malformed") || cause.contains("not a database") => {
                    bail!("it is damaged {cause}; restore the latest backup")
                }
                cause => bail!(cause),
            },
            Ok(()) => {}
        }
        store.found(now).await?;
        Ok(store)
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
        Self { transaction, depth: 0, secret: None }
    }

    pub async fn commit(self) -> Result<()> {
        Ok(self.transaction.commit().await?)
    }
}

/// Whether a fault lies with the machine (a full disk, a busy or damaged file) and not with the work in hand.
pub fn is_environmental(fault: &anyhow::Error) -> bool {
    // BUSY, LOCKED, NOMEM, READONLY, IOERR, CORRUPT, FULL, CANTOPEN and PROTOCOL: https://sqlite.org/rescode.html
    const CODES: [u32; 9] = [5, 6, 7, 8, 10, 11, 13, 14, 15];
    match fault.downcast_ref() {
        Some(sqlx::Error::Database(error)) => {
            error.code().and_then(|code| code.parse::<u32>().ok()).is_some_and(|code| CODES.contains(&(code & 0xff)))
        }
        Some(sqlx::Error::Io(_) | sqlx::Error::PoolTimedOut | sqlx::Error::PoolClosed | sqlx::Error::WorkerCrashed) => {
            true
        }
        _ => false,
    }
}
