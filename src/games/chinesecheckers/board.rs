//! The holes of the star, and where a piece can go from each.

use std::sync::LazyLock;

use crate::rules::{Cell, Grid, Labels, MOST_SIDES, Side, Surface, shapes::STAR_TIPS};

pub const GRID: Grid = Grid::square(17, Surface::Star, Labels::RowFirst);
/// The board has a border, so that a step or a hop never leaves it.
const STRIDE: u16 = 19;
const AREA: usize = (STRIDE * STRIDE) as usize;
const STEPS: [i16; 6] = [-(STRIDE as i16) - 1, -(STRIDE as i16), -1, 1, STRIDE as i16, STRIDE as i16 + 1];
const EMPTY: u8 = MOST_SIDES as u8;
const OUTSIDE: u8 = EMPTY + 1;
const PIECES: usize = 10;

pub type Hole = u16;

#[derive(Clone)]
pub struct Board {
    /// The side with a piece in each hole, or else [`EMPTY`] or [`OUTSIDE`].
    holes: [u8; AREA],
    /// Where each side's pieces are, if it has any.
    pieces: [Option<[Hole; PIECES]>; MOST_SIDES],
}

pub fn hole(cell: Cell) -> Hole {
    (Hole::from(cell.row) + 1) * STRIDE + Hole::from(cell.col) + 1
}

pub fn cell(hole: Hole) -> Cell {
    Cell { col: (hole % STRIDE - 1) as u8, row: (hole / STRIDE - 1) as u8 }
}

pub fn name(hole: Hole) -> String {
    GRID.name(cell(hole))
}

/// The holes of one of the star's points, which are the ten nearest to its tip.
pub fn point(index: usize) -> &'static [Hole; PIECES] {
    static POINTS: LazyLock<[[Hole; PIECES]; 6]> = LazyLock::new(|| {
        STAR_TIPS.map(|tip| {
            let mut cells: Vec<_> = GRID.cells().collect();
            cells.sort_by_key(|&cell| GRID.distance(cell, tip));
            std::array::from_fn(|nearest| hole(cells[nearest]))
        })
    });
    &POINTS[index]
}

impl Board {
    /// Each side fills the point that is its home.
    pub fn start(homes: &[usize]) -> Self {
        let mut board = Self { holes: [OUTSIDE; _], pieces: [None; _] };
        GRID.cells().for_each(|cell| board.set(hole(cell), EMPTY));
        for (side, &home) in homes.iter().enumerate() {
            board.pieces[side] = Some(*point(home));
            point(home).iter().for_each(|&hole| board.set(hole, side as u8));
        }
        board
    }

    pub fn owner(&self, hole: Hole) -> Option<Side> {
        let content = self.holes[usize::from(hole)];
        (content < EMPTY).then_some(Side(content.into()))
    }

    pub fn pieces(&self, side: Side) -> &[Hole] {
        self.pieces[side].as_ref().map_or(&[], |holes| holes.as_slice())
    }

    pub fn shift(&mut self, side: Side, from: Hole, to: Hole) {
        self.set(from, EMPTY);
        self.set(to, side.0 as u8);
        if let Some(piece) = self.pieces[side].iter_mut().flatten().find(|hole| **hole == from) {
            *piece = to;
        }
    }

    pub fn clear(&mut self, side: Side) {
        self.pieces[side].take().into_iter().flatten().for_each(|hole| self.set(hole, EMPTY));
    }

    pub fn can_move(&self, from: Hole) -> bool {
        let can_go = |step| self.is_empty(from.wrapping_add_signed(step)) || self.hop(from, from, step).is_some();
        STEPS.into_iter().any(can_go)
    }

    /// Where chains of hops lead, and then single steps.
    pub fn destinations(&self, from: Hole) -> Vec<Hole> {
        let (mut reached, mut next) = (vec![from], 0);
        while let Some(&here) = reached.get(next) {
            for step in STEPS {
                if let Some(to) = self.hop(from, here, step)
                    && !reached.contains(&to)
                {
                    reached.push(to);
                }
            }
            next += 1;
        }
        reached.remove(0);
        reached.extend(STEPS.into_iter().map(|step| from.wrapping_add_signed(step)).filter(|&to| self.is_empty(to)));
        reached
    }

    /// Whether the piece that left `start` can hop from one hole to another.
    pub fn is_hop(&self, start: Hole, from: Hole, to: Hole) -> bool {
        STEPS.into_iter().any(|step| self.hop(start, from, step) == Some(to))
    }

    fn hop(&self, start: Hole, from: Hole, step: i16) -> Option<Hole> {
        let (over, to) = (from.wrapping_add_signed(step), from.wrapping_add_signed(2 * step));
        (self.owner(over).is_some() && (to == start || self.is_empty(to))).then_some(to)
    }

    fn is_empty(&self, hole: Hole) -> bool {
        self.holes[usize::from(hole)] == EMPTY
    }

    fn set(&mut self, hole: Hole, content: u8) {
        self.holes[usize::from(hole)] = content;
    }
}
