//! Which process does what.

use std::{io::Read, path::Path, time::Duration};

use anyhow::Result;

use super::{
    Store,
    lock::{Duty, Lock, lock_file, take},
};

impl Store {
    /// `None` if another process still has the duty after `patience`.
    pub async fn lock(&self, duty: Duty, patience: Duration) -> Result<Option<Lock>> {
        take(&self.path, duty, patience).await
    }

    /// Whether some process is running `serve`.
    pub fn is_served(&self) -> Result<bool> {
        Ok(Self::note_of_server(&self.path)?.is_some())
    }

    /// What a running `serve` has left in its lock. The database itself need not open.
    pub fn note_of_server(database: &Path) -> Result<Option<Vec<u8>>> {
        let (mut file, mut note) = (lock_file(database, Duty::Serve)?, Vec::new());
        if file.try_lock_shared().is_ok() {
            return Ok(None);
        }
        file.read_to_end(&mut note)?;
        Ok(Some(note))
    }
}
