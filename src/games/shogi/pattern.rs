//! What a typed move says about itself, and how that is read from Hodges notation and USI.

use crate::{
    games::family::{abbreviated, chessmen::Army},
    rules::{Figure, Side},
};

const WORDS: [(&str, &str); 15] = [
    ("k", "king"),
    ("r", "rook"),
    ("b", "bishop"),
    ("g", "gold"),
    ("s", "silver"),
    ("n", "knight"),
    ("l", "lance"),
    ("p", "pawn"),
    ("+r", "dragon"),
    ("+b", "horse"),
    ("+p", "tokin"),
    ("+", "promoted promote promotes"),
    ("-", "to"),
    ("x", "takes"),
    ("*", "drop drops"),
];

/// A file and a rank, each from 1. It may be off a small board.
pub type Square = (u8, u8);

#[derive(Default)]
pub struct Pattern {
    /// Whose move it claims to be.
    pub side: Option<Side>,
    /// Unknown only when the starting square is given.
    pub figure: Option<Figure>,
    pub from: Option<Square>,
    /// `None` for the square of the last move.
    pub to: Option<Square>,
    pub source: Source,
    pub hints: Vec<Hint>,
    pub captures: bool,
    pub promotes: Option<bool>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Source {
    #[default]
    Board,
    Hand,
    /// The hand, unless such a man on the board can reach the square.
    Either,
}

/// How Japanese notation tells men apart, as their owner sees them.
#[derive(Clone, Copy)]
pub enum Hint {
    FromLeft,
    FromRight,
    StraightOn,
    Forward,
    Sideways,
    Back,
}

impl Pattern {
    /// `silver to 3d`, `pawn drop 5e`.
    pub fn in_words(army: &Army, text: &str) -> Option<Self> {
        Self::western(army, &abbreviated(text, &WORDS)).filter(|pattern| pattern.figure.is_some())
    }

    /// `P-7f`, `G6a-5b`, `Bx2b+`, `B*4e`, `P76` or `7g7f`. The text is compact.
    pub fn western(army: &Army, text: &str) -> Option<Self> {
        let (text, promotes) = match (text.strip_suffix('+'), text.strip_suffix('=')) {
            (Some(rest), _) => (rest, Some(true)),
            (_, Some(rest)) => (rest, Some(false)),
            _ => (text, None),
        };
        let (letter, rest) = text.split_at_checked(text.find(|sign: char| !matches!(sign, '+' | 'a'..='w'))?)?;
        let figure = if letter.is_empty() { None } else { Some(army.figure(letter)?) };
        let signs: Vec<_> = rest.chars().collect();
        // With no letter at all, it would be a mere number.
        let square = |file, rank: char| square(file, rank).filter(|_| figure.is_some() || !rank.is_ascii_digit());
        let (from, link, to) = match signs[..] {
            [file, rank] => (None, None, square(file, rank)?),
            [link, file, rank] => (None, Some(link), square(file, rank)?),
            [file, rank, to_file, to_rank] => (Some(square(file, rank)?), None, square(to_file, to_rank)?),
            [file, rank, link, to_file, to_rank] => (Some(square(file, rank)?), Some(link), square(to_file, to_rank)?),
            _ => return None,
        };
        let source = match link {
            None | Some('-' | 'x') => Source::Board,
            Some('*' | '\'' | '’' | '@') if from.is_none() => Source::Hand,
            _ => return None,
        };
        let is_usi = figure.is_none() && link.is_none();
        let (promotes, captures) = (promotes.or(is_usi.then_some(false)), link == Some('x'));
        let pattern = Self { figure, from, to: Some(to), source, captures, promotes, ..Self::default() };
        (figure.is_some() || from.is_some()).then_some(pattern)
    }
}

fn square(file: char, rank: char) -> Option<Square> {
    let number = |sign, all: &str| all.find(sign).map(|index| index as u8 + 1);
    Some((number(file, "123456789")?, number(rank, "abcdefghi").or(number(rank, "123456789"))?))
}
