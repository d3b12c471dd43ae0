//! A game's record, in the format that its players' programs read and write.

mod header;
pub mod import;
mod mat;
mod pgn;
mod plain;
mod score_sheet;
mod sgf;
#[cfg(test)]
mod tests;

pub use self::header::{GameResult, Header, Termination};
use self::header::{escaped, one_line};
pub use self::score_sheet::latest_moves;
use crate::rules::{Format, Observation};

pub struct Record {
    pub extension: &'static str,
    pub mime: &'static str,
    pub text: String,
}

pub fn export(game: &Observation, header: &Header) -> Record {
    let (extension, mime, text) = match game.format() {
        Format::Pgn(tags) => ("pgn", "application/x-chess-pgn", pgn::write(game, header, tags)),
        Format::Sgf(tags) => ("sgf", "application/x-go-sgf", sgf::write(game, header, tags)),
        Format::Mat => ("mat", "text/plain", mat::write(game, header)),
        Format::Plain => ("txt", "text/plain", plain::write(game, header)),
    };
    Record { extension, mime, text }
}
