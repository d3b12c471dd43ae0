//! Rules that related games have in common.

pub mod colonies;
pub mod goban;
pub mod rows;
pub mod rows_bot;
pub mod spread;
pub mod strings;

use crate::rules::{Colour, Panel, Piece, Pieces};

/// "1 stone", "2 stones".
pub fn counted(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A panel for each of two sides that says how many pieces it has: "12 discs".
pub fn counted_panels<T: Copy + PartialEq + Into<Piece>>(
    pieces: &Pieces<T>,
    looks: [(Colour, char); 2],
    noun: &str,
) -> Vec<Panel> {
    let count = |side| pieces.grid.cells().filter(|&cell| pieces.owner(cell) == Some(side)).count();
    looks
        .into_iter()
        .enumerate()
        .map(|(side, (colour, symbol))| Panel::new(colour, symbol, counted(count(side), noun)))
        .collect()
}
