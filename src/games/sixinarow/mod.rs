//! Six in a Row: one stone to open, and then two stones a turn.

mod bot;

use super::family::goban;
use crate::{
    rules::{
        About, Cell, Diagram, Mark, MoveError, Numbering, OptionError, Options, Outcome, Pieces, Rules, Side, Status,
    },
    text::phrase::{Phrase, say},
};

const SIX: usize = 6;

#[derive(Clone)]
pub struct SixInARow {
    stones: Pieces,
    placed: usize,
    /// The stones of the latest turn.
    latest: Vec<Cell>,
    winning: Vec<Cell>,
}

/// Who places the stone that follows so many others.
fn owner_after(placed: usize) -> Side {
    Side::after_turns(placed.div_ceil(2))
}

impl SixInARow {
    fn turn(&self) -> Side {
        owner_after(self.placed)
    }

    fn stones_in_hand(&self) -> usize {
        1 + self.placed % 2
    }
}

impl Rules for SixInARow {
    type Move = Cell;

    const ABOUT: &'static About = &About {
        name: "sixinarow",
        aliases: &["connect6"],
        title: "Six in a Row",
        summary: || say!(sixinarow_summary),
        numbering: Numbering::None,
        has_runs: true,
        ..About::TWO_PLAYERS
    };

    fn start(_: usize, _: &Options) -> Result<Self, OptionError> {
        Ok(Self { stones: Pieces::empty(goban::grid(19)), placed: 0, latest: Vec::new(), winning: Vec::new() })
    }

    fn status(&self) -> Status {
        if !self.winning.is_empty() {
            Status::Over(Outcome::win(owner_after(self.placed - 1), say!(sixinarow_won)))
        } else if self.placed == self.stones.grid.area() {
            Status::Over(Outcome::draw(say!(board_is_full)))
        } else {
            Status::Turn(self.turn())
        }
    }

    fn moves(&self) -> Vec<Cell> {
        self.stones.vacant().collect()
    }

    fn read(&self, text: &str) -> Result<Cell, MoveError> {
        let [point] = self.stones.grid.read_path(text, say!(sixinarow_needs_comma))?;
        if self.stones[point].is_some() { Err(self.stones.grid.taken(point)) } else { Ok(point) }
    }

    fn write(&self, &point: &Cell) -> String {
        self.stones.grid.name(point)
    }

    fn play(&mut self, &point: &Cell) {
        if self.stones_in_hand() == 2 {
            self.latest.clear();
        }
        self.latest.push(point);
        self.stones[point] = Some(self.turn());
        self.winning = self.stones.rows_through(point, SIX);
        self.placed += 1;
    }

    fn diagram(&self, _: Side) -> Diagram {
        let marks: Vec<_> = Mark::Last.on(self.latest.clone()).chain(Mark::Winning.on(self.winning.clone())).collect();
        self.stones.diagram(goban::panels(|_| None), &marks)
    }

    fn prompt(&self) -> Option<Phrase> {
        Some(match (self.placed, self.stones_in_hand()) {
            (0, _) => say!(sixinarow_first_stone),
            (_, 1) => say!(sixinarow_one_more),
            _ => say!(sixinarow_two_stones),
        })
    }
}

#[cfg(test)]
mod tests {
    use crate::games::testing::{assert_ends, assert_games_in, played, refusal};

    #[test]
    fn agrees_with_the_referee() {
        assert_games_in("seeds-lines-rows.jsonl", "sixinarow");
    }

    #[test]
    fn the_sixth_stone_ends_the_turn_and_the_game() {
        let mut game = played("sixinarow", "a1, t1 t3, b1 c1, t5 t7, d1 e1, t9 t11");
        assert_eq!(refusal(&game, "f1,g1"), "your turn ends with f1, so g1 is a step too many");
        game.play("f1").unwrap();
        assert_ends(&game.status(), &[0], "six in a row");
    }

    #[test]
    fn two_stones_may_stand_on_two_lines() {
        assert_eq!(played("sixinarow", "k10").combined(&["J9,", "L11"]).as_deref(), Some("j9,l11"));
        assert_eq!(played("sixinarow", "").combined(&["j9", "l11"]), None);
    }
}
