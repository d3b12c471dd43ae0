//! Dice to keep, as people say it: `keep the fives`, `keep both 5s and reroll the rest`, `reroll the ones`.

use crate::games::family::dice;

const FACES: [&str; 6] = ["one", "two", "three", "four", "five", "six"];
const RESTS: [&str; 4] = [" reroll the rest", " roll the rest", " reroll the others", " roll again"];

/// The dice that a text keeps of those rolled, or claims to. `None` if it says anything else, or is not clear.
pub fn kept(text: &str, rolled: &[u8]) -> Option<Vec<u8>> {
    let text = text.to_lowercase().replace(['\'', '’', '-'], "").replace([',', ':'], " and ");
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let (verb, rest) = text.split_once(' ')?;
    match verb {
        "keep" | "hold" | "save" => {
            let shorter = RESTS.iter().find_map(|ending| rest.strip_suffix(ending));
            named(shorter.map_or(rest, |rest| rest.trim_end_matches(" and")), rolled)
        }
        // Bare numbers could be the places of dice.
        "reroll" if rest.ends_with('s') => {
            let mut left = rolled.to_vec();
            for die in named(rest, rolled)? {
                left.remove(left.iter().position(|&each| each == die)?);
            }
            Some(left)
        }
        _ => None,
    }
}

fn named(text: &str, rolled: &[u8]) -> Option<Vec<u8>> {
    let mut named = Vec::new();
    for part in text.split(" and ") {
        let words: Vec<_> =
            part.split(' ').filter(|word| !["the", "my", "all", "a", "of", "and"].contains(word)).collect();
        let (count, face) = match words[..] {
            [word] if let Some(face) = face(word) => (1, face),
            // With none rolled, one is named, so that the refusal says which dice there are.
            [word] => plural(word).map(|face| (dice::count(rolled, face).max(1), face))?,
            ["both" | "pair", word] => (2, plural(word)?),
            // `2 5s` could be a two and the fives.
            [count, word] if FACES.contains(&count) => (face(count)?.into(), plural(word)?),
            _ => return None,
        };
        named.extend(std::iter::repeat_n(face, count));
    }
    Some(dice::sorted(named))
}

fn face(word: &str) -> Option<u8> {
    FACES.into_iter().zip(1..=6_u8).find(|&(name, face)| word == name || word == face.to_string()).map(|(_, face)| face)
}

fn plural(word: &str) -> Option<u8> {
    ["s", "es"].iter().find_map(|ending| face(word.strip_suffix(ending)?))
}
