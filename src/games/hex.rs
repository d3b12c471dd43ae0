//! Hex: join your two edges.

use crate::rules::{
    About, Cell, Colour, Diagram, Format, Grid, Labels, Mark, MoveError, Numbering, OptionError, OptionSpec, Options,
    Outcome, Panel, Pieces, Rules, Side, Status, Surface, Values,
};

#[derive(Clone)]
pub struct Hex {
    stones: Pieces,
    turn: Side,
    last: Option<Cell>,
    /// The winning chain; empty until there is one.
    chain: Vec<Cell>,
}

impl Hex {
    pub fn pieces(&self) -> &Pieces {
        &self.stones
    }
}

impl Rules for Hex {
    type Move = Cell;

    const ABOUT: &'static About = &About {
        name: "hex",
        title: "Hex",
        summary: "Join your two sides of the board",
        options: &[OptionSpec { name: "size", values: Values::Number(3..=19), default: "11" }],
        swap_after: Some(1),
        numbering: Numbering::ByPly,
        ..About::TWO_PLAYERS
    };

    fn start(_: usize, options: &Options) -> Result<Self, OptionError> {
        let grid = Grid::square(options.number("size"), Surface::Rhombus, Labels::Reading);
        Ok(Self { stones: Pieces::empty(grid), turn: 0, last: None, chain: Vec::new() })
    }

    fn status(&self) -> Status {
        if self.chain.is_empty() {
            return Status::Turn(self.turn);
        }
        let mover = 1 - self.turn;
        Status::Over(Outcome::win(mover, ["a chain from top to bottom", "a chain from left to right"][mover]))
    }

    fn moves(&self) -> Vec<Cell> {
        self.stones.vacant().collect()
    }

    fn read(&self, text: &str) -> Result<Cell, MoveError> {
        self.stones.read_vacant(text)
    }

    fn write(&self, &cell: &Cell) -> String {
        self.stones.grid.name(cell)
    }

    fn play(&mut self, &cell: &Cell) {
        self.stones[cell] = Some(self.turn);
        let chain = self.stones.group(cell);
        let touches = |edge| chain.iter().any(|cell| [cell.row, cell.col][self.turn] == edge);
        if touches(0) && touches(self.stones.grid.width - 1) {
            self.chain = chain;
        }
        self.last = Some(cell);
        self.turn = 1 - self.turn;
    }

    fn diagram(&self, _: Side) -> Diagram {
        let marks: Vec<_> = Mark::Last.on(self.last).chain(Mark::Winning.on(self.chain.iter().copied())).collect();
        self.stones.diagram(vec![Panel::new(Colour::Red, 'x', ""), Panel::new(Colour::Blue, 'o', "")], &marks)
    }

    fn format(&self) -> Format {
        Format::Sgf(vec![("GM", "11".into())])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::testing::{assert_counts, assert_recorded_games, played};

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
        assert_eq!(game.outcome(), Some(Outcome::win(1, "a chain from top to bottom")));
    }
}
