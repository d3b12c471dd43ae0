//! Connect Four: drop discs into a rack until four stand in a row.

use crate::{
    rules::{
        About, Cell, Colour, Diagram, Grid, Labels, Mark, MoveError, OptionError, Options, Outcome, Panel, Pieces,
        Rules, Side, Status, Surface,
    },
    text::phrase::say,
};

const GRID: Grid = Grid { width: 7, height: 6, surface: Surface::Rack, labels: Labels::Columns };

#[derive(Clone)]
pub struct Connect4 {
    discs: Pieces,
    side: Side,
    last: Option<Cell>,
    winning: Vec<Cell>,
}

impl Connect4 {
    /// Where a disc dropped into this column comes to rest.
    fn landing(&self, col: u8) -> Option<Cell> {
        (0..GRID.height).rev().map(|row| Cell { col, row }).find(|&cell| self.discs[cell].is_none())
    }
}

impl Rules for Connect4 {
    type Move = Cell;

    const ABOUT: &'static About = &About {
        name: "connect4",
        aliases: &["connectfour"],
        title: "Connect Four",
        summary: || say!(connect4_summary),
        ..About::TWO_PLAYERS
    };

    fn start(_sides: usize, _options: &Options) -> Result<Self, OptionError> {
        Ok(Self { discs: Pieces::empty(GRID), side: Side::FIRST, last: None, winning: Vec::new() })
    }

    fn status(&self) -> Status {
        if !self.winning.is_empty() {
            Status::Over(Outcome::win(self.side.opponent(), say!(connect4_won)))
        } else if self.discs.vacant().next().is_none() {
            Status::Over(Outcome::draw(say!(connect4_rack_full)))
        } else {
            Status::Turn(self.side)
        }
    }

    fn moves(&self) -> Vec<Cell> {
        (0..GRID.width).filter_map(|col| self.landing(col)).collect()
    }

    fn read(&self, text: &str) -> Result<Cell, MoveError> {
        let text = text.trim().to_ascii_lowercase();
        let name = text.strip_prefix("column").or(text.strip_prefix("col")).unwrap_or(&text).trim_start();
        let col = match *name.as_bytes() {
            [letter @ b'a'..=b'g'] => letter - b'a',
            [digit @ b'1'..=b'7'] => digit - b'1',
            // Other lone letters are words: "k", "x", "y".
            [b'h' | b'0' | b'8' | b'9'] => return MoveError::illegal(say!(connect4_no_such_column)),
            [b'a'..=b'g', b'1'..=b'6'] => return MoveError::illegal(say!(connect4_column_only)),
            _ => return Err(MoveError::Unreadable),
        };
        self.landing(col).ok_or_else(|| MoveError::Illegal(say!(connect4_column_full, column = GRID.column_label(col))))
    }

    fn write(&self, cell: &Cell) -> String {
        GRID.column_label(cell.col)
    }

    fn play(&mut self, &cell: &Cell) {
        self.discs[cell] = Some(self.side);
        self.winning = self.discs.rows_through(cell, 4);
        (self.side, self.last) = (self.side.opponent(), Some(cell));
    }

    fn diagram(&self, _viewer: Side) -> Diagram {
        let marks: Vec<_> = Mark::Last.on(self.last).chain(Mark::Winning.on(self.winning.clone())).collect();
        self.discs.diagram(vec![Panel::new(Colour::Red, 'x', None), Panel::new(Colour::Yellow, 'o', None)], &marks)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        games::testing::{assert_counts, assert_recorded_games, played, refusal},
        rules::Viewer,
    };

    #[test]
    fn agrees_with_the_referees() {
        assert_counts::<Connect4>("", &[7, 49, 343, 2401, 16807, 117_649]);
        assert_recorded_games("connect4");
    }

    #[test]
    fn a_column_is_a_letter_or_a_number() {
        let game = played("connect4", "d, D, 4, column d, col 4, d");
        assert_eq!(refusal(&game, "4"), "column d is full");
        assert!(refusal(&game, "8").contains("from 1 to 7"));
        assert!(refusal(&game, "c1").contains("only its column"));
        assert!(!game.is_notation("k"));
    }

    #[test]
    fn the_winning_row_is_marked() {
        let marks = played("connect4", "a, a, b, b, d, d, c").observe(Viewer::Public).diagram().marks;
        let winning = marks.iter().filter(|(_, mark)| *mark == Mark::Winning).map(|&(cell, _)| cell);
        assert_eq!(GRID.names(winning), "a b c d");
    }
}
