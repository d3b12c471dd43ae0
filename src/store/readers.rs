//! Connections for readers who must never keep the server's own waiting.

use anyhow::Result;
use sqlx::{
    SqlitePool,
    sqlite::{SqliteConnectOptions, SqlitePoolOptions},
};

use super::{BUSY_TIMEOUT, Db, Store};

pub struct Readers(SqlitePool);

impl Store {
    /// Each connection is opened by the thread that first needs it.
    pub fn separate_readers(&self, most: u32) -> Readers {
        let options = SqliteConnectOptions::new().filename(&self.path).busy_timeout(BUSY_TIMEOUT);
        let pool = SqlitePoolOptions::new().max_connections(most).test_before_acquire(false);
        Readers(pool.idle_timeout(None).max_lifetime(None).connect_lazy_with(options.pragma("query_only", "ON")))
    }
}

impl Readers {
    /// Takes a snapshot to read from.
    pub async fn read(&self) -> Result<Db> {
        Ok(Db::new(self.0.begin().await?))
    }

    pub async fn close(&self) {
        self.0.close().await;
    }
}
