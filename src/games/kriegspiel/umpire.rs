//! The umpire, who sees the whole game of chess and announces a little after each move.

use serde::Serialize;

use crate::{
    games::family::chessmen::{
        Board, Cells, Move, Path,
        variant::Variant,
        western::{ARMY, GRID, START, Western},
    },
    rules::{
        About, Cell,
        Figure::{self, Bishop, King, Knight, Pawn, Queen, Rook},
        Side,
    },
    text::phrase::{Phrase, say},
};

/// The rules of chess.
#[derive(Clone)]
pub struct Orthodox {
    in_check: bool,
}

impl Variant for Orthodox {
    const ABOUT: &'static About = &About {
        name: "kriegspiel",
        title: "Kriegspiel",
        summary: || say!(kriegspiel_summary),
        has_secrets: true,
        has_tries: true,
        ..About::TWO_PLAYERS
    };

    fn start() -> Western {
        Western::new(Board::set_out(&ARMY, START))
    }

    fn of(position: &Western) -> Self {
        Self { in_check: position.board.in_check(position.board.mover) }
    }

    fn in_check(&self) -> bool {
        self.in_check
    }

    fn allows(&self, position: &Western, mv: Move) -> bool {
        position.is_safe(mv, self.in_check)
    }

    /// A lone knight, or bishops on one colour, mate only if an enemy man hems in its own king and cannot parry.
    fn can_win(position: &Western, side: Side) -> bool {
        let men = |side| position.board.men(side).filter(|(_, man)| man.figure != King);
        let shade = |cell: Cell| (cell.col + cell.row) % 2;
        let Some((first, man)) = men(side).next() else { return false };
        let is_like_first = |cell, figure: Figure| figure == Bishop && shade(cell) == shade(first);
        match man.figure {
            Knight if men(side).count() == 1 => men(side.opponent()).any(|(_, man)| man.figure != Queen),
            Bishop if men(side).all(|(cell, man)| is_like_first(cell, man.figure)) => men(side.opponent())
                .any(|(cell, man)| !matches!(man.figure, Rook | Queen) && !is_like_first(cell, man.figure)),
            _ => true,
        }
    }
}

/// The line on which a king is attacked. A diagonal is the longer or the shorter of the two through its square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum Check {
    Rank,
    File,
    LongDiagonal,
    ShortDiagonal,
    Knight,
}

/// What everyone hears of a move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Announcement {
    /// Where the victim stood, and whether it was a pawn.
    pub capture: Option<(Cell, bool)>,
    pub checks: Vec<Check>,
    /// Those that the next player can make. A promotion counts once.
    pub pawn_captures: usize,
}

/// The checks that a side would give to a king on a square, in an order that says nothing of where its men stand.
pub fn checks(board: &Board, by: Side, king: Cell) -> Vec<Check> {
    let length = |direction| GRID.line(king, direction).count();
    let attackers = board.cells_of(by).iter().filter(|&from| board.path(from, king, true) == Path::Open);
    let kinds = attackers.map(|from| match king.line_to(from) {
        None => Check::Knight,
        Some(((_, 0), _)) => Check::Rank,
        Some(((0, _), _)) => Check::File,
        Some(((across, down), _)) if length((across, down)) > length((across, -down)) => Check::LongDiagonal,
        Some(_) => Check::ShortDiagonal,
    });
    let mut kinds: Vec<_> = kinds.collect();
    kinds.sort();
    kinds
}

impl Announcement {
    pub fn of(before: &Western, mv: Move) -> Self {
        let after = before.after(mv);
        let (board, was_pawn) = (&after.board, |cell| before.board.at(cell).is_some_and(|man| man.figure == Pawn));
        let checks =
            board.king(board.mover).map(|king| checks(board, board.mover.opponent(), king)).unwrap_or_default();
        let victims = board.cells_of(board.mover.opponent()) | after.passed.map_or(Cells::NONE, Cells::of);
        let captures =
            after.moves(victims).filter(|mv| mv.figure == Pawn && matches!(mv.promotion, None | Some(Queen)));
        let pawn_captures = captures.filter(|&mv| after.is_safe(mv, !checks.is_empty())).count();
        Self { capture: before.victim(mv).map(|cell| (cell, was_pawn(cell))), checks, pawn_captures }
    }

    /// The capture and the checks, as clauses about the side that moved.
    pub fn clauses(&self, mover: &Phrase) -> impl Iterator<Item = Phrase> {
        let capture =
            self.capture.map(|(cell, is_pawn)| say!(kriegspiel_capture, mover, is_pawn, cell = GRID.name(cell)));
        let lines: Vec<_> = self.checks.iter().map(|line| say!(kriegspiel_line, line)).collect();
        capture.into_iter().chain((!lines.is_empty()).then(|| say!(kriegspiel_check, mover, lines)))
    }
}
