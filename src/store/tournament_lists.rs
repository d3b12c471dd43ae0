//! Finding tournaments, the titles won in them, and the organisers whom the operator trusts.

use anyhow::Result;
use sqlx::FromRow;

use super::Db;
use crate::{
    domain::{
        player::PlayerId,
        time::WallTime,
        tournament::{Conditions, State, Status, TournamentId},
    },
    rules::Kind,
};

/// Which tournaments to list.
#[derive(Clone, Copy, Default)]
pub struct TournamentFilter {
    pub kind: Option<&'static Kind>,
    /// Those that are finished or cancelled, and not those that are open or under way.
    pub over: bool,
    /// Their own come first, and include the private ones.
    pub reader: Option<PlayerId>,
    /// For the operator.
    pub all_private: bool,
}

#[derive(FromRow)]
pub struct ListedTournament {
    pub name: String,
    pub game: String,
    #[sqlx(json)]
    pub conditions: Conditions,
    pub state: State,
    pub season: u32,
    /// Those who have joined and not left.
    pub entrants: u32,
    /// The reader's.
    pub status: Option<Status>,
}

/// The win of a public tournament, or of one season of a public league.
#[derive(FromRow)]
pub struct Title {
    pub handle: String,
    pub tournament: String,
    /// Only in a league.
    pub season: Option<u32>,
}

impl Db {
    /// The newest first.
    pub async fn tournaments(&mut self, filter: TournamentFilter, most: usize) -> Result<Vec<ListedTournament>> {
        let TournamentFilter { kind, over, reader, all_private } = filter;
        let sql = "SELECT name, game, conditions, state, season, own.status,
                   (SELECT count(*) FROM tournament_entries WHERE tournament_id = tournaments.id AND status = 'joined') AS entrants,
                   coalesce(organiser_id = $3, 0) OR coalesce(own.status != 'removed', 0) AS is_own
                   FROM tournaments LEFT JOIN tournament_entries AS own ON own.tournament_id = tournaments.id AND own.player_id = $3
                   WHERE state IN (iif($2, 'finished', 'open'), iif($2, 'cancelled', 'playing'))
                   AND game = coalesce($1, game) AND (NOT private OR is_own OR $4)
                   ORDER BY is_own DESC, tournaments.id DESC LIMIT $5";
        Ok(rows!(
            fetch_all,
            self,
            sql,
            kind.map(|kind| kind.about.name),
            over,
            reader,
            all_private,
            i64::try_from(most)?
        ))
    }

    /// Those open or under way in which a player has this status.
    pub async fn tournaments_with(&mut self, player: PlayerId, status: Status) -> Result<Vec<TournamentId>> {
        let sql =
            "SELECT tournament_id FROM tournament_entries CROSS JOIN tournaments ON tournaments.id = tournament_id
                   WHERE player_id = $1 AND status = $2 AND state IN ('open', 'playing') ORDER BY tournament_id";
        Ok(values!(fetch_all, self, sql, player, status))
    }

    /// Those open or under way that a player organises.
    pub async fn tournaments_run_by(&mut self, organiser: PlayerId) -> Result<Vec<TournamentId>> {
        let sql = "SELECT id FROM tournaments WHERE organiser_id = $1 AND state IN ('open', 'playing') ORDER BY id";
        Ok(values!(fetch_all, self, sql, organiser))
    }

    pub async fn tournaments_due(&mut self, now: WallTime, most: u32) -> Result<Vec<TournamentId>> {
        Ok(values!(fetch_all, self, "SELECT id FROM tournaments WHERE due <= $1 ORDER BY due LIMIT $2", now, most))
    }

    pub async fn snooze_tournament(&mut self, id: TournamentId, until: WallTime) -> Result<()> {
        run!(self, "UPDATE tournaments SET due = $2 WHERE id = $1", id, until);
        Ok(())
    }

    /// A game's latest titles, of those who are still members.
    pub async fn titles(&mut self, kind: &Kind, most: usize) -> Result<Vec<Title>> {
        let sql = "SELECT handle, name AS tournament, iif(conditions ->> 'format' LIKE 'league', titles.season, NULL) AS season
                   FROM titles INDEXED BY titles_game CROSS JOIN tournaments ON tournaments.id = tournament_id
                   CROSS JOIN players ON players.id = player_id
                   WHERE titles.game = $1 AND proved AND NOT private ORDER BY titles.id DESC LIMIT $2";
        Ok(rows!(fetch_all, self, sql, kind.about.name, i64::try_from(most)?))
    }

    pub async fn count_titles(&mut self, kind: &Kind, handle: &str) -> Result<u32> {
        let sql = "SELECT count(*) FROM titles INDEXED BY titles_player CROSS JOIN tournaments ON tournaments.id = tournament_id
                   WHERE player_id = (SELECT id FROM players WHERE handle = $2) AND titles.game = $1 AND NOT private";
        Ok(values!(fetch_one, self, sql, kind.about.name, handle))
    }

    /// How many newcomers a trusted organiser may invite in a day.
    pub async fn trust_in(&mut self, player: PlayerId) -> Result<Option<u32>> {
        Ok(values!(
            fetch_optional,
            self,
            "SELECT invitations_per_day FROM trusted_organisers WHERE player_id = $1",
            player
        ))
    }

    pub async fn set_trust(&mut self, player: PlayerId, invitations_per_day: Option<u32>) -> Result<()> {
        let sql = "DELETE FROM trusted_organisers WHERE player_id = $1;
                   INSERT INTO trusted_organisers SELECT $1, $2 WHERE $2 IS NOT NULL";
        run!(self, sql, player, invitations_per_day);
        Ok(())
    }
}
