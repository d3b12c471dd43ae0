//! What stands on each cell of a grid.

use std::ops::{Index, IndexMut};

use super::{Cell, Diagram, Direction, Figure, Grid, Mark, MoveError, Panel, Piece, Side};
use crate::text::phrase::say;

/// Indexed by [`Cell`], which gives `None` for an empty one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pieces<T = Side> {
    pub grid: Grid,
    cells: Vec<Option<T>>,
}

impl<T: Copy + PartialEq> Pieces<T> {
    pub fn empty(grid: Grid) -> Self {
        Self { grid, cells: vec![None; grid.area()] }
    }

    /// Puts a piece on each of the named cells: `place("e4 d5", 0)`.
    pub fn place(&mut self, names: &str, piece: T) {
        let cells = self.grid.read_cells(names);
        debug_assert!(cells.is_ok(), "{names} are on the board");
        self.fill(&cells.unwrap_or_default(), Some(piece));
    }

    pub fn fill(&mut self, cells: &[Cell], content: Option<T>) {
        for &cell in cells {
            self[cell] = content;
        }
    }

    /// Every piece, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, T)> {
        self.grid.cells().filter_map(|cell| Some((cell, self[cell]?)))
    }

    pub fn cells_of(&self, piece: T) -> impl Iterator<Item = Cell> {
        self.grid.cells().filter(move |&cell| self[cell] == Some(piece))
    }

    pub fn vacant(&self) -> impl Iterator<Item = Cell> {
        self.grid.cells().filter(|&cell| self[cell].is_none())
    }

    pub fn count(&self, piece: T) -> usize {
        self.cells.iter().filter(|&&content| content == Some(piece)).count()
    }

    /// Reads the name of one empty cell, for games where a move places a piece.
    pub fn read_vacant(&self, text: &str) -> Result<Cell, MoveError> {
        let cell = self.grid.read_cell(text)?;
        match self[cell] {
            None => Ok(cell),
            Some(_) => Err(self.grid.taken(cell)),
        }
    }

    /// A cell, and all that are joined to it through neighbours with the same content. Empty cells form groups too.
    pub fn group(&self, cell: Cell) -> Vec<Cell> {
        self.grid.flood(cell, |near| self[near] == self[cell])
    }

    /// Splits some cells into their groups, each once.
    pub fn groups(&self, cells: impl IntoIterator<Item = Cell>) -> Vec<Vec<Cell>> {
        let mut seen = Pieces::empty(self.grid);
        let unseen = |cell| {
            let group = seen[cell].is_none().then(|| self.group(cell))?;
            seen.fill(&group, Some(()));
            Some(group)
        };
        cells.into_iter().filter_map(unseen).collect()
    }

    /// The unbroken row of like pieces through a cell.
    pub fn run(&self, through: Cell, (across, down): Direction) -> Vec<Cell> {
        let arm = |direction| self.grid.ray(through, direction).take_while(|&cell| self[cell] == self[through]);
        arm((-across, -down)).chain([through]).chain(arm((across, down))).collect()
    }

    /// The cells of every row through this one that holds `length` or more like pieces; empty if there is none.
    pub fn rows_through(&self, cell: Cell, length: usize) -> Vec<Cell> {
        let runs = super::AXES.iter().map(|&axis| self.run(cell, axis));
        let mut cells: Vec<_> = runs.filter(|run| run.len() >= length).flatten().collect();
        cells.sort();
        cells.dedup();
        cells
    }

    pub fn diagram(&self, panels: Vec<Panel>, marks: &[(Cell, Mark)]) -> Diagram
    where
        T: Into<Piece>,
    {
        let pieces = self.iter().map(|(cell, piece)| (cell, piece.into())).collect();
        Diagram { pieces, marks: marks.to_vec(), ..Diagram::new(self.grid, panels) }
    }
}

/// For games where pieces move from cell to cell.
impl<T: Copy + PartialEq + Into<Piece>> Pieces<T> {
    pub fn owner(&self, cell: Cell) -> Option<Side> {
        match self[cell]?.into() {
            Piece::Of(side, _) => Some(side),
            Piece::Block => None,
        }
    }

    /// The piece that a side means to move.
    pub fn require_own(&self, cell: Cell, side: Side) -> Result<T, MoveError> {
        let own = self[cell].filter(|_| self.owner(cell) == Some(side));
        own.ok_or_else(|| MoveError::Illegal(say!(no_piece_there, cell = self.grid.name(cell))))
    }

    pub fn require_not_own(&self, cell: Cell, side: Side) -> Result<(), MoveError> {
        if self.owner(cell) == Some(side) {
            return MoveError::illegal(say!(own_piece_there, cell = self.grid.name(cell)));
        }
        Ok(())
    }

    /// Moves a piece, taking any that is there, and gives the marks that show it.
    pub fn shift(&mut self, from: Cell, to: Cell) -> Vec<(Cell, Mark)> {
        let taken = self[to].map(|_| to);
        self[to] = self[from].take();
        Mark::Captured.on(taken).chain([(from, Mark::From), (to, Mark::Last)]).collect()
    }
}

impl From<Side> for Piece {
    fn from(side: Side) -> Self {
        Self::Of(side, Figure::Plain)
    }
}

impl Mark {
    /// This mark on each of some cells.
    pub fn on(self, cells: impl IntoIterator<Item = Cell>) -> impl Iterator<Item = (Cell, Self)> {
        cells.into_iter().map(move |cell| (cell, self))
    }
}

impl<T> Index<Cell> for Pieces<T> {
    type Output = Option<T>;

    fn index(&self, cell: Cell) -> &Option<T> {
        &self.cells[self.grid.index(cell)]
    }
}

impl<T> IndexMut<Cell> for Pieces<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut Option<T> {
        &mut self.cells[self.grid.index(cell)]
    }
}
