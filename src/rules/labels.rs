//! What players write before a move: its number (`4.`, `4...`) or its side (`White:`).

use std::{collections::HashMap, sync::LazyLock};

use serde::Serialize;

use super::Colour;

/// A bare number from here on is a board's, not a move's.
const FIRST_BOARD: usize = 101;
/// The digits of a chess move in numeric notation, as in `1.5254`.
const NUMERIC_MOVE: usize = 4;

const COLOURS: [(Colour, &str); 8] = [
    (Colour::White, "white weiß weiss blanc blancs blancas blanco bianco brancas wit vit hvid hvit białe белые"),
    (Colour::Black, "black schwarz noir noirs negras nero pretas zwart svart czarne чёрные черные 黑 黑方"),
    (Colour::Red, "red rot rouge rojo rosso vermelho rood 红 红方 紅 紅方"),
    (Colour::Blue, "blue blau bleu azul blu blauw"),
    (Colour::Green, "green grün vert verde groen"),
    (Colour::Yellow, "yellow gelb jaune amarillo giallo amarelo geel"),
    (Colour::Sente, "sente 先手"),
    (Colour::Gote, "gote 後手"),
];

/// How a game's players count its moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbering {
    /// One number for a move by each side, as in chess.
    ByRound,
    /// One number for each move, as in Go.
    ByPly,
    /// No number can be checked, because a turn may take several plies.
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Label {
    /// `dots` is the `...` that stands for the earlier moves of a round. It can be written without the number.
    Number {
        number: Option<usize>,
        dots: bool,
    },
    Side {
        colour: Colour,
    },
}

impl Label {
    /// Reads one of the words that [`split`] gives.
    pub fn read(word: &str) -> Option<Self> {
        let digits = word.trim_end_matches('.');
        if digits.len() < word.len() && digits.bytes().all(|byte| byte.is_ascii_digit()) {
            let number = (!digits.is_empty()).then(|| digits.parse().unwrap_or(usize::MAX));
            let dots = word.len() - digits.len() > 1;
            return (dots || number.is_some()).then_some(Self::Number { number, dots });
        }
        static BY_NAME: LazyLock<HashMap<&str, Colour>> = LazyLock::new(|| {
            COLOURS.iter().flat_map(|&(colour, names)| names.split(' ').map(move |name| (name, colour))).collect()
        });
        let name = word.trim_end_matches([':', ',']).to_lowercase();
        BY_NAME.get(name.as_str()).map(|&colour| Self::Side { colour })
    }

    pub fn is_number(word: &str) -> bool {
        matches!(Self::read(word), Some(Self::Number { .. }))
    }
}

impl Numbering {
    /// The label of the move that follows `plies` others.
    pub fn label(self, plies: usize, seats: usize) -> Option<Label> {
        match self {
            Self::ByRound => {
                Some(Label::Number { number: Some(plies / seats + 1), dots: !plies.is_multiple_of(seats) })
            }
            Self::ByPly => Some(Label::Number { number: Some(plies + 1), dots: false }),
            Self::None => None,
        }
    }

    /// Whether a number can stand before the move that follows `plies` others. People leave the dots out.
    pub fn allows(self, number: Option<usize>, dots: bool, plies: usize, seats: usize) -> bool {
        let Some(Label::Number { number: right, .. }) = self.label(plies, seats) else { return false };
        (number.is_none() || number == right) && !(dots && plies.is_multiple_of(seats))
    }
}

/// The words of a line, with each move number a word of its own, written `4.` or `4...`.
pub fn split(line: &str) -> Vec<String> {
    let typed: Vec<_> = line.split_whitespace().collect();
    let mut words: Vec<String> = Vec::new();
    for (at, &word) in typed.iter().enumerate() {
        let (digits, rest) = word.split_at(word.bytes().take_while(u8::is_ascii_digit).count());
        let tail = rest.trim_start_matches(['.', ')', ':']);
        let dots = rest.starts_with("..");
        let next = typed.get(at + 1).copied();
        // `10:30` and `1.5` are no numbered moves, and a last `4.` is a Connect Four move with a full stop.
        let is_fraction = tail.len() < NUMERIC_MOVE && tail.bytes().all(|byte| byte.is_ascii_digit());
        let introduces = if tail.is_empty() { next.is_some() } else { !is_fraction };
        let is_marked = tail.len() < rest.len() && introduces && (dots || !digits.is_empty());
        if is_marked {
            let is_bare_number = |last: &mut String| last.trim_end_matches('.').parse::<usize>().is_ok();
            let before = if digits.is_empty() { words.pop_if(is_bare_number) } else { None };
            let number = before.as_deref().map_or(digits, |before| before.trim_end_matches('.'));
            words.push(format!("{number}{}", if dots { "..." } else { "." }));
            words.extend((!tail.is_empty()).then(|| tail.to_owned()));
        } else if at == 0 && word.parse().is_ok_and(|number: usize| number < FIRST_BOARD) && next.is_some_and(is_square)
        {
            words.push(format!("{word}."));
        } else if next.is_none() && !digits.is_empty() && tail.is_empty() {
            words.push(digits.into());
        } else {
            words.push(word.into());
        }
    }
    words
}

/// Whether a word has a letter and then a digit, as every square has.
pub fn is_square(word: &str) -> bool {
    word.as_bytes().windows(2).any(|pair| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_parted_from_their_moves() {
        for (line, words) in [
            ("1.e4 c5 2.Nf3", "1. e4 c5 2. Nf3"),
            ("4. ... Bc5", "4... Bc5"),
            ("4 ...Bc5", "4... Bc5"),
            ("4..Bc5", "4... Bc5"),
            ("...Bc5", "... Bc5"),
            ("4) Nf3", "4. Nf3"),
            ("4 Nf3", "4. Nf3"),
            ("1.11-15", "1. 11-15"),
            ("1. 4.", "1. 4"),
            ("1.5254 3735", "1. 5254 3735"),
            ("103 e6", "103 e6"),
            ("at 10:30 or 1.5 hours later", "at 10:30 or 1.5 hours later"),
        ] {
            assert_eq!(split(line).join(" "), words);
        }
    }
}
