//! Ataxx, in the conventions of its engine community.

mod bot;
pub mod engine;
mod layouts;
pub mod position;
mod squares;
#[cfg(test)]
mod tests;

pub use position::{Move, Position};

use self::squares::{GRID, cell, square};
use super::family::{
    piece_count,
    spread::{self, Leap},
};
use crate::{
    rules::{
        About, Cell, Colour, Diagram, Format, Mark, MoveError, OptionError, OptionSpec, Options, Outcome, Panel, Piece,
        Pieces, RecordedStart, Rules, Side, Status, Touch, Values,
    },
    text::phrase::{Phrase, say},
};

#[derive(Clone)]
pub struct Ataxx {
    pub position: Position,
    /// `-stuck=end`.
    pub ends_when_stuck: bool,
    marks: Vec<(Cell, Mark)>,
}

impl Rules for Ataxx {
    type Move = Move;

    const ABOUT: &'static About = &About {
        name: "ataxx",
        title: "Ataxx",
        summary: || say!(ataxx_summary),
        options: &[
            OptionSpec {
                name: "layout",
                values: Values::Custom { expects: || say!(ataxx_layouts_allowed), resolve: layouts::resolve },
                default: "open",
            },
            OptionSpec { name: "stuck", values: Values::Choice(&["skip", "end"]), default: "skip" },
        ],
        ..About::TWO_PLAYERS
    };

    fn start(_: usize, options: &Options) -> Result<Self, OptionError> {
        let playable =
            layouts::position(options.text("layout")).filter(|start| start.can_move(Side::FIRST) && !start.is_over());
        let unplayable = || OptionError::Unplayable(say!(ataxx_unplayable));
        Ok(Self::at(playable.ok_or_else(unplayable)?, options.text("stuck") == "end"))
    }

    fn is_fair_start(&self) -> bool {
        layouts::is_fair(&self.position)
    }

    fn status(&self) -> Status {
        let position = &self.position;
        let stuck = !position.can_move(position.turn);
        if position.is_decided() || stuck && self.ends_when_stuck {
            let counts = Side::BOTH.map(|side| position.count(side) as usize);
            Status::Over(Outcome::by_score(&counts, spread::tally(&counts)))
        } else if position.is_over() {
            Status::Over(Outcome::draw(spread::stalled()))
        } else if stuck {
            Status::Stuck(position.turn)
        } else {
            Status::Turn(position.turn)
        }
    }

    fn moves(&self) -> Vec<Move> {
        self.position.moves().collect()
    }

    fn main_moves(&self) -> Vec<Move> {
        self.position.steps().collect()
    }

    fn read(&self, text: &str) -> Result<Move, MoveError> {
        let Leap { from, to } = Leap::read(&self.pieces(), self.position.turn, text)?;
        Ok(Move { from: square(from), to: square(to) })
    }

    fn write(&self, mv: &Move) -> String {
        mv.to_string()
    }

    fn touches(&self, mv: &Move) -> Vec<Vec<Touch>> {
        let own = self.position.pieces[self.position.turn];
        let is_own = |near| position::squares(own).any(|square| cell(square) == near);
        Leap { from: cell(mv.from), to: cell(mv.to) }.touches(GRID, is_own)
    }

    fn play(&mut self, &mv: &Move) {
        let flipped = position::squares(self.position.flips(mv.to)).map(cell);
        self.marks = Leap { from: cell(mv.from), to: cell(mv.to) }.marks(flipped);
        self.position = self.position.after(mv);
    }

    fn skip(&mut self) {
        self.position = self.position.after_pass();
    }

    fn diagram(&self, _: Side) -> Diagram {
        let panel = |side, colour, symbol| Panel::new(colour, symbol, piece_count(self.position.count(side) as usize));
        let mut diagram = self
            .pieces()
            .diagram(vec![panel(Side::FIRST, Colour::Red, 'x'), panel(Side::SECOND, Colour::Blue, 'o')], &self.marks);
        diagram.notes.extend(spread::stall_warning(self.position.quiet));
        diagram
    }

    fn format(&self) -> Format {
        let mut tags = vec![("Variant", "Ataxx".into()), ("SetUp", "1".into()), ("FEN", self.position.to_string())];
        tags.extend(self.ends_when_stuck.then(|| ("Stuck", "end".into())));
        Format::Pgn(tags)
    }

    fn options_for(start: &RecordedStart) -> Result<Vec<String>, Phrase> {
        let title = Self::ABOUT.title;
        if start.tag("Variant").is_some_and(|variant| !variant.eq_ignore_ascii_case(title)) {
            return Err(say!(import_other_game, title));
        }
        let layout = start.tag("FEN").map(|fen| layouts::of_fen(fen).ok_or_else(|| say!(import_other_start, title)));
        let stuck = (start.tag("Stuck") == Some("end")).then(|| "-stuck=end".into());
        Ok(layout.transpose()?.map(|layout| format!("-layout={layout}")).into_iter().chain(stuck).collect())
    }
}

impl Ataxx {
    pub fn at(position: Position, ends_when_stuck: bool) -> Self {
        Self { position, ends_when_stuck, marks: Vec::new() }
    }

    fn pieces(&self) -> Pieces<Piece> {
        let Position { pieces: [x, o], blocks, .. } = self.position;
        let mut pieces = Pieces::empty(GRID);
        for (set, piece) in [(x, Side::FIRST.into()), (o, Side::SECOND.into()), (blocks, Piece::Block)] {
            position::squares(set).for_each(|square| pieces[cell(square)] = Some(piece));
        }
        pieces
    }
}
