//! The lists on the website. Each page of one starts from a key and follows an index, so it costs the same however long
//! the list is. They come from columns alone, and hold nothing private.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use sqlx::{FromRow, types::Json};

use super::Db;
use crate::{
    domain::{
        board::BoardId,
        player::PlayerId,
        time::WallTime,
        tournament::{Conditions, State, TournamentId},
    },
    rules::Kind,
};

/// A query for [`PublicBoard`]s, from a query for their ids.
macro_rules! boards_among {
    ($ids:literal, $order:literal) => {
        concat!(
            "SELECT id, game, number, stage, changed_at, end_cause,
             (SELECT json_group_array(json_object('handle', handle, 'place', place,
                                                  'rating_change', rating_after - rating_before) ORDER BY seat)
              FROM seats CROSS JOIN players ON players.id = player_id WHERE board_id = boards.id) AS seats
             FROM boards WHERE +private = 0 AND id IN (",
            $ids,
            ") ORDER BY ",
            $order
        )
    };
}

const OF_GAME: &str = boards_among!(
    "SELECT id FROM boards WHERE private = 0 AND game = $1 AND stage = $2 AND (changed_at, id) < ($3, $4)
     ORDER BY changed_at DESC, id DESC LIMIT $5",
    "changed_at DESC, id DESC"
);
/// The latest of each game are merged, since an index over all games would cost every move another write.
const LATEST: &str = boards_among!(
    "SELECT each.id FROM json_each($1) AS games CROSS JOIN json_each('[\"playing\", \"finished\"]') AS stages
     CROSS JOIN boards AS each ON each.id IN (
         SELECT id FROM boards WHERE private = 0 AND game = games.value AND stage = stages.value
         ORDER BY changed_at DESC LIMIT $2)
     ORDER BY each.changed_at DESC LIMIT $2",
    "changed_at DESC, id DESC"
);
const OF_PLAYER: &str = boards_among!(
    "SELECT board_id FROM seats CROSS JOIN boards ON boards.id = board_id
     WHERE player_id = $1 AND open = $2 AND board_id < $3 AND private = 0 AND stage IN ('playing', 'finished')
     ORDER BY board_id DESC LIMIT $4",
    "id DESC"
);
const CHOSEN: &str = boards_among!("SELECT value FROM json_each($1)", "id DESC");
const RATINGS: &str = "SELECT player_id, handle, game, rating, deviation, won, drawn, lost
    FROM standings CROSS JOIN players ON id = player_id
    WHERE game = $1 AND rating <= $2 AND (rating < $2 OR player_id > $3) ORDER BY rating DESC, player_id LIMIT $4";
const RATINGS_OF: &str = "SELECT player_id, handle, game, rating, deviation, won, drawn, lost
    FROM standings CROSS JOIN players ON id = player_id WHERE player_id = $1 ORDER BY won + drawn + lost DESC, game";
const HISTORY: &str = "SELECT json_group_array(json_object('game', game, 'at', ended_at, 'before', rating_before,
                                                            'after', rating_after) ORDER BY ended_at, id)
    FROM (SELECT id, game, ended_at, rating_before, rating_after FROM seats CROSS JOIN boards ON boards.id = board_id
          WHERE player_id = $1 AND open = 0 AND private = 0 AND ended_at IS NOT NULL
          AND rating_before IS NOT NULL AND rating_after IS NOT NULL ORDER BY board_id DESC LIMIT $2)";
const WITH_PAGES: &str = "SELECT handle FROM players WHERE handle IN (SELECT value FROM json_each($1))
    AND proved AND NOT banned AND coalesce(settings ->> 'page', TRUE)";
const TOURNAMENTS: &str = "SELECT id, name, game, state, conditions,
    (SELECT count(*) FROM tournament_entries WHERE tournament_id = tournaments.id AND status = 'joined') AS entrants
    FROM tournaments WHERE state = $1 AND id < $2 AND NOT private AND game = coalesce($3, game) ORDER BY id DESC LIMIT $4";
const TITLES: &str =
    "SELECT name, titles.game, titles.season FROM titles CROSS JOIN tournaments ON tournaments.id = tournament_id
    WHERE player_id = $1 AND NOT private ORDER BY titles.id DESC LIMIT $2";

#[derive(FromRow)]
pub struct PublicBoard {
    pub id: BoardId,
    pub game: String,
    pub number: i64,
    pub stage: String,
    pub changed_at: WallTime,
    pub end_cause: Option<String>,
    #[sqlx(json)]
    pub seats: Vec<PublicSeat>,
}

#[derive(Deserialize)]
pub struct PublicSeat {
    pub handle: String,
    /// 0 is first.
    pub place: Option<usize>,
    pub rating_change: Option<f64>,
}

#[derive(FromRow, Serialize)]
pub struct Rating {
    #[serde(skip)]
    pub player_id: PlayerId,
    pub handle: String,
    pub game: String,
    pub rating: f64,
    pub deviation: f64,
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
}

/// What one game did to a rating.
#[derive(Serialize, Deserialize)]
pub struct RatingStep {
    #[serde(skip_serializing)]
    pub game: String,
    pub at: WallTime,
    pub before: f64,
    pub after: f64,
}

#[derive(FromRow)]
pub struct PublicTournament {
    pub id: TournamentId,
    pub name: String,
    pub game: String,
    pub state: State,
    #[sqlx(json)]
    pub conditions: Conditions,
    pub entrants: u32,
}

impl Db {
    /// The most recently changed first, after the board with this time and id.
    pub async fn page_of_boards(
        &mut self,
        kind: &Kind,
        finished: bool,
        after: Option<(WallTime, BoardId)>,
        most: u32,
    ) -> Result<Vec<PublicBoard>> {
        let (stage, (time, id)) =
            (if finished { "finished" } else { "playing" }, after.unwrap_or((WallTime(i64::MAX), BoardId(0))));
        Ok(rows!(fetch_all, self, OF_GAME, kind.about.name, stage, time, id, most))
    }

    pub async fn latest_boards(&mut self, games: &[&str], most: u32) -> Result<Vec<PublicBoard>> {
        Ok(rows!(fetch_all, self, LATEST, Json(games), most))
    }

    /// The newest first.
    pub async fn page_of_boards_of(
        &mut self,
        player: PlayerId,
        open: bool,
        after: Option<BoardId>,
        most: u32,
    ) -> Result<Vec<PublicBoard>> {
        Ok(rows!(fetch_all, self, OF_PLAYER, player, open, after.unwrap_or(BoardId(i64::MAX)), most))
    }

    /// The newest first.
    pub async fn public_among(&mut self, boards: &[BoardId]) -> Result<Vec<PublicBoard>> {
        Ok(rows!(fetch_all, self, CHOSEN, Json(boards)))
    }

    /// The best first, after the player with this rating.
    pub async fn page_of_ratings(
        &mut self,
        kind: &Kind,
        after: Option<(f64, PlayerId)>,
        most: u32,
    ) -> Result<Vec<Rating>> {
        let (rating, player) = after.unwrap_or((f64::MAX, PlayerId(0)));
        Ok(rows!(fetch_all, self, RATINGS, kind.about.name, rating, player, most))
    }

    /// The most played game first.
    pub async fn ratings_of(&mut self, player: PlayerId) -> Result<Vec<Rating>> {
        Ok(rows!(fetch_all, self, RATINGS_OF, player))
    }

    /// A player's latest public rated games, in the order in which they ended.
    pub async fn rating_history(&mut self, player: PlayerId, most: u32) -> Result<Vec<RatingStep>> {
        let Json(steps) = values!(fetch_one, self, HISTORY, player, most);
        Ok(steps)
    }

    /// Those of these players who are members, and have not hidden their page.
    pub async fn handles_with_pages(&mut self, handles: &[String]) -> Result<Vec<String>> {
        Ok(values!(fetch_all, self, WITH_PAGES, Json(handles)))
    }

    /// The newest first.
    pub async fn page_of_tournaments(
        &mut self,
        state: State,
        kind: Option<&Kind>,
        after: Option<TournamentId>,
        most: u32,
    ) -> Result<Vec<PublicTournament>> {
        let (after, game) = (after.unwrap_or(TournamentId(i64::MAX)), kind.map(|kind| kind.about.name));
        Ok(rows!(fetch_all, self, TOURNAMENTS, state, after, game, most))
    }

    /// The name, game and season of each tournament that a player won, the latest first.
    pub async fn tournaments_won(&mut self, player: PlayerId, most: u32) -> Result<Vec<(String, String, u32)>> {
        Ok(rows!(fetch_all, self, TITLES, player, most))
    }
}

#[cfg(test)]
mod tests {
    use sqlx::AssertSqlSafe;

    use super::*;
    use crate::store::Store;

    #[tokio::test]
    async fn every_list_follows_the_index_that_was_meant_for_it() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(&folder.path().join("turnpost.db"), WallTime(0)).await.unwrap();
        for (sql, index) in [
            (OF_GAME, "boards_public (game=? AND stage=? AND changed_at<?)"),
            (LATEST, "boards_public (game=? AND stage=?)"),
            (OF_PLAYER, "seats_player (player_id=? AND open=? AND board_id<?)"),
            (CHOSEN, "PRIMARY KEY (rowid=?)"),
            (RATINGS, "standings_by_rating (game=? AND rating<?)"),
            (RATINGS_OF, "PRIMARY KEY (player_id=?)"),
            (HISTORY, "seats_player (player_id=? AND open=?)"),
            (WITH_PAGES, "(handle=?)"),
            (TOURNAMENTS, "tournaments_state (state=? AND rowid<?)"),
            (TITLES, "titles_player (player_id=?)"),
        ] {
            let explain = sqlx::query_as(AssertSqlSafe(format!("EXPLAIN QUERY PLAN {sql}")));
            let plan: Vec<(i64, i64, i64, String)> = explain.fetch_all(&store.readers).await.unwrap();
            let steps: Vec<_> = plan.into_iter().map(|(.., step)| step).collect();
            let reads_a_table =
                |step: &String| step.starts_with("SCAN") && !step.contains("VIRTUAL") && !step.contains("subquery");
            assert!(steps.iter().any(|step| step.ends_with(index)) && !steps.iter().any(reads_a_table), "{steps:#?}");
        }
    }
}
