//! What a move in WXF or Chinese notation says. The two differ only in their signs: `C2=5` is 炮二平五.

use crate::{
    games::family::{abbreviated, chessmen::eastern::numeral},
    rules::Figure::{self, Adviser, Cannon, Chariot, Elephant, Horse, King, Pawn},
};

/// Each figure's letter in WXF, and then its other signs: Red's and Black's, simplified and traditional.
const SIGNS: [(Figure, &str); 7] = [
    (King, "k帅帥将將"),
    (Adviser, "a仕士"),
    (Elephant, "eb相象"),
    (Horse, "hn马馬傌㐷"),
    (Chariot, "r车車俥伡"),
    (Cannon, "c炮砲包"),
    (Pawn, "p兵卒"),
];

const WORDS: [(&str, &str); 10] = [
    ("k", "king general"),
    ("a", "adviser advisor guard"),
    ("e", "elephant"),
    ("h", "horse knight"),
    ("r", "chariot rook"),
    ("c", "cannon"),
    ("p", "pawn soldier"),
    ("+", "forward forwards advance advances front"),
    ("-", "back backward backwards retreat retreats rear"),
    ("=", "across sideways traverse traverses"),
];

pub struct Pattern {
    pub figure: Figure,
    /// From 1 at the mover's right.
    pub file: Option<u8>,
    pub place: Option<OrderOnFile>,
    pub way: Way,
    /// The new file, or the number of ranks moved along a file.
    pub number: u8,
}

/// Where a man stands among others of its kind on a file.
#[derive(Clone, Copy)]
pub enum OrderOnFile {
    /// From 1 at the front.
    Nth(u8),
    Middle,
    Rear,
    /// From 1, counting through all such pawns: file by file from the right, and each file from the front.
    Counted(u8),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Way {
    Forward,
    Back,
    Sideways,
}

enum Sign {
    Figure(Figure),
    Number(u8),
    OrderOnFile(OrderOnFile),
}

pub fn letter(figure: Figure) -> char {
    let letter = SIGNS.iter().find(|&&(own, _)| own == figure).and_then(|(_, signs)| signs.chars().next());
    letter.unwrap_or_default().to_ascii_uppercase()
}

impl Sign {
    fn read(sign: char) -> Option<Self> {
        let figure = || SIGNS.iter().find(|(_, signs)| signs.contains(sign)).map(|&(figure, _)| Self::Figure(figure));
        match sign {
            '+' | '前' => Some(Self::OrderOnFile(OrderOnFile::Nth(1))),
            '中' => Some(Self::OrderOnFile(OrderOnFile::Middle)),
            '-' | '后' | '後' => Some(Self::OrderOnFile(OrderOnFile::Rear)),
            _ => numeral(sign).map(Self::Number).or_else(figure),
        }
    }
}

impl Pattern {
    /// `horse 2 forward 3`.
    pub fn in_words(text: &str) -> Option<Self> {
        Self::parse(&abbreviated(text, &WORDS))
    }

    /// The text is compact.
    pub fn parse(text: &str) -> Option<Self> {
        let signs: Vec<_> = text.chars().collect();
        let (man, &[way, number]) = signs.split_last_chunk()?;
        let way = match way {
            '+' | '进' | '進' => Way::Forward,
            '-' | '退' => Way::Back,
            '=' | '平' => Way::Sideways,
            // Without a letter it is a decimal number.
            '.' if man.iter().any(char::is_ascii_alphabetic) => Way::Sideways,
            _ => return None,
        };
        let (figure, file, place) = match man.iter().map(|&sign| Sign::read(sign)).collect::<Option<Vec<_>>>()?[..] {
            [Sign::Figure(figure), Sign::Number(file)] => (figure, Some(file), None),
            [Sign::Figure(figure), Sign::OrderOnFile(place)] | [Sign::OrderOnFile(place), Sign::Figure(figure)] => {
                (figure, None, Some(place))
            }
            [Sign::OrderOnFile(place), Sign::Figure(figure), Sign::Number(file)] => (figure, Some(file), Some(place)),
            [Sign::OrderOnFile(place), Sign::Number(file)] => (Pawn, Some(file), Some(place)),
            [Sign::Number(nth @ ..=5), Sign::Number(file)] => (Pawn, Some(file), Some(OrderOnFile::Nth(nth))),
            [Sign::Number(nth @ ..=5), Sign::Figure(Pawn)] => (Pawn, None, Some(OrderOnFile::Counted(nth))),
            _ => return None,
        };
        Some(Self { figure, file, place, way, number: numeral(number)? })
    }
}
