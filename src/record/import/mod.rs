//! Reads a game that was played elsewhere, so that it can be carried on. Only its main line counts.

mod pgn;
mod recorded;
mod replay;
mod sgf;
#[cfg(test)]
mod tests;

pub use self::{recorded::Recorded, replay::Adjourned};
use crate::text::phrase::{Phrase, say};

/// Whether a text begins with a record: SGF, PGN, or just the position or the numbered moves of a PGN.
pub fn opens(text: &str) -> bool {
    opens_formally(text) || pgn::opens_with_moves(text) || pgn::bare_fen(text).is_some()
}

/// Reads the record that a text begins with, and says how many lines it takes. Other words may follow it.
pub fn read_pasted(text: &str) -> Result<(Recorded, usize), Phrase> {
    let (recorded, rest) = read(text, true)?;
    Ok((recorded, text.strip_suffix(rest).unwrap_or(text).lines().count()))
}

/// Some servers put a few lines of their own above the record.
pub fn read_file(text: &str) -> Result<Recorded, Phrase> {
    let text = text.replace('\r', "\n");
    let start = from_each_line(&text).find(|rest| opens_formally(rest)).unwrap_or(&text);
    if !opens(start) && !start.contains("1.") {
        return Err(say!(import_not_a_record));
    }
    read(start, false).map(|(recorded, _)| recorded)
}

fn read(text: &str, among_words: bool) -> Result<(Recorded, &str), Phrase> {
    let (recorded, rest) = if sgf::opens(text) { sgf::read(text)? } else { pgn::read(text, among_words)? };
    if from_each_line(rest).any(opens_formally) { Err(say!(import_several_games)) } else { Ok((recorded, rest)) }
}

fn opens_formally(text: &str) -> bool {
    sgf::opens(text) || pgn::opens_with_tag(text)
}

/// The text from the start of each line that is not blank.
fn from_each_line(text: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(text.trim_start()), |rest| Some(rest.split_once('\n')?.1.trim_start()))
}
