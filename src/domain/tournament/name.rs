//! What a tournament can be called.

use crate::domain::{
    commands::{self, Position},
    limits,
};

/// Whether a word may follow a name in a command.
pub fn is_verb(word: &str) -> bool {
    commands::find(Position::Anywhere, "tournament").is_some_and(|entry| entry.subcommands.contains(&word))
}

/// Whether a word in lower case can name one. It goes into headers, file names, web addresses and mail to strangers.
pub fn is_name(word: &str) -> bool {
    let is_edge = |c: char| c.is_ascii_alphanumeric();
    word.len() <= limits::TOURNAMENT_NAME_CHARACTERS
        && word.starts_with(is_edge)
        && word.ends_with(is_edge)
        && word.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_'))
        && !is_verb(word)
}
