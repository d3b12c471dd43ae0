//! Where the cells of a grid lie in the picture.

use super::canvas::{Point, Rect};
use super::size::WIDTH;
use crate::rules::{Cell, Grid, Surface};

/// Room for the labels.
const MARGIN: i32 = 34;
const LARGEST_CELL: i32 = 100;

pub struct Layout {
    /// From one cell to the next, across and down. Both are whole, so that every cell is the same pixels.
    pub pitch: i32,
    pub rise: i32,
    /// How far each row lies to the right of the one above.
    slant: i32,
    first: Point,
    pub height: i32,
}

impl Layout {
    pub fn of(grid: Grid) -> Self {
        let (columns, rows) = (i32::from(grid.width).max(1), i32::from(grid.height).max(1));
        let (room, half_cells_across) = match grid.surface {
            Surface::Rhombus => (WIDTH - 2 * (MARGIN + 8), 2 * columns + rows - 1),
            Surface::Triangle => (WIDTH - 2 * (MARGIN + 16), 2 * columns),
            // Its longest rows have 13 holes, and a name at each end.
            Surface::Star => (WIDTH - 2 * (MARGIN + 20), 2 * 13),
            _ => (WIDTH - 2 * MARGIN, 2 * columns),
        };
        let pitch = (room / half_cells_across * 2).min(LARGEST_CELL);
        let (rise, slant, margin) = match grid.surface {
            Surface::Rhombus | Surface::Triangle => (pitch * 7 / 8, pitch / 2, MARGIN + 22),
            Surface::Hexagon | Surface::Star => (pitch * 7 / 8, -pitch / 2, MARGIN + 22),
            _ => (pitch, 0, MARGIN + 4),
        };
        let second_labels = if grid.surface == Surface::Xiangqi { 22 } else { 0 };
        let lean = if grid.surface == Surface::Triangle { 0 } else { (rows - 1) * slant };
        let first = (WIDTH / 2 - ((columns - 1) * pitch + lean) / 2, margin + rise / 2);
        Self { pitch, rise, slant, first, height: 2 * margin + rows * rise + second_labels }
    }

    pub fn centre(&self, seen: Cell) -> Point {
        let (col, row) = (i32::from(seen.col), i32::from(seen.row));
        (self.first.0 + col * self.pitch + row * self.slant, self.first.1 + row * self.rise)
    }

    /// The point `distance` pixels past a cell's edge, on the way to the cell `cols` and `rows` further on.
    pub fn beyond(&self, seen: Cell, (cols, rows): Point, distance: i32) -> Point {
        let ((x, y), reach) = (self.centre(seen), self.pitch / 2 + distance);
        (x + (cols * self.pitch + rows * self.slant) * reach / self.pitch, y + rows * self.rise * reach / self.pitch)
    }

    /// A square on the middle of a cell, `percent` of its width.
    pub fn square(&self, seen: Cell, percent: i32) -> Rect {
        let size = (self.pitch * percent + 100) / 200 * 2;
        Rect::around(self.centre(seen), size, size)
    }

    pub fn hex(&self, seen: Cell) -> Rect {
        Rect::around(self.centre(seen), self.pitch, self.rise * 2 / 3 * 2 + 2)
    }

    /// All the cells of a square grid.
    pub fn field(&self, grid: Grid) -> Rect {
        let corner = self.square(Cell { col: 0, row: 0 }, 100);
        Rect::new(corner.x, corner.y, self.pitch * i32::from(grid.width), self.pitch * i32::from(grid.height))
    }
}
