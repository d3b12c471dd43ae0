//! A game's conditions in plain words, such as `9x9` or `10 moves in 30 days`. The game's options say what to look for.

use super::words::{is_among, number};
use crate::rules::{Kind, OptionSpec, Values};

/// What stands between a number and the option that it sets: `3 stones handicap`.
const UNITS: &str = "stone stones point points";
/// What stands between an option and its number: `match to 5`.
const LINKS: &str = "of to at";

/// The options that some words in lower case ask for, and the other words. Among the names of a challenge, a value
/// can stand bare. In a sentence it needs its option's name, since `open` and `end` are also just words.
pub fn take<'a>(kind: &Kind, mut words: &[&'a str], among_names: bool) -> (Vec<String>, Vec<&'a str>) {
    let (mut options, mut others) = (Vec::new(), Vec::new());
    while let Some(&first) = words.first() {
        let own = || kind.about.options.iter().find_map(|spec| own_option(spec, words, among_names));
        let (option, length) = shared_option(words, among_names).or_else(own).unzip();
        others.extend(option.is_none().then_some(first));
        options.extend(option);
        words = &words[length.unwrap_or(1)..];
    }
    (options, others)
}

/// The option that the words begin with, and how many of them it takes.
fn shared_option(words: &[&str], among_names: bool) -> Option<(String, usize)> {
    let clock = |moves: &str, days: &str| Some(format!("-clock={}/{}d", number::<u32>(moves)?, number::<u32>(days)?));
    Some(match *words {
        [moves, "moves", "in" | "per" | "every", days, "days", ..] => (clock(moves, days)?, 5),
        [days, "day" | "days", "a" | "per" | "each", "move", ..] => (format!("-clock={}d", number::<u32>(days)?), 4),
        ["no", "clock", ..] => ("-clock=none".into(), 2),
        ["unrated", ..] => ("-unrated".into(), 1),
        [word, ..] if among_names => (word.trim_end_matches('d').split_once('/').and_then(|(a, b)| clock(a, b))?, 1),
        _ => return None,
    })
}

fn own_option(spec: &OptionSpec, words: &[&str], among_names: bool) -> Option<(String, usize)> {
    let (value, length) = match (&spec.values, words) {
        (Values::Size(_), [size, ..]) if size.split_once(['x', '×']).is_some_and(|(a, b)| a == b && is_number(a)) => {
            (*size, 1)
        }
        (Values::Choice(choices), [one, other, ..]) if *other == spec.name && choices.contains(one) => (*one, 2),
        (Values::Choice(choices), [value, ..]) if among_names && choices.contains(value) => (*value, 1),
        (Values::Number(_) | Values::Size(_) | Values::Dependent { .. }, _) => numbered(spec.name, words)?,
        _ => return None,
    };
    Some((format!("-{}={value}", spec.name), length))
}

/// `handicap 3`, `match to 5`, `3 handicap`, `5-point match` or `5 point backgammon match`.
fn numbered<'a>(name: &str, words: &[&'a str]) -> Option<(&'a str, usize)> {
    let after_unit =
        |value, at: usize| Some((value, at + 1 + words[at..].iter().take(2).position(|&word| word == name)?));
    let (value, length) = match *words {
        [first, link, value, ..] if first == name && is_among(LINKS, link) => (value, 3),
        [first, value, ..] if first == name => (value, 2),
        [first, ..] if let Some((value, "point" | "stone")) = first.split_once('-') => after_unit(value, 1)?,
        [value, second, ..] if second == name => (value, 2),
        [value, unit, ..] if is_among(UNITS, unit) => after_unit(value, 2)?,
        _ => return None,
    };
    is_number(value).then_some((value, length))
}

/// A komi may have a half.
fn is_number(word: &str) -> bool {
    number::<u16>(word.strip_suffix(".5").unwrap_or(word)).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games;

    #[test]
    fn common_conditions_become_options() {
        for (game, typed, expected) in [
            ("go", "a 9x9 game of go 3 stones handicap japanese rules", "-size=9x9 -handicap=3 -rules=japanese"),
            ("go", "2 handicap 6.5 komi", "-handicap=2 -komi=6.5"),
            ("go", "komi 0.5 handicap of 4 with my japanese friend", "-komi=0.5 -handicap=4"),
            ("chess", "10 moves in 30 days unrated", "-clock=10/30d -unrated"),
            ("chess", "3 days per move from 10/12 on 9x9", "-clock=3d"),
            ("backgammon", "a 5 point backgammon match", "-match=5"),
            ("backgammon", "a 7-point match", "-match=7"),
            ("backgammon", "a match to 11", "-match=11"),
            ("backgammon", "a match against the computer 5 points", ""),
            ("ataxx", "i am open to a game", ""),
        ] {
            let words: Vec<_> = typed.split(' ').collect();
            assert_eq!(take(games::find(game).unwrap(), &words, false).0.join(" "), expected, "{typed}");
        }
    }
}
