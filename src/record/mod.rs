//! A game's record, in the format that its players' programs read.

mod pgn;
mod plain;
mod sgf;
#[cfg(test)]
mod tests;

use chrono::NaiveDate;

use crate::rules::{Format, Game, Observation, Seat, Side};

pub struct Record {
    pub extension: &'static str,
    pub mime: &'static str,
    pub text: String,
}

/// What the table knows about a game, and the rules do not.
pub struct Header {
    pub number: i64,
    pub players_by_seat: Vec<String>,
    pub date: NaiveDate,
    pub site: String,
    pub ending: Option<GameResult>,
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

pub fn export(game: &Observation, header: &Header) -> Record {
    let (extension, mime, text) = match game.format() {
        Format::Pgn(tags) => ("pgn", "application/x-chess-pgn", pgn::write(game, header, tags)),
        Format::Sgf(tags) => ("sgf", "application/x-go-sgf", sgf::write(game, header, tags)),
        Format::Plain => ("txt", "text/plain", plain::write(game, header)),
    };
    Record { extension, mime, text }
}

impl Header {
    fn event(&self, game: &Game) -> String {
        format!("{} Board {}", game.kind().about.title, self.number)
    }

    fn player(&self, seat: Seat) -> String {
        self.players_by_seat.get(seat.0).map_or_else(|| "?".into(), |name| one_line(name))
    }
}

impl GameResult {
    /// The side that won a game for two.
    fn winning_side(&self, game: &Game) -> Option<Side> {
        self.winners.first().map(|&seat| game.side_of(seat))
    }
}

fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// One line, with a backslash before each backslash and each `special`.
fn escaped(text: &str, special: char) -> String {
    one_line(text).replace('\\', r"\\").replace(special, &format!("\\{special}"))
}
