//! The pieces, and the moves that they can make.

use super::Variant;
use crate::{
    games::family::bits::{self, Set},
    rules::{Cell, Side},
};

/// A dark square. They count in reading order as if each row had one more column, so that a diagonal step always adds
/// the same number and a step over the edge finds no square.
pub type Square = u8;

#[derive(Clone, Copy, Debug)]
pub struct Board {
    pub variant: &'static Variant,
    squares: Set,
    pub pieces: [Set; 2],
    pub kings: Set,
    pub turn: Side,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    /// Every square that the piece stands on.
    pub route: Vec<Square>,
    pub taken: Set,
    ends_as_king: bool,
}

impl Move {
    pub fn ends(&self) -> (Square, Square) {
        (self.route[0], self.route[self.route.len() - 1])
    }
}

impl Board {
    /// Two rows in the middle start empty.
    pub fn start(variant: &'static Variant) -> Self {
        let mut board = Self { variant, squares: 0, pieces: [0; 2], kings: 0, turn: Side::FIRST };
        let middle = variant.grid.height / 2;
        for cell in variant.grid.cells() {
            let square = board.square(cell).map_or(0, bits::only);
            board.squares |= square;
            if cell.row + 1 < middle {
                board.pieces[variant.at_top] |= square;
            } else if cell.row > middle {
                board.pieces[variant.at_top.opponent()] |= square;
            }
        }
        board
    }

    /// `None` for a light square.
    pub fn square(&self, Cell { col, row }: Cell) -> Option<Square> {
        ((col + row) % 2 == 1).then(|| (row * (self.variant.grid.width + 1) + col) / 2)
    }

    pub fn cell(&self, square: Square) -> Cell {
        let stride = self.variant.grid.width + 1;
        Cell { col: (2 * square + 1) % stride, row: (2 * square + 1) / stride }
    }

    /// How many rows a square lies from a side's own back row.
    pub fn advance(&self, side: Side, square: Square) -> u8 {
        let row = self.cell(square).row;
        if side == self.variant.at_top { row } else { self.variant.grid.height - 1 - row }
    }

    pub fn is_king(&self, square: Square) -> bool {
        bits::has(self.kings, square)
    }

    /// The legal moves.
    pub fn moves(&self) -> Vec<Move> {
        let mut moves: Vec<Move> = Vec::new();
        for capture in self.allowed(self.captures()) {
            if !moves.iter().any(|earlier| self.is_same(earlier, &capture)) {
                moves.push(capture);
            }
        }
        if moves.is_empty() { self.steps() } else { moves }
    }

    /// Those of the finished captures that may be chosen.
    pub fn allowed(&self, mut captures: Vec<Move>) -> Vec<Move> {
        if self.variant.must_take_most {
            let most = captures.iter().map(|capture| capture.route.len()).max();
            captures.retain(|capture| Some(capture.route.len()) == most);
        }
        captures
    }

    pub fn is_same(&self, one: &Move, other: &Move) -> bool {
        if self.variant.routes_differ { one == other } else { one.ends() == other.ends() && one.taken == other.taken }
    }

    pub fn play(&mut self, mv: &Move) {
        let (from, to) = mv.ends();
        self.pieces[self.turn] = self.pieces[self.turn] & !bits::only(from) | bits::only(to);
        self.pieces[self.turn.opponent()] &= !mv.taken;
        self.kings = self.kings & !mv.taken & !bits::only(from) | Set::from(mv.ends_as_king) << to;
        self.turn = self.turn.opponent();
    }

    /// The squares that a side's pieces could reach by one step.
    pub fn room(&self, side: Side) -> Set {
        let mut room = 0;
        for step in self.diagonals() {
            room |= shifted(self.movers(side, step, false), step);
        }
        room & self.empty()
    }

    /// The mover's pieces that can capture.
    pub fn attackers(&self) -> Set {
        let (empty, mut attackers) = (self.empty(), 0);
        for step in self.diagonals() {
            let mut behind = shifted(shifted(empty, -step) & self.pieces[self.turn.opponent()], -step);
            attackers |= behind & self.movers(self.turn, step, true);
            while self.variant.kings_fly && behind != 0 {
                behind = shifted(behind & empty, -step);
                attackers |= behind & self.pieces[self.turn] & self.kings;
            }
        }
        attackers
    }

    /// Every finished capture by every route, however few pieces it takes.
    pub fn captures(&self) -> Vec<Move> {
        let mut finished = Vec::new();
        for from in bits::members(self.attackers()) {
            self.jump_on(&Move { route: vec![from], taken: 0, ends_as_king: self.is_king(from) }, &mut finished);
        }
        finished
    }

    /// Adds the ways to finish a capture by one more jump at least. Victims stay in the way until the move ends.
    fn jump_on(&self, so_far: &Move, finished: &mut Vec<Move>) {
        let ((from, here), is_king) = (so_far.ends(), so_far.ends_as_king);
        let empty = self.empty() | bits::only(from);
        for step in self.diagonals() {
            let approach =
                if is_king && self.variant.kings_fly { self.reach(here, step, true, empty).last() } else { None };
            let victim = approach.unwrap_or(here).wrapping_add_signed(step);
            if !bits::has(self.pieces[self.turn.opponent()] & !so_far.taken, victim)
                || !(is_king || self.men_go(self.turn, step, true))
            {
                continue;
            }
            let jump_to = |to: Square, may_crown: bool| Move {
                route: [so_far.route.as_slice(), &[to]].concat(),
                taken: so_far.taken | bits::only(victim),
                ends_as_king: is_king || may_crown && self.crowns(to),
            };
            let found = finished.len();
            for to in self.reach(victim, step, is_king, empty) {
                self.jump_on(&jump_to(to, self.variant.crowns_in_passing), finished);
            }
            // A king may stop only if it can go on from none of its landings.
            if finished.len() == found {
                finished.extend(self.reach(victim, step, is_king, empty).map(|to| jump_to(to, true)));
            }
        }
    }

    fn steps(&self) -> Vec<Move> {
        let (empty, mut steps) = (self.empty(), Vec::new());
        for from in bits::members(self.pieces[self.turn]) {
            let is_king = self.is_king(from);
            for step in self.diagonals().into_iter().filter(|&step| is_king || self.men_go(self.turn, step, false)) {
                for to in self.reach(from, step, is_king, empty) {
                    steps.push(Move { route: vec![from, to], taken: 0, ends_as_king: is_king || self.crowns(to) });
                }
            }
        }
        steps
    }

    /// The empty squares on which a piece can stop, going on from a square.
    fn reach(&self, mut square: Square, step: i8, is_king: bool, empty: Set) -> impl Iterator<Item = Square> + use<> {
        let onward = std::iter::from_fn(move || {
            square = square.wrapping_add_signed(step);
            bits::has(empty, square).then_some(square)
        });
        onward.take(if is_king && self.variant.kings_fly { usize::MAX } else { 1 })
    }

    /// The two ways down the board, then the two ways up.
    fn diagonals(&self) -> [i8; 4] {
        let half = (self.variant.grid.width / 2).cast_signed();
        [half, half + 1, -half - 1, -half]
    }

    fn men_go(&self, side: Side, step: i8, to_capture: bool) -> bool {
        (step > 0) == (side == self.variant.at_top) || to_capture && self.variant.men_capture_backwards
    }

    /// Those of a side's pieces that may go this way.
    fn movers(&self, side: Side, step: i8, to_capture: bool) -> Set {
        if self.men_go(side, step, to_capture) { self.pieces[side] } else { self.pieces[side] & self.kings }
    }

    fn crowns(&self, square: Square) -> bool {
        self.advance(self.turn.opponent(), square) == 0
    }

    fn empty(&self) -> Set {
        self.squares & !self.pieces[0] & !self.pieces[1]
    }
}

fn shifted(set: Set, step: i8) -> Set {
    if step > 0 { set << step } else { set >> -step }
}
