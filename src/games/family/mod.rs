//! Rules that related games have in common.

pub mod bits;
pub mod cards;
pub mod chessmen;
pub mod colonies;
pub mod dice;
pub mod draughts;
pub mod goban;
pub mod history;
pub mod rows;
pub mod rows_bot;
pub mod sowing;
pub mod spread;
pub mod strings;
pub mod tabletop;
#[cfg(test)]
pub mod tabletop_tests;

use crate::{
    rules::{Colour, Panel, Piece, Pieces, Side},
    text::phrase::{Phrase, say},
};

/// A panel for each of two sides that says how many pieces it has: "12 discs".
pub fn counted_panels<T: Copy + PartialEq + Into<Piece>>(
    pieces: &Pieces<T>,
    looks: [(Colour, char); 2],
    score: fn(usize) -> Phrase,
) -> Vec<Panel> {
    let count = |side| pieces.grid.cells().filter(|&cell| pieces.owner(cell) == Some(side)).count();
    Side::enumerate(looks).map(|(side, (colour, symbol))| Panel::new(colour, symbol, score(count(side)))).collect()
}

/// "12 pieces".
pub fn piece_count(count: usize) -> Phrase {
    say!(piece_count, count)
}

/// A move in words as its signs, without spaces. Each entry of `signs` is a sign and the words for it.
pub fn abbreviated(text: &str, signs: &[(&str, &str)]) -> String {
    let text = text.to_lowercase();
    let sign = |word: &str| signs.iter().find(|(_, words)| words.split(' ').any(|each| each == word));
    text.split_whitespace().map(|word| sign(word).map_or(word, |&(sign, _)| sign)).collect()
}
