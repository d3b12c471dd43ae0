//! Renju: five in a row, with limits on Black that make up for moving first.

mod fouls;

use self::fouls::{BLACK, Foul, foul};
use super::family::{goban, rows::FiveInARow, rows_bot};
use crate::{
    rules::{
        About, Cell, Diagram, Format, Grid, Labels, MoveError, Numbering, OptionError, Options, Outcome, Rules, Side,
        Status, Surface,
    },
    search::alphabeta::Judged,
    text::phrase::{Phrase, say},
};

const GRID: Grid = Grid::square(15, Surface::Points, Labels::Chess);
const CENTRE: Cell = Cell { col: 7, row: 7 };
/// Each of the first stones may lie one ring further from the centre than the one before.
const OPENING_STONES: usize = 3;

#[derive(Clone)]
pub struct Renju(FiveInARow);

impl Renju {
    /// The lower left and upper right corners of the square in which the next stone must lie, during the opening.
    fn opening_square(&self) -> Option<[Cell; 2]> {
        let reach = (self.0.plies < OPENING_STONES).then_some(self.0.plies as u8)?;
        let (near, far) = (CENTRE.col - reach, CENTRE.col + reach);
        Some([Cell { col: near, row: far }, Cell { col: far, row: near }])
    }

    fn is_too_far_out(&self, point: Cell) -> bool {
        let ring = point.col.abs_diff(CENTRE.col).max(point.row.abs_diff(CENTRE.row));
        self.0.plies < OPENING_STONES && usize::from(ring) > self.0.plies
    }

    fn foul(&self, point: Cell) -> Option<Foul> {
        (self.0.turn() == BLACK).then(|| foul(&self.0.stones, point))?
    }

    fn legal_points(&self) -> impl Iterator<Item = Cell> {
        self.0.stones.vacant().filter(|&point| !self.is_too_far_out(point) && self.foul(point).is_none())
    }
}

impl Rules for Renju {
    type Move = Cell;

    const ABOUT: &'static About = &About {
        name: "renju",
        title: "Renju",
        summary: || say!(renju_summary),
        numbering: Numbering::ByPly,
        swap_after: Some(OPENING_STONES),
        ..About::TWO_PLAYERS
    };

    fn start(_: usize, _: &Options) -> Result<Self, OptionError> {
        Ok(Self(FiveInARow::on(GRID)))
    }

    fn status(&self) -> Status {
        match self.0.status() {
            Status::Turn(_) if self.legal_points().next().is_none() => {
                Status::Over(Outcome::draw(say!(renju_no_point)))
            }
            status => status,
        }
    }

    fn moves(&self) -> Vec<Cell> {
        self.legal_points().collect()
    }

    fn read(&self, text: &str) -> Result<Cell, MoveError> {
        let cell = self.0.stones.read_vacant(text)?;
        let point = GRID.name(cell);
        let square = self.opening_square().filter(|_| self.is_too_far_out(cell));
        MoveError::illegal(match (square, self.foul(cell)) {
            (Some([CENTRE, _]), _) => say!(renju_not_in_centre),
            (Some([from, to]), _) => say!(renju_too_far_out, from = GRID.name(from), to = GRID.name(to)),
            (None, Some(Foul::Overline)) => say!(renju_overline, point),
            (None, Some(Foul::DoubleFour)) => say!(renju_double_four, point),
            (None, Some(Foul::DoubleThree)) => say!(renju_double_three, point),
            (None, None) => return Ok(cell),
        })
    }

    fn write(&self, &point: &Cell) -> String {
        GRID.name(point)
    }

    fn play(&mut self, &point: &Cell) {
        self.0.place(point);
    }

    fn diagram(&self, _: Side) -> Diagram {
        self.0.stones.diagram(goban::panels(|_| None), &self.0.marks)
    }

    fn prompt(&self) -> Option<Phrase> {
        match self.opening_square() {
            Some([CENTRE, _]) => Some(say!(renju_first_stone)),
            Some([from, to]) => Some(say!(renju_opening, from = GRID.name(from), to = GRID.name(to))),
            None => {
                let forbidden = self.0.stones.vacant().filter(|&point| self.foul(point).is_some());
                let points: Vec<_> = forbidden.map(|point| GRID.name(point)).collect();
                (!points.is_empty()).then(|| say!(renju_forbidden, points))
            }
        }
    }

    fn format(&self) -> Format {
        Format::Sgf(vec![("GM", "4".into()), ("RU", "Renju".into())])
    }
}

impl Judged for Renju {
    const COST: u64 = 80;
    const BEAM: usize = 8;

    fn score(&self, side: Side) -> i32 {
        rows_bot::score(self, &self.0.stones, side)
    }

    fn candidates(&self) -> Vec<Cell> {
        rows_bot::answers(self, &self.0.stones)
    }

    fn must_answer(&self) -> bool {
        rows_bot::threatens(self, &self.0.stones)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::testing::{assert_counts, assert_ends, assert_games_in, played, refusal};

    #[test]
    fn agrees_with_the_referee() {
        assert_counts::<Renju>("", &[1, 8, 184, 40848]);
        assert_games_in("seeds-lines-rows.jsonl", "renju");
    }

    #[test]
    fn refusals_name_the_rule() {
        assert_eq!(refusal(&played("renju", ""), "a1"), "the first stone goes in the centre, on h8");
        assert!(refusal(&played("renju", "h8, i9"), "k8").ends_with("from f6 to j10"));
        assert!(refusal(&played("renju", "h8, g7, i8, a1, j9, a3, j10, a5"), "j8").contains("two threes"));
    }

    #[test]
    fn white_wins_with_six() {
        let game = played("renju", "h8, h9, f6, g9, a1, f9, a3, d9, a5, c9, a7, e9");
        assert_ends(&game.status(), &[1], "five in a row");
    }
}
