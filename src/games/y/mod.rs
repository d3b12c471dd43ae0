//! Y: join all three sides of a triangle.

mod bot;

use crate::{
    rules::{
        About, Cell, Colour, Diagram, Grid, Labels, Mark, MoveError, Numbering, OptionError, OptionSpec, Options,
        Outcome, Panel, Pieces, Rules, Side, Status, Surface, Values,
    },
    text::phrase::say,
};

const LARGEST: usize = 19;

#[derive(Clone)]
pub struct Y {
    grid: Grid,
    /// For each side and row, a bit for each column in which it has a stone.
    stones: [[u32; LARGEST]; 2],
    turn: Side,
    last: Option<Cell>,
}

impl Y {
    fn owner(&self, Cell { col, row }: Cell) -> Option<Side> {
        let holds = |side: Side| self.stones[side][usize::from(row)] >> col & 1 == 1;
        if holds(Side::FIRST) { Some(Side::FIRST) } else { holds(Side::SECOND).then_some(Side::SECOND) }
    }

    /// Three cells that touch each other become one cell of a board that is one size smaller, held by whoever holds
    /// two of them. That neither makes nor breaks a winning chain, so the last cell tells (Schensted's reduction).
    fn joins(&self, side: Side) -> bool {
        let mut rows = self.stones[side];
        for size in (1..usize::from(self.grid.width)).rev() {
            for row in 0..size {
                let (left, right, below) = (rows[row], rows[row] >> 1, rows[row + 1]);
                rows[row] = left & right | below & (left | right);
            }
        }
        rows[0] & 1 == 1
    }
}

impl Rules for Y {
    type Move = Cell;

    const ABOUT: &'static About = &About {
        name: "y",
        title: "Y",
        summary: || say!(y_summary),
        options: &[OptionSpec { name: "size", values: Values::Number(5..=LARGEST as u32), default: "11" }],
        swap_after: Some(1),
        numbering: Numbering::ByPly,
        ..About::TWO_PLAYERS
    };

    fn start(_: usize, options: &Options) -> Result<Self, OptionError> {
        let grid = Grid::square(options.number("size"), Surface::Triangle, Labels::Reading);
        Ok(Self { grid, stones: [[0; _]; _], turn: Side::FIRST, last: None })
    }

    fn status(&self) -> Status {
        let mover = self.turn.opponent();
        if self.joins(mover) { Status::Over(Outcome::win(mover, say!(y_chain))) } else { Status::Turn(self.turn) }
    }

    fn moves(&self) -> Vec<Cell> {
        self.grid.cells().filter(|&cell| self.owner(cell).is_none()).collect()
    }

    fn read(&self, text: &str) -> Result<Cell, MoveError> {
        let cell = self.grid.read_cell(text)?;
        if self.owner(cell).is_none() { Ok(cell) } else { Err(self.grid.taken(cell)) }
    }

    fn write(&self, &cell: &Cell) -> String {
        self.grid.name(cell)
    }

    fn play(&mut self, &cell: &Cell) {
        self.stones[self.turn][usize::from(cell.row)] |= 1 << cell.col;
        (self.turn, self.last) = (self.turn.opponent(), Some(cell));
    }

    fn diagram(&self, _: Side) -> Diagram {
        let mut stones = Pieces::empty(self.grid);
        self.grid.cells().for_each(|cell| stones[cell] = self.owner(cell));
        let chain = self.last.filter(|_| self.joins(self.turn.opponent())).map(|last| stones.group(last));
        let marks: Vec<_> = Mark::Last.on(self.last).chain(Mark::Winning.on(chain.unwrap_or_default())).collect();
        stones.diagram(vec![Panel::new(Colour::Black, 'X', None), Panel::new(Colour::White, 'O', None)], &marks)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::testing::{assert_counts, assert_ends, assert_games_in, played, refusal};

    #[test]
    fn agrees_with_the_referee() {
        assert_counts::<Y>("", &[66, 4290]);
        assert_games_in("jumps-and-lines.jsonl", "y");
    }

    #[test]
    fn a_corner_is_on_two_sides() {
        let game = played("y -size=5", "a1, e1, a2, d1, a3, c1, a4, b1");
        assert_eq!((game.outcome(), refusal(&game, "b5").as_str()), (None, "b5 is off the board"));
        let game = played("y -size=5", "a1, swap, e1, a2, d1, a3, c1, a4, b1, b4");
        assert_ends(&game.status(), &[1], "a chain that joins all three sides");
    }
}
