//! A board whose own row is too damaged to load.

use anyhow::Result;
use sqlx::types::Json;

use super::Db;
use crate::{
    domain::{
        board::{Board, BoardId, Origin, Stage, Terms, Version},
        time::ClubTime,
    },
    rules::{Kind, Options, Seat},
};

impl Db {
    /// A private board with no moves, to be saved in its place, and the places that its seats took if it was finished.
    pub async fn blank_board(
        &mut self,
        id: BoardId,
        kind: &'static Kind,
        options: &Options,
    ) -> Result<(Board, Vec<usize>)> {
        let (fewest, most) = (i64::try_from(*kind.about.sides.start())?, i64::try_from(*kind.about.sides.end())?);
        let sql = "DELETE FROM seats WHERE board_id = $1 AND (seat NOT BETWEEN 0 AND $2 - 1 OR player_id NOT IN (SELECT id FROM players));
                   UPDATE boards SET rules_version = $3, options = $4, private = 1 WHERE id = $1";
        run!(self, sql, id, most, kind.about.version, Json(options));
        let taken: Vec<i64> = values!(fetch_all, self, "SELECT seat FROM seats WHERE board_id = $1 ORDER BY seat", id);
        let seats = taken.last().map_or(0, |last| last + 1).max(fewest);
        for seat in (0..seats).filter(|seat| !taken.contains(seat)) {
            // Whoever sat there is now as unknown as someone who has signed off.
            let sql = "INSERT INTO players (id, handle) SELECT max(id) + 1, 'former-' || (max(id) + 1) FROM players;
                       INSERT INTO seats (board_id, seat, player_id) VALUES ($1, $2, last_insert_rowid())";
            run!(self, sql, id, seat);
        }

        let players = self.players_by_seat(id).await?;
        let (number, version, is_proved): (i64, Version, bool) =
            rows!(fetch_one, self, "SELECT number, version, stage != 'unproved' FROM boards WHERE id = $1", id);
        let places: Vec<Option<u32>> =
            values!(fetch_all, self, "SELECT place FROM seats WHERE board_id = $1 ORDER BY seat", id);
        let places: Option<Vec<_>> = places.into_iter().map(|place| Some(place? as usize)).collect();
        let terms = Terms { private: true, ..Terms::UNTIMED };
        let mut blank = Board::new(
            kind.start(players.len(), options)?,
            players,
            terms,
            Origin::Challenge(Seat(0)),
            ClubTime::default(),
        );
        if is_proved {
            blank.table.stage = Stage::Playing;
        }
        (blank.id, blank.number, blank.version, blank.stored_version) = (id, number, version, version);
        Ok((blank, places.unwrap_or_default()))
    }

    /// As its column has it, whatever the rest of the row says.
    pub async fn is_board_open(&mut self, id: BoardId) -> Result<bool> {
        Ok(values!(fetch_one, self, "SELECT stage IN ('invited', 'playing') FROM boards WHERE id = $1", id))
    }
}
