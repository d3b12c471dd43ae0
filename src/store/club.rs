//! Standings, seeks and watchers.

use anyhow::Result;

use super::Db;
use crate::{
    domain::{
        board::{BoardId, Ranking, Standing},
        player::PlayerId,
        time::WallTime,
    },
    rules::Kind,
};

/// What someone is looking for. Seeks with equal `proposal`s match.
pub struct Seek<'a> {
    pub kind: &'a Kind,
    pub proposal: &'a str,
}

type Figures = (f64, f64, f64, u32, u32, u32);

fn standing((rating, deviation, volatility, won, drawn, lost): Figures) -> Standing {
    Standing { rating, deviation, volatility, won, drawn, lost }
}

impl Db {
    pub async fn standing(&mut self, kind: &Kind, player: PlayerId) -> Result<Option<Standing>> {
        let sql =
            "SELECT rating, deviation, volatility, won, drawn, lost FROM standings WHERE game = $1 AND player_id = $2";
        let figures: Option<Figures> = rows!(fetch_optional, self, sql, kind.about.name, player);
        Ok(figures.map(standing))
    }

    pub async fn save_standing(&mut self, kind: &Kind, player: PlayerId, standing: Standing) -> Result<()> {
        let Standing { rating, deviation, volatility, won, drawn, lost } = standing;
        let sql = "INSERT INTO standings VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT DO UPDATE SET
                   rating = $3, deviation = $4, volatility = $5, won = $6, drawn = $7, lost = $8";
        run!(self, sql, kind.about.name, player, rating, deviation, volatility, won, drawn, lost);
        Ok(())
    }

    pub async fn drop_standing(&mut self, kind: &Kind, player: PlayerId) -> Result<()> {
        run!(self, "DELETE FROM standings WHERE game = $1 AND player_id = $2", kind.about.name, player);
        Ok(())
    }

    /// The best players of a game, with their handles.
    pub async fn leaders(&mut self, kind: &Kind, ranking: Ranking, most: usize) -> Result<Vec<(String, Standing)>> {
        macro_rules! ordered_by {
            ($order:literal) => {
                concat!(
                    "SELECT handle, rating, deviation, volatility, won, drawn, lost
                     FROM standings CROSS JOIN players ON id = player_id WHERE game = $1 ORDER BY ",
                    $order,
                    " LIMIT $2"
                )
            };
        }
        let sql = match ranking {
            Ranking::ByPoints => ordered_by!("(2 * won + drawn) DESC, lost"),
            Ranking::ByRating => ordered_by!("rating DESC"),
        };
        let rows: Vec<(String, f64, f64, f64, u32, u32, u32)> =
            rows!(fetch_all, self, sql, kind.about.name, i64::try_from(most)?);
        let named = |(handle, rating, deviation, volatility, won, drawn, lost)| {
            (handle, standing((rating, deviation, volatility, won, drawn, lost)))
        };
        Ok(rows.into_iter().map(named).collect())
    }

    /// Who is waiting for the same, the longest wait first.
    pub async fn seekers(&mut self, seek: &Seek<'_>, now: WallTime) -> Result<Vec<PlayerId>> {
        let sql =
            "SELECT player_id FROM seeks WHERE game = $1 AND proposal = $2 AND expires > $3 ORDER BY id LIMIT 100";
        Ok(values!(fetch_all, self, sql, seek.kind.about.name, seek.proposal, now))
    }

    /// The names of the games that a player is waiting for.
    pub async fn games_sought(&mut self, player: PlayerId, now: WallTime) -> Result<Vec<String>> {
        let sql = "SELECT DISTINCT game FROM seeks WHERE player_id = $1 AND expires > $2 ORDER BY game";
        Ok(values!(fetch_all, self, sql, player, now))
    }

    /// Adds or renews a seek, and returns how many the player then has.
    pub async fn add_seek(
        &mut self,
        player: PlayerId,
        seek: &Seek<'_>,
        now: WallTime,
        expires: WallTime,
    ) -> Result<usize> {
        run!(self, "DELETE FROM seeks WHERE player_id = $1 AND expires <= $2", player, now);
        let sql = "INSERT INTO seeks (player_id, game, proposal, expires) VALUES ($1, $2, $3, $4) ON CONFLICT DO UPDATE SET expires = $4";
        run!(self, sql, player, seek.kind.about.name, seek.proposal, expires);
        let seeks: u32 = values!(fetch_one, self, "SELECT count(*) FROM seeks WHERE player_id = $1", player);
        Ok(seeks as usize)
    }

    /// Drops a player's seeks for a game, or the one with this proposal, and returns how many there were.
    pub async fn drop_seeks(&mut self, player: PlayerId, kind: &Kind, proposal: Option<&str>) -> Result<u64> {
        let sql = "DELETE FROM seeks WHERE player_id = $1 AND game = $2 AND proposal = coalesce($3, proposal)";
        Ok(run!(self, sql, player, kind.about.name, proposal))
    }

    pub async fn watch(&mut self, board: BoardId, player: PlayerId, every_move: bool) -> Result<()> {
        run!(
            self,
            "INSERT INTO watchers VALUES ($1, $2, $3) ON CONFLICT DO UPDATE SET every_move = $3",
            board,
            player,
            every_move
        );
        Ok(())
    }

    pub async fn unwatch(&mut self, board: BoardId, player: PlayerId) -> Result<()> {
        run!(self, "DELETE FROM watchers WHERE board_id = $1 AND player_id = $2", board, player);
        Ok(())
    }
}
