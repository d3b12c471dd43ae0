//! A tournament for scripts. Releases add to this JSON, and take nothing away.

use serde::Serialize;

use super::{BoardGame, State, Tournament};
use crate::domain::competition::{PairedOutcome, Score, Standing, Tie};

#[derive(Serialize)]
pub struct Overview {
    pub name: String,
    pub game: &'static str,
    pub format: &'static str,
    pub state: State,
    pub season: u32,
    pub organiser: Option<String>,
    pub boards: Vec<BoardLine>,
    pub standings: Vec<StandingLine>,
}

#[derive(Serialize)]
pub struct BoardLine {
    pub number: i64,
    pub round: u32,
    pub players: [String; 2],
    /// As in `X-Turnpost-Result`.
    pub result: Option<String>,
}

#[derive(Serialize)]
pub struct StandingLine {
    /// From 1. Places count within it.
    pub division: u32,
    pub place: usize,
    pub handle: String,
    pub points: Score,
    pub sonneborn_berger: Score,
    pub buchholz: Score,
    pub wins: u32,
    pub tie: Option<Tie>,
    pub withdrawn: bool,
}

impl Overview {
    pub fn of(tournament: &Tournament) -> Self {
        let competition = tournament.competition();
        let board = |&BoardGame { number, game, .. }: &BoardGame| {
            let players = game.players.map(|seed| competition.entrants[seed].name.clone());
            let result = game.outcome.map(|outcome| match outcome {
                PairedOutcome::Won(seat) | PairedOutcome::WonByForfeit(seat) => format!("win {}", players[seat]),
                PairedOutcome::Drawn => "draw".into(),
                PairedOutcome::Void => "cancelled".into(),
            });
            BoardLine { number, round: game.round, players, result }
        };
        let standing = |Standing { player, division, place, points, sonneborn_berger, buchholz, wins, tie, .. }| {
            let entrant = &competition.entrants[player];
            let (division, handle, withdrawn) = (division + 1, entrant.name.clone(), entrant.withdrawn);
            StandingLine { division, place, handle, points, sonneborn_berger, buchholz, wins, tie, withdrawn }
        };
        Self {
            name: tournament.name.clone(),
            game: tournament.kind.about.name,
            format: tournament.conditions.format.name(),
            state: tournament.state,
            season: tournament.season,
            organiser: tournament.organiser.as_ref().map(|organiser| organiser.handle.clone()),
            boards: tournament.games.iter().map(board).collect(),
            standings: competition.standings().into_iter().map(standing).collect(),
        }
    }
}
