//! The one row about the server itself.

use anyhow::Result;
use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;
use sqlx::types::Json;

use super::{Db, Store};
use crate::{
    time::{Heartbeat, Time},
    transport::Cursor,
};

impl Store {
    pub(super) async fn found(&self, now: Time) -> Result<()> {
        // Asking needs no write lock, so `status` works while something else holds that.
        if sqlx::query_scalar("SELECT count(*) FROM server").fetch_one(&self.writer).await? {
            return Ok(());
        }
        let sql = "INSERT INTO server (id, created_at, secret, beat_wall, beat_club) VALUES (1, $1, $2, $1, $1)
                   ON CONFLICT DO NOTHING";
        sqlx::query(sql).bind(now).bind(rand::random::<[u8; 32]>().to_vec()).execute(&self.writer).await?;
        Ok(())
    }

    /// Empties the WAL if something erased may linger there. A reader can prevent that; the next call tries again.
    pub async fn scrub(&self) -> Result<()> {
        // Holding the writer throughout keeps our own erasures from slipping in before the flag is cleared.
        let mut writer = self.writer.acquire().await?;
        let requests: i64 = sqlx::query_scalar("SELECT needs_scrub FROM server").fetch_one(&mut *writer).await?;
        if requests > 0 {
            sqlx::query("PRAGMA busy_timeout = 1000").execute(&mut *writer).await?;
            let blocked =
                sqlx::query_scalar::<_, bool>("PRAGMA wal_checkpoint(TRUNCATE)").fetch_one(&mut *writer).await;
            sqlx::query("PRAGMA busy_timeout = 20000").execute(&mut *writer).await?;
            if !blocked? {
                sqlx::query("UPDATE server SET needs_scrub = 0 WHERE needs_scrub = $1")
                    .bind(requests)
                    .execute(&mut *writer)
                    .await?;
            }
        }
        Ok(())
    }
}

impl Db {
    pub(super) async fn request_scrub(&mut self) -> Result<()> {
        run!(self, "UPDATE server SET needs_scrub = needs_scrub + 1");
        Ok(())
    }

    pub async fn created_at(&mut self) -> Result<Time> {
        Ok(values!(fetch_one, self, "SELECT created_at FROM server"))
    }

    pub async fn cursor(&mut self) -> Result<Cursor> {
        let cursor: Option<Json<Cursor>> = values!(fetch_one, self, "SELECT cursor FROM server");
        Ok(cursor.unwrap_or_default().0)
    }

    pub async fn set_cursor(&mut self, cursor: &Cursor) -> Result<()> {
        run!(self, "UPDATE server SET cursor = $1", Json(cursor));
        Ok(())
    }

    pub async fn heartbeat(&mut self) -> Result<Heartbeat> {
        let (wall, club, running) = rows!(fetch_one, self, "SELECT beat_wall, beat_club, running FROM server");
        Ok(Heartbeat { wall, club, running })
    }

    pub async fn set_heartbeat(&mut self, beat: Heartbeat) -> Result<()> {
        run!(
            self,
            "UPDATE server SET beat_wall = $1, beat_club = $2, running = $3",
            beat.wall,
            beat.club,
            beat.running
        );
        Ok(())
    }

    pub async fn change_heartbeat(&mut self, change: impl FnOnce(Heartbeat) -> Heartbeat) -> Result<()> {
        let heartbeat = self.heartbeat().await?;
        let changed = change(heartbeat);
        if changed == heartbeat { Ok(()) } else { self.set_heartbeat(changed).await }
    }

    /// Records a mail's identity, and says whether it is new. The record is keyed, since the mail may hold a password.
    pub async fn first_sight(&mut self, identity: &[u8]) -> Result<bool> {
        let secret = match self.secret.take() {
            Some(known) => known,
            None => values!(fetch_one, self, "SELECT secret FROM server"),
        };
        let digest =
            Hmac::<Sha256>::new_from_slice(self.secret.insert(secret))?.chain_update(identity).finalize().into_bytes();
        Ok(run!(self, "INSERT INTO fingerprints VALUES ($1) ON CONFLICT DO NOTHING", digest[..16].to_vec()) == 1)
    }
}
