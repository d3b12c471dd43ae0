//! Hex: join your two edges.

mod bot;

use crate::{
    rules::{
        About, Cell, Colour, Diagram, Format, Grid, Labels, Mark, MoveError, Numbering, OptionError, OptionSpec,
        Options, Outcome, Panel, Pieces, Rules, Side, Status, Surface, Values,
    },
    text::phrase::say,
};

/// The board has a border, which holds each side's stones along its own edges.
const STRIDE: usize = 21;
/// The steps to a cell's neighbours, in order round it.
const RING: [isize; 6] = [-(STRIDE as isize), 1 - STRIDE as isize, 1, STRIDE as isize, STRIDE as isize - 1, -1];
const EMPTY: u8 = 2;
const OUTSIDE: u8 = 3;

/// Laid out for speed, since the computer player fills thousands of boards for each move.
#[derive(Clone)]
pub struct Hex {
    size: usize,
    /// The side with a stone on each cell, or else [`EMPTY`] or [`OUTSIDE`].
    cells: [u8; STRIDE * STRIDE],
    turn: Side,
    last: Option<usize>,
}

fn index(cell: Cell) -> usize {
    (usize::from(cell.row) + 1) * STRIDE + usize::from(cell.col) + 1
}

fn cell(index: usize) -> Cell {
    Cell { col: (index % STRIDE - 1) as u8, row: (index / STRIDE - 1) as u8 }
}

impl Hex {
    fn grid(&self) -> Grid {
        Grid::square(self.size as u8, Surface::Rhombus, Labels::Reading)
    }

    /// Whether a chain of a side's stones joins its two edges.
    fn joins(&self, side: Side) -> bool {
        let (along, across) = [(1, STRIDE), (STRIDE, 1)][side];
        let mut cells = self.cells;
        let mut take = |cell: &usize| usize::from(std::mem::replace(&mut cells[*cell], OUTSIDE)) == side.0;
        (1..=self.size).for_each(|place| _ = take(&(place * along)));
        let mut open: Vec<_> = (1..=self.size).map(|place| place * along + across).filter(&mut take).collect();
        while let Some(cell) = open.pop() {
            if cell / across % STRIDE == self.size {
                return true;
            }
            open.extend(RING.iter().map(|&step| cell.wrapping_add_signed(step)).filter(&mut take));
        }
        false
    }
}

impl Rules for Hex {
    /// An index into the cells.
    type Move = usize;

    const ABOUT: &'static About = &About {
        name: "hex",
        title: "Hex",
        summary: || say!(hex_summary),
        options: &[OptionSpec { name: "size", values: Values::Size(3..=19), default: "11" }],
        swap_after: Some(1),
        numbering: Numbering::ByPly,
        ..About::TWO_PLAYERS
    };

    fn start(_: usize, options: &Options) -> Result<Self, OptionError> {
        let size = options.number("size");
        let mut hex = Self { size, cells: [OUTSIDE; _], turn: Side::FIRST, last: None };
        for along in 1..=size {
            (hex.cells[along], hex.cells[(size + 1) * STRIDE + along]) = (0, 0);
            (hex.cells[along * STRIDE], hex.cells[along * STRIDE + size + 1]) = (1, 1);
        }
        hex.grid().cells().for_each(|cell| hex.cells[index(cell)] = EMPTY);
        Ok(hex)
    }

    fn status(&self) -> Status {
        let mover = self.turn.opponent();
        if !self.joins(mover) {
            return Status::Turn(self.turn);
        }
        Status::Over(Outcome::win(mover, say!(hex_chain, downwards = mover == Side::FIRST)))
    }

    fn moves(&self) -> Vec<usize> {
        (0..(self.size + 1) * STRIDE).filter(|&index| self.cells[index] == EMPTY).collect()
    }

    fn read(&self, text: &str) -> Result<usize, MoveError> {
        let cell = self.grid().read_cell(text)?;
        if self.cells[index(cell)] == EMPTY { Ok(index(cell)) } else { Err(self.grid().taken(cell)) }
    }

    fn write(&self, &index: &usize) -> String {
        self.grid().name(cell(index))
    }

    fn play(&mut self, &index: &usize) {
        (self.cells[index], self.turn, self.last) = (self.turn.0 as u8, self.turn.opponent(), Some(index));
    }

    fn diagram(&self, _: Side) -> Diagram {
        let mut stones = Pieces::empty(self.grid());
        for cell in self.grid().cells() {
            stones[cell] =
                Some(self.cells[index(cell)]).filter(|&content| content != EMPTY).map(|side| Side(side.into()));
        }
        let last = self.last.map(cell);
        let chain =
            last.filter(|_| self.joins(self.turn.opponent())).map(|last| stones.group(last)).unwrap_or_default();
        let marks: Vec<_> = Mark::Last.on(last).chain(Mark::Winning.on(chain)).collect();
        stones.diagram(vec![Panel::new(Colour::Red, 'x', None), Panel::new(Colour::Blue, 'o', None)], &marks)
    }

    fn format(&self) -> Format {
        Format::Sgf(vec![("GM", "11".into())])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::testing::{assert_counts, assert_ends, assert_recorded_games, played};

    #[test]
    fn move_counts() {
        assert_counts::<Hex>("", &[121, 14520]);
    }

    #[test]
    fn recorded_games() {
        assert_recorded_games("hex");
    }

    #[test]
    fn after_a_swap_the_first_stone_wins_for_the_second_seat() {
        let game = played("hex -size=3", "b2, swap, a1, b1, a2, b3");
        assert_ends(&game.status(), &[1], "a chain from top to bottom");
    }
}
