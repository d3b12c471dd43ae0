//! Algebraic notation as people type it, for chess and its western variants. Each board finds the moves that fit.

use crate::rules::{
    Cell,
    Figure::{self, Bishop, King, Knight, Pawn, Queen, Rook},
    MoveError,
};

/// What reading a move asks of a position.
pub trait Algebraic {
    type Move: Copy;

    /// The one legal move that fits, or the rule that forbids it.
    fn find(&self, pattern: &Pattern) -> Result<Self::Move, MoveError>;

    fn castle(&self, wing: Wing) -> Result<Self::Move, MoveError>;

    fn drop(&self, _figure: Figure, _to: Cell) -> Result<Self::Move, MoveError> {
        Err(MoveError::Unreadable)
    }

    /// The canonical notation of a legal move.
    fn notation(&self, mv: Self::Move) -> String;

    /// The legal moves that end on a square.
    fn arrivals(&self, to: Cell) -> Vec<Self::Move>;

    fn cast(&self, mv: Self::Move) -> Cast;

    /// The only one of some moves.
    fn choose(&self, moves: &[Self::Move]) -> Result<Self::Move, MoveError> {
        match moves {
            &[only] => Ok(only),
            _ => Err(MoveError::Ambiguous(moves.iter().map(|&mv| self.notation(mv)).collect())),
        }
    }
}

/// The figures that take part in a move.
pub struct Cast {
    pub mover: Option<Figure>,
    pub victim: Option<Figure>,
    pub promotion: Option<Figure>,
}

/// What a typed move says about itself.
#[derive(Clone, Copy)]
pub struct Pattern {
    /// Unknown only when the starting square is given.
    pub figure: Option<Figure>,
    pub col: Option<u8>,
    pub row: Option<u8>,
    pub captures: bool,
    pub to: Cell,
    pub promotion: Option<Figure>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wing {
    King,
    Queen,
}

impl Wing {
    pub const BOTH: [Self; 2] = [Self::King, Self::Queen];

    /// The column of its corner.
    pub fn corner(self) -> u8 {
        if self == Self::King { 7 } else { 0 }
    }

    /// The columns on which the king and the rook end up.
    pub fn ends(self) -> (u8, u8) {
        if self == Self::King { (6, 5) } else { (2, 3) }
    }
}

pub fn read<A: Algebraic>(position: &A, text: &str) -> Result<A::Move, MoveError> {
    // "Ooo" is surprise, not castling.
    let is_surprise = text.ends_with('o') && text.chars().all(|letter| letter.eq_ignore_ascii_case(&'o'));
    // A bare `=` could be an offer of a draw, or a verdict on the position.
    if is_surprise || text.ends_with('=') {
        return Err(MoveError::Unreadable);
    }
    if let Some(pattern) = Pattern::numeric(text.trim()) {
        return position.find(&pattern);
    }
    let text = compact(text);
    if let Some((figure, to)) = dropped(&text) {
        return position.drop(figure, to);
    }
    match text.to_ascii_lowercase().replace('0', "o").as_str() {
        "oo" | "castlekingside" | "castlekside" | "castleshort" | "shortcastle" => return position.castle(Wing::King),
        "ooo" | "castlequeenside" | "castleqside" | "castlelong" | "longcastle" => return position.castle(Wing::Queen),
        "castle" => {
            return match Wing::BOTH.map(|wing| position.castle(wing)) {
                [Ok(short), Ok(long)] => position.choose(&[short, long]),
                [short, long] => long.or(short),
            };
        }
        _ => {}
    }
    // A leading b is a file or a bishop. Its case says which to try first, since phones change it unasked.
    let (by_piece, by_file) = (Pattern::parse(&text, true), Pattern::parse(&text, false));
    let by_piece = by_piece.filter(|pattern| !pattern.is_misread_square(position, &text));
    let readings = match text.starts_with('b') {
        true => [by_file.filter(|file| by_piece.is_none() || file.row.is_some() || file.to.col <= 2), by_piece],
        false => [by_piece, by_file.filter(|file| by_piece.is_none() || file.captures || file.row.is_some())],
    };
    let mut results = readings.into_iter().flatten().map(|pattern| position.find(&pattern));
    let first = results.next().unwrap_or(Err(MoveError::Unreadable));
    if matches!(first, Err(MoveError::Illegal(_)))
        && let Some(second @ (Ok(_) | Err(MoveError::Ambiguous(_)))) = results.next()
    {
        return second;
    }
    first
}

/// Brings `12. knight takes e5, check` down to `Nxe5`.
fn compact(text: &str) -> String {
    let unnumbered = text.trim().trim_start_matches(|c: char| c.is_ascii_digit());
    let text = if unnumbered.starts_with('.') { unnumbered.trim_start_matches('.') } else { text };
    let words = text.split([' ', '\t', ',', '-', '=', '/', '(', ')', '+', '#', '!']).map(|word| {
        match word.to_ascii_lowercase().as_str() {
            "to" | "check" | "mate" | "checkmate" | "ep" | "e.p" | "e.p." => "",
            "takes" => "x",
            "castles" => "castle",
            "pawn" => "P",
            "knight" => "N",
            "bishop" => "\u{2657}",
            "rook" => "R",
            "queen" => "Q",
            "king" => "K",
            _ => word.strip_suffix("e.p.").or(word.strip_suffix("e.p")).or(word.strip_suffix("ep")).unwrap_or(word),
        }
    });
    words.collect()
}

/// `N@f3`, `N*f3`, or `@e4` for a pawn.
fn dropped(text: &str) -> Option<(Figure, Cell)> {
    let (letter, to) = text.split_once(['@', '*'])?;
    let figure = match letter.chars().collect::<Vec<_>>()[..] {
        [] if text.starts_with('@') => Pawn,
        [letter] => figure(letter.to_ascii_lowercase())?,
        _ => return None,
    };
    Some((figure, square(&to.to_ascii_lowercase())?))
}

fn figure(letter: char) -> Option<Figure> {
    const FIGURES: [Figure; 6] = [King, Queen, Rook, Bishop, Knight, Pawn];
    match letter {
        '\u{2654}'..='\u{265f}' => Some(FIGURES[(letter as usize - 0x2654) % 6]),
        _ => "kqrbnp".find(letter).map(|index| FIGURES[index]),
    }
}

fn col(file: char) -> Option<u8> {
    "abcdefgh".find(file).map(|col| col as u8)
}

fn row(rank: char) -> Option<u8> {
    "87654321".find(rank).map(|row| row as u8)
}

/// A square's name in lower case.
pub fn square(name: &str) -> Option<Cell> {
    let &[file, rank] = name.as_bytes() else { return None };
    Some(Cell { col: col(file.into())?, row: row(rank.into())? })
}

impl Pattern {
    pub fn origin(&self) -> Option<Cell> {
        Some(Cell { col: self.col?, row: self.row? })
    }

    /// Reads from the end, where the destination is. With `lettered`, the first letter must name the piece.
    fn parse(text: &str, lettered: bool) -> Option<Self> {
        let mut letters = text.chars().map(|letter| letter.to_ascii_lowercase());
        let named = if lettered { Some(figure(letters.next()?)?) } else { None };
        let mut letters = letters.rev().peekable();
        let promotion = letters.next_if_map(|letter| figure(letter).ok_or(letter));
        let to = Cell { row: row(letters.next()?)?, col: col(letters.next()?)? };
        let captures = letters.next_if(|&letter| letter == 'x' || letter == ':').is_some();
        let row = letters.next_if_map(|letter| row(letter).ok_or(letter));
        let col = letters.next_if_map(|letter| col(letter).ok_or(letter));
        let figure = match (named, col, row) {
            (None, None, Some(_)) => return None,
            (None, Some(col), None) if col == to.col => return None,
            (None, _, None) => Some(Pawn),
            _ => named,
        };
        let straight_on = (figure == Some(Pawn) && !captures).then_some(to.col);
        letters.next().is_none().then_some(Self { figure, col: col.or(straight_on), row, captures, to, promotion })
    }

    /// The ICCF's notation: the file and rank of each square as digits, and a fifth digit for a promotion.
    fn numeric(text: &str) -> Option<Self> {
        const PROMOTIONS: [Figure; 4] = [Queen, Rook, Bishop, Knight];
        let (&[file, rank, to_file, to_rank], rest) = text.as_bytes().split_first_chunk::<4>()?;
        let square = |file: u8, rank: u8| Some(Cell { col: 7 - row(file.into())?, row: row(rank.into())? });
        let (from, to) = (square(file, rank)?, square(to_file, to_rank)?);
        let promotion = match *rest {
            [] => None,
            [digit] => Some(*PROMOTIONS.get(usize::from(digit.checked_sub(b'1')?))?),
            _ => return None,
        };
        Some(Self { figure: None, col: Some(from.col), row: Some(from.row), captures: false, to, promotion })
    }

    /// `B1c3` starts from b1, unless two bishops really need the rank to tell them apart.
    fn is_misread_square(&self, position: &impl Algebraic, text: &str) -> bool {
        let needs_rank = |mv| position.notation(mv).chars().nth(1).is_some_and(|second| second.is_ascii_digit());
        text.starts_with(['b', 'B'])
            && self.col.is_none()
            && self.row.is_some()
            && !position.find(self).is_ok_and(needs_rank)
    }
}
