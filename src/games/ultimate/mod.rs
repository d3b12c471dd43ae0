//! Ultimate Tic-Tac-Toe: nine small boards, where each move names the board for the next.

mod bot;

use crate::{
    rules::{
        About, Cell, Colour, Diagram, Grid, Labels, Mark, MoveError, OptionError, Options, Outcome, Panel, Rules, Side,
        Status, Surface,
    },
    text::phrase::{Phrase, say},
};

const GRID: Grid = Grid::square(9, Surface::Nested, Labels::Chess);

/// A bit for each of nine places, in reading order: the cells of a small board, or the small boards.
type Nine = u16;
const ALL: Nine = 0o777;
const LINES: [Nine; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];
const MIDDLE: usize = 4;

#[derive(Clone, Default)]
pub struct Ultimate {
    /// For each side, its cells on each small board.
    cells: [[Nine; 9]; 2],
    won: [Nine; 2],
    /// The small boards that are won or full.
    closed: Nine,
    side: Side,
    last: Option<Cell>,
}

fn places(set: Nine) -> impl Iterator<Item = usize> {
    (0..9).filter(move |place| set >> place & 1 == 1)
}

fn line_in(set: Nine) -> Option<Nine> {
    LINES.into_iter().find(|&line| set & line == line)
}

fn cell_at(board: usize, place: usize) -> Cell {
    Cell { col: (board % 3 * 3 + place % 3) as u8, row: (board / 3 * 3 + place / 3) as u8 }
}

/// A cell's small board, and its place there.
fn split(Cell { col, row }: Cell) -> (usize, usize) {
    ((row / 3 * 3 + col / 3).into(), (row % 3 * 3 + col % 3).into())
}

/// The names of a small board's lower left and upper right cells.
fn corners(board: usize) -> [String; 2] {
    [6, 2].map(|place| GRID.name(cell_at(board, place)))
}

impl Ultimate {
    fn filled(&self, board: usize) -> Nine {
        self.cells[0][board] | self.cells[1][board]
    }

    /// The small board that the last move named, unless it is closed.
    fn sent_to(&self) -> Option<usize> {
        self.last.map(|last| split(last).1).filter(|board| self.closed >> board & 1 == 0)
    }
}

impl Rules for Ultimate {
    type Move = Cell;

    const ABOUT: &'static About = &About {
        name: "ultimate",
        title: "Ultimate Tic-Tac-Toe",
        summary: || say!(ultimate_summary),
        ..About::TWO_PLAYERS
    };

    fn start(_: usize, _: &Options) -> Result<Self, OptionError> {
        Ok(Self::default())
    }

    fn status(&self) -> Status {
        if line_in(self.won[self.side.opponent()]).is_some() {
            Status::Over(Outcome::win(self.side.opponent(), say!(ultimate_won)))
        } else if self.closed == ALL {
            Status::Over(Outcome::draw(say!(ultimate_all_closed)))
        } else {
            Status::Turn(self.side)
        }
    }

    fn moves(&self) -> Vec<Cell> {
        let boards = places(self.sent_to().map_or(!self.closed, |board| 1 << board));
        boards.flat_map(|board| places(!self.filled(board)).map(move |place| cell_at(board, place))).collect()
    }

    fn read(&self, text: &str) -> Result<Cell, MoveError> {
        let cell = GRID.read_cell(text)?;
        let (board, place) = split(cell);
        if let Some([from, to]) = self.sent_to().filter(|&due| due != board).map(corners) {
            MoveError::illegal(say!(ultimate_wrong_board, from, to))
        } else if self.filled(board) >> place & 1 == 1 {
            Err(GRID.taken(cell))
        } else if self.closed >> board & 1 == 1 {
            MoveError::illegal(say!(ultimate_board_won, cell = GRID.name(cell)))
        } else {
            Ok(cell)
        }
    }

    fn write(&self, &cell: &Cell) -> String {
        GRID.name(cell)
    }

    fn play(&mut self, &cell: &Cell) {
        let (board, place) = split(cell);
        self.cells[self.side][board] |= 1 << place;
        let is_won = line_in(self.cells[self.side][board]).is_some();
        self.won[self.side] |= Nine::from(is_won) << board;
        self.closed |= Nine::from(is_won || self.filled(board) == ALL) << board;
        (self.side, self.last) = (self.side.opponent(), Some(cell));
    }

    fn diagram(&self, _: Side) -> Diagram {
        let score = |side: Side| say!(ultimate_boards, count = self.won[side].count_ones());
        let panels =
            vec![Panel::new(Colour::Red, 'x', score(Side::FIRST)), Panel::new(Colour::Blue, 'o', score(Side::SECOND))];
        let middle = |board| cell_at(board, MIDDLE);
        let mut diagram = Diagram::new(GRID, panels);
        diagram.marks.extend(Mark::Last.on(self.last));
        for side in Side::BOTH {
            let own = |board: usize| places(self.cells[side][board]).map(move |place| cell_at(board, place));
            diagram.pieces.extend((0..9).flat_map(own).map(|cell| (cell, side.into())));
            diagram.marks.extend(Mark::Won(side).on(places(self.won[side]).map(middle)));
            diagram.marks.extend(Mark::Winning.on(places(line_in(self.won[side]).unwrap_or(0)).map(middle)));
        }
        if matches!(self.status(), Status::Turn(_)) {
            diagram.marks.extend(Mark::Next.on(self.sent_to().map(middle)));
        }
        diagram
    }

    fn prompt(&self) -> Option<Phrase> {
        Some(match self.sent_to().map(corners) {
            Some([from, to]) => say!(ultimate_play_in, from, to),
            None => say!(ultimate_play_anywhere),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::testing::{assert_counts, assert_games_in, played, refusal};

    #[test]
    fn agrees_with_the_referee() {
        assert_counts::<Ultimate>("", &[81, 720, 6336, 55080]);
        assert_games_in("seeds-lines-rows.jsonl", "ultimate");
    }

    #[test]
    fn a_won_board_frees_whoever_is_sent_to_it() {
        assert!(refusal(&played("ultimate", "d4"), "e4").ends_with("from a1 to c3"));
        let game = played("ultimate", "d4, b2, e4, e2, f4, h2");
        assert_eq!(game.legal_moves().len(), 72 - 3);
        assert_eq!(refusal(&game, "e5"), "e5 is on a small board that has been won");
    }
}
