//! What text and pictures both ask about a cell.

use crate::rules::{Cell, Diagram, Grid, Labels, Mark, Side, Surface};

/// Where a cell is drawn, which is also the cell that is drawn there.
pub fn as_seen(diagram: &Diagram, cell: Cell) -> Cell {
    let Grid { width, height, surface, .. } = diagram.grid;
    if diagram.turned && surface != Surface::Track {
        Cell { col: width - 1 - cell.col, row: height - 1 - cell.row }
    } else {
        cell
    }
}

/// The labels of the column and the row that are drawn at `seen`.
pub fn labels_at(diagram: &Diagram, seen: Cell) -> (String, String) {
    let (grid, cell) = (diagram.grid, as_seen(diagram, seen));
    let (column, row) = (grid.column_label(cell.col), grid.row_label(cell.row));
    match grid.labels {
        Labels::Go | Labels::RowFirst => (column.to_uppercase(), row.to_uppercase()),
        _ => (column, row),
    }
}

/// The numbers of a xiangqi file, as the far player and the near one count it.
pub fn files_at(diagram: &Diagram, seen: Cell) -> (String, String) {
    ((seen.col + 1).to_string(), (diagram.grid.width - seen.col).to_string())
}

pub fn is_marked(diagram: &Diagram, cell: Cell, mark: Mark) -> bool {
    diagram.marks.contains(&(cell, mark))
}

/// Whether a board of lines has a dot at this crossing, where Go players expect one.
pub fn is_star_point(grid: Grid, cell: Cell) -> bool {
    let inset = if grid.width >= 12 { 3 } else { 2 };
    let is_corner = |index: u8, size: u8| size >= 7 && (index == inset || index + inset + 1 == size);
    let is_middle = |index: u8, size: u8| index * 2 + 1 == size;
    let corners = [is_corner(cell.col, grid.width), is_corner(cell.row, grid.height)];
    let middles = [is_middle(cell.col, grid.width), is_middle(cell.row, grid.height)];
    let on_a_side = corners[0] && middles[1] || middles[0] && corners[1];
    corners == [true; 2] || middles == [true; 2] || on_a_side && grid.width >= 17
}

/// On a chequered board, whose bottom left square is dark.
pub fn is_dark_square(grid: Grid, cell: Cell) -> bool {
    (cell.col + grid.height - cell.row) % 2 == 1
}

/// On a nested board, the cell that bears the marks of this one's small board.
pub fn middle_of_small_board(Cell { col, row }: Cell) -> Cell {
    Cell { col: col / 3 * 3 + 1, row: row / 3 * 3 + 1 }
}

pub fn winner_of_small_board(diagram: &Diagram, cell: Cell) -> Option<Side> {
    diagram.sides().find(|&side| is_marked(diagram, middle_of_small_board(cell), Mark::Won(side)))
}

/// The first and last cell of each row.
pub fn row_ends(grid: Grid) -> Vec<[Cell; 2]> {
    let cells: Vec<_> = grid.cells().collect();
    cells.chunk_by(|one, other| one.row == other.row).map(|row| [row[0], row[row.len() - 1]]).collect()
}
