//! The chessboard and its men, with castling, en passant and promotion. What is legal is for each variant to say.

use super::{Army, Board, Cells, DIAGONAL, Gait, KNIGHT, Move, Path, STRAIGHT, algebraic::Wing};
use crate::{
    rules::{
        Cell, Colour, Diagram,
        Figure::{self, Bishop, King, Knight, Pawn, Queen, Rook},
        Grid, Labels, Mark, Panel, Side, Surface, Touch,
    },
    text::phrase::say,
};

pub const GRID: Grid = Grid::square(8, Surface::Chequered, Labels::Chess);
pub const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
pub const KINGS_FILE: u8 = 4;

pub const ARMY: Army = Army {
    grid: GRID,
    letters: &[("P", Pawn), ("N", Knight), ("B", Bishop), ("R", Rook), ("Q", Queen), ("K", King)],
    king: King,
    gaits: |figure| match figure {
        Pawn => &[Gait::Pawn],
        Knight => &[Gait::Leap(KNIGHT)],
        Bishop => &[Gait::Slide(DIAGONAL)],
        Rook => &[Gait::Slide(STRAIGHT)],
        Queen => &[Gait::Slide(STRAIGHT), Gait::Slide(DIAGONAL)],
        _ => &[Gait::Leap(STRAIGHT), Gait::Leap(DIAGONAL)],
    },
    zones: None,
    hand: &[],
};

#[derive(Clone, Copy)]
pub struct Western {
    pub board: Board,
    /// The rooks that have not moved, of kings that have not.
    pub castling: Cells,
    /// The square that a pawn has just passed over.
    pub passed: Option<Cell>,
    /// Plies since a capture or a pawn's move.
    pub idle_plies: usize,
    pub promotions: &'static [Figure],
}

/// A square on a side's first rank.
pub fn home(side: Side, col: u8) -> Cell {
    Cell { col, row: if side == Side::FIRST { 7 } else { 0 } }
}

impl Move {
    /// Castling is the king's move of two squares.
    pub fn castling(self) -> Option<Wing> {
        let from = self.from.filter(|from| self.figure == King && from.col.abs_diff(self.to.col) == 2)?;
        Some(if self.to.col > from.col { Wing::King } else { Wing::Queen })
    }
}

impl Western {
    /// Kings and rooks that stand at home may castle.
    pub fn new(board: Board) -> Self {
        let rooks = |side| {
            let corners = Wing::BOTH.into_iter().map(|wing| home(side, wing.corner())).collect::<Cells>();
            if board.king(side) == Some(home(side, KINGS_FILE)) {
                corners & board.find(side, Rook)
            } else {
                Cells::NONE
            }
        };
        let promotions = &[Queen, Rook, Bishop, Knight];
        Self { board, castling: rooks(Side::FIRST) | rooks(Side::SECOND), passed: None, idle_plies: 0, promotions }
    }

    /// The moves that end on one of some cells, whatever is attacked. So they may take a king.
    pub fn moves(&self, onto: Cells) -> impl Iterator<Item = Move> {
        let board = &self.board;
        let steps = board.steps(onto).flat_map(move |mv| self.with_promotions(mv));
        let castlings = Wing::BOTH.into_iter().filter_map(move |wing| self.castle(wing).ok());
        let drops = board.drops(onto).filter(|mv| mv.figure != Pawn || (1..7).contains(&mv.to.row));
        steps.chain(self.en_passant().chain(castlings).filter(move |mv| onto.has(mv.to))).chain(drops)
    }

    /// A move as it stands, or once for each promotion if it needs one.
    pub fn with_promotions(&self, mv: Move) -> impl Iterator<Item = Move> + use<> {
        let choices = if mv.figure == Pawn && matches!(mv.to.row, 0 | 7) { self.promotions } else { &[] };
        (0..choices.len().max(1)).map(move |choice| Move { promotion: choices.get(choice).copied(), ..mv })
    }

    pub fn en_passant(&self) -> impl Iterator<Item = Move> {
        self.passed.into_iter().flat_map(move |to| {
            let pawns = self.board.find(self.board.mover, Pawn).iter();
            pawns
                .filter(move |&from| self.board.path(from, to, true) == Path::Open)
                .map(move |from| Move::step(Pawn, from, to))
        })
    }

    /// The mover's castling on a wing, or else the square that is in the way. With no such square, the right is lost.
    pub fn castle(&self, wing: Wing) -> Result<Move, Option<Cell>> {
        let square = |col| home(self.board.mover, col);
        if !self.castling.has(square(wing.corner())) {
            return Err(None);
        }
        let mut between = (KINGS_FILE.min(wing.corner()) + 1..KINGS_FILE.max(wing.corner())).map(square);
        match between.find(|&cell| self.board.at(cell).is_some()) {
            None => Ok(Move::step(King, square(KINGS_FILE), square(wing.ends().0))),
            blocker => Err(blocker),
        }
    }

    /// Where the man stands that a move takes.
    pub fn victim(&self, mv: Move) -> Option<Cell> {
        match mv.from {
            Some(from) if mv.figure == Pawn && self.passed == Some(mv.to) => Some(Cell { row: from.row, ..mv.to }),
            _ => self.board.at(mv.to).map(|_| mv.to),
        }
    }

    /// The rule of check as in chess. `in_check` is whether the mover is now.
    pub fn is_safe(&self, mv: Move, in_check: bool) -> bool {
        match mv.castling() {
            Some(wing) => !in_check && [self.half_castled(wing), mv].iter().all(|&mv| self.board.is_safe(mv, false)),
            None if self.passed == Some(mv.to) => !self.after(mv).board.in_check(self.board.mover),
            None => self.board.is_safe(mv, in_check),
        }
    }

    /// The king's step to the square that it crosses in castling.
    pub fn half_castled(&self, wing: Wing) -> Move {
        Move::step(King, home(self.board.mover, KINGS_FILE), home(self.board.mover, wing.ends().1))
    }

    pub fn play(&mut self, mv: Move) {
        let (side, victim) = (self.board.mover, self.victim(mv));
        self.board.play(mv);
        if let Some(pawn) = victim.filter(|&cell| cell != mv.to) {
            self.board.capture(pawn);
        }
        if let Some(wing) = mv.castling()
            && let Some(rook) = self.board.lift(home(side, wing.corner()))
        {
            self.board.put(home(side, wing.ends().1), rook);
        }
        let corners = Wing::BOTH.map(|wing| home(side, wing.corner()));
        for cell in [mv.to].into_iter().chain(mv.from).chain(corners.into_iter().filter(|_| mv.figure == King)) {
            self.castling.remove(cell);
        }
        let double_step = mv.from.filter(|from| mv.figure == Pawn && from.row.abs_diff(mv.to.row) == 2);
        self.passed = double_step.map(|from| Cell { row: from.row.midpoint(mv.to.row), ..from });
        self.idle_plies = if mv.figure == Pawn || victim.is_some() { 0 } else { self.idle_plies + 1 };
    }

    pub fn after(&self, mv: Move) -> Self {
        let mut next = *self;
        next.play(mv);
        next
    }

    pub fn diagram(&self, viewer: Side, in_check: bool) -> Diagram {
        let panels = [Panel::new(Colour::White, 'K', None), Panel::new(Colour::Black, 'k', None)];
        let mut diagram = self.board.diagram(viewer, panels, in_check);
        let castled = self.board.last.and_then(Move::castling);
        diagram.marks.extend(castled.map(|wing| (home(self.board.mover.opponent(), wing.ends().1), Mark::Last)));
        diagram
    }

    /// A promotion ends with the new piece. To castle, the king may also go onto its rook.
    pub fn touches(&self, mv: Move) -> Vec<Vec<Touch>> {
        let letter = mv.promotion.map(|figure| ARMY.letter(figure).to_lowercase());
        let choice = letter.map(|letter| Touch::labelled(&letter, say!(chess_promote_to, letter)));
        let onto_rook = mv.castling().map(|wing| Move { to: home(self.board.mover, wing.corner()), ..mv });
        let way = |mv| self.board.touches(mv).into_iter().chain(choice.clone()).collect();
        [mv].into_iter().chain(onto_rook).map(way).collect()
    }

    /// With any hands in brackets, as crazyhouse programs have them.
    pub fn fen(&self) -> String {
        let board = &self.board;
        let held =
            |side| board.hand(side).map(move |(figure, count)| ARMY.cased_letter(side, figure).repeat(count.into()));
        let hands = match board.army.hand {
            [] => String::new(),
            _ => format!("[{}]", held(Side::FIRST).chain(held(Side::SECOND)).collect::<String>()),
        };
        let rights = [(0, Wing::King, 'K'), (0, Wing::Queen, 'Q'), (1, Wing::King, 'k'), (1, Wing::Queen, 'q')];
        let rights = rights.into_iter().filter(|&(side, wing, _)| self.castling.has(home(Side(side), wing.corner())));
        let rights = Some(rights.map(|(.., letter)| letter).collect::<String>()).filter(|rights| !rights.is_empty());
        let [rights, passed] =
            [rights, self.passed.map(|cell| GRID.name(cell))].map(|field| field.unwrap_or("-".into()));
        let (mover, number) = (["w", "b"][board.mover], board.plies / 2 + 1);
        format!("{}{hands} {mover} {rights} {passed} {} {number}", board.placement(), self.idle_plies)
    }
}
