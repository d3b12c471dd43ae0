//! Reviews of finished games, and who waits for them.

use anyhow::Result;

use super::Db;
use crate::{
    domain::ids::{BoardId, PlayerId, ReviewId},
    search::review::Review,
};

impl Db {
    pub async fn review_of(&mut self, board: BoardId) -> Result<Option<(ReviewId, Review)>> {
        let row: Option<(ReviewId, String)> =
            rows!(fetch_optional, self, "SELECT id, review FROM reviews WHERE board_id = $1", board);
        row.map(|(id, json)| Ok((id, serde_json::from_str(&json)?))).transpose()
    }

    /// The unfinished review that was asked for first.
    pub async fn next_review(&mut self) -> Result<Option<(ReviewId, BoardId)>> {
        Ok(rows!(fetch_optional, self, "SELECT id, board_id FROM reviews WHERE NOT is_done ORDER BY id LIMIT 1"))
    }

    pub async fn add_review(&mut self, board: BoardId, review: &Review) -> Result<ReviewId> {
        let json = serde_json::to_string(review)?;
        Ok(ReviewId(insert!(self, "INSERT INTO reviews (board_id, review, is_done) VALUES ($1, $2, 0)", board, json)))
    }

    /// False if it has since been dropped, or finished by another process.
    pub async fn save_review(&mut self, id: ReviewId, review: &Review) -> Result<bool> {
        let sql = "UPDATE reviews SET review = $2, is_done = $3 WHERE id = $1 AND NOT is_done";
        Ok(run!(self, sql, id, serde_json::to_string(review)?, review.is_done()) > 0)
    }

    pub async fn drop_review(&mut self, board: BoardId) -> Result<()> {
        run!(self, "DELETE FROM reviews WHERE board_id = $1", board);
        Ok(())
    }

    pub async fn add_review_reader(&mut self, id: ReviewId, player: PlayerId) -> Result<()> {
        run!(self, "INSERT OR IGNORE INTO review_readers VALUES ($1, $2)", id, player);
        Ok(())
    }

    /// They wait no longer.
    pub async fn take_review_readers(&mut self, id: ReviewId) -> Result<Vec<PlayerId>> {
        Ok(values!(fetch_all, self, "DELETE FROM review_readers WHERE review_id = $1 RETURNING player_id", id))
    }
}
