//! Chess moves in the reader's own letters and names. Each becomes a figurine, which means the same in every language.
//! A move that English could also read is left until its position is known.

use super::order::Act;
use crate::{
    mail::inbound::normalise,
    rules::{Game, MoveError, labels},
    text::{
        Language,
        phrase::{Phrase, say},
        vocabulary::Class,
    },
};

const PIECES: [(&str, &str, char); 6] = [
    ("K", "king", '♔'),
    ("Q", "queen", '♕'),
    ("R", "rook", '♖'),
    ("B", "bishop", '♗'),
    ("N", "knight", '♘'),
    ("", "pawn", '♙'),
];

/// The line with a figurine for each piece that only the reader's language names so, if there is one.
pub fn with_figurines(line: &str, language: Language, game: &Game) -> Option<String> {
    let vocabulary = Some(language.vocabulary()).filter(|vocabulary| !vocabulary.is_empty())?;
    let by_name = |text: &str| {
        let (name, rest) = vocabulary.opening(text, &|class, _| class == Class::Piece)?;
        Some(format!("{}{rest}", figurine(name)?)).filter(|moved| game.is_notation(moved))
    };
    let by_letter = |word: &str| {
        let is_only_ours = clashing_letter(word, language).is_none() && !may_be_a_pawns(word);
        own_reading(word, language, game).filter(|_| is_only_ours)
    };
    let line = normalise(line);
    by_name(&line).or_else(|| {
        let words = labels::split(&line);
        let read: Vec<_> =
            words.iter().map(|word| by_name(word).or_else(|| by_letter(word)).unwrap_or(word.clone())).collect();
        (read != words).then(|| read.join(" "))
    })
}

/// The move that a line means in this position, or the question to ask where both readings are legal.
pub fn settle(typed: &str, language: Language, game: &Game) -> Result<String, Phrase> {
    let mut before = labels::split(typed);
    let last = before.pop().unwrap_or_default();
    let Some(own) = own_reading(&last, language, game) else { return Ok(typed.into()) };
    let legal = |text: &str| match game.read(text) {
        Ok(action) => Vec::from_iter(action.notation().map(String::from)),
        Err(MoveError::Ambiguous(moves)) => moves,
        Err(_) => Vec::new(),
    };
    let (in_english, in_own) = (legal(&last), legal(&own));
    // In lower case, `cxd4` is our own notation and nothing else.
    let is_english = last.starts_with(char::is_lowercase);
    if in_english.is_empty() && !(is_english && in_own.is_empty()) || in_english == in_own && !in_own.is_empty() {
        return Ok([before, vec![own]].concat().join(" "));
    }
    if is_english || in_own.is_empty() {
        return Ok(typed.into());
    }
    let mut spelt: Vec<_> = in_own.iter().chain(&in_english).map(|notation| game.spelling(notation)).collect();
    spelt.iter_mut().for_each(|spelling| spelling.notation = beyond_doubt(&spelling.notation, language));
    let moves: Vec<_> = spelt.iter().map(|spelling| &spelling.notation).collect();
    Err(say!(ambiguous_move, typed, moves, spelt))
}

/// A move that is played later cannot be asked about then, so a letter with two meanings is refused in it.
pub fn require_one_meaning(act: &Act, language: Language, game: &Game) -> Result<(), Phrase> {
    let words = match act {
        Act::Plan(lines) => {
            lines.iter().flatten().flat_map(|branch| [&branch.condition, &branch.answer]).flatten().cloned().collect()
        }
        Act::Queue(typed) => labels::split(typed),
        _ => Vec::new(),
    };
    let mut moves = words.iter().filter(|word| own_reading(word, language, game).is_some());
    match moves.find_map(|word| Some((word, clashing_letter(word, language)?))) {
        Some((typed, (letter, piece))) => {
            let moves = [typed.replacen(letter, piece, 1), beyond_doubt(typed, language)];
            Err(say!(letter_has_two_meanings, typed, letter, moves))
        }
        None => Ok(()),
    }
}

fn figurine(piece: &str) -> Option<char> {
    PIECES.iter().find(|(letter, name, _)| [*letter, *name].contains(&piece)).map(|&(.., figurine)| figurine)
}

/// A word with a figurine for its first letter, or for its last, which is a promotion.
fn own_reading(word: &str, language: Language, game: &Game) -> Option<String> {
    let unchecked = word.trim_end_matches(['+', '#']);
    let readings = language.chess_letters().filter(|(english, own)| english != own).flat_map(|(english, own)| {
        let cases = [own.to_owned(), own.to_lowercase()];
        let moved = cases.iter().find_map(|own| word.strip_prefix(own.as_str()));
        let promoted = unchecked
            .strip_suffix(own)
            .filter(|rest| english != "K" && rest.trim_end_matches('=').ends_with(['1', '8']));
        let figurine = figurine(english).unwrap_or_default();
        [promoted.map(|rest| format!("{rest}{figurine}")), moved.map(|rest| format!("{figurine}{rest}"))]
    });
    readings.flatten().find(|reading| game.is_notation(reading))
}

/// The word's first letter, if English has it for another piece, and the English letter of the reader's piece.
fn clashing_letter(word: &str, language: Language) -> Option<(&str, &'static str)> {
    let first = word.get(..1).filter(|first| figurine(&first.to_ascii_uppercase()).is_some())?;
    let (english, _) =
        language.chess_letters().find(|(english, own)| own.eq_ignore_ascii_case(first) && english != own)?;
    Some((first, english))
}

/// `Cxd4` may be `cxd4`, as a phone would write it, and `D1h5` names a square.
fn may_be_a_pawns(word: &str) -> bool {
    match word.to_ascii_lowercase().replacen(['x', ':'], "", 1).as_bytes() {
        [file @ b'a'..=b'h', next, ..] => {
            file.abs_diff(*next) == 1
                || next.is_ascii_digit() && !word.trim_end_matches(['+', '#']).ends_with(char::is_uppercase)
        }
        _ => false,
    }
}

/// An English move as the reader can type it with one meaning: in Spanish, `Re1` is `Te1`.
fn beyond_doubt(notation: &str, language: Language) -> String {
    let own = clashing_letter(notation, language).and_then(|(letter, _)| {
        let (_, own) = language.chess_letters().find(|(english, _)| english.eq_ignore_ascii_case(letter))?;
        Some(notation.replacen(letter, own, 1))
    });
    own.unwrap_or_else(|| notation.into())
}
