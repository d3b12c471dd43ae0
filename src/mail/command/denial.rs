//! Whether a sentence names a move only to say that it is not the one.

use super::{attempts::is_move_shaped, words::is_among};
use crate::rules::Game;

/// After one of these, a move is not offered for a `yes`.
const NEGATIONS: &str = "not never won't wouldn't can't cannot don't shouldn't didn't instead except nicht kein pas jamais \
    nunca non não niet inte ikke не";
/// What the reader's own `not` is glossed as. Unlike the English one, it may follow its move: `e4 spiele ich nicht`.
pub const OWN_NOT: &str = "nay";
/// The gloss of a word that always follows the move that it denies, as in Japanese.
const DENIED: &str = "denied";
const CLAUSE_ENDS: [char; 5] = [',', '.', ';', '!', '?'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Denial {
    Sure,
    /// A `not` follows, which may be about something else.
    Likely,
}

/// `last` is the move's own last word, with its punctuation.
pub fn of(before: &[String], last: &str, after: &[String], game: &Game) -> Option<Denial> {
    let denies = |word: &String| word == OWN_NOT || is_among(NEGATIONS, &word.replace('’', "'").to_lowercase());
    let is_denied_before = before.iter().rev().take_while(|word| !word.ends_with(CLAUSE_ENDS)).any(denies);
    let clause = after.iter().take_while(|word| !last.ends_with(CLAUSE_ENDS) && !word.contains(CLAUSE_ENDS));
    let (clause, is_move) = (clause.collect::<Vec<_>>(), |word: &&String| is_move_shaped(word, Some(game)));
    let next_move = clause.iter().position(is_move);
    let follows = |gloss: &str| clause[..next_move.unwrap_or(clause.len())].iter().any(|word| *word == gloss);
    if is_denied_before || follows(DENIED) || is_waved_away(after) {
        return Some(Denial::Sure);
    }
    (next_move.is_none() && follows(OWN_NOT)).then_some(Denial::Likely)
}

/// Whether the words after a move say that it is not the one: `Bxf7+ would be fun, but no`.
fn is_waved_away(after: &[String]) -> bool {
    let after: Vec<_> =
        after.iter().map(|word| word.trim_matches(|c: char| !c.is_alphabetic()).to_lowercase()).collect();
    after.first().is_some_and(|word| ["fails", "loses"].contains(&word.as_str()))
        || after.windows(2).any(|pair| pair[0] == "but" && ["no", "nope", "alas"].contains(&pair[1].as_str()))
}
