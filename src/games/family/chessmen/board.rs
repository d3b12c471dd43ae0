//! Men on a board and in hand. Side 0 sits at the bottom and moves first.

use super::{
    Cells, Gait,
    cells::{MOST_CELLS, index},
};
use crate::rules::{Cell, Figure, Grid, Side};

const MOST_KINDS_IN_HAND: usize = 7;

/// What sets one relative of chess apart, as far as the board cares.
pub struct Army {
    pub grid: Grid,
    /// Each figure's letter in the game's FEN, in upper case.
    pub letters: &'static [(&'static str, Figure)],
    /// The figure that can be in check.
    pub king: Figure,
    pub gaits: fn(Figure) -> &'static [Gait],
    /// Whether the board's zones let a man go from one cell to another, if it has zones.
    pub zones: Option<fn(Man, Cell, Cell) -> bool>,
    /// The figures that go to their captor's hand, in the order in which they are shown.
    pub hand: &'static [Figure],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Man {
    side: u8,
    pub figure: Figure,
    /// What it becomes in its captor's hand, which is what it was before any promotion.
    pub unpromoted: Figure,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub figure: Figure,
    /// `None` for a drop.
    pub from: Option<Cell>,
    pub to: Cell,
    pub promotion: Option<Figure>,
}

#[derive(Clone, Copy)]
pub struct Board {
    pub army: &'static Army,
    pub mover: Side,
    pub plies: usize,
    pub last: Option<Move>,
    /// Where the last move took men.
    pub captured: Cells,
    men: [Option<Man>; MOST_CELLS],
    occupied: [Cells; 2],
    kings: [Option<Cell>; 2],
    hands: [[u8; MOST_KINDS_IN_HAND]; 2],
    /// The sum of a scrambled number for each man, on the board or in hand.
    hash: u64,
}

impl Man {
    pub const fn new(side: Side, figure: Figure) -> Self {
        Self { side: side.0 as u8, figure, unpromoted: figure }
    }

    pub const fn side(self) -> Side {
        Side(self.side as usize)
    }

    pub const fn promoted(self, figure: Figure) -> Self {
        Self { figure, ..self }
    }

    /// A number for this man at a place, scrambled by the last step of SplitMix64.
    fn hash(self, place: usize) -> u64 {
        let facts = [1, place as u8, self.side, self.figure as u8, self.unpromoted as u8, 0, 0, 0];
        let mut bits = u64::from_le_bytes(facts);
        bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ bits >> 31
    }
}

impl Move {
    pub const fn step(figure: Figure, from: Cell, to: Cell) -> Self {
        Self { figure, from: Some(from), to, promotion: None }
    }

    pub const fn drop(figure: Figure, to: Cell) -> Self {
        Self { figure, from: None, to, promotion: None }
    }
}

impl Board {
    pub fn empty(army: &'static Army) -> Self {
        Self {
            army,
            mover: Side::FIRST,
            plies: 0,
            last: None,
            captured: Cells::NONE,
            men: [None; MOST_CELLS],
            occupied: [Cells::NONE; 2],
            kings: [None; 2],
            hands: [[0; MOST_KINDS_IN_HAND]; 2],
            hash: 0,
        }
    }

    pub fn at(&self, cell: Cell) -> Option<Man> {
        self.men[index(cell)]
    }

    pub fn cells_of(&self, side: Side) -> Cells {
        self.occupied[side]
    }

    pub fn occupied(&self) -> Cells {
        self.occupied[0] | self.occupied[1]
    }

    /// A side's men on the board, in reading order.
    pub fn men(&self, side: Side) -> impl Iterator<Item = (Cell, Man)> + Clone {
        self.occupied[side].iter().filter_map(|cell| Some((cell, self.at(cell)?)))
    }

    pub fn find(&self, side: Side, figure: Figure) -> Cells {
        self.men(side).filter(|(_, man)| man.figure == figure).map(|(cell, _)| cell).collect()
    }

    /// Meaningless in a game where a side may have several.
    pub fn king(&self, side: Side) -> Option<Cell> {
        self.kings[side]
    }

    /// The figures that a side holds, and how many of each.
    pub fn hand(&self, side: Side) -> impl Iterator<Item = (Figure, u8)> + Clone {
        self.army.hand.iter().copied().zip(self.hands[side]).filter(|&(_, count)| count > 0)
    }

    pub fn holds(&self, side: Side, figure: Figure) -> bool {
        self.hand(side).any(|(held, _)| held == figure)
    }

    /// How far a cell is from a side's own edge, which is rank 0.
    pub fn rank(&self, side: Side, cell: Cell) -> u8 {
        if side == Side::FIRST { self.army.grid.height - 1 - cell.row } else { cell.row }
    }

    /// Tells positions apart by their men, their hands and the side to move.
    pub fn key(&self) -> u64 {
        self.hash ^ self.mover.0 as u64
    }

    /// The cell must be empty.
    pub fn put(&mut self, cell: Cell, man: Man) {
        self.men[index(cell)] = Some(man);
        self.occupied[man.side()].insert(cell);
        self.hash = self.hash.wrapping_add(man.hash(index(cell)));
        if man.figure == self.army.king {
            self.kings[man.side()] = Some(cell);
        }
    }

    pub fn lift(&mut self, cell: Cell) -> Option<Man> {
        let man = self.men[index(cell)].take()?;
        self.occupied[man.side()].remove(cell);
        self.hash = self.hash.wrapping_sub(man.hash(index(cell)));
        if man.figure == self.army.king {
            self.kings[man.side()] = None;
        }
        Some(man)
    }

    /// Adds to a hand or takes from it, if the game has hands and the figure can be held.
    pub fn change_hand(&mut self, side: Side, figure: Figure, by: i8) {
        if let Some(slot) = self.army.hand.iter().position(|&held| held == figure) {
            self.hands[side][slot] = self.hands[side][slot].saturating_add_signed(by);
            self.hash = self.hash.wrapping_add(Man::new(side, figure).hash(MOST_CELLS).wrapping_mul(by as u64));
        }
    }

    /// Takes whatever stands on a cell, as part of the last move.
    pub fn capture(&mut self, cell: Cell) {
        if let Some(man) = self.lift(cell) {
            self.captured.insert(cell);
            self.change_hand(man.side().opponent(), man.unpromoted, 1);
        }
    }

    pub fn play(&mut self, mv: Move) {
        let mut man = mv.from.and_then(|from| self.lift(from)).unwrap_or(Man::new(self.mover, mv.figure));
        if mv.from.is_none() {
            self.change_hand(self.mover, mv.figure, -1);
        }
        if let Some(figure) = mv.promotion {
            // Without hands, a promoted man is like any other of its figure.
            man = if self.army.hand.is_empty() { Man::new(self.mover, figure) } else { man.promoted(figure) };
        }
        self.captured = Cells::NONE;
        self.capture(mv.to);
        self.put(mv.to, man);
        (self.mover, self.plies, self.last) = (self.mover.opponent(), self.plies + 1, Some(mv));
    }

    pub fn after(&self, mv: Move) -> Self {
        let mut next = *self;
        next.play(mv);
        next
    }
}
