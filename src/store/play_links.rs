//! What each link to the board to tap stands for.

use anyhow::Result;
use sqlx::FromRow;

use super::Db;
use crate::domain::{
    address::Address,
    ids::{BoardId, LetterId, PlayerId, Version},
    token::Token,
};

#[derive(FromRow)]
pub struct PlayLink {
    pub letter_id: LetterId,
    /// Where its letter went, and for whom.
    pub address: Address,
    pub player_id: Option<PlayerId>,
    pub board_id: BoardId,
    pub version: Version,
    /// The digest of the secret of the browser that used it up.
    pub browser: Option<Vec<u8>>,
}

impl Db {
    pub async fn add_play_link(&mut self, token: &Token, letter: LetterId, board: BoardId, at: Version) -> Result<()> {
        run!(self, "INSERT INTO play_links VALUES ($1, $2, $3, $4, NULL)", token.digest(), letter, board, at);
        Ok(())
    }

    pub async fn play_link(&mut self, token: &Token) -> Result<Option<PlayLink>> {
        let sql = "SELECT letter_id, address, player_id, play_links.board_id, version, browser
                   FROM play_links CROSS JOIN letters ON letters.id = letter_id WHERE token = $1";
        Ok(rows!(fetch_optional, self, sql, token.digest()))
    }

    pub async fn use_up_play_link(&mut self, token: &Token, browser: &Token) -> Result<()> {
        run!(self, "UPDATE play_links SET browser = $2 WHERE token = $1", token.digest(), browser.digest());
        Ok(())
    }
}
