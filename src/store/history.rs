//! When and why each game ended, and what it did to each seat's rating.

use anyhow::Result;

use super::Db;
use crate::{
    domain::{
        board::{Board, BoardId, Cause, RatingChange, Skill},
        time::WallTime,
    },
    rules::Seat,
};

impl Db {
    /// Does nothing to a board that is still open.
    pub async fn record_ending(&mut self, board: &Board, at: WallTime) -> Result<()> {
        let Some(ending) = board.ending() else { return Ok(()) };
        let (cause, reason, seat) = match &ending.cause {
            Cause::Rules { reason } => ("rules", reason.as_ref().map(sqlx::types::Json), None),
            Cause::Resigned { seat } => ("resigned", None, Some(seat.0)),
            Cause::Time { seat } => ("time", None, Some(seat.0)),
            Cause::TimeForAll => ("time", None, None),
            Cause::Declined { seat } => ("declined", None, Some(seat.0)),
            Cause::Agreed => ("agreed", None, None),
            Cause::Adjudicated => ("adjudicated", None, None),
            Cause::Expired => ("expired", None, None),
            Cause::CalledOff => ("called_off", None, None),
            Cause::Unproved => ("unproved", None, None),
        };
        let sql = "UPDATE boards SET ended_at = $2, end_cause = $3, end_reason = $4, end_seat = $5 WHERE id = $1";
        run!(self, sql, board.id, at, cause, reason, seat.map(i64::try_from).transpose()?);
        for (seat, &place) in (0_i64..).zip(&ending.places) {
            let sql = "UPDATE seats SET place = $3 WHERE board_id = $1 AND seat = $2";
            run!(self, sql, board.id, seat, i64::try_from(place)?);
        }
        Ok(())
    }

    pub async fn record_rating(&mut self, board: BoardId, seat: Seat, change: RatingChange) -> Result<()> {
        let RatingChange { before, after } = change;
        let sql = "UPDATE seats SET rating_before = $3, deviation_before = $4, volatility_before = $5,
                   rating_after = $6, deviation_after = $7, volatility_after = $8 WHERE board_id = $1 AND seat = $2";
        run!(
            self,
            sql,
            board,
            i64::try_from(seat.0)?,
            before.rating,
            before.deviation,
            before.volatility,
            after.rating,
            after.deviation,
            after.volatility
        );
        Ok(())
    }

    /// `None` if the game was unrated, or ended before such changes were kept.
    pub async fn rating_change(&mut self, board: BoardId, seat: Seat) -> Result<Option<RatingChange>> {
        let sql = "SELECT rating_before, deviation_before, volatility_before, rating_after, deviation_after, volatility_after
                   FROM seats WHERE board_id = $1 AND seat = $2 AND rating_before IS NOT NULL AND rating_after IS NOT NULL";
        let row: Option<(f64, f64, f64, f64, f64, f64)> =
            rows!(fetch_optional, self, sql, board, i64::try_from(seat.0)?);
        let skill = |rating, deviation, volatility| Skill { rating, deviation, volatility };
        Ok(row.map(|row| RatingChange { before: skill(row.0, row.1, row.2), after: skill(row.3, row.4, row.5) }))
    }

    pub async fn forget_ending(&mut self, board: BoardId) -> Result<()> {
        let sql = "UPDATE boards SET ended_at = NULL, end_cause = NULL, end_reason = NULL, end_seat = NULL WHERE id = $1;
                   UPDATE seats SET place = NULL, rating_before = NULL, deviation_before = NULL, volatility_before = NULL,
                   rating_after = NULL, deviation_after = NULL, volatility_after = NULL WHERE board_id = $1";
        run!(self, sql, board);
        Ok(())
    }
}
