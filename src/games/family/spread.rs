//! The Ataxx family: a piece steps and multiplies, or jumps, and turns the enemies where it lands.

use rand::{Rng, RngExt, seq::IndexedRandom};

use crate::{
    rules::{Cell, Grid, Mark, MoveError, Piece, Pieces, Side, Surface, Touch},
    text::phrase::{Phrase, say},
};

/// This many plies without a step end the game.
pub const QUIET_LIMIT: u8 = 100;

/// A jump, or a step if `from` equals `to`: all steps to one cell are the same move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leap {
    pub from: Cell,
    pub to: Cell,
}

impl Leap {
    pub fn read(board: &Pieces<Piece>, side: Side, text: &str) -> Result<Self, MoveError> {
        let grid = board.grid;
        let (from, to) = match grid.read_cells(text)?[..] {
            [to] => (None, to),
            [from, to] => (Some(from), to),
            _ => return MoveError::illegal(say!(spread_move_form)),
        };
        if let Some(from) = from.filter(|&from| board[from] != Some(side.into())) {
            return MoveError::illegal(say!(no_piece_there, cell = grid.name(from)));
        }
        match board[to] {
            Some(Piece::Block) => return MoveError::illegal(say!(spread_blocked, cell = grid.name(to))),
            Some(_) => return Err(grid.taken(to)),
            None => {}
        }
        let movers: Vec<_> = from.map_or_else(|| board.cells_of(side.into()).collect(), |from| vec![from]);
        let nearest = movers.iter().map(|&from| grid.distance(from, to)).min().unwrap_or(u8::MAX);
        let jumps = movers.iter().filter(|&&from| grid.distance(from, to) == 2).map(|&from| Self { from, to });
        match jumps.collect::<Vec<_>>()[..] {
            _ if nearest == 1 => Ok(Self { from: to, to }),
            [] => MoveError::illegal(too_far(grid, from, to, nearest)),
            [jump] => Ok(jump),
            ref jumps => Err(MoveError::Ambiguous(jumps.iter().map(|jump| jump.write(grid)).collect())),
        }
    }

    pub fn write(self, grid: Grid) -> String {
        if self.is_step() { grid.name(self.to) } else { grid.name(self.from) + &grid.name(self.to) }
    }

    /// A step is its cell alone, or any piece beside that cell and then the cell.
    pub fn touches(self, grid: Grid, is_own: impl Fn(Cell) -> bool) -> Vec<Vec<Touch>> {
        let way = |from: Cell| vec![from.into(), self.to.into()];
        if !self.is_step() {
            return vec![way(self.from)];
        }
        grid.neighbours(self.to).filter(|&near| is_own(near)).map(way).chain([vec![self.to.into()]]).collect()
    }

    pub fn is_step(self) -> bool {
        self.from == self.to
    }

    pub fn marks(self, flipped: impl IntoIterator<Item = Cell>) -> Vec<(Cell, Mark)> {
        let origin = (!self.is_step()).then_some(self.from);
        Mark::Last.on([self.to]).chain(Mark::From.on(origin)).chain(Mark::Flipped.on(flipped)).collect()
    }
}

fn too_far(grid: Grid, from: Option<Cell>, to: Cell, distance: u8) -> Phrase {
    let (start, on_hexes) = (from.map(|from| grid.name(from)), grid.surface == Surface::Hexagon);
    say!(spread_too_far, start, to = grid.name(to), distance, on_hexes)
}

/// "31 pieces to 18", the highest first.
pub fn tally(counts: &[usize]) -> Phrase {
    let mut counts = counts.to_vec();
    counts.sort_by(|one, other| other.cmp(one));
    say!(spread_tally, counts)
}

pub fn stalled() -> Phrase {
    say!(spread_stalled, limit = QUIET_LIMIT)
}

pub fn stall_warning(quiet: u8) -> Option<Phrase> {
    let near = (QUIET_LIMIT / 2..QUIET_LIMIT).contains(&quiet);
    near.then(|| say!(spread_stall_warning, quiet, limit = QUIET_LIMIT))
}

/// A cell and its mirror images, left to right and top to bottom.
pub fn reflections(grid: Grid, Cell { col, row }: Cell) -> [Cell; 4] {
    let (right, bottom) = (grid.width - 1 - col, grid.height - 1 - row);
    [(col, row), (right, row), (col, bottom), (right, bottom)].map(|(col, row)| Cell { col, row })
}

/// Blocks that look the same from every corner and wall nothing off.
pub fn random_blocks(grid: Grid, rng: &mut dyn Rng) -> Vec<Cell> {
    let (corner, middle) = (Cell { col: 0, row: 0 }, grid.width / 2);
    let quarter: Vec<_> = grid.cells().filter(|&cell| cell != corner && cell.col.max(cell.row) <= middle).collect();
    loop {
        let count = rng.random_range(1..=usize::from(middle) + 1);
        let mut blocks: Vec<_> = quarter.sample(rng, count).flat_map(|&cell| reflections(grid, cell)).collect();
        blocks.sort();
        blocks.dedup();
        if grid.flood(corner, |cell| !blocks.contains(&cell)).len() + blocks.len() == grid.area() {
            return blocks;
        }
    }
}
