//! The database as a file: reading one without writing to it, and putting one in the place of another.

use std::{
    fs, io,
    os::unix::fs::{MetadataExt, chown},
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use sqlx::sqlite::{SqliteConnectOptions, SqliteLockingMode, SqlitePoolOptions};

use super::{
    BUSY_TIMEOUT, Duty, Lock, MIGRATOR, Store,
    disk::{remove_if_there, sync_folder, unless_gone},
    fault::{Code, code_of},
    lock,
};

/// What SQLite adds to the database's name, for the files that belong with it.
const COMPANIONS: [&str; 3] = ["-wal", "-shm", "-journal"];

impl Store {
    /// Opening an empty file, such as a failed copy leaves, would make a sound and empty database of it.
    pub fn exists(path: &Path) -> bool {
        path.metadata().is_ok_and(|file| file.len() > 0)
    }

    /// Opens a database or a backup of any version, only to read. Neither it nor its disk need be writable.
    pub async fn inspect(path: &Path) -> Result<Self> {
        let options = SqliteConnectOptions::new().filename(path).read_only(true).busy_timeout(BUSY_TIMEOUT);
        match Self::reading(path, options.clone()).await {
            // Readers share a WAL through a file, which cannot be made here. Then no server is using it either.
            // https://sqlite.org/wal.html#read_only_databases
            Err(fault) if matches!(code_of(&fault), Some(Code::ReadOnly | Code::CannotOpen)) => {
                let alone = match companion(&path.canonicalize()?, "-wal").exists() {
                    true => options.vfs("unix-none").locking_mode(SqliteLockingMode::Exclusive),
                    false => options.immutable(true),
                };
                Self::reading(path, alone).await
            }
            opened => opened,
        }
    }

    async fn reading(path: &Path, options: SqliteConnectOptions) -> Result<Self> {
        let readers = SqlitePoolOptions::new().max_connections(1).connect_lazy_with(options);
        let sql = "SELECT count(*) = 2 FROM sqlite_schema WHERE name IN ('server', '_sqlx_migrations')";
        let is_ours: bool = sqlx::query_scalar(sql).fetch_one(&readers).await?;
        ensure!(is_ours, "it is not a Turnpost database");
        Ok(Self { path: path.into(), writer: readers.clone(), readers, _in_use: None })
    }

    /// Whether this version of the program wrote it.
    pub async fn is_current(&self) -> Result<bool> {
        let sql = "SELECT version FROM _sqlx_migrations ORDER BY version";
        let applied: Vec<i64> = sqlx::query_scalar(sql).fetch_all(&self.readers).await?;
        Ok(MIGRATOR.iter().map(|migration| migration.version).eq(applied))
    }

    /// Makes the one file hold everything.
    pub async fn empty_wal(&self) -> Result<()> {
        let is_blocked: bool = sqlx::query_scalar("PRAGMA wal_checkpoint(TRUNCATE)").fetch_one(&self.writer).await?;
        ensure!(!is_blocked, "another program is reading it");
        Ok(())
    }

    /// Removes a database that was made by mistake.
    pub fn remove(path: &Path) -> io::Result<()> {
        let path = path.canonicalize()?;
        let locks = Duty::ALL.map(|duty| lock::lock_path(&path, duty));
        let mut files =
            COMPANIONS.map(|ending| companion(&path, ending)).into_iter().chain(locks).chain([path.clone()]);
        files.try_for_each(|file| remove_if_there(&file).map(drop))
    }
}

/// The place of a database, from which every other process is kept out.
pub struct Vacated {
    path: PathBuf,
    _alone: Lock,
}

impl Vacated {
    /// The database need not be there, nor be sound.
    pub async fn take(path: &Path) -> Result<Self> {
        lock::create_private(path).with_context(|| {
            format!("cannot write {}; its folder must exist; see `database` in the configuration", path.display())
        })?;
        ensure!(Store::note_of_server(path)?.is_none(), "`turnpost serve` is running; stop it first");
        let alone = lock::take(path, Duty::Replace, Duration::from_secs(20)).await?;
        let alone = alone.context("another `turnpost` command is using the database; try again once it has ended")?;
        Ok(Self { path: path.canonicalize()?, _alone: alone })
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    /// Moves a database in from the same disk, after [`Store::empty_wal`]. Returns where the former one is kept, if there was one.
    pub fn fill(self, with: &Path, ending_for_former: &str) -> Result<Option<PathBuf>> {
        let kept = Store::exists(&self.path).then(|| companion(&self.path, ending_for_former));
        // In case root restores what another user serves.
        let former = self.path.metadata()?;
        chown(with, Some(former.uid()), Some(former.gid())).ok();
        // A copy by link, so that the place is never empty, however this ends.
        if let Some(kept) = &kept {
            fs::hard_link(&self.path, kept).or_else(|_| fs::copy(&self.path, kept).map(drop))?;
        }
        // The former WAL would ruin the new database.
        for ending in COMPANIONS {
            let file = companion(&self.path, ending);
            match &kept {
                Some(kept) => unless_gone(fs::rename(file, companion(kept, ending)))?,
                None => unless_gone(fs::remove_file(file))?,
            };
        }
        sync_folder(self.folder())?;
        fs::rename(with, &self.path)?;
        sync_folder(self.folder())?;
        Ok(kept)
    }
}

fn companion(database: &Path, ending: &str) -> PathBuf {
    let mut name = database.as_os_str().to_owned();
    name.push(ending);
    name.into()
}
