//! Reads and changes the one row about the server itself.

use anyhow::Result;
use data_encoding::HEXLOWER;
use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;
use sqlx::types::Json;

use super::{Db, Store, server_row::ServerRow};
use crate::{
    domain::mailbox::Cursor,
    domain::{
        address::Address,
        time::{Heartbeat, WallTime},
    },
};

const SERVER: &str = "SELECT * FROM server";

/// As `run!`, for statements that change what [`ServerRow`] holds.
macro_rules! change_server {
    ($db:expr, $($statement:tt)*) => {
        $db.server = None;
        run!($db, $($statement)*)
    };
}

impl Store {
    /// As it is now, with no transaction.
    pub async fn server(&self) -> Result<ServerRow> {
        Ok(sqlx::query_as(SERVER).fetch_one(&self.readers).await?)
    }

    pub(super) async fn found(&self, now: WallTime) -> Result<()> {
        // Asking needs no write lock, so `status` works while something else holds that.
        if sqlx::query_scalar("SELECT count(*) FROM server").fetch_one(&self.writer).await? {
            return Ok(());
        }
        let sql = "INSERT INTO server (id, created_at, secret, beat_wall, beat_club) VALUES (1, $1, $2, $1, $1)
                   ON CONFLICT DO NOTHING";
        sqlx::query(sql).bind(now).bind(rand::random::<[u8; 32]>().to_vec()).execute(&self.writer).await?;
        tracing::warn!("made a new database, {}", self.path.display());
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
    pub async fn server(&mut self) -> Result<&ServerRow> {
        let row = match self.server.take() {
            Some(known) => known,
            None => rows!(fetch_one, self, SERVER),
        };
        Ok(self.server.insert(row))
    }

    pub(super) async fn request_scrub(&mut self) -> Result<()> {
        run!(self, "UPDATE server SET needs_scrub = needs_scrub + 1");
        Ok(())
    }

    /// The last time at which the database is known to have been in use.
    pub async fn last_activity(&mut self) -> Result<WallTime> {
        let sql =
            "SELECT max(beat_wall, coalesce((SELECT created_at FROM letters ORDER BY id DESC LIMIT 1), 0)) FROM server";
        Ok(values!(fetch_one, self, sql))
    }

    /// Every open board counts as changed now, since its players may have seen positions that are lost.
    pub async fn mark_restored(&mut self, now: WallTime) -> Result<()> {
        let sql = "UPDATE server SET restored_at = $1; UPDATE boards SET changed_at = $1 WHERE stage IN ('invited', 'playing')";
        change_server!(self, sql, now);
        Ok(())
    }

    pub async fn set_own_address(&mut self, address: &Address) -> Result<()> {
        change_server!(self, "UPDATE server SET address = $1", address);
        Ok(())
    }

    /// More mail is old from now on, so the mailbox must be surveyed again.
    pub async fn set_old_before(&mut self, time: WallTime) -> Result<()> {
        change_server!(self, "UPDATE server SET old_before = $1, mailbox = NULL", time);
        Ok(())
    }

    pub async fn set_surveyed_mailbox(&mut self, name: &str) -> Result<()> {
        change_server!(self, "UPDATE server SET mailbox = $1", name);
        Ok(())
    }

    /// Whether the club has never had a mail, and the operator has not said that it is meant to be new.
    pub async fn is_new_unasked(&mut self) -> Result<bool> {
        let sql = "SELECT NOT new_club AND NOT EXISTS (SELECT 1 FROM sqlite_sequence WHERE name = 'inbox') FROM server";
        Ok(values!(fetch_one, self, sql))
    }

    pub async fn allow_new_club(&mut self) -> Result<()> {
        run!(self, "UPDATE server SET new_club = 1");
        Ok(())
    }

    pub async fn set_cursor(&mut self, cursor: &Cursor) -> Result<()> {
        change_server!(self, "UPDATE server SET cursor = $1", Json(cursor));
        Ok(())
    }

    pub async fn heartbeat(&mut self) -> Result<Heartbeat> {
        Ok(self.server().await?.heartbeat())
    }

    pub async fn set_heartbeat(&mut self, beat: Heartbeat) -> Result<()> {
        let sql = "UPDATE server SET beat_wall = $1, beat_club = $2, running = $3, paused = $4";
        change_server!(self, sql, beat.wall, beat.club, beat.running, beat.paused);
        Ok(())
    }

    pub async fn change_heartbeat(&mut self, change: impl FnOnce(Heartbeat) -> Heartbeat) -> Result<()> {
        let heartbeat = self.heartbeat().await?;
        let changed = change(heartbeat);
        if changed == heartbeat { Ok(()) } else { self.set_heartbeat(changed).await }
    }

    /// Records a mail's identity, and says whether it is new. The record is keyed, since the mail may hold a password.
    pub async fn first_sight(&mut self, identity: &[u8]) -> Result<bool> {
        let digest = self.fingerprint(identity).await?;
        Ok(run!(self, "INSERT INTO fingerprints VALUES ($1) ON CONFLICT DO NOTHING", digest) == 1)
    }

    /// Which of these identities have been recorded.
    pub async fn have_seen(&mut self, identities: &[impl AsRef<[u8]>]) -> Result<Vec<bool>> {
        if identities.is_empty() {
            return Ok(Vec::new());
        }
        let mut digests = Vec::new();
        for identity in identities {
            digests.push(HEXLOWER.encode(&self.fingerprint(identity.as_ref()).await?));
        }
        let sql =
            "SELECT json_group_array(EXISTS (SELECT 1 FROM fingerprints WHERE digest = unhex(value)) ORDER BY key)
                   FROM json_each($1)";
        let Json::<Vec<u8>>(found) = values!(fetch_one, self, sql, Json(digests));
        Ok(found.into_iter().map(|found| found == 1).collect())
    }

    async fn fingerprint(&mut self, identity: &[u8]) -> Result<Vec<u8>> {
        let keyed = Hmac::<Sha256>::new_from_slice(&self.server().await?.secret)?;
        let digest = keyed.chain_update(identity).finalize().into_bytes();
        Ok(digest[..16].to_vec())
    }
}
