//! What an operator sees of the database, and does to it as a whole.

use std::path::Path;

use anyhow::{Context, Result};
use serde::Serialize;
use sqlx::{ConnectOptions, Connection, FromRow};

use super::{Db, MailId, Mute, Store};
use crate::domain::{
    address::Address,
    board::BoardId,
    delivery::Fate,
    ids::LetterId,
    notice::NoticeKind,
    player::PlayerId,
    time::{ClubTime, WallTime},
};

#[derive(Debug, Default, FromRow, Serialize)]
pub struct Counts {
    pub players: i64,
    pub boards: i64,
    pub boards_in_play: i64,
    pub mails_received: i64,
    pub mails_pending: i64,
    pub mails_quarantined: i64,
    pub letters_written: i64,
    pub letters_waiting: i64,
    pub letters_failed: i64,
    /// Those of the waiting letters that have been deferred, refused or bounced.
    pub letters_undelivered: i64,
}

#[derive(Debug, FromRow)]
pub struct WaitingLetter {
    pub id: LetterId,
    pub address: Address,
    pub created_at: WallTime,
    pub attempts: u32,
    /// `None` once given up.
    pub due: Option<WallTime>,
    pub event: Option<NoticeKind>,
    pub fate: Fate,
    pub smtp_code: Option<u16>,
    pub failure: Option<String>,
}

#[derive(Debug, FromRow)]
pub struct SetAsideMail {
    pub id: MailId,
    pub arrived_at: WallTime,
    pub sender: Option<String>,
    pub reason: Option<String>,
}

impl Db {
    pub async fn counts(&mut self) -> Result<Counts> {
        let sql = "SELECT (SELECT count(*) FROM players WHERE proved AND bot IS NULL) AS players,
                   (SELECT coalesce(max(id), 0) FROM boards) AS boards,
                   (SELECT count(*) FROM boards WHERE stage = 'playing') AS boards_in_play,
                   (SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'inbox') AS mails_received,
                   (SELECT count(*) FROM inbox WHERE state = 'pending') AS mails_pending,
                   (SELECT count(*) FROM inbox WHERE state = 'quarantined') AS mails_quarantined,
                   (SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'letters') AS letters_written,
                   (SELECT count(due) FROM outbox) AS letters_waiting,
                   (SELECT count(*) - count(due) FROM outbox) AS letters_failed,
                   (SELECT count(due) FROM outbox CROSS JOIN letters ON id = letter_id WHERE fate != 'queued') AS letters_undelivered";
        Ok(rows!(fetch_one, self, sql))
    }

    /// The oldest first.
    pub async fn waiting_letters(&mut self, most: u32) -> Result<Vec<WaitingLetter>> {
        let sql = "SELECT id, outbox.address, created_at, attempts, due, event, fate, smtp_code, failure
                   FROM outbox CROSS JOIN letters ON id = letter_id ORDER BY letter_id LIMIT $1";
        Ok(rows!(fetch_all, self, sql, most))
    }

    /// The newest first.
    pub async fn mail_in_state(&mut self, state: &str, most: u32) -> Result<Vec<SetAsideMail>> {
        let sql = "SELECT id, arrived_at, sender, reason FROM inbox WHERE state = $1 ORDER BY id DESC LIMIT $2";
        Ok(rows!(fetch_all, self, sql, state, most))
    }

    pub async fn raw_mail(&mut self, id: MailId) -> Result<Option<Vec<u8>>> {
        Ok(values!(fetch_optional, self, "SELECT bytes FROM raw_mail WHERE inbox_id = $1", id))
    }

    /// Makes one letter, or all, due now with a fresh five days, unless its address has since been muted. Returns how many.
    pub async fn retry_letters(&mut self, id: Option<LetterId>, club: ClubTime) -> Result<u64> {
        let sql =
            "UPDATE outbox SET queued_at = CASE WHEN due IS NULL THEN $2 ELSE queued_at END, due = 0, attempts = 0
                   WHERE letter_id = coalesce($1, letter_id) AND (due IS NOT NULL OR address NOT IN (SELECT address FROM muted))";
        Ok(run!(self, sql, id, club))
    }

    pub async fn letters_given_up(&mut self) -> Result<i64> {
        Ok(values!(fetch_one, self, "SELECT count(*) FROM outbox WHERE due IS NULL"))
    }

    /// Ends the suspension that a letter's failure brought on its address, but never a player's own `stop`.
    pub async fn unsuspend_recipient(&mut self, letter: LetterId) -> Result<()> {
        let sql = "DELETE FROM muted WHERE reason = $2 AND address = (SELECT address FROM outbox WHERE letter_id = $1)";
        run!(self, sql, letter, Mute::Bounced);
        Ok(())
    }

    pub async fn drop_letter(&mut self, id: LetterId) -> Result<u64> {
        let dropped = run!(self, "DELETE FROM outbox WHERE letter_id = $1", id);
        if dropped > 0 {
            self.set_fate(id, Fate::Dropped).await?;
        }
        Ok(dropped)
    }

    /// Whether it is in quarantine, or a limit dropped it.
    pub async fn is_set_aside(&mut self, id: MailId) -> Result<bool> {
        let sql = "SELECT count(*) FROM inbox WHERE id = $1
                   AND (state = 'quarantined' OR state = 'ignored' AND over_limit IS NOT NULL)";
        Ok(values!(fetch_one, self, sql, id))
    }

    /// While this mail is in quarantine, the player whom it is proved to be from does not lose on time.
    pub async fn hold_flag_for_mail(&mut self, id: MailId, player: Option<PlayerId>) -> Result<()> {
        run!(self, "UPDATE inbox SET holds_flag_of = $2 WHERE id = $1", id, player);
        Ok(())
    }

    pub async fn has_quarantined_mail(&mut self, player: PlayerId) -> Result<bool> {
        let sql = "SELECT EXISTS (SELECT 1 FROM inbox WHERE state = 'quarantined' AND holds_flag_of = $1)";
        Ok(values!(fetch_one, self, sql, player))
    }

    pub async fn board_ids_after(&mut self, id: BoardId, most: u32) -> Result<Vec<BoardId>> {
        Ok(values!(fetch_all, self, "SELECT id FROM boards WHERE id > $1 ORDER BY id LIMIT $2", id, most))
    }

    /// What SQLite finds wrong with the file.
    pub async fn damage(&mut self) -> Result<Vec<String>> {
        let mut found: Vec<String> = values!(fetch_all, self, "PRAGMA integrity_check(20)");
        found.retain(|line| line != "ok");
        let sql = r#"SELECT 'a row of ' || "table" || ' refers to a missing row of ' || parent FROM pragma_foreign_key_check LIMIT 20"#;
        let dangling: Vec<String> = values!(fetch_all, self, sql);
        Ok([found, dangling].concat())
    }
}

impl Store {
    /// Writes a consistent copy to a new file, which appears only once it is whole. No writer waits for it.
    pub async fn backup(&self, to: &Path) -> Result<()> {
        let folder = to.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let copy = tempfile::Builder::new().prefix(".turnpost-backup-").tempfile_in(folder)?;
        let mut connection =
            self.readers.connect_options().as_ref().clone().pragma("query_only", "OFF").connect().await?;
        let name = copy.path().to_str().context("its name is not valid UTF-8")?;
        sqlx::query("VACUUM INTO $1").bind(name).execute(&mut connection).await?;
        connection.close().await?;
        copy.as_file().sync_all()?;
        copy.persist_noclobber(to).map_err(|error| error.error)?;
        Ok(std::fs::File::open(folder)?.sync_all()?)
    }
}
