//! What there is to do. The loops ask this whenever they wake, mostly in vain, so it is one query with no transaction.

use anyhow::Result;
use sqlx::FromRow;

use super::{Store, server_row::ServerRow};
use crate::domain::time::{ClubTime, Heartbeat, WallTime};

#[derive(FromRow)]
pub struct Agenda {
    #[sqlx(flatten)]
    pub server: ServerRow,
    pub has_pending_mail: bool,
    pub has_mail_to_erase: bool,
    pub has_bot_to_move: bool,
    pub has_review: bool,
    /// Of a board, a player, a tournament or a schedule.
    pub has_timer_due: bool,
    next_board_due: Option<ClubTime>,
    next_tournament_due: Option<WallTime>,
}

const AGENDA: &str = "SELECT server.*,
    EXISTS (SELECT 1 FROM inbox WHERE state = 'pending') AS has_pending_mail,
    EXISTS (SELECT 1 FROM inbox WHERE erase = 1) AS has_mail_to_erase,
    EXISTS (SELECT 1 FROM boards WHERE bot_to_move = 1) AS has_bot_to_move,
    EXISTS (SELECT 1 FROM reviews WHERE NOT is_done) AS has_review,
    EXISTS (SELECT 1 FROM boards WHERE due <= beat_club)
        OR EXISTS (SELECT 1 FROM players WHERE due <= $1 + 0)
        OR EXISTS (SELECT 1 FROM tournaments WHERE due <= $1 + 0)
        OR EXISTS (SELECT 1 FROM schedules WHERE due <= $1 + 0) AS has_timer_due,
    (SELECT min(due) FROM boards WHERE due > beat_club) AS next_board_due,
    (SELECT min(due) FROM tournaments WHERE due > beat_wall) AS next_tournament_due
    FROM server";

impl Store {
    pub async fn agenda(&self, now: WallTime) -> Result<Agenda> {
        Ok(sqlx::query_as(AGENDA).bind(now).fetch_one(&self.readers).await?)
    }
}

impl Agenda {
    /// The club time of the first timer that needs a later heartbeat than the last.
    pub fn next_timer(&self) -> Option<ClubTime> {
        let Heartbeat { club, wall, .. } = self.server.heartbeat();
        self.next_board_due.into_iter().chain(self.next_tournament_due.map(|due| club + (due - wall))).min()
    }
}

#[cfg(test)]
mod tests {
    use sqlx::AssertSqlSafe;

    use super::*;

    #[tokio::test]
    async fn no_table_that_grows_with_the_club_is_read_whole() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(&folder.path().join("turnpost.db"), WallTime(0)).await.unwrap();
        let explain = sqlx::query_as(AssertSqlSafe(format!("EXPLAIN QUERY PLAN {AGENDA}"))).bind(0);
        let plan: Vec<(i64, i64, i64, String)> = explain.fetch_all(&store.readers).await.unwrap();
        let scans =
            plan.iter().map(|(.., step)| step).filter(|step| step.starts_with("SCAN") && !step.contains("INDEX"));
        assert_eq!(scans.collect::<Vec<_>>(), ["SCAN server", "SCAN schedules"]);
    }
}
