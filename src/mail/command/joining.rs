//! Lines that belong together. A move on a line of its own is played, so it must first be sure that the line is its own.

use super::{act, words::keyword};
use crate::{
    mail::inbound::normalise,
    rules::{Game, Label, labels},
};

/// A line that ends in one of these goes on in the next.
const UNFINISHED: &str = "to not never or than of about after instead maybe perhaps nicht nach pas vers";
const PLAN_HEADINGS: &str =
    "if|conditional|conditionals|conditional move|conditional moves|if moves|if-moves|plan|plans";

/// Joins each move to a label or an unfinished sentence above it, and gives each line under `Conditionals:` its `if`.
pub fn joined(lines: &[&str], game: Option<&Game>) -> Vec<String> {
    let Some(game) = game else { return lines.iter().map(|&line| line.to_owned()).collect() };
    let mut joined: Vec<String> = Vec::new();
    let mut under_heading = false;
    for (at, &line) in lines.iter().enumerate() {
        let text = normalise(line);
        let heads_plans = PLAN_HEADINGS.split('|').any(|heading| heading == keyword(text.trim_end_matches(':')));
        if heads_plans
            && lines[at + 1..].iter().any(|below| !below.is_empty())
            && (text.ends_with(':') || !text.ends_with(['.', '!']))
        {
            under_heading = true;
            continue;
        }
        let is_move = || act::notation(&text.split(' ').collect::<Vec<_>>(), game).is_some();
        let opens_with_move =
            || labels::split(&text).first().is_some_and(|word| Label::is_number(word) || game.looks_like_move(word));
        match joined.last_mut() {
            _ if under_heading && opens_with_move() => joined.push(format!("if {line}")),
            Some(above) if goes_on(above, game) && is_move() => *above = format!("{above} {line}"),
            _ => joined.push(line.into()),
        }
    }
    joined
}

fn goes_on(line: &str, game: &Game) -> bool {
    let line = normalise(line).to_lowercase();
    let words: Vec<_> = line.split(' ').collect();
    let is_label =
        words.iter().all(|word| Label::read(word).is_some()) && !game.is_notation(line.trim_end_matches('.'));
    let is_denied =
        words.iter().any(|word| ["not", "never"].contains(word) || word.ends_with("n't") || word.ends_with("n’t"));
    match words[..] {
        ["if", .., "then"] => true,
        [.., "play" | "move"] => is_denied,
        [.., last] => is_label || UNFINISHED.split(' ').any(|word| word == last),
        [] => false,
    }
}
