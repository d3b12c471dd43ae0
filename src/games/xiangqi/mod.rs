//! Xiangqi, the chess of China, with its river, palaces and cannons.

mod bot;
mod men;
mod notation;
mod pattern;
#[cfg(test)]
mod tests;

use self::men::{ARMY, GRID};
use super::family::chessmen::{Board, Cells, Move, eastern::Eastern};
use crate::{
    rules::{
        About, Colour, Diagram,
        Figure::{Adviser, Elephant, King},
        MoveError, OptionError, Options, Outcome, Panel, Rules, Side, Status, Touch,
    },
    text::phrase::{Phrase, say},
};

const START: &str = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR";
const MOST_IDLE_PLIES: usize = 100;

#[derive(Clone)]
pub struct Xiangqi(Eastern);

impl Xiangqi {
    /// The legal moves that end on one of some points.
    fn moves_onto(&self, onto: Cells) -> impl Iterator<Item = Move> {
        self.0.board.steps(onto).filter(|&mv| self.0.is_safe(mv))
    }
}

impl Rules for Xiangqi {
    type Move = Move;

    const ABOUT: &'static About = &About {
        name: "xiangqi",
        aliases: &["chinesechess"],
        title: "Xiangqi",
        summary: || say!(xiangqi_summary),
        ..About::TWO_PLAYERS
    };

    fn start(_sides: usize, _options: &Options) -> Result<Self, OptionError> {
        Ok(Self(Eastern::new(Board::set_out(&ARMY, START))))
    }

    fn status(&self) -> Status {
        Status::Over(if self.moves_onto(Cells::all(GRID)).next().is_none() {
            self.0.stuck()
        } else if let Some(outcome) = self.0.repetition(3, || Outcome::draw(say!(third_repetition))) {
            outcome
        } else if !self.can_win(Side::FIRST) && !self.can_win(Side::SECOND) {
            Outcome::draw(say!(xiangqi_no_attackers))
        } else if self.0.idle_plies() >= MOST_IDLE_PLIES {
            Outcome::draw(say!(xiangqi_fifty_moves))
        } else {
            return Status::Turn(self.0.board.mover);
        })
    }

    fn moves(&self) -> Vec<Move> {
        self.moves_onto(Cells::all(GRID)).collect()
    }

    fn read(&self, text: &str) -> Result<Move, MoveError> {
        notation::read(&self.0, text)
    }

    fn write(&self, &mv: &Move) -> String {
        notation::write(&self.0.board, mv)
    }

    fn play(&mut self, &mv: &Move) {
        self.0.play(mv);
    }

    fn touches(&self, &mv: &Move) -> Vec<Vec<Touch>> {
        vec![self.0.board.touches(mv)]
    }

    fn can_win(&self, side: Side) -> bool {
        self.0.board.men(side).any(|(_, man)| !matches!(man.figure, King | Adviser | Elephant))
    }

    fn coordinates(&self, &mv: &Move) -> String {
        self.0.board.army.coordinates(mv)
    }

    fn fen(&self) -> Option<String> {
        let board = &self.0.board;
        let (mover, number) = (["w", "b"][board.mover], board.plies / 2 + 1);
        Some(format!("{} {mover} - - {} {number}", board.placement(), self.0.idle_plies()))
    }

    fn prompt(&self) -> Option<Phrase> {
        self.0.in_check.then(|| say!(chess_in_check, family = "xiangqi"))
    }

    fn diagram(&self, viewer: Side) -> Diagram {
        let panels = [Panel::new(Colour::Red, 'K', None), Panel::new(Colour::Black, 'k', None)];
        self.0.board.diagram(viewer, panels, self.0.in_check)
    }
}
