//! Reading cells as people type them. Text of another shape is [`MoveError::Unreadable`], and so a comment; a
//! well-formed name that is off the board is an illegal move.

use super::{Cell, Grid, Labels, MoveError};
use crate::text::phrase::{Phrase, say};

/// A cell's name before it meets a grid: `e4`, or a bare number in draughts.
#[derive(Clone, Copy)]
struct Name {
    letter: Option<char>,
    number: u8,
}

impl Grid {
    /// One or more cells, in any case, with `-`, `->`, `x`, `to`, a space or nothing between them, or `/` before the
    /// third. A draughts board reads both its numbers and chess squares.
    pub fn read_cells(self, text: &str) -> Result<Vec<Cell>, MoveError> {
        let readable = |names: &Vec<Name>| self.labels == Labels::Draughts || names.iter().all(|n| n.letter.is_some());
        // In draughts, `B 11` is Black and a square.
        let gaps: &[char] = if self.labels == Labels::Draughts { &[] } else { &[' ', '-'] };
        let names = split(&text.trim().to_ascii_lowercase(), gaps).filter(readable).ok_or(MoveError::Unreadable)?;
        names.into_iter().map(|name| self.locate(name)).collect()
    }

    /// Exactly `N` cells. `form` says what a move looks like, as the refusal for any other number.
    pub fn read_path<const N: usize>(self, text: &str, form: Phrase) -> Result<[Cell; N], MoveError> {
        self.read_cells(text)?.try_into().or_else(|_| MoveError::illegal(form))
    }

    pub fn read_cell(self, text: &str) -> Result<Cell, MoveError> {
        self.read_path(text, say!(one_cell_only)).map(|[cell]| cell)
    }

    /// A set of cells, which may also be separated by commas or `and`. It comes back in reading order.
    pub fn read_list(self, text: &str) -> Result<Vec<Cell>, MoveError> {
        let mut cells = self.read_cells(&text.replace(" and ", " ").replace(',', " "))?;
        cells.sort_by_key(|&cell| self.index(cell));
        cells.dedup();
        Ok(cells)
    }

    /// The names of some cells, with spaces between.
    pub fn names(self, cells: impl IntoIterator<Item = Cell>) -> String {
        cells.into_iter().map(|cell| self.name(cell)).collect::<Vec<_>>().join(" ")
    }

    /// The refusal of a move to a cell that is not empty.
    pub fn taken(self, cell: Cell) -> MoveError {
        MoveError::Illegal(say!(cell_taken, cell = self.name(cell)))
    }

    fn locate(self, Name { letter, number }: Name) -> Result<Cell, MoveError> {
        let Some(letter) = letter else {
            let found = self.cells().find(|&cell| self.name(cell) == number.to_string());
            let last = self.area() / 2;
            return found.ok_or_else(|| MoveError::Illegal(say!(no_such_number, last, number)));
        };
        if self.labels == Labels::Go && letter == 'i' {
            return MoveError::illegal(say!(no_column_i));
        }
        let lettered = letter as u8 - b'a' - u8::from(self.labels == Labels::Go && letter > 'i');
        let (col, row) = match self.labels {
            Labels::RowFirst => (number.checked_sub(1), Some(lettered)),
            Labels::Xiangqi => (Some(lettered), (self.height - 1).checked_sub(number)),
            Labels::Reading => (Some(lettered), number.checked_sub(1)),
            _ => (Some(lettered), self.height.checked_sub(number)),
        };
        let cell = col.zip(row).map(|(col, row)| Cell { col, row }).filter(|&cell| self.contains(cell));
        cell.ok_or_else(|| MoveError::Illegal(say!(off_the_board, cell = format!("{letter}{number}"))))
    }
}

/// One of `gaps` may stand between a letter and its number: `B-7`, `J 10`.
fn split(mut rest: &str, gaps: &[char]) -> Option<Vec<Name>> {
    let mut names = Vec::new();
    loop {
        let letter = rest.chars().next().filter(char::is_ascii_lowercase);
        let (_, unlettered) = rest.split_at(usize::from(letter.is_some()));
        let unlettered = unlettered.strip_prefix(gaps).filter(|_| letter.is_some()).unwrap_or(unlettered);
        let (digits, after) = unlettered.split_at(unlettered.bytes().take_while(u8::is_ascii_digit).count());
        names.push(Name { letter, number: digits.parse().ok().filter(|_| digits.len() <= 2)? });
        if after.is_empty() {
            return Some(names);
        }
        // Between two cells a slash could as well mean "or".
        let joins = ["->", "-", "x", "to"].into_iter().chain((names.len() > 1).then_some("/"));
        rest = after.trim_start();
        rest = joins.filter_map(|join| rest.strip_prefix(join)).next().unwrap_or(rest).trim_start();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Surface;

    const CHESS: Grid = Grid::square(8, Surface::Chequered, Labels::Chess);

    #[test]
    fn every_printed_name_reads_back() {
        for labels in [Labels::Chess, Labels::Reading, Labels::Go, Labels::RowFirst, Labels::Draughts] {
            let grid = Grid::square(10, Surface::Squares, labels);
            for cell in grid.cells().filter(|&cell| !grid.name(cell).is_empty()) {
                assert_eq!(grid.read_cell(&grid.name(cell).to_uppercase()), Ok(cell));
            }
        }
    }

    #[test]
    fn cells_are_joined_in_many_ways() {
        for text in ["e2e4", "E2-E4", "e2 - e4", "e2xe4", "e2 to e4", " e2  e4 ", "e2->e4", "E2 X E4"] {
            assert_eq!(CHESS.names(CHESS.read_cells(text).unwrap()), "e2 e4", "{text}");
        }
        assert_eq!(CHESS.names(CHESS.read_cells("d1-d7/g7").unwrap()), "d1 d7 g7");
        let draughts = Grid { labels: Labels::Draughts, ..CHESS };
        assert_eq!(draughts.names(draughts.read_cells("15x24 x b8").unwrap()), "15 24 1");
    }

    #[test]
    fn chatter_is_unreadable_and_a_far_cell_is_illegal() {
        for text in ["", "hi", "e", "42", "e2 or e4", "e2/e4", "e2, e4", "e2-", "e2?", "mp3", "a100", "é2", "z9 ok"] {
            assert_eq!(CHESS.read_cells(text), Err(MoveError::Unreadable), "{text}");
        }
        for text in ["i1", "a9", "a0", "z99"] {
            assert_eq!(CHESS.read_cells(text).unwrap_err().to_string(), format!("{text} is off the board"));
        }
    }
}
