//! Pente, with the tournament rule for the first player's second stone.

use super::family::{goban, rows::FiveInARow, rows_bot};
use crate::{
    rules::{
        About, COMPASS, Cell, Diagram, Format, Mark, MoveError, OptionError, Options, Outcome, Rules, Side, Status,
    },
    search::{alphabeta::Judged, lead},
    text::phrase::{Phrase, say},
};

const CENTRE: Cell = Cell { col: 9, row: 9 };
const PAIRS_TO_WIN: usize = 5;

#[derive(Clone)]
pub struct Pente {
    board: FiveInARow,
    /// How many pairs each side has taken.
    pairs: [usize; 2],
}

impl Rules for Pente {
    type Move = Cell;

    const ABOUT: &'static About =
        &About { name: "pente", title: "Pente", summary: || say!(pente_summary), ..About::TWO_PLAYERS };

    fn start(_: usize, _: &Options) -> Result<Self, OptionError> {
        Ok(Self { board: FiveInARow::new(19), pairs: [0; 2] })
    }

    fn status(&self) -> Status {
        match Side::all(2).find(|&side| self.pairs[side] >= PAIRS_TO_WIN) {
            Some(side) => Status::Over(Outcome::win(side, say!(pente_five_pairs))),
            None => self.board.status(),
        }
    }

    fn moves(&self) -> Vec<Cell> {
        self.board.stones.vacant().filter(|&point| self.opening_rule_against(point).is_none()).collect()
    }

    fn read(&self, text: &str) -> Result<Cell, MoveError> {
        let point = self.board.stones.read_vacant(text)?;
        self.opening_rule_against(point).map_or(Ok(point), MoveError::illegal)
    }

    fn write(&self, &point: &Cell) -> String {
        self.board.stones.grid.name(point)
    }

    fn play(&mut self, &point: &Cell) {
        let side = self.board.turn();
        self.board.place(point);
        for pair in self.flanked(side, point).collect::<Vec<_>>() {
            self.board.stones.fill(&pair, None);
            self.board.marks.extend(Mark::Captured.on(pair));
            self.pairs[side] += 1;
        }
    }

    fn prompt(&self) -> Option<Phrase> {
        match self.board.plies {
            0 => Some(say!(pente_first_stone)),
            2 => Some(say!(pente_second_stone)),
            _ => None,
        }
    }

    fn diagram(&self, _: Side) -> Diagram {
        let panels = goban::panels(|side| Some(say!(pente_score, pairs = self.pairs[side], target = PAIRS_TO_WIN)));
        self.board.stones.diagram(panels, &self.board.marks)
    }

    /// SGF has no number for Pente, so it goes as a kind of Gomoku.
    fn format(&self) -> Format {
        Format::Sgf(vec![("GM", "4".into()), ("RU", "Pente".into())])
    }
}

impl Pente {
    /// The pairs that a side takes by playing on a point.
    fn flanked(&self, side: Side, point: Cell) -> impl Iterator<Item = [Cell; 2]> {
        let stones = &self.board.stones;
        COMPASS.iter().filter_map(move |&direction| {
            let mut ray = stones.grid.ray(point, direction);
            let mut next_of = |owner| ray.next().filter(|&cell| stones[cell] == Some(owner));
            let pair = [next_of(side.opponent())?, next_of(side.opponent())?];
            next_of(side).map(|_| pair)
        })
    }

    fn opening_rule_against(&self, point: Cell) -> Option<Phrase> {
        match (self.board.plies, point.col.abs_diff(CENTRE.col).max(point.row.abs_diff(CENTRE.row))) {
            (0, 1..) => Some(say!(pente_not_in_centre)),
            (2, ..3) => Some(say!(pente_too_central)),
            _ => None,
        }
    }
}

/// What having taken so many pairs is worth.
const PAIRS: [i32; 6] = [0, 250, 550, 950, 1600, 0];

impl Judged for Pente {
    const COST: u64 = 80;
    const BEAM: usize = 8;

    fn score(&self, side: Side) -> i32 {
        rows_bot::score(self, &self.board.stones, side) + lead(side, |side| PAIRS[self.pairs[side].min(5)])
    }

    fn candidates(&self) -> Vec<Cell> {
        let at_stake = |point| {
            Side::all(2).map(|side| self.flanked(side, point).count() as i32 * PAIRS[self.pairs[side].min(3) + 1]).sum()
        };
        let mut moves = rows_bot::candidates(&self.board.stones, self.moves(), at_stake);
        // A capture can break a four too.
        if self.must_answer() {
            moves.truncate(5);
        }
        moves
    }

    fn must_answer(&self) -> bool {
        rows_bot::threatens(self, &self.board.stones)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::testing::{assert_counts, assert_recorded_games, played, refusal};

    #[test]
    fn move_counts() {
        assert_counts::<Pente>("", &[1, 360, 120_624]);
    }

    #[test]
    fn recorded_games() {
        assert_recorded_games("pente");
    }

    #[test]
    fn a_flanked_pair_is_taken_but_moving_in_is_safe() {
        let mut game = played("pente", "k10, l10, a1, m10, n10");
        assert_eq!(game.rules::<Pente>().unwrap().pairs, [1, 0]);
        for text in ["l10", "a2", "m10", "a3"] {
            game.play(text).unwrap();
        }
        assert_eq!(refusal(&game, "m10"), "m10 is already taken");
    }
}
