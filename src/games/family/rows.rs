//! A board on which five stones in a row win, as in Gomoku, Renju and Pente.

use super::goban;
use crate::{
    rules::{Cell, Grid, Mark, Outcome, Pieces, Side, Status},
    text::phrase::say,
};

#[derive(Clone)]
pub struct FiveInARow {
    pub stones: Pieces,
    pub plies: usize,
    pub marks: Vec<(Cell, Mark)>,
}

impl FiveInARow {
    pub fn new(size: u8) -> Self {
        Self::on(goban::grid(size))
    }

    pub fn on(grid: Grid) -> Self {
        Self { stones: Pieces::empty(grid), plies: 0, marks: Vec::new() }
    }

    pub fn turn(&self) -> Side {
        Side::after_turns(self.plies)
    }

    pub fn status(&self) -> Status {
        if self.marks.iter().any(|&(_, mark)| mark == Mark::Winning) {
            Status::Over(Outcome::win(self.turn().opponent(), say!(five_in_a_row)))
        } else if self.stones.vacant().next().is_none() {
            Status::Over(Outcome::draw(say!(board_is_full)))
        } else {
            Status::Turn(self.turn())
        }
    }

    pub fn place(&mut self, point: Cell) {
        self.stones[point] = Some(self.turn());
        self.marks = Mark::Last.on([point]).chain(Mark::Winning.on(self.stones.rows_through(point, 5))).collect();
        self.plies += 1;
    }
}
