//! Which handles can be given out. No new one reads as a move, a command or a selector, but an old one may have come to.

use super::commands;
use crate::{domain::address::Address, games};

const LENGTH: std::ops::RangeInclusive<usize> = 2..=20;
/// Words that our letters use for the reader and for the server.
const OUR_WORDS: [&str; 2] = ["you", "turnpost"];

/// Whether a word in lower case can become someone's handle.
pub fn may_be_handle(word: &str) -> bool {
    let shaped = LENGTH.contains(&word.len())
        && word.starts_with(|c: char| c.is_ascii_lowercase())
        && word.ends_with(|c: char| c.is_ascii_alphanumeric())
        && word.bytes().all(is_handle_byte);
    let ours =
        word.starts_with("former-") || word.strip_prefix("bot").is_some_and(|level| level.parse::<u32>().is_ok());
    let is_taken =
        || OUR_WORDS.contains(&word) || commands::is_reserved(word) || games::names().any(|name| name == word);
    shaped && !ours && !is_taken() && !is_a_move(word)
}

fn is_a_move(word: &str) -> bool {
    games::all().filter_map(games::sample).any(|game| game.is_notation(word))
}

fn is_handle_byte(byte: u8) -> bool {
    byte.is_ascii_lowercase() || byte.is_ascii_digit() || b"._-".contains(&byte)
}

/// A handle made from an address: its local part at the first attempt, and then with a suffix.
pub fn handle_for(address: &Address, attempt: u32) -> Option<String> {
    let stem: String =
        address.untagged().local().bytes().filter(|&byte| is_handle_byte(byte)).map(char::from).collect();
    let stem = stem.trim_start_matches(|c: char| !c.is_ascii_lowercase());
    let suffix = if attempt <= 1 { String::new() } else { format!("-{attempt}") };
    let short: String = stem.chars().take(LENGTH.end() - suffix.len()).collect();
    let short = short.trim_end_matches(['.', '_', '-']);
    let fallback = (attempt > 1).then(|| format!("player{suffix}"));
    [Some(format!("{short}{suffix}")), fallback].into_iter().flatten().find(|handle| may_be_handle(handle))
}
