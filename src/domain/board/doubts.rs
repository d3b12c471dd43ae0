//! What is asked about a move that is not clear. Each question spells its moves out in words.

use crate::{
    rules::{Doubt, Game},
    text::phrase::{Phrase, say},
};

const MOST_LISTED: usize = 12;

/// Asks whether `typed` meant the one move that it can.
pub fn confirmation(game: &Game, typed: &str, notation: &str, doubt: Doubt) -> Phrase {
    let spelt = game.spelling(notation);
    match doubt {
        Doubt::Label => say!(move_mislabelled, typed, spelt, next = game.next_label()),
        Doubt::Notation => say!(move_in_other_notation, typed, spelt),
        Doubt::Context => say!(move_in_sentence, notation, spelt),
    }
}

/// Lists the moves that `typed` could be.
pub fn ambiguity(typed: &str, moves: &[String], game: &Game) -> Phrase {
    let moves = &moves[..moves.len().min(MOST_LISTED)];
    say!(ambiguous_move, typed, moves, spelt = moves.iter().map(|each| game.spelling(each)).collect::<Vec<_>>())
}
