//! Which boards are ladder games, and what came of them.

use anyhow::Result;

use super::Db;
use crate::{
    domain::{
        board::{Board, BoardId},
        ladder::{Climber, LadderGame, Place},
        player::PlayerId,
        time::WallTime,
    },
    rules::Kind,
};

/// A query for whole games; the argument is its condition.
macro_rules! select_games {
    ($condition:literal) => {
        concat!(
            "SELECT board_id, (SELECT number FROM boards WHERE id = board_id), challenger, defender,
             challenger_left, defender_left, rests_until, climbed_from, dropped_from FROM ladder_games WHERE ",
            $condition
        )
    };
}

type Row =
    (BoardId, i64, PlayerId, PlayerId, Option<Place>, Option<Place>, Option<WallTime>, Option<Place>, Option<Place>);

fn game(row: Row) -> LadderGame {
    let (board, number, challenger, defender, challenger_left, defender_left, rests_until, climbed_from, dropped_from) =
        row;
    LadderGame {
        board,
        number,
        challenger,
        defender,
        challenger_left,
        defender_left,
        rests_until,
        climbed_from,
        dropped_from,
    }
}

impl Db {
    pub async fn add_ladder_game(&mut self, board: &Board, challenger: PlayerId, defender: PlayerId) -> Result<()> {
        let sql = "INSERT INTO ladder_games (board_id, game, challenger, defender) VALUES ($1, $2, $3, $4)";
        run!(self, sql, board.id, board.kind().about.name, challenger, defender);
        Ok(())
    }

    pub async fn ladder_game(&mut self, board: BoardId) -> Result<Option<LadderGame>> {
        Ok(rows!(fetch_optional, self, select_games!("board_id = $1"), board).map(game))
    }

    /// Stores what came of it.
    pub async fn save_ladder_game(&mut self, game: &LadderGame) -> Result<()> {
        let sql = "UPDATE ladder_games SET rests_until = $2, climbed_from = $3, dropped_from = $4 WHERE board_id = $1";
        run!(self, sql, game.board, game.rests_until, game.climbed_from, game.dropped_from);
        Ok(())
    }

    /// `None` if the player is not on this ladder.
    pub async fn climber(&mut self, kind: &Kind, player: PlayerId, now: WallTime) -> Result<Option<Climber>> {
        let Some(place) = self.ladder_place(kind, player).await? else { return Ok(None) };
        let sql = select_games!(
            "(challenger = $1 AND game = $2 OR defender = $1 AND game = $2) AND coalesce(rests_until > $3, TRUE)"
        );
        let rows: Vec<Row> = rows!(fetch_all, self, sql, player, kind.about.name, now);
        Ok(Some(Climber { player, place, games: rows.into_iter().map(game).collect() }))
    }

    /// Notes in a player's games in play the place that they have left, or with `None` that they are back. Returns
    /// how many games those are.
    pub async fn note_place_left(&mut self, kind: &Kind, player: PlayerId, place: Option<Place>) -> Result<u64> {
        // Someone who joins again and leaves from the bottom must not lower what their challengers play for.
        let sql =
            "UPDATE ladder_games SET challenger_left = $3 WHERE challenger = $1 AND game = $2 AND rests_until IS NULL;
                   UPDATE ladder_games SET defender_left = min($3, coalesce(defender_left, $3))
                   WHERE defender = $1 AND game = $2 AND rests_until IS NULL";
        Ok(run!(self, sql, player, kind.about.name, place))
    }

    /// Whether the challenger has won a place in a game that ended after this one.
    pub async fn has_climbed_since(&mut self, kind: &Kind, game: &LadderGame) -> Result<bool> {
        let sql = "SELECT EXISTS (SELECT 1 FROM ladder_games WHERE challenger = $1 AND game = $2 AND rests_until >= $3
                   AND climbed_from IS NOT NULL AND board_id != $4)";
        Ok(values!(fetch_one, self, sql, game.challenger, kind.about.name, game.rests_until, game.board))
    }
}
