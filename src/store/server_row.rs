//! What the one row of the table `server` holds.

use anyhow::Result;
use sqlx::FromRow;

use crate::domain::{
    mailbox::Cursor,
    time::{ClubTime, Heartbeat, WallTime},
};

#[derive(FromRow)]
pub struct ServerRow {
    pub created_at: WallTime,
    pub restored_at: Option<WallTime>,
    /// Set when the address changes. Earlier mail is left alone.
    pub old_before: Option<WallTime>,
    /// The one that players have been told to write to.
    pub address: Option<String>,
    /// The one whose old mail has been fingerprinted.
    pub mailbox: Option<String>,
    /// The key of the fingerprints.
    pub(super) secret: Vec<u8>,
    /// As JSON, so that one which no longer parses holds up only the fetching.
    cursor: Option<String>,
    beat_wall: WallTime,
    beat_club: ClubTime,
    running: bool,
    paused: bool,
}

impl ServerRow {
    pub fn heartbeat(&self) -> Heartbeat {
        Heartbeat { wall: self.beat_wall, club: self.beat_club, running: self.running, paused: self.paused }
    }

    pub fn cursor(&self) -> Result<Cursor> {
        Ok(self.cursor.as_deref().map(serde_json::from_str).transpose()?.unwrap_or_default())
    }
}
