//! Talk that names a card, a bid or a cell, and so could give a secret away.

use super::{attempts::is_move_shaped, words::is_among};
use crate::{
    mail::inbound::normalise,
    rules::{About, Game},
    text::{Language, vocabulary::Class},
};

/// Pairs of words in which the second is no part of any game.
const IDIOMS: [(&str, &str); 2] = [("nice good close that this last next no which", "one"), ("a", "draw")];
/// From here on come the scripts that put no spaces between words.
const UNSPACED: char = '\u{2e80}';

/// The notation that a word stands for, given the word before it.
pub fn named(before: &str, word: &str, about: &About) -> Option<String> {
    let is_idiom = |&(firsts, second): &(&str, &str)| {
        word.eq_ignore_ascii_case(second) && is_among(firsts, &before.to_lowercase())
    };
    (about.named_by)(word).filter(|_| !IDIOMS.iter().any(is_idiom))
}

/// `game` is `None` where the position is not at hand, as in a challenge.
pub fn is_telling(line: &str, about: &About, game: Option<&Game>, language: Language) -> bool {
    let line = normalise(line).replace('’', "'");
    if language.vocabulary().finds(&line, Class::Secret) {
        return true;
    }
    let words = line.split(|c: char| !c.is_alphanumeric() && c != '\'' || c >= UNSPACED);
    let words: Vec<_> = words.map(|word| word.trim_end_matches("'s").trim_matches('\'')).collect();
    let is_move = |word: &str| is_move_shaped(word, game) && game.is_none_or(|game| game.looks_like_move(word));
    let mut pairs = [""].into_iter().chain(words.iter().copied()).zip(words.iter().copied());
    pairs.any(|(before, word)| {
        let is_spaced_cell = before.len() == 1 && before != "a" && is_move(&format!("{before}{word}"));
        is_move(word) || is_spaced_cell || named(before, word, about).is_some()
    })
}
