//! What every format says of a game, beside its moves.

use chrono::NaiveDate;

use crate::rules::{Game, Seat, Side};

/// What the table knows about a game, and the rules do not.
pub struct Header {
    pub number: i64,
    pub players_by_seat: Vec<String>,
    pub date: NaiveDate,
    pub site: String,
    pub ending: Option<GameResult>,
    /// The name of its tournament, and the round.
    pub round: Option<(String, u32)>,
}

pub struct GameResult {
    /// Empty for a draw.
    pub winners: Vec<Seat>,
    pub how: Termination,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Termination {
    Rules,
    Resignation,
    Time,
    Agreement,
    Adjudication,
}

impl Header {
    pub(super) fn event(&self, game: &Game) -> String {
        match &self.round {
            Some((name, _)) => format!("{} tournament {name}", game.kind().about.title),
            None => format!("{} Board {}", game.kind().about.title, self.number),
        }
    }

    pub(super) fn player(&self, seat: Seat) -> String {
        self.players_by_seat.get(seat.0).map_or_else(|| "?".into(), |name| one_line(name))
    }
}

impl GameResult {
    /// The side that won a game for two.
    pub(super) fn winning_side(&self, game: &Game) -> Option<Side> {
        self.winners.first().map(|&seat| game.side_of(seat))
    }
}

pub fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// One line, with a backslash before each backslash and each `special`.
pub fn escaped(text: &str, special: char) -> String {
    one_line(text).replace('\\', r"\\").replace(special, &format!("\\{special}"))
}
