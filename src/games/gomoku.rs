//! Gomoku, free style: five or more in a row.

use super::family::{goban, rows::FiveInARow, rows_bot};
use crate::{
    rules::{About, Cell, Diagram, Format, MoveError, Numbering, OptionError, Options, Rules, Side, Status},
    search::alphabeta::Judged,
    text::phrase::say,
};

#[derive(Clone)]
pub struct Gomoku(FiveInARow);

impl Rules for Gomoku {
    type Move = Cell;

    const ABOUT: &'static About = &About {
        name: "gomoku",
        title: "Gomoku",
        summary: || say!(gomoku_summary),
        numbering: Numbering::ByPly,
        swap_after: Some(3),
        ..About::TWO_PLAYERS
    };

    fn start(_: usize, _: &Options) -> Result<Self, OptionError> {
        Ok(Self(FiveInARow::new(15)))
    }

    fn status(&self) -> Status {
        self.0.status()
    }

    fn moves(&self) -> Vec<Cell> {
        self.0.stones.vacant().collect()
    }

    fn read(&self, text: &str) -> Result<Cell, MoveError> {
        self.0.stones.read_vacant(text)
    }

    fn write(&self, &point: &Cell) -> String {
        self.0.stones.grid.name(point)
    }

    fn play(&mut self, &point: &Cell) {
        self.0.place(point);
    }

    fn diagram(&self, _: Side) -> Diagram {
        self.0.stones.diagram(goban::panels(|_| None), &self.0.marks)
    }

    fn format(&self) -> Format {
        Format::Sgf(vec![("GM", "4".into()), ("RU", "Freestyle".into())])
    }
}

impl Judged for Gomoku {
    const COST: u64 = 60;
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
    use crate::{
        games::testing::{assert_counts, assert_recorded_games, played, refusal},
        rules::Seat,
    };

    #[test]
    fn move_counts() {
        assert_counts::<Gomoku>("", &[225, 50400]);
    }

    #[test]
    fn recorded_games() {
        assert_recorded_games("gomoku");
    }

    #[test]
    fn six_in_a_row_wins_too() {
        let game = played("gomoku", "a1, p1, b2, p3, c3, p5, e5, p7, f6, p9, d4");
        assert_eq!(game.outcome().unwrap().winners(), [0]);
    }

    #[test]
    fn swap_comes_after_the_third_stone() {
        assert_eq!(refusal(&played("gomoku", "h8"), "swap"), "sides can be swapped only straight after move 3");
        let game = played("gomoku", "h8, h9, j8, swap");
        assert_eq!((game.to_move(), game.side_of(Seat(0)), game.may_swap()), (Some(Seat(0)), Side::SECOND, false));
    }
}
