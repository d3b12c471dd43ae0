//! A tournament as it is stored: its people, its conditions and its boards. Who plays whom, and who stands where, is
//! for [`competition`](super::competition) to say.

mod conditions;
mod name;
mod overview;

use serde::{Deserialize, Serialize};

pub use self::conditions::{Conditions, Host};
pub use self::name::{is_name, is_verb};
pub use self::overview::Overview;
pub use super::ids::TournamentId;
use super::{
    board::BoardId,
    competition::{Bye, Competition, Entrant, Format, PairedGame, PairedOutcome, Seed},
    limits,
    player::{Player, PlayerId},
    time::WallTime,
};
use crate::rules::Kind;

#[derive(Clone)]
pub struct Tournament {
    pub id: TournamentId,
    pub name: String,
    pub kind: &'static Kind,
    /// `None` if the operator opened it.
    pub organiser: Option<Player>,
    pub conditions: Conditions,
    pub state: State,
    pub created_at: WallTime,
    /// Everyone who was invited or has joined, in the order of their latest change of status.
    pub entries: Vec<Entry>,
    /// From 1. Only a league has more than one. The fields below are this season's, and are empty until the start.
    pub season: u32,
    /// By seed.
    pub seeds: Vec<Seeded>,
    /// In the order in which they began.
    pub games: Vec<BoardGame>,
    pub byes: Vec<Bye>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum State {
    Open,
    Playing,
    Finished,
    Cancelled,
}

#[derive(Clone)]
pub struct Entry {
    pub player: Player,
    pub status: Status,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Invited,
    Joined,
    /// Has declined, left or been withdrawn, and may join again for as long as anyone may.
    Left,
    /// By the organiser. Only a new invitation lets them back in.
    Removed,
}

/// Someone who began the season.
#[derive(Clone)]
pub struct Seeded {
    pub player: Player,
    /// 0 is the top.
    pub division: u32,
    pub withdrawn: bool,
    /// In some game of the season that is over.
    pub has_moved: bool,
}

#[derive(Clone, Copy)]
pub struct BoardGame {
    pub board: BoardId,
    pub number: i64,
    pub game: PairedGame,
}

impl State {
    pub fn is_over(self) -> bool {
        matches!(self, Self::Finished | Self::Cancelled)
    }
}

impl Tournament {
    /// The season as it stands. Before the start, that is those who have joined, with no games.
    pub fn competition(&self) -> Competition {
        let seeded = |seeded: &Seeded| Entrant {
            name: seeded.player.handle.clone(),
            withdrawn: seeded.withdrawn,
            division: seeded.division,
        };
        let waiting = |player: &Player| Entrant { name: player.handle.clone(), ..Entrant::default() };
        let entrants = match self.has_begun() {
            true => self.seeds.iter().map(seeded).collect(),
            false => self.with_status(Status::Joined).map(waiting).collect(),
        };
        let games = self.games.iter().map(|each| each.game).collect();
        Competition { format: self.conditions.format, entrants, games, byes: self.byes.clone() }
    }

    pub fn has_begun(&self) -> bool {
        !self.seeds.is_empty()
    }

    pub fn is_league(&self) -> bool {
        self.conditions.format == Format::League
    }

    /// The season, where that is worth saying.
    pub fn league_season(&self) -> Option<u32> {
        self.is_league().then_some(self.season)
    }

    /// A league takes them at any time, for its next season.
    pub fn takes_entries(&self) -> bool {
        self.state == State::Open || self.state == State::Playing && self.is_league()
    }

    pub fn is_full(&self) -> bool {
        self.with_status(Status::Joined).count() >= self.conditions.most_entrants()
    }

    /// Whether it has the `-places=` that it was waiting for.
    pub fn is_ready(&self) -> bool {
        self.state == State::Open && self.conditions.places.is_some() && self.is_full()
    }

    /// When it begins or lapses by itself.
    pub fn due(&self) -> Option<WallTime> {
        let lapses = self.created_at + limits::OPEN_TOURNAMENT_LIFE;
        (self.state == State::Open).then(|| self.conditions.begins.unwrap_or(lapses))
    }

    pub fn status_of(&self, player: PlayerId) -> Option<Status> {
        self.entries.iter().find(|entry| entry.player.id == player).map(|entry| entry.status)
    }

    pub fn with_status(&self, status: Status) -> impl Iterator<Item = &Player> {
        self.entries.iter().filter(move |entry| entry.status == status).map(|entry| &entry.player)
    }

    pub fn seed_of(&self, player: PlayerId) -> Option<Seed> {
        self.seeds.iter().position(|seeded| seeded.player.id == player)
    }

    /// The seed of someone who is still being paired this season.
    pub fn active_seed_of(&self, player: PlayerId) -> Option<Seed> {
        self.seed_of(player).filter(|&seed| !self.seeds[seed].withdrawn)
    }

    /// How many of a player's games are under way.
    pub fn open_games_of(&self, player: PlayerId) -> usize {
        let is_own = |game: &PairedGame| game.players.iter().any(|&seed| self.seeds[seed].player.id == player);
        self.games.iter().filter(|each| each.game.outcome.is_none() && is_own(&each.game)).count()
    }

    /// The index of a game that is under way, though one of its players is withdrawn.
    pub fn open_game_of_a_leaver(&self) -> Option<usize> {
        let has_leaver = |game: &PairedGame| game.players.iter().any(|&seed| self.seeds[seed].withdrawn);
        self.games.iter().position(|each| each.game.outcome.is_none() && has_leaver(&each.game))
    }

    pub fn is_organiser(&self, player: PlayerId) -> bool {
        self.organiser.as_ref().is_some_and(|organiser| organiser.id == player)
    }

    /// Whether this player, or the public, may look at it.
    pub fn is_visible_to(&self, reader: Option<PlayerId>) -> bool {
        let has_entry = |reader| self.status_of(reader).is_some_and(|status| status != Status::Removed);
        !self.conditions.terms.private
            || reader
                .is_some_and(|reader| self.is_organiser(reader) || has_entry(reader) || self.seed_of(reader).is_some())
    }

    /// Those who began the season, those who have joined since, and the organiser, each once.
    pub fn audience(&self) -> Vec<Player> {
        let mut everyone: Vec<_> = self.seeds.iter().map(|seeded| seeded.player.clone()).collect();
        for player in self.with_status(Status::Joined).chain(&self.organiser) {
            if everyone.iter().all(|other| other.id != player.id) {
                everyone.push(player.clone());
            }
        }
        everyone
    }

    /// The winners of a season that is over: the best of the top division among those who stayed.
    pub fn champions(&self) -> Vec<&Player> {
        let competition = self.competition();
        let (mut stayed, knocked_out) = (competition.standings(), competition.knocked_out());
        stayed
            .retain(|row| row.division == 0 && !self.seeds[row.player].withdrawn && !knocked_out.contains(&row.player));
        let best = stayed.iter().map(|row| row.place).min();
        let has_result = self.games.iter().any(|each| each.game.outcome != Some(PairedOutcome::Void));
        stayed.retain(|row| has_result && Some(row.place) == best);
        stayed.iter().map(|row| &self.seeds[row.player].player).collect()
    }

    /// Whether any pairing was made on the strength of the game at this index.
    pub fn is_built_on(&self, index: usize) -> bool {
        let game = self.games[index].game;
        let mut later_rounds = self.games.iter().map(|each| each.game).filter(|other| other.round > game.round);
        match self.conditions.format {
            Format::RoundRobin { .. } | Format::League => false,
            Format::Swiss { .. } => later_rounds.count() > 0 || self.byes.iter().any(|bye| bye.round > game.round),
            Format::Knockout => {
                let shares_a_player = |other: &PairedGame| other.players.iter().any(|seed| game.players.contains(seed));
                let in_match = |games: &[BoardGame]| {
                    games.iter().filter(|each| each.game.round == game.round && shares_a_player(&each.game)).count()
                };
                // A match is played two games at a time, and a walkover has no game to show for it.
                let has_decider = in_match(&self.games) > (in_match(&self.games[..index]) / 2 + 1) * 2;
                let has_leaver = game.players.iter().any(|&seed| self.seeds[seed].withdrawn);
                has_decider || later_rounds.any(|other| has_leaver || shares_a_player(&other))
            }
        }
    }
}
