//! Telling whether text that was not understood might hold a password.

use std::{collections::HashSet, sync::LazyLock};

use super::words::number;
use crate::{
    domain::commands::{self, Position},
    games,
    mail::inbound::normalise,
    text::nearest::nearest,
};

/// Whether any part of a mail, read or not, might hold one. Erasing too much costs little, so this is loose.
pub fn mail_may_hold_password(subject: &str, text: &str) -> bool {
    let is_suspect = |words: &[&str], at: usize| match &words[at..] {
        [verb, _, _, ..] if at == 0 && commands::is_everyday(verb) => true,
        rest => is_account_form(rest) || is_game_form(rest) || at == 0 && has_room_for_a_login(rest),
    };
    std::iter::once(subject).chain(text.lines()).any(|line| anywhere_in(line, is_suspect))
}

/// Whether a line of talk is really a long form with a login, however mistyped or quoted.
pub fn may_hold_password(line: &str) -> bool {
    anywhere_in(line, |words, at| {
        let names_a_board = words.get(at + 2).is_some_and(|word| number::<i64>(word).is_some());
        is_account_form(&words[at..])
            || names_a_board && is_game_form(&words[at..])
            || at == 0 && has_room_for_a_login(words)
    })
}

fn anywhere_in(line: &str, found_at: impl Fn(&[&str], usize) -> bool) -> bool {
    let line = normalise(line).to_lowercase();
    let words: Vec<_> = line.split_whitespace().take(40).collect();
    (0..words.len()).any(|at| found_at(&words, at))
}

fn is_like(word: &str, known: &[&str]) -> bool {
    nearest(word, known.iter().copied()).is_some()
}

fn is_account_form(words: &[&str]) -> bool {
    match words {
        [word, ..] if word.starts_with('-') => word.trim_start_matches('-').starts_with("as") && word.contains(':'),
        ["change" | "reset" | "set", what, _, ..] => is_like(what, &["password", "address"]),
        ["signup" | "signoff", _, _, ..] => true,
        [verb, _, _] => {
            nearest(verb, ["signup", "signoff"]).is_some_and(|meant| strsim::damerau_levenshtein(verb, meant) == 1)
        }
        _ => false,
    }
}

fn is_game_form(words: &[&str]) -> bool {
    match words {
        // Our own subjects have a colon after the number, or nothing after the handle.
        [_, "board", number, ..] if number.ends_with(':') => false,
        [_, "board", _, _] => false,
        [game, verb, _, _, ..] => {
            is_game(game) && *verb != "challenge" && nearest(verb, commands::names_at(Position::AfterGame)).is_some()
        }
        _ => false,
    }
}

/// A game's name, a verb that is followed by a login, and at most that and a move.
fn has_room_for_a_login(words: &[&str]) -> bool {
    let takes_login = |verb| commands::find(Position::AfterGame, verb).is_some_and(|entry| entry.takes_login);
    matches!(words, [game, verb, rest @ ..] if is_game(game) && takes_login(verb) && (1..=4).contains(&rest.len()))
}

/// A game's name, or the last word of its title.
fn is_game(word: &str) -> bool {
    static NAMES: LazyLock<HashSet<String>> = LazyLock::new(|| {
        let title_ends = games::all().filter_map(|kind| kind.about.title.rsplit(' ').next());
        games::names().chain(title_ends).map(str::to_lowercase).collect()
    });
    NAMES.contains(word)
}
