//! A FEN or a list of moves is typed with spaces, but an option is one word.

use crate::rules::{Game, Label, Options};

const QUOTES: [char; 4] = ['"', '\'', '“', '”'];

/// The words of a command, with the fields that follow `-fen=` joined to it by underscores, and the
/// moves that follow `-moves=` by commas.
pub fn joined(words: &[&str], game: Option<&Game>) -> Vec<String> {
    let mut words = words.iter().peekable();
    let mut result = Vec::new();
    while let Some(&word) = words.next() {
        let mut whole = word.to_owned();
        if word.starts_with('-') && word.contains('=') && Options::name_in(word) == "fen" {
            for letters in ["wb", "KQkq-", "abcdefgh36-", "0123456789", "0123456789"] {
                let is_field = |field: &str| field.chars().all(|each| letters.contains(each) || QUOTES.contains(&each));
                let Some(field) = words.next_if(|field| is_field(field)) else { break };
                whole = format!("{whole}_{field}");
            }
            whole = whole.replace(QUOTES, "");
        } else if word.starts_with('-') && word.contains('=') && Options::name_in(word) == "moves" {
            while let Some(next) = words.next_if(|next| game.is_some_and(|game| may_be_listed(next, game))) {
                // A move's number stays with its move.
                whole.extend([if whole.ends_with([',', '.', '=']) { "" } else { "," }, next]);
            }
            whole = whole.replace(QUOTES, "");
        }
        result.push(whole);
    }
    result
}

/// No handle reads as a move, so none is taken for one.
fn may_be_listed(word: &str, game: &Game) -> bool {
    let last = word.trim_matches(QUOTES).trim_end_matches(',').rsplit([',', '.']).next().unwrap_or_default();
    !word.starts_with('-') && !word.contains('@') && (Label::is_number(word) || game.is_notation(last))
}
