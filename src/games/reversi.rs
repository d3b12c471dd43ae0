//! Reversi: trap enemy discs between your own to turn them over.

use super::family::counted_panels;
use crate::{
    rules::{
        About, COMPASS, Cell, Colour, Diagram, Direction, Grid, Labels, Mark, MoveError, Numbering, OptionError,
        Options, Outcome, Pieces, Rules, Side, Status, Surface,
    },
    search::{alphabeta::Judged, lead},
    text::phrase::say,
};

const GRID: Grid = Grid::square(8, Surface::Baize, Labels::Reading);

#[derive(Clone)]
pub struct Reversi {
    discs: Pieces,
    side: Side,
    marks: Vec<(Cell, Mark)>,
}

impl Reversi {
    /// How many enemy discs one of `side`'s on this cell would trap in one direction.
    fn trapped(&self, side: Side, cell: Cell, direction: Direction) -> usize {
        let end = GRID.ray(cell, direction).enumerate().find(|&(_, cell)| self.discs[cell] != Some(side.opponent()));
        end.filter(|&(_, cell)| self.discs[cell] == Some(side)).map_or(0, |(passed, _)| passed)
    }

    fn turns_any(&self, side: Side, cell: Cell) -> bool {
        COMPASS.iter().any(|&direction| self.trapped(side, cell, direction) > 0)
    }

    /// The squares where a side could play.
    pub fn openings(&self, side: Side) -> impl Iterator<Item = Cell> {
        self.discs.vacant().filter(move |&cell| self.turns_any(side, cell))
    }
}

impl Rules for Reversi {
    type Move = Cell;

    const ABOUT: &'static About = &About {
        name: "reversi",
        aliases: &["othello"],
        title: "Reversi",
        summary: || say!(reversi_summary),
        numbering: Numbering::ByPly,
        ..About::TWO_PLAYERS
    };

    fn start(_sides: usize, _options: &Options) -> Result<Self, OptionError> {
        let mut discs = Pieces::empty(GRID);
        discs.place("e4 d5", Side::FIRST);
        discs.place("d4 e5", Side::SECOND);
        Ok(Self { discs, side: Side::FIRST, marks: Vec::new() })
    }

    fn status(&self) -> Status {
        if self.openings(self.side).next().is_some() {
            return Status::Turn(self.side);
        } else if self.openings(self.side.opponent()).next().is_some() {
            return Status::Stuck(self.side);
        }
        let [black, white] = Side::BOTH.map(|side| self.discs.count(side));
        Status::Over(Outcome::by_score(
            &[black, white],
            say!(reversi_tally, most = black.max(white), fewest = black.min(white)),
        ))
    }

    fn moves(&self) -> Vec<Cell> {
        self.openings(self.side).collect()
    }

    fn read(&self, text: &str) -> Result<Cell, MoveError> {
        let cell = self.discs.read_vacant(text)?;
        if !self.turns_any(self.side, cell) {
            return MoveError::illegal(say!(reversi_turns_none, cell = GRID.name(cell)));
        }
        Ok(cell)
    }

    fn write(&self, &cell: &Cell) -> String {
        GRID.name(cell)
    }

    fn play(&mut self, &cell: &Cell) {
        let along = |&direction| GRID.ray(cell, direction).take(self.trapped(self.side, cell, direction));
        self.marks = Mark::Flipped.on(COMPASS.iter().flat_map(along)).chain([(cell, Mark::Last)]).collect();
        for &(changed, _) in &self.marks {
            self.discs[changed] = Some(self.side);
        }
        self.side = self.side.opponent();
    }

    fn skip(&mut self) {
        self.side = self.side.opponent();
    }

    fn diagram(&self, _viewer: Side) -> Diagram {
        let panels = counted_panels(&self.discs, [(Colour::Black, 'x'), (Colour::White, 'o')], |count| {
            say!(reversi_score, count)
        });
        self.discs.diagram(panels, &self.marks)
    }
}

impl Judged for Reversi {
    const COST: u64 = 25;

    /// Corners and choice matter, and discs only near the end. A disc beside an open corner gives it away.
    fn score(&self, side: Side) -> i32 {
        let board = &self.discs;
        let disc = if board.vacant().count() < 12 { 20 } else { -2 };
        let place = |cell: Cell| {
            let corner = Cell { col: cell.col / 4 * 7, row: cell.row / 4 * 7 };
            match (board.grid.distance(cell, corner), GRID.depth(cell)) {
                (0, _) => 400,
                (1, 1) if board[corner].is_none() => -180,
                (1, _) if board[corner].is_none() => -60,
                (_, 0) => 20,
                _ => 0,
            }
        };
        let discs = |side| board.cells_of(side).map(|cell| disc + place(cell)).sum::<i32>();
        lead(side, |side| discs(side) + 30 * self.openings(side).count() as i32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::testing::{assert_counts, assert_ends, assert_recorded_games, played, refusal};

    #[test]
    fn agrees_with_the_referees() {
        assert_counts::<Reversi>("", &[4, 12, 56, 244, 1396, 8200]);
        assert_recorded_games("reversi");
    }

    #[test]
    #[ignore = "slow"]
    fn deep_move_counts() {
        assert_counts::<Reversi>("", &[4, 12, 56, 244, 1396, 8200, 55092]);
    }

    #[test]
    fn a_move_must_turn_a_disc() {
        assert_eq!(refusal(&played("reversi", ""), "e3"), "a move must turn an enemy disc, and e3 turns none");
    }

    #[test]
    fn the_game_ends_early_when_nobody_can_move() {
        let game = played("reversi", "e6, f4, e3, f6, g5, d6, e7, f5, c5");
        assert_ends(&game.status(), &[0], "13 discs to 0");
    }
}
