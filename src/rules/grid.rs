//! The shape of a board. The grid that prints a coordinate also parses it.

use serde::{Deserialize, Serialize};

/// A place on a grid. Row 0 is at the top and column 0 at the left, whatever the labels say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Cell {
    pub col: u8,
    pub row: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Grid {
    pub width: u8,
    pub height: u8,
    pub surface: Surface,
    pub labels: Labels,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Surface {
    /// Plain tiles, as in Ataxx.
    Squares,
    /// Green baize with ruled lines, as in Reversi.
    Baize,
    /// Light and dark squares, dark at the bottom left.
    Chequered,
    /// The crossings of lines, as in Go.
    Points,
    /// Nine files and ten ranks of points, with a river and two palaces.
    Xiangqi,
    /// Ruled squares of plain wood, on which pieces point away from their owner.
    Shogi,
    /// An upright rack of round slots, as in Connect Four.
    Rack,
    /// A board for sowing, 8 by 2: columns 1–6 are pits. Side 0 has row 1 with its store in column 7, and side 1 has
    /// row 0 with its store in column 0. A cell holds one piece for each seed in it.
    Pits,
    /// Dots and Boxes, where each dot, line and box is a cell. See [`DotsPart`].
    Dots,
    /// Nine small boards of three by three.
    Nested,
    /// Sea Battle. The grid is drawn once for each of the diagram's seas, and the first is the one to touch.
    Sea,
    /// Hexes, each row half a cell right of the one above. Side 0 owns the top and bottom edges, side 1 the others.
    Rhombus,
    /// Hexes in a hexagon, each row half a cell left of the one above. Only cells where column and row differ by at
    /// most half the width exist.
    Hexagon,
    /// The upper left half of a rhombus, which makes a triangle that stands on its tip.
    Triangle,
    /// The holes of Chinese Checkers, 17 by 17, in rows that lie as a hexagon's do. See [`super::shapes::star_homes`].
    Star,
    /// The three joined squares of Nine Men's Morris, 7 by 7. See [`super::shapes::MILLS`].
    Mills,
    /// Backgammon, 14 by 2, as the viewer sees it: columns 0–5 and 7–12 are points, 6 is the bar and 13 the tray.
    /// Row 0 runs from point 13 to 24, and row 1 from 12 to 1. A cell holds one piece for each checker on it.
    Track,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Labels {
    /// Columns from a, and row 1 at the bottom.
    Chess,
    /// Columns from a, and row 1 at the top.
    Reading,
    /// Columns from A without I, and row 1 at the bottom.
    Go,
    /// Columns from a, and row 0 at the bottom. Each side also numbers the columns from its own right.
    Xiangqi,
    /// Columns from 1 at the right, and rows from a at the top.
    Shogi,
    /// Rows from A at the top, and columns from 1.
    RowFirst,
    /// Columns from a; rows have no name.
    Columns,
    /// `A` to `F` along the bottom, and `a` to `f` back along the top.
    Pits,
    /// Dots as in chess. A line is named by its two ends, and a box by its lower left dot.
    Dots,
    /// The dark squares, numbered from 1 at the top left.
    Draughts,
    /// See [`Surface::Track`].
    Track,
}

/// What a cell of [`Surface::Dots`] stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DotsPart {
    Dot,
    /// It runs across in an even row, and upwards in an odd one.
    Line,
    Box,
}

impl DotsPart {
    pub fn of(cell: Cell) -> Self {
        [Self::Dot, Self::Line, Self::Box][usize::from(cell.col % 2 + cell.row % 2)]
    }
}

impl Grid {
    /// The game whose words are used on this board. In some languages each has its own for a king, a pawn or a check.
    pub fn chess_family(self) -> &'static str {
        match self.surface {
            Surface::Shogi => "shogi",
            Surface::Xiangqi => "xiangqi",
            _ => "chess",
        }
    }

    pub const fn square(size: u8, surface: Surface, labels: Labels) -> Self {
        Self { width: size, height: size, surface, labels }
    }

    pub fn contains(self, cell: Cell) -> bool {
        cell.col < self.width && cell.row < self.height && self.is_in_shape(cell)
    }

    pub fn is_in_palace(self, cell: Cell) -> bool {
        self.surface == Surface::Xiangqi && (3..=5).contains(&cell.col) && !(3..=6).contains(&cell.row)
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.height)
            .flat_map(move |row| (0..self.width).map(move |col| Cell { col, row }))
            .filter(move |&cell| self.contains(cell))
    }

    /// A column's label in lower case; empty where columns have none.
    pub fn column_label(self, col: u8) -> String {
        match self.labels {
            Labels::Chess | Labels::Reading | Labels::Columns => letter(col),
            Labels::Go => letter(col + u8::from(col >= 8)),
            Labels::Xiangqi => letter(col),
            Labels::Shogi => (self.width - col).to_string(),
            Labels::RowFirst => (col + 1).to_string(),
            Labels::Dots => letter(col / 2),
            Labels::Draughts | Labels::Track | Labels::Pits => String::new(),
        }
    }

    /// A row's label in lower case; empty where rows have none.
    pub fn row_label(self, row: u8) -> String {
        match self.labels {
            Labels::Chess | Labels::Go => (self.height - row).to_string(),
            Labels::Reading => (row + 1).to_string(),
            Labels::Xiangqi => (self.height - 1 - row).to_string(),
            Labels::RowFirst | Labels::Shogi => letter(row),
            Labels::Dots => (self.height - row).div_ceil(2).to_string(),
            Labels::Columns | Labels::Draughts | Labels::Track | Labels::Pits => String::new(),
        }
    }

    /// A cell's canonical name; empty if it has none.
    pub fn name(self, Cell { col, row }: Cell) -> String {
        match self.labels {
            Labels::RowFirst => self.row_label(row) + &self.column_label(col),
            Labels::Draughts if (col + row) % 2 == 1 => (row * (self.width / 2) + col / 2 + 1).to_string(),
            Labels::Pits => match (col, row) {
                (1..=6, 0) => letter(6 - col),
                (1..=6, _) => letter(col - 1).to_uppercase(),
                _ => String::new(),
            },
            Labels::Dots if DotsPart::of(Cell { col, row }) == DotsPart::Line => {
                let (across, up) = (col % 2, row % 2);
                self.name(Cell { col: col - across, row: row + up })
                    + &self.name(Cell { col: col + across, row: row - up })
            }
            Labels::Track => match (col, col - u8::from(col > 6)) {
                (6, _) => "bar".into(),
                (13, _) => "off".into(),
                (_, along) if row == 0 => (13 + along).to_string(),
                (_, along) => (12 - along).to_string(),
            },
            _ => self.column_label(col) + &self.row_label(row),
        }
    }
}

fn letter(index: u8) -> String {
    char::from(b'a' + index).into()
}
