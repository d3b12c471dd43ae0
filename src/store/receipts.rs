//! What `outbound.receipts = "auto"` needs to know, and to remember.

use anyhow::Result;

use super::{Db, Priority};
use crate::domain::player::PlayerId;

impl Db {
    /// How many letters are about to use the quota, counted no further than `most`.
    pub async fn letters_in_line(&mut self, most: u32) -> Result<u32> {
        let sql = "SELECT count(*) FROM (SELECT 1 FROM outbox WHERE due IS NOT NULL AND priority <= $1 LIMIT $2)";
        Ok(values!(fetch_one, self, sql, Priority::Ordinary, most))
    }

    pub async fn owe_receipts_note(&mut self, player: PlayerId) -> Result<()> {
        run!(self, "UPDATE players SET receipts_note = 'owed' WHERE id = $1 AND receipts_note IS NULL", player);
        Ok(())
    }

    /// Says whether the note is owed, and counts it as given.
    pub async fn take_receipts_note(&mut self, player: PlayerId) -> Result<bool> {
        let sql = "UPDATE players SET receipts_note = 'given' WHERE id = $1 AND receipts_note = 'owed'";
        Ok(run!(self, sql, player) == 1)
    }
}
