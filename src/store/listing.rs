//! The operator's lists of boards and players. They come from columns alone, so a damaged board is listed too.

use anyhow::Result;
use sqlx::FromRow;

use super::Db;
use crate::{
    domain::{address::Address, board::BoardId, player::PlayerId, time::WallTime},
    rules::Kind,
};

#[derive(FromRow)]
pub struct ListedBoard {
    pub game: String,
    pub number: i64,
    pub stage: String,
    pub changed_at: WallTime,
    pub ended_at: Option<WallTime>,
    pub end_cause: Option<String>,
    #[sqlx(json)]
    pub players: Vec<String>,
}

#[derive(FromRow)]
pub struct ListedPlayer {
    pub handle: String,
    /// The one that they last wrote from.
    pub address: Address,
    pub proved: bool,
    pub banned: bool,
    pub open_boards: u32,
}

/// Which boards to list.
pub struct BoardFilter<'a> {
    pub kind: Option<&'a Kind>,
    pub player: Option<PlayerId>,
    pub only_open: bool,
    pub end_cause: Option<&'a str>,
}

impl Db {
    /// The most recently changed first.
    pub async fn list_boards(&mut self, filter: &BoardFilter<'_>, most: u32) -> Result<Vec<ListedBoard>> {
        let sql = "SELECT game, number, stage, changed_at, ended_at, end_cause,
                   (SELECT json_group_array(handle ORDER BY seat) FROM seats JOIN players ON players.id = player_id
                    WHERE board_id = boards.id) AS players
                   FROM boards WHERE id IN (
                       SELECT id FROM boards WHERE game = coalesce($1, game)
                       AND ($2 IS NULL OR id IN (SELECT board_id FROM seats WHERE player_id = $2))
                       AND NOT ($3 AND stage IN ('finished', 'cancelled'))
                       AND ($4 IS NULL OR end_cause = $4)
                       ORDER BY changed_at DESC, id DESC LIMIT $5)
                   ORDER BY changed_at DESC, id DESC";
        let game = filter.kind.map(|kind| kind.about.name);
        Ok(rows!(fetch_all, self, sql, game, filter.player, filter.only_open, filter.end_cause, most))
    }

    /// The people whose handle or any address holds `text`, by handle.
    pub async fn list_players(&mut self, text: &str, most: u32) -> Result<Vec<ListedPlayer>> {
        let sql = "SELECT handle, proved, banned,
                   (SELECT address FROM addresses WHERE player_id = players.id ORDER BY used_at DESC LIMIT 1) AS address,
                   (SELECT count(*) FROM seats WHERE player_id = players.id AND open = 1) AS open_boards
                   FROM players WHERE EXISTS (
                       SELECT 1 FROM addresses WHERE player_id = players.id AND (instr(address, $1) OR instr(handle, $1)))
                   ORDER BY handle LIMIT $2";
        Ok(rows!(fetch_all, self, sql, text.to_lowercase(), most))
    }

    /// The people who have answered us, and the newcomers who have an invitation open.
    pub async fn people(&mut self) -> Result<Vec<PlayerId>> {
        let sql = "SELECT id FROM players WHERE bot IS NULL AND NOT banned
                   AND (proved OR EXISTS (SELECT 1 FROM seats WHERE player_id = players.id AND open = 1)) ORDER BY id";
        Ok(values!(fetch_all, self, sql))
    }

    /// The boards that are in play, or wait for an invitee.
    pub async fn all_open_boards(&mut self) -> Result<Vec<BoardId>> {
        Ok(values!(fetch_all, self, "SELECT id FROM boards WHERE stage IN ('invited', 'playing') ORDER BY id"))
    }
}
