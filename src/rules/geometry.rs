//! Neighbours, lines and distances on a grid.

use super::{Cell, Grid, Surface};

/// One step: columns to the right, then rows down.
pub type Direction = (i8, i8);

const ORTHOGONAL: &[Direction] = &[(0, -1), (-1, 0), (1, 0), (0, 1)];
pub const COMPASS: &[Direction] = &[(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];
/// One direction for each line through a cell: across, down and the two diagonals.
pub const AXES: &[Direction] = &[(1, 0), (0, 1), (1, 1), (1, -1)];
const RHOMBUS: &[Direction] = &[(0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1)];
const HEXAGON: &[Direction] = &[(-1, -1), (0, -1), (-1, 0), (1, 0), (0, 1), (1, 1)];

impl Cell {
    /// The direction and number of steps to another cell on the same row, column or diagonal.
    pub fn line_to(self, to: Self) -> Option<(Direction, u8)> {
        let (across, down) = (self.col.abs_diff(to.col), self.row.abs_diff(to.row));
        let direction = (to.col.cmp(&self.col) as i8, to.row.cmp(&self.row) as i8);
        (self != to && (across == 0 || down == 0 || across == down)).then_some((direction, across.max(down)))
    }
}

impl Grid {
    /// The cell at an offset, if the board reaches that far.
    pub fn step(self, from: Cell, (across, down): Direction) -> Option<Cell> {
        let cell = Cell { col: from.col.checked_add_signed(across)?, row: from.row.checked_add_signed(down)? };
        self.contains(cell).then_some(cell)
    }

    /// The cells from beside `from` to the edge.
    pub fn ray(self, from: Cell, direction: Direction) -> impl Iterator<Item = Cell> {
        std::iter::successors(self.step(from, direction), move |&cell| self.step(cell, direction))
    }

    /// The whole line through a cell, from edge to edge.
    pub fn line(self, through: Cell, (across, down): Direction) -> impl Iterator<Item = Cell> {
        let first = self.ray(through, (-across, -down)).last().unwrap_or(through);
        std::iter::once(first).chain(self.ray(first, (across, down)))
    }

    /// The cells that touch: four around a point, six around a hex, eight around a square.
    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> {
        let directions = match self.surface {
            Surface::Points | Surface::Dots => ORTHOGONAL,
            Surface::Rhombus | Surface::Triangle => RHOMBUS,
            Surface::Hexagon | Surface::Star => HEXAGON,
            _ => COMPASS,
        };
        directions.iter().filter_map(move |&direction| self.step(cell, direction))
    }

    /// The fewest steps from neighbour to neighbour.
    pub fn distance(self, from: Cell, to: Cell) -> u8 {
        let (across, down) = (from.col.abs_diff(to.col), from.row.abs_diff(to.row));
        let falls_to_the_right = (from.col < to.col) == (from.row < to.row);
        let has_short_cut = match self.surface {
            Surface::Points => false,
            Surface::Rhombus | Surface::Triangle => !falls_to_the_right,
            Surface::Hexagon | Surface::Star => falls_to_the_right,
            _ => true,
        };
        if has_short_cut { across.max(down) } else { across + down }
    }

    /// How many rings in from the edge of a rectangular board a cell lies.
    pub fn depth(self, Cell { col, row }: Cell) -> i32 {
        col.min(self.width - 1 - col).min(row).min(self.height - 1 - row).into()
    }

    /// `start`, and every cell joined to it through neighbours that `belongs` accepts.
    pub fn flood(self, start: Cell, mut belongs: impl FnMut(Cell) -> bool) -> Vec<Cell> {
        let mut seen = vec![false; self.area()];
        seen[self.index(start)] = true;
        let (mut found, mut next) = (vec![start], 0);
        while let Some(&cell) = found.get(next) {
            let fresh = |&near: &Cell| !std::mem::replace(&mut seen[self.index(near)], true) && belongs(near);
            found.extend(self.neighbours(cell).filter(fresh));
            next += 1;
        }
        found
    }

    /// How many values [`Self::index`] can take.
    pub fn area(self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }

    /// A cell's place in reading order.
    pub fn index(self, cell: Cell) -> usize {
        usize::from(cell.row) * usize::from(self.width) + usize::from(cell.col)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Labels;

    #[test]
    fn distance_counts_steps_between_neighbours() {
        for surface in [Surface::Squares, Surface::Points, Surface::Rhombus, Surface::Hexagon] {
            let grid = Grid::square(5, surface, Labels::Chess);
            for (from, to) in grid.cells().flat_map(|from| grid.cells().map(move |to| (from, to))) {
                let nearer = grid.neighbours(from).map(|near| grid.distance(near, to) + 1).min();
                assert_eq!(Some(grid.distance(from, to)), if from == to { Some(0) } else { nearer }, "{surface:?}");
            }
        }
    }

    #[test]
    fn hexes_touch_as_their_games_say() {
        let around = |grid: Grid, name| grid.names(grid.neighbours(grid.read_cell(name).unwrap()));
        assert_eq!(around(Grid::square(9, Surface::Hexagon, Labels::RowFirst), "e5"), "d4 d5 e4 e6 f5 f6");
        assert_eq!(around(Grid::square(11, Surface::Rhombus, Labels::Reading), "b1"), "a1 c1 a2 b2");
        assert_eq!(around(Grid::square(11, Surface::Rhombus, Labels::Reading), "a1"), "b1 a2");
    }
}
