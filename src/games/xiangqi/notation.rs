//! Finds the move that was typed, or the rule against it, and writes moves in WXF notation.

use super::{
    men::GRID,
    pattern::{OrderOnFile, Pattern, Way, letter},
};
use crate::{
    games::family::chessmen::{
        Board, Move, Path,
        eastern::{Eastern, compact},
    },
    rules::{
        Cell,
        Figure::{self, Adviser, Cannon, Elephant, Horse, King, Pawn},
        MoveError, Side,
    },
    text::phrase::{Phrase, say},
};

pub fn read(position: &Eastern, typed: &str) -> Result<Move, MoveError> {
    let (board, text) = (&position.board, compact(typed)?);
    let Some(pattern) = Pattern::parse(&text).or_else(|| Pattern::in_words(typed)) else {
        let [from, to] = GRID.read_path(&text, say!(xiangqi_form))?;
        return step(position, from, to);
    };
    let tries =
        movers(board, &pattern).into_iter().map(|from| Some(step(position, from, target(board, from, &pattern)?)));
    let tries: Vec<_> = tries.collect();
    let legal: Vec<_> = tries.iter().flatten().flatten().copied().collect();
    let piece = board.noun(pattern.figure);
    match legal[..] {
        [only] => Ok(only),
        [_, _, ..] => Err(MoveError::Ambiguous(legal.iter().map(|&mv| write(board, mv)).collect())),
        [] if !tries.is_empty() => {
            tries.into_iter().flatten().next().unwrap_or_else(|| MoveError::illegal(say!(xiangqi_no_such_step, piece)))
        }
        [] if pattern.place.is_some() => MoveError::illegal(say!(xiangqi_not_stacked, piece)),
        [] => MoveError::illegal(say!(xiangqi_not_on_file, piece, file = pattern.file)),
    }
}

pub fn write(board: &Board, mv: Move) -> String {
    let from = mv.from.unwrap_or(mv.to);
    let (letter, own_file, stack) = (letter(mv.figure), file(board, from), stack(board, mv.figure, from.col));
    let nth = stack.iter().take_while(|&&cell| cell != from).count() + 1;
    // Two advisers or elephants on a file can never go the same way.
    let man = if stack.len() == 1 || matches!(mv.figure, Adviser | Elephant) {
        format!("{letter}{own_file}")
    } else if stacked(board, mv.figure).len() > 2 {
        format!("{nth}{own_file}")
    } else {
        format!("{letter}{}", if nth == 1 { '+' } else { '-' })
    };
    let number = if from.col == mv.to.col { from.row.abs_diff(mv.to.row) } else { file(board, mv.to) };
    let way = match way(board, from, mv.to) {
        Way::Forward => '+',
        Way::Back => '-',
        Way::Sideways => '=',
    };
    format!("{man}{way}{number}")
}

/// From 1 at the mover's right.
fn file(board: &Board, cell: Cell) -> u8 {
    if board.mover == Side::FIRST { GRID.width - cell.col } else { cell.col + 1 }
}

fn way(board: &Board, from: Cell, to: Cell) -> Way {
    match board.rank(board.mover, to).cmp(&board.rank(board.mover, from)) {
        std::cmp::Ordering::Greater => Way::Forward,
        std::cmp::Ordering::Less => Way::Back,
        std::cmp::Ordering::Equal => Way::Sideways,
    }
}

/// The mover's men of one figure in a column, from the front.
fn stack(board: &Board, figure: Figure, col: u8) -> Vec<Cell> {
    let mut cells: Vec<_> = board.find(board.mover, figure).iter().filter(|cell| cell.col == col).collect();
    cells.sort_by_key(|&cell| board.rank(board.mover.opponent(), cell));
    cells
}

/// The mover's men of one figure that share a file with another, from the right and then from the front.
fn stacked(board: &Board, figure: Figure) -> Vec<Cell> {
    let stacks = (0..GRID.width).map(|col| stack(board, figure, col));
    let mut cells: Vec<_> = stacks.filter(|stack| stack.len() > 1).flatten().collect();
    cells.sort_by_key(|&cell| file(board, cell));
    cells
}

fn movers(board: &Board, pattern: &Pattern) -> Vec<Cell> {
    let is_at = |place, cell: Cell| {
        let stack = stack(board, pattern.figure, cell.col);
        let nth = |cells: &[Cell], nth: u8| cells.get(usize::from(nth) - 1) == Some(&cell);
        match place {
            _ if stack.len() == 1 => false,
            OrderOnFile::Nth(place) => nth(&stack, place),
            OrderOnFile::Middle => stack.len() % 2 == 1 && stack[stack.len() / 2] == cell,
            OrderOnFile::Rear => stack.last() == Some(&cell),
            OrderOnFile::Counted(place) => nth(&stacked(board, pattern.figure), place),
        }
    };
    let fits = |&cell: &Cell| {
        pattern.file.is_none_or(|own| own == file(board, cell)) && pattern.place.is_none_or(|place| is_at(place, cell))
    };
    board.find(board.mover, pattern.figure).iter().filter(fits).collect()
}

/// Where a pattern sends the man on `from`, if that is on the board.
fn target(board: &Board, from: Cell, pattern: &Pattern) -> Option<Cell> {
    let col = if board.mover == Side::FIRST { GRID.width - pattern.number } else { pattern.number - 1 };
    let (col, ranks) = match (pattern.figure, from.col.abs_diff(col)) {
        (Adviser, across @ 1) | (Elephant, across @ 2) => (col, across),
        (Horse, across @ (1 | 2)) => (col, 3 - across),
        (Adviser | Elephant | Horse, _) => return None,
        _ if pattern.way == Way::Sideways => (col, 0),
        _ => (from.col, pattern.number),
    };
    let mut ends =
        [from.row.checked_sub(ranks), Some(from.row + ranks)].into_iter().flatten().map(|row| Cell { col, row });
    ends.find(|&to| to != from && GRID.contains(to) && way(board, from, to) == pattern.way)
}

/// The move from one point to another, if it is legal.
fn step(position: &Eastern, from: Cell, to: Cell) -> Result<Move, MoveError> {
    let board = &position.board;
    let Some(man) = board.at(from).filter(|man| man.side() == board.mover) else {
        return MoveError::illegal(say!(chessmen_no_piece, start = GRID.name(from)));
    };
    let mv = Move::step(man.figure, from, to);
    if !board.targets(from).has(to) {
        MoveError::illegal(fault(board, man.figure, from, to))
    } else if position.is_safe(mv) {
        Ok(mv)
    } else if kings_face(&board.after(mv)) {
        MoveError::illegal(say!(xiangqi_kings_face))
    } else {
        MoveError::illegal(board.exposure(mv))
    }
}

fn kings_face(board: &Board) -> bool {
    board
        .king(Side::FIRST)
        .zip(board.king(Side::SECOND))
        .is_some_and(|(one, other)| board.path(one, other, true) == Path::Open)
}

fn fault(board: &Board, figure: Figure, from: Cell, to: Cell) -> Phrase {
    let captures = board.at(to).is_some();
    let halfway = |one: u8, other: u8| (one as i8 + (other as i8 - one as i8) / 2) as u8;
    let first_step = || GRID.name(Cell { col: halfway(from.col, to.col), row: halfway(from.row, to.row) });
    let is_own = board.cells_of(board.mover).has(to);
    match (figure, if is_own { Path::Open } else { board.path(from, to, captures) }) {
        (King | Adviser, Path::OutOfBounds) => say!(xiangqi_palace, piece = board.noun(figure)),
        (Elephant, Path::OutOfBounds) => say!(xiangqi_river),
        (Pawn, Path::OutOfBounds | Path::None) => say!(xiangqi_pawn),
        (Horse | Elephant, Path::Blocked) => say!(xiangqi_hobbled, piece = board.noun(figure), point = first_step()),
        (Cannon, Path::Blocked) if captures => say!(xiangqi_screen),
        _ => board.fault(figure, [from].into_iter().collect(), to),
    }
}
