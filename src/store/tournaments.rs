//! Loading and saving one tournament.

use std::collections::HashMap;

use anyhow::{Context, Result};
use sqlx::types::Json;

use super::Db;
use crate::{
    domain::{
        board::BoardId,
        competition::{Bye, PairedGame, PairedOutcome, Seed},
        player::{Player, PlayerId},
        time::WallTime,
        tournament::{BoardGame, Conditions, Entry, Seeded, State, Status, Tournament, TournamentId},
    },
    games,
};

type Head = (String, String, Option<PlayerId>, Json<Conditions>, State, u32, WallTime);

impl Db {
    pub async fn tournament_id(&mut self, name: &str) -> Result<Option<TournamentId>> {
        Ok(values!(fetch_optional, self, "SELECT id FROM tournaments WHERE name = $1", name.to_lowercase()))
    }

    pub async fn tournament_named(&mut self, name: &str) -> Result<Option<Tournament>> {
        let Some(id) = self.tournament_id(name).await? else { return Ok(None) };
        self.tournament(id).await.map(Some)
    }

    /// In its latest season.
    pub async fn tournament(&mut self, id: TournamentId) -> Result<Tournament> {
        let sql =
            "SELECT name, game, organiser_id, conditions, state, season, created_at FROM tournaments WHERE id = $1";
        let (name, game, organiser, Json(conditions), state, season, created_at): Head =
            rows!(fetch_one, self, sql, id);
        let kind = games::find(&game).with_context(|| format!("the tournament {name} is of an unknown game"))?;
        let sql = "SELECT player_id, status FROM tournament_entries WHERE tournament_id = $1 ORDER BY id";
        let entries: Vec<(PlayerId, Status)> = rows!(fetch_all, self, sql, id);
        let players = self.players_by_id(entries.iter().map(|entry| entry.0).chain(organiser).collect()).await?;
        let entry = |&(player, status): &(PlayerId, Status)| Ok(Entry { player: pick(&players, player)?, status });
        let mut tournament = Tournament {
            id,
            name,
            kind,
            organiser: organiser.map(|organiser| pick(&players, organiser)).transpose()?,
            conditions,
            state,
            created_at,
            entries: entries.iter().map(entry).collect::<Result<_>>()?,
            season,
            seeds: Vec::new(),
            games: Vec::new(),
            byes: Vec::new(),
        };
        self.load_season(&mut tournament, season).await?;
        Ok(tournament)
    }

    /// Puts one of its seasons in place of the one that it holds. An earlier one is finished, and only to be looked at.
    pub async fn load_season(&mut self, tournament: &mut Tournament, season: u32) -> Result<()> {
        if season < tournament.season {
            tournament.state = State::Finished;
        }
        tournament.season = season;
        let sql = "SELECT player_id, division, withdrawn, has_moved FROM tournament_seeds
                   WHERE tournament_id = $1 AND season = $2 ORDER BY seed";
        let seeds: Vec<(PlayerId, u32, bool, bool)> = rows!(fetch_all, self, sql, tournament.id, season);
        let players = self.players_by_id(seeds.iter().map(|seed| seed.0).collect()).await?;
        let seeded = |(player, division, withdrawn, has_moved)| {
            Ok(Seeded { player: pick(&players, player)?, division, withdrawn, has_moved })
        };
        tournament.seeds = seeds.into_iter().map(seeded).collect::<Result<_>>()?;

        // As one value, since each of some thousand rows would cross from another thread by itself.
        let sql = "SELECT json_group_array(json_array(board_id, number, round, json_array(first_seed, second_seed),
                                                      json(outcome)) ORDER BY board_id)
                   FROM tournament_games CROSS JOIN boards ON boards.id = board_id WHERE tournament_id = $1 AND season = $2";
        type Row = (BoardId, i64, u32, [Seed; 2], Option<PairedOutcome>);
        let Json(games): Json<Vec<Row>> = values!(fetch_one, self, sql, tournament.id, season);
        let game = |(board, number, round, players, outcome)| BoardGame {
            board,
            number,
            game: PairedGame { round, players, outcome },
        };
        tournament.games = games.into_iter().map(game).collect();

        let sql = "SELECT round, seed FROM tournament_byes WHERE tournament_id = $1 AND season = $2 ORDER BY round";
        let byes: Vec<(u32, u16)> = rows!(fetch_all, self, sql, tournament.id, season);
        tournament.byes = byes.into_iter().map(|(round, seed)| Bye { round, player: seed.into() }).collect();
        Ok(())
    }

    /// Stores a new tournament, and gives it its id.
    pub async fn add_tournament(&mut self, tournament: &mut Tournament) -> Result<()> {
        let Tournament { name, kind, organiser, conditions, state, season, created_at, .. } = &*tournament;
        let sql =
            "INSERT INTO tournaments (name, game, organiser_id, conditions, state, season, created_at, private, due)
                   VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)";
        let (game, organiser) = (kind.about.name, organiser.as_ref().map(|organiser| organiser.id));
        let (private, due) = (conditions.terms.private, tournament.due());
        let id = insert!(self, sql, name, game, organiser, Json(conditions), state, season, created_at, private, due);
        tournament.id = TournamentId(id);
        Ok(())
    }

    /// Saves its state, season and conditions. Its people and games have calls of their own, below.
    pub async fn save_tournament(&mut self, tournament: &Tournament) -> Result<()> {
        let Tournament { id, conditions, state, season, .. } = tournament;
        let sql = "UPDATE tournaments SET conditions = $2, state = $3, season = $4, due = $5 WHERE id = $1";
        run!(self, sql, id, Json(conditions), state, season, tournament.due());
        Ok(())
    }

    /// Changes a player's status, both here and in `tournament`.
    pub async fn set_entry(&mut self, tournament: &mut Tournament, player: &Player, status: Status) -> Result<()> {
        let sql = "REPLACE INTO tournament_entries (tournament_id, player_id, status) VALUES ($1, $2, $3)";
        run!(self, sql, tournament.id, player.id, status);
        tournament.entries.retain(|entry| entry.player.id != player.id);
        tournament.entries.push(Entry { player: player.clone(), status });
        Ok(())
    }

    pub async fn save_seeded(&mut self, tournament: &Tournament, seed: Seed) -> Result<()> {
        let Seeded { player, division, withdrawn, has_moved } = &tournament.seeds[seed];
        let (sql, seed) = ("REPLACE INTO tournament_seeds VALUES ($1, $2, $3, $4, $5, $6, $7)", i64::try_from(seed)?);
        run!(self, sql, tournament.id, tournament.season, seed, player.id, division, withdrawn, has_moved);
        Ok(())
    }

    /// Saves the game at this index, whether it is new or has another outcome.
    pub async fn save_tournament_game(&mut self, tournament: &Tournament, index: usize) -> Result<()> {
        let BoardGame { board, game: PairedGame { round, players: [first, second], outcome }, .. } =
            tournament.games[index];
        let sql = "REPLACE INTO tournament_games VALUES ($1, $2, $3, $4, $5, $6, $7)";
        let (first, second) = (i64::try_from(first)?, i64::try_from(second)?);
        run!(self, sql, board, tournament.id, tournament.season, round, first, second, outcome.map(Json));
        Ok(())
    }

    pub async fn add_bye(&mut self, tournament: &mut Tournament, bye: Bye) -> Result<()> {
        let sql = "INSERT INTO tournament_byes VALUES ($1, $2, $3, $4)";
        run!(self, sql, tournament.id, tournament.season, bye.round, i64::try_from(bye.player)?);
        tournament.byes.push(bye);
        Ok(())
    }

    /// Replaces the winners of its season.
    pub async fn set_titles(&mut self, tournament: &Tournament, winners: &[PlayerId]) -> Result<()> {
        let sql = "DELETE FROM titles WHERE tournament_id = $1 AND season = $2;
                   INSERT INTO titles (tournament_id, season, player_id, game) SELECT $1, $2, value, $4 FROM json_each($3)";
        run!(self, sql, tournament.id, tournament.season, Json(winners), tournament.kind.about.name);
        Ok(())
    }

    /// The name of a board's tournament, and its round.
    pub async fn round_of(&mut self, board: BoardId) -> Result<Option<(String, u32)>> {
        let sql =
            "SELECT name, round FROM tournament_games CROSS JOIN tournaments ON id = tournament_id WHERE board_id = $1";
        Ok(rows!(fetch_optional, self, sql, board))
    }

    /// The tournament that a board belongs to, and whether that has its outcome yet.
    pub async fn tournament_of(&mut self, board: BoardId) -> Result<Option<(TournamentId, bool)>> {
        let sql = "SELECT tournament_id, outcome IS NOT NULL FROM tournament_games WHERE board_id = $1";
        Ok(rows!(fetch_optional, self, sql, board))
    }
}

fn pick(players: &HashMap<PlayerId, Player>, id: PlayerId) -> Result<Player> {
    players.get(&id).cloned().context("a tournament names a player who does not exist")
}
