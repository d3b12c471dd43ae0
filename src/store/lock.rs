//! Locks between the processes that share a database. The system frees them when a process dies, however it dies.

use std::{
    fs::{File, OpenOptions, TryLockError},
    io::{self, Seek, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result};
use tokio::time::{Instant, sleep};

/// A job that one process does at a time.
#[derive(Clone, Copy, Debug)]
pub enum Duty {
    Serve,
    Migrate,
    Process,
    Send,
    /// Having an outside engine think of a move.
    Engine,
    Review,
    /// Shared by all who have the database open, so that none can take it while they do.
    Replace,
}

impl Duty {
    pub(super) const ALL: [Self; 7] =
        [Self::Serve, Self::Migrate, Self::Process, Self::Send, Self::Engine, Self::Review, Self::Replace];
}

/// Held until dropped.
pub struct Lock(File);

impl Lock {
    /// Leaves words for other processes. Written over the last ones, they mostly fit on a full disk too.
    pub fn leave_note(&mut self, note: &[u8]) -> io::Result<()> {
        self.0.rewind()?;
        self.0.write_all(note)?;
        self.0.set_len(note.len() as u64)
    }
}

pub(super) async fn take(database: &Path, duty: Duty, patience: Duration) -> Result<Option<Lock>> {
    wait_for(lock_file(database, duty)?, File::try_lock, patience).await
}

pub(super) async fn share(database: &Path, duty: Duty, patience: Duration) -> Result<Option<Lock>> {
    wait_for(lock_file(database, duty)?, File::try_lock_shared, patience).await
}

async fn wait_for(
    file: File,
    attempt: fn(&File) -> Result<(), TryLockError>,
    patience: Duration,
) -> Result<Option<Lock>> {
    let give_up = Instant::now() + patience;
    loop {
        match attempt(&file) {
            Ok(()) => return Ok(Some(Lock(file))),
            Err(TryLockError::Error(error)) => return Err(error.into()),
            Err(TryLockError::WouldBlock) if Instant::now() >= give_up => return Ok(None),
            Err(TryLockError::WouldBlock) => sleep(Duration::from_millis(10)).await,
        }
    }
}

pub(super) fn lock_path(database: &Path, duty: Duty) -> PathBuf {
    database.with_added_extension(format!("{duty:?}.lock").to_lowercase())
}

pub(super) fn lock_file(database: &Path, duty: Duty) -> Result<File> {
    // The real path, so that a link to the database shares its locks.
    let path = lock_path(&database.canonicalize()?, duty);
    private().open(&path).with_context(|| format!("cannot open {}", path.display()))
}

/// Makes an empty database file that only its owner can read, since it will hold reply keys.
pub(super) fn create_private(path: &Path) -> io::Result<()> {
    // Never open one that exists: closing it would drop the locks that SQLite holds on it in this process.
    match private().create_new(true).open(path) {
        Err(error) if error.kind() != io::ErrorKind::AlreadyExists => Err(error),
        _ => Ok(()),
    }
}

fn private() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.read(true).write(true).create(true).truncate(false);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}
